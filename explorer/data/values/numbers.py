"""A column's labels as numbers, despite units, separators, dashes and a few stray words."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..cells import is_among, matches
from ..changes import CellChange
from ..numerals import (
    MULTIPLE,
    NUMERAL,
    NUMERAL_WITH_ANY_UNIT,
    DecimalMark,
    Numerals,
    match_numerals,
    read_numerals,
)
from ..wording import quoted
from .codes import are_ticked_options, keeps_codes
from .digits import FITS_INT64, LONG_CODE, as_integers_if_whole, loses_digits
from .labels import ColumnLabels
from .marks import TwoReadings, allows_separators, choose_mark, proven_mark

DASHES = ("-", "--", "---", "–", "—", ".")

# A first look rules out most columns of words, at little cost.
LABELS_SEEN = 100
FEWEST_NUMBER_SHARE = 0.25

# Stray words allowed for each number: more among measurements than among a few levels.
MOST_LEVELS = 10
STRAYS_PER_MEASUREMENT = 0.2
STRAYS_PER_LEVEL = 0.01
FEWEST_NUMBERS_BESIDE_ONE_STRAY = 3

# In letters: what a unit's singular and plural share, and by how much their lengths differ.
MIN_UNIT_STEM = 3
MAX_UNIT_ENDING = 2

# Multiplying a share by 100 leaves noise in the last digits.
PERCENTAGE_DECIMALS = 10


@dataclass
class NumberColumn:
    # One for each row.
    values: np.ndarray
    # None if no label has one.
    decimal_mark: DecimalMark | None
    # Whether the values have lost digits that the text has.
    rounded: bool


@dataclass
class ColumnUnit:
    name: str
    # The labels that have this unit, and those that have another.
    carriers: np.ndarray
    others: np.ndarray


def read_numbers(labels: ColumnLabels) -> NumberColumn | None:
    """None if the column holds categories. Undoing a change that its numbers need makes it so too."""
    forced = labels.options.must_be_numbers
    dashes = is_among(labels.text, DASHES)
    present = ~labels.missing & ~dashes
    if not forced and _is_plainly_categories(labels, present):
        return None

    numerals = read_numerals(labels.text)
    readable = present & ~(np.isnan(numerals.with_point) & np.isnan(numerals.with_comma))
    unit = commonest_unit(numerals, readable, labels.counts)
    readable &= ~unit.others
    strays = present & ~readable
    if not _reads_as_amounts(labels, numerals, strays) or not _drops_strays(labels, strays, readable):
        return None
    if not labels.read_as_missing(CellChange.DASHES, dashes) and not forced:
        return None
    if not _drops_unit(labels, unit) and not forced:
        return None

    point = np.where(readable, numerals.with_point, np.nan)
    comma = np.where(readable, numerals.with_comma, np.nan)
    readings = TwoReadings(point, comma)
    mark = labels.options.chosen_mark or proven_mark(readings, labels.counts)
    if mark is None and readings.ambiguous.any():
        mark = choose_mark(labels, readings)
    elif not allows_separators(labels, readings, mark) and not forced:
        return None
    values = readings.preferring(mark)
    if unit.name == "%":
        values = _with_shares_as_percentages(labels, values, bare=readable & ~unit.carriers)
    return _for_each_row(labels, values, mark)


def _is_plainly_categories(labels: ColumnLabels, present: np.ndarray) -> bool:
    if has_few_numbers(labels.text.filter(present)[:LABELS_SEEN]):
        return True
    too_long = matches(labels.text, LONG_CODE)
    _report_long_numbers(labels, too_long)
    return bool(too_long.any()) or are_ticked_options(labels, present)


def _reads_as_amounts(labels: ColumnLabels, numerals: Numerals, strays: np.ndarray) -> bool:
    """False if labels such as 007, 2E1 or 12K are taken for codes."""
    values = np.where(np.isnan(numerals.with_point), numerals.with_comma, numerals.with_point)
    multiples = matches(labels.text, f"[0-9]{MULTIPLE}") & ~np.isnan(values)
    forced = labels.options.must_be_numbers
    if not forced and keeps_codes(labels, values, strays):
        return False
    if not multiples.any():
        return True
    if strays.any() and not forced:  # Beside seat 12A, 12K is no amount.
        return False
    number = values[labels.first(multiples)]
    text = f"read {labels.example(multiples)} as {number:,.12g} ({labels.cells(multiples)} of this kind)."
    return labels.allows(CellChange.MULTIPLES, text) or forced


def has_few_numbers(sample: pa.Array) -> bool:
    """An unknown sign is a unit only beside decimals or among many values. Otherwise it makes a code.

    >>> [has_few_numbers(pa.array(cells.split())) for cells in ["sun fog rain 4", "1 oops", "Д1 Д2", "Ł1.5"]]
    [True, False, True, False]
    """
    are_measurements = len(sample) > MOST_LEVELS or matches(sample, "[0-9][.,][0-9]| ").any()
    number_count = match_numerals(sample, NUMERAL_WITH_ANY_UNIT if are_measurements else NUMERAL).sum()
    return bool(number_count <= FEWEST_NUMBER_SHARE * len(sample))


def commonest_unit(numerals: Numerals, readable: np.ndarray, rows: np.ndarray) -> ColumnUnit:
    """One unit to a column: 5 kg and 500 g cannot be compared as they stand.

    >>> numerals = read_numerals(pa.array(["5 kg", "500 g", "7"]))
    >>> unit = commonest_unit(numerals, readable=np.full(3, True), rows=np.array([4, 1, 1]))
    >>> unit.name, unit.others.tolist()
    ('kg', [False, True, False])
    """
    is_named = np.array([name != "" for name in numerals.unit_names])
    has_unit = readable & is_named[numerals.unit]
    if not has_unit.any():
        return ColumnUnit("", has_unit, has_unit)
    commonest = int(np.bincount(numerals.unit[has_unit], rows[has_unit]).argmax())
    is_same_unit = np.array(
        [are_same_unit(name, numerals.unit_names[commonest]) for name in numerals.unit_names]
    )
    carriers = has_unit & is_same_unit[numerals.unit]
    return ColumnUnit(numerals.unit_names[commonest], carriers, has_unit & ~carriers)


def are_same_unit(first: str, second: str) -> bool:
    """Whether two units are equal, or are a word's singular and plural.

    >>> [are_same_unit(*pair.split()) for pair in ["yr yrs", "Jahr Jahre", "mese mesi", "m ms", "mi min"]]
    [True, True, True, False, False]
    """
    if first == second:
        return True
    shorter, longer = sorted([first.casefold(), second.casefold()], key=len)
    if len(shorter) > 1 and longer == f"{shorter}s":
        return True
    stem = shorter[: max(len(shorter) - 1, MIN_UNIT_STEM)]
    is_inflection = longer.startswith(stem) and len(longer) - len(shorter) <= MAX_UNIT_ENDING
    return len(stem) >= MIN_UNIT_STEM and (shorter + longer).isalpha() and is_inflection


def _drops_unit(labels: ColumnLabels, unit: ColumnUnit) -> bool:
    if not unit.name:
        return True
    text = f"took {quoted(unit.name)} off the numbers in {labels.cells(unit.carriers)}."
    return labels.allows(CellChange.UNIT, text)


def _drops_strays(labels: ColumnLabels, strays: np.ndarray, readable: np.ndarray) -> bool:
    """Whether the labels that hold no number, if there are any, become missing."""
    if not strays.any():
        return True
    cells, example = labels.cells(strays), labels.example(strays)
    as_missing = f"read as missing {cells} with no number, such as {example}."
    if labels.options.must_be_numbers:
        labels.remark(as_missing)
        return True
    stray_rows, number_rows = labels.rows_with(strays), labels.rows_with(readable)
    if number_rows and are_few_strays(labels.count_full_rows(strays), number_rows, int(readable.sum())):
        return labels.allows(CellChange.STRAYS, as_missing)
    if number_rows > stray_rows:
        labels.remark(f"read as categories because of {cells} with no number, such as {example}.")
    return False


def are_few_strays(stray_rows: int, number_rows: int, distinct_numbers: int) -> bool:
    """A word that recurs among a few numbers, as in 2, 3, 4, 5more, is a category like them.

    >>> are_few_strays(10, 90, distinct_numbers=50), are_few_strays(10, 90, distinct_numbers=3)
    (True, False)
    """
    if stray_rows == 1 and number_rows >= FEWEST_NUMBERS_BESIDE_ONE_STRAY:
        return True
    allowed = STRAYS_PER_MEASUREMENT if distinct_numbers > MOST_LEVELS else STRAYS_PER_LEVEL
    return stray_rows <= allowed * number_rows


def find_shares(values: np.ndarray, bare: np.ndarray) -> np.ndarray:
    """Beside 45%, a cell that lost its format holds 0.5 and means 50%. Not so if another holds 50.

    >>> bare = np.array([False, True, True])
    >>> find_shares(np.array([45, 0.5, 0]), bare).tolist()
    [False, True, False]
    >>> find_shares(np.array([45, 0.5, 50]), bare).tolist()
    [False, False, False]
    """
    if (np.abs(values[bare]) > 1).any():
        return np.zeros_like(bare)
    return bare & (values != 0)


def _with_shares_as_percentages(labels: ColumnLabels, values: np.ndarray, bare: np.ndarray) -> np.ndarray:
    shares = find_shares(values, bare)
    if not shares.any():
        return values
    text = f"read {labels.example(shares)} as a share of 100% ({labels.cells(shares)} of this kind)."
    if not labels.allows(CellChange.SHARES, text):
        return values
    return np.where(shares, (values * 100).round(PERCENTAGE_DECIMALS), values)


def _for_each_row(labels: ColumnLabels, values: np.ndarray, mark: DecimalMark | None) -> NumberColumn | None:
    """Only a column that must hold numbers may lose digits."""
    too_long = loses_digits(labels.text, values)
    rounded = bool(too_long.any())
    _report_long_numbers(labels, too_long)
    if rounded and not labels.options.must_be_numbers:
        return None
    if rounded and matches(labels.text, FITS_INT64).all():
        values = labels.text.cast(pa.int64()).to_numpy()
    else:
        values = as_integers_if_whole(values)
    return NumberColumn(values[labels.codes], mark, rounded)


def _report_long_numbers(labels: ColumnLabels, too_long: np.ndarray) -> None:
    if not too_long.any():
        return
    example = labels.example(too_long)
    if labels.options.must_be_numbers:
        labels.remark(f"{example} has too many digits, so the tree sees it rounded.")
    else:
        labels.remark(f"read as categories, because {example} has too many digits for a number.")
