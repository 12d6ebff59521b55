"""Lines of prose at the foot of a table, and comment lines within it."""

import re

import numpy as np

from ..cells import Grid, TextRow, filled
from ..numerals import is_number
from .evidence import column_values

OPENING = re.compile(r"[#*©]|\(?\d+ (rows?|records?)|(source|note|generated|exported|end of)s?\b", re.I)
FEWEST_ROWS = 3
LAST_ROWS_SEEN = 12
MOST_COMMENT_LINES = 10_000
# Four words make a sentence rather than a value.
SPACES_IN_SENTENCE = 3


def find_footnotes(grid: Grid, rows: np.ndarray, head: list[TextRow]) -> list[int]:
    """The positions of the notes among `rows`, whose first few are `head`."""
    # In a table of one column, every row is a lone cell.
    if len(rows) < FEWEST_ROWS or all(len(filled(row)) < 2 for row in head):
        return []
    return sorted({*_closing_notes(grid, rows, head), *_comment_lines(grid, rows)})


def _closing_notes(grid: Grid, rows: np.ndarray, head: list[TextRow]) -> list[int]:
    """From the last row upwards, until one is data."""
    positions = rows[-LAST_ROWS_SEEN:].tolist()
    tail = grid.rows(positions)
    found = []
    for index in range(len(tail) - 1, 0, -1):
        row, position = tail[index], positions[index]
        follows_blank_row = position - positions[index - 1] > 1
        is_set_apart = follows_blank_row or position in grid.ragged
        is_note = announces_a_note(row, grid.width) or is_prose(row, is_set_apart)
        if not is_note or starts_with_common_value(row, head):
            break
        found.append(position)
    return found


def _comment_lines(grid: Grid, rows: np.ndarray) -> list[int]:
    lone = [position for position, cells in grid.ragged.items() if cells == 1 and position >= rows[0]]
    lone = lone[:MOST_COMMENT_LINES]
    return [position for position, row in zip(lone, grid.rows(lone), strict=True) if row[0].startswith("#")]


def announces_a_note(row: TextRow, width: int) -> bool:
    """It opens as notes do, and fills at most half of the table's width.

    >>> announces_a_note(["Source: us", "", ""], 3), announces_a_note(["Source", "7", "no"], 3)
    (True, False)
    """
    cells = filled(row)
    return bool(OPENING.match(cells[0])) and len(cells) <= max(width / 2, 1)


def is_prose(row: TextRow, is_set_apart: bool) -> bool:
    """One cell of words, which is a sentence or stands apart from the rows above.

    >>> is_prose(["All figures are rounded", ""], False), is_prose(["sunny", ""], False)
    (True, False)
    """
    cells = filled(row)
    if len(cells) != 1 or is_number(cells[0]):
        return False
    return is_set_apart or cells[0].count(" ") >= SPACES_IN_SENTENCE


def starts_with_common_value(row: TextRow, head: list[TextRow]) -> bool:
    """
    >>> starts_with_common_value(["Note", ""], [["Note", "1"], ["Memo", "2"], ["Note", ""]])
    True
    """
    first_cell = filled(row)[0]
    return column_values(head, row.index(first_cell)).count(first_cell) > 1
