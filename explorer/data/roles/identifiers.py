"""Columns that tell rows apart rather than describe them."""

import re

import numpy as np
import pandas as pd

from ..kinds import values_kind
from .clues import SAMPLE_ROWS, name_words
from .outcomes import ANSWER

ID_NAME = re.compile(r"(^| )(id|uuid|guid|key|index|idx|serial|identifier)$|^(id|unnamed) ")
COUNTER_NAME = re.compile(
    r"(#|no|nr|s ?no|sl no|sr no|rid|tid|(row|day|case|obs|example|instance|record|sample|patient|student"
    r"|customer|person|item|observation)s?( ?(no|num|number|id))?|column 1|number)"
)
PERSON_NAME = re.compile(r"(^| )(name|surname|username|e ?mail|phone|address|url|title)s?$")
TIME_NAME = re.compile(r"(^| )(date|datetime|time|timestamp|created|updated|epoch|ts)( |$)")

FEWEST_ROWS = 3

# Seconds since 1970 passed this in 2001. The other way to store a date is as 20240131.
EARLIEST_TIMESTAMP = 1e9
EARLIEST_DATE = 19000101
LATEST_DATE = 21001231

# In fewer rows than these, values may all differ, or count up, by chance.
MIN_DISTINCT_LABELS = 6
MIN_NEARLY_DISTINCT_LABELS = 10
FEWEST_COUNTED_ROWS = 25
FEWEST_COUNTED_ROWS_IN_FRONT = 5

# A table needs an attribute and a target besides its counter.
FEWEST_COLUMNS_WITH_A_COUNTER = 3
COUNTER_STARTS = (0, 1, 101, 1001)
# A counter skips the rows that were taken out.
STEPS_OF_ONE_SHARE = 0.75
MOST_LISTED_CLASSES = 100

# The share of rows with a value of their own that makes an identifier, without and with a telling name.
DISTINCT_SHARE = 0.85
NAMED_DISTINCT_SHARE = 0.5
NAMED_DISTINCT_NUMBER_SHARE = 0.8
# An id with few values, such as a store's, is a useful category.
MOST_ID_CATEGORIES = 100
# Free text has many values, both outright and for its rows.
FREE_TEXT_VALUES = 30
FREE_TEXT_SHARE = 0.25

MIN_SERIAL_NUMBER = 10_000  # Above every year.
MAX_ROUND_SHARE = 0.5
MAX_SERIAL_GAP = 2  # On average, between neighbouring numbers.
MIN_PREFIXED_DIGITS = 7
MAX_PREFIXED_RANGE = 0.05  # As a share of the lowest number. A student number often starts with a year.
MIN_UNPREFIXED_DIGITS = 10


def identifier_columns(frame: pd.DataFrame) -> dict[str, str]:
    """Columns that tell rows apart rather than describe them, each with the reason."""
    reasons = {str(name): why_identifier(name, column) for name, column in frame.items()}
    if frame.shape[1] >= FEWEST_COLUMNS_WITH_A_COUNTER:
        first = frame.iloc[:, 0]
        if values_kind(first) == "number" and counts_up(first):
            reasons[str(first.name)] = "it numbers the rows"
    flagged = [name for name in frame.columns if reasons[str(name)]]
    return {str(name): str(reasons[str(name)]) for name in flagged if not lists_many_classes(name, frame)}


def counts_up(column: pd.Series) -> bool:
    """
    >>> counts_up(pd.Series([1, 2, 3, 5, 6])), counts_up(pd.Series([1, 2, 4, 8, 16]))
    (True, False)
    """
    values = column.iloc[:SAMPLE_ROWS].dropna().to_numpy(dtype=float)
    if len(values) < FEWEST_COUNTED_ROWS_IN_FRONT or values[0] not in COUNTER_STARTS:
        return False
    steps = np.diff(values)
    return bool((steps >= 1).all() and (steps == 1).mean() >= STEPS_OF_ONE_SHARE)


def lists_many_classes(name: str, frame: pd.DataFrame) -> bool:
    """A table of symptoms may have only a row or two for each illness, which is still no identifier.

    Such a column is named as the answer, or else comes last and is the only text.
    """
    words, column = name_words(name), frame[name]
    if values_kind(column) == "number" or has_telling_name(words):
        return False
    follows_only_numbers = name == frame.columns[-1] and all(
        values_kind(frame[other]) == "number" for other in frame.columns[:-1]
    )
    if not ANSWER.fullmatch(words) and not follows_only_numbers:
        return False
    return column.nunique() < min(column.count(), MOST_LISTED_CLASSES)


