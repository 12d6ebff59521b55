"""A table as its users see it, and the two ways to read one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from .cells import TextRow, trimmed
from .changes import Change, LayoutChange
from .choices import Choices
from .download import AS_WRITTEN, csv_bytes
from .first_table import precedent_of_frame, precedent_of_reading
from .formats import read_grid
from .formats.orange import add_name_prefix
from .kinds import TEXT_KINDS, values_kind
from .limits import MOST_TITLE_ROWS, DataError
from .notes import ordered_notes
from .numerals import DecimalMark
from .precedent import Precedent
from .reading import GridReader, Progress, Reading, Source, open_source, read_with_choices
from .roles.target import default_target
from .values.columns import normalize_timestamp

NO_CHOICES = Choices()


@dataclass(frozen=True, eq=False)
class Table:
    """`notes` holds every change in force and every remark, with those that affect the tree first."""

    frame: pd.DataFrame
    row_ids: np.ndarray
    notes: list[str]
    changes: list[Change]
    sheets: list[str]
    sheet: str | None
    choices: Choices
    _reading: Reading = field(repr=False)

    @cached_property
    def target(self) -> str:
        """The column that the file declares as its class, or else the best guess."""
        return self.declared_target or default_target(self.frame, self.declared_unused)

    @property
    def declared_target(self) -> str | None:
        declared = self._reading.file.grid.declared.target
        return next((name for name, place in self._reading.body.places.items() if place == declared), None)

    @property
    def declared_unused(self) -> dict[str, str]:
        """The columns that the file keeps out of learning, each with the reason."""
        unused = self._reading.file.grid.declared.unused
        return {name: unused[place] for name, place in self._reading.body.places.items() if place in unused}

    @property
    def content(self) -> bytes:
        """The file as it was given."""
        return self._reading.file.content

    @property
    def non_ascii_words(self) -> list[str]:
        """A few words as they were decoded. Empty for a file that was detected to be Unicode."""
        return self._reading.file.grid.non_ascii_words

    @property
    def read_as(self) -> Choices:
        """The choices, with the reader's answer to each that was left open and applies to this file."""
        grid, body = self._reading.file.grid, self._reading.body
        marks: list[DecimalMark | None] = [column.decimal_mark for column in self._reading.columns.values()]
        usual_mark: Literal["point", "comma"] = (
            "comma" if marks.count("comma") > marks.count("point") else "point"
        )
        is_declared = grid.declared.header is not None
        return replace(
            self.choices,
            sheet=grid.sheet,
            encoding=grid.encoding or None,
            separator=grid.separator if grid.encoding and grid.separator and not is_declared else None,
            header_row=None if is_declared else body.header_row,
            decimal_mark=None if grid.declared.verbatim else self.choices.decimal_mark or usual_mark,
        )

    def top_rows(self) -> dict[int, TextRow]:
        """The file's first rows that are not blank, by number: those that could be the header."""
        grid = self._reading.file.grid
        positions = set(range(min(len(grid), 5 * MOST_TITLE_ROWS)))
        positions |= {self._reading.body.header_row - 1} - {-1}
        rows = zip(sorted(positions), grid.rows(sorted(positions)), strict=True)
        return {position + 1: row for position, row in rows if any(row)}

    def text(self, rows: np.ndarray) -> pd.DataFrame:
        """Rows for an editor. Numbers and dates keep the file's spelling, so they read back the same."""
        cells, row_ids = {}, self.row_ids[rows].tolist()
        # A slip of the finger is read as missing, but stays in view so that it can be mended.
        typed = {(row_id, name): text for row_id, name, text in self.choices.edits.cells}
        for name, column in self._reading.columns.items():
            values = column.values.iloc[rows]
            if values_kind(values) not in TEXT_KINDS:
                shown = trimmed(column.text.take(rows)).to_pylist()
            else:
                shown = values.tolist()
            cells[name] = [
                typed.get((row_id, name), "") if is_gap else cell
                for row_id, cell, is_gap in zip(row_ids, shown, values.isna(), strict=True)
            ]
        return pd.DataFrame(cells, index=rows, dtype="str")

    def normalize_timestamp(self, name: str, text: str) -> str | None:
        """Return `text` in ISO 8601 as the date or time column `name` would read it, or None if it cannot."""
        column = self._reading.columns[name]
        return normalize_timestamp(text, values_kind(column.values), column.is_day_first)

    def written(self) -> pd.DataFrame:
        """The rows with the file's own cells as text, and any edits. Empty cells are missing."""
        cells = {}
        for name, column in self._reading.columns.items():
            is_empty = pc.equal(trimmed(column.text), "")
            cells[name] = pd.Series(pc.if_else(is_empty, None, column.text), dtype="str")
        frame = pd.DataFrame(cells)
        frame.attrs[AS_WRITTEN] = True
        return frame

    def revise(self, choices: Choices) -> Table:
        """The same source with other choices. Columns that these do not touch are not read again."""
        file = self._reading.file
        is_same_sheet = not self.sheets or choices.sheet in (self.choices.sheet, self.sheet)
        if is_same_sheet and _splitting(choices) == _splitting(self.choices):
            return _as_table(read_with_choices(file, choices, earlier=self._reading), choices)
        reopened = open_source(file.content, choices, file.precedent, file.grid_reader)
        if is_same_sheet and reopened.grid.separator == file.grid.separator:
            places = reopened.layouts.body(choices.undone.intersection(LayoutChange)).places
            choices = choices.renamed(_new_names(self._reading.body.places, places))
        return _as_table(read_with_choices(reopened, choices), choices)

    def names_in(self, revised: Table) -> dict[str, str]:
        """What a revision of this table calls each column that it still has."""
        if revised._reading.file.grid.separator != self._reading.file.grid.separator:
            return {name: name for name in self.frame.columns if name in revised.frame.columns}
        return _new_names(self._reading.body.places, revised._reading.body.places)

    def to_csv(self, separator: str | None = ",", decimal_mark: str | None = "point") -> bytes:
        """The cleaned values, except that numbers too long for a float keep the file's digits.

        A declared or chosen kind or role that would be lost is written as Orange's prefix, as in D#year.
        """
        frame = self.frame.copy(deep=False)
        for name, column in self._reading.columns.items():
            if column.rounded:
                digits = pd.Series(trimmed(column.text), dtype="str")
                frame[name] = digits.where(column.values.notna())
        frame = frame.dropna(how="all")
        content = csv_bytes(frame, separator, decimal_mark)
        if prefixed := self._prefix_misread_names(content):
            return csv_bytes(frame.rename(columns=prefixed), separator, decimal_mark)
        return content

    def _prefix_misread_names(self, content: bytes) -> dict[str, str]:
        """Return a prefixed name for each column whose kind or role differs when `content` is read."""
        declared = self._reading.file.grid.declared
        if not (self.choices.kinds or declared.kinds or declared.unused or self.declared_target):
            return {}
        try:
            copy = read_table(content)
        except DataError:
            return {}
        roles = dict.fromkeys(self.declared_unused, "ignore")
        prefixed = {}
        for name, values in self.frame.items():
            kind = "category" if values_kind(values) == "ordered" else values_kind(values)
            is_misread = name in copy.frame and values.count() and values_kind(copy.frame[name]) != kind
            if is_misread or name in roles:
                prefixed[str(name)] = add_name_prefix(str(name), kind, roles.get(str(name), ""))
        # Other kinds may lead to another guess, so then the target is marked too.
        if (target := self.declared_target) and (prefixed or copy.target != target):
            prefixed[target] = add_name_prefix(target, values_kind(self.frame[target]), "class")
        return prefixed


