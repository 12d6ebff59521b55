"""Rows that sum up the data rather than belong to it.

A label alone is not enough, since Total and Average can be categories. The row must also have the shape of
a total, or hold the sums or the means of its columns.
"""

import re
from dataclasses import dataclass

import numpy as np

from ..cells import Grid, TextRow, is_among
from ..changes import Log
from ..numerals import is_number
from ..wording import quoted
from .evidence import column_values, mostly_numbers
from .sums import ColumnSums, is_mean, is_sum

SUM_WORDS = (
    *("total", "totals", "grand total", "subtotal", "sum"),
    *("summe", "gesamt", "totale", "итого", "合计", "合計"),
)
STATISTIC_WORDS = (
    *("average", "avg", "mean", "median", "min", "max", "count", "std"),
    *("mittelwert", "moyenne", "all"),
)
LABEL = re.compile(rf"(?P<word>{'|'.join(SUM_WORDS + STATISTIC_WORDS)})\b(?P<rest>.*)", re.I)
SUBTOTAL_LABELS = [case(word) for word in SUM_WORDS for case in (str.capitalize, str.title, str.upper)]

FEWEST_ROWS = 3
# Without a label, a small table's last row is too often a sum by chance.
FEWEST_ROWS_UNLABELLED = 5
LAST_ROWS_SEEN = 6
MOST_SUBTOTALS = 1_000
MOST_COLUMNS_ADDED = 20


@dataclass(frozen=True)
class TotalLabel:
    place: int
    # Total and Sum, rather than Mean or Max.
    names_a_sum: bool
    # "Total:" stands alone, and "Total Recall" does not.
    stands_alone: bool


@dataclass(frozen=True)
class Head:
    """A table's first rows, and the places of the columns that hold numbers and words there."""

    rows: list[TextRow]
    numeric: list[int]
    textual: list[int]

    @classmethod
    def of(cls, rows: list[TextRow]) -> Head:
        numeric, textual = [], []
        for place in range(len(rows[0])):
            cells = column_values(rows, place)
            if mostly_numbers(cells):
                numeric.append(place)
            elif cells:
                textual.append(place)
        return cls(rows, numeric, textual)

    def places_with_numbers(self, row: TextRow) -> list[int]:
        return [place for place in self.numeric if is_number(row[place])][:MOST_COLUMNS_ADDED]

    def text_beside(self, row: TextRow, label: TotalLabel) -> list[str]:
        """The row's cells in the other columns of words. A dash counts as empty."""
        return [row[place].strip("-–—") for place in self.textual if place != label.place]


def find_totals(grid: Grid, rows: np.ndarray, first_rows: list[TextRow], log: Log) -> list[int]:
    """The positions of the totals among `rows`."""
    if len(rows) < FEWEST_ROWS:
        return []
    head = Head.of(first_rows)
    if not head.numeric and not head.textual:
        return []
    candidates = _candidate_rows(grid, rows, first_place=min(head.numeric + head.textual))
    labels = {position: label for position, row in candidates.items() if (label := find_label(row))}
    last = int(rows[-1])
    sums = ColumnSums(grid, rows, suspects=list(labels) or [last])
    if not labels:
        is_total = len(rows) >= FEWEST_ROWS_UNLABELLED and _is_unlabelled_total(candidates[last], head, sums)
        return [last] if is_total else []

    totals = []
    for position, label in labels.items():
        row = candidates[position]
        if _is_labelled_total(row, label, head, sums, is_first=position == rows[0]):
            totals.append(position)
        elif position == last and label.names_a_sum and label.stands_alone and is_rare(row, label, head):
            text = quoted(row[label.place])
            log.remarks.append(f"Row {position + 1} says {text} but is no sum, so it is kept.")
    return totals


def _candidate_rows(grid: Grid, rows: np.ndarray, first_place: int) -> dict[int, TextRow]:
    """The first row, the last few, and any between them that start as a subtotal does."""
    subtotals = np.flatnonzero(is_among(grid.columns[first_place], SUBTOTAL_LABELS))
    subtotals = subtotals[subtotals >= rows[0]][:MOST_SUBTOTALS]
    positions = np.unique([rows[0], *rows[-LAST_ROWS_SEEN:], *subtotals])
    return dict(zip(positions.tolist(), grid.rows(positions), strict=True))


