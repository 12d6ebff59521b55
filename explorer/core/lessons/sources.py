"""Where an exercise's rows come from: a story, or a teacher's own table."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import accumulate, product
from random import Random
from typing import Any, NamedTuple

import pandas as pd

from explorer.core.cells import is_numeric, spell
from explorer.core.encoding.data import check_columns
from explorer.core.errors import GrowError
from explorer.core.settings import Settings
from explorer.core.tree.node import Node
from explorer.core.tree.structure import Tree

from .fairness import splitting_nodes
from .planting import Planter
from .stories import STORIES, YES, Story

MOST_VALUES = 5  # Of a category or a target. More would be tedious by hand.
FEWEST_ROWS, FEWEST_ATTRIBUTES = 8, 2
LARGEST_SHARE = 0.75  # Of an own table in one exercise. The rest is what lets exercises differ.


class Size(NamedTuple):
    rows: int
    attributes: int
    splits: int


SIZES = {"small": Size(10, 3, 2), "medium": Size(14, 4, 3), "large": Size(20, 5, 4)}


class Draft(NamedTuple):
    """A table that may or may not make a fair exercise. Its target is last."""

    frame: pd.DataFrame
    story: Story | None


@dataclass(frozen=True)
class MadeUpRows:
    """Random rows, with classes that follow a random but sensible rule."""

    size: Size
    numeric: bool
    settings: Settings

    def draft(self, chance: Random, number: int) -> Draft:
        story = STORIES[number % len(STORIES)]
        names = self._attributes(story, chance)
        every_row = list(product(*(story.attributes[name] for name in names)))
        planter = Planter(story, self.settings, chance)
        wanted = set(story.numeric) if self.numeric else set()
        while True:
            rows = [dict(zip(names, row, strict=True)) for row in chance.sample(every_row, self.size.rows)]
            used = planter.plant(rows, names, self.size.splits)
            if used and used >= wanted:
                return Draft(pd.DataFrame(rows), story)

    def _attributes(self, story: Story, chance: Random) -> list[str]:
        """The same mix of kinds in every story, so that none is more work."""
        names = chance.sample(list(story.three_valued), 1 if self.numeric else 2)
        names += chance.sample(list(story.two_valued), self.size.attributes - 2)
        chance.shuffle(names)
        # A first column of numbers could pass for row numbers.
        return [*names, *story.numeric] if self.numeric else names


def makes_sense(tree: Tree, draft: Draft) -> bool:
    """Whether no split says that a better value, such as fresher yeast, makes yes less likely."""
    story = draft.story
    return story is None or all(_leans_rightly(node, draft.frame, story) for node in splitting_nodes(tree))


def _leans_rightly(node: Node, frame: pd.DataFrame, story: Story) -> bool:
    values: list[Any] = list(story.attributes[node.attribute])
    cells, is_yes = frame[node.attribute].to_numpy(), frame[story.target].to_numpy() == YES
    share_by_rank: dict[int, float] = {}
    for child in node.children:
        rows, _ = child.explain().table_rows()
        share_by_rank |= {values.index(cell): is_yes[rows].mean() for cell in cells[rows]}
    shares = [share_by_rank[rank] for rank in sorted(share_by_rank)]
    return shares == sorted(shares)


class OwnRows:
    """Samples of a table's rows, in those of its columns that suit work by hand. Raises GrowError."""

    def __init__(
        self, table: pd.DataFrame, target: Hashable, weight: Hashable | None, size: Size, numeric: bool
    ) -> None:
        _check_columns(table, target, weight)
        others = [name for name in table.columns if name not in (target, weight)]
        values = {name: table[name].nunique() for name in others}
        # A column with many gaps would cost too many rows.
        usable = [name for name in others if values[name] > 1 and table[name].notna().mean() >= LARGEST_SHARE]
        numbers = [name for name in usable if is_numeric(table[name])]
        self._categories = [name for name in usable if name not in numbers and values[name] <= MOST_VALUES]
        self._numbers = numbers if numeric else []
        if numeric and not numbers:
            raise GrowError("This table has no numeric column to use. Ask for exercises without one.")
        if len(self._categories) + len(self._numbers) < FEWEST_ATTRIBUTES:
            advice = " Allow a numeric column." if numbers and not numeric else ""
            raise GrowError(
                f"An exercise needs {FEWEST_ATTRIBUTES} attributes that suit work by hand, such as "
                f"categories with 2 to {MOST_VALUES} values, and this table has fewer.{advice}"
            )

        kept = [name for name in others if name in self._categories or name in self._numbers]
        is_complete = table[[*kept, target]].notna().all(axis=1)
        if weight is not None:
            is_complete &= table[weight] > 0
        self._columns = {name: table[name][is_complete].array for name in [*kept, target]}
        self._target, self._length = target, int(is_complete.sum())
        self._running_weights = None if weight is None else list(accumulate(table[weight][is_complete]))
        available = self._running_weights[-1] if self._running_weights else self._length
        rows = min(size.rows, int(available * LARGEST_SHARE))
        if rows < FEWEST_ROWS:
            raise GrowError(
                f"This table has {available:g} rows without gaps, which is too few to draw exercises from."
            )
        self.size = size._replace(rows=rows)

    def draft(self, chance: Random, number: int) -> Draft:
        if self._running_weights:
            rows = chance.choices(range(self._length), cum_weights=self._running_weights, k=self.size.rows)
        else:
            rows = chance.sample(range(self._length), self.size.rows)
        columns = {}
        for name in [*self._attributes(chance), self._target]:
            cells = self._columns[name].take(rows)
            columns[str(name)] = list(cells) if name in self._numbers else [spell(cell) for cell in cells]
        return Draft(pd.DataFrame(columns), None)

    def _attributes(self, chance: Random) -> list[Hashable]:
        """One numeric column if any is wanted, and more only for want of categories. In the table's order."""
        wanted = self.size.attributes
        numbers = min(len(self._numbers), max(1, FEWEST_ATTRIBUTES - len(self._categories)))
        chosen = chance.sample(self._numbers, numbers)
        chosen += chance.sample(self._categories, min(len(self._categories), wanted - numbers))
        return [name for name in self._columns if name in chosen]


def _check_columns(table: pd.DataFrame, target: Hashable, weight: Hashable | None) -> None:
    check_columns(table, target, weight)
    if weight is not None and not is_numeric(table[weight]):
        raise GrowError(f"The count column, {weight}, must hold numbers.")
    if not 2 <= (classes := table[target].nunique()) <= MOST_VALUES:
        raise GrowError(
            f"An exercise needs a target with 2 to {MOST_VALUES} classes, and {target} has {classes:,}."
        )
