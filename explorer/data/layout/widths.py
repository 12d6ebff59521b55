"""Rows, and headers, that have more or fewer cells than the rest."""

import numpy as np
import pyarrow.compute as pc

from ..cells import Grid, TextRow, filled, mask_of, pick_rows, trimmed
from ..changes import LayoutChange, Log
from ..formats.dialects import SPACES
from ..limits import DataError
from ..wording import amount_of, quoted, row_numbers
from .margins import is_blank, is_index

# More long rows than this are no accident, and leaving them out would bias the table.
MOST_LONG_ROW_SHARE = 0.1


def table_width(header: TextRow, usual_width: int) -> int:
    """A named column belongs to the table even if most rows stop before it.

    >>> table_width(["a", "b", "c", ""], usual_width=2)
    3
    """
    named_width = max((place + 1 for place, name in enumerate(header) if name), default=0)
    return max(usual_width, named_width)


def find_long_rows(grid: Grid, rows: np.ndarray, width: int) -> np.ndarray:
    """Rows with values past the last column, whose other values may have been pushed along."""
    overflows = np.zeros(len(grid), dtype=bool)
    for column in grid.columns[width:]:
        overflows |= mask_of(pc.not_equal(trimmed(column), ""))
    if not overflows.any():
        return rows[:0]
    long = rows[overflows[rows]]
    if len(long) and (len(long) > MOST_LONG_ROW_SHARE * len(rows) or grid.separator == SPACES):
        raise _ragged_row_error(grid, int(long[0]), width)
    return long


def report_short_rows(grid: Grid, rows: np.ndarray, log: Log) -> None:
    """Between spaces an empty cell leaves no trace, so there a short row is an error."""
    positions = [position for position, cells in grid.ragged.items() if cells < grid.width]
    short = np.intersect1d(positions, rows, assume_unique=True).tolist() if positions else []
    if not short:
        return
    if grid.separator == SPACES:
        raise _ragged_row_error(grid, short[0], grid.width)
    count = amount_of(len(short), "short row")
    log.remarks.append(f"The last cells are missing in {count} (row {row_numbers(short)}).")


def _ragged_row_error(grid: Grid, position: int, width: int) -> DataError:
    text = quoted(grid.separator.join(filled(grid.row(position))))
    problem = f"Row {position + 1}, {text}, has {grid.ragged[position]} cells, not {width}."
    if grid.separator == SPACES:
        return DataError(f"{problem} Separate the columns with commas or tabs.")
    return DataError(f"{problem} Put quotes around a value that contains the separator.")


def aligned_header(grid: Grid, header: TextRow, cells: int, rows: np.ndarray, log: Log) -> TextRow:
    """The header, which has this many cells in the file, lined up with the rows."""
    width = grid.width
    if is_commented_header(header, cells, width):
        return [*header[1:], ""]
    if not len(rows):
        return header
    if cells > width and grid.separator == SPACES:
        return with_long_last_name(header, cells, width, log)
    # A title that was made the header is bound to be short.
    if cells < width and LayoutChange.TITLE not in log.skipped:
        return _aligned_short_header(grid, header, cells, rows)
    return header


def is_commented_header(header: TextRow, cells: int, width: int) -> bool:
    """NumPy writes its header as a comment.

    >>> is_commented_header(["#", "x", "y"], cells=3, width=2)
    True
    """
    return cells == width + 1 and header[0] == "#"


def with_long_last_name(header: TextRow, cells: int, width: int, log: Log) -> TextRow:
    """Between spaces, a header's extra words are taken to belong to the last name.

    >>> with_long_last_name(["Sky", "Play", "Tennis"], cells=3, width=2, log=Log())
    ['Sky', 'Play Tennis', '']
    """
    last_name = " ".join(header[width - 1 : cells])
    text = f"The header has extra words; took {quoted(last_name)} as the last name."
    if not log.allows(LayoutChange.LONG_HEADER, text):
        return header
    padding = [""] * (len(header) - width)
    return [*header[: width - 1], last_name, *padding]


def _aligned_short_header(grid: Grid, header: TextRow, cells: int, rows: np.ndarray) -> TextRow:
    first_column, last_column = pick_rows([grid.columns[0], grid.columns[grid.width - 1]], rows)
    if is_blank(last_column):  # Only the rows end in a separator.
        return header
    if cells == grid.width - 1 and is_index(first_column):  # R gives its row names no heading.
        return ["", *header[:-1]]
    raise DataError(
        f"The header has {amount_of(cells, 'name')}, but row {rows[0] + 1} has {grid.width} cells. "
        "Name every column, and put quotes around a value that contains the separator."
    )
