"""The count table: how much of each class has each value, for many columns and nodes at once.

Glossary
    segment  one column at one node; numbered column by column
    cell     one value within a segment
    entry    some rows of one class within a cell
    block    some nodes' rows with their targets, ready to be counted against any columns

Entries are in order of segment, value and class, with missing (value 0) first. A category split
scores a segment's cells. A threshold scores their running sums. Outlook at tennis's root is one
segment of three cells and five entries: (sunny: 3 no, 2 yes), (overcast: 4 yes), (rainy: 2 no, 3 yes).
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.core.arrays import ranges, run_begins, run_lengths, run_starts, run_sums
from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import Rows, Summary
from explorer.core.encoding.tally import Tally
from explorer.core.measures import Array, Measure
from explorer.core.settings import Settings
from explorer.core.speed.logarithms import for_counts_up_to

# With whole-number counts, every side's count is exact. Only a running sum of terms rounds: by 2^-60 of
# about W log₂ W at each entry, where W is a tile's weight. Up to this W, that is about the 1e-10 of a tie.
MAX_QUICK_WEIGHT = 2**23


@dataclass(frozen=True, eq=False)
class CountTable:
    segment: Array
    starts: Array  # Each segment's first entry.
    value: Array
    label: Array
    weight: Array | None  # Integers if no row is weighted, and None if each entry is one such row.
    amount: Array | None  # Regression only: the entry's sum of the standardised target.
    classes: int  # 1 in regression.
    measure: Measure  # The quickest form of it for these weights.
    needs_precision: bool  # Whether a light side could be lost in the rounding of heavy ones.

    @cached_property
    def cell_begins(self) -> Array:
        begins = run_begins(self.value)
        begins[self.starts] = True
        return begins

    @cached_property
    def missing(self) -> Array:
        """The entries whose value is missing."""
        return (self.value == 0).nonzero()[0]

    @cached_property
    def weights(self) -> Array:
        return np.ones(len(self.value), dtype=np.intp) if self.weight is None else self.weight

    @property
    def amounts(self) -> Array:
        """What a measure's term is taken of."""
        return self.weights if self.amount is None else self.amount

    def missing_sums(self, amounts: Array | None) -> Array:
        weights = None if amounts is None else amounts[self.missing]
        sums = np.bincount(self.segment[self.missing], weights, len(self.starts))
        return sums.astype(float if amounts is not None and amounts.dtype.kind == "f" else np.intp)

    def class_tally(self, entries: Array | slice) -> Tally:
        """How much of each class these entries hold in each segment."""
        segment, label = self.segment[entries], self.label[entries]
        return Tally.of_entries(segment, label, self.amounts[entries], len(self.starts))

    def class_costs(self, measure: Measure, entries: Array) -> Array:
        """The cost, in each segment, of these entries taken together."""
        weight = np.bincount(self.segment[entries], self.weights[entries], len(self.starts))
        return measure.cost(weight, self.class_tally(entries).terms(measure))


class Cells(NamedTuple):
    starts: Array  # Each cell's first entry.
    lengths: Array
    segment: Array
    value: Array
    weight: Array
    first: Array  # Each segment's first cell.

    @classmethod
    def of(cls, table: CountTable) -> Cells:
        starts = table.cell_begins.nonzero()[0]
        segment = table.segment[starts]
        return cls(
            starts=starts,
            lengths=run_lengths(starts, len(table.value)),
            segment=segment,
            value=table.value[starts].astype(np.int32),
            weight=run_sums(table.weights, starts),
            first=run_starts(segment),
        )

    def total(self, per_cell: Array) -> Array:
        """The sum over each segment's cells."""
        return np.bincount(self.segment, per_cell)


@dataclass(frozen=True, eq=False)
class Block:
    rows: Rows
    label: Array  # With three or more classes, each is numbered among those at its node.
    amount: Array | None  # Regression only: each row's standardised target, times its weight.
    weight: Array  # Of each node, as are the two below.
    cost: Array
    scale: Array  # Turns a gain in the standardised target back into the target's units.
    measure: Measure  # The quickest form of it for these rows.
    light_sides: bool  # Whether one side of a split may weigh next to nothing.
    counted: bool  # Whether the table has a count column.

    @classmethod
    def of(cls, data: Data, rows: Rows, summary: Summary, settings: Settings) -> Block:
        target, weight, measure = data.target.take(rows.row), summary.weight, settings.measure
        if data.classes is None:
            # Standardised at each node, so that one tolerance suits every scale.
            scale = np.where(summary.impurity > 0, summary.impurity, 1)
            deviation = target - rows.per_row(summary.tally.amount / weight)
            amount = rows.weighted(deviation / rows.per_row(np.sqrt(scale)))
            label = np.zeros(len(target), dtype=np.uint8)
            cost = measure.cost_of_counts(weight, run_sums(amount, rows.starts)[None])
        else:
            scale, amount = np.ones(len(weight)), None
            label = _numbered_within_nodes(target, rows) if len(data.classes) > 2 else target
            cost = measure.cost(weight, summary.tally.terms(measure))

        may_hold_fractions = settings.missing == "fractional" and rows.weight is not None
        light_sides = not data.whole_counts or (may_hold_fractions and settings.min_leaf < 1)
        if rows.weight is None:
            measure = for_counts_up_to(int(weight.max()), measure)
        counted = data.weight is not None
        return cls(rows, label, amount, weight, cost, scale, measure, light_sides, counted)

    @cached_property
    def labels(self) -> int:
        return int(self.label.max()) + 1

    def needs_precision(self, columns: int) -> bool:
        """Whether the count table of this many columns must be added up by `search.precise`."""
        return self.light_sides or (self.counted and self.weight.sum() * columns > MAX_QUICK_WEIGHT)

    def take(self, nodes: Array) -> Block:
        """Some of the nodes, each as often as it is listed."""
        sizes = self.rows.sizes[nodes]
        positions = ranges(self.rows.starts[nodes], sizes)
        return replace(
            self,
            rows=self.rows.take(positions, np.arange(len(nodes)).repeat(sizes)),
            label=self.label.take(positions),
            amount=None if self.amount is None else self.amount.take(positions),
            weight=self.weight[nodes],
            cost=self.cost[nodes],
            scale=self.scale[nodes],
        )


def _numbered_within_nodes(target: Array, rows: Rows) -> Array:
    """Deep nodes hold few of the classes, so this keeps their count tables small."""
    number = run_begins(target).astype(np.int32).cumsum(dtype=np.int32)
    return (number - rows.per_row(number[rows.starts])).astype(target.dtype)
