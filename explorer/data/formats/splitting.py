"""Splits text into cells, once the dialect is known. Arrow reads the rows of the usual width."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..cells import Grid, text_columns
from ..limits import MAX_CELLS, MAX_ROWS, DataError, check_shape
from .dialects import Dialect, unescaped
from .lines import count_filled_lines, count_lines, head_lines, rewritten

# Rows are padded to one width, and the padding takes memory though it takes no room in the file.
FREE_CELLS = 30_000_000
CELLS_PER_FILE_BYTE = 2
# Each row of another width is split in Python, at about 300 bytes of memory a row.
FREE_RAGGED_ROWS = 1_000_000
FILE_BYTES_PER_RAGGED_ROW = 20
# A line of one cell is more likely a title or a note than a row.
ONE_CELL_VOTE = 0.1
# Arrow reads in blocks. A row must fit in one, and wide files are quicker in large ones.
SMALLEST_BLOCK_BYTES = 1 << 20
BLOCK_BYTES_PER_COLUMN = 1 << 14


def split_cells(data: bytes, dialect: Dialect, width: int | None = None) -> Grid:
    """`width` is the number of cells in a row, if the format declares it."""
    data = unescaped(data, dialect)
    if not data.endswith((b"\n", b"\r")):
        data += b"\n"
    if width is None:
        head = _split_in_python("\n".join(head_lines(data)), dialect)
        if not head:
            raise DataError("The file is empty.")
        width = usual_width([len(row) for row in head])
    _check_size(data, dialect, width)
    try:
        grid = Grid(_split_in_arrow(data, dialect, width), dialect.separator, width)
    except pa.ArrowInvalid:
        grid = _split_ragged(data, dialect, width)
    if dialect.quote and leaves_quote_open(grid.row(len(grid) - 1), data, dialect.quote):
        raise DataError(f"Row {len(grid)} opens a quote that is never closed. Close it or remove it.")
    return grid


def usual_width(widths: list[int]) -> int:
    """The commonest number of cells on a line. The first line breaks a tie.

    >>> usual_width([1, 1, 1, 3, 3]), usual_width([2, 3])
    (3, 2)
    """
    votes = {}
    for width, lines in Counter(widths).items():
        votes[width] = lines if width > 1 else lines * ONE_CELL_VOTE
    return max(votes, key=lambda width: (votes[width], width == widths[0]))


def leaves_quote_open(last_row: list[str], data: bytes, quote: str) -> bool:
    r"""An open quote swallows the rest of the file into one cell.

    >>> leaves_quote_open(["q", "y\nr,n"], b'q,"y\nr,n', '"')
    True
    """
    has_line_break = any("\r" in cell or "\n" in cell for cell in last_row)
    return has_line_break and data.count(quote.encode()) % 2 == 1


def is_mostly_padding(cells: int, file_bytes: int) -> bool:
    """A cell that the file really holds takes at least the byte of its separator.

    >>> is_mostly_padding(cells=100_000_000, file_bytes=300_000)
    True
    """
    return cells > max(FREE_CELLS, CELLS_PER_FILE_BYTE * file_bytes)


def _check_size(data: bytes, dialect: Dialect, width: int) -> None:
    # Lines are quick to count, and are never fewer than rows.
    lines = rows = count_lines(data)
    if lines > MAX_ROWS or lines * width > min(MAX_CELLS, len(data)):
        if quote := dialect.quote:
            quoted_cell = (
                rf"(?m)(^|{re.escape(dialect.separator)}){quote}(?:[^{quote}]|{quote}{quote})*{quote}"
            )
            data_lines = rewritten(data, (quoted_cell, r"\1x"))
        else:
            data_lines = data
        lines, rows = count_lines(data_lines), count_filled_lines(data_lines)
    check_shape(rows, width)
    if is_mostly_padding(lines * width, len(data)):
        raise DataError(
            f"The file has {lines:,} lines for {width:,} columns, but most are blank or short, "
            "which takes too much memory. Delete the lines that are not rows of the table."
        )


def _split_in_python(text: str, dialect: Dialect) -> list[list[str]]:
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=dialect.separator,
            skipinitialspace=True,
            quotechar=dialect.quote or None,
            quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        )
        return list(reader)
    except (csv.Error, ValueError) as error:
        raise DataError(f"The text cannot be split into cells: {error}. Is a quote left open?") from error


def _split_in_arrow(
    data: bytes,
    dialect: Dialect,
    width: int,
    on_ragged_row: Callable[[arrow_csv.InvalidRow], str] | None = None,
) -> list[pa.ChunkedArray]:
    """The rows that have `width` cells. Any other is an error, unless `on_ragged_row` skips it."""
    names = [str(place) for place in range(width)]
    reading = arrow_csv.ReadOptions(
        column_names=names,
        use_threads=on_ragged_row is None,  # Arrow numbers the ragged rows only on one thread.
        block_size=max(SMALLEST_BLOCK_BYTES, width * BLOCK_BYTES_PER_COLUMN),
    )
    parsing = arrow_csv.ParseOptions(
        delimiter=dialect.separator,
        quote_char=dialect.quote or False,
        newlines_in_values=bool(dialect.quote),
        ignore_empty_lines=False,
        invalid_row_handler=on_ragged_row,
    )
    converting = arrow_csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()),
        null_values=[""],
        strings_can_be_null=True,
        check_utf8=False,
    )
    return arrow_csv.read_csv(pa.BufferReader(data), reading, parsing, converting).columns


def _split_ragged(data: bytes, dialect: Dialect, width: int) -> Grid:
    columns, lines = _set_ragged_lines_aside(data, dialect, width)
    rows = {}
    for position, line in lines.items():
        parsed = _split_in_python(line, dialect)
        rows[position] = parsed[0] if parsed else []
    ragged = {position: len(row) for position, row in rows.items() if len(row) != width}
    height = len(columns[0]) + len(rows)
    widest = max([width, *ragged.values()])
    check_shape(len(rows), widest)
    if is_mostly_padding(height * widest, len(data)):
        longest = max(rows, key=lambda position: len(rows[position]))
        raise DataError(
            f"Row {longest + 1} has {widest:,} cells, not {width:,}, which takes too much memory. "
            "Shorten it or delete it."
        )
    return Grid(_with_rows_put_back(columns, rows, widest), dialect.separator, width, ragged)


def _set_ragged_lines_aside(
    data: bytes, dialect: Dialect, width: int
) -> tuple[list[pa.ChunkedArray], dict[int, str]]:
    """The columns of the regular rows, and the text of each other row by its position."""
    lines: dict[int, str] = {}
    limit = max(FREE_RAGGED_ROWS, len(data) // FILE_BYTES_PER_RAGGED_ROW)

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        lines[row.number - 1] = row.text
        return "skip" if len(lines) <= limit else "error"

    try:
        return _split_in_arrow(data, dialect, width, set_aside), lines
    except pa.ArrowInvalid as error:
        if len(lines) > limit:
            raise DataError(
                f"Over {limit:,} rows do not have {width:,} cells, as the first rows do. "
                "Give every row the same number of cells."
            ) from error
        raise DataError("A row is over a megabyte long. Is a quote left open?") from error


def _with_rows_put_back(
    columns: list[pa.ChunkedArray], rows: dict[int, list[str]], widest: int
) -> list[pa.ChunkedArray]:
    """Appends the rows to the columns, and then sorts them into their positions."""
    regular_count = len(columns[0])
    columns += [pa.chunked_array([pa.nulls(regular_count, pa.string())])] * (widest - len(columns))
    regular_rows_before = np.fromiter(rows, np.int64) - np.arange(len(rows))
    appended = regular_count + np.arange(len(rows))
    order = pa.array(np.insert(np.arange(regular_count), regular_rows_before, appended))
    # In place, so that only one column at a time is held twice.
    for place, extra in enumerate(text_columns(list(rows.values()), widest)):
        columns[place] = pa.chunked_array([*columns[place].chunks, extra]).take(order)
    return columns
