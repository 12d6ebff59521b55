"""The few records of a binary .xlsb workbook that say which sheets it has and how far they reach."""

import struct
from collections.abc import Iterator

from .extent import Extent, declared_extent

ROW_RECORD = 0
# Record 1 is a cell that has a format but no value.
VALUE_RECORDS = range(2, 12)
DIMENSIONS_RECORD = 148
SHEET_RECORD = 156
SHEET_RECORD_LINK_AT = 8
NO_TEXT = 0xFFFFFFFF


def sheet_links(book: bytes) -> dict[str, str]:
    """For each sheet, the id of the link to its part."""
    links = {}
    for kind, start in _records(book):
        if kind == SHEET_RECORD:
            link, after = _text(book, start + SHEET_RECORD_LINK_AT)
            name, _ = _text(book, after)
            links[name] = link
    return links


def xlsb_declared_extent(sheet_start: bytes, sheet_bytes: int) -> Extent | None:
    """The size that a sheet declares, which includes its formatted empty cells."""
    for kind, start in _records(sheet_start):
        if kind == DIMENSIONS_RECORD:
            _, last_row, _, last_column = struct.unpack_from("<4I", sheet_start, start)
            return declared_extent(last_row + 1, last_column + 1, sheet_bytes)
        if kind == ROW_RECORD:
            break
    return None


def xlsb_extent(sheet: bytes) -> Extent:
    extent = Extent()
    row = 0
    for kind, start in _records(sheet):
        if kind == ROW_RECORD:
            (row,) = struct.unpack_from("<I", sheet, start)
        elif kind in VALUE_RECORDS:
            (column,) = struct.unpack_from("<I", sheet, start)
            extent.add(row + 1, column + 1, 1)
    return extent


def _records(part: bytes) -> Iterator[tuple[int, int]]:
    """The kind of each record, and where its content starts."""
    at = 0
    while at < len(part):
        kind, at = _number(part, at)
        size, at = _number(part, at)
        yield kind, at
        at += size


def _number(part: bytes, at: int) -> tuple[int, int]:
    """A number and the place after it. Each byte holds seven bits, and its eighth says that more follow."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte = part[at]
        at += 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number, at


def _text(part: bytes, at: int) -> tuple[str, int]:
    (length,) = struct.unpack_from("<I", part, at)
    start = at + 4
    end = start if length == NO_TEXT else start + 2 * length
    return part[start:end].decode("utf-16-le", errors="replace"), end
