"""One sheet of an Excel or OpenDocument workbook, as cells of text."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import cast

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from ..cells import MISSING_WORDS, Grid, name_key, text_columns
from ..limits import MOST_TITLE_ROWS, DataError
from ..wording import ITEMS_SHOWN, amount_of, quoted
from .extent import CellRange, Extent
from .footprint import Footprint, limit_passed
from .oddities import Oddities
from .survey import ZIP_MAGIC, Survey, survey_of

XLS_MAGIC = b"\xd0\xcf\x11\xe0"
# Cells are held as Python objects only this many at a time.
BATCH_CELLS = 400_000
MOST_BATCH_ROWS = 20_000
# A sheet is dwarfed by one that is this many times its size.
DWARFING_RATIO = 3
# A single column is more likely prose than data.
ONE_COLUMN_WEIGHT = 0.1


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_MAGIC, XLS_MAGIC))


def read_workbook(data: bytes, name: str | None, expected: Sequence[str]) -> Grid:
    """The named sheet, or else the main one of those that hold the most `expected` column names."""
    with _failures_as_data_errors():
        survey = survey_of(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(survey.content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        if name is None:
            wanted = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
        elif name in names:
            wanted = [name]
        else:
            raise DataError(f"The workbook has no sheet named {quoted(name)}.")
        refusals = [survey.refusals[each] for each in wanted if each in survey.refusals]
        loaded = [
            book.get_sheet_by_name(each, load_merged_cells=survey.merges is None)
            for each in wanted
            if each not in survey.refusals
        ]
        # A cover or an empty sheet is no stand-in for the one that was refused.
        if refusals and not any(each.height > 1 and each.width > 1 for each in loaded):
            raise DataError(refusals[0])
        candidates = _best_matches(loaded, expected)
        sheet = candidates[main_sheet([(each.height, each.width) for each in candidates])]
        grid = _sheet_grid(sheet, survey, len(data))
    grid.sheets, grid.sheet = names, sheet.name
    if len(names) > 1:
        grid.remarks[:0] = [
            f"Read the sheet {quoted(sheet.name)}, one of {len(names)}.",
            *refusals[:ITEMS_SHOWN],
        ]
    return grid


@contextmanager
def _failures_as_data_errors() -> Iterator[None]:
    try:
        yield
    except DataError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # A panic in calamine is not an Exception.
        raise DataError(
            "This file is damaged, has a password, or is an archive or document rather than a workbook. "
            "Save the table as CSV or .xlsx."
        ) from error


def _best_matches(sheets: list[CalamineSheet], expected: Sequence[str]) -> list[CalamineSheet]:
    keys = set(map(name_key, expected))
    if not keys:
        return sheets

    def names_found(sheet: CalamineSheet) -> int:
        most = 0
        for row in sheet.to_python(nrows=MOST_TITLE_ROWS):
            row_keys = {name_key(cell_text(value)) for value in row}
            most = max(most, len(keys & row_keys))
        return most

    found = [names_found(sheet) for sheet in sheets]
    return [sheet for sheet, count in zip(sheets, found, strict=True) if count == max(found)]


def main_sheet(shapes: list[tuple[int, int]]) -> int:
    """Of sheets with these heights and widths, the first that is not dwarfed, as a cover or notes are.

    >>> main_sheet([(20, 1), (100, 5), (150, 5)])
    1
    """
    sizes = [height * max(width - 1, ONE_COLUMN_WEIGHT) for height, width in shapes]
    return next(index for index, size in enumerate(sizes) if DWARFING_RATIO * size >= max(sizes))


def _sheet_grid(sheet: CalamineSheet, survey: Survey, file_bytes: int) -> Grid:
    oddities = survey.oddities.get(sheet.name, Oddities())
    if not sheet.height or sheet.start is None:
        raise DataError(" ".join([f"The sheet {quoted(sheet.name)} is empty.", *oddities.formula_remarks()]))
    # An .xls or .xlsb sheet may be larger than it declared.
    if passed := limit_passed(Extent(sheet.height, sheet.width)):
        raise DataError(f"The sheet {quoted(sheet.name)} has {passed}.")
    ranges = sheet.merged_cell_ranges if survey.merges is None else survey.merges.get(sheet.name)
    merges = _MergedCells(sheet.name, _downward_merges(sheet, ranges or ()), file_bytes)
    rows = merges.fill_in(_text_rows(sheet))
    batch_rows = min(BATCH_CELLS // sheet.width, MOST_BATCH_ROWS)
    batches = []
    while batch := list(islice(rows, batch_rows)):
        batches.append(text_columns(batch, sheet.width))
    grid = Grid([pa.chunked_array(chunks) for chunks in zip(*batches, strict=True)], width=sheet.width)
    if merges.copies.filled:
        cells = amount_of(merges.copies.filled, "cell")
        grid.remarks.append(f"Filled in {cells} merged with the cell above.")
    top, left = (place + 1 for place in sheet.start)
    grid.remarks += oddities.formula_remarks()
    grid.remarks += oddities.hidden_remarks(range(top, top + sheet.height), range(left, left + sheet.width))
    return grid


def _text_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    for values in cast(Iterator[list], sheet.iter_rows(preserve_errors=True)):
        yield [value if type(value) is str else cell_text(value) for value in values]


class _MergedCells:
    """A value merged down several rows is stored in the first only."""

    def __init__(self, sheet_name: str, starts: dict[int, list[tuple[int, int]]], file_bytes: int) -> None:
        self.sheet_name = sheet_name
        self.starts = starts
        self.file_bytes = file_bytes
        self.copies = Extent()

    def fill_in(self, rows: Iterator[list[str]]) -> Iterator[list[str]]:
        running: dict[int, tuple[int, str]] = {}
        for position, cells in enumerate(rows):
            for column, (last_row, text) in list(running.items()):
                cells[column] = text
                if position == last_row:
                    del running[column]
            for column, last_row in self.starts.get(position, ()):
                self._reserve(cells[column], last_row - position)
                running[column] = last_row, cells[column]
            yield cells

    def _reserve(self, text: str, count: int) -> None:
        self.copies.filled += count
        self.copies.text_bytes += count * len(text.encode())
        if fault := Footprint(self.file_bytes, [self.copies]).fault():
            raise DataError(f"The sheet {quoted(self.sheet_name)} {fault}")


def _downward_merges(sheet: CalamineSheet, ranges: Iterable[CellRange]) -> dict[int, list[tuple[int, int]]]:
    """For each row, the column and the last row of each one-column merged range that starts in it."""
    first_row, left = sheet.start or (0, 0)
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, right) in ranges:
        last_row = min(bottom, first_row + sheet.height - 1)
        if column == right and 0 <= column - left < sheet.width and last_row > top:
            merges.setdefault(top, []).append((column - left, last_row))
    return merges


def cell_text(value: object) -> str:
    """A cell's value as the spreadsheet would show it.

    >>> cell_text(3.0), cell_text(True), cell_text(datetime.datetime(2024, 1, 2))
    ('3', 'TRUE', '2024-01-02')
    """
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, CellError):
        # A rare error must still be read as missing.
        return value.value if value.value in MISSING_WORDS else "#ERROR!"
    return str(value)
