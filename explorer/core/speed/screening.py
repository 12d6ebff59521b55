"""Rule out numeric columns that cannot win at a node, so that only the rest are scored exactly.

A screen estimates each column's best gain in 32 bits, and knows how far out it can be. There is one
for variance and Gini, and one for entropy and error.
"""

import numpy as np

from explorer.core.encoding.data import Data
from explorer.core.measures import GINI, VARIANCE, Array
from explorer.core.search.counts import Block
from explorer.core.settings import Settings

from .class_screen import ClassScreen
from .jobs import equal_batches, map_jobs
from .layout import class_counts
from .variance_screen import VarianceScreen

SCREENED_FROM = 60_000  # Table cells.
FEWEST_COLUMNS = 4  # One column at least is scored exactly as well, so fewer would save nothing.
COLUMNS_PER_CLASS = 5  # The same for the class screen, which does more for each class.
MOST_IN_MAJORITY = 0.9  # The share of rows that are in their node's largest class.
MOST_CLASSES = 10  # Each class is one more pass.
MOST_ROWS = 1 << 22  # From here, a code leaves too few bits for the target.
KEYS_AT_ONCE = 150_000


def screenable(data: Data, block: Block, settings: Settings) -> Array:
    """The columns that screening is valid for, and would save time on."""
    numeric, rows = data.kinds[0], len(block.label)
    valid = (
        not settings.by_ratio
        and settings.min_leaf <= 1
        and not (settings.wide_threshold_sides or settings.merge_close_values or settings.penalises_cuts)
        and block.rows.weight is None
        and max(rows, data.sizes.max()) < MOST_ROWS
    )
    if not valid or rows * len(numeric) < SCREENED_FROM or block.labels > MOST_CLASSES:
        return numeric[:0]
    # With few values the count table is far shorter than the rows, and scoring it is quick already.
    many_values = 2 * data.sizes[numeric] * len(block.weight) > rows
    by_variance = _screen_for(settings) is VarianceScreen
    knows_missing = by_variance and settings.binary
    columns = numeric[many_values & (knows_missing | ~data.has_missing[numeric])]
    repays = len(columns) >= FEWEST_COLUMNS if by_variance else _class_screen_repays(block, len(columns))
    return columns if repays else numeric[:0]


def _class_screen_repays(block: Block, columns: int) -> bool:
    """Where one class prevails, most cuts lie inside its stretches, and the shortlist passes over those."""
    if columns < COLUMNS_PER_CLASS * block.labels:
        return False
    return bool(class_counts(block).max(axis=0).sum() <= MOST_IN_MAJORITY * len(block.label))


def might_win(data: Data, block: Block, columns: Array, settings: Settings) -> Array:
    """(column, node): False where another of these columns is sure to have a higher gain."""
    screen = _screen_for(settings).of(data, block, columns, settings)
    positions = len(screen.layout.row)
    parts = equal_batches(columns, positions, KEYS_AT_ONCE)
    estimates = np.concatenate(map_jobs(screen.estimates, parts, positions * len(columns)))
    close_enough = estimates >= estimates.max(axis=0) - screen.margin(settings.tolerance)
    return close_enough.take(screen.layout.nodes.order.argsort(), axis=1)


def _screen_for(settings: Settings) -> type[VarianceScreen] | type[ClassScreen]:
    return VarianceScreen if settings.measure in (GINI, VARIANCE) else ClassScreen