def read_table(
    source: Source,
    choices: Choices = NO_CHOICES,
    progress: Progress | None = None,
    *,
    grid_reader: GridReader = read_grid,
) -> Table:
    """Read a path, or the bytes of a file or of pasted text. Raises DataError if there is no table in it."""
    if progress:
        progress(0.0, "Reading the file")
    file = open_source(source, choices, Precedent(), grid_reader)
    return _as_table(read_with_choices(file, choices, progress=progress), choices)


def read_like(
    source: Source,
    like: Table | pd.DataFrame,
    choices: Choices = NO_CHOICES,
    *,
    grid_reader: GridReader = read_grid,
) -> Table:
    """Read rows to test or predict, with the names, kinds and spellings of the training table `like`.

    A Table also passes on its decimal marks and the changes that were undone in it.
    """
    precedent = precedent_of_reading(like._reading) if isinstance(like, Table) else precedent_of_frame(like)
    file = open_source(source, choices, precedent, grid_reader)
    return _as_table(read_with_choices(file, choices), choices)


def _splitting(choices: Choices) -> tuple[object, ...]:
    """The choices that are made before there is a grid."""
    return choices.encoding, choices.separator, choices.header_row


def _new_names(old_places: dict[str, int], new_places: dict[str, int]) -> dict[str, str]:
    name_at = {place: name for name, place in new_places.items()}
    return {name: name_at[place] for name, place in old_places.items() if place in name_at}


def _as_table(reading: Reading, choices: Choices) -> Table:
    changes = reading.changes
    return Table(
        frame=pd.DataFrame({name: column.values for name, column in reading.columns.items()}, copy=False),
        row_ids=reading.row_ids,
        notes=ordered_notes(changes, reading.remarks, reading.file.grid.format_remarks),
        changes=changes,
        sheets=reading.file.grid.sheets,
        sheet=reading.file.grid.sheet,
        choices=choices,
        _reading=reading,
    )
