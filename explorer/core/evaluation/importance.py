"""Permutation importance: how much the loss on test rows rises when one column is replaced by chance.

Impurity decrease is measured on the training rows, where a column of random numbers collects credit for
every split that fits noise. On test rows those splits predict nothing, so the column scores about 0.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from explorer.core.measures import Array
from explorer.core.tree.builder import Progress
from explorer.core.tree.prediction import Router
from explorer.core.tree.structure import Tree

from .brier import compute_brier_losses
from .cases import Cases
from .class_weights import get_class_weights, remove_class_weights
from .sampling import Partitioner

SEED = 0
SAMPLE_SIZE = 20_000  # Over all folds. More test rows are subsampled, and fewer are repeated.


def compute_permutation_importance(
    full: Tree, frame: pd.DataFrame, folds: Sequence[tuple[Tree, Cases]], progress: Progress | None = None
) -> pd.DataFrame:
    """Return the `increase` in mean loss for each attribute, and its `standard_error`.

    The loss is the Brier score, or the squared error in regression. `full` was grown on all of `frame`.
    Replacement values are drawn from there, because a fold can be too small to shuffle within.
    """
    random, data = np.random.default_rng(SEED), remove_class_weights(full.data)
    sample_size = max(SAMPLE_SIZE // len(folds), 1)
    shares = None if data.weight is None else data.weight / data.total_weight
    donors = frame.iloc[random.choice(data.positions, sample_size, p=shares)]

    sums = pd.DataFrame(0.0, index=[column.name for column in full.columns], columns=["linear", "square"])
    total_weight, tested_rows = 0.0, 0.0
    for done, (tree, cases) in enumerate(folds, 1):
        router = Router.of(tree)
        donor_cells = router.read(donors[: router.rows_at_once])
        rows = random.permutation(len(cases.actual))[: donor_cells.shape[1]]
        weights = cases.weight[rows] * _get_row_class_weights(full, tree, cases.actual[rows])
        for name, increase in _compute_loss_increases(router, cases, rows, donor_cells):
            sums.loc[name] += [(weights * increase).sum(), (weights * increase**2).sum()]
        total_weight += weights.sum()
        tested_rows += max(cases.weight[rows].sum(), len(rows))
        if progress:
            progress(done / len(folds))

    mean = sums["linear"] / total_weight
    variance = (sums["square"] / total_weight - mean**2).clip(lower=0)
    case_count = tested_rows / Partitioner(data).duplication_factor
    return pd.DataFrame({"increase": mean, "standard_error": np.sqrt(variance / case_count)})


def _get_row_class_weights(full: Tree, tree: Tree, actual: Array) -> Array:
    """Return the class weight of each row, so that a weighted tree is scored on what it was grown for."""
    class_weights = get_class_weights(full)
    if class_weights is None:
        return np.ones(len(actual))
    by_name = dict(zip(full.classes, class_weights, strict=True))
    return np.array([*(by_name[name] for name in tree.classes), 1.0])[actual]  # An unknown class is -1.


def _compute_loss_increases(
    router: Router, cases: Cases, rows: Array, donor_cells: Array
) -> Iterator[tuple[str, Array]]:
    """Yield each column that the tree uses, with the mean increase in the loss of each of `rows`."""
    if not router.columns:
        return
    repeated_rows = np.tile(rows, donor_cells.shape[1] // len(rows))
    cells = np.array([cases.read(column.key)[repeated_rows] for column in router.columns])
    actual = cases.actual[repeated_rows]
    baseline = _compute_losses(router, cells, actual)
    for index, is_affected in enumerate(_find_columns_on_paths(router, cells)):
        affected = np.flatnonzero(is_affected)
        permuted = cells.take(affected, axis=1)
        permuted[index] = donor_cells[index, affected]
        increase = np.zeros(len(actual))
        increase[affected] = _compute_losses(router, permuted, actual[affected]) - baseline[affected]
        yield router.columns[index].name, increase.reshape(-1, len(rows)).mean(axis=0)


def _find_columns_on_paths(router: Router, cells: Array) -> Array:
    """Return (column, row): whether the row's path tests the column. No other prediction can change."""
    is_tested = np.zeros(cells.shape, dtype=bool)
    for visits, _ in router.walk(cells, np.arange(cells.shape[1])):
        inner = visits.take(~router.tree.is_leaf[visits.node])
        is_tested[router.column_place[inner.node], inner.row] = True
    return is_tested


def _compute_losses(router: Router, cells: Array, actual: Array) -> Array:
    if router.tree.regression:
        return np.square(router.answers(cells) - actual)
    return compute_brier_losses(router.probabilities(cells), actual)
