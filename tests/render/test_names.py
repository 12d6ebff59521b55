import random

import pytest

from explorer.render.names import short


@pytest.mark.parametrize("seed", range(40))
def test_short_names_fit_and_stay_distinct(seed):
    chance = random.Random(seed)
    stem, names = chance.choices("ab ,é", k=chance.randint(5, 120)), set()
    for _ in range(chance.randint(2, 30)):
        letters = ["n", *stem]
        for _ in range(chance.randint(0, 2)):
            letters[chance.randrange(1, len(letters))] = chance.choice(["x", "y", "", "xy"])
        names.add("".join(letters))
    for width in (12, 20, 40):
        shown = [short(name, width, sorted(names)) for name in sorted(names)]
        assert len(set(shown)) == len(names)
        assert max(map(len, shown)) <= width
