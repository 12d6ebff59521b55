"""Seeded walks over every page. After each action, the screen holds what the visitor last chose."""

import os
import random
import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest

from explorer.core import grow
from tests.browser.harness import choose, go_to, open_tab, upload, wait_until_idle
from tests.helpers import sample
from tests.ui.driver import TABS

SEEDS = int(os.environ.get("WALKS", 2))
ACTIONS = 30
ALGORITHMS = {"ID3": "id3", "C4.5": "c45", "CART": "cart"}


def noisy_table(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({f"m{n}": random.normal(size=240).round(2) for n in range(8)})
    frame["plan"] = random.choice(["basic", "plus", "max"], 240)
    frame["left"] = np.where(frame.m0 + (frame.plan == "max") + random.normal(size=240) > 0.5, "yes", "no")
    return frame


@dataclass
class Chosen:
    """What the visitor has chosen for one table."""

    frame: pd.DataFrame
    targets: list[str]
    target: str
    leaves: dict[tuple[str, str], int] = field(default_factory=dict)  # Picked, by target and algorithm.
    pruned: bool = False


class Walk:
    def __init__(self, page, seed):
        self.page, self.chance, self.seed = page, random.Random(seed), seed
        self.tables = {
            "Play tennis": Chosen(sample("tennis"), ["play", "windy"], "play"),
            "Penguins": Chosen(sample("penguins"), ["species", "sex", "body_mass_g"], "species"),
        }
        self.title, self.algorithm, self.place, self.tab = "Play tennis", "ID3", "Grow", {}
        self.leaf_check_count = 0

    @property
    def table(self):
        return self.tables[self.title]

    def upload(self):
        self.title = f"mine {len(self.tables)}.csv"
        frame = noisy_table(self.seed + len(self.tables))
        self.tables[self.title] = Chosen(frame, ["left", "plan", "m1"], "left")
        upload(self.page, frame.to_csv(index=False).encode(), self.title)

    def pick_table(self):
        self.title = self.chance.choice([title for title in self.tables if title != self.title])
        choose(self.page, "Data set", self.title)

    def pick_target(self):
        self.table.target = self.chance.choice([n for n in self.table.targets if n != self.table.target])
        choose(self.page, "Target", self.table.target)

    def pick_algorithm(self):
        self.algorithm = self.chance.choice([name for name in ALGORITHMS if name != self.algorithm])
        self.page.get_by_role("radio", name=self.algorithm, exact=True).click()

    def visit_page(self, place=None, tab=None):
        self.place = place or self.chance.choice(["Grow", "Grow", "Test", "Test", "Data", "Entropy"])
        go_to(self.page, self.place)
        self.tab[self.place] = tab or self.chance.choice(TABS[self.place.lower()][1])
        open_tab(self.page, self.tab[self.place])
        if self.place == "Entropy":  # Its sidebar names no table, so the choices are checked on the way back.
            self.visit_page()

    def prune(self):
        self.visit_page("Test", "Overfit and prune")
        slider = self.page.get_by_role("slider", name="Tree size")
        if slider.count():
            for key in self.chance.choices(["ArrowLeft", "ArrowLeft", "ArrowRight"], k=3):
                slider.press(key)  # In quick succession, so that clicks overtake the server's answers.
                self.page.wait_for_timeout(self.chance.choice([0, 250]))
            label = self.page.get_by_test_id("stSliderThumbValue").inner_text()
            self.table.pruned = True
            self.table.leaves = {(self.table.target, self.algorithm): number_of_leaves(label)}

    def step(self):
        self.visit_page("Grow")
        for _ in range(self.chance.randint(1, 3)):
            self.page.locator(f"[data-move={self.chance.choice(['next', 'back', 'last'])}]").click(force=True)

    def leaves_on_screen(self):
        text = self.page.locator("[data-testid=stMain]").inner_text()
        text += " ".join(self.page.locator(".sentence p").all_inner_texts())
        patterns = [
            r"finished, with ([\d,]+) lea",
            r"tree has ([\d,]+) lea",
            r"([\d,]+) lea\w+, depth \d+\. Err",
        ]
        patterns.append(rf"{self.algorithm} for .*: ([\d,]+) lea")
        return {number_of_leaves(found[0]) for pattern in patterns if (found := re.findall(pattern, text))}

    def tree_as_it_opens(self):
        frame, target, algorithm = self.table.frame, self.table.target, ALGORITHMS[self.algorithm]
        full = grow(frame, target, algorithm)
        is_small = len(frame) < 200 or (full.leaves <= 10 and full.settings.confidence is None)
        return (
            grow(frame, target, algorithm, penalty="cv")
            if self.title.startswith("mine") and not is_small
            else full
        )

    def check(self, expect):
        page, table = self.page, self.table
        expect(page.get_by_role("combobox", name="Data set")).to_have_value(self.title)
        expect(page.get_by_role("combobox", name="Target")).to_have_value(table.target)
        expect(page.get_by_role("radio", name=self.algorithm, exact=True)).to_be_checked()
        wait_until_idle(page)
        assert page.locator("[data-testid=stException], .say.problem").count() == 0
        tree = self.tree_as_it_opens()
        leaves = table.leaves.get((table.target, self.algorithm), None if table.pruned else tree.leaves)
        if leaves and (leaf_counts := self.leaves_on_screen()):
            assert leaf_counts == {leaves}
            self.leaf_check_count += 1
        # These screens always state the size, so finding none means that the patterns are out of date.
        if (
            self.place == "Test"
            and self.tab["Test"] in ("Overfit and prune", "Compare algorithms")
            and tree.leaves > 1
        ):
            assert self.leaves_on_screen()
        if self.place == "Grow":
            expect(
                page.get_by_text(f"Predicting {table.target} from {table.frame[table.target].count():,} rows")
            ).to_be_visible()
            if not table.pruned and tree.leaves > 1:
                expect(page.get_by_text(re.compile(rf"Step [\d,]+ of {tree.step_count:,}$"))).to_be_visible()
                way_in = " ".join(page.locator("#n0 .title, .crumb").all_text_contents())
                assert way_in == "?" or tree.root.attribute in way_in


def number_of_leaves(text):
    return int(re.findall(r"[\d,]+", text)[-1].replace(",", ""))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_screen_holds_what_was_last_chosen(visit, expect, seed):
    walk = Walk(visit(), seed)
    actions = [walk.upload, walk.pick_table, walk.pick_target, walk.pick_algorithm, walk.prune, walk.step]
    actions += [walk.visit_page] * 3
    for action in [walk.upload, *walk.chance.choices(actions, k=ACTIONS), walk.prune]:
        print(action.__name__, walk.title, walk.algorithm, walk.place)
        action()
        walk.check(expect)
    assert walk.leaf_check_count > 0
