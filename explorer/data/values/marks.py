"""Whether a column's decimal mark is the point or the comma."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from ..cells import contains, matches
from ..changes import CellChange
from ..numerals import DecimalMark
from .labels import ColumnLabels

GROUPED_DIGITS = r"[0-9][,'’\pZ][0-9]"
DOLLARS_OR_POUNDS = r"^[-(]?[$£]"
CURRENCY_LABELS_SEEN = 20


@dataclass
class TwoReadings:
    """Each label with a decimal point and with a decimal comma; NaN where it cannot be read so.

    >>> nan = float("nan")  # For the labels 1.5, 1,5 and 1,250:
    >>> readings = TwoReadings(np.array([1.5, nan, 1250]), np.array([nan, 1.5, 1.25]))
    >>> readings.ambiguous.tolist(), readings.preferring("comma").tolist()
    ([False, False, True], [1.5, 1.5, 1.25])
    """

    point: np.ndarray
    comma: np.ndarray

    @cached_property
    def only_point(self) -> np.ndarray:
        return np.isnan(self.comma) & ~np.isnan(self.point)

    @cached_property
    def only_comma(self) -> np.ndarray:
        return np.isnan(self.point) & ~np.isnan(self.comma)

    @cached_property
    def ambiguous(self) -> np.ndarray:
        reads_both_ways = ~np.isnan(self.point) & ~np.isnan(self.comma)
        return reads_both_ways & (np.abs(self.point) != np.abs(self.comma))

    def read_with_comma(self, mark: DecimalMark | None) -> np.ndarray:
        return self.only_comma | self.ambiguous if mark == "comma" else self.only_comma

    def preferring(self, mark: DecimalMark | None) -> np.ndarray:
        """The values. The mark decides only for the labels that are ambiguous."""
        return np.where(self.read_with_comma(mark), self.comma, self.point)


def proven_mark(readings: TwoReadings, rows: np.ndarray) -> DecimalMark | None:
    """The mark of most rows that read only one way, given how many rows have each label.

    >>> nan = float("nan")
    >>> proven_mark(TwoReadings(np.array([1.5, nan]), np.array([nan, 2.5])), rows=np.array([1, 4]))
    'comma'
    """
    points, commas = rows[readings.only_point].sum(), rows[readings.only_comma].sum()
    if points == commas:
        return None
    return "comma" if commas > points else "point"


def guessed_mark(text: pa.Array, file_mark: DecimalMark) -> DecimalMark:
    """Dollars and pounds are written with a point. Otherwise the column follows its file.

    >>> guessed_mark(pa.array(["1,250"]), "comma"), guessed_mark(pa.array(["$1,250"]), "comma")
    ('comma', 'point')
    >>> guessed_mark(pa.array(["1.250"]), "perhaps comma")
    'point'
    """
    if matches(text[:CURRENCY_LABELS_SEEN], DOLLARS_OR_POUNDS).any():
        return "point"
    if file_mark == "perhaps comma":
        return "comma" if contains(text, ",").any() else "point"
    return file_mark


def choose_mark(labels: ColumnLabels, readings: TwoReadings) -> DecimalMark:
    """For a column that proves neither mark. The choice is listed, and undoing it gives the other."""
    ambiguous = readings.ambiguous
    sign = "," if (ambiguous & contains(labels.text, ",")).any() else "."
    mark = labels.options.inherited_mark(sign) or guessed_mark(labels.text, labels.options.file_mark)
    other: DecimalMark = "point" if mark == "comma" else "comma"
    first = int(ambiguous.argmax())
    value, other_value = readings.preferring(mark)[first], readings.preferring(other)[first]
    example, cells = labels.example(ambiguous), labels.cells(ambiguous)
    text = f"read {example} as {value:.12g}, not {other_value:.12g} ({cells} of this kind)."
    return mark if labels.allows(CellChange.DECIMAL_MARK, text) else other


def allows_separators(labels: ColumnLabels, readings: TwoReadings, mark: DecimalMark | None) -> bool:
    """Lists the reading of any decimal commas and grouped digits. False if that is undone."""
    values = readings.preferring(mark)
    separated = matches(labels.text, GROUPED_DIGITS) | readings.read_with_comma(mark)
    separated &= ~np.isnan(values)
    if not separated.any():
        return True
    value = values[separated.argmax()]
    text = f"read {labels.example(separated)} as {value:.12g} ({labels.cells(separated)} of this kind)."
    return labels.allows(CellChange.SEPARATORS, text)
