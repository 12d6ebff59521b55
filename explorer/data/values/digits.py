"""Digits that a float would not keep: those of very long numbers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..cells import mask_of, matches

# Below this a float holds every whole number, and above it any 15 digits.
EXACT_IN_FLOAT = 2**53
DIGITS_IN_FLOAT = 15

LONG_CODE = r"^[0-9]{19,}$"
FITS_INT64 = r"^-?[0-9]{1,18}$"
EXPONENT = r"[0-9.][eE][-+]?[0-9]"

# A column of fractions nearly always shows one in its first rows.
FIRST_ROWS = 200


def loses_digits(text: pa.Array, values: np.ndarray) -> np.ndarray:
    """The labels that are written out in more digits than a float keeps.

    >>> loses_digits(pa.array(["100000000000000001", "100000000000000000"]), np.array([1e17, 1e17])).tolist()
    [True, False]
    """
    is_large = np.abs(values) >= EXACT_IN_FLOAT
    large = text.filter(is_large)
    significant = pc.utf8_trim(pc.replace_substring_regex(large, r"\D", ""), "0")
    is_long = mask_of(pc.greater(pc.utf8_length(significant), DIGITS_IN_FLOAT))
    losing = np.zeros(len(values), dtype=bool)
    losing[is_large] = is_long & ~matches(large, EXPONENT)
    return losing


def all_whole(values: np.ndarray) -> bool:
    """Missing values do not count.

    >>> all_whole(np.array([1, np.nan])), all_whole(np.array([1, 2.5]))
    (True, False)
    """
    return not _has_fraction(values[:FIRST_ROWS]) and not _has_fraction(values)


def _has_fraction(values: np.ndarray) -> bool:
    return bool((np.floor(values) < values).any())


def as_integers_if_whole(values: np.ndarray) -> np.ndarray:
    """A missing value keeps the column in floats.

    >>> as_integers_if_whole(np.array([1.0, 2.0])).tolist()
    [1, 2]
    """
    if all_whole(values) and (np.abs(values) < EXACT_IN_FLOAT).all():
        return values.astype(np.int64)
    return values
