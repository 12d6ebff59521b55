"""Choose a node's split: score every attribute, and take the best. Read this file second.

At the root of the tennis table, each attribute sorts the 14 days into branches. Its gain is the
fall in cost over the number of rows, as in measures.py:

>>> from explorer.core.measures import ENTROPY, gain_of
>>> def gain(yes, no):
...     counts = np.array([yes, no])  # (class, branch)
...     before = ENTROPY.cost_of_counts(14, np.array([9, 5]))
...     after = ENTROPY.cost_of_counts(counts.sum(axis=0), counts).sum()
...     return round(float(gain_of(before, after, 14)), 3)
>>> gain(yes=[2, 4, 3], no=[3, 0, 2])  # outlook: sunny, overcast, rainy
0.247
>>> gain(yes=[2, 4, 3], no=[2, 2, 1])  # temp: hot, mild, cool
0.029
>>> gain(yes=[3, 6], no=[4, 1])  # humidity: high, normal
0.152
>>> gain(yes=[6, 3], no=[2, 3])  # windy: false, true
0.048

Outlook gains most, so the root asks about outlook.

`scan` does that arithmetic. Where an attribute can split in several ways, as a number can at each
threshold, it keeps the way that gains most. It serves all the nodes of a depth at once, so the
arrays here have a row for each attribute and a column for each node.
"""

from dataclasses import dataclass

import numpy as np

from . import c45
from .encoding.data import Data
from .encoding.rows import Rows, Summary
from .measures import Array, ratio_of
from .search.scan import scan
from .search.scores import Scores
from .settings import Settings
from .tree.splits import LEAF, Reason, SplitArrays


@dataclass(frozen=True, eq=False)
class Comparison:
    """How the attributes compare, as (attribute, node), and each node's winner."""

    score: Array  # The gain, or the gain ratio.
    usable: Array  # It has a split that the settings allow.
    eligible: Array  # Usable, and not ruled out for a gain below the average.
    tied: Array  # Eligible, with the top score.
    average_gain: Array | None
    winner: Array


def best_splits(data: Data, rows: Rows, summary: Summary, settings: Settings) -> SplitArrays:
    """The best split at each node, or the reason that it has none."""
    found = scan(data, rows, summary, settings, winners_only=True)
    comparison = compare(data, found.scores, settings)

    reason = np.where(comparison.tied.any(axis=0), Reason.BEST, Reason.NO_SPLIT)
    if settings.stop_at_zero_gain:
        top_score = comparison.score[comparison.winner, np.arange(len(reason))]
        reason[(reason == Reason.BEST) & (top_score <= settings.tolerance)] = Reason.ZERO_GAIN

    attribute = np.where(reason == Reason.BEST, comparison.winner, LEAF)
    return found.splits_on(attribute, reason, comparison.tied)


def compare(data: Data, scores: Scores, settings: Settings) -> Comparison:
    """Find each node's winner. The two steps that mention C4.5 do nothing in ID3 and CART."""
    usable = np.isfinite(scores.gain)
    if settings.penalises_cuts:  # C4.5: a threshold must have some gain left after its penalty.
        usable &= ~data.numeric[:, None] | (scores.gain > settings.tolerance)

    gain = np.where(usable, np.maximum(scores.gain, 0), 0)
    score = ratio_of(gain, scores.split_information) if settings.by_ratio else gain

    eligible, average = usable, None
    if settings.average_gain_rule and settings.by_ratio:  # C4.5: only an average gain or more competes.
        counted = usable & c45.counts_in_average(data.numeric, data.sizes - 1, data.total_weight)[:, None]
        average = c45.average_gain(gain, counted)
        eligible = usable & counted.any(axis=0) & c45.reaches_average(gain, average)

    tied = has_top_score(score, eligible, settings.tolerance)
    order = tie_order([column.name for column in data.columns], settings.attribute_ties)
    winner = order[tied[order].argmax(axis=0)]  # The first in that order of those that tie.
    return Comparison(score, usable, eligible, tied, average, winner)


def has_top_score(score: Array, eligible: Array, tolerance: float) -> Array:
    """True for the best eligible attribute, and for any that only rounding sets apart from it.

    >>> has_top_score(np.array([0.247, 0.029, 0.152, 0.048]), np.full(4, True), 1e-10).tolist()
    [True, False, False, False]
    """
    top = (score * eligible).max(axis=0)
    return eligible & (score >= top - tolerance)


def tie_order(names: list[str], rule: str) -> Array:
    """The attributes' numbers, in the order that settles a tie.

    >>> tie_order(["outlook", "temp", "humidity", "windy"], "alphabetical").tolist()
    [2, 0, 1, 3]
    """
    if rule == "alphabetical":
        return np.argsort([name.casefold() for name in names], kind="stable")
    in_table = np.arange(len(names))
    return in_table[::-1] if rule == "last" else in_table
