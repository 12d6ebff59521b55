"""The kinds of split, by name. `kind_of` is the one place that decodes them from SplitArrays."""

from dataclasses import dataclass

import numpy as np

from explorer.core.encoding.data import Column, Data

from .conditions import Condition, threshold_text
from .paths import Step
from .splits import NO_GROUP, OWN_BRANCH, SplitArrays

MAX_EMPTY_BRANCHES = 50  # A column with more values than this does not list its empty branches.
SIDES = ("left", "right")


@dataclass(frozen=True)
class _Kind:
    column: Column
    missing_branch: int  # The branch that missing training rows took, if they took just one.

    def condition(self, branch: int) -> Condition:
        if branch == OWN_BRANCH:
            return Condition(self.column, known=False)
        return self._condition(branch, or_missing=branch == self.missing_branch)

    def step(self, branch: int) -> Step:
        """A branch's name in a path."""
        return self.column.name, None if branch == OWN_BRANCH else self._branch_name(branch)

    @property
    def possible_branches(self) -> range:
        """Those to list even if no training row took them."""
        return range(0)

    def _condition(self, branch: int, or_missing: bool) -> Condition:
        raise NotImplementedError

    def _branch_name(self, branch: int) -> str:
        return SIDES[branch]


@dataclass(frozen=True)
class BranchPerValue(_Kind):
    """ID3's and C4.5's split on a category."""

    values: list[str]

    @property
    def possible_branches(self) -> range:
        return range(len(self.values) if len(self.values) <= MAX_EMPTY_BRANCHES else 0)

    def _condition(self, branch: int, or_missing: bool) -> Condition:
        return Condition(self.column, (self.values[branch],))

    def _branch_name(self, branch: int) -> str:
        return self.values[branch]


@dataclass(frozen=True)
class TwoGroups(_Kind):
    """CART's split on a category. A group with no values holds only the missing rows."""

    groups: tuple[tuple[str, ...], tuple[str, ...]]

    def _condition(self, branch: int, or_missing: bool) -> Condition:
        if not self.groups[branch]:
            return Condition(self.column, known=False)
        return Condition(self.column, self.groups[branch], grouped=True, or_missing=or_missing)


@dataclass(frozen=True)
class Threshold(_Kind):
    """A number up to `value` goes left."""

    value: float

    @property
    def text(self) -> str:
        return threshold_text(self.column, self.value)

    def _condition(self, branch: int, or_missing: bool) -> Condition:
        if branch == 0:
            return Condition(self.column, up_to=self.value, or_missing=or_missing)
        return Condition(self.column, above=self.value, or_missing=or_missing)


@dataclass(frozen=True)
class KnownOrMissing(_Kind):
    """Every known number goes left, and the missing rows go apart."""

    def _condition(self, branch: int, or_missing: bool) -> Condition:
        return Condition(self.column, known=branch == 0)


SplitKind = BranchPerValue | TwoGroups | Threshold | KnownOrMissing


def kind_of(data: Data, splits: SplitArrays, node: int) -> SplitKind:
    column, missing = data.columns[splits.column[node]], int(splits.missing[node])
    if column.names is None:
        threshold = float(splits.threshold[node])
        if threshold == np.inf:
            return KnownOrMissing(column, missing)
        return Threshold(column, missing, threshold)
    if splits.group[node] == NO_GROUP:
        return BranchPerValue(column, missing, column.names)
    left = tuple(column.names[place] for place in splits.categories(node, side=0))
    right = tuple(column.names[place] for place in splits.categories(node, side=1))
    return TwoGroups(column, missing, (left, right))
