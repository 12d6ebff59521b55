"""The quick way to read a column of numbers that needs no cleaning: one cast, with no labels."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..cells import contains, matches
from ..numerals import PLAIN, DecimalMark
from .codes import perhaps_codes
from .digits import EXACT_IN_FLOAT, FIRST_ROWS, all_whole, as_integers_if_whole
from .options import ColumnOptions

PERHAPS_THOUSANDS = r"^-?[0-9]{1,3}(\.[0-9]{3})?$"


def read_plain_numbers(text: pa.ChunkedArray, options: ColumnOptions) -> np.ndarray | None:
    """None if the column needs a closer look.

    >>> read_plain_numbers(pa.chunked_array([["1.5", "2"]]), ColumnOptions("x")).tolist()
    [1.5, 2.0]
    >>> read_plain_numbers(pa.chunked_array([["007", "2"]]), ColumnOptions("x"))
    """
    values = _finite_floats(text)
    if values is None or max(np.nanmax(values), -np.nanmin(values)) >= EXACT_IN_FLOAT:
        return None
    if options.kind is None and all_whole(values) and _may_hold_codes(text):
        return None
    if options.chosen_mark == "comma" and contains(text, ".").any():
        return None
    mark = options.chosen_mark or options.inherited_mark(".") or options.file_mark
    if points_may_group_thousands(text, mark):
        return None
    return as_integers_if_whole(values)


def _finite_floats(text: pa.ChunkedArray) -> np.ndarray | None:
    if text.null_count == len(text) or not matches(text[:FIRST_ROWS].drop_null(), PLAIN).all():
        return None
    try:
        values = text.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    # Arrow also casts the words nan and inf.
    if np.count_nonzero(np.isfinite(values)) + text.null_count < len(text):
        return None
    return values


def _may_hold_codes(text: pa.ChunkedArray) -> bool:
    return bool(perhaps_codes(text[:FIRST_ROWS]).any() or perhaps_codes(_starting_with_zero(text)).any())


def _starting_with_zero(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Spares the other cells a pattern match, which is slow."""
    return text.filter(pc.and_(pc.starts_with(text, "0"), pc.greater(pc.binary_length(text), 1)))


def points_may_group_thousands(text: pa.ChunkedArray, mark: DecimalMark) -> bool:
    """
    >>> column = pa.chunked_array([["1.250", "980"]])
    >>> points_may_group_thousands(column, "comma"), points_may_group_thousands(column, "point")
    (True, False)
    """
    if mark == "point" or not matches(text[:FIRST_ROWS].drop_null(), PERHAPS_THOUSANDS).all():
        return False
    return bool(contains(text, ".").any())
