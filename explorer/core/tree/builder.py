"""Collect a growing tree's depths, keep it within bounds, and say how far it has come."""

from collections.abc import Callable

import numpy as np

from explorer.core.bounds import check_growth
from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import Summary
from explorer.core.measures import Array
from explorer.core.settings import Settings

from .splits import LEAF, SplitArrays
from .structure import Tree

Progress = Callable[[float], None]

DEPTHS_TO_COME = 20  # With no depth limit, progress is reported as if this many were left.


class TreeBuilder:
    def __init__(self, data: Data, settings: Settings, progress: Progress | None, roots: int = 1) -> None:
        self._data = data
        self._settings = settings
        self._progress = progress
        self._summaries: list[Summary] = []
        self._splits: list[SplitArrays] = []
        self._parents = [np.full(roots, -1)]
        self._branches = [np.full(roots, -1)]
        self._nodes = 0
        self._entries = 0  # Class counts, and values listed in groups.

    def add_level(self, summary: Summary, splits: SplitArrays, parent: Array, branch: Array) -> None:
        """Add one depth's nodes. `parent` and `branch` describe their children."""
        self._summaries.append(summary)
        self._splits.append(splits)
        if not len(parent):
            return
        self._parents.append(self._nodes + parent)
        self._branches.append(branch)
        self._nodes += len(summary.weight)
        self._entries += len(summary.tally.amount) + len(splits.members)
        check_growth(self._data, len(self._splits), self._nodes + len(parent), self._entries)
        if self._progress:
            self._progress(self._share_done(summary, splits))

    def tree(self) -> Tree:
        parent, branch = np.concatenate(self._parents), np.concatenate(self._branches)
        summary, splits = Summary.concat(self._summaries), SplitArrays.concat(self._splits)
        return Tree(self._data, self._settings, parent, branch, summary, splits)

    def _share_done(self, summary: Summary, splits: SplitArrays) -> float:
        """The share of rows that have reached a leaf, or of depths done if that is more."""
        rows_done = 1 - summary.weight[splits.column != LEAF].sum() / self._data.total_weight
        depths = len(self._splits)
        return max(rows_done, depths / (self._settings.max_depth or depths + DEPTHS_TO_COME))
