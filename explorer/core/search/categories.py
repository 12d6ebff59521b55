"""Score ID3's and C4.5's split on a category: a branch for each value."""

import numpy as np

from explorer.core import c45
from explorer.core.measures import gain_of, x_log_x
from explorer.core.settings import WEIGHT_TOLERANCE, Settings

from .counts import Cells, CountTable
from .scores import Scores, Totals


def branch_per_value(table: CountTable, totals: Totals, settings: Settings) -> Scores:
    """Each cell of the count table is a branch, such as the 2 yes and 3 no of outlook = sunny."""
    cells, measure = Cells.of(table), table.measure
    terms = measure.combine.reduceat(measure.term(table.amounts), cells.starts)
    cost = measure.cost(cells.weight, terms)
    if settings.missing == "fractional" and len(table.missing):
        is_branch = cells.value > 0
        cost_after = cells.total(cost * is_branch) + totals.missing_cost(table, settings)
    else:
        is_branch = np.ones(len(cost), dtype=bool)
        cost_after = cells.total(cost)

    large_branches = cells.total(is_branch & (cells.weight >= settings.min_leaf - WEIGHT_TOLERANCE))
    if settings.two_large_branches:
        allowed = c45.has_two_large_branches(large_branches)
    else:
        branches = cells.total(is_branch)
        allowed = (branches >= 2) & (large_branches == branches)

    scores = Scores.blank(len(allowed))
    scores.gain[:] = np.where(allowed, gain_of(totals.cost, cost_after, totals.weight), -np.inf)
    if settings.by_ratio:
        share_of_node = cells.weight / totals.weight[cells.segment]
        scores.split_information[:] = -cells.total(x_log_x(share_of_node))
    return scores
