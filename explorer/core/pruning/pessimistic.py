"""C4.5's pruning: judge each subtree by a pessimistic estimate of its errors."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.core import c45
from explorer.core.arrays import pair, positions_in, run_lengths, run_starts
from explorer.core.bounds import check_pruning
from explorer.core.encoding.rows import Rows, Summary, summarise
from explorer.core.measures import Array
from explorer.core.speed.bands import Bands
from explorer.core.tree.node import Node
from explorer.core.tree.splits import LEAF, Reason, SplitArrays
from explorer.core.tree.structure import Tree

ALLOWANCE = 0.1 + c45.TOLERANCE  # The simpler tree wins unless it is expected to make this many more errors.
VERDICTS = ("keep", "leaf", "raise")
LOGGED = ("node", "weight", "errors", "as_leaf", "as_subtree", "as_branch", "verdict")


def estimated_errors(weight: Array, errors: Array, confidence: float) -> Array:
    """The upper confidence limit on the errors of leaves.

    It is Wilson's limit on the error rate, with half an error added for continuity. With no errors the
    limit is exact: the rate at which a run of N right answers has the chance `confidence`. Between 0 and
    1 error, the two are interpolated.

    >>> estimated_errors(np.array([6.0, 14]), np.array([0.0, 5]), 0.25).round(6)
    array([1.237797, 6.76112 ])
    """
    z = NormalDist().inv_cdf(1 - confidence)
    at_least_one = np.maximum(errors, 1)
    rate = np.minimum((at_least_one + 0.5) / weight, 1)
    margin = z * np.sqrt(rate * (1 - rate) / weight + z * z / (4 * weight * weight))
    upper = weight * (rate + z * z / (2 * weight) + margin) / (1 + z * z / weight)
    upper = np.where(at_least_one + 0.5 >= weight, np.maximum(weight, at_least_one), upper)
    if_none = weight * (1 - confidence ** (1 / weight))
    return np.where(errors < 1, if_none + errors * (upper - if_none), upper)


def collapse(tree: Tree) -> Tree:
    """Remove subtrees that get no more training rows right than a leaf would."""
    errors = tree.summary.errors
    return tree.cut(c45.collapses(tree.total_below(errors), errors), Reason.COLLAPSED)


class Verdicts(NamedTuple):
    """Each decision, in the order made. `node` counts in `grown`, the tree before pruning."""

    grown: Tree
    table: pd.DataFrame  # node, weight, errors, as_leaf, as_subtree, as_branch, verdict
    origin: Array  # For each node of the pruned tree, its place in `grown`.

    def that_made(self, leaf: Node) -> pd.DataFrame:
        """The decision that made a leaf of the pruned tree, if one did."""
        table = self.table
        return table[(table["node"] == self.origin[leaf.index]) & (table["verdict"] == "leaf")].tail(1)


class _Level(NamedTuple):
    origin: Array  # Each node's place in the grown tree, or -1 for a branch that was empty there.
    rows: Rows
    parent: Array
    branch: Array


@dataclass
class _Pruner:
    """Leaves the grown tree as it is, and records whose split each of its nodes now applies."""

    tree: Tree
    confidence: float
    acts_as: Array  # Itself, a raised descendant, or -1 as a leaf. The last place stands for origin -1.
    log: list[Array] = field(default_factory=list)
    rows_held: int = 0  # By the levels that wait to be pruned.

    def splits(self, origin: Array) -> SplitArrays:
        source = self.acts_as[origin]
        return self.tree.splits.take(source).stopped(source < 0, Reason.PRUNED)

    def levels(self, origin: Array, rows: Rows) -> Iterator[_Level]:
        """Send rows down from some nodes, through their subtrees as they now stand."""
        yield _Level(origin, rows, np.full(len(origin), -1), np.full(len(origin), -1))
        while (self.acts_as[origin] >= 0).any():
            bands = Bands.for_routing(rows, len(origin))
            rows, parent, branch = bands.descend(self.tree.data, self.splits(origin))
            if not len(parent):
                break
            origin = positions_in(self.tree.branch_keys, pair(self.acts_as[origin[parent]], branch))
            yield _Level(origin, rows, parent, branch)

    def summary(self, rows: Rows) -> Summary:
        return summarise(self.tree.data, rows, self.tree.settings.measure)

    def as_leaves(self, summary: Summary) -> Array:
        return estimated_errors(summary.weight, summary.errors, self.confidence)

    def estimate(self, origin: Array, rows: Rows) -> Array:
        """The errors expected of these nodes' subtrees, given these rows."""
        errors, parent = np.empty(0), np.empty(0, dtype=np.intp)
        levels = [
            (self.as_leaves(self.summary(level.rows)), level.parent) for level in self.levels(origin, rows)
        ]
        for own, own_parent in reversed(levels):
            own[parent] = 0
            errors, parent = own + np.bincount(parent, errors, len(own)), own_parent
        return errors

    def prune(self, origin: Array, rows: Rows) -> Array:
        """Prune below these nodes, deepest first, and return the errors expected of each."""
        levels = []
        for level in self.levels(origin, rows):
            self.rows_held += len(level.rows.row)
            # Making the next level takes about twice the size of this one.
            check_pruning(self.tree.data, self.rows_held + 2 * len(level.rows.row))
            levels.append(level)
        below = levels.pop()
        summary = self.summary(below.rows)
        errors = self.as_leaves(summary)
        while levels:
            level = levels.pop()
            largest = below.origin[_heaviest(below.parent, summary.weight)]
            summary = self.summary(level.rows)
            as_subtree = np.bincount(below.parent, errors, len(level.origin))
            errors = self.decide(level, summary, as_subtree, below, largest)
            self.rows_held -= len(below.rows.row)
            below = level
        self.rows_held -= len(below.rows.row)
        return errors

    def decide(
        self, level: _Level, summary: Summary, as_subtree: Array, below: _Level, largest: Array
    ) -> Array:
        """Keep each node, make it a leaf, or raise its largest child. Returns the errors expected then."""
        nodes = len(level.origin)
        inner = np.bincount(below.parent, minlength=nodes) > 0
        heir = np.full(nodes, -1)
        heir[inner] = largest
        as_leaf, as_branch = self.as_leaves(summary), np.full(nodes, np.inf)
        free = inner & ~self.tree.protected[level.origin]
        could_rise = free & (self.acts_as[heir] >= 0) & self.tree.settings.raising
        if could_rise.any():
            as_branch[could_rise] = self.estimate(heir[could_rise], level.rows.of_nodes(could_rise))

        cut = free & (as_leaf <= np.minimum(as_subtree, as_branch) + ALLOWANCE)
        rises = free & ~cut & (as_branch <= as_subtree + ALLOWANCE)
        verdict = np.select([cut, rises], [VERDICTS.index("leaf"), VERDICTS.index("raise")])
        record = [level.origin, summary.weight, summary.errors, as_leaf, as_subtree, as_branch, verdict]
        self.log.append(np.array(record)[:, free])
        errors = np.where(inner & ~cut, as_subtree, as_leaf)
        self.acts_as[level.origin[cut]] = -1
        if rises.any():
            self.acts_as[level.origin[rises]] = self.acts_as[heir[rises]]
            errors[rises] = self.prune(level.origin[rises], level.rows.of_nodes(rises))
        return errors


