"""Choose the cost-complexity penalty by cross-validation.

Each size of the tree has a penalty that gives it. Other trees are grown on part of the rows, pruned at each
of those penalties, and scored on the rest. The scores are only estimates, so the smallest size wins that is
within a margin of the best. There are two selection metrics:

    brier   the Brier score, within half a standard error. That is the standard error of the per-row
            difference from the best size, which leaves out the noise that all sizes share
    error   Breiman's rule: the error rate, or the squared error in regression, within one standard error
            of the best size's own score
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core.errors import GrowError
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.refitting import grow_on_samples
from explorer.core.evaluation.sampling import Grower, Partitioner
from explorer.core.evaluation.stages import losses_by_penalty
from explorer.core.measures import Array
from explorer.core.tree.builder import Progress
from explorer.core.tree.structure import Tree

from .complexity import WeakestLinks, weakest_links
from .path import penalties_of

SEED = 0
FOLDS = 10
# From this many lines, or cells, one hold-out tells the sizes apart, at a tenth of the cost.
LARGE_LINES, LARGE_CELLS = 20_000, 2_000_000
HELD_OUT = 0.3
# The margin of each metric, in standard errors. With a margin of 1, the Brier score gave up 0.007 more
# test AUC on 20 real tables, and sometimes pruned a rare class's only split.
SELECTION_METRICS = {"brier": 0.5, "error": 1.0}


@dataclass(frozen=True, eq=False)
class SizeChoice:
    links: WeakestLinks  # Of the full tree.
    penalties: list[float]  # From 0, which cuts nothing, to the one that cuts most.
    mean_loss: Array  # At each penalty, by `metric`.
    standard_error: Array  # At each penalty, as `metric` defines it.
    trees: int  # How many were grown to test on.
    metric: str

    @cached_property
    def chosen(self) -> int:
        """The index of the largest penalty whose loss is within the metric's margin of the lowest."""
        limit = self.mean_loss.min() + SELECTION_METRICS[self.metric] * self.standard_error
        return int(np.flatnonzero(self.mean_loss <= limit * (1 + 1e-12))[-1])

    @property
    def penalty(self) -> float:
        return self.penalties[self.chosen]

    @property
    def tree(self) -> Tree:
        return self.links.pruned(self.penalty)


def resolve_selection_metric(metric: str | None, regression: bool) -> str:
    """Validate `metric`. None selects the default for the task."""
    if metric is None:
        return "error" if regression else "brier"
    if not isinstance(metric, str) or metric not in SELECTION_METRICS:
        raise GrowError(f"selection_metric must be one of {', '.join(SELECTION_METRICS)}, not {metric!r}.")
    if metric == "brier" and regression:
        raise GrowError('selection_metric="brier" needs a classification target. For regression use "error".')
    return metric


def choose_size(
    full: Tree,
    grower: Grower,
    progress: Progress | None = None,
    metric: str | None = None,
    legacy_folds: bool = False,
) -> SizeChoice:
    """`grower` must grow other trees as `full` was grown. For `legacy_folds`, see Partitioner."""
    data, links, metric = full.data, weakest_links(full), resolve_selection_metric(metric, full.regression)
    penalties = [0.0, *penalties_of(links)]
    if len(penalties) == 1:
        return SizeChoice(links, penalties, np.zeros(1), np.zeros(1), 0, metric)

    partitioner = Partitioner(data, legacy_folds)
    is_large = len(data.target) >= LARGE_LINES or data.codes.size >= LARGE_CELLS
    shares = [HELD_OUT] if is_large else partitioner.get_fold_shares(FOLDS)
    total, products, weight = np.zeros(len(penalties)), np.zeros((len(penalties), len(penalties))), 0.0
    training_counts, test_counts = zip(*partitioner.split(shares, SEED), strict=True)
    for index, tree in enumerate(grow_on_samples(full, grower, training_counts)):
        cases = Cases.of_part(data, test_counts[index])
        losses = losses_by_penalty(weakest_links(tree), penalties, cases, use_brier=metric == "brier")
        total, products, weight = total + losses.total, products + losses.products, weight + cases.rows
        if progress:
            progress((index + 1) / len(shares))

    mean = total / weight
    covariance = products / weight - mean[:, None] * mean
    best = mean.argmin()
    variance = np.full(len(penalties), covariance[best, best])
    if metric == "brier":
        variance += covariance.diagonal() - 2 * covariance[best]  # Of the paired differences.
    standard_error = np.sqrt(variance.clip(0) / (partitioner.unit_count * sum(shares)))
    return SizeChoice(links, penalties, mean, standard_error, len(shares), metric)
