"""Dates and times of day as people write them, and as ISO 8601 text.

A timestamp is split into its date, time and UTC offset. Each part has few distinct values even in a long
column, so pandas can try every format on them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import mask_of, matches

WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? "
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
YEAR = r"(?:\d{4}|\d\d)"
DATE_SHAPES = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?",
    r"\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일]",
    rf"\d\d?[-/]\d\d?[-/]{YEAR}",
    r"\d\d?\. ?\d\d?\. ?\d{4}\.?",
    r"\d\d\.\d\d\.\d\d",  # With fewer digits, 1.2.10 is a version.
    rf"{DAY}[-/ ]?{MONTH}[-/, ]*{YEAR}",
    rf"{MONTH}[-/ ]{DAY}[-/, ]+{YEAR}",
    rf"\d{{4}}[-/ ]{MONTH}[-/ ]\d\d?",
    # A month stands for its first day.
    r"(?:19|20)\d\d[-/]\d\d",
    rf"{MONTH}[-/, ]+\d{{4}}",
    # This is read as a number, unless the column's kind is date.
    r"(?:19|20)\d{6}",
)
TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?|\d\d? ?[ap]\.?m\.?"
OFFSET = r"z|utc|gmt|[-+]\d\d(?::?\d\d)?"
TIMESTAMP = (
    rf"^(?:{WEEKDAY})?(?P<date>{'|'.join(DATE_SHAPES)}|)"
    rf"(?:(?:^|t|,? +|,? at )(?P<time>{TIME}) ?(?P<offset>{OFFSET}|))?$"
)

# For dates whose parts are separated by single spaces.
UNAMBIGUOUS_FORMATS = (
    "%Y %m %d",
    "%d %b %Y",
    "%d %b %y",
    "%b %d %Y",
    "%b %d %y",
    "%Y %b %d",
    "%Y %m",
    "%b %Y",
)
DAY_FIRST_FORMATS = ("%d %m %Y", "%d %m %y")
MONTH_FIRST_FORMATS = ("%m %d %Y", "%m %d %y")
TIME_FORMATS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p", "%I:%M:%S.%f%p", "%I%p")
# Each with its unit and origin.
SERIAL_DATES: tuple[tuple[str, Literal["D", "s"], str], ...] = (
    (r"^\d{5}([.,]\d+)?$", "D", "1899-12-30"),
    (r"^[1-4]\d{9}([.,]\d+)?$", "s", "unix"),
)
# The date that `strptime` gives to a time.
DEFAULT_DATE = np.datetime64("1900-01-01", "us")


@dataclass(frozen=True)
class Timestamps:
    """One entry for each text. It is NaT where the part is absent or invalid."""

    day_first: np.ndarray
    month_first: np.ndarray
    # Since midnight. The time is 0 for a date alone, and the offset is 0 where none is written.
    time: np.ndarray
    offset: np.ndarray
    has_date: np.ndarray
    has_time: np.ndarray


def match_timestamps(text: pa.Array) -> np.ndarray:
    """Return which texts have the shape of a date or a time, whether or not they are valid."""
    return matches(_normalize(text), TIMESTAMP)


def parse_timestamps(text: pa.Array) -> Timestamps:
    """
    >>> parsed = parse_timestamps(pa.array(["1/2/24", "Mon, 5th Feb 2024 9:30 pm"]))
    >>> parsed.month_first.astype("datetime64[D]").astype(str).tolist(), parsed.has_time.tolist()
    (['2024-01-02', '2024-02-05'], [False, True])
    """
    date, time, offset = (
        part.fill_null("") for part in pc.extract_regex(_normalize(text), TIMESTAMP).flatten()
    )
    dates = date.dictionary_encode()
    spaced, date_indices = _separate_date_parts(dates.dictionary), dates.indices.to_numpy()
    parse_dates = partial(_parse_first_format, spaced)
    return Timestamps(
        day_first=parse_dates(UNAMBIGUOUS_FORMATS + DAY_FIRST_FORMATS)[date_indices],
        month_first=parse_dates(UNAMBIGUOUS_FORMATS + MONTH_FIRST_FORMATS)[date_indices],
        time=_map_distinct(_parse_times, time),
        offset=_map_distinct(_parse_offsets, offset),
        has_date=mask_of(pc.not_equal(date, "")),
        has_time=mask_of(pc.not_equal(time, "")),
    )


def convert_serial_dates(text: pa.Array) -> pa.Array:
    """Replace a spreadsheet's day numbers and Unix times with ISO 8601 text.

    >>> convert_serial_dates(pa.array(["45091.5", "1700000000", "7"])).to_pylist()
    ['2023-06-14 12:00:00', '2023-11-14 22:13:20', '7']
    """
    for pattern, unit, origin in SERIAL_DATES:
        is_serial = matches(text, pattern)
        numbers = pc.replace_substring(text.filter(is_serial), ",", ".").cast(pa.float64()).to_numpy()
        moments = pd.to_datetime(numbers, unit=unit, origin=origin).round("s").as_unit("s")
        text = pc.replace_with_mask(text, pa.array(is_serial), pa.array(moments).cast(pa.string()))
    return text


def format_iso(values: pd.Series) -> pa.Array:
    """Return dates or times as text, without seconds or fractions that are 0.

    >>> format_iso(pd.Series(pd.to_datetime(["2024-01-31 09:30:00"]))).to_pylist()
    ['2024-01-31 09:30']
    """
    text = pa.array(values, from_pandas=True).cast(pa.string())
    return pc.replace_substring_regex(text, r"(:\d\d)(:00)?\.0+$", r"\1")


def _normalize(text: pa.Array) -> pa.Array:
    """Spreadsheets put a narrow no-break space before AM and PM."""
    return pc.ascii_lower(pc.replace_substring(pc.replace_substring(text, "\u202f", " "), "\xa0", " "))


def _map_distinct(parse: Callable[[pd.Series], np.ndarray], text: pa.Array) -> np.ndarray:
    encoded = text.dictionary_encode()
    return parse(pd.Series(encoded.dictionary, dtype="str"))[encoded.indices.to_numpy()]


def _separate_date_parts(dates: pa.Array) -> pd.Series:
    text = pd.Series(dates, dtype="str").str.replace(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", regex=True)
    text = text.str.replace(r"(\d)(st|nd|rd|th)", r"\1", regex=True)
    text = text.str.replace(r"([a-z]{3})[a-z]*", r" \1 ", regex=True)
    return text.str.replace(r"[^a-z0-9]+", " ", regex=True).str.strip()


def _parse_times(times: pd.Series) -> np.ndarray:
    text = times.replace("", "0:00").str.replace(r" ?([ap])\.?m\.?", r"\1m", regex=True).str.replace(",", ".")
    since_midnight = _parse_first_format(text, TIME_FORMATS) - DEFAULT_DATE
    since_midnight[text.isin(["24:00", "24:00:00"])] = np.timedelta64(1, "D")
    return since_midnight


def _parse_offsets(offsets: pd.Series) -> np.ndarray:
    text = offsets.replace(["", "z", "utc", "gmt"], "+00").str.replace(":", "").str.ljust(5, "0")
    return DEFAULT_DATE - _parse_first_format("0:00" + text, ("%H:%M%z",))


def _parse_first_format(text: pd.Series, formats: tuple[str, ...]) -> np.ndarray:
    parsed = np.full(len(text), "NaT", dtype="datetime64[us]")
    for date_format in formats:
        if (pending := np.isnat(parsed)).any():
            attempt = pd.to_datetime(
                text[pending], format=date_format, errors="coerce", utc=True, cache=False
            )
            parsed[pending] = attempt.to_numpy(dtype="datetime64[us]")
    return parsed
