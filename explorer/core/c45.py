"""The rules that C4.5 adds to ID3, with the constants of Weka's J48. Each has a switch in Settings.

C4.5's gain ratio is in measures, its fractional rows are in tree/routing, and its pruning is in
pruning/pessimistic.
"""

import numpy as np

from .measures import Array

# The switches. The C4.5 preset turns them all on; they are explained in this order below.
RULES = (
    "loose_ties",
    "stop_when_nearly_pure",
    "two_large_branches",
    "wide_threshold_sides",
    "merge_close_values",
    "threshold_penalty",
    "average_gain_rule",
    "collapse",
)

TOLERANCE = 1e-6  # loose_ties: two scores this close are equal. So are two weights, in every rule below.


def nearly_pure(errors: Array) -> Array:
    """stop_when_nearly_pure: a speck of a fractional row in another class is not worth a split."""
    return errors < TOLERANCE


def has_two_large_branches(large_branches: Array) -> Array:
    """two_large_branches: only two of a category's branches need `min_leaf` rows, not all of them.

    Otherwise one rare value would rule out the whole attribute.
    """
    return large_branches >= 2


SIDE_SHARE = 0.1  # Of the rows that an average class has at the node.
MAX_SIDE_ROWS = 25


def least_side(known_weight: Array, classes: int, min_leaf: float) -> Array:
    """wide_threshold_sides: at a large node, `min_leaf` is raised, so that no threshold shaves off a sliver.

    A `min_leaf` of 0 is no limit, and is not raised.

    >>> least_side(np.array([14, 200, 5000]), classes=2, min_leaf=2).tolist()
    [2.0, 10.0, 25.0]
    """
    wanted = SIDE_SHARE * known_weight / classes
    raised = np.clip(np.minimum(wanted, MAX_SIDE_ROWS), min_leaf, None)
    return np.where(wanted <= min_leaf + TOLERANCE, min_leaf, raised)


LEAST_GAP = 1e-5
TINY_UNITS = 1e-3


def least_gap(largest_magnitude: Array) -> Array:
    """merge_close_values: no threshold falls between two numbers that are this close.

    Unlike J48, we spare a column in tiny units, which could otherwise never split.
    """
    return np.where(largest_magnitude < TINY_UNITS, 0, LEAST_GAP)


def threshold_penalty(thresholds: Array, weight: Array) -> Array:
    """threshold_penalty: the best of many thresholds looks good by luck, so its gain is reduced.

    Naming one of T thresholds takes log₂ T bits, which the node's rows share. Some gain must be left.

    >>> float(threshold_penalty(8, 12))
    0.25
    """
    return np.log2(np.maximum(thresholds, 1)) / weight


AVERAGE_GAIN_SLACK = 1e-3
MANY_VALUES_PER_ROW = 0.3


def counts_in_average(numeric: Array, values: Array, table_weight: float) -> Array:
    """A category with very many values has an inflated gain. It is left out, unless all are like that."""
    few_values = numeric | (values < MANY_VALUES_PER_ROW * table_weight - TOLERANCE)
    return few_values if few_values.any() else ~few_values


def average_gain(gain: Array, counted: Array) -> Array:
    """Each node's mean of the counted gains, which are given as (attribute, node)."""
    return (gain * counted).sum(axis=0) / np.maximum(counted.sum(axis=0), 1)


def reaches_average(gain: Array | float, average: Array | float) -> Array:
    """average_gain_rule: a lopsided split can have a high ratio and hardly any gain, so it may not compete.

    At tennis's root the average is 0.119, which only outlook and humidity reach:

    >>> reaches_average(np.array([0.247, 0.029, 0.152, 0.048]), 0.119).tolist()
    [True, False, True, False]
    """
    return np.asarray(gain >= average - AVERAGE_GAIN_SLACK)


COLLAPSE_SLACK = 1e-3  # In rows.


def collapses(errors_as_subtree: Array, errors_as_leaf: Array) -> Array:
    """collapse: a subtree that gets no more training rows right than a leaf would is made a leaf."""
    return errors_as_subtree >= errors_as_leaf - COLLAPSE_SLACK
