"""Reduced-error pruning: keep a subtree only if it beats a leaf on rows that it was not grown on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.core.errors import GrowError
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.sampling import Grower, Partitioner
from explorer.core.measures import Array
from explorer.core.tree.node import Node
from explorer.core.tree.prediction import Router
from explorer.core.tree.splits import Reason
from explorer.core.tree.structure import Tree

SEED = 0
KEPT_FOR_PRUNING = 1 / 3


class Judgement(NamedTuple):
    """One split, judged on the pruning rows that reach it. A loss is rows wrong, or squared error."""

    node: Node  # In the tree before pruning.
    rows: float
    as_leaf: float
    as_subtree: float  # Once the splits below it have been judged.
    is_cut: bool


@dataclass(frozen=True, eq=False)
class ReducedError:
    """The arrays have a place for each node of the tree before pruning."""

    grown: Tree
    pruned: Tree
    rows: Array
    as_leaf: Array
    as_subtree: Array
    is_cut: Array

    @property
    def pruning_rows(self) -> float:
        return float(self.rows[0])

    def at(self, node: Node) -> Judgement:
        """The judgement on a node of the pruned tree."""
        return self._judgement(self.grown.find(node.path))

    def judgements(self, most: int) -> list[Judgement]:
        """From the root down, on the splits that were kept and on those that became leaves."""
        judged = np.flatnonzero(~self.pruned.is_leaf | (self.pruned.splits.reason == Reason.PRUNED))
        return [self.at(self.pruned.node(index)) for index in judged[:most].tolist()]

    def _judgement(self, index: int) -> Judgement:
        figures = (float(array[index]) for array in (self.rows, self.as_leaf, self.as_subtree))
        rows, as_leaf, as_subtree = figures
        return Judgement(self.grown.node(index), rows, as_leaf, as_subtree, bool(self.is_cut[index]))


def grow_and_prune(full: Tree, grower: Grower, legacy_split: bool = False) -> ReducedError:
    """Grow a tree on two thirds of another's rows, and prune it with the last third.

    For `legacy_split`, see Partitioner.
    """
    partitioner = Partitioner(full.data, legacy_split)
    if partitioner.unit_count < 2:
        raise GrowError(
            "Reduced-error pruning needs one row to grow on and one to prune with. Add more rows."
        )
    [(rest, part)] = partitioner.split([KEPT_FOR_PRUNING], SEED)
    return prune_by_errors(grower(full.data.subset(rest)), Cases.of_part(full.data, part))


def prune_by_errors(tree: Tree, cases: Cases) -> ReducedError:
    """Work upward. A tie goes to the leaf, so a split that no pruning row reaches is cut."""
    rows, as_leaf, as_subtree = _losses_at_nodes(tree, cases)
    is_cut = np.zeros(tree.nodes, dtype=bool)
    may_cut = ~tree.is_leaf & ~tree.protected
    for level in reversed(tree.levels):
        is_cut[level] = may_cut[level] & (as_leaf[level] <= as_subtree[level] * (1 + 1e-12))
        if level.start:
            np.add.at(
                as_subtree, tree.parent[level], np.where(is_cut[level], as_leaf[level], as_subtree[level])
            )
    return ReducedError(tree, tree.cut(is_cut, Reason.PRUNED), rows, as_leaf, as_subtree, is_cut)


def _losses_at_nodes(tree: Tree, cases: Cases) -> tuple[Array, Array, Array]:
    """At each node: the rows that reach it, their loss by its answer, and the loss of those that stop there.

    A row that a missing value divides counts by its fraction at each node.
    """
    router = Router.of(tree)
    reached, as_leaf, stopped = np.zeros((3, tree.nodes))
    for batch, cells in cases.batches(router, router.rows_at_once):
        for rows, stops in router.walk(cells, np.arange(cells.shape[1])):
            case = batch.start + rows.row
            weight = rows.weighted(cases.weight[case])
            loss = weight * cases.losses(tree.answers[rows.node], case)
            np.add.at(reached, rows.node, weight)
            np.add.at(as_leaf, rows.node, loss)
            np.add.at(stopped, rows.node[stops], loss[stops])
    return reached, as_leaf, stopped
