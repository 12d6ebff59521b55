"""The one place where rows are sent down branches."""

from typing import NamedTuple

import numpy as np

from explorer.core.arrays import ranges, run_lengths, run_starts
from explorer.core.bounds import RowAllowance
from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import Rows
from explorer.core.measures import Array
from explorer.core.speed.jobs import map_jobs
from explorer.core.speed.lookup import sides_of
from explorer.core.speed.sorting import stable_order

from .splits import EVERY_BRANCH, LEAF, NO_BRANCH, SplitArrays

ROUTED_AT_ONCE = 50_000


class Children(NamedTuple):
    rows: Rows
    parent: Array
    branch: Array


def branches_taken(splits: SplitArrays, node: Array, cell: Array, if_missing: Array) -> Array:
    """The branch that each cell takes at its node. See Column.read for what a cell holds."""
    threshold, missing = splits.threshold.take(node), np.isnan(cell)
    branch = (cell > threshold).astype(np.intp)
    categorical = (np.isnan(threshold) & ~missing).nonzero()[0]
    if len(categorical):
        category = cell[categorical].astype(np.intp)
        if len(splits.members):
            branch[categorical] = sides_of(splits, splits.group[node[categorical]], category)
        else:
            branch[categorical] = category
    branch[missing] = if_missing[node[missing]]
    return branch


def descend(data: Data, rows: Rows, splits: SplitArrays, allowance: RowAllowance | None = None) -> Children:
    """Send training rows one level down. A child is made for each branch that a known value takes.

    Calls whose results are held together must share one allowance.
    """
    splitting = splits.column != LEAF
    if not splitting.all():
        rows = rows.take(splitting.take(rows.node).nonzero()[0])
    branch = _training_branches(data, rows, splits)
    if branch.min(initial=0) >= 0:
        source, parent, child_branch, child = _sort_into_children(rows.node, branch)
        return Children(rows.take(source, child), parent, child_branch)

    branch[branch == NO_BRANCH] = 1  # A raised two-group split can meet a value that is in neither group.
    whole, divided = (branch != EVERY_BRANCH).nonzero()[0], (branch == EVERY_BRANCH).nonzero()[0]
    order, parent, child_branch, child = _sort_into_children(rows.node[whole], branch[whole])
    source = whole[order]
    below = rows.take(source, child)
    if len(divided):
        fractions = np.bincount(parent, minlength=len(splitting))[rows.node[divided]]
        widest = data.columns[splits.column[rows.node[divided[fractions.argmax()]]]]
        (allowance or RowAllowance(data)).claim(len(source) + int(fractions.sum()), widest.name)
        below = _with_fractions(rows, below, source, divided, parent)
    return Children(below, parent, child_branch)


def _training_branches(data: Data, rows: Rows, splits: SplitArrays) -> Array:
    def route_from(start: int) -> Array:
        batch = slice(start, start + ROUTED_AT_ONCE)
        node = rows.node[batch]
        cell = data.cells(splits.column.take(node), rows.row[batch])
        return branches_taken(splits, node, cell, splits.missing)

    starts = range(0, len(rows.row) or 1, ROUTED_AT_ONCE)
    return np.concatenate(map_jobs(route_from, starts, 2 * len(rows.row)))


def _sort_into_children(node: Array, branch: Array) -> tuple[Array, Array, Array, Array]:
    """The rows' new order, each child's parent and branch, and the child of each row in that order."""
    width = int(branch.max(initial=0)) + 1
    key = node * width + branch
    order = stable_order(key)
    key = key.take(order)
    starts = run_starts(key)
    parent, child_branch = np.divmod(key[starts], width)
    child = np.arange(len(starts)).repeat(run_lengths(starts, len(key)))
    return order, parent, child_branch, child


def _with_fractions(above: Rows, known: Rows, source: Array, divided: Array, parent: Array) -> Rows:
    """Add a fraction of each divided row to every child, keeping the order that the rows had above."""
    child_weight = np.bincount(known.node, known.weight).astype(float)
    place, below = divide(above.take(divided), parent, child_weight)
    # There may be millions of fractions, so each name is reused to free what it held.
    place = np.concatenate([source, divided[place]])
    below = Rows.concat([known, below])
    place += below.node * len(above.row)
    place = place.argsort(kind="stable")
    return below.take(place)


def divide(rows: Rows, parent: Array, weight: Array) -> tuple[Array, Rows]:
    """C4.5's fractional rows: send rows to all their node's children, in proportion to their weights.

    Also returns which of the given rows each new one came from.
    """
    first_child = parent.searchsorted(rows.node)
    children = parent.searchsorted(rows.node, side="right") - first_child
    child = ranges(first_child, children)
    source = np.arange(len(first_child)).repeat(children)
    fraction = weight[child]
    fraction /= np.bincount(source, fraction).repeat(children)
    fraction *= rows.weights.repeat(children)
    return source, Rows(rows.row.repeat(children), child, fraction)
