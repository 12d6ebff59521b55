"""The sides of every cut, for weights that may differ by any factor.

The quick way takes one side as the whole less the other, and rounds all segments alike, so heavy rows
drown a light side. Here each side is added up from its own entries alone, and keeps all its digits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from explorer.core.arrays import run_begins, run_lengths
from explorer.core.measures import Array, Measure
from explorer.core.speed.padding import PaddedRuns

from .counts import CountTable

FEW_CLASSES = 3  # Up to this many, a pass for each class is quicker: 1.3x with two.


def precise_sides(table: CountTable, measure: Measure) -> Iterator[tuple[Array, Array]]:
    """The weight and combined terms of each side after every entry, in the order of `sides.sides`."""
    left, right = _Sweep(table, measure, direction=1), _Sweep(table, measure, direction=-1)
    none = table.missing[:0]
    yield left.side(skipped=none, held=none)
    yield right.side(skipped=none, held=none)
    if len(table.missing):
        yield left.side(skipped=table.missing, held=none)
        yield right.side(skipped=table.missing, held=table.missing)


@dataclass(frozen=True, eq=False)
class _Sweep:
    """A pass through each segment: forward for the left sides, or backward for the right."""

    table: CountTable
    measure: Measure
    direction: int  # 1 or -1.

    def side(self, skipped: Array, held: Array) -> tuple[Array, Array]:
        """A side that starts with the `held` entries, and gains in turn each one that is not `skipped`."""
        table, measure = self.table, self.measure
        if table.classes > FEW_CLASSES:
            terms = self._running(measure.combine, self._steps(skipped, held))
            terms = measure.combine(terms, table.class_tally(held).terms(measure)[table.segment])
        else:
            amounts_by_class = (table.amounts * (table.label == label) for label in range(table.classes))
            sums_by_class = (self._sums(amounts, skipped, held) for amounts in amounts_by_class)
            terms = reduce(measure.combine, map(measure.term, sums_by_class))
        return self._sums(table.weights, skipped, held), terms

    def _sums(self, amounts: Array, skipped: Array, held: Array) -> Array:
        segment, gained = self.table.segment, amounts.copy()
        gained[skipped] = 0
        sums = self._running(np.add, gained)
        if len(held):
            sums += np.bincount(segment[held], amounts[held], len(self.table.starts))[segment]
        return sums

    def _steps(self, skipped: Array, held: Array) -> Array:
        """What each entry brings to the combined terms. It changes only its own class's term."""
        order, starts, runs = self._class_runs
        weights = self.table.weights.astype(float)
        gained = weights.copy()
        gained[skipped] = 0
        gained = gained[order]
        initial = np.zeros(len(weights))
        initial[held] = weights[held]
        initial = np.add.reduceat(initial[order], starts)
        gained[starts] += initial
        terms = self.measure.term(runs.accumulate(np.add, gained))
        if self.measure.combine is np.add:
            before = np.roll(terms, 1)
            before[starts] = self.measure.term(initial)
            terms -= before
        steps = np.empty_like(terms)
        steps[order] = terms
        return steps

    def _running(self, combine: np.ufunc, steps: Array) -> Array:
        """The steps up to and with each entry or, going backward, those after it."""
        totals = self._segments.accumulate(combine, steps[:: self.direction])[:: self.direction]
        if self.direction == 1:
            return totals
        totals[self.table.starts] = 0
        return np.roll(totals, -1)

    @cached_property
    def _segments(self) -> PaddedRuns:
        return PaddedRuns.of(run_lengths(self.table.starts, len(self.table.value))[:: self.direction])

    @cached_property
    def _class_runs(self) -> tuple[Array, Array, PaddedRuns]:
        """The entries in runs of one class in one segment, each in the order of the pass; and those runs."""
        order = self.table.label.argsort(kind="stable")[:: self.direction]
        starts = (run_begins(self.table.segment[order]) | run_begins(self.table.label[order])).nonzero()[0]
        return order, starts, PaddedRuns.of(run_lengths(starts, len(order)))
