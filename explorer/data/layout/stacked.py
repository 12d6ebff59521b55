"""Further tables below the first, such as a summary or a key to the codes."""

from dataclasses import replace

import numpy as np

from ..cells import MISSING_WORDS, Grid, TextRow, filled, name_key
from ..kinds import Kind
from .evidence import column_values, mostly_numbers, weigh

# A double-spaced file has a gap at every row, so only the first and last few gaps are looked at.
GAPS_SEEN = 10
ROWS_SEEN = 12
GAP_MARKS = frozenset([*MISSING_WORDS, "-"])


def split_tables(grid: Grid, rows: np.ndarray, header: TextRow, head: list[TextRow]) -> list[np.ndarray]:
    """`rows`, cut wherever another header follows a blank row. `head` holds the first few of them."""
    gaps = indexes_after_gaps(rows)
    starts: list[int] = []
    above: list[TextRow] = []
    for gap in np.union1d(gaps[:GAPS_SEEN], gaps[-GAPS_SEEN:]).tolist():
        block = grid.rows(rows[gap : gap + ROWS_SEEN])
        titles = count_titles(block)
        top_rows = titles + 1  # With the header.
        is_within_last_top = bool(starts) and gap <= starts[-1] + top_rows
        if top_rows >= len(block) or is_within_last_top:
            continue
        later_gaps = gaps[gaps > gap + top_rows]
        end = later_gaps[0] if len(later_gaps) else len(rows)
        heading, *below = block[titles : end - gap]
        if not has_same_names(heading, header) and heads_a_table(heading, above or head[:gap], below):
            starts.append(gap)
            header, above = heading, below
    return np.split(rows, starts)


def with_width_of(grid: Grid, rows: np.ndarray) -> Grid:
    """The grid with the width of one table's rows, which may not be the file's usual width."""
    widths = np.full(len(grid), grid.width)
    widths[list(grid.ragged)] = list(grid.ragged.values())
    width = int(np.bincount(widths[rows]).argmax())
    positions = np.flatnonzero(widths != width)
    ragged = dict(zip(positions.tolist(), widths[positions].tolist(), strict=True))
    return replace(grid, width=width, ragged=ragged)


def indexes_after_gaps(rows: np.ndarray) -> np.ndarray:
    """Which rows follow a blank one. A gap after the very first does not count: one row is no table.

    >>> indexes_after_gaps(np.array([1, 3, 4, 7, 8])).tolist()
    [3]
    """
    indexes = np.flatnonzero(np.diff(rows) > 1) + 1
    return indexes[indexes > 1]


def count_titles(rows: list[TextRow]) -> int:
    """
    >>> count_titles([["Summary", ""], ["group", "mean"]])
    1
    """
    for index, row in enumerate(rows):
        if len(filled(row)) > 1:
            return index
    return len(rows)


def has_same_names(row: TextRow, header: TextRow) -> bool:
    """
    >>> has_same_names(["SKY", "Play"], ["sky", "play"])
    True
    """
    return list(map(name_key, row)) == list(map(name_key, header))


def heads_a_table(row: TextRow, above: list[TextRow], below: list[TextRow]) -> bool:
    """A blank row often just sets groups of rows apart, so new words alone are not enough.

    >>> above = [["cat", "purr"], ["cat", "purr"]]
    >>> heads_a_table(["pet", "count"], above, [["cat", "2"]])
    True
    >>> heads_a_table(["dog", "bark"], above, [["cow", "moo"]])
    False
    """
    if leaves_column_unnamed(row, below) or holds_data(row, above, below):
        return False
    against_above, against_below = weigh(row, above), weigh(row, below)
    stands_out = [against_above.mostly_names(row), against_below.mostly_names(row)]
    if column_kinds(above) == column_kinds(below):
        return all(stands_out)
    return against_below.words_over_numbers > 0 or (any(stands_out) and len(below) > 1)


def leaves_column_unnamed(row: TextRow, below: list[TextRow]) -> bool:
    """Only the first column, of row labels, may have values but no name.

    >>> leaves_column_unnamed(["", "n"], [["a", "1"]]), leaves_column_unnamed(["n", ""], [["1", "a"]])
    (False, True)
    """
    return any(column_values(below, place) for place in range(1, len(row)) if not row[place])


def holds_data(row: TextRow, above: list[TextRow], below: list[TextRow]) -> bool:
    """The row has a number, a mark for a missing value, or a value found above or below it.

    >>> holds_data(["unknown", "?"], [["cat", "1"]], [["dog", "2"]])
    True
    """
    if row in below or GAP_MARKS.intersection(row):
        return True
    against_below = weigh(row, below)
    return bool(against_below.numbers or against_below.repeated or weigh(row, above).repeated)


def column_kinds(rows: list[TextRow]) -> list[Kind | None]:
    """
    >>> column_kinds([["1", "sun", ""]])
    ['number', 'category', None]
    """
    kinds: list[Kind | None] = []
    for column in zip(*rows, strict=True):
        cells = filled(list(column))
        if cells:
            kinds.append("number" if mostly_numbers(cells) else "category")
        else:
            kinds.append(None)
    return kinds
