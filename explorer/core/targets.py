"""Whether a target of numbers holds amounts or codes for classes."""

import re

import numpy as np
import pandas as pd

from .cells import as_floats, is_numeric, merges_as_floats
from .measures import Array

MAX_WHOLE_NUMBER_CLASSES = 10
# More whole numbers than that are classes only with a further sign of it.
MAX_NUMBERED_CLASSES = 100
CLASS_NAME = re.compile(r"(?i)(^|[ _.])(class|label|category|type|cluster|species)([ _.]?id)?$")
MOST_UNEVEN_CLASSES = 1.5  # The commonest class's rows over the rarest's.
FEWEST_AMOUNTS = 4


def is_continuous(target: pd.Series) -> bool:
    """Whether a target calls for regression: numbers that are amounts, rather than codes for classes."""
    if not is_numeric(target) or merges_as_floats(target):
        return False
    numbers = as_floats(target)
    for some in (numbers[:1000], numbers):  # The first rows nearly always settle it.
        values = pd.unique(some)
        values = values[~np.isnan(values)]
        if len(values) > MAX_NUMBERED_CLASSES or (values % 1).any():
            return True
    if len(values) <= MAX_WHOLE_NUMBER_CLASSES:
        return _are_a_few_amounts(values, rows=target.count())
    return not _are_numbered_classes(target, values)


def _are_a_few_amounts(values: Array, rows: int) -> bool:
    """In a short table, salaries are few too. Unlike classes they lie far apart, and seldom recur."""
    if len(values) < FEWEST_AMOUNTS:
        return False
    lie_far_apart = values.max() > values.min() + MAX_WHOLE_NUMBER_CLASSES
    return bool(lie_far_apart and len(values) > rows / 2)


def _are_numbered_classes(target: pd.Series, values: Array) -> bool:
    """Many classes are named as such, or else are numbered from 0 or 1 and are about equally common."""
    if CLASS_NAME.search(str(target.name)):
        return True
    is_numbering = values.min() in (0, 1) and values.max() - values.min() + 1 == len(values)
    rows = target.value_counts()
    return bool(is_numbering and rows.min() > 1 and rows.max() <= MOST_UNEVEN_CLASSES * rows.min())
