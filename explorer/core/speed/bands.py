"""Work on a wide depth as bands of neighbouring nodes.

No node's result depends on another's, so bands can run side by side on threads. They also bound the
working memory, and keep a count table's keys within 63 bits, so they are needed even on one core.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.core.bounds import RowAllowance
from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import Rows
from explorer.core.tree.routing import Children, descend
from explorer.core.tree.splits import SplitArrays

from .jobs import batches, map_jobs, threads

BAND = 200_000  # Rows.
BANDS_FROM = 100_000  # Table cells.


class Band(NamedTuple):
    nodes: slice  # Among all those of the depth.
    rows: Rows  # With the band's nodes numbered from 0.


@dataclass(frozen=True, eq=False)
class Bands:
    bands: list[Band]
    size_for_threads: int = 0  # 0 runs the bands in turn, and leaves the threads to the work inside each.

    @classmethod
    def for_growing(cls, rows: Rows, nodes: int, columns: int) -> Bands:
        size = len(rows.row) * columns
        if size < BANDS_FROM:
            return cls([Band(slice(0, nodes), rows)])
        # One large node would leave the other threads idle, so then its columns are shared out instead.
        balanced = rows.sizes.max() * 2 * threads(size) <= len(rows.row)
        if not balanced and len(rows.row) <= BAND:
            return cls([Band(slice(0, nodes), rows)])
        parts = batches(rows.sizes * columns, BAND * columns)
        return cls([_band(rows, part) for part in parts], size if balanced else 0)

    @classmethod
    def for_routing(cls, rows: Rows, nodes: int) -> Bands:
        if len(rows.row) <= BAND:
            return cls([Band(slice(0, nodes), rows)])
        return cls([_band(rows, part) for part in batches(rows.sizes, BAND)])

    def map[Result](self, work: Callable[[Band], Result]) -> list[Result]:
        return map_jobs(work, self.bands, self.size_for_threads)

    def descend(self, data: Data, splits: SplitArrays) -> Children:
        """As routing's `descend`, for the rows of all the bands."""
        if len(self.bands) == 1:
            return descend(data, self.bands[0].rows, splits)
        allowance = RowAllowance(data)

        def descend_band(band: Band) -> Children:
            return descend(data, band.rows, splits.take(band.nodes), allowance)

        children, children_so_far = self.map(descend_band), 0
        for band, part in zip(self.bands, children, strict=True):
            part.rows.node[:] += children_so_far
            part.parent[:] += band.nodes.start
            children_so_far += len(part.parent)
        rows, parents, branches = zip(*children, strict=True)
        return Children(Rows.concat(rows), np.concatenate(parents), np.concatenate(branches))


def _band(rows: Rows, nodes: slice) -> Band:
    span = slice(*rows.node.searchsorted([nodes.start, nodes.stop]))
    return Band(nodes, rows.take(span, rows.node[span] - nodes.start))
