"""Whether a row looks like names or like data, judged by the rows below it."""

import re
from dataclasses import dataclass

import numpy as np

from ..cells import MISSING_WORDS, Grid, TextRow, filled
from ..numerals import is_number

# The layout is judged from a table's first rows: about this many cells, within these bounds.
HEAD_CELLS = 6_000
FEWEST_HEAD_ROWS = 30
MOST_HEAD_ROWS = 300

# A column of numbers may hold a few stray words.
CELLS_SEEN = 9
NUMBER_SHARE = 0.6
# Copies of a row that are rarer than this may be a header repeated on each page.
REPEATED_HEADER_SHARE = 0.25

# What each cell counts for. A word that is new to a column of few values is the best sign of a name.
NEW_IN_REPEATING_WEIGHT = 3
NEW_IN_DISTINCT_WEIGHT = 1.5
NUMBER_WEIGHT = 2
# A single letter, such as y, may well be both a name and a value. Alone it decides nothing.
REPEATED_LETTER_WEIGHT = 0.5


def head_rows(grid: Grid, rows: np.ndarray) -> list[TextRow]:
    count = min(HEAD_CELLS // len(grid.columns), MOST_HEAD_ROWS)
    return grid.rows(rows[: max(count, FEWEST_HEAD_ROWS)])


@dataclass
class Evidence:
    """How many cells of one row compare in each way with the columns below them."""

    # Signs of names.
    words_over_numbers: int = 0
    new_in_repeating: int = 0
    new_in_distinct: int = 0
    # Signs of data.
    numbers: int = 0
    repeated: float = 0

    @property
    def suggests_data(self) -> bool:
        """
        >>> Evidence(numbers=2, new_in_distinct=1).suggests_data
        True
        >>> Evidence(numbers=2, words_over_numbers=1).suggests_data
        False
        """
        if self.words_over_numbers:
            return False
        for_names = (
            NEW_IN_REPEATING_WEIGHT * self.new_in_repeating + NEW_IN_DISTINCT_WEIGHT * self.new_in_distinct
        )
        for_data = NUMBER_WEIGHT * self.numbers + self.repeated
        return for_data > max(for_names, REPEATED_LETTER_WEIGHT)

    def mostly_names(self, row: TextRow) -> bool:
        """Whether most cells of the row that was weighed stand out plainly from their columns."""
        return self.words_over_numbers + self.new_in_repeating > len(filled(row)) / 2


def weigh(row: TextRow, below: list[TextRow]) -> Evidence:
    """
    >>> weigh(["age", "sky"], [["31", "sun"], ["45", "sun"]])
    Evidence(words_over_numbers=1, new_in_repeating=1, new_in_distinct=0, numbers=0, repeated=0)
    """
    if 0 < below.count(row) <= REPEATED_HEADER_SHARE * len(below):
        below = [other for other in below if other != row]
    evidence = Evidence()
    for place, cell in enumerate(row):
        if has_value(cell):
            _weigh_cell(cell, column_values(below, place), evidence)
    return evidence


def _weigh_cell(cell: str, column: list[str], evidence: Evidence) -> None:
    if is_number(cell):
        evidence.numbers += 1
    elif cell in column:
        evidence.repeated += 1 if len(cell) > 1 else REPEATED_LETTER_WEIGHT
    elif mostly_numbers(column):
        evidence.words_over_numbers += 1
    elif repeats_its_values(column):
        evidence.new_in_repeating += 1
    elif not is_numbered_alike(cell, column):
        evidence.new_in_distinct += 1


def has_value(cell: str) -> bool:
    return bool(cell) and cell not in MISSING_WORDS


def column_values(rows: list[TextRow], place: int) -> list[str]:
    """
    >>> column_values([["a"], [""], ["NA"], ["b"]], 0)
    ['a', 'b']
    """
    return [row[place] for row in rows if has_value(row[place])]


def mostly_numbers(cells: list[str]) -> bool:
    """
    >>> mostly_numbers(["1", "2,5", "oops"]), mostly_numbers(["1", "oops"])
    (True, False)
    """
    seen = cells[:CELLS_SEEN]
    return sum(map(is_number, seen)) > NUMBER_SHARE * len(seen)


def repeats_its_values(cells: list[str]) -> bool:
    """Each value occurs twice on average.

    >>> repeats_its_values(["sun", "rain", "sun", "sun"]), repeats_its_values(["Ann", "Bo"])
    (True, False)
    """
    return bool(cells) and len(set(cells)) <= len(cells) / 2


def is_numbered_alike(cell: str, column: list[str]) -> bool:
    """The cell differs from one in the column only in its digits.

    >>> is_numbered_alike("D1", ["D2", "D13"]), is_numbered_alike("Day", ["D2", "D13"])
    (True, False)
    """
    return bool(re.search(r"\d", cell)) and _masked_digits(cell) in map(_masked_digits, column)


def _masked_digits(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)
