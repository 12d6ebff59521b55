"""Works out the precedent that a training table sets for a second file."""

from dataclasses import replace

import pandas as pd

from explorer.core import spell

from .cells import contains
from .changes import CellChange
from .kinds import values_kind
from .numerals import DecimalMark, FileMarks
from .precedent import ColumnPrecedent, Precedent
from .reading import Reading


def precedent_of_frame(frame: pd.DataFrame) -> Precedent:
    """A frame has names, kinds and spellings, but no record of how it was read."""
    return Precedent({str(name): _kind_and_spellings(values) for name, values in frame.items()})


def precedent_of_reading(reading: Reading) -> Precedent:
    body = reading.body
    columns = {}
    for name, column in reading.columns.items():
        signs = "".join(sign for sign in ".," if contains(column.text, sign).any())
        columns[name] = replace(
            _kind_and_spellings(column.values),
            # The mark and the order already say whether their changes were undone.
            undone=column.log.skipped
            - {CellChange.DECIMAL_MARK.key(name), CellChange.DAY_AND_MONTH.key(name)},
            is_day_first=column.is_day_first,
            decimal_mark=column.decimal_mark or implied_mark(signs, body.marks),
            settled_signs=signs,
        )
    return Precedent(columns, body.log.skipped, reading.file.grid.separator, body.marks.proven)


def implied_mark(signs: str, file_marks: FileMarks) -> DecimalMark | None:
    """The mark of a column that needed no choice: the point if it has points, or else the file's.

    >>> file_marks = FileMarks("comma", proven=frozenset(["comma"]))
    >>> implied_mark(".", file_marks), implied_mark("", file_marks), implied_mark("", FileMarks())
    ('point', 'comma', None)
    """
    if signs == ".":
        return "point"
    return file_marks.likeliest if len(file_marks.proven) == 1 else None


def _kind_and_spellings(values: pd.Series) -> ColumnPrecedent:
    kind = values_kind(values)
    if kind == "ordered":
        return ColumnPrecedent(kind, tuple(dict.fromkeys(map(spell, values.cat.categories))))
    if kind != "category":
        return ColumnPrecedent(kind)
    spellings = dict.fromkeys(str(value) for value in values.dropna().unique())
    return ColumnPrecedent("category", tuple(spellings))
