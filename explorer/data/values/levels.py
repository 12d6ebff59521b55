"""The order of a column of ordered categories."""

import re

import pandas as pd

from .options import ColumnOptions

# A minus sign counts only in front, since 10-19 is a range.
NUMBER = re.compile(r"(?:^-)?\d+(?:,\d{3}\b)*(?:\.\d+)?")


def order_categories(categories: pd.Categorical, options: ColumnOptions) -> pd.Categorical:
    """The chosen levels come first, then the declared ones, then the rest by their numbers and letters.

    A second file has the levels of the first table, so any other value in it becomes missing.
    """
    if options.precedent and options.precedent.kind == "ordered":
        return categories.set_categories(pd.Index(options.precedent.spellings, dtype="str"), ordered=True)
    present = set(categories.categories)
    candidates = dict.fromkeys(
        [*options.level_order, *options.declared_values, *sorted(present, key=build_sort_key)]
    )
    return categories.reorder_categories([level for level in candidates if level in present], ordered=True)


def build_sort_key(level: str) -> tuple[object, ...]:
    """
    >>> sorted([">40", "5-9", "10-40", "<5", "none"], key=build_sort_key)
    ['none', '<5', '5-9', '10-40', '>40']
    """
    numbers = [float(number.replace(",", "")) for number in NUMBER.findall(level)]
    return numbers, not level.startswith(("<", "≤")), level.startswith((">", "≥")), level.casefold(), level
