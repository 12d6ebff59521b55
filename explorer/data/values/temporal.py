"""A column's labels as dates or as times of day."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ..cells import contains, is_among
from ..changes import CellChange
from ..timestamps import Timestamps, convert_serial_dates, match_timestamps, parse_timestamps
from .labels import ColumnLabels
from .numbers import DASHES, LABELS_SEEN, are_few_strays

MIN_TIMESTAMP_SHARE = 0.5  # Of the first labels. This rules out most columns of words at little cost.
ONE_DAY = np.timedelta64(1, "D")


@dataclass
class TemporalColumn:
    values: pd.Series
    # None if no date starts with its day or month as a number.
    is_day_first: bool | None = None


def read_temporal(labels: ColumnLabels) -> TemporalColumn | None:
    """Return None if the column holds categories."""
    kind = labels.options.kind
    present = ~labels.missing & ~is_among(labels.text, DASHES)
    if kind is None:
        sample = labels.text.filter(present)[:LABELS_SEEN]
        if not len(sample) or match_timestamps(sample).mean() < MIN_TIMESTAMP_SHARE:
            return None
    parsed = parse_timestamps(convert_serial_dates(labels.text) if kind == "date" else labels.text)
    has_dates = labels.rows_with(parsed.has_date) > labels.rows_with(parsed.has_time & ~parsed.has_date)
    if kind == "date" or (kind is None and has_dates):
        return _read_dates(labels, parsed, present)
    return _read_times(labels, parsed, present)


def _read_times(labels: ColumnLabels, parsed: Timestamps, present: np.ndarray) -> TemporalColumn | None:
    is_valid = parsed.has_time & (parsed.time < ONE_DAY)
    # Beside 45:10, the label 18:30 is a duration or a score.
    if labels.options.kind is None and (parsed.has_time & ~is_valid).any():
        return None
    if not _confirm_kind(labels, is_valid, present, "time"):
        return None
    times = pa.array(parsed.time.view(np.int64), pa.time64("us"), mask=~is_valid)
    return TemporalColumn(_expand_to_rows(times, labels))


def _read_dates(labels: ColumnLabels, parsed: Timestamps, present: np.ndarray) -> TemporalColumn | None:
    is_day_first = _find_proven_order(labels, parsed)
    dates = parsed.day_first if is_day_first else parsed.month_first
    utc_time = parsed.time - parsed.offset
    is_valid = ~np.isnat(dates + utc_time)
    if not _confirm_kind(labels, is_valid, present, "date"):
        return None
    is_ambiguous = is_valid & (parsed.day_first != parsed.month_first) & ~np.isnat(parsed.day_first)
    if is_day_first is None and is_ambiguous.any():
        is_day_first = _choose_order(labels, parsed, is_ambiguous)
        dates = np.where(is_ambiguous & is_day_first, parsed.day_first, dates)
    if (has_offset := is_valid & parsed.offset.astype(bool)).any():
        labels.remark(f"converted times such as {labels.example(has_offset)} to UTC.")
    moments = dates + utc_time
    days = moments.astype("datetime64[D]")
    if (days == moments)[is_valid].all():
        return TemporalColumn(_expand_to_rows(pa.array(days, from_pandas=True), labels), is_day_first)
    return TemporalColumn(pd.Series(moments[labels.codes]), is_day_first)


def _find_proven_order(labels: ColumnLabels, parsed: Timestamps) -> bool | None:
    """Return whether the day is first in most rows that are valid only one way, or None if there are none."""
    day_first_rows = labels.rows_with(np.isnat(parsed.month_first) & ~np.isnat(parsed.day_first))
    month_first_rows = labels.rows_with(np.isnat(parsed.day_first) & ~np.isnat(parsed.month_first))
    return day_first_rows >= month_first_rows if day_first_rows or month_first_rows else None


def _choose_order(labels: ColumnLabels, parsed: Timestamps, is_ambiguous: np.ndarray) -> bool:
    """Return whether to read the day first. The choice is listed, and undoing it gives the other order."""
    options, first = labels.options, labels.first(is_ambiguous)
    is_day_first = options.precedent.is_day_first if options.precedent else None
    if is_day_first is None:  # The month comes first in the US, which has slashes and a decimal point.
        is_day_first = not (contains(labels.text, "/")[first] and options.file_mark == "point")
    readings = [pd.Timestamp(dates[first]) for dates in (parsed.day_first, parsed.month_first)]
    chosen, other = readings if is_day_first else readings[::-1]
    text = (
        f"day and month could be either way round. Read {labels.example(is_ambiguous)} "
        f"as {chosen.day} {chosen:%B}, not {other.day} {other:%B}."
    )
    return is_day_first == labels.allows(CellChange.DAY_AND_MONTH, text)


def _confirm_kind(labels: ColumnLabels, is_valid: np.ndarray, present: np.ndarray, noun: str) -> bool:
    """List the changes that this kind needs. Return False if one is undone or many labels are invalid."""
    strays = present & ~is_valid
    dropped = ~labels.missing & ~is_valid
    as_missing = f"read as missing {labels.cells(dropped)} with no {noun}, such as {labels.example(dropped)}."
    if labels.options.kind is not None:
        if dropped.any():
            labels.remark(as_missing)
        return True
    stray_rows, valid_rows = labels.rows_with(strays), labels.rows_with(is_valid)
    if not valid_rows or not are_few_strays(stray_rows, valid_rows, int(is_valid.sum())):
        if valid_rows > stray_rows:
            cells, example = labels.cells(strays), labels.example(strays)
            labels.remark(f"read as categories because of {cells} with no {noun}, such as {example}.")
        return False
    if not labels.allows(CellChange.DATES, f"read as {noun}s, which split into earlier and later."):
        return False
    return not dropped.any() or labels.allows(CellChange.STRAYS, as_missing)


def _expand_to_rows(values: pa.Array, labels: ColumnLabels) -> pd.Series:
    return pd.Series(pd.arrays.ArrowExtensionArray(values.take(labels.codes)))
