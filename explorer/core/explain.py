"""Every candidate at one node, found by the same scan that grew the tree."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from . import c45
from .candidates import Candidate, Status, Working
from .choice import Comparison, compare
from .encoding.rows import Rows, Summary, summarise
from .errors import GrowError
from .measures import ENTROPY, Array, ratio_of
from .overrides import split_by_hand
from .search.scan import Scan, scan
from .settings import Settings
from .tree.node import Node
from .tree.splits import Reason
from .tree.structure import Tree

ROUNDING_NOISE = 1e-13  # A gain this small is shown as 0.
RANKING_DECIMALS = 9
MAX_PRINTED_BRANCHES = 50


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    node: Node
    rows: Rows
    settings: Settings

    @property
    def tree(self) -> Tree:
        return self.node.tree

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.tree.data, self.rows, self.settings.measure)

    @property
    def impurity(self) -> float:
        return float(self.summary.impurity[0])

    def table_rows(self) -> tuple[Array, Array]:
        """The positions in the table of the rows here, in order, and how much of each has come this far."""
        data, rows = self.tree.data, self.rows.take(self.rows.row.argsort())
        whole = 1 if data.weight is None else data.weight[rows.row]
        return data.positions[rows.row], rows.weights / whole

    @cached_property
    def scan(self) -> Scan:
        return scan(self.tree.data, self.rows, self.summary, self.settings)

    @cached_property
    def _comparison(self) -> Comparison:
        return compare(self.tree.data, self.scan.scores, self.settings)

    @cached_property
    def _unrestricted_gains(self) -> Array:
        """A second look, needed only to say why an attribute has no allowed split."""
        if not self.settings.forbids_some_splits:
            return self.scan.scores.gain[:, 0]
        return scan(self.tree.data, self.rows, self.summary, self.settings.unrestricted()).scores.gain[:, 0]

    @property
    def average_gain(self) -> float | None:
        """The bar that C4.5 sets for gain."""
        average = self._comparison.average_gain if self.candidates else None
        return None if average is None else float(average[0])

    @cached_property
    def candidates(self) -> list[Candidate]:
        """One for each attribute, in column order."""
        candidates = [self._candidate(index) for index in range(len(self.tree.columns))]
        own = self._imported
        if own and own.score == candidates[own.index].score:  # It can stand for its attribute's best.
            candidates[own.index] = own
        return candidates

    @cached_property
    def _imported(self) -> Candidate | None:
        """Another library's split here, with its own threshold and its own side for missing values."""
        if self.node.is_leaf or self.node.reason != Reason.IMPORTED:
            return None
        own = self.tree.splits.take(np.array([self.node.index]))
        greedy = self._candidate(int(own.column[0]))
        candidate = replace(greedy, given=own)
        assert candidate.working is not None
        gain, information = candidate.working.fall, greedy.split_information
        if self.settings.by_ratio:
            information = float(ENTROPY.impurity(candidate.working.branches.weight))
        score = float(ratio_of(np.array(gain), np.array(information))) if self.settings.by_ratio else gain
        if abs(score - greedy.score) <= self.settings.tolerance * self.scan.scale[0]:
            return candidate
        return replace(candidate, status="lower", score=score, gain=gain, split_information=information)

    def _status(self, index: int) -> Status:
        comparison = self._comparison
        if not np.isfinite(self.scan.scores.gain[index, 0]):
            return "too_small" if np.isfinite(self._unrestricted_gains[index]) else "one_value"
        if not comparison.usable[index, 0]:
            return "penalised"
        if self.impurity == 0:
            return "pure"
        if not comparison.eligible[index, 0]:
            return "below_average"
        if not comparison.tied[index, 0]:
            return "lower"
        return "best" if index == comparison.winner[0] else "tied"

    def _gain(self, index: int, status: Status) -> float:
        """The gain to show. Only a penalty can take it below 0."""
        if status == "one_value":
            return 0.0
        gain = self._unrestricted_gains[index] if status == "too_small" else self.scan.scores.gain[index, 0]
        return float(gain) if status == "penalised" or gain > ROUNDING_NOISE else 0.0

    def _candidate(self, index: int) -> Candidate:
        scores, scale = self.scan.scores, float(self.scan.scale[0])
        status = self._status(index)
        gain = self._gain(index, status)
        cuts = scores.cuts[index, 0]
        return Candidate(
            attribute=self.tree.columns[index].name,
            status=status,
            score=float(self._comparison.score[index, 0]) * scale if gain else 0.0,
            gain=gain * scale,
            split_information=float(scores.split_information[index, 0]),
            cuts=int(cuts),
            penalty=float(c45.threshold_penalty(cuts, self.summary.weight[0])),
            index=index,
            explanation=self,
        )

    @property
    def ranked(self) -> list[Candidate]:
        """The candidates by score. Of equal ones, the winner is first."""
        return self.by_score(self.candidates)

    def by_score(self, candidates: list[Candidate]) -> list[Candidate]:
        def rank(candidate: Candidate) -> tuple[bool, float, bool]:
            score = round(candidate.score / self.scan.scale[0], RANKING_DECIMALS)
            return not candidate.usable, -score, candidate.status != "best"

        return sorted(candidates, key=rank)

    @property
    def best(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if candidate.status == "best"), None)

    @property
    def ties(self) -> list[str]:
        """The attributes that share the top score, if there are several."""
        names = [candidate.attribute for candidate in self.candidates if candidate.status in ("best", "tied")]
        return names if len(names) > 1 else []

    @cached_property
    def chosen(self) -> Candidate | None:
        """The tree's own split here. It is the best one, unless it was made by hand, raised or imported."""
        if self.node.is_leaf:
            return None
        if self._imported:
            return self._imported
        greedy = self.candidates[self.tree.splits.column[self.node.index]]
        if self.node.reason == Reason.BEST or not greedy.column.numeric:
            return greedy
        threshold = float(self.tree.splits.threshold[self.node.index])
        return greedy if greedy.threshold == threshold else self._at_threshold(greedy, threshold)

    def _at_threshold(self, greedy: Candidate, threshold: float) -> Candidate:
        """An attribute's split at a threshold other than its best, scored by the same rules."""
        unrestricted = self.settings.unrestricted()
        own = split_by_hand(self.tree.data, self.rows, self.summary, unrestricted, greedy.index, threshold)
        if own is None:
            return greedy
        gain, information = float(own.gain[0]) - greedy.penalty, float(own.split_information[0])
        status = self._status_at_threshold(greedy.index, threshold, gain)
        score = gain if status in ("lower", "below_average") else 0.0
        if self.settings.by_ratio:
            score = float(ratio_of(np.array(score), np.array(information)))
        return replace(
            greedy, status=status, score=score, gain=gain, split_information=information, given=own
        )

    def _status_at_threshold(self, index: int, threshold: float, gain: float) -> Status:
        by_the_rules = scan(self.tree.data, self.rows, self.summary, self.settings, index, threshold)
        if not np.isfinite(by_the_rules.scores.gain[index, 0]):
            return "too_small"
        if self.settings.penalises_cuts and gain <= self.settings.tolerance:
            return "penalised"
        if self.average_gain is not None and not c45.reaches_average(gain, self.average_gain):
            return "below_average"
        return "lower"

    def __getitem__(self, attribute: str) -> Candidate:
        return self.candidates[self.tree.data.column_index(attribute)]

    def under(self, criterion: str) -> Explanation:
        """The same node, scored by another criterion and by no other rule."""
        return replace(self, settings=replace(self.settings.unrestricted(), criterion=criterion))

    def __repr__(self) -> str:
        lines = [f"{self.summary.weight[0]:g} rows, {self.settings.measure.name} {self.impurity:.6g}"]
        for candidate in self.ranked:
            figures = f"gain {candidate.gain:.6g}"
            if self.settings.by_ratio and candidate.usable:
                figures = f"gain {candidate.gain:.6g}, ratio {candidate.score:.6g}"
            lines.append(f"{candidate.attribute}: {figures} ({candidate.status.replace('_', ' ')})")
            if candidate.working:
                lines += _branch_lines(candidate.working)
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from explorer.render.exports.worked_node import worked_node_html

        return worked_node_html(self)


def _branch_lines(working: Working) -> list[str]:
    weight, impurity = working.branches.weight, working.branches.impurity
    printed = range(min(len(weight), MAX_PRINTED_BRANCHES))
    return [f"    {working.label(place)}: {weight[place]:g} rows, {impurity[place]:.6g}" for place in printed]


def explain(tree: Tree, node: int) -> Explanation:
    if not 0 <= node < tree.nodes:
        raise GrowError(f"There is no node {node}. This tree's nodes are 0 to {tree.nodes - 1}.")
    return Explanation(tree.node(node), tree.rows_at(node), tree.settings)
