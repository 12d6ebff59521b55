"""Estimate each column's best fall in variance or Gini: 1.9x on continuous regression, 1.4x on continuous.

The target is rounded to a whole number from 0 to `top`.

Glossary
    excess   at a threshold, the targets' sum on the left, less what it would be at the node's mean
    root     the square root of an estimated gain
    margin   the most by which a true winner's root can trail the highest root

With L rows on the left and R on the right, the fall in variance is excess² / (L·R). Gini is the sum of
the variances of each class's 0-or-1 column, so the same estimate serves it, with `top` for 1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core.encoding.data import Data
from explorer.core.measures import Array
from explorer.core.search.counts import Block
from explorer.core.settings import Settings

from .layout import FLOAT32_ERROR, Layout, class_counts
from .padding import PaddedRuns

MOST_TARGET_BITS = 20  # So that `expected` is exact in a float64.


@dataclass(frozen=True, eq=False)
class VarianceScreen:
    layout: Layout
    top: int
    expected: list[Array]  # For the target, or each class but the first: its running sum at the mean.

    @classmethod
    def of(cls, data: Data, block: Block, columns: Array, settings: Settings) -> VarianceScreen:
        rows = block.rows
        target_bits = 32 - int(data.sizes[columns].max()).bit_length()
        top = 1 << min(32 - int(rows.sizes.max()).bit_length(), MOST_TARGET_BITS)  # An excess fits 32 bits.
        if block.amount is None:
            target, totals = block.label, class_counts(block)[1:] * float(top)
        else:
            top = min(top, 1 << target_bits)
            middle, farthest = top // 2 - 1, np.maximum.reduceat(np.abs(block.amount), rows.starts)
            target = (block.amount * rows.per_row(middle / farthest) + (middle + 0.5)).astype(np.uint32)
            totals = np.add.reduceat(target, rows.starts, dtype=float)[None]
        layout = Layout.of(data, block, target, target_bits)
        return cls(
            layout, top, [_expected_sums(layout.nodes, total) for total in totals[:, layout.nodes.order]]
        )

    def margin(self, tolerance: float) -> Array:
        """For a node of n rows, with k running sums and u = FLOAT32_ERROR, a root is out for three reasons.

        1. A root is the standard deviation of the targets once each is replaced by its side's mean. So
           rounding each target by at most ½ moves it by at most ½.
        2. An excess is a whole number, so it is out by ½, or by 1 once the missing rows' excess is taken
           from it. It is below top·n / 2, so as float32 those two are out by u·top·n more. The first
           class's excess adds up k of them, so as a vector all are out by √(k + k²) < k + 1 times that.
           A root is that vector's length over √(L·R), and L·R ≥ n − 1 ≥ n / 2.
        3. Fewer than k + 8 more operations are each out by u of a root, which is at most `top`.

        Two roots are compared, so all that counts twice. A column also ties if its gain is within
        2 × tolerance of the best (once among thresholds, once among columns), and √a − √b ≤ √(a − b).
        """
        n, k = self.layout.nodes.sizes, len(self.expected)
        from_targets = 0.5
        from_excesses = (k + 1) * (1 + FLOAT32_ERROR * self.top * n) * np.sqrt(2 / n)
        from_arithmetic = (k + 8) * FLOAT32_ERROR * self.top
        return 2 * (from_targets + from_excesses + from_arithmetic) + np.sqrt(2 * tolerance) * self.top

    def estimates(self, columns: Array) -> Array:
        """(column, node): the root of the best threshold's gain, in the rounded target's units."""
        targets, is_cut, missing = self.layout.sorted_by(columns)
        excesses = self._excesses(targets)
        gains = _gains(excesses, self._divisor)
        if missing is not None:
            np.maximum(gains, self._gains_with_missing_right(excesses, missing), out=gains)
        return np.sqrt(self.layout.best(gains, is_cut))

    def _excesses(self, targets: Array) -> list[Array]:
        excesses = []
        for label, expected in enumerate(self.expected, 1):
            if self.layout.data.classes is None:
                sums = targets.view(np.int32)
            else:
                sums = np.multiply(targets == label, self.top, dtype=np.int32)
            sums.cumsum(axis=1, out=sums)
            sums -= expected
            excesses.append(sums.astype(np.float32))
        if len(excesses) > 1:  # The first class has what the rest lack. Of two, either tells all.
            excesses.append(sum(excesses[2:], excesses[0] + excesses[1]))
        return excesses

    def _gains_with_missing_right(self, excesses: list[Array], missing: Array) -> Array:
        """Take the missing rows' number and their excess off every left side."""
        layout = self.layout
        for excess in excesses:
            excess -= layout.nodes.per_position(layout.after_missing(excess, missing))
        known_left = layout.nodes.per_position(missing.astype(np.float32))
        np.subtract(layout.left, known_left, out=known_left)
        return _gains(excesses, self._left_times_right(known_left))

    def _left_times_right(self, left: Array) -> Array:
        product = self.layout.whole - left
        product *= left
        product += 1e-10  # Where a side is empty, the excess is exactly 0.
        return product

    @cached_property
    def _divisor(self) -> Array:
        return self._left_times_right(self.layout.left)


def _expected_sums(nodes: PaddedRuns, total: Array) -> Array:
    """The running sum over all positions if every row had its node's mean, to the nearest whole number."""
    earlier_nodes = total.cumsum() - total
    sums = nodes.passed * nodes.per_position(total / nodes.sizes) + nodes.per_position(earlier_nodes + 0.5)
    return sums.astype(np.int64).astype(np.int32)  # These wrap round, as the real sums do.


def _gains(excesses: list[Array], left_times_right: Array) -> Array:
    gains = np.square(excesses[0])
    for excess in excesses[1:]:
        gains += np.square(excess)
    gains /= left_times_right
    return gains
