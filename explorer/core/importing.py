"""Bring in a tree that another library fitted: the grower takes its splits, and counts the rows afresh."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .encoding.data import Data, encode
from .encoding.rows import Summary
from .errors import GrowError
from .frontier import Frontier
from .growth import grow_greedily, reasons_to_stop
from .measures import Array
from .overrides import Overrides
from .settings import Settings
from .tree.imported import ImportedTree
from .tree.splits import LEAF, NO_BRANCH, Reason, SplitArrays
from .tree.structure import Tree

RELATIVE_TOLERANCE = 1e-9  # Of weights that two libraries add up in different orders.


@dataclass(frozen=True, eq=False)
class Blueprint:
    """A fitted tree of thresholds. Each array has one place per node, in any order with the root first."""

    children: Array  # (node, side), negative at a leaf.
    column: Array
    threshold: Array  # Infinite where it parts known rows from missing ones.
    missing_side: Array
    weight: Array
    means: Array  # (node, class): each class's share. In regression one column, the mean.
    classes: Array | None


class OtherRowsError(GrowError):
    """These are not the rows that the tree was fitted on."""


def import_tree(
    blueprint: Blueprint, frame: pd.DataFrame, target: Hashable, weight: Hashable | None, settings: Settings
) -> Tree:
    """The attributes must be numeric, and a class must be given as its place in the blueprint's classes."""
    data = encode(frame, target, weight, settings.criterion)
    if data.classes is not None:
        places = data.classes.astype(np.min_scalar_type(data.classes.max()))
        data = replace(data, target=places[data.target], classes=blueprint.classes)

    follower = _Follower(blueprint, settings)
    # At a depth limit of 0 the grower searches nowhere, so the only splits are those put in.
    tree = grow_greedily(data, replace(settings, max_depth=0), follower, progress=None)
    origin = np.concatenate(follower.origins)
    if len(origin) != len(blueprint.weight):
        raise OtherRowsError("some of its nodes get none of these rows")

    means = blueprint.means[origin]
    gain = np.where(tree.is_leaf, 0, tree.cost_removed.clip(0) * data.total_weight / tree.summary.weight)
    return ImportedTree(
        data,
        settings,
        tree.parent,
        tree.branch,
        tree.summary,
        replace(tree.splits, gain=gain),
        given_answers=means[:, 0] if tree.regression else means.argmax(axis=1),
        given_missing_branches=np.where(tree.is_leaf, NO_BRANCH, blueprint.missing_side[origin]),
    )


class _Follower(Overrides):
    """Overrides every node. It goes by numbers rather than by paths, so a depth takes one step."""

    def __init__(self, blueprint: Blueprint, settings: Settings) -> None:
        self._blueprint = blueprint
        self._settings = settings
        self.origins: list[Array] = []  # For each depth, its nodes' places in the blueprint.

    def apply(self, frontier: Frontier, summary: Summary, splits: SplitArrays) -> SplitArrays:
        blueprint = self._blueprint
        origin = np.array([0])
        if self.origins:
            origin = blueprint.children[self.origins[-1][frontier.parent], frontier.branch]
        self.origins.append(origin)
        _check_same_rows(blueprint, origin, frontier.data, summary)

        is_leaf = blueprint.children[origin, 0] < 0
        column = np.where(is_leaf, LEAF, blueprint.column[origin])
        stops = reasons_to_stop(summary, frontier.depth, self._settings)
        return replace(
            splits,
            column=column,
            threshold=np.where(is_leaf, np.nan, blueprint.threshold[origin]),
            missing=np.where(_meets_a_gap(frontier, column), blueprint.missing_side[origin], NO_BRANCH),
            reason=np.where(is_leaf & (stops != Reason.BEST), stops, Reason.IMPORTED).astype(np.int8),
        )


def _meets_a_gap(frontier: Frontier, column: Array) -> Array:
    """True for each node where some row has no value in the column that it splits on."""
    rows = frontier.rows.take(column[frontier.rows.node] != LEAF)
    is_missing = np.isnan(frontier.data.cells(column[rows.node], rows.row))
    return np.bincount(rows.node[is_missing], minlength=len(column)) > 0


def _check_same_rows(blueprint: Blueprint, origin: Array, data: Data, summary: Summary) -> None:
    recorded = blueprint.weight[origin]
    differs = ~np.isclose(summary.weight, recorded, rtol=RELATIVE_TOLERANCE, atol=0)
    if differs.any():
        node = differs.argmax()
        raise OtherRowsError(
            f"its node {origin[node]} holds {recorded[node]:,.10g} rows, "
            f"and gets {summary.weight[node]:,.10g} of these"
        )

    tolerance, what = RELATIVE_TOLERANCE, "class shares"
    if data.classes is None:  # The most that rounding can move the mean of so many values.
        tolerance, what = 4 * len(data.target) * np.spacing(np.abs(data.target).max()), "mean"
    shares = summary.tally.shares(summary.weight)
    node_of_share = origin.repeat(shares.sizes)
    differs = np.abs(shares.amount - blueprint.means[node_of_share, shares.label]) > tolerance
    if differs.any():
        raise OtherRowsError(f"these rows do not give the {what} at its node {node_of_share[differs][0]}")
