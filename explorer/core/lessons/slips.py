"""The right answer to a homework question, and the figure that each common slip gives instead."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.candidates import Candidate, Working
from explorer.core.explain import Explanation
from explorer.core.measures import ENTROPY, GINI, Array, ratio_of

BASES = (2.0, math.e, 10.0)
NOISE = 1e-12  # The share of a node's impurity that floating point may get wrong.

SlipKind = Literal[
    "sign",
    "base",
    "count_ignored",
    # In an impurity.
    "gini_instead",
    "entropy_instead",
    "one_term",
    "sample_variance",
    "standard_deviation",
    # In a gain.
    "impurity_before",
    "impurity_after",
    "unweighted_mean",
    "unweighted_sum",
    "added",
    "ratio_instead",
    # In a gain or a gain ratio.
    "other_threshold",
    "other_threshold_no_penalty",
    "other_attribute",
    "no_penalty",
    "no_discount",
    "no_discount_no_penalty",
    # In a gain ratio.
    "gain_instead",
    "split_information_instead",
    "upside_down",
]


@dataclass(frozen=True, eq=False)
class Slip:
    kind: SlipKind
    figures: Array  # Several if it can be made in several ways, such as at each threshold.
    base: float = 2.0  # Of the logs that were used by mistake.
    # One for each figure, where the kind calls for them.
    attributes: Array = field(default_factory=lambda: np.empty(0))
    thresholds: Array = field(default_factory=lambda: np.empty(0))

    def only(self, kept: Array) -> Slip:
        attributes = self.attributes[kept] if len(self.attributes) else self.attributes
        thresholds = self.thresholds[kept] if len(self.thresholds) else self.thresholds
        return Slip(self.kind, self.figures[kept], self.base, attributes, thresholds)


@dataclass(frozen=True, eq=False)
class AnswerKey:
    """Figures are in the course's unit. No slip gives the exact answer."""

    exact: float
    slips: list[Slip]
    noise: float  # Figures closer than this are equal.

    def without(self, kind: SlipKind) -> AnswerKey:
        return replace(self, slips=[slip for slip in self.slips if slip.kind != kind])


def impurity_key(node: Explanation, base: float = 2) -> AnswerKey:
    unit, summary = _bits_per_unit(node, base), node.summary
    slips = _other_bases(node, node.impurity, base)
    if node.tree.regression:
        slips.append(_slip("standard_deviation", math.sqrt(node.impurity)))
        if (rows := float(summary.weight[0])) > 1:
            slips.append(_slip("sample_variance", node.impurity * rows / (rows - 1)))
    if not node.tree.regression and node.settings.measure is not GINI:
        slips.append(_slip("gini_instead", GINI.impurity(summary.sums)))
    if node.settings.measure is ENTROPY:
        shares = summary.means[summary.means > 0]
        slips.append(_slip("one_term", -ENTROPY.term(shares) / unit))
    elif not node.tree.regression:
        slips.append(_slip("entropy_instead", ENTROPY.impurity(summary.sums) / math.log2(base)))
    if uncounted := _ignoring_counts(node):
        slips.append(_slip("count_ignored", uncounted.impurity / unit))
    return _key(node.impurity / unit, slips, node)


def gain_key(candidate: Candidate, base: float = 2) -> AnswerKey:
    node, working = candidate.explanation, candidate.working
    in_bits = [_slip("impurity_before", node.impurity), _other_attributes(candidate, by_ratio=False)]
    if working:
        in_bits += _adjustments_left_out(candidate, working)
        in_bits += _branches_miscombined(candidate, working)
    if uncounted := _candidate_ignoring_counts(candidate):
        in_bits.append(_slip("count_ignored", uncounted.gain))
    if candidate.threshold is not None:
        in_bits += _other_thresholds(candidate)

    unit = _bits_per_unit(node, base)
    slips = _other_bases(node, candidate.gain, base) + _divided(in_bits, unit)
    if working and node.settings.measure is ENTROPY:
        slips.append(_slip("ratio_instead", _ratio(candidate)))
    return _key(candidate.gain / unit, slips, node)


def ratio_key(candidate: Candidate, base: float = 2) -> AnswerKey:
    node, ratio = candidate.explanation, _ratio(candidate)
    unit, information = _bits_per_unit(node, base), _split_information(candidate)
    slips = [
        _slip("gain_instead", candidate.gain / unit),
        _slip("split_information_instead", information / unit),
        _other_attributes(candidate, by_ratio=True),
    ]
    if ratio:
        slips.append(_slip("upside_down", 1 / ratio))
    if candidate.working and information:
        slips += _divided(_adjustments_left_out(candidate, candidate.working), information)
    if uncounted := _candidate_ignoring_counts(candidate):
        slips.append(_slip("count_ignored", _ratio(uncounted)))
    if candidate.threshold is not None:
        slips += [_as_ratios(slip, candidate) for slip in _other_thresholds(candidate)]
    return _key(ratio, slips, node)


