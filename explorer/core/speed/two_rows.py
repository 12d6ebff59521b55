"""Score nodes of two rows without counting: 1.35x on wide regression with no depth limit.

A third of the splits in a full regression tree part two rows. Any column in which the two differ leaves
both branches pure, so all such columns tie, and screening can rule none of them out.
"""

import numpy as np

from explorer.core.encoding.data import Data
from explorer.core.encoding.rows import Rows
from explorer.core.measures import Array
from explorer.core.search.groups import Grouping
from explorer.core.search.scores import Scores
from explorer.core.settings import Settings

APART_FROM = 3000  # Nodes of two rows, times columns. Fewer do not repay a scan of their own.


def can_be_scored(rows: Rows, settings: Settings) -> bool:
    """Whether any two different cells can be parted, and gain all their node's impurity by it."""
    return not (
        rows.weight is not None
        or settings.by_ratio
        or settings.forbids_some_splits
        or settings.missing == "fractional"
    )


def grouped_for_scanning(rows: Rows, is_open: Array, columns: int, settings: Settings) -> list[Array]:
    """Marks for the open nodes of each scan. Those of two rows may have one to themselves."""
    if len(is_open) * columns >= APART_FROM and can_be_scored(rows, settings):
        has_two = is_open & (rows.sizes == 2)
        if np.count_nonzero(has_two) * columns >= APART_FROM:
            return [has_two, is_open & ~has_two]
    return [is_open]


def scores_of_two(data: Data, rows: Rows) -> tuple[Scores, list[tuple[Array, Grouping]]]:
    """As a scan's scores and groupings. Each gain is a share of its node's impurity."""
    codes = data.codes.take(rows.row, axis=1)
    first, second = codes[:, ::2], codes[:, 1::2]
    scores = Scores.blank(first.shape)
    scores.low[:], scores.high[:] = np.minimum(first, second), np.maximum(first, second)
    scores.gain[first != second] = 1
    scores.missing_side[scores.low == 0] = 1

    # The first known value goes left, as in any two groups.
    _, categories = data.kinds
    low, high = scores.low[categories].ravel(), scores.high[categories].ravel()
    grouping = Grouping(
        segment=np.tile(np.arange(len(low)), 2),
        value=np.concatenate([low, high]),
        side=np.concatenate([np.zeros(len(low), dtype=bool), low > 0]),
    )
    return scores, [(categories, grouping)]
