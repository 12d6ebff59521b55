"""Turns one column of text into numbers, dates, times or categories. Start at `read_column`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ..cells import PADDING, one_cell
from ..changes import CellChange, Log
from ..kinds import TEMPORAL_KINDS, Kind
from ..numerals import DecimalMark
from ..precedent import ColumnPrecedent
from ..timestamps import format_iso
from .categories import read_categories
from .codes import without_the_region_na
from .labels import ColumnLabels
from .levels import order_categories
from .numbers import read_numbers
from .options import ColumnOptions
from .plain import read_plain_numbers
from .temporal import read_temporal
from .verbatim import read_verbatim


@dataclass
class TypedColumn:
    text: pa.ChunkedArray
    values: pd.Series
    log: Log
    # None unless cleaning had to choose one.
    decimal_mark: DecimalMark | None = None
    # Whether the values have lost digits that the text has.
    rounded: bool = False
    # None unless the column has dates such as 01/02/2024.
    is_day_first: bool | None = None


def read_column(
    text: pa.ChunkedArray, row_ids: np.ndarray, options: ColumnOptions, short_row_ids: Collection[int] = ()
) -> TypedColumn:
    if options.verbatim and (as_they_stand := read_verbatim(text, options)) is not None:
        return TypedColumn(text, as_they_stand, options.new_log())
    plain = read_plain_numbers(text, options) if options.kind in (None, "number") else None
    if plain is not None:
        return TypedColumn(text, pd.Series(plain, copy=False), options.new_log())

    labels = ColumnLabels(text, row_ids, options, short_row_ids)
    labels.trim()
    missing_words = without_the_region_na(labels, labels.missing_words())
    kind = options.kind
    if not labels.read_as_missing(CellChange.MISSING, missing_words):
        kind = kind or "category"  # NA was kept as a value, which no number or date is.
    if kind in (None, "number") and (numbers := read_numbers(labels)):
        values = pd.Series(numbers.values, copy=False)
        return TypedColumn(text, values, labels.log, numbers.decimal_mark, numbers.rounded)
    if kind in (None, *TEMPORAL_KINDS) and (temporal := read_temporal(labels)):
        return TypedColumn(text, temporal.values, labels.log, is_day_first=temporal.is_day_first)
    categories = read_categories(labels)
    if kind == "ordered":
        categories = order_categories(categories, options)
    return TypedColumn(text, pd.Series(categories, copy=False), labels.log)


def normalize_timestamp(text: str, kind: Kind, is_day_first: bool | None) -> str | None:
    """Return a typed date or time in ISO 8601, or None if a file's cell with this text would be missing.

    >>> normalize_timestamp("1/2/24", "date", True), normalize_timestamp("9 pm", "time", None)
    ('2024-02-01', '21:00')
    """
    options = ColumnOptions("", kind=kind, precedent=ColumnPrecedent(kind, is_day_first=is_day_first))
    return format_iso(read_column(one_cell(text), np.array([1]), options).values)[0].as_py()


def spelled_like(text: str, spellings: Sequence[str]) -> str:
    """The one of `spellings` that a file's cell with this text would be read as, or else the text trimmed.

    >>> spelled_like("Female ", ["female", "male"]), spelled_like("1.0", ["1", "2"])
    ('female', '1')
    """
    if text in spellings:
        return text
    options = ColumnOptions("", kind="category", precedent=ColumnPrecedent("category", tuple(spellings)))
    value = read_column(one_cell(text), np.array([1]), options).values[0]
    return value if value in spellings else text.strip(PADDING)
