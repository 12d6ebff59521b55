"""Ordered values that are not numbers: levels, dates, times of day and durations.

A scale maps such values to numbers, so that the column splits by threshold, and formats a threshold as a
value again. Temporal values are counted in microseconds, whatever the column's resolution.
"""

import datetime
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from explorer.core.cells import as_categories, spell
from explorer.core.measures import Array

MAX_LISTED_LEVELS = 20
SECOND = 1_000_000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE
# In microseconds, coarsest first, each with NumPy's name for it.
RESOLUTIONS = {DAY: "D", MINUTE: "m", SECOND: "s", 1000: "ms", 1: "us"}


class Scale(ABC):
    name: ClassVar[str]

    @abstractmethod
    def encode(self, cells: pd.Series) -> Array:
        """Return a number for each cell, NaN if it is missing. Raises ValueError for any other value."""

    @abstractmethod
    def format(self, number: float) -> str:
        """Return the highest value whose number is at most `number`, as text that `encode` accepts."""

    @abstractmethod
    def describe_values(self) -> str:
        """Return what `encode` accepts, for an error message."""


@dataclass(frozen=True)
class LevelScale(Scale):
    """A level's number is its index. As in rpart, a level exactly at a threshold goes to the lower side."""

    name = "ordered"
    level_names: tuple[str, ...]

    def encode(self, cells: pd.Series) -> Array:
        codes, _, names = as_categories(cells)
        indices = pd.Index(self.level_names).get_indexer(pd.Index(names))
        if (indices < 0).any():
            raise ValueError(f"It holds {names[indices.argmin()]!r}.")
        return np.append(indices, np.nan)[codes]

    def format(self, number: float) -> str:
        return self.level_names[int(np.clip(number, 0, len(self.level_names) - 1))]

    def describe_values(self) -> str:
        shown = self.level_names[:MAX_LISTED_LEVELS]
        return f"its ordered levels ({' < '.join(shown)}{' < …' * (shown != self.level_names)})"


