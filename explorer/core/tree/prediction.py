"""Send new rows through a tree."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.core.arrays import pair, positions_in
from explorer.core.bounds import check_probabilities
from explorer.core.encoding.data import Column, check_frame
from explorer.core.encoding.rows import Rows, Summary
from explorer.core.errors import GrowError
from explorer.core.measures import Array
from explorer.core.speed.jobs import batches

from .routing import branches_taken, divide
from .splits import EVERY_BRANCH
from .structure import Tree

CELLS_AT_ONCE = 8_000_000  # Rows times their columns and classes.
FRACTIONS_AT_ONCE = 200_000


class Visit(NamedTuple):
    """One row at one node."""

    node: int
    share: float  # Below 1 once a missing value has divided the row.
    stops: bool


@dataclass(frozen=True, eq=False)
class Router:
    """What it takes to send rows through one tree."""

    tree: Tree
    columns: list[Column]  # Those that it asks about.
    column_place: Array  # Each node's place in `columns`.
    missing: Array

    @classmethod
    def of(cls, tree: Tree) -> Router:
        place = np.zeros(tree.nodes, dtype=np.intp)
        used, place[tree.steps] = np.unique(tree.splits.column[tree.steps], return_inverse=True)
        return cls(tree, [tree.data.columns[index] for index in used], place, tree.missing_branches)

    def read(self, frame: pd.DataFrame) -> Array:
        """(column, row)"""
        cells = np.empty((len(self.columns), len(frame)))
        for its_cells, column in zip(cells, self.columns, strict=True):
            its_cells[:] = read_column(column, frame)
        return cells

    @property
    def rows_at_once(self) -> int:
        return max(CELLS_AT_ONCE // (len(self.columns) + self.tree.summary.tally.classes), 1)

    def walk(self, cells: Array, row: Array) -> Iterator[tuple[Rows, Array]]:
        """Rows at one depth after another, and which of them stop: at a leaf, or for want of a branch."""
        tree, waiting = self.tree, [Rows(row, np.zeros(len(row), dtype=np.intp))]
        while waiting:
            rows = waiting.pop()
            inner = (~tree.is_leaf)[rows.node].nonzero()[0]
            node = rows.node[inner]
            cell = cells.ravel()[self.column_place[node] * cells.shape[1] + rows.row[inner]]
            branch = branches_taken(tree.splits, node, cell, self.missing)
            divides = branch == EVERY_BRANCH
            fractions = (tree.first_child[node[divides] + 1] - tree.first_child[node[divides]]).sum()
            if fractions > FRACTIONS_AT_ONCE and np.ptp(rows.row):
                early = rows.row <= (rows.row.min() + rows.row.max()) // 2
                waiting += [rows.take(~early), rows.take(early)]
                continue

            child = self._children(node, branch)
            moves = child >= 0
            stops = np.ones(len(rows.row), dtype=bool)
            stops[inner] = ~(moves | divides)
            yield rows, stops
            below = rows.take(inner[moves], child[moves])
            if fractions:
                _, divided = divide(rows.take(inner[divides]), tree.parent, tree.summary.weight)
                below = Rows.concat([below, divided])
            if len(below.row):
                waiting.append(below)

    def _children(self, node: Array, branch: Array) -> Array:
        """The child on each branch, or -1."""
        tree, keys = self.tree, self.tree.branch_keys
        # Usually branch b is child b. Only the exceptions need a search.
        child = np.minimum(tree.first_child[node] + branch, tree.nodes - 1)
        odd = ((keys[child] != pair(node, branch)) & (branch >= 0)).nonzero()[0]
        child[odd] = positions_in(keys, pair(node[odd], branch[odd]))
        child[branch < 0] = -1
        return child

    def answers(self, cells: Array) -> Array:
        twin = self.twins(cells)
        return answers_at(self.tree, self._ends(cells, twin), len(twin))[twin]

    def probabilities(self, cells: Array) -> Array:
        """(row, class)"""
        twin = self.twins(cells)
        votes = np.zeros((len(twin), self.tree.summary.tally.classes))
        for ended in self._ends(cells, twin):
            _add_votes(self.tree.summary, ended, votes)
        return votes[twin]

    def twins(self, cells: Array) -> Array:
        """For each row, the row that is sent down the tree in its place. That is usually itself."""
        if self.tree.settings.missing == "fractional":
            return _first_twins(cells)
        return np.arange(cells.shape[1])

    def _ends(self, cells: Array, twin: Array) -> Iterator[Rows]:
        """Rows at the nodes where they stop."""
        for rows, stops in self.walk(cells, np.flatnonzero(twin == np.arange(len(twin)))):
            if stops.any():
                yield rows.take(stops.nonzero()[0])


def read_column(column: Column, frame: pd.DataFrame) -> Array:
    if column.key not in frame.columns:
        raise GrowError(f"The tree asks about {column.name}, and these rows have no such column.")
    return column.read(frame[column.key])


def answers_at(tree: Tree, ends: Iterable[Rows], count: int) -> Array:
    """The answers for `count` rows, given where they stop. A divided row takes its ends' weighted vote."""
    answers = np.zeros(count, dtype=tree.answers.dtype)
    votes = np.zeros((count, tree.summary.tally.classes))
    divided = np.zeros(count, dtype=bool)
    for ended in ends:
        answers[ended.row] = tree.answers[ended.node]
        if ended.weight is not None and (ended.weight < 1).any():
            fractions = ended.take(ended.weight < 1)
            divided[fractions.row] = True
            _add_votes(tree.summary, fractions, votes)
    if divided.any():
        answers[divided] = votes[divided, 0] if tree.regression else tree.vote(votes[divided].T)
    return answers


