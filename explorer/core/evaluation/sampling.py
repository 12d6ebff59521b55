"""Seeded samples of a tree's training rows: a hold-out, folds, a smaller sample or a bootstrap sample.

A sample is a new count for each line of the table, where 0 leaves the line out. It ignores class weights,
which `Data.subset` applies again. A line with an integer count stands for that many rows, which are
sampled independently. Rows that are copies of each other are sampled as one unit.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate

import numpy as np
import pandas as pd

from explorer.core.encoding.data import Data
from explorer.core.errors import GrowError
from explorer.core.measures import Array
from explorer.core.tree.structure import Tree

from .class_weights import remove_class_weights
from .duplicates import find_duplicate_groups

Grower = Callable[[Data], Tree]  # Grows a tree with fixed settings on rows that are already encoded.

MAX_SHUFFLED_ROWS = 5_000_000  # Above this total, counts are sampled without expanding them into rows.


class Partitioner:
    """Splits the rows of `data` into training and test parts.

    `legacy=True` gives the splits of version 1.2, on which the size of a saved tree depends. Those separate
    duplicate rows, and keep each line whole if the counts total more than MAX_SHUFFLED_ROWS.
    """

    def __init__(self, data: Data, legacy: bool = False) -> None:
        self._data = data = remove_class_weights(data)
        is_count_table = data.weight is not None and data.whole_counts and data.weight.max() > 1
        self._groups = None if legacy or is_count_table else find_duplicate_groups(data)
        self._large_counts = None if legacy else _get_large_counts(data)

    @property
    def duplication_factor(self) -> float:
        """The mean size of a group of duplicate rows, or 1 if the rows are independent cases."""
        return 1.0 if self._groups is None else len(self._groups) / self.unit_count

    @property
    def unit_count(self) -> int:
        """The number of independent cases: rows, or groups of duplicate rows."""
        if self._groups is not None:
            return int(self._groups.max()) + 1
        if self._large_counts is not None or _whole_counts(self._data) is not None:
            return int(self._data.total_weight)
        return len(self._data.target)

    def get_fold_shares(self, fold_count: int) -> list[float]:
        """Return equal shares, with at most one fold for each unit."""
        fold_count = min(fold_count, self.unit_count)
        return [1 / fold_count] * fold_count

    def split(self, shares: list[float], seed: int) -> Iterator[tuple[Array, Array]]:
        """Yield (training counts, test counts) for each share. The test parts are disjoint and stratified."""
        data, groups, random = self._data, self._groups, np.random.default_rng(seed)
        if self._large_counts is not None:
            for test in _draw_binomial_parts(self._large_counts, shares, random):
                yield self._large_counts - test, test
        elif groups is not None:
            first_rows = random.permutation(np.unique(groups, return_index=True)[1])
            for _, test_rows in _draw_stratified_parts(first_rows, data.target, shares, random):
                is_test = np.isin(groups, groups[test_rows])
                yield _weights_of(data, np.flatnonzero(~is_test)), _weights_of(data, np.flatnonzero(is_test))
        else:
            for training, test in _draw_stratified_parts(
                _shuffled(data, random), data.target, shares, random
            ):
                yield _weights_of(data, training), _weights_of(data, test)


def _draw_stratified_parts(
    rows: Array, target: Array, shares: list[float], random: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Yield (training rows, test rows) by systematic sampling of the shuffled `rows` in target order."""
    if len(rows) < 2:
        raise GrowError("One row cannot be both learned from and tested on. Add more rows.")
    rows = rows[target[rows].argsort(kind="stable")]
    unassigned, remaining_share = np.arange(len(rows)), 1.0
    for share in shares:
        test_size = int(np.clip(round(len(unassigned) * share / remaining_share), 1, len(rows) - 1))
        selected = ((np.arange(test_size) + random.random()) * len(unassigned) / test_size).astype(int)
        is_test = np.zeros(len(rows), dtype=bool)
        is_test[unassigned[selected]] = True
        unassigned, remaining_share = np.delete(unassigned, selected), remaining_share - share
        yield rows[~is_test], rows[is_test]