def why_identifier(name: object, column: pd.Series) -> str | None:
    """Dates, times and ordered levels split by threshold, so distinct values do them no harm."""
    head, kind = column.iloc[:SAMPLE_ROWS].dropna(), values_kind(column)
    if len(head) < FEWEST_ROWS:
        return None
    if kind == "number":
        return _why_numbers_identify(name_words(name), head.to_numpy(dtype=float))
    return _why_labels_identify(name_words(name), column) if kind == "category" else None


def _why_labels_identify(name: str, column: pd.Series) -> str | None:
    distinct, rows = column.nunique(), column.count()
    is_named = has_telling_name(name)
    if distinct == rows and (is_named or rows >= MIN_DISTINCT_LABELS):
        return "every row has a different value"
    share = NAMED_DISTINCT_SHARE if is_named else DISTINCT_SHARE
    if rows >= MIN_NEARLY_DISTINCT_LABELS and distinct > share * rows:
        return "nearly every row has a different value"
    if distinct > max(FREE_TEXT_VALUES, FREE_TEXT_SHARE * rows) and is_mostly_one_offs(column):
        return "most of its values occur only once"
    if ID_NAME.search(name) and distinct > MOST_ID_CATEGORIES:
        return "it is named as an id"
    return None


def _why_numbers_identify(name: str, values: np.ndarray) -> str | None:
    if not np.isfinite(values).all() or (values != np.floor(values)).any() or are_timestamps(name, values):
        return None
    if numbers_the_rows(name, values):
        return "it numbers the rows"
    if are_id_numbers(name, values):
        return "it is named as an id"
    return "it holds serial numbers" if are_serial_numbers(values) else None


def are_serial_numbers(values: np.ndarray) -> bool:
    """Whether distinct whole numbers of one length are issued codes, such as student or phone numbers.

    Amounts are round, or vary in length and in their leading digits. Codes are very long, share a prefix,
    or fill their range so densely that measurements would repeat.

    >>> are_serial_numbers(2011500000 + np.array([30939, 39753, 13522, 94531, 51912, 62767]))
    True
    >>> are_serial_numbers(np.array([221900, 538000, 180000, 604000, 510000, 257500]))
    False
    """
    low, high = values.min(), values.max()
    distinct_count = len(np.unique(values))
    if low < MIN_SERIAL_NUMBER or distinct_count < max(MIN_DISTINCT_LABELS, DISTINCT_SHARE * len(values)):
        return False
    digit_count = len(str(int(low)))
    if digit_count != len(str(int(high))) or (values % 10 == 0).mean() > MAX_ROUND_SHARE:
        return False
    is_dense = distinct_count == len(values) and high - low < MAX_SERIAL_GAP * distinct_count
    shares_prefix = digit_count >= MIN_PREFIXED_DIGITS and high - low < MAX_PREFIXED_RANGE * low
    return bool(is_dense or shares_prefix or digit_count >= MIN_UNPREFIXED_DIGITS)


def has_telling_name(name: str) -> bool:
    """
    >>> has_telling_name("first name"), has_telling_name("case no"), has_telling_name("outlook")
    (True, True, False)
    """
    return bool(ID_NAME.search(name) or PERSON_NAME.search(name) or COUNTER_NAME.fullmatch(name))


def is_mostly_one_offs(column: pd.Series) -> bool:
    """
    >>> is_mostly_one_offs(pd.Series(["fine", "fine", "call later", "too dear"]))
    True
    """
    one_offs = (column.value_counts() == 1).sum()
    return bool(one_offs > column.nunique() / 2)


def are_timestamps(name: str, values: np.ndarray) -> bool:
    """
    >>> are_timestamps("date", np.array([20240131])), are_timestamps("time", np.array([12.5]))
    (True, False)
    """
    if not TIME_NAME.search(name):
        return False
    low, high = values.min(), values.max()
    return bool(low > EARLIEST_TIMESTAMP or EARLIEST_DATE <= low <= high <= LATEST_DATE)


def numbers_the_rows(name: str, values: np.ndarray) -> bool:
    """It counts up from 0 or 1, under a telling name or for many rows.

    >>> numbers_the_rows("day", np.arange(1, 15)), numbers_the_rows("hours", np.arange(1, 15))
    (True, False)
    """
    if values.min() not in (0, 1) or not (np.diff(values) == 1).all():
        return False
    return bool(COUNTER_NAME.fullmatch(name) or ID_NAME.search(name)) or len(values) >= FEWEST_COUNTED_ROWS


def are_id_numbers(name: str, values: np.ndarray) -> bool:
    """Many different numbers, named as an id. An index may be a measurement, such as a heat index.

    >>> values = np.array([31, 7, 19])
    >>> are_id_numbers("passenger id", values), are_id_numbers("heat index", values)
    (True, False)
    """
    if not ID_NAME.search(name) or name.endswith(" index"):
        return False
    return len(np.unique(values)) > min(MOST_ID_CATEGORIES, NAMED_DISTINCT_NUMBER_SHARE * len(values))
