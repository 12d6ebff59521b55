"""Test rows as numbers, read once however many trees are tried on them."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from explorer.core.encoding.data import Data
from explorer.core.measures import Array
from explorer.core.tree.prediction import Router, read_column
from explorer.core.tree.structure import Tree

from .class_weights import convert_counts_to_weights
from .outcome import losses_of, with_targets


@dataclass(frozen=True, eq=False)
class Cases:
    """They suit any tree that was grown on the same encoded rows, or on a subset of those."""

    read: Callable[[Hashable], Array]  # One column's cells, as Column.read gives them.
    actual: Array  # Class numbers, with -1 for a class that training never saw, or values.
    weight: Array
    regression: bool

    @classmethod
    def of_frame(cls, tree: Tree, frame: pd.DataFrame, weight: str | None = None) -> Cases:
        frame, actual, weights = with_targets(tree, frame, weight)
        if not tree.regression:
            actual = pd.Index(tree.classes, dtype=object).get_indexer(pd.Index(actual, dtype=object))
        columns = {column.key: column for column in tree.columns}
        return cls(cache(lambda key: read_column(columns[key], frame)), actual, weights, tree.regression)

    @classmethod
    def of_part(cls, data: Data, weight: Array) -> Cases:
        """The encoded rows to which this gives a count above 0, with any class weights of `data`."""
        weight = convert_counts_to_weights(data, weight)
        kept = weight.nonzero()[0]
        places = {column.key: place for place, column in enumerate(data.columns)}

        def read(key: Hashable) -> Array:
            return data.columns[places[key]].numbers[data.codes[places[key]][kept]]

        return cls(read, data.target[kept], weight[kept].astype(float), data.classes is None)

    @property
    def rows(self) -> float:
        return float(self.weight.sum())

    def batches(self, router: Router, size: int) -> Iterator[tuple[slice, Array]]:
        """Some rows at a time, with the cells that a tree asks about."""
        columns, count = [self.read(column.key) for column in router.columns], len(self.actual)
        for start in range(0, count, size):
            batch = slice(start, min(start + size, count))
            cells = np.array([column[batch] for column in columns])
            yield batch, cells.reshape(len(columns), batch.stop - start)

    def predicted_by(self, tree: Tree) -> Array:
        router = Router.of(tree)
        return np.concatenate(
            [router.answers(cells) for _, cells in self.batches(router, router.rows_at_once)]
        )

    def losses(self, predicted: Array, which: Array | slice = slice(None)) -> Array:
        """For some of the rows, before weighting."""
        return losses_of(self.actual[which], predicted, self.regression)

    def loss(self, predicted: Array) -> float:
        """As Outcome.loss."""
        return float((self.losses(predicted) * self.weight).sum())
