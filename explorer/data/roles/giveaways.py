"""Columns that give the target away, such as its code or the same measurement in other units."""

import numpy as np
import pandas as pd

from ..kinds import values_kind
from .clues import MOST_NUMBER_CLASSES, spread_of_rows

FEWEST_ROWS = 8
SAME_RANKING = 0.999
# How unlikely the agreement must be, if the column had nothing to do with the target.
MOST_CHANCE = 0.02


def giveaway_columns(frame: pd.DataFrame, target: str) -> list[str]:
    """Columns that alone fix the target, in a way that chance does not explain."""
    # A spread of rows rules most columns out; only the rest are checked in full.
    sample = spread_of_rows(frame)
    suspects = [name for name in frame.columns if name != target and _gives_away(sample, name, target)]
    if len(sample) == len(frame):
        return suspects
    return [name for name in suspects if _gives_away(frame, name, target)]


def _gives_away(frame: pd.DataFrame, name: str, target: str) -> bool:
    pair = frame[[name, target]].dropna()
    covers_most_rows = len(pair) >= frame[target].count() / 2
    if not covers_most_rows or len(pair) < FEWEST_ROWS:
        return False
    column, answers = pair[name], pair[target]
    classes, distinct_answers = pd.factorize(answers)
    if len(distinct_answers) < 2:
        return False
    both_numbers = values_kind(column) == values_kind(answers) == "number"
    if both_numbers and len(distinct_answers) > MOST_NUMBER_CLASSES and column.nunique() > 1:
        return ranks_alike(column, answers)
    groups = count_pure_groups(column, classes)
    return groups is not None and is_beyond_chance(groups, classes)


def ranks_alike(column: pd.Series, target: pd.Series) -> bool:
    """Both put the rows in the same order, or in opposite orders.

    >>> ranks_alike(pd.Series([1, 2, 4]), pd.Series([100, 50, 25]))
    True
    """
    return bool(abs(np.corrcoef(column.rank(), target.rank())[0, 1]) > SAME_RANKING)


def count_pure_groups(column: pd.Series, classes: np.ndarray) -> int | None:
    """Into how many groups of one class the column sorts the rows. None if a value has two classes.

    Each value is a group, or each range of numbers if every class has a range of its own.

    >>> count_pure_groups(pd.Series(["a", "b", "c"]), np.array([0, 0, 1]))
    3
    >>> count_pure_groups(pd.Series([1, 2, 9]), np.array([0, 0, 1]))
    2
    """
    is_ordered = values_kind(column) != "category"
    codes, values = pd.factorize(column, sort=is_ordered)
    class_of_value = np.empty(len(values), dtype=classes.dtype)
    class_of_value[codes] = classes
    if (class_of_value[codes] != classes).any():
        return None
    class_count = int(classes.max()) + 1
    ranges = np.count_nonzero(np.diff(class_of_value)) + 1
    return class_count if is_ordered and ranges == class_count else len(values)


def is_beyond_chance(groups: int, classes: np.ndarray) -> bool:
    """By chance, each further row of a group would have to share the class of its first row.

    >>> classes = np.array([0, 1] * 5)
    >>> is_beyond_chance(2, classes), is_beyond_chance(5, classes)
    (True, False)
    """
    rows = len(classes)
    class_shares = np.bincount(classes) / rows
    chance_that_two_agree = float(np.sum(class_shares**2))
    return groups <= rows / 2 and chance_that_two_agree ** (rows - groups) < MOST_CHANCE
