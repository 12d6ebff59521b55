"""The nodes of one depth, with their rows. How the work on them is shared out is hidden here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .encoding.data import Data
from .encoding.rows import Rows, Summary, summarise
from .measures import Array
from .settings import Settings
from .speed.bands import Band, Bands
from .speed.gathering import gathered, worth_gathering
from .speed.two_rows import grouped_for_scanning
from .tree.splits import Reason, SplitArrays

Chooser = Callable[[Data, Rows, Summary, Settings], SplitArrays]


@dataclass(frozen=True, eq=False)
class Frontier:
    data: Data  # Its rows may have been reordered, so read them only through `rows`.
    settings: Settings
    rows: Rows
    depth: int
    parent: Array  # Each node's parent, by its number in the frontier above.
    branch: Array  # Which of that parent's branches it is.

    @classmethod
    def at_root(cls, data: Data, settings: Settings, rows: Rows | None = None) -> Frontier:
        """All the rows at one root, unless `rows` places them at the roots of several trees."""
        rows = rows or Rows.at_root(data)
        no_parent = np.full(rows.node[-1] + 1, -1)
        return cls._of(data, settings, rows, 0, no_parent, no_parent)

    @classmethod
    def _of(
        cls, data: Data, settings: Settings, rows: Rows, depth: int, parent: Array, branch: Array
    ) -> Frontier:
        if worth_gathering(rows, depth, settings.max_depth):
            data, rows = gathered(data, rows)
        return cls(data, settings, rows, depth, parent, branch)

    def __len__(self) -> int:
        return len(self.parent)

    def summarise(self) -> Summary:
        def summarise_band(band: Band) -> Summary:
            return summarise(self.data, band.rows, self.settings.measure)

        return Summary.concat(self._bands.map(summarise_band))

    def choose(self, chooser: Chooser, summary: Summary, stops: Array) -> SplitArrays:
        """The chooser's split at each node that has no reason to stop."""
        data, columns = self.data, len(self.data.columns)
        if not columns:
            stops = np.where(stops == Reason.BEST, Reason.NO_SPLIT, stops)
        is_open = stops == Reason.BEST

        def choose_in_band(band: Band) -> SplitArrays:
            splits = SplitArrays.leaves(stops[band.nodes], columns)
            for marked in grouped_for_scanning(band.rows, is_open[band.nodes], columns, self.settings):
                if len(nodes := marked.nonzero()[0]):
                    their_summary = summary.take(band.nodes.start + nodes)
                    chosen = chooser(data, band.rows.of_nodes(marked), their_summary, self.settings)
                    if len(nodes) == len(marked):
                        return chosen
                    splits = splits.put(nodes, chosen)
            return splits

        return SplitArrays.concat(self._bands.map(choose_in_band))

    def descend(self, splits: SplitArrays) -> Frontier:
        """The next depth: the children that these splits make."""
        rows, parent, branch = self._bands.descend(self.data, splits)
        return self._of(self.data, self.settings, rows, self.depth + 1, parent, branch)

    @cached_property
    def _bands(self) -> Bands:
        return Bands.for_growing(self.rows, len(self), len(self.data.columns))