def _heaviest(parent: Array, weight: Array) -> Array:
    """Each parent's heaviest child, the last on a tie."""
    starts = run_starts(parent)
    top = np.maximum.reduceat(weight, starts).repeat(run_lengths(starts, len(parent)))
    heaviest = np.where(weight >= top - c45.TOLERANCE, np.arange(len(parent)), -1)
    return np.maximum.reduceat(heaviest, starts)


def prune_pessimistically(tree: Tree, confidence: float) -> Tree:
    acts_as = np.where(tree.is_leaf, -1, np.arange(tree.nodes))
    pruner = _Pruner(tree, confidence, np.append(acts_as, -1))
    root, rows = np.array([0]), Rows.at_root(tree.data)
    pruner.prune(root, rows)

    # Send the rows down once more, to lay out the tree as it now stands.
    origins, summaries, parents, branches = [], [], [], []
    levels = [slice(0, 0)]
    for level in pruner.levels(root, rows):
        origins.append(level.origin)
        summaries.append(pruner.summary(level.rows))
        parents.append(levels[-1].start + level.parent)
        branches.append(level.branch)
        levels.append(slice(levels[-1].stop, levels[-1].stop + len(level.origin)))
    parent, origin = np.concatenate(parents), np.concatenate(origins)
    return replace(
        tree,
        parent=parent,
        branch=np.concatenate(branches),
        summary=Summary.concat(summaries),
        splits=_splits_with_reasons(pruner, origin, parent, below_root=levels[2:]),
        verdicts=Verdicts(tree, _verdict_table(pruner.log), origin),
    )


def _splits_with_reasons(
    pruner: _Pruner, origin: Array, parent: Array, below_root: list[slice]
) -> SplitArrays:
    grown, splits = pruner.tree, pruner.splits(origin)
    # A raised split and those below it were chosen for other rows than they now hold.
    raised = (splits.column != LEAF) & (pruner.acts_as[origin] != origin)
    for level in below_root:
        raised[level] |= raised[parent[level]]
    was_leaf = (origin >= 0) & grown.is_leaf[origin] & ~raised
    splits.reason[was_leaf] = grown.splits.reason[origin[was_leaf]]
    splits.reason[raised] = Reason.RAISED
    childless = np.bincount(parent[1:], minlength=len(parent)) == 0
    return splits.stopped(raised & childless, Reason.RAISED)


def _verdict_table(log: list[Array]) -> pd.DataFrame:
    table = pd.DataFrame(np.hstack([np.empty((len(LOGGED), 0)), *log]).T, columns=list(LOGGED))
    table["node"] = table["node"].astype(int)
    table["verdict"] = np.array(VERDICTS)[table["verdict"].to_numpy(dtype=int)]
    return table
