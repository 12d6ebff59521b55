"""What the guesses go by: a column's name, and some of its rows."""

import re

import pandas as pd

# Enough rows to judge a column by, and few enough to be quick.
SAMPLE_ROWS = 5_000
# A column with more different numbers than this is a measurement.
MOST_NUMBER_CLASSES = 10


def spread_of_rows(frame: pd.DataFrame) -> pd.DataFrame:
    """From top to bottom, since a table is often sorted by its class."""
    return frame.iloc[:: max(1, len(frame) // SAMPLE_ROWS)]


def name_words(name: object) -> str:
    """
    >>> name_words("PassengerId"), name_words("row_no.")
    ('passenger id', 'row no')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return re.sub(r"[\s_.\-]+", " ", spaced).strip().lower()
