"""Score every threshold on a numeric column, and find the best at each node.

A *cut* is a place between two entries of the count table. Only the winner is turned into a threshold.
"""

from dataclasses import dataclass

import numpy as np

from explorer.core import c45
from explorer.core.arrays import run_starts
from explorer.core.cells import LARGEST
from explorer.core.encoding.data import Data
from explorer.core.measures import ENTROPY, Array, gain_of
from explorer.core.settings import WEIGHT_TOLERANCE, Settings
from explorer.core.tree.splits import NO_BRANCH

from .counts import CountTable
from .scores import Scores, Totals
from .sides import Cuts, Side, sides

SIGNIFICANT_DIGITS = 14  # Of a midpoint. The rest are the noise of binary fractions.
LARGEST_EXACT_POWER = 22  # Of ten, in a float.


@dataclass(frozen=True, eq=False)
class CutCosts:
    cuts: Cuts
    cost: Array  # Of the branches together. It is infinite where a cut is not allowed.
    left: Array  # The weight on the left, with the missing rows.
    if_missing_right: Array | None  # The cost with them on the right, where they may take either side.


def between_values(table: CountTable) -> Array:
    """True for each entry that ends a cell."""
    return np.concatenate([table.cell_begins[1:], [True]])


def cut_costs(table: CountTable, totals: Totals, settings: Settings, cut_after: Array) -> CutCosts:
    """The cost of a cut after each marked entry."""
    cuts = Cuts.of(table, cut_after)
    left, right, *with_missing_moved = sides(table, cuts, settings.measure)
    least = cuts.per_cut(_least_side(table, totals, settings)) if settings.min_leaf else None

    cost = if_missing_left = _cost_of_both(left, right, least)
    if_missing_right = None
    if with_missing_moved:
        known_left, right_with_missing = with_missing_moved
        if settings.binary:
            if_missing_right = _cost_of_both(known_left, right_with_missing, least)
            cost = np.minimum(if_missing_left, if_missing_right)
        else:
            cost = _cost_of_both(known_left, right, least)
            cost += cuts.per_cut(totals.missing_cost(table, settings))
        # The cut just after the missing rows parts them from all the known ones.
        parting = (table.value[cuts.entry] == 0).nonzero()[0]
        cost[parting] = np.inf if settings.missing == "fractional" else if_missing_left[parting]
    cost[cuts.last] = np.inf
    cost[cuts.unwanted] = np.inf
    return CutCosts(cuts, cost, left.weight, if_missing_right)


def _cost_of_both(left: Side, right: Side, least_weight: Array | None) -> Array:
    cost = np.add(left.cost, right.cost, dtype=float)
    if least_weight is not None:
        cost[np.minimum(left.weight, right.weight) < least_weight] = np.inf
    return cost


def _least_side(table: CountTable, totals: Totals, settings: Settings) -> Array:
    if settings.wide_threshold_sides:
        known = totals.weight - table.missing_sums(table.weight)
        return c45.least_side(known, table.classes, settings.min_leaf) - WEIGHT_TOLERANCE
    return np.full(len(totals.weight), settings.min_leaf - WEIGHT_TOLERANCE)


def best_cuts(table: CountTable, totals: Totals, settings: Settings, cut_after: Array) -> Scores:
    """Each segment's best cut, the lowest on a tie."""
    costs = cut_costs(table, totals, settings, cut_after)
    cuts, first = costs.cuts, costs.cuts.first
    cost_tolerance = settings.tolerance * totals.weight
    low_enough = np.minimum.reduceat(costs.cost, first) + cost_tolerance
    tied = (costs.cost <= cuts.per_cut(low_enough)).nonzero()[0]
    best = tied[run_starts(cuts.segment[tied])]

    entry = cuts.entries(best)
    scores = Scores.blank(len(best))
    scores.gain[:] = gain_of(totals.cost, costs.cost[best], totals.weight)
    scores.low[:] = table.value[entry]
    scores.high[:] = table.value.take(entry + 1, mode="clip")

    missing_left = scores.low == 0
    if costs.if_missing_right is not None:  # On a tie they go right, as in scikit-learn.
        missing_left |= costs.if_missing_right[best] > costs.cost[best] + cost_tolerance
    if len(table.missing):
        has_missing = table.value[table.starts] == 0
        scores.missing_side[:] = np.where(has_missing, ~missing_left, NO_BRANCH)

    if settings.penalises_cuts:
        scores.cuts[:] = np.add.reduceat(np.isfinite(costs.cost), first, dtype=np.intp)
        scores.gain[:] -= c45.threshold_penalty(scores.cuts, totals.weight)
    if settings.by_ratio:
        moved = np.where(missing_left, 0, table.missing_sums(table.weight))
        left = costs.left[best] - moved
        apart = np.zeros(len(best)) if settings.binary else moved
        scores.split_information[:] = ENTROPY.impurity([left, totals.weight - left - apart, apart])
    return scores


def threshold_values(data: Data, column: Array, low: Array, high: Array, settings: Settings) -> Array:
    """The threshold between two codes. It is infinite where it parts known rows from missing ones."""
    below = data.decode(column, np.maximum(low, 1).astype(int))
    above = data.decode(column, high.astype(int))
    values = midpoint(below, above)
    if settings.threshold == "value":  # C4.5 moves down to the nearest value in the whole table.
        for index in np.unique(column):
            numbers, on_column = data.columns[index].numbers[1:], column == index
            values[on_column] = numbers[numbers.searchsorted(values[on_column], side="right") - 1]
    return np.where(low > 0, values, np.inf)


def midpoint(low: Array, high: Array) -> Array:
    """Halfway, as a person would write it, and always below `high`. Beside infinity it is `low`.

    >>> (0.1 + 0.2) / 2, float(midpoint(0.1, 0.2))
    (0.15000000000000002, 0.15)
    """
    half = np.where((low == -LARGEST) | (high == LARGEST), low, low / 2 + high / 2)
    magnitude = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-30)
    decimals = SIGNIFICANT_DIGITS - np.ceil(np.log10(magnitude))
    scale = 10.0 ** decimals.clip(0, LARGEST_EXACT_POWER)
    can_round = (decimals > 0) & (decimals <= LARGEST_EXACT_POWER)
    tidy = np.where(can_round, np.rint(half * scale) / scale, half)
    return np.where((low <= tidy) & (tidy < high), tidy, low) + 0.0  # Never -0.0.
