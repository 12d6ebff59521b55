"""Whether a table's first row is its header, and which further headings lie under that."""

import re
from itertools import pairwise

from ..cells import TextRow, filled, name_key
from ..changes import LayoutChange, Log
from ..numerals import CURRENCY, UNIT, is_number
from ..wording import quoted_row
from .evidence import column_values, has_value, weigh

UNIT_CELL = re.compile(rf"[(\[].*[)\]]|{UNIT}|{CURRENCY}|units?:?|[-–—]")
# Words that we do not know as units are taken for them only above this many rows.
FEWEST_ROWS_UNDER_UNITS = 3

# Qualtrics and SurveyMonkey put one or two more rows of headings under the header.
SURVEY_HEADING = re.compile(r'\{"ImportId"|Open-Ended Response$')
MOST_SURVEY_ROWS = 2

WHOLE_NUMBER = re.compile("[0-9]{1,9}")
YEARS = range(1900, 2101)
# Any two ascending numbers are evenly spaced.
SHORTEST_TELLING_RUN = 3


def has_header(row: TextRow, below: list[TextRow], known_names: frozenset[str], log: Log) -> bool:
    """
    >>> has_header(["age", "sky"], [["31", "sun"]], frozenset(), Log())
    True
    >>> has_header(["45", "sun"], [["31", "sun"]], frozenset(), Log())
    False
    """
    if known_names.issuperset(map(name_key, filled(row))):
        return True
    evidence = weigh(row, below)
    looks_like_data = evidence.suggests_data and not numbers_the_columns(row, below)
    is_one_row_to_predict = bool(known_names) and not below
    if looks_like_data or is_one_row_to_predict:
        text = f"The first row, {quoted_row(row)}, looks like data, not names."
        return not log.allows(LayoutChange.NO_HEADER, text)
    if evidence.numbers:
        return log.allows(LayoutChange.HEADER, "Took the first row as the header, though it holds numbers.")
    return True


def numbers_the_columns(row: TextRow, below: list[TextRow]) -> bool:
    """Columns named 0, 1, 2 or by years: an even run of whole numbers, unlike the row under it.

    >>> numbers_the_columns(["land", "2019", "2020"], [["Peru", "5", "3"]])
    True
    >>> numbers_the_columns(["1", "2", "3"], [["4", "5", "6"]])
    False
    """
    run = even_run(row)
    if not run or len(run) < sum(map(is_number, row)) or has_word_that_recurs(row, below):
        return False
    if len(run) < SHORTEST_TELLING_RUN:
        return run[0] in YEARS
    return not (below and even_run(below[0]))


def even_run(row: TextRow) -> list[int]:
    """The row's whole numbers, if they rise in equal steps.

    >>> even_run(["id", "10", "20", "30"]), even_run(["10", "20", "40"])
    ([10, 20, 30], [])
    """
    numbers = [int(cell) for cell in row if WHOLE_NUMBER.fullmatch(cell)]
    steps = {after - before for before, after in pairwise(numbers)}
    return numbers if len(steps) == 1 and min(steps) > 0 else []


def has_word_that_recurs(row: TextRow, below: list[TextRow]) -> bool:
    """
    >>> has_word_that_recurs(["sun", "1"], [["fog", "1"], ["sun", "2"]])
    True
    """
    words = {place: cell for place, cell in enumerate(row) if not is_number(cell)}
    return any(word in column_values(below, place) for place, word in words.items())


def are_units(cells: list[str]) -> bool:
    """
    >>> are_units(["cm", "$", "(per day)"]), are_units(["cm", "age"])
    (True, False)
    """
    return all(UNIT_CELL.fullmatch(cell) for cell in cells)


def is_units_row(row: TextRow, below: list[TextRow]) -> bool:
    """A row under the header that has words, best of all known units, where the columns have numbers.

    >>> is_units_row(["cm", ""], [["170", "no"]]), is_units_row(["tall", "no"], [["170", "no"]])
    (True, False)
    """
    cells = [cell for cell in row if has_value(cell)]
    evidence = weigh(row, below)
    if not below or not cells or evidence.numbers or evidence.repeated:
        return False
    if are_units(cells):
        in_brackets = all(cell.startswith(("(", "[")) for cell in cells)
        return in_brackets or evidence.words_over_numbers > 0
    if len(below) < FEWEST_ROWS_UNDER_UNITS:
        return False
    # One word over numbers, beside other words, is more likely a stray value.
    return evidence.words_over_numbers > 1 or evidence.words_over_numbers == len(cells)


def survey_heading_rows(rows: list[TextRow]) -> int:
    """How many of the rows under the header are a survey tool's further headings.

    >>> survey_heading_rows([["Open-Ended Response"], ["31"], ["45"], ["27"]])
    1
    """
    if len(rows) <= MOST_SURVEY_ROWS + 1:
        return 0
    for index in range(MOST_SURVEY_ROWS):
        if _has_survey_heading(rows[index]):
            return 0 if _has_survey_heading(rows[index + 1]) else index + 1
    return 0


def _has_survey_heading(row: TextRow) -> bool:
    return any(SURVEY_HEADING.match(cell) for cell in row)