def _slip(kind: SlipKind, figures: ArrayLike) -> Slip:
    return Slip(kind, np.atleast_1d(figures).astype(float))


def _key(exact: float, slips: list[Slip], node: Explanation) -> AnswerKey:
    noise = NOISE * (node.impurity if node.tree.regression else 1)
    distinct = [slip.only(abs(slip.figures - exact) > noise) for slip in [_slip("sign", -exact), *slips]]
    return AnswerKey(exact, [slip for slip in distinct if len(slip.figures)], noise)


def _divided(slips: list[Slip], divisor: float) -> list[Slip]:
    return [replace(slip, figures=slip.figures / divisor) for slip in slips]


def _bits_per_unit(node: Explanation, base: float) -> float:
    return math.log2(base) if node.settings.measure is ENTROPY else 1


def _other_bases(node: Explanation, bits: float, base: float) -> list[Slip]:
    if node.settings.measure is not ENTROPY:
        return []
    return [Slip("base", np.array([bits / math.log2(other)]), other) for other in BASES if other != base]


def _split_information(candidate: Candidate) -> float:
    """From the branches, since a candidate holds it only where it competes by gain ratio."""
    if not (working := candidate.working):
        return 0.0
    return float(ENTROPY.impurity([*working.branches.weight, working.missing_weight]))


def _ratio(candidate: Candidate) -> float:
    return float(ratio_of(np.array(candidate.gain), np.array(_split_information(candidate))))


def _other_attributes(candidate: Candidate, by_ratio: bool) -> Slip:
    scores = {
        other.attribute: other.score if by_ratio else other.gain
        for other in candidate.explanation.candidates
        if other.index != candidate.index
    }
    scores = {attribute: score for attribute, score in scores.items() if score}
    figures, attributes = np.array(list(scores.values())), np.array(list(scores), dtype=object)
    return Slip("other_attribute", figures, attributes=attributes)


def _adjustments_left_out(candidate: Candidate, working: Working) -> list[Slip]:
    """C4.5's gain is the known share of the rows times the fall in entropy, less the penalty."""
    slips = []
    if candidate.penalty:
        slips.append(_slip("no_penalty", candidate.gain + candidate.penalty))
    if working.missing_weight:
        slips.append(_slip("no_discount", working.fall - candidate.penalty))
    if candidate.penalty and working.missing_weight:
        slips.append(_slip("no_discount_no_penalty", working.fall))
    return slips


def _branches_miscombined(candidate: Candidate, working: Working) -> list[Slip]:
    before, branches = float(working.before.impurity[0]), working.branches.impurity
    falls: dict[SlipKind, float] = {
        "unweighted_mean": before - branches.mean(),
        "unweighted_sum": before - branches.sum(),
        "added": before + working.remainder,
    }
    gains = [_slip(kind, working.known_share * fall - candidate.penalty) for kind, fall in falls.items()]
    return [_slip("impurity_after", working.remainder), *gains]


def _other_thresholds(candidate: Candidate) -> list[Slip]:
    """At every threshold, since a student may try one that the rules on branch sizes forbid."""
    node, unrestricted = candidate.explanation, candidate
    if node.settings.forbids_some_splits:
        unrestricted = node.under(node.settings.criterion).candidates[candidate.index]
    thresholds, gains = unrestricted.threshold_gains()
    slips = [Slip("other_threshold", gains - candidate.penalty, thresholds=thresholds)]
    if candidate.penalty:
        elsewhere = abs(gains - candidate.penalty - candidate.gain) > NOISE
        slips.append(Slip("other_threshold_no_penalty", gains, thresholds=thresholds).only(elsewhere))
    return slips


def _as_ratios(slip: Slip, candidate: Candidate) -> Slip:
    """Gains at thresholds, each over its own split information. Missing values count as a branch."""
    rows = candidate.explanation.rows
    values = candidate.column.numbers[candidate.codes]
    known = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]  # NaN sorts last.
    running = np.cumsum(rows.weights[known])
    left = running[values[known].searchsorted(slip.thresholds, side="right") - 1]
    missing = np.full(len(left), rows.weights[np.isnan(values)].sum())
    information = ENTROPY.impurity([left, running[-1] - left, missing])
    return replace(slip, figures=ratio_of(slip.figures, information))


def _ignoring_counts(node: Explanation) -> Explanation | None:
    """The node with each line of the table counted once, if the table has a count column."""
    counts = node.tree.data.weight
    if counts is None:
        return None
    return replace(node, rows=replace(node.rows, weight=node.rows.weights / counts[node.rows.row]))


def _candidate_ignoring_counts(candidate: Candidate) -> Candidate | None:
    if not (node := _ignoring_counts(candidate.explanation)):
        return None
    return node.chosen if candidate.given else node.candidates[candidate.index]
