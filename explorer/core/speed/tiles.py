"""Cut a scan into tiles that fit the cache, leaving out what screening rules out.

A tile is some columns of one kind at every node or, after screening, a list of (column, node) pairs.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from explorer.core.encoding.data import Data
from explorer.core.measures import Array
from explorer.core.search.counts import Block
from explorer.core.settings import Settings

from .jobs import batches, equal_batches
from .screening import might_win, screenable

TILE = 260_000  # Table cells counted at once.


class Tile(NamedTuple):
    columns: Array  # For pairs, a matrix of one line, which has a column for each of `nodes`.
    nodes: Array | slice = slice(None)


def column_tiles(block: Block, kinds: Iterable[Array]) -> list[Tile]:
    """Neighbours in a kind have about as many values, so they count well together."""
    tiles = []
    for columns in kinds:
        if len(columns):
            tiles += [Tile(batch) for batch in equal_batches(columns, len(block.label), TILE)]
    return tiles


def tiles_that_might_win(data: Data, block: Block, settings: Settings) -> list[Tile]:
    screened = screenable(data, block, settings)
    if not len(screened):
        return column_tiles(block, data.kinds)
    numeric, categories = data.kinds
    unscreened = np.setdiff1d(numeric, screened, assume_unique=True)
    tiles = column_tiles(block, [unscreened, categories])

    node, place = might_win(data, block, screened, settings).T.nonzero()
    for pairs in batches(block.weight[node], TILE):
        tiles.append(Tile(screened[None, place[pairs]], node[pairs]))
    return tiles