def _is_labelled_total(row: TextRow, label: TotalLabel, head: Head, sums: ColumnSums, is_first: bool) -> bool:
    places = head.places_with_numbers(row)
    if label.stands_alone and not has_other_words(row, label, head):
        # Some exports put the total on top, but hardly a mean.
        if (label.names_a_sum or not is_first) and has_shape_of_total(row, label, head):
            return True
        may_be_means = bool(places) and not is_first and is_rare(row, label, head)
        if may_be_means and all(sums.holds(is_mean, row, place) for place in places):
            return True
    return label.names_a_sum and any(sums.holds(is_sum, row, place) for place in places)


def _is_unlabelled_total(row: TextRow, head: Head, sums: ColumnSums) -> bool:
    places = head.places_with_numbers(row)
    return may_be_unlabelled_total(row, head) and all(sums.holds(is_sum, row, place) for place in places)


def find_label(row: TextRow) -> TotalLabel | None:
    """The row's first cell of text, if that starts with a word such as Total.

    >>> find_label(["", "Total:", "60"])
    TotalLabel(place=1, names_a_sum=True, stands_alone=True)
    >>> find_label(["Mean Girls", "7"])
    TotalLabel(place=0, names_a_sum=False, stands_alone=False)
    """
    place = next((place for place, cell in enumerate(row) if cell and not is_number(cell)), 0)
    found = LABEL.fullmatch(row[place])
    if not found:
        return None
    has_more_words = re.match(r"\s*\w", found["rest"])
    return TotalLabel(place, found["word"].lower() in SUM_WORDS, not has_more_words)


def has_other_words(row: TextRow, label: TotalLabel, head: Head) -> bool:
    """Words cannot be added up, so a total leaves those columns empty.

    >>> row = ["Total", "15", "yes"]
    >>> has_other_words(row, find_label(row), Head.of([["Esso", "10", "no"]]))
    True
    """
    return any(cell and not is_number(cell) for cell in head.text_beside(row, label))


def has_shape_of_total(row: TextRow, label: TotalLabel, head: Head) -> bool:
    """For a row with no other words: the label is among numbers, or words are missing beside it.

    >>> row = ["Total", "15", ""]
    >>> has_shape_of_total(row, find_label(row), Head.of([["Esso", "10", "no"]]))
    True
    >>> row = ["Average", "5"]
    >>> has_shape_of_total(row, find_label(row), Head.of([["Good", "9"]]))
    False
    """
    if label.place in head.numeric:
        return True
    return bool(head.text_beside(row, label)) and not is_category(row, label, head)


def is_category(row: TextRow, label: TotalLabel, head: Head) -> bool:
    """The label also occurs in a row that has all its words.

    >>> row = ["Total", "15", ""]
    >>> is_category(row, find_label(row), Head.of([["Total", "10", "no"]]))
    True
    """
    alike = [other for other in head.rows if other[label.place] == row[label.place]]
    return any(all(other[place] for place in head.textual) for other in alike)


def is_rare(row: TextRow, label: TotalLabel, head: Head) -> bool:
    """The label occurs at most once, which may be in this very row.

    >>> row = ["Average", "5"]
    >>> is_rare(row, find_label(row), Head.of([["Average", "6"], ["Good", "9"], row]))
    False
    """
    return column_values(head.rows, label.place).count(row[label.place]) <= 1


def may_be_unlabelled_total(row: TextRow, head: Head) -> bool:
    """The row has numbers but no words. In a table without words, one number could be a sum by chance.

    >>> may_be_unlabelled_total(["", "60"], Head.of([["Esso", "10"]]))
    True
    >>> may_be_unlabelled_total(["60"], Head.of([["10"]]))
    False
    """
    if any(row[place] for place in head.textual):
        return False
    fewest_numbers = 1 if head.textual else 2
    return len(head.places_with_numbers(row)) >= fewest_numbers
