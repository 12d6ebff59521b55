"""Copy the table's codes into node order, so that later depths read them from the cache.

Each split scatters a node's rows further through the table, until every read waits for main memory.
Gathering them now and then is cheaper: 1.4x on 1,000,000 x 20 at full depth.
"""

from copy import copy
from dataclasses import replace

import numpy as np

from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import Rows

from .jobs import map_jobs

GATHERED_FROM = 30_000  # Fewer rows than this fit in the cache anyway.
DEPTHS_TO_REPAY = 3
SCATTER = 12  # The gap between a node's rows at which each read misses the cache.
SAMPLE = 500


def worth_gathering(rows: Rows, depth: int, max_depth: int | None) -> bool:
    if len(rows.row) < GATHERED_FROM:
        return False
    if max_depth is not None and max_depth - depth < DEPTHS_TO_REPAY:
        return False
    # A node's rows ascend within each class, so the usual gap says how far they have scattered.
    middle = len(rows.row) // 2
    gaps = np.abs(np.diff(rows.row[middle : middle + SAMPLE]))
    return bool(np.median(gaps) > SCATTER)


def gathered(data: Data, rows: Rows) -> tuple[Data, Rows]:
    """A copy to grow from. Its codes and target are these rows'. All else is about the whole table."""
    codes = np.empty((len(data.columns), len(rows.row)), dtype=data.codes.dtype)

    def gather(column: int) -> None:
        data.codes[column].take(rows.row, out=codes[column], mode="clip")

    map_jobs(gather, range(len(codes)), codes.size)
    moved = copy(data)
    vars(moved).update(codes=codes, target=data.target[rows.row], total_weight=data.total_weight)
    return moved, replace(rows, row=np.arange(len(rows.row)))
