"""Unnamed columns that are no part of the table: blank ones, an index, and notes in the margin."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from ..cells import TextRow, matches, trimmed
from ..changes import LayoutChange, Log
from ..wording import amount_of

# Empty, or the name that pandas gives to an empty heading.
NO_NAME = re.compile(r"|Unnamed: \d+(\.\d+)?")
FRACTION = r"^\s*-?\d*[.,]\d+\s*$"
INDEX_ROWS_SEEN = 100


def kept_places(header: TextRow, columns: list[pa.ChunkedArray], width: int, log: Log) -> list[int]:
    """The places of the table's own columns. A named column always stays."""
    places = range(len(header))
    named = [place for place in places if not NO_NAME.fullmatch(header[place])]
    unnamed = sorted(set(places).difference(named))
    blank = {place for place in unnamed if is_blank(columns[place])}
    # Past the usual width, a blank column is only the padding of a long row.
    dropped = {place for place in blank if place >= width}

    def leave_out(change: LayoutChange, found: list[int], sentence: str, noun: str) -> None:
        if found and log.allows(change, sentence.format(columns=amount_of(len(found), noun))):
            dropped.update(found)

    leave_out(LayoutChange.BLANK_COLUMNS, sorted(blank - dropped), "Left out {columns}.", "blank column")
    if named:
        left = [place for place in range(named[0]) if place not in blank]
        index = [place for place in left if is_index(columns[place])]
        leave_out(LayoutChange.INDEX, index, "Left out {columns} of row labels.", "unnamed column")
        right = [place for place in range(named[-1] + 1, width) if place not in blank]
        notes = [place for place in right if is_mostly_empty(columns[place])]
        leave_out(LayoutChange.MARGIN, notes, "Left out {columns} of side notes.", "unnamed column")
    return [place for place in places if place not in dropped] or [0]


def is_blank(text: pa.ChunkedArray) -> bool:
    """
    >>> is_blank(pa.chunked_array([[None, " "]]))
    True
    """
    return not any(pc.any(pc.not_equal(trimmed(chunk), "")).as_py() for chunk in text.chunks)


def is_index(text: pa.ChunkedArray) -> bool:
    """Every row has its own label, and the labels are not measurements.

    >>> is_index(pa.chunked_array([["0", "1"]])), is_index(pa.chunked_array([["0.5", "1.5"]]))
    (True, False)
    """
    if len(text) == 0 or matches(text[:INDEX_ROWS_SEEN], FRACTION).any():
        return False
    return pc.count_distinct(text).as_py() == len(text)


def is_mostly_empty(text: pa.ChunkedArray) -> bool:
    """
    >>> is_mostly_empty(pa.chunked_array([["check this", None, None]]))
    True
    """
    return text.null_count > len(text) / 2
