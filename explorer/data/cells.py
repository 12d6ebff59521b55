"""A file's cells as columns of text, and the conventions for text that the whole package shares."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.core.cells import FORMULA_START

from .kinds import Kind

# One row's cells, trimmed. An empty cell is "".
TextRow = list[str]

PADDING = " \t\r\n\v\f\0\x1a\xa0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"

MISSING_WORDS = (
    *("?", "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "<NA>", "NaT"),
    *("NULL", "null", "Null", "\\N", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
    *("#SPILL!", "#CALC!", "#ERROR!", "#NV", "#WERT!", "#VALEUR!", "#¡VALOR!"),
)

CAPTION = re.compile(r"(Table|Figure|Fig\.|Exercise) \d")

# A space after the separator hides a cell's quotes from the parser.
QUOTED_AFTER_SPACE = r'^ +"((?:[^"]|"")*)" *$'

# Text that a download protects with a leading apostrophe, which reading takes off again.
NEEDS_GUARD = rf"'*(?:{FORMULA_START}|(?:{'|'.join(map(re.escape, MISSING_WORDS))})$)"

# Past this many separate runs of rows, one copy is quicker than a view of each run.
MOST_VIEWS = 200


@dataclass(frozen=True)
class Declared:
    """What a format such as ARFF says about its columns, by their places."""

    # The header's position, in a format that has nothing but the header and the rows.
    header: int | None = None
    kinds: dict[int, Kind] = field(default_factory=dict)
    # The values of a category, which are never read as missing or merged with each other.
    values: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # The column names, if they come from another file and every row is data.
    names: tuple[str, ...] = ()
    target: int | None = None
    # Why each of these is not for the tree to use.
    unused: dict[int, str] = field(default_factory=dict)
    # Whether every name, row and cell is to be taken just as it stands.
    verbatim: bool = False


@dataclass
class Grid:
    """Every row of a file or sheet, titles and header included. An empty cell is null.

    A row's position and a column's place are counted from 0.
    """

    columns: list[pa.ChunkedArray]
    # Empty if the file has none, as in a workbook.
    separator: str = ""
    # The usual number of cells on a line, and the number in each row that has another.
    width: int = 0
    ragged: dict[int, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    # On the file's format, which leaves the tree as it is.
    format_remarks: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    # Empty for a workbook.
    encoding: str = ""
    # The first words that are not ASCII, by which a user can judge the encoding.
    non_ascii_words: list[str] = field(default_factory=list)
    # The user's choice, as in Choices.
    header_row: int | None = None
    declared: Declared = field(default_factory=Declared)

    def __len__(self) -> int:
        return len(self.columns[0])

    def rows(self, positions: Sequence[int] | np.ndarray) -> list[TextRow]:
        """A few rows as trimmed text. The positions must ascend."""
        columns = []
        for column in pick_rows(self.columns, np.asarray(positions, dtype=np.int64)):
            columns.append([(cell or "").strip(PADDING) for cell in column.to_pylist()])
        return [list(row) for row in zip(*columns, strict=True)]

    def row(self, position: int) -> TextRow:
        return self.rows([position])[0]

    def positions_of(self, row: TextRow) -> np.ndarray:
        """Where this row occurs. Each column is looked at only in the rows that still match."""
        positions = np.flatnonzero(_equals(self.columns[0], row[0]))
        for column, cell in zip(self.columns[1:], row[1:], strict=True):
            if not len(positions):
                break
            positions = positions[_equals(pick_column_rows(column, positions), cell)]
        return positions


def _equals(text: pa.ChunkedArray, cell: str) -> np.ndarray:
    return mask_of(pc.equal(trimmed(text), cell), null=not cell)


def text_columns(rows: Sequence[Sequence[str]], width: int) -> list[pa.Array]:
    """Rows turned into `width` columns, with nulls where a row stops short."""
    columns = []
    for cells in zip_longest(*rows):
        columns.append(pa.array([cell or None for cell in cells], pa.string()))
    return columns + [pa.nulls(len(rows), pa.string())] * (width - len(columns))


def pick_rows(columns: list[pa.ChunkedArray], positions: np.ndarray) -> list[pa.ChunkedArray]:
    """The rows at ascending positions, as views unless they are widely scattered."""
    breaks = np.flatnonzero(np.diff(positions) != 1) + 1
    if len(breaks) > MOST_VIEWS:
        keep = np.zeros(len(columns[0]), dtype=bool)
        keep[positions] = True
        mask = pa.array(keep)
        return [column.filter(mask) for column in columns]
    runs = [(run[0], len(run)) for run in np.split(positions, breaks) if len(run)]
    return [concatenated([column.slice(*run) for run in runs]) for column in columns]


def pick_column_rows(column: pa.ChunkedArray, positions: np.ndarray) -> pa.ChunkedArray:
    return pick_rows([column], positions)[0]


def concatenated(parts: list[pa.ChunkedArray]) -> pa.ChunkedArray:
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], pa.string())


def one_cell(text: str) -> pa.ChunkedArray:
    """Typed text as a column. Arrow refuses half of a surrogate pair, so that is replaced."""
    return pa.chunked_array([[text.encode(errors="replace") or None]], pa.string())


def filled(row: TextRow) -> TextRow:
    return [cell for cell in row if cell]


def trimmed(text: pa.Array) -> pa.Array:
    return pc.utf8_trim(text, PADDING)


def mask_of(condition: pa.Array, null: bool = False) -> np.ndarray:
    return condition.fill_null(null).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> np.ndarray:
    return mask_of(pc.match_substring_regex(text, pattern))


def contains(text: pa.Array, part: str) -> np.ndarray:
    return mask_of(pc.match_substring(text, part))


def is_among(text: pa.Array, words: Sequence[str]) -> np.ndarray:
    return mask_of(pc.is_in(text, pa.array(words, pa.string())))


def name_key(name: str) -> str:
    """What is left of a column name without its letter case and word breaks.

    >>> name_key("Wind Speed") == name_key("wind_speed")
    True
    """
    return re.sub(r"[\s_.]+", "", unicodedata.normalize("NFKC", name).casefold())
