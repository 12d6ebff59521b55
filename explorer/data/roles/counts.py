"""The column that says how many identical rows each row stands for."""

import re

import numpy as np
import pandas as pd

from ..kinds import TEMPORAL_KINDS, TEXT_KINDS, values_kind
from .clues import SAMPLE_ROWS, name_words
from .identifiers import identifier_columns
from .outcomes import AMOUNT, ANSWER

COUNT_NAME = re.compile(
    r"counts?|freq|frequency|n|cnt|instances"
    r"|(n|no|num|number|#)( of)? ?(instances|rows|cases|examples|records)"
    r"|anzahl|häufigkeit|effectifs?|fréquence|frecuencia|conteo|frequência|frequenza|aantal|jumlah|frekuensi"
    r"|количество|частота|计数|频数|人数|度数|件数|빈도"
)
MAX_COUNT = 1e15  # As in `grow`.
# An attribute, the target and the count.
FEWEST_COLUMNS = 3
# This many values are few, however short the table.
FEW_VALUES = 3
MOST_EXERCISE_ROWS = 100
# Independent rows have no duplicate with probability exp(-expected pairs), which is below 1% from here.
MIN_EXPECTED_DUPLICATE_PAIRS = 5
# A textbook's table is too short for that test, and may have lost a column since it was counted.
MAX_TEXTBOOK_ROWS = 24
MAX_TEXTBOOK_DUPLICATE_SHARE = 0.25
# Without a name to go by: the share of rows that recur with another class, and how widely counts range.
FEWEST_CROSSED_ROWS = 4
CROSSED_SHARE = 0.6
LARGEST_OVER_SMALLEST = 4


def count_column(frame: pd.DataFrame) -> str | None:
    """A column that says how many identical rows each row stands for."""
    if frame.shape[1] < FEWEST_COLUMNS:
        return None
    for name in frame.columns:
        if COUNT_NAME.fullmatch(name_words(name)) and _counts_as_named(name, frame):
            return str(name)
    last = frame.columns[-1]
    return str(last) if _counts_by_its_values(last, frame) else None


def _counts_as_named(name: str, frame: pd.DataFrame) -> bool:
    if not are_counts(frame[name]):
        return False
    others = _counted_rows(name, frame)
    if has_few_values(others) and (is_aggregated(others) or is_cross_table(others)):
        return True
    is_beside_class = name in frame.dropna(axis="columns", how="all").columns[-2:]
    # The name n is too vague to be the only evidence.
    return is_beside_class and name_words(name) != "n" and is_textbook_table(others)


def _counts_by_its_values(name: str, frame: pd.DataFrame) -> bool:
    """Under any name: widely ranging whole numbers, after each combination is listed with each class."""
    counts, words = frame[name], name_words(name)
    if len(frame) > MOST_EXERCISE_ROWS or AMOUNT.fullmatch(words) or ANSWER.fullmatch(words):
        return False
    if not are_counts(counts) or counts.nunique() <= FEW_VALUES:
        return False
    if counts.max() < LARGEST_OVER_SMALLEST * counts.min():
        return False
    others = _counted_rows(name, frame)
    return has_few_values(others) and is_cross_table(others)


def _counted_rows(name: str, frame: pd.DataFrame) -> pd.DataFrame:
    """The other columns, less any that only number or date the lines."""
    # A row without a count, such as one just added, is no evidence either way.
    others = frame.iloc[:SAMPLE_ROWS].dropna(subset=[name]).drop(columns=name)
    identifiers = identifier_columns(others)
    dates = [other for other, column in others.items() if values_kind(column) in TEMPORAL_KINDS]
    describing = [other for other in others.columns if str(other) not in identifiers and other not in dates]
    return others[describing] if len(describing) >= FEWEST_COLUMNS - 1 else others


def is_cross_table(others: pd.DataFrame) -> bool:
    """No row is repeated, but most have a twin that differs only in the last column, the class.

    >>> is_cross_table(pd.DataFrame({"sky": [*"aabb"], "play": [*"ynyn"]}))
    True
    """
    if len(others) < FEWEST_CROSSED_ROWS or others.duplicated().any():
        return False
    has_twin = others.iloc[:, :-1].duplicated(keep=False)
    return bool(others.iloc[:, -1].nunique() <= FEW_VALUES and has_twin.mean() >= CROSSED_SHARE)


def are_counts(column: pd.Series) -> bool:
    """Whole numbers, none negative and not all zero.

    >>> are_counts(pd.Series([5, 0, None])), are_counts(pd.Series([5, 0.5]))
    (True, False)
    """
    if values_kind(column) != "number":
        return False
    counts = column.dropna()
    return bool(counts.any() and counts.between(0, MAX_COUNT).all() and (counts == np.floor(counts)).all())


def has_few_values(others: pd.DataFrame) -> bool:
    """Counted rows are combinations of a few values. Beside measurements, a count is a target.

    >>> has_few_values(pd.DataFrame({"sky": [*"aabb"]})), has_few_values(pd.DataFrame({"t": [1, 2, 3, 4]}))
    (True, False)
    """
    most = max(FEW_VALUES, len(others) / 2)
    return all(column.nunique() <= most for _, column in others.items())


def is_aggregated(others: pd.DataFrame) -> bool:
    """Whether no row repeats, although independent rows with these values would.

    Rows of measurements, or of many categories, are distinct without having been counted.

    >>> is_aggregated(pd.DataFrame({"sky": [*"aabb"], "play": [*"ynyn"]}))
    True
    >>> is_aggregated(pd.DataFrame({"a": [*"aabb"], "b": [*"abab"], "c": [*"abba"], "d": [*"aabb"]}))
    False
    """
    if others.duplicated().any():
        return False
    row_count = len(others)
    expected_pairs = row_count * (row_count - 1) / 2
    for _, column in others.items():
        expected_pairs *= (column.value_counts(normalize=True, dropna=False) ** 2).sum()
    # A short table cannot reach the minimum. It passes by listing half of all combinations.
    pairs_at_half_coverage = (row_count - 1) / 4
    return bool(expected_pairs >= min(MIN_EXPECTED_DUPLICATE_PAIRS, pairs_at_half_coverage))


def is_textbook_table(others: pd.DataFrame) -> bool:
    """Whether `others` is a short list of nearly distinct rows, with no measurements.

    >>> is_textbook_table(pd.DataFrame({"salary": [*"abcd"]}))
    True
    >>> is_textbook_table(pd.DataFrame({"salary": [10, 20, 30, 40]}))
    False
    """
    if len(others) > MAX_TEXTBOOK_ROWS or others.duplicated().mean() > MAX_TEXTBOOK_DUPLICATE_SHARE:
        return False
    return has_few_values(others) or all(values_kind(column) in TEXT_KINDS for _, column in others.items())
