"""How far the cells of a sheet reach, and how columns are named."""

from dataclasses import dataclass

BYTES_PER_BINARY_CELL = 10

# The row and column of the first cell and of the last, counted from 0.
CellRange = tuple[tuple[int, int], tuple[int, int]]


@dataclass
class Extent:
    """The last row and column that hold a value, counted from 1, and how much the sheet holds."""

    rows: int = 0
    columns: int = 0
    filled: int = 0
    text_bytes: int = 0

    @property
    def empty(self) -> int:
        return max(self.rows * self.columns - self.filled, 0)

    def add(self, row: int, column: int, cells: int) -> None:
        self.rows = max(self.rows, row)
        self.columns = max(self.columns, column)
        self.filled += cells


def declared_extent(rows: int, columns: int, sheet_bytes: int) -> Extent:
    """A binary sheet of this size, with as many cells filled as its bytes have room for."""
    return Extent(rows, columns, filled=min(rows * columns, sheet_bytes // BYTES_PER_BINARY_CELL))


def column_number(letters: str) -> int:
    """A is 1, and after Z comes AA.

    >>> column_number("AB")
    28
    """
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    """
    >>> column_letters(26), column_letters(28)
    ('Z', 'AB')
    """
    letters = ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters
