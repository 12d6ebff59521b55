"""Detect rows that are copies of each other, so that no split puts one copy on each side.

Equal rows are not always copies: in a table of a few categories, different cases coincide all the time.
The test compares the number of equal pairs of rows with the number that chance would give.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from explorer.core.encoding.data import Data
from explorer.core.measures import Array

# Rows are copies if there are at least EXCESS_FACTOR * expected + MIN_EXCESS_PAIRS equal pairs.
EXCESS_FACTOR = 3
MIN_EXCESS_PAIRS = 5
# A nearly constant column has too few mismatches to extrapolate from.
MAX_MATCH_PROBABILITY = 0.95
# A group above both limits is a mode of the distribution, such as the all-zero row of a sparse table.
MODE_ROW_SHARE = 0.05
MODE_SIZE_RATIO = 10


def find_duplicate_groups(data: Data) -> Array | None:
    """Return a group number for each row, or None unless rows repeat far more than chance explains.

    Rows share a group if they are equal in every attribute. The target is not compared, because holding
    out a row while training on its twin with another label would bias the score downward.
    """
    row_count = len(data.target)
    if not data.columns or row_count - (data.sizes.max() - 1) < 2:
        return None  # One column already distinguishes the rows.
    groups = pd.factorize(_hash_rows(data.codes))[0]
    sizes = np.bincount(groups)
    if len(sizes) in (1, row_count):
        return None
    is_mode = sizes[groups] > max(MODE_ROW_SHARE * row_count, MODE_SIZE_RATIO * sizes.mean())
    columns = [codes[~is_mode] for codes in (*data.codes, pd.factorize(data.target)[0])]
    if not _has_excess_pairs(columns):
        return None
    groups[is_mode] = len(sizes) + np.arange(is_mode.sum())
    return pd.factorize(groups)[0]


def _has_excess_pairs(columns: list[Array]) -> bool:
    """Whether the equal pairs of rows far exceed every estimate of the number due to chance."""
    row_hash = _hash_rows(columns)
    equal_pairs = _count_equal_pairs(row_hash)
    limit = (equal_pairs - MIN_EXCESS_PAIRS) / EXCESS_FACTOR
    return limit >= 0 and all(
        each <= limit for each in _estimate_chance_pairs(columns, row_hash, equal_pairs)
    )


def _estimate_chance_pairs(columns: list[Array], row_hash: Array, equal_pairs: float) -> Iterator[float]:
    """Yield estimates of the equal pairs that distinct cases would give, the cheapest first.

    Correlated columns give many equal pairs, but then also many near pairs, which differ in one column.
    Copying gives only equal pairs, so the later estimates extrapolate from the near ones.
    """
    all_pairs = len(row_hash) * (len(row_hash) - 1) / 2
    match_probabilities = [_count_equal_pairs(codes) / all_pairs for codes in columns]
    yield all_pairs * math.prod(match_probabilities)  # If all the columns were independent.

    def count_pairs_ignoring(*indexes: int) -> float:
        return _count_equal_pairs(row_hash - sum(_hash_codes(columns[index], index) for index in indexes))

    near_pairs = []
    for index, probability in enumerate(match_probabilities):
        near_pairs.append(count_pairs_ignoring(index) - equal_pairs)
        if probability <= MAX_MATCH_PROBABILITY:
            yield near_pairs[index] * probability / (1 - probability)  # If this column were independent.

    # If two columns were independent of each other, given the rest.
    first, second = np.argsort(near_pairs)[-2:].tolist()
    far_pairs = count_pairs_ignoring(first, second) - near_pairs[first] - near_pairs[second] - equal_pairs
    yield near_pairs[first] * near_pairs[second] / (far_pairs + 1)


def _hash_rows(columns: Iterable[Array]) -> Array:
    return np.asarray(sum(_hash_codes(codes, index) for index, codes in enumerate(columns)))


def _hash_codes(codes: Array, seed: int) -> Array:
    """Map each code to a random 64-bit integer. The sum over columns, modulo 2**64, hashes a row."""
    return np.random.default_rng(seed).integers(2**64, size=int(codes.max()) + 1, dtype=np.uint64)[codes]


def _count_equal_pairs(values: Array) -> float:
    sizes = np.bincount(pd.factorize(values)[0]).astype(float)
    return float((sizes * (sizes - 1)).sum() / 2)
