"""Whether a cell holds the sum or the mean of its column."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..cells import Grid, TextRow, pick_column_rows, trimmed
from ..numerals import read_numerals

# A sum or a mean is usually shown rounded.
SUM_TOLERANCE = 0.001
MEAN_TOLERANCE = 0.005
# Larger numbers could overflow when they are added.
LARGEST_ADDED = 1e300


@dataclass(frozen=True)
class ColumnFigures:
    total: float = 0
    mean: float = 0
    largest: float = 0


def is_sum(value: float, figures: ColumnFigures) -> bool:
    """A sum must exceed every value, or a column of 0, 0 and 5 would make a sum of any later 5.

    >>> is_sum(60, ColumnFigures(total=60, largest=30)), is_sum(5, ColumnFigures(total=5, largest=5))
    (True, False)
    """
    return value > figures.largest and abs(value / figures.total - 1) < SUM_TOLERANCE


def is_mean(value: float, figures: ColumnFigures) -> bool:
    """
    >>> is_mean(3.33, ColumnFigures(mean=10 / 3)), is_mean(3, ColumnFigures(mean=10 / 3))
    (True, False)
    """
    return abs(value - figures.mean) <= MEAN_TOLERANCE * abs(figures.mean)


class ColumnSums:
    """Adds up a column only when a row is first compared with it, which in most files is never."""

    def __init__(self, grid: Grid, rows: np.ndarray, suspects: list[int]) -> None:
        self.grid = grid
        self.rows = rows
        self.suspects = suspects
        self._figures: dict[int, list[ColumnFigures]] = {}

    def holds(self, rule: Callable[[float, ColumnFigures], bool], row: TextRow, place: int) -> bool:
        """Whether the rule holds for one cell of the row, with a decimal point or with a decimal comma."""
        if place not in self._figures:
            others = self.rows[~np.isin(self.rows, self.suspects)]
            text = pick_column_rows(self.grid.columns[place], others)
            self._figures[place] = [_figures_of(values) for values in _column_readings(text)]
        pairs = zip(_cell_readings(row[place]), self._figures[place], strict=True)
        return any(figures.total and rule(value, figures) for value, figures in pairs)


def _cell_readings(cell: str) -> tuple[float, float]:
    """With a point and with a comma. A cell that reads only one way gives that reading twice."""
    numerals = read_numerals(pa.array([cell]))
    point, comma = float(numerals.with_point[0]), float(numerals.with_comma[0])
    if np.isnan(point):
        return comma, comma
    if np.isnan(comma):
        return point, point
    return point, comma


def _column_readings(text: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    try:
        plain = text.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        numerals = read_numerals(trimmed(text.combine_chunks()))
        return numerals.with_point, numerals.with_comma
    return plain, plain


def _figures_of(values: np.ndarray) -> ColumnFigures:
    known = values[np.abs(values) < LARGEST_ADDED]
    if not len(known):
        return ColumnFigures()
    return ColumnFigures(float(known.sum()), float(known.mean()), float(known.max()))
