"""Give rows the classes of a random but sensible tree, which a greedy grower is likely to find again.

Few random trees are found again, so each split is tried out as it is planted, and redone if it would lose.
That is only a quick forecast. The real grower judges the finished table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from explorer.core.measures import ENTROPY, Measure
from explorer.core.settings import Settings

from .fairness import MARGIN
from .stories import NO, YES, Story

TRIES = 4  # At one node, before its parent tries something else.
ALL_NO, MIXED, ALL_YES = range(3)  # What a branch holds, from the least favourable to the most.

Row = dict[str, Any]
Parts = list[list[Row]]


@dataclass(frozen=True)
class Planter:
    story: Story
    settings: Settings
    chance: Random

    def plant(self, rows: list[Row], names: list[str], splits: int) -> set[str]:
        """Fill in the target by a tree with this many splits. Returns its attributes: none on failure."""
        if len(rows) < (splits + 1) * max(self.settings.min_leaf, 1):
            return set()
        options = [(name, parts) for name in names for parts in self._partitions(rows, name)]
        allowed = [(name, parts) for name, parts in options if min(map(len, parts)) >= self.settings.min_leaf]
        for _ in range(TRIES if allowed else 0):
            name, parts = self.chance.choice(allowed)
            used = self._plant_branches(parts, [other for other in names if other != name], splits - 1)
            if used is not None and self._would_win(rows, parts, [other for _, other in options]):
                return {name, *used}
        return set()

    def _plant_branches(self, parts: Parts, names: list[str], splits: int) -> set[str] | None:
        kinds = self._kinds_of_branch(len(parts), splits)
        mixed = [place for place, kind in enumerate(kinds) if kind == MIXED]
        split_places = mixed + self.chance.choices(mixed, k=splits - len(mixed))
        used: set[str] = set()
        for place, part in enumerate(parts):
            if place not in mixed:
                for row in part:
                    row[self.story.target] = YES if kinds[place] == ALL_YES else NO
            elif below := self.plant(part, names, split_places.count(place)):
                used |= below
            else:
                return None
        return used

    def _kinds_of_branch(self, branches: int, splits: int) -> list[int]:
        """In order, so that a more favourable value never gives a worse answer."""
        while True:
            kinds = sorted(self.chance.choices((ALL_NO, MIXED, ALL_YES), k=branches))
            if min(splits, 1) <= kinds.count(MIXED) <= splits and (splits or len(set(kinds)) > 1):
                return kinds

    def _partitions(self, rows: list[Row], name: str) -> list[Parts]:
        """Each way to split on an attribute that keeps its values in order."""
        by_value = [[row for row in rows if row[name] == value] for value in self.story.attributes[name]]
        parts = [part for part in by_value if part]
        if self.settings.binary or name in self.story.numeric:
            return [[_joined(parts[:cut]), _joined(parts[cut:])] for cut in range(1, len(parts))]
        return [parts] if len(parts) > 1 else []

    def _would_win(self, rows: list[Row], parts: Parts, options: list[Parts]) -> bool:
        yes, no = self._counts(rows)
        if yes == no:
            return False
        to_beat = self._score(rows, parts) - MARGIN
        return all(self._score(rows, other) <= to_beat for other in options if other is not parts)

    def _score(self, rows: list[Row], parts: Parts) -> float:
        measure = self.settings.measure
        left = sum(len(part) * _impurity(measure, self._counts(part)) for part in parts) / len(rows)
        gain = _impurity(measure, self._counts(rows)) - left
        return gain / _impurity(ENTROPY, tuple(map(len, parts))) if self.settings.by_ratio else gain

    def _counts(self, rows: list[Row]) -> tuple[int, int]:
        yes = [row[self.story.target] for row in rows].count(YES)
        return yes, len(rows) - yes


def _joined(parts: Sequence[list[Row]]) -> list[Row]:
    return [row for part in parts for row in part]


@lru_cache(maxsize=4096)
def _impurity(measure: Measure, counts: tuple[int, ...]) -> float:
    return float(measure.impurity(counts))
