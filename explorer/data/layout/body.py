"""Finds the table in a grid: its header, its rows and its columns. Start at `find_body`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..cells import QUOTED_AFTER_SPACE, Grid, TextRow, filled, name_key, pick_rows
from ..changes import LayoutChange, Log
from ..choices import NO_HEADER
from ..limits import MAX_ROWS, DataError, check_limit
from ..numerals import FileMarks, find_file_marks
from ..precedent import Precedent
from ..wording import amount_of, first_few, quoted_row, row_numbers
from .evidence import head_rows
from .footnotes import find_footnotes
from .header import has_header, is_units_row, survey_heading_rows
from .margins import kept_places
from .names import column_names, matched_names
from .stacked import split_tables, with_width_of
from .titles import first_table_row
from .totals import find_totals
from .widths import aligned_header, find_long_rows, report_short_rows, table_width

# The file's decimal mark is judged from its top left corner.
MARK_ROWS_SEEN = 30
MARK_COLUMNS_SEEN = 100

LEFT_OUT = {
    LayoutChange.SURVEY: "Left out {rows} of survey headings (row {numbers}).",
    LayoutChange.UNITS: "Left out {rows} of units, {units} (row {numbers}).",
    LayoutChange.REPEATED_HEADER: "Left out {rows} repeating the header (row {numbers}).",
    LayoutChange.FOOTNOTES: "Left out {rows} of notes (row {numbers}).",
    LayoutChange.TOTALS: "Left out {rows} of totals (row {numbers}).",
    LayoutChange.LONG_ROWS: "Left out {rows} with more than {cells} (row {numbers}).",
}


@dataclass
class Body:
    """The table's own cells, still as text."""

    columns: dict[str, pa.ChunkedArray]
    # Each column's place in the grid, which stays the same whatever the column is called.
    places: dict[str, int]
    row_ids: np.ndarray
    marks: FileMarks
    log: Log
    # As in Choices.
    header_row: int


@dataclass
class _Draft:
    """The table so far. Each step narrows it, and says so in the log."""

    grid: Grid
    # All blank, and with no position, if the table has no header.
    header: TextRow
    header_position: int | None
    # The positions of the rows that are still in, and the text of the first few under the headings.
    rows: np.ndarray
    head: list[TextRow]
    log: Log

    def leave_out(self, change: LayoutChange, found: Sequence[int] | np.ndarray, **fields: str) -> None:
        if not len(found):
            return
        positions = np.asarray(found)[np.isin(found, self.rows)]
        if not len(positions):
            return
        count = amount_of(len(positions), "row")
        text = LEFT_OUT[change].format(rows=count, numbers=row_numbers(positions), **fields)
        if self.log.allows(change, text):
            self.rows = self.rows[~np.isin(self.rows, positions)]


def find_body(grid: Grid, undone: frozenset[str], precedent: Precedent) -> Body:
    log = Log(undone, precedent.undone, remarks=list(grid.remarks))
    if grid.declared.verbatim:
        return _as_it_stands(grid, log)
    blank_rows = grid.positions_of([""] * len(grid.columns))
    rows = np.delete(np.arange(len(grid)), blank_rows)
    if not len(rows):
        raise DataError("The file is empty.")
    known_names = frozenset(map(name_key, precedent.columns))

    if grid.declared.header is not None:
        draft = _with_header_at(grid, rows, grid.declared.header, log)
        _settle_widths(draft)
    elif grid.declared.names:
        draft = _Draft(grid, list(grid.declared.names), None, rows, head_rows(grid, rows), log)
        _settle_widths(draft)
    else:
        if grid.header_row is None:
            draft = _take_header(*_main_table(grid, rows, known_names, log), known_names, log)
        else:
            draft = _take_chosen_header(grid, rows, grid.header_row, log)
        _leave_out_what_is_not_data(draft, precedent)
        _settle_widths(draft)
        _settle_blank_rows(draft, blank_rows)
    check_limit(len(draft.rows), MAX_ROWS, "rows")
    return _finish(draft, list(precedent.columns))


def _as_it_stands(grid: Grid, log: Log) -> Body:
    places = {column[0].as_py(): place for place, column in enumerate(grid.columns)}
    columns = {name: grid.columns[place][1:] for name, place in places.items()}
    return Body(columns, places, np.arange(1, len(grid)) + 1, FileMarks(), log, header_row=1)


def _leave_out_what_is_not_data(draft: _Draft, precedent: Precedent) -> None:
    if any(draft.header):
        _leave_out_survey_headings(draft)
        _leave_out_units(draft, precedent)
        _leave_out_repeated_headers(draft)
    draft.leave_out(LayoutChange.FOOTNOTES, find_footnotes(draft.grid, draft.rows, draft.head))
    draft.leave_out(LayoutChange.TOTALS, find_totals(draft.grid, draft.rows, draft.head, draft.log))


def _main_table(
    grid: Grid, rows: np.ndarray, known_names: frozenset[str], log: Log
) -> tuple[Grid, np.ndarray]:
    """Of several tables, the longest; or the first, if that was found by its column names."""
    has_gaps = rows[-1] - rows[0] >= len(rows)
    if not has_gaps:
        return grid, rows
    first = _take_header(grid, rows, known_names, Log(log.undone, log.inherited))
    tables = split_tables(grid, first.rows, first.header, first.head)
    if len(tables) == 1:
        return grid, rows
    tables[0] = rows[rows <= tables[0][-1]]  # With its titles and header, as the others are.
    main = tables[0] if _has_known_name(first.header, known_names) else max(tables, key=len)
    return _only(main, tables, grid, log)


