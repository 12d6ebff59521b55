"""Sort or add up within each of many runs, with no Python loop over the runs.

NumPy can work along every line of a matrix in one call, but the lines must be equally long. So the
runs are laid end to end, shortest first, and those within a factor of √2 in size are padded to one
width. That makes a few dozen matrices at most, with under 42% more positions than items.

Glossary
    run        one node's rows, or one segment's entries
    item       one member of a run
    position   a place in the padded layout, which holds an item or padding
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.core.arrays import ranges, run_lengths, run_starts
from explorer.core.measures import Array


@dataclass(frozen=True, eq=False)
class PaddedRuns:
    order: Array  # The runs, shortest first. The three below follow this order.
    sizes: Array
    widths: Array  # With padding.
    starts: Array
    matrices: list[tuple[slice, int]]  # Some positions, and the width of each run in them.
    positions: Array  # Of each item.
    passed: Array  # At each position, how many of its run's items lie at or before it.

    @classmethod
    def of(cls, run_sizes: Array) -> PaddedRuns:
        order = run_sizes.argsort()
        sizes = run_sizes[order]
        size_class = (2 * np.log2(sizes)).astype(np.intp)
        firsts = run_starts(size_class)
        widths = np.maximum.reduceat(sizes, firsts).repeat(run_lengths(firsts, len(order)))

        edges = np.append(0, widths.cumsum())
        starts = edges[:-1]
        matrices = [
            (slice(edges[first], edges[end]), widths[first]) for first, end in pairwise([*firsts, len(order)])
        ]
        start_of_run = np.empty_like(run_sizes)
        start_of_run[order] = starts
        passed = np.minimum(np.arange(1, edges[-1] + 1) - starts.repeat(widths), sizes.repeat(widths))
        return cls(order, sizes, widths, starts, matrices, ranges(start_of_run, run_sizes), passed)

    def padded(self, per_item: Array, padding: int, dtype: type) -> Array:
        laid_out: Array = np.full(len(self.passed), padding, dtype)
        laid_out[self.positions] = per_item
        return laid_out

    def per_position(self, per_run: Array) -> Array:
        return per_run.repeat(self.widths, axis=-1)

    def accumulate(self, combine: np.ufunc, per_item: Array) -> Array:
        """Running sums or maxima, in which no run's rounding touches another's."""
        laid_out = self.padded(per_item, 0, float)
        for span, width in self.matrices:
            matrix = laid_out[span].reshape(-1, width)
            combine.accumulate(matrix, axis=1, out=matrix)
        return laid_out.take(self.positions)

    def sort(self, keys: Array) -> None:
        """Sort (column, position) in place, within each run."""
        for span, width in self.matrices:
            keys[:, span].reshape(len(keys), -1, width).sort()
