"""Score CART's split on a category: the best two groups of values.

Missing counts as one more value, so it joins whichever group is better.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explorer.core.arrays import ranges, run_lengths, run_starts, run_sums
from explorer.core.measures import ENTROPY, Array, gain_of
from explorer.core.settings import WEIGHT_TOLERANCE, Settings
from explorer.core.speed.sorting import order_within

from .counts import Cells, CountTable
from .scores import Scores, Totals
from .thresholds import best_cuts, between_values

# With three or more classes, every grouping is tried up to this many values at a node.
MAX_EXHAUSTIVE_VALUES = 10
GROUPINGS_AT_ONCE = 400_000  # Times their classes.


class Grouping(NamedTuple):
    """The side that each cell's value takes."""

    segment: Array
    value: Array
    side: Array


def two_groups(table: CountTable, totals: Totals, settings: Settings) -> tuple[Scores, Grouping]:
    cells = Cells.of(table)
    values = run_lengths(cells.first, len(cells.segment))  # In each segment.
    if table.classes <= 2 or values.max() > MAX_EXHAUSTIVE_VALUES:
        scores, side = _cut_in_order(table, cells, totals, settings)
    else:
        scores, side = Scores.blank(len(values)), np.zeros(len(cells.segment), dtype=bool)
    if table.classes > 2:
        _try_every_grouping(table, cells, totals, settings, scores, side)

    # The group with the first known value is drawn on the left.
    has_missing = cells.value[cells.first] == 0
    first_known = np.minimum(cells.first + has_missing, len(side) - 1)
    side ^= side[first_known][cells.segment]
    scores.missing_side[:] = np.where(has_missing, side[cells.first], scores.missing_side)
    if settings.by_ratio:
        right = cells.total(cells.weight * side)
        scores.split_information[:] = ENTROPY.impurity([totals.weight - right, right])
    return scores, Grouping(cells.segment, cells.value, side)


def _cut_in_order(
    table: CountTable, cells: Cells, totals: Totals, settings: Settings
) -> tuple[Scores, Array]:
    """Sort the values by mean or class share, and cut that order as if it were a number.

    That finds the best grouping for regression and two classes. With more, it is a heuristic.
    """
    amounts = table.amounts
    if table.amount is None:
        leading = 0 if table.classes <= 2 else _commonest_class(table)[table.segment]
        amounts = amounts * (table.label == leading)
    mean = run_sums(amounts, cells.starts) / cells.weight
    if table.needs_precision:  # Means may then differ by less than a packed key can hold.
        order = np.lexsort((mean.round(12), cells.segment))
    else:
        order = order_within(cells.segment, cells.first, mean)

    lengths = cells.lengths[order]
    entry = ranges(cells.starts[order], lengths)
    rank = np.arange(1, len(order) + 1)
    ordered = replace(
        table,
        value=rank.repeat(lengths),
        label=table.label[entry],
        weight=table.weights[entry],
        amount=None if table.amount is None else table.amount[entry],
    )
    scores = best_cuts(ordered, totals, settings, between_values(ordered))
    side = np.empty(len(order), dtype=bool)
    side[order] = rank > scores.low[cells.segment]
    return scores, side


def _commonest_class(table: CountTable) -> Array:
    tally = table.class_tally(slice(None))
    return tally.first_of(tally.amount == tally.largest.repeat(tally.sizes), np.arange(table.classes))


def _try_every_grouping(
    table: CountTable, cells: Cells, totals: Totals, settings: Settings, scores: Scores, side: Array
) -> None:
    """Overwrite the score and sides of each segment with few enough values.

    A subset of a segment's values is a number, whose bit i says whether it holds the i-th value.
    """
    values = run_lengths(cells.first, len(cells.segment))
    values[values > MAX_EXHAUSTIVE_VALUES] = 0
    place = np.arange(len(cells.segment)) - cells.first[cells.segment]
    place = place.clip(0, max(values.max() - 1, 0))  # The segments left out are written, but never read.
    order = values.astype(np.uint8).argsort(kind="stable")
    counts, edges = _counts_by_place(table, cells, place, order)

    right_subset = np.zeros(len(values), dtype=np.intp)
    for first, end in _batches_of_one_size(values[order], edges):
        segments = order[first:end]
        size = values[segments[0]]
        if size < 2:
            continue
        weights = cells.weight[cells.first[segments] + np.arange(size)[:, None]]
        batch_counts = counts[:size, edges[first] : edges[end]]
        cost = _subset_costs(weights, batch_counts, edges[first:end] - edges[first], settings)
        # The first value always goes left, so the right-hand groups are the even subsets.
        # Their complements are the odd ones, backwards.
        gain = gain_of(totals.cost[segments], cost[2::2] + cost[-3::-2], totals.weight[segments])
        chosen = (gain >= gain.max(axis=0) - settings.tolerance).argmax(axis=0)
        scores.gain[segments] = gain[chosen, np.arange(len(chosen))]
        right_subset[segments] = 2 * chosen + 2

    subset = right_subset[cells.segment]
    goes_right = ((subset >> place) & 1).astype(bool)
    np.copyto(side, goes_right, where=subset > 0)


def _counts_by_place(table: CountTable, cells: Cells, place: Array, order: Array) -> tuple[Array, Array]:
    """A (value's place, class) matrix for each segment, side by side in this order; and their edges."""
    classes = np.maximum.reduceat(table.label, table.starts).astype(np.intp) + 1
    edges = np.append(0, classes[order].cumsum())
    left_edge = np.empty_like(classes)
    left_edge[order] = edges[:-1]
    counts = np.zeros((place.max() + 1, edges[-1]))
    cell_position = place * edges[-1] + left_edge[cells.segment]
    counts.ravel()[cell_position.repeat(cells.lengths) + table.label] = table.weights
    return counts, edges


def _batches_of_one_size(values: Array, edges: Array) -> list[tuple[int, int]]:
    """Stretches of segments with the same number of values, and about GROUPINGS_AT_ONCE to try."""
    batch = (edges[:-1] << values) // GROUPINGS_AT_ONCE
    starts = run_starts(batch * (MAX_EXHAUSTIVE_VALUES + 1) + values)
    return list(pairwise([*starts, len(values)]))


def _subset_costs(weights: Array, counts: Array, class_starts: Array, settings: Settings) -> Array:
    """(subset, segment): the cost of each subset of values as a branch."""
    measure, weight = settings.measure, _subset_sums(weights)
    terms = measure.combine.reduceat(measure.term(_subset_sums(counts)), class_starts, axis=1)
    cost = measure.cost(weight, terms)
    if settings.min_leaf:
        cost[weight < settings.min_leaf - WEIGHT_TOLERANCE] = np.inf
    return cost


def _subset_sums(per_value: Array) -> Array:
    """For each subset, the sum over the values that it holds.

    >>> _subset_sums(np.array([[1], [10]])).ravel().tolist()
    [0.0, 1.0, 10.0, 11.0]
    """
    sums = np.empty((1 << len(per_value), per_value.shape[1]))
    sums[0] = 0
    for bit, amounts in enumerate(per_value):
        np.add(sums[: 1 << bit], amounts, out=sums[1 << bit : 2 << bit])
    return sums
