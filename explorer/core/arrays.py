"""Array idioms that stand in for loops over nodes. A run is a stretch of equal neighbours."""

import math
from typing import Any

import numpy as np

from .measures import Array

SUM_BITS = 61  # Of an int64, leaving room for the sign and for one total less another.


def run_begins(keys: Array) -> Array:
    """True where a run begins."""
    begins = np.empty(len(keys), dtype=bool)
    begins[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=begins[1:])
    return begins


def run_starts(keys: Array) -> Array:
    """Where each run begins.

    >>> run_starts(np.array([7, 7, 2, 2, 2, 7])).tolist()
    [0, 2, 5]
    """
    return run_begins(keys).nonzero()[0]


def run_lengths(starts: Array, total: int) -> Array:
    lengths = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1:] = total - starts[-1:]
    return lengths


def run_sums(values: Array, starts: Array) -> Array:
    return np.add.reduceat(values, starts)


def ranges(starts: Array, lengths: Array) -> Array:
    """Several ranges, end to end.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    earlier = lengths.cumsum() - lengths
    return (starts - earlier).repeat(lengths) + np.arange(lengths.sum())


def running_sums(values: Array, starts: Array, read: Array | slice = slice(None)) -> Array:
    """Sums that begin afresh at each start, read at some positions.

    Integers give integers. Floats are scaled to integers, whose sums are exact, so no rounding passes
    from one run to the next. Each is out by at most 2^-60 of the total size of all, and a whole number
    by nothing.

    >>> running_sums(np.array([1.0, 2, 3, 4]), np.array([0, 2]))
    array([1., 3., 3., 7.])
    """
    if values.dtype.kind != "f":
        return _running_counts(values.astype(np.int64), starts)[read]
    _, exponent = math.frexp(np.abs(values).sum())
    scale = 2.0 ** (SUM_BITS - max(exponent, -900))  # A lower exponent would overflow the scale.
    scaled = np.multiply(values, scale, out=np.empty(len(values), dtype=np.int64), casting="unsafe")
    return _running_counts(scaled, starts)[read] * (1 / scale)


def _running_counts(counts: Array, starts: Array) -> Array:
    """In place. Each run's total is taken off where the next begins."""
    counts[starts[1:]] -= run_sums(counts, starts)[:-1]
    return counts.cumsum(out=counts)


def positions_in(sorted_keys: Array, keys: Array) -> Array:
    """Each key's position, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    position = np.minimum(sorted_keys.searchsorted(keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[position] == keys, position, -1)


def pair(high: Any, low: Any) -> Array:
    """Two integers, or two arrays of them, as one key that sorts by the first."""
    return (np.asarray(high, dtype=np.int64) << 32) + low


def unpair(keys: Array) -> tuple[Array, Array]:
    return keys >> 32, keys & 0xFFFFFFFF
