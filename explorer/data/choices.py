"""What the user has decided about a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from .kinds import Kind

# Above every position in a file.
FIRST_ADDED_ID = 1_000_000_000
NO_HEADER = 0


@dataclass(frozen=True)
class Edits:
    """Changes made by hand. A row's id is its position in the file, counted from 1."""

    # Each is a row's id, a column's name and the new text.
    cells: tuple[tuple[int, str, str], ...] = ()
    deleted: frozenset[int] = frozenset()
    added: int = 0

    def with_cell(self, row_id: int, column: str, text: str) -> Edits:
        others = (cell for cell in self.cells if cell[:2] != (row_id, column))
        return replace(self, cells=(*others, (int(row_id), column, text)))

    def without_rows(self, row_ids: Iterable[int]) -> Edits:
        return replace(self, deleted=self.deleted.union(map(int, row_ids)))

    def with_row(self, values: Mapping[str, str]) -> Edits:
        cells = ((FIRST_ADDED_ID + self.added, column, text) for column, text in values.items())
        return replace(self, cells=(*self.cells, *cells), added=self.added + 1)


@dataclass(frozen=True)
class Choices:
    """None leaves a choice to the reader."""

    sheet: str | None = None
    undone: frozenset[str] = frozenset()
    kinds: tuple[tuple[str, Kind], ...] = ()
    edits: Edits = Edits()
    encoding: str | None = None
    # One character. A space stands for any run of spaces.
    separator: str | None = None
    # Counted from 1, or NO_HEADER.
    header_row: int | None = None
    decimal_mark: Literal["point", "comma"] | None = None
    # For a column of the kind "ordered", its lowest levels in order.
    level_orders: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def renamed(self, names: Mapping[str, str]) -> Choices:
        """The same choices for columns that have new names.

        >>> Choices(undone=frozenset(["merge:a", "title"])).renamed({"a": "b"}).undone == {"merge:b", "title"}
        True
        """
        undone = set()
        for key in self.undone:
            change, colon, column = key.partition(":")
            undone.add(f"{change}:{names.get(column, column)}" if colon else key)
        cells = tuple((row_id, names.get(name, name), text) for row_id, name, text in self.edits.cells)
        kinds = tuple((names.get(name, name), kind) for name, kind in self.kinds)
        levels = tuple((names.get(name, name), order) for name, order in self.level_orders)
        edits = replace(self.edits, cells=cells)
        return replace(self, undone=frozenset(undone), kinds=kinds, edits=edits, level_orders=levels)
