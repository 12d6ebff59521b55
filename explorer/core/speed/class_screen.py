"""Estimate each column's best fall in entropy or error: 1.3x on continuous under ID3, 1.5x on wide.

Gini bounds entropy only loosely. So this works the measure itself out after every row, but in float32,
and with what depends only on the sides' sizes shared among the columns. No value may be missing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from explorer.core.encoding.data import Data
from explorer.core.measures import ENTROPY, Array, Measure
from explorer.core.search.counts import Block
from explorer.core.settings import Settings

from .layout import FLOAT32_ERROR, Layout, class_counts
from .logarithms import in_float32


@dataclass(frozen=True, eq=False)
class ClassScreen:
    layout: Layout
    measure: Measure
    cost: Array  # By position: its node's cost.
    totals: Array  # (class, position): the class's count in the position's node.
    earlier: Array  # The same in all the nodes before it, for each class but the first.

    @classmethod
    def of(cls, data: Data, block: Block, columns: Array, settings: Settings) -> ClassScreen:
        layout = Layout.of(data, block, block.label, block.labels.bit_length())
        nodes = layout.nodes
        counts = class_counts(block)[:, nodes.order]
        earlier = counts[1:].cumsum(axis=1, dtype=np.int32) - counts[1:]
        return cls(
            layout,
            in_float32(settings.measure),
            cost=nodes.per_position(block.cost[nodes.order].astype(np.float32)),
            totals=nodes.per_position(counts.astype(np.float32)),
            earlier=nodes.per_position(earlier),
        )

    def margin(self, tolerance: float) -> Array:
        """Take a node of n rows and k classes, with u = FLOAT32_ERROR. Counts are exact in float32.

        Let M = n log₂ n. The branches' N log₂ N add up to at most M. So do their classes' terms, and so
        the node's cost, and every sum along the way, is at most M too. A fall in cost is out in three ways.

        1. NumPy's logarithm is within 4 units in the last place, which is 8u, and the product adds u.
           Over those two sets of terms that makes 18u·M.
        2. Each branch takes k − 1 additions and a subtraction: k·u·M over the two.
        3. The node's cost is rounded, and the branches' costs are taken from it: 3u·M.

        Two columns are compared, so all that counts twice. A column also ties if its gain is within
        2 × tolerance of the best (once among thresholds, once among columns). Error's costs are exact.
        """
        n, k = self.layout.nodes.sizes, len(self.totals)
        return 2 * (21 + k) * FLOAT32_ERROR * ENTROPY.term(n) + 2 * tolerance * n

    def estimates(self, columns: Array) -> Array:
        """(column, node): the fall in cost at the best threshold."""
        layout = self.layout
        labels, is_cut, _ = layout.sorted_by(columns)
        left = self._counts_on_left(labels)
        fall = self.cost - self._cost(layout.left, left)
        fall -= self._cost(layout.whole - layout.left, map(np.subtract, self.totals, left, strict=True))
        return layout.best(fall, is_cut)

    def _counts_on_left(self, labels: Array) -> list[Array]:
        """Each class's count up to each position. The first class is whatever is left."""
        counts, rest = [], self.layout.left
        for label, earlier in enumerate(self.earlier, 1):
            running = (labels == label).astype(np.int32)
            running.cumsum(axis=1, out=running)
            running -= earlier
            counts.append(running.astype(np.float32))
            rest = rest - counts[-1]
        return [rest, *counts]

    def _cost(self, weight: Array, counts: Iterable[Array]) -> Array:
        return self.measure.cost(weight, reduce(self.measure.combine, map(self.measure.term, counts)))
