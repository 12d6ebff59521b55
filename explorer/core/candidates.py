"""One attribute's best split at a node, and the arithmetic behind its score."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from .encoding.data import Column
from .encoding.rows import Summary, summarise
from .measures import Array, mean_impurity
from .overrides import split_by_hand
from .search.scan import threshold_gains
from .tree.conditions import PLAIN, Condition, Wording
from .tree.kinds import kind_of
from .tree.routing import descend
from .tree.splits import Reason, SplitArrays

if TYPE_CHECKING:
    from .explain import Explanation

Status = Literal[
    "best",
    "tied",  # With the best, which won by the rule for ties.
    "lower",
    "pure",  # The node is pure already, so no attribute wins.
    "below_average",  # Its gain is below C4.5's average.
    "penalised",  # No gain is left after C4.5's threshold penalty.
    "too_small",  # The settings forbid each of its splits, as for the size of their branches.
    "one_value",  # It has nothing to split on.
]


@dataclass(frozen=True, eq=False)
class Working:
    """The arithmetic of one split. Under fractional rows it covers those with a known value."""

    before: Summary
    branches: Summary
    # What leads to a branch, by its place: a condition, or a typed name. There may be too many to list.
    branch: Callable[[int], Condition | str]
    missing_weight: float = 0  # Set aside.

    def label(self, place: int, wording: Wording = PLAIN) -> str:
        branch = self.branch(place)
        return branch if isinstance(branch, str) else branch.label(wording)

    @property
    def remainder(self) -> float:
        return mean_impurity(self.branches.weight, self.branches.impurity)

    @property
    def known_share(self) -> float:
        return float(self.before.weight[0] / (self.before.weight[0] + self.missing_weight))

    @property
    def fall(self) -> float:
        """The fall in impurity, before any discount for missing values or penalty."""
        return max(float(self.before.impurity[0]) - self.remainder, 0.0)


@dataclass(frozen=True, eq=False)
class Candidate:
    """An attribute's best split at a node."""

    attribute: str
    status: Status
    score: float  # What the criterion compares: the gain, or the gain ratio.
    gain: float
    split_information: float  # Only under gain ratio.
    cuts: int  # The thresholds that C4.5's penalty charges for.
    penalty: float
    index: int = field(repr=False)
    explanation: Explanation = field(repr=False)
    given: SplitArrays | None = field(repr=False, default=None)  # A split that the scan did not choose.

    @property
    def column(self) -> Column:
        return self.explanation.tree.data.columns[self.index]

    @property
    def usable(self) -> bool:
        return self.status not in ("penalised", "too_small", "one_value")

    @cached_property
    def _split(self) -> SplitArrays | None:
        if self.given is not None:
            return self.given
        if self.status == "one_value":
            return None
        node = self.explanation
        if self.status == "too_small":
            return split_by_hand(node.tree.data, node.rows, node.summary, node.settings, self.index, None)
        return node.scan.splits_on(np.array([self.index]), np.array([Reason.BEST]))

    @property
    def codes(self) -> Array:
        """The attribute's code in each of the node's rows."""
        return self.explanation.tree.data.codes[self.index][self.explanation.rows.row]

    @property
    def threshold(self) -> float | None:
        found = np.nan if self._split is None else self._split.threshold[0]
        return float(found) if np.isfinite(found) else None

    @property
    def value_range(self) -> tuple[float, float]:
        """A numeric attribute's lowest and highest value in these rows."""
        codes = self.codes
        low, high = self.column.numbers[[codes[codes > 0].min(), codes.max()]]
        return float(low), float(high)

    @cached_property
    def working(self) -> Working | None:
        split = self._split
        if split is None:
            return None
        data, rows, settings = self.explanation.tree.data, self.explanation.rows, self.explanation.settings
        set_aside = (self.codes == 0) & (settings.missing == "fractional")
        known = rows.take(~set_aside)
        below, _, branch = descend(data, known, split)

        def condition(place: int) -> Condition:
            return kind_of(data, split, 0).condition(branch[place])

        return Working(
            before=summarise(data, known, settings.measure),
            branches=summarise(data, below, settings.measure),
            branch=condition,
            missing_weight=float(rows.weights[set_aside].sum()),
        )

    def threshold_gains(self) -> tuple[Array, Array]:
        """For a numeric attribute, each allowed threshold and its gain before any penalty."""
        node = self.explanation
        settings = node.settings.unrestricted() if self.status == "too_small" else node.settings
        return threshold_gains(node.tree.data, node.rows, node.summary, settings, self.index)
