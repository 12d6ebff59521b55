"""Put each node's rows in order of each column, as both screens need them.

Exact scoring must carry each row's position through a sort. A screen's target is a small whole number,
which fits in 32 bits beside the row's code, so one plain sort of each padded node does.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.core.arrays import run_lengths
from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import class_starts
from explorer.core.measures import Array
from explorer.core.search.counts import Block

from .padding import PaddedRuns

FLOAT32_ERROR = 2.0**-24  # Relative, in one operation.


class Sorted(NamedTuple):
    targets: Array  # (column, position). Padding has 0.
    is_cut: Array  # True where the next position has another code.
    missing: Array | None  # (column, node): how many rows lack a value, if any may. They sort first.


@dataclass(frozen=True, eq=False)
class Layout:
    """A block's rows and targets, by position in its padded nodes. Nodes are in padded order throughout."""

    data: Data
    nodes: PaddedRuns
    row: Array
    target_keys: Array  # A key without its code. Padding has the highest code.
    target_bits: int  # Below the code.

    @classmethod
    def of(cls, data: Data, block: Block, target: Array, target_bits: int) -> Layout:
        nodes = PaddedRuns.of(block.rows.sizes)
        target_keys = nodes.padded(target, (1 << 32) - (1 << target_bits), np.uint32)
        return cls(data, nodes, nodes.padded(block.rows.row, 0, np.intp), target_keys, target_bits)

    def sorted_by(self, columns: Array) -> Sorted:
        first_known = 1 << self.target_bits
        keys = self.data.codes_at(columns, self.row).astype(np.uint32, copy=False)
        keys <<= self.target_bits
        keys |= self.target_keys
        self.nodes.sort(keys)

        is_cut = np.zeros(keys.shape, dtype=bool)
        np.greater_equal(keys.ravel()[1:] ^ keys.ravel()[:-1], first_known, out=is_cut.ravel()[:-1])
        missing = None
        if self.data.has_missing[columns].any():
            is_missing = (keys < first_known).astype(np.int32)
            missing = np.add.reduceat(is_missing, self.nodes.starts, axis=1, dtype=np.int32)
        keys &= first_known - 1
        return Sorted(keys, is_cut, missing)

    def after_missing(self, running: Array, missing: Array) -> Array:
        """(column, node): what a running sum has reached at the last missing row, or 0."""
        column_starts = np.arange(len(missing))[:, None] * len(self.row)
        return running.take(column_starts + self.nodes.starts + missing - 1) * (missing > 0)

    def best(self, gains: Array, is_cut: Array) -> Array:
        """(column, node): the highest of the float32 gains at a cut. One below 0 counts as 0."""
        gains *= is_cut
        # Floats from 0 up order as their bits do, and integers compare faster.
        highest = np.maximum.reduceat(gains.view(np.int32), self.nodes.starts, axis=1)
        return np.maximum(highest, 0).view(np.float32)

    @cached_property
    def left(self) -> Array:
        """The number of rows up to each position."""
        return self.nodes.passed.astype(np.float32)

    @cached_property
    def whole(self) -> Array:
        return self.nodes.per_position(self.nodes.sizes.astype(np.float32))


def class_counts(block: Block) -> Array:
    """(class, node), with the nodes in the block's own order."""
    rows = block.rows
    starts = class_starts(block.label, rows)
    counts = np.zeros((block.labels, len(block.weight)), dtype=np.int32)
    counts[block.label[starts], rows.node[starts]] = run_lengths(starts, len(block.label))
    return counts
