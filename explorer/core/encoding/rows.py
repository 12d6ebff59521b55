"""The rows that have reached the nodes of one depth, and what they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core.arrays import run_begins, run_lengths, run_starts, run_sums
from explorer.core.measures import TINY, Array, Measure, at_least_zero

from .data import Data
from .tally import Tally


@dataclass(frozen=True, eq=False)
class Rows:
    """(row, node, weight), in node order. A fractional row appears at several nodes."""

    row: Array
    node: Array
    weight: Array | None = None  # None while every row weighs 1.

    @classmethod
    def at_root(cls, data: Data) -> Rows:
        # Kept in class order within each node, which summaries and the count table rely on.
        row = np.arange(len(data.target)) if data.classes is None else data.target.argsort(kind="stable")
        return cls(row, np.zeros(len(row), dtype=np.intp), None if data.weight is None else data.weight[row])

    @cached_property
    def starts(self) -> Array:
        return run_starts(self.node)

    @cached_property
    def sizes(self) -> Array:
        return run_lengths(self.starts, len(self.row))

    def per_row(self, per_node: Array) -> Array:
        """Each row's node's value. Every node must have rows."""
        return per_node.repeat(self.sizes)

    @property
    def weights(self) -> Array:
        return np.ones(len(self.row)) if self.weight is None else self.weight

    def take(self, positions: Array | slice, node: Array | None = None) -> Rows:
        """Some of the rows, sent to other nodes if those are given."""
        weight = None if self.weight is None else self.weight[positions]
        return Rows(self.row[positions], self.node[positions] if node is None else node, weight)

    @classmethod
    def concat(cls, parts: Sequence[Rows]) -> Rows:
        unweighted = all(part.weight is None for part in parts)
        return cls(
            np.concatenate([part.row for part in parts]),
            np.concatenate([part.node for part in parts]),
            None if unweighted else np.concatenate([part.weights for part in parts]),
        )

    def of_nodes(self, wanted: Array) -> Rows:
        """The rows of the wanted nodes, which are renumbered from 0."""
        if wanted.all():
            return self
        sizes = self.sizes[wanted]
        return self.take(self.per_row(wanted).nonzero()[0], np.arange(len(sizes)).repeat(sizes))

    def weighted(self, values: Array) -> Array:
        return values if self.weight is None else values * self.weight


@dataclass(frozen=True, eq=False)
class Summary:
    """What is known of each node before it splits."""

    weight: Array
    tally: Tally  # The weight of each class. In regression one entry, the sum of the target.
    impurity: Array

    @classmethod
    def of_counts(cls, counts: Array, measure: Measure) -> Summary:
        """From a full (class, node) table."""
        return cls.of_tally(Tally.of_table(np.asarray(counts, dtype=float)), measure)

    @classmethod
    def of_tally(cls, tally: Tally, measure: Measure) -> Summary:
        weight = run_sums(tally.amount, tally.starts)
        impurity = measure.cost(np.sign(weight), tally.shares(weight).terms(measure))
        return cls(weight, tally, at_least_zero(impurity))

    def take(self, nodes: Array) -> Summary:
        return Summary(self.weight[nodes], self.tally.take(nodes), self.impurity[nodes])

    @classmethod
    def concat(cls, parts: Sequence[Summary]) -> Summary:
        if len(parts) == 1:
            return parts[0]
        return cls(
            np.concatenate([part.weight for part in parts]),
            Tally.concat([part.tally for part in parts]),
            np.concatenate([part.impurity for part in parts]),
        )

    def sums_at(self, node: int) -> Array:
        """One node's weight in each class."""
        return self.tally.take(np.array([node])).table()[:, 0]

    def means_at(self, node: int) -> Array:
        """One node's share of each class, or its mean."""
        return self.sums_at(node) / max(self.weight[node], TINY)

    @cached_property
    def sums(self) -> Array:
        """(class, node) in full, for a few nodes. A whole tree's may not fit in memory: use `sums_at`."""
        return self.tally.table()

    @property
    def means(self) -> Array:
        """As `sums`: each class's share, or the target's mean."""
        return self.sums / np.maximum(self.weight, TINY)

    @cached_property
    def errors(self) -> Array:
        """The weight outside the majority class."""
        return self.weight - self.tally.largest


def summarise(data: Data, rows: Rows, measure: Measure) -> Summary:
    target = data.target.take(rows.row)
    if data.classes is None:
        return _summarise_numbers(target, rows)
    return Summary.of_tally(_count_classes(target, rows, len(data.classes)), measure)


def class_starts(labels: Array, rows: Rows) -> Array:
    """Where each run of one class at one node begins."""
    begins = run_begins(labels)
    begins[rows.starts] = True
    return begins.nonzero()[0]


def _count_classes(target: Array, rows: Rows, classes: int) -> Tally:
    starts = class_starts(target, rows)
    amount = run_lengths(starts, len(target)) if rows.weight is None else run_sums(rows.weight, starts)
    return Tally(np.bincount(rows.node[starts]), target[starts], amount.astype(float), classes)


def _summarise_numbers(target: Array, rows: Rows) -> Summary:
    weight = rows.sizes.astype(float) if rows.weight is None else run_sums(rows.weight, rows.starts)
    # Measured from the node's first row, so that targets near 1e9 keep their digits and a
    # constant node has a variance of exactly 0.
    origin = target[rows.starts]
    offset = target - rows.per_row(origin)
    mean_offset = run_sums(rows.weighted(offset), rows.starts) / weight
    squares = np.square(offset - rows.per_row(mean_offset))
    variance = run_sums(rows.weighted(squares), rows.starts) / weight
    sums = (origin + mean_offset) * weight
    return Summary(weight, Tally.of_table(sums[None]), variance)