def _only(main: np.ndarray, tables: list[np.ndarray], grid: Grid, log: Log) -> tuple[Grid, np.ndarray]:
    others = [f"{table[0] + 1} to {table[-1] + 1}" for table in tables if table is not main]
    text = f"Left out {amount_of(len(others), 'other table')} (rows {first_few(others)})."
    if log.allows(LayoutChange.OTHER_TABLES, text):
        return with_width_of(grid, main), main
    return grid, np.concatenate(tables)


def _has_known_name(row: TextRow, known_names: frozenset[str]) -> bool:
    return not known_names.isdisjoint(map(name_key, row))


def _take_header(grid: Grid, rows: np.ndarray, known_names: frozenset[str], log: Log) -> _Draft:
    head = head_rows(grid, rows)
    start = first_table_row(head, known_names)
    # Whether a row holds the first table's names says more than what was undone there.
    if _has_known_name(head[start], known_names):
        log.inherited -= {LayoutChange.TITLE}
    else:
        log.inherited -= {LayoutChange.NO_HEADER}
    text = f"Left out {amount_of(start, 'row')} above the table, from {quoted_row(head[0])}."
    if start and not log.allows(LayoutChange.TITLE, text):
        start = 0
    is_header = has_header(head[start], head[start + 1 :], known_names, log)
    return _with_header_at(grid, rows[start:], int(rows[start]) if is_header else None, log)


def _take_chosen_header(grid: Grid, rows: np.ndarray, header_row: int, log: Log) -> _Draft:
    """The table under the row that the user named, down to any other table."""
    if header_row == NO_HEADER:
        return _with_header_at(grid, rows[first_table_row(head_rows(grid, rows), frozenset()) :], None, log)
    position = header_row - 1
    if position not in rows:
        raise DataError(f"Row {header_row:,} is blank or past the end, so it cannot be the header.")
    if above := int(np.searchsorted(rows, position)):
        log.remarks.append(f"Left out {amount_of(above, 'row')} above the header.")
    draft = _with_header_at(grid, rows, position, log)
    tables = split_tables(grid, draft.rows, draft.header, draft.head)
    if len(tables) > 1:
        grid, below = _only(tables[0], tables, grid, log)
    else:
        grid, below = with_width_of(grid, rows[above:]), draft.rows
    return _with_header_at(grid, below, position, log)


def _with_header_at(grid: Grid, rows: np.ndarray, position: int | None, log: Log) -> _Draft:
    header = [""] * len(grid.columns) if position is None else grid.row(position)
    below = rows if position is None else rows[rows > position]
    return _Draft(grid, header, position, below, head_rows(grid, below), log)


def _leave_out_survey_headings(draft: _Draft) -> None:
    count = survey_heading_rows(draft.head)
    if count:
        draft.leave_out(LayoutChange.SURVEY, draft.rows[:count])
        # A question with several answers names its further columns in the next row.
        draft.header = [name or below for name, below in zip(draft.header, draft.head[0], strict=True)]
        draft.head = head_rows(draft.grid, draft.rows)


def _leave_out_units(draft: _Draft, precedent: Precedent) -> None:
    if not draft.head:
        return
    first, *below = draft.head
    if is_units_row(first, below) and not precedent.has_values(filled(first)):
        draft.leave_out(LayoutChange.UNITS, draft.rows[:1], units=quoted_row(first))


def _leave_out_repeated_headers(draft: _Draft) -> None:
    copies = draft.grid.positions_of(draft.header)
    draft.leave_out(LayoutChange.REPEATED_HEADER, copies[copies > draft.header_position])


def _settle_widths(draft: _Draft) -> None:
    grid = draft.grid
    width = table_width(draft.header, grid.width)
    long_rows = find_long_rows(grid, draft.rows, width)
    draft.leave_out(LayoutChange.LONG_ROWS, long_rows, cells=amount_of(width, "cell"))
    report_short_rows(grid, draft.rows, draft.log)
    if draft.header_position is not None:
        header = _without_hidden_quotes(draft.header, grid, draft.header_position)
        cells = grid.ragged.get(draft.header_position, grid.width)
        draft.header = aligned_header(grid, header, cells, draft.rows, draft.log)


def _without_hidden_quotes(header: TextRow, grid: Grid, position: int) -> TextRow:
    names = []
    for name, column in zip(header, grid.columns, strict=True):
        in_quotes = re.match(QUOTED_AFTER_SPACE, column[position].as_py() or "")
        names.append(in_quotes[1] if in_quotes else name)
    return names


def _settle_blank_rows(draft: _Draft, blank_rows: np.ndarray) -> None:
    """Blank rows were never in. Those within the table are listed, and come back if that is undone."""
    if not len(draft.rows):
        return
    within = blank_rows[(blank_rows > draft.rows[0]) & (blank_rows < draft.rows[-1])]
    text = f"Left out {amount_of(len(within), 'blank row')}."
    if len(within) and not draft.log.allows(LayoutChange.BLANK_ROWS, text):
        draft.rows = np.union1d(draft.rows, within)


def _finish(draft: _Draft, expected_names: list[str]) -> Body:
    grid, header, log = draft.grid, draft.header, draft.log
    columns = pick_rows(grid.columns, draft.rows)
    places = kept_places(header, columns, grid.width, log)
    names = column_names({place: header[place] for place in places}, log)
    if expected_names:
        names = matched_names(names, any(header), expected_names, log)
    corner = []
    for place in places[:MARK_COLUMNS_SEEN]:
        corner.append([row[place] for row in draft.head[:MARK_ROWS_SEEN]])
    place_of = dict(zip(names, places, strict=True))
    return Body(
        columns={name: columns[place] for name, place in place_of.items()},
        places=place_of,
        row_ids=draft.rows + 1,
        marks=find_file_marks(corner, grid.separator),
        log=log,
        header_row=NO_HEADER if draft.header_position is None else draft.header_position + 1,
    )