@dataclass(frozen=True)
class TemporalScale(Scale):
    """Every training value is a multiple of `resolution` microseconds, and so is a printed threshold."""

    resolution: int = 1

    @abstractmethod
    def to_microseconds(self, cells: pd.Series) -> Array: ...

    def fit_resolution(self, cells: pd.Series) -> Self:
        values = self.to_microseconds(cells)
        values = values[~np.isnan(values)].astype(np.int64)
        return replace(self, resolution=next(step for step in RESOLUTIONS if not (values % step).any()))

    def encode(self, cells: pd.Series) -> Array:
        # Rounding up keeps a finer value on its own side of the printed threshold, which is rounded down.
        return np.ceil(self.to_microseconds(cells) / self.resolution) * self.resolution

    def round_down(self, number: float) -> int:
        return int(number // self.resolution) * self.resolution


@dataclass(frozen=True)
class DateScale(TemporalScale):
    """Dates, with or without a time of day. Values with a time zone are converted to UTC."""

    name = "date"
    has_time_zone: bool = False

    @property
    def has_time_of_day(self) -> bool:
        return self.resolution < DAY

    def to_microseconds(self, cells: pd.Series) -> Array:
        if isinstance(cells.dtype, pd.PeriodDtype):
            cells = cells.dt.to_timestamp()
        if cells.dtype.kind != "M":
            codes, distinct = pd.factorize(cells)
            texts = pd.Series([spell(value) for value in distinct], dtype="str")
            parsed = pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")
            if parsed.isna().any():
                raise ValueError(f"It holds {texts[parsed.isna()].iloc[0]!r}.")
            return np.append(self.to_microseconds(parsed), np.nan)[codes]
        if isinstance(cells.dtype, pd.ArrowDtype):  # pandas would convert these one at a time.
            return _count_arrow_microseconds(cells, "timestamp")
        return _count_microseconds(cells.to_numpy(dtype="datetime64[us]"))

    def encode(self, cells: pd.Series) -> Array:
        if self.has_time_of_day:
            return super().encode(cells)
        return np.floor(self.to_microseconds(cells) / DAY) * DAY  # A column of dates compares dates only.

    def format(self, number: float) -> str:
        text = _format_timestamp(self.round_down(number), self.resolution)
        return f"{text}Z" if self.has_time_zone and self.has_time_of_day else text

    def describe_values(self) -> str:
        return "dates, such as 2024-01-31 or 2024-01-31 09:30"


@dataclass(frozen=True)
class TimeScale(TemporalScale):
    """Times of day, from midnight."""

    name = "time"

    def to_microseconds(self, cells: pd.Series) -> Array:
        if isinstance(cells.dtype, pd.ArrowDtype) and cells.dtype.type is datetime.time:
            return _count_arrow_microseconds(cells, "time64")
        codes, distinct = pd.factorize(cells)
        return np.array([*map(_parse_time, distinct), np.nan])[codes]

    def format(self, number: float) -> str:
        microseconds = self.round_down(np.clip(number, 0, DAY - 1))
        return _format_timestamp(microseconds, min(self.resolution, MINUTE)).partition(" ")[2]

    def describe_values(self) -> str:
        return "times of day, such as 09:30"


@dataclass(frozen=True)
class DurationScale(TemporalScale):
    name = "duration"

    def to_microseconds(self, cells: pd.Series) -> Array:
        if cells.dtype.kind in "iuf" and cells.notna().any():
            raise ValueError("It holds numbers, which have no unit.")
        return _count_microseconds(pd.to_timedelta(cells).to_numpy(dtype="timedelta64[us]"))

    def format(self, number: float) -> str:
        return str(pd.Timedelta(self.round_down(number), "us")).removesuffix(" 00:00:00")

    def describe_values(self) -> str:
        return "durations, such as 2 days 01:30:00"


# By the name that `pandas.api.types.infer_dtype` gives.
TEMPORAL_SCALES: dict[str, type[TemporalScale]] = {
    **dict.fromkeys(["datetime64", "datetime", "date", "period"], DateScale),
    **dict.fromkeys(["timedelta64", "timedelta"], DurationScale),
    "time": TimeScale,
}


def infer_scale_type(cells: pd.Series) -> type[Scale] | None:
    """Return None for numbers and for categories that have no order."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return LevelScale if cells.dtype.ordered else None
    if isinstance(cells.dtype, pd.ArrowDtype) and cells.dtype.type is datetime.time:
        return TimeScale
    return TEMPORAL_SCALES.get(pd.api.types.infer_dtype(cells))


def infer_scale(cells: pd.Series) -> Scale | None:
    """
    >>> scale = infer_scale(pd.Series(pd.to_datetime(["2024-01-01", "2024-01-04"])))
    >>> scale.format(scale.encode(pd.Series(["2024-01-01", "2024-01-04"])).mean())
    '2024-01-02'
    """
    scale_type = infer_scale_type(cells)
    if scale_type is None:
        return None
    if not issubclass(scale_type, TemporalScale):
        levels = tuple(dict.fromkeys(map(spell, cells.cat.categories)))
        return LevelScale(levels) if levels else None
    if scale_type is DateScale:
        first_known = cells.iloc[cells.notna().argmax()] if len(cells) else None
        return DateScale(has_time_zone=getattr(first_known, "tzinfo", None) is not None).fit_resolution(cells)
    return scale_type().fit_resolution(cells)


def _format_timestamp(microseconds: int, resolution: int) -> str:
    timestamp = np.datetime64(microseconds, "us").astype(f"datetime64[{RESOLUTIONS[resolution]}]")
    return str(timestamp).replace("T", " ")


def _count_microseconds(values: Array) -> Array:
    return np.where(np.isnat(values), np.nan, values.view(np.int64))


def _count_arrow_microseconds(cells: pd.Series, arrow_type: str) -> Array:
    if "[ns" in str(cells.dtype):  # Arrow refuses a cast that drops digits.
        return np.floor(cells.astype("int64[pyarrow]").to_numpy(dtype=float, na_value=np.nan) / 1000)
    counts = cells.astype(pd.api.types.pandas_dtype(f"{arrow_type}[us][pyarrow]")).astype("int64[pyarrow]")
    return counts.to_numpy(dtype=float, na_value=np.nan)


def _parse_time(value: object) -> int:
    hour, colon, rest = str(value).partition(":")
    try:
        time = datetime.time.fromisoformat(f"{hour:0>2}:{rest}" if colon else "")
    except ValueError:
        raise ValueError(f"It holds {str(value)!r}.") from None
    return (time.hour * 60 + time.minute) * MINUTE + time.second * SECOND + time.microsecond
