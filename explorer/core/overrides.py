"""A user's own splits. Each is keyed by its node's path, so it still applies when the tree is regrown."""

from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

import numpy as np

from . import c45
from .encoding.data import Data
from .encoding.rows import Rows, Summary
from .frontier import Frontier
from .search.scan import scan
from .settings import Settings
from .tree.kinds import kind_of
from .tree.paths import Path, spelled
from .tree.splits import Reason, SplitArrays


class Split(NamedTuple):
    """A user's own choice at a node. No attribute makes it a leaf; no threshold takes the best one.

    On an ordered column, `grow` also accepts a level, date or time as the threshold.
    """

    attribute: str | None = None
    threshold: float | None = None


class Overrides:
    """Follows one tree as it grows, so `apply` must see each of its depths in turn."""

    def __init__(self, splits: Mapping[Path, Split]) -> None:
        self._by_path = {spelled(path): split for path, split in splits.items()}
        self._paths: dict[int, Path] = {}  # Of the last depth's nodes that lead to an override.
        self._splits_above: SplitArrays | None = None

    def apply(self, frontier: Frontier, summary: Summary, splits: SplitArrays) -> SplitArrays:
        """These splits, with the user's in their place wherever there is one."""
        if not self._by_path:
            return splits
        self._paths = self._paths_in(frontier)
        for node, path in self._paths.items():
            if path in self._by_path:
                splits = _overridden(frontier, summary, splits, node, self._by_path[path])
        self._splits_above = splits
        return splits

    def _paths_in(self, frontier: Frontier) -> dict[int, Path]:
        if self._splits_above is None:
            return {0: ()}
        paths = {}
        for parent, parents_path in self._paths.items():
            first_child, end = frontier.parent.searchsorted([parent, parent + 1])
            for child in range(first_child, end):
                step = kind_of(frontier.data, self._splits_above, parent).step(frontier.branch[child])
                path = (*parents_path, step)
                if any(wanted[: len(path)] == path for wanted in self._by_path):
                    paths[child] = path
        return paths


def _overridden(
    frontier: Frontier, summary: Summary, splits: SplitArrays, node: int, split: Split
) -> SplitArrays:
    is_node = np.arange(len(frontier)) == node
    if split.attribute is None:
        return splits.stopped(is_node, Reason.BY_HAND)
    data, nodes = frontier.data, np.array([node])
    column = data.column_index(split.attribute)
    rows = frontier.rows.of_nodes(is_node)
    threshold = split.threshold
    if data.columns[column].scale and not isinstance(threshold, Real | None):
        threshold = data.columns[column].read_value(threshold)
    own = split_by_hand(data, rows, summary.take(nodes), frontier.settings, column, threshold)
    return splits if own is None else splits.put(nodes, own)


def split_by_hand(
    data: Data, rows: Rows, summary: Summary, settings: Settings, column: int, threshold: float | None
) -> SplitArrays | None:
    """One node's split on a given column, or None if that would not divide its rows."""
    found = scan(data, rows, summary, settings.unrestricted(), column, threshold)
    if not np.isfinite(found.scores.gain[column, 0]):
        return None
    splits = found.splits_on(np.array([column]), np.array([Reason.BY_HAND]))
    if threshold is not None and data.numeric[column]:
        splits.threshold[0] = threshold
    if settings.penalises_cuts:
        # No rule forbids the split, but it pays the same penalty as its rivals.
        cuts = scan(data, rows, summary, settings, column).scores.cuts[column]
        splits.gain[:] = np.maximum(splits.gain - c45.threshold_penalty(cuts, summary.weight), 0)
    return splits
