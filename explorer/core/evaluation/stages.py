"""Test a tree at many sizes, with one walk of the rows.

Cutting a tree back changes no split above the cut. So a row's way through a smaller tree is the start of
its way through the whole one, and it ends at the first node on that way that has become a leaf.

Glossary
    stage      how far the tree is cut back. At a higher stage it is smaller
    cut_from   for each node, the first stage at which it is made a leaf, or NEVER
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.core.encoding.rows import Rows
from explorer.core.measures import Array
from explorer.core.pruning.complexity import WeakestLinks
from explorer.core.tree.prediction import Router, answers_at, compute_probabilities
from explorer.core.tree.structure import Tree

from .brier import compute_brier_losses
from .cases import Cases

NEVER = np.inf
VISITS_AT_ONCE = 4_000_000
MAX_BATCH_ROWS = 50_000  # A batch holds each row's loss at every stage.


class Losses(NamedTuple):
    """Weighted sums over the rows."""

    total: Array  # For each stage.
    # (stage, stage): of the product of a row's two losses. Standard errors follow from these.
    products: Array


def losses_by_penalty(
    links: WeakestLinks, penalties: Sequence[float], cases: Cases, use_brier: bool = False
) -> Losses:
    """The stage is the number of links cut."""
    cut_from = np.full(links.tree.nodes, NEVER)
    cut_from[links.node] = np.arange(len(links.node)) + 1
    return _losses(links.tree, cut_from, [links.cuts_at(penalty) for penalty in penalties], cases, use_brier)


def losses_by_depth(tree: Tree, depths: Sequence[int], cases: Cases) -> Losses:
    """The stage is the depth limit, negated. Splits made by hand outlast any limit."""
    cut_from = np.where(tree.protected, NEVER, -tree.depths)
    return _losses(tree, cut_from, [-depth for depth in depths], cases)


def _losses(
    tree: Tree, cut_from: Array, stages: Sequence[int], cases: Cases, use_brier: bool = False
) -> Losses:
    gone_from: Array = np.full(tree.nodes, NEVER)  # The first stage at which a node above it is cut.
    for level in tree.levels[1:]:
        # In one expression, mypy does not finish resolving NumPy's overloads.
        parents: Array = tree.parent[level]
        first_cut: Array = np.minimum(gone_from[parents], cut_from[parents])
        gone_from[level] = first_cut

    router, (distinct, place) = Router.of(tree), np.unique(stages, return_inverse=True)
    total, products = np.zeros(len(distinct)), np.zeros((len(distinct), len(distinct)))
    for batch, cells in cases.batches(router, _rows_at_once(router, cases)):
        count = cells.shape[1]
        levels = list(router.walk(cells, np.arange(count)))
        visits, stops = Rows.concat([rows for rows, _ in levels]), np.concatenate([s for _, s in levels])
        ends_from, ends_until = np.where(stops, -NEVER, cut_from[visits.node]), gone_from[visits.node]
        losses = np.empty((len(distinct), count))
        for index, stage in enumerate(distinct):
            ends = visits.take(np.flatnonzero((ends_from <= stage) & (stage < ends_until)))
            if use_brier:
                losses[index] = compute_brier_losses(
                    compute_probabilities(tree, ends, count), cases.actual[batch]
                )
            else:
                losses[index] = cases.losses(answers_at(tree, [ends], count), batch)
        weighted = losses * cases.weight[batch]
        total += weighted.sum(axis=1)
        products += np.einsum("ir,jr->ij", weighted, losses)  # Unlike matmul, this starts no BLAS threads.
    return Losses(total[place], products[np.ix_(place, place)])


def _rows_at_once(router: Router, cases: Cases) -> int:
    """A row visits one node at each depth, unless a missing value divides it. Then it may visit all."""
    tree = router.tree
    may_divide = tree.settings.missing == "fractional" and any(
        np.isnan(cases.read(column.key)).any() for column in router.columns
    )
    visits = tree.nodes if may_divide else tree.depth + 1
    return min(router.rows_at_once, MAX_BATCH_ROWS, max(VISITS_AT_ONCE // visits, 1))
