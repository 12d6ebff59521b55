"""Find every column's best split at every open node."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.arrays import pair
from explorer.core.encoding.data import Column, Data
from explorer.core.encoding.rows import Rows, Summary
from explorer.core.measures import Array, gain_of
from explorer.core.settings import Settings
from explorer.core.speed import two_rows
from explorer.core.speed.counting import count
from explorer.core.speed.jobs import map_jobs
from explorer.core.speed.shortlist import worth_scoring
from explorer.core.speed.tiles import Tile, column_tiles, tiles_that_might_win
from explorer.core.tree.splits import EVERY_BRANCH, LEAF, OWN_BRANCH, SplitArrays

from .categories import branch_per_value
from .counts import Block, CountTable
from .groups import Grouping, two_groups
from .scores import Scores, Totals
from .thresholds import best_cuts, between_values, cut_costs, threshold_values


@dataclass(frozen=True, eq=False)
class Scan:
    data: Data
    settings: Settings
    scores: Scores  # (column, node)
    scale: Array  # Multiply a gain by its node's scale to get the target's units.
    groupings: list[tuple[Array, Grouping]]  # With the columns of each tile.

    def splits_on(self, column: Array, reason: Array, tied: Array | None = None) -> SplitArrays:
        """Each node's best split on its given column, which may be LEAF. `tied` is (column, node)."""
        data, settings, scores = self.data, self.settings, self.scores
        splits = SplitArrays.leaves(reason, len(data.columns))
        node = (column != LEAF).nonzero()[0]
        chosen = column[node], node
        splits.column[node] = column[node]
        splits.gain[node] = np.maximum(scores.gain[chosen], 0) * self.scale[node]
        splits.split_information[node] = scores.split_information[chosen]
        if tied is not None:
            splits.tied[node] = tied.T[node]

        numeric = data.numeric[column[node]]
        cut = column[node[numeric]], node[numeric]
        if numeric.any():
            values = threshold_values(data, cut[0], scores.low[cut], scores.high[cut], settings)
            splits.threshold[node[numeric]] = values
        if not settings.binary:
            splits.missing[node] = EVERY_BRANCH if settings.missing == "fractional" else OWN_BRANCH
            return splits

        parts_missing_from_known = numeric & (scores.low[chosen] == 0)
        splits.missing[node] = np.where(parts_missing_from_known, 1, scores.missing_side[chosen])
        splits.group[node[~numeric]] = node[~numeric]
        if numeric.all():
            return splits
        members, sides = self._members(column)
        return replace(splits, members=members, sides=sides)

    def _members(self, winner: Array) -> tuple[Array, Array]:
        """The sorted (node, category) keys of the winning two-group splits, and the side of each."""
        keys, sides = [np.empty(0, dtype=np.int64)], [np.empty(0, dtype=bool)]
        for columns, grouping in self.groupings:
            segment_won = (columns[:, None] == winner).ravel()
            cells = (segment_won[grouping.segment] & (grouping.value > 0)).nonzero()[0]
            node = grouping.segment[cells] % len(winner)
            keys.append(pair(node, grouping.value[cells] - 1))
            sides.append(grouping.side[cells])
        members = np.concatenate(keys)
        order = members.argsort()
        return members[order], np.concatenate(sides)[order]


def scan(
    data: Data,
    rows: Rows,
    summary: Summary,
    settings: Settings,
    only: int | None = None,
    threshold: float | None = None,
    winners_only: bool = False,
) -> Scan:
    """Score all columns, or `only` one, which may have its `threshold` fixed.

    With `winners_only`, a column may be left unscored at a node where it cannot win.
    """
    if winners_only and (rows.sizes == 2).all() and two_rows.can_be_scored(rows, settings):
        scores, groupings = two_rows.scores_of_two(data, rows)
        return Scan(data, settings, scores, summary.impurity, groupings)

    scores = Scores.blank((len(data.columns), len(summary.weight)))
    block = Block.of(data, rows, summary, settings)
    if winners_only:
        tiles = tiles_that_might_win(data, block, settings)
    else:
        tiles = column_tiles(block, data.kinds if only is None else [np.array([only])])

    def score_tile(tile: Tile) -> Grouping | None:
        tile_block = block if isinstance(tile.nodes, slice) else block.take(tile.nodes)
        found, grouping = _score(data, tile_block, tile.columns, settings, threshold)
        for of_all, of_tile in zip(scores, found, strict=True):
            of_all[tile.columns, tile.nodes] = of_tile.reshape(len(tile.columns), -1)
        return grouping

    results = map_jobs(score_tile, tiles, len(rows.row) * len(data.columns))
    groupings = [(tile.columns, grouping) for tile, grouping in zip(tiles, results, strict=True) if grouping]
    return Scan(data, settings, scores, block.scale, groupings)


def _score(
    data: Data, block: Block, columns: Array, settings: Settings, threshold: float | None
) -> tuple[Scores, Grouping | None]:
    """Count some columns of one kind, and score them by the kind of split that suits them."""
    table, totals = count(data, block, columns), Totals.of(block, len(columns))
    if not data.numeric[columns.flat[0]]:
        if settings.binary:
            return two_groups(table, totals, settings)
        return branch_per_value(table, totals, settings), None

    if threshold is None:
        cut_after = worth_scoring(table, settings)
    else:
        cut_after = _just_below(table, data.columns[columns[0]], threshold)
    if settings.merge_close_values:
        _merge_close_values(data, table, columns, cut_after)
    return best_cuts(table, totals, settings, cut_after), None


def threshold_gains(
    data: Data, rows: Rows, summary: Summary, settings: Settings, column: int
) -> tuple[Array, Array]:
    """Every allowed threshold on one column at one node, and its gain before any penalty."""
    block, columns = Block.of(data, rows, summary, settings), np.array([column])
    table = count(data, block, columns)
    cut_after = between_values(table)
    if settings.merge_close_values:
        _merge_close_values(data, table, columns, cut_after)
    costs = cut_costs(table, Totals.of(block, 1), settings, cut_after)

    shown = np.isfinite(costs.cost) & (table.value[costs.cuts.entry] > 0)
    entry = costs.cuts.entries(shown.nonzero()[0])
    low, high = table.value[entry], table.value[entry + 1]
    values = threshold_values(data, np.full(len(entry), column), low, high, settings)
    return values, gain_of(block.cost, costs.cost[shown], block.weight).clip(0) * block.scale


def _just_below(table: CountTable, column: Column, threshold: float) -> Array:
    """True for the entry that this threshold follows."""
    if threshold == np.inf:
        return between_values(table) & (table.value == 0)
    numbers = column.numbers[table.value]
    return np.append((numbers[:-1] <= threshold) & (numbers[1:] > threshold), True)


def _merge_close_values(data: Data, table: CountTable, columns: Array, cut_after: Array) -> None:
    """Unmark each entry that C4.5 merges with the next. A missing value is near to none."""
    nodes, gaps = len(table.starts) // len(columns), data.close_gaps[columns]
    edges = [*table.starts[::nodes], len(cut_after)]  # Of each column's entries.
    for place in np.isfinite(gaps).nonzero()[0]:
        first, end = edges[place], edges[place + 1]
        numbers = data.columns[columns[place]].numbers.take(table.value[first:end])
        cut_after[first : end - 1] &= ~(numbers[:-1] + gaps[place] >= numbers[1:])