def _draw_binomial_parts(counts: Array, shares: list[float], random: np.random.Generator) -> Iterator[Array]:
    """Assign each counted row to a part independently, in time proportional to the number of lines."""
    unassigned, remaining_share = counts, 1.0
    for share in shares:
        is_last = share >= remaining_share - 1e-12
        part = unassigned if is_last else random.binomial(unassigned, share / remaining_share)
        unassigned, remaining_share = unassigned - part, remaining_share - share
        yield part


def partition(data: Data, shares: list[float], seed: int) -> Iterator[tuple[Array, Array]]:
    return Partitioner(data).split(shares, seed)


def split_rows(
    tree: Tree, frame: pd.DataFrame, weight: str | None, shares: list[float], seed: int
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """As `partition`, but as lines of the frame that the tree grew on. `weight` is its count column."""

    def lines(weights: Array) -> pd.DataFrame:
        part = frame.iloc[tree.data.positions[weights > 0]]
        return part.assign(**{weight: weights[weights > 0]}) if weight else part

    for rest, part in partition(tree.data, shares, seed):
        yield lines(rest), lines(part)


def lines_of(tree: Tree, frame: pd.DataFrame, weight: str | None) -> pd.DataFrame:
    """The lines of a frame that a tree grew on, with the counts that it had of them."""
    data = remove_class_weights(tree.data)
    lines = frame.iloc[data.positions]
    counts = 1 if data.weight is None else data.weight
    return lines.assign(**{weight: counts}) if weight else lines


def is_training_row(tree: Tree, position: int) -> bool:
    """Whether the tree was grown on the line at this position of its frame."""
    return bool((tree.data.positions == position).any())


def create_partitioner(tree: Tree) -> Partitioner:
    return Partitioner(tree.data)


def fold_shares(tree: Tree, folds: int) -> list[float]:
    return Partitioner(tree.data).get_fold_shares(folds)


def smaller_samples(tree: Tree, shares: list[float], seed: int) -> Iterator[Data]:
    """Yield nested random samples with these increasing shares of the rows, each of at least two rows."""
    data, random = remove_class_weights(tree.data), np.random.default_rng(seed)
    if (counts := _get_large_counts(data)) is not None:
        increments = np.diff(shares, prepend=0).tolist()
        yield from map(tree.data.subset, accumulate(_draw_binomial_parts(counts, increments, random)))
        return
    row = _shuffled(data, random)
    for share in shares:
        yield tree.data.subset(_weights_of(data, row[: max(round(share * len(row)), 2)]))


def resamples(tree: Tree, count: int, seed: int) -> Iterator[Data]:
    return map(tree.data.subset, draw_bootstrap_counts(tree, count, seed))


def draw_bootstrap_counts(tree: Tree, sample_count: int, seed: int) -> Iterator[Array]:
    """Yield bootstrap samples. Counts too large to expand into rows take the Poisson bootstrap."""
    data, random = remove_class_weights(tree.data), np.random.default_rng(seed)
    rows, large_counts = _rows(data), _get_large_counts(data)
    for _ in range(sample_count):
        if large_counts is None:
            yield _weights_of(data, random.choice(rows, len(rows)))
        else:
            yield random.poisson(large_counts)


def _rows(data: Data) -> Array:
    """Each row's line."""
    counts = _whole_counts(data)
    return np.arange(len(data.target)).repeat(1 if counts is None else counts)


def _shuffled(data: Data, random: np.random.Generator) -> Array:
    return random.permutation(_rows(data))


def _weights_of(data: Data, picked: Array) -> Array:
    times = np.bincount(picked, minlength=len(data.target))
    if data.weight is None or _whole_counts(data) is not None:
        return times
    return times * data.weight


def _whole_counts(data: Data) -> Array | None:
    """The count column, if it can be shuffled row by row. Fractional weights stay with their lines."""
    if data.weight is None or not data.whole_counts or data.total_weight > MAX_SHUFFLED_ROWS:
        return None
    return data.weight.astype(int)


def _get_large_counts(data: Data) -> Array | None:
    """Return the count column if it holds integers that total more than MAX_SHUFFLED_ROWS."""
    if data.weight is None or not data.whole_counts or data.total_weight <= MAX_SHUFFLED_ROWS:
        return None
    return data.weight.astype(np.int64)
