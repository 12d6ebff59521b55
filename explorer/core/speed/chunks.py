"""In regression, rule out whole chunks of thresholds by a bound: 1.3x on continuous with a count column.

With weight w and sum s on its left, out of W and S, a cut costs −s²/w − (S − s)²/(W − w). That is
concave in (w, s). The cuts of a chunk lie within a box in w and s, so none costs less than the
cheapest of its four corners. If that is more than some real cut costs, the chunk holds no winner.
"""

import numpy as np

from explorer.core.arrays import run_lengths, run_starts, run_sums, running_sums
from explorer.core.measures import VARIANCE, Array
from explorer.core.search.counts import CountTable
from explorer.core.settings import SCORE_TOLERANCE

CHUNK = 64  # Entries.
# The target is standardised, so a cost is at most W in size and rounds by about 1e-16 W. The bound and
# the real scores add up the same sums. So it is enough to allow for ties, here a hundred times over.
MARGIN = 100 * SCORE_TOLERANCE
EMPTY_SIDE = 1e-30  # Of W. It keeps an empty side's cost finite, and low enough for its chunk to be kept.


def in_promising_chunk(table: CountTable, cut_after: Array) -> Array:
    """False for each entry whose chunk cannot hold its segment's best cut."""
    entries = len(cut_after)
    first = np.sort(np.concatenate([np.arange(0, entries, CHUNK), table.starts]))
    first = first[run_starts(first)]
    lengths, segment = run_lengths(first, entries), table.segment[first]
    last, first_chunks = first + lengths - 1, run_starts(segment)
    last_chunks = first_chunks + run_lengths(first_chunks, len(first)) - 1

    sums = running_sums(table.amounts, table.starts)
    chunk_weight = lengths if table.weight is None else run_sums(table.weight, first)
    weight_to_last = running_sums(chunk_weight, first_chunks)
    whole_weight, whole_sum = weight_to_last[last_chunks][segment], sums[last[last_chunks]][segment]

    def cost(left_weight: Array, left_sum: Array) -> Array:
        least = EMPTY_SIDE * whole_weight
        left = VARIANCE.cost(np.maximum(left_weight, least), VARIANCE.term(left_sum))
        right = VARIANCE.cost(
            np.maximum(whole_weight - left_weight, least), VARIANCE.term(whole_sum - left_sum)
        )
        return left + right

    # These broadcast to (either weight, either sum, chunk).
    corner_weights = np.array([weight_to_last - chunk_weight, weight_to_last])[:, None]
    corner_sums = np.array([np.minimum.reduceat(sums, first), np.maximum.reduceat(sums, first)])
    bound = cost(corner_weights, corner_sums).min(axis=(0, 1))
    if len(table.missing):  # They may go right instead.
        known_weights = corner_weights - table.missing_sums(table.weight)[segment]
        known_sums = corner_sums - table.missing_sums(table.amount)[segment]
        bound = np.minimum(bound, cost(known_weights, known_sums).min(axis=(0, 1)))

    ends_in_cut = cut_after[last]
    ends_in_cut[last_chunks] = False
    real_costs = np.where(ends_in_cut, cost(weight_to_last, sums[last]), np.inf)
    to_beat = np.minimum.reduceat(real_costs, first_chunks)[segment]
    return (bound <= to_beat + MARGIN * whole_weight).repeat(lengths)
