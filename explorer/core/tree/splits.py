"""The question at each node, stored as arrays with one place per node. `kinds` decodes one node's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from explorer.core.arrays import pair, unpair
from explorer.core.measures import Array

LEAF = -1  # In place of a column.
NO_GROUP = -1

# A branch is 0 (left) or 1 (right), a category's place, or one of these.
NO_BRANCH = -1
EVERY_BRANCH = -2  # A fractional row.
OWN_BRANCH = 2**30  # Of missing values. It sorts after every category.


class Reason(IntEnum):
    """Why a node splits as it does, or why it stopped."""

    BEST = 0
    BY_HAND = 1
    RAISED = 2
    PURE = 3
    MAX_DEPTH = 4
    TOO_FEW_ROWS = 5
    NO_SPLIT = 6
    ZERO_GAIN = 7
    COLLAPSED = 8
    PRUNED = 9
    IMPORTED = 10  # Another library's tree splits, or stops, here.


_PER_NODE = ("column", "threshold", "missing", "group", "gain", "split_information", "reason", "tied")


@dataclass(frozen=True, eq=False)
class SplitArrays:
    column: Array
    threshold: Array  # NaN for a category, and infinite where it parts known rows from missing ones.
    missing: Array  # The branch that a missing value takes.
    group: Array  # A two-group split's number in `members`.
    gain: Array
    split_information: Array
    reason: Array
    tied: Array  # (node, column): the columns that shared the top score.
    members: Array  # Sorted (group, category) keys.
    sides: Array  # The branch of each member.

    @classmethod
    def leaves(cls, reason: Array, columns: int) -> SplitArrays:
        nodes = len(reason)
        return cls(
            column=np.full(nodes, LEAF),
            threshold=np.full(nodes, np.nan),
            missing=np.full(nodes, NO_BRANCH),
            group=np.full(nodes, NO_GROUP),
            gain=np.zeros(nodes),
            split_information=np.zeros(nodes),
            reason=reason.astype(np.int8),
            tied=np.zeros((nodes, columns), dtype=bool),
            members=np.empty(0, dtype=np.int64),
            sides=np.empty(0, dtype=bool),
        )

    @classmethod
    def concat(cls, parts: Sequence[SplitArrays]) -> SplitArrays:
        if len(parts) == 1:
            return parts[0]
        renumbered, groups = [], 0
        for part in parts:
            renumbered.append(part._with_groups_from(groups))
            groups += part._group_count
        names = (*_PER_NODE, "members", "sides")
        return cls(**{name: np.concatenate([getattr(part, name) for part in renumbered]) for name in names})

    def take(self, nodes: Array | slice) -> SplitArrays:
        per_node = {name: getattr(self, name)[nodes] for name in _PER_NODE}
        return SplitArrays(**per_node, members=self.members, sides=self.sides)

    def put(self, nodes: Array, other: SplitArrays) -> SplitArrays:
        """These splits, with those at some nodes replaced."""
        other = other._with_groups_from(self._group_count)
        per_node = {name: getattr(self, name).copy() for name in _PER_NODE}
        for name, values in per_node.items():
            values[nodes] = getattr(other, name)
        members = np.concatenate([self.members, other.members])
        return SplitArrays(**per_node, members=members, sides=np.concatenate([self.sides, other.sides]))

    @property
    def _group_count(self) -> int:
        if not len(self.members):
            return 0
        last_group, _ = unpair(self.members[-1])
        return int(last_group) + 1

    def _with_groups_from(self, first: int) -> SplitArrays:
        """These splits, with their groups numbered from `first` rather than from 0."""
        if not first or not len(self.members):
            return self
        group = np.where(self.group == NO_GROUP, NO_GROUP, self.group + first)
        return replace(self, group=group, members=self.members + pair(first, 0))

    def stopped(self, marked: Array, reason: Reason) -> SplitArrays:
        """These splits, with the marked nodes made leaves."""
        column = np.where(marked, LEAF, self.column)
        return replace(self, column=column, reason=np.where(marked, reason, self.reason))

    def members_of(self, first_group: int, last_group: int) -> slice:
        """Where some neighbouring groups lie in `members` and `sides`."""
        return slice(*self.members.searchsorted(pair([first_group, last_group + 1], 0)))

    def categories(self, node: int, side: int) -> Array:
        """The categories on one side of a two-group split."""
        span = self.members_of(self.group[node], self.group[node])
        _, categories = unpair(self.members[span])
        return categories[self.sides[span] == side]