def compute_probabilities(tree: Tree, ends: Rows, row_count: int) -> Array:
    """Return the (row, class) probabilities of `row_count` rows that stop at the nodes in `ends`."""
    votes = np.zeros((row_count, tree.summary.tally.classes))
    _add_votes(tree.summary, ends, votes)
    return votes


def _first_twins(cells: Array) -> Array:
    """For each row with a gap, the first row just like it, as dividing a row is slow. Others stand alone."""
    twin, gaps = np.arange(cells.shape[1]), np.flatnonzero(np.isnan(cells).any(axis=0))
    if len(gaps):
        as_bytes = np.ascontiguousarray(cells.T[gaps]).view(f"V{cells.itemsize * len(cells)}").ravel()
        _, first, pattern = np.unique(as_bytes, return_index=True, return_inverse=True)
        twin[gaps] = gaps[first[pattern]]
    return twin


def _add_votes(summary: Summary, ended: Rows, votes: Array) -> None:
    """Add each fraction's part of its node's class shares to its row's votes, which are (row, class)."""
    for part in batches(summary.tally.sizes[ended.node], FRACTIONS_AT_ONCE):
        rows = ended.take(part)
        tally = summary.tally.take(rows.node)
        amounts = tally.amount * (rows.weights / summary.weight[rows.node]).repeat(tally.sizes)
        np.add.at(votes.ravel(), (rows.row * tally.classes).repeat(tally.sizes) + tally.label, amounts)


def _for_each_row(tree: Tree, frame: pd.DataFrame, work: Callable[[Router, Array], Array]) -> Array:
    """Some rows at a time, so that a large table takes little memory."""
    check_frame(frame)
    router = Router.of(tree)
    size = router.rows_at_once
    parts = (frame.iloc[start : start + size] for start in range(0, len(frame) or 1, size))
    return np.concatenate([work(router, router.read(part)) for part in parts])


def predict_codes(tree: Tree, frame: pd.DataFrame) -> Array:
    """Each row's class number or value."""
    return _for_each_row(tree, frame, Router.answers)


def predict(tree: Tree, frame: pd.DataFrame) -> Array:
    codes = predict_codes(tree, frame)
    return codes if tree.data.classes is None else tree.data.classes[codes]


def predict_proba(tree: Tree, frame: pd.DataFrame) -> pd.DataFrame:
    if tree.data.classes is None:
        raise GrowError(f"This tree predicts {tree.target} as a number, so it has no class probabilities.")
    check_frame(frame)
    check_probabilities(len(frame), len(tree.classes))
    shares = _for_each_row(tree, frame, Router.probabilities)
    return pd.DataFrame(shares, index=frame.index, columns=tree.data.classes)


def highest_probability(tree: Tree, frame: pd.DataFrame) -> Array:
    """Each row's probability of the class predicted for it. This fits in memory however many there are."""
    return _for_each_row(tree, frame, lambda router, cells: router.probabilities(cells).max(axis=1))


def trace(tree: Tree, row: pd.DataFrame) -> list[Visit]:
    """Every node that a one-row frame passes through."""
    router = Router.of(tree)
    return [
        Visit(int(node), float(share), bool(stop))
        for rows, stops in router.walk(router.read(row), np.arange(len(row)))
        for node, share, stop in zip(rows.node, rows.weights, stops, strict=True)
    ]
