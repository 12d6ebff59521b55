"""Whether a target of numbers is taken for classes or for amounts."""

import pandas as pd
import pytest

from explorer.core import is_regression

UNEVEN = [*range(1, 16), *[7, 8, 9] * 10]


@pytest.mark.parametrize(
    ("name", "numbers", "regression"),
    [
        ("y", [21000, 26500, 33000, 41000, 52000], True),
        ("y", [100, 200, 300, 400] * 3, False),
        ("y", [1, 2, 3, 4, 5], False),
        ("y", list(range(26)) * 3, False),
        ("y", list(range(26)), True),
        ("y", list(range(20, 46)) * 3, True),
        ("rings", UNEVEN, True),
        ("Class", UNEVEN, False),
        ("class", [0.5, 1.5], True),
    ],
)
def test_the_guess(name, numbers, regression):
    assert is_regression(pd.Series(numbers, name=name), None) is regression


def test_a_criterion_beats_a_choice_which_beats_the_guess():
    amounts = pd.Series([0.5, 1.5])
    assert not is_regression(amounts, None, chosen=False)
    assert is_regression(amounts, "variance", chosen=False)
    assert not is_regression(pd.Series(["a", "b"]), None, chosen=True)
