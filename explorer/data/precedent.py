"""How a first table was read, so that a second file can be read in the same way."""

from dataclasses import dataclass, field, replace

from .kinds import Kind
from .numerals import DecimalMark


@dataclass(frozen=True)
class ColumnPrecedent:
    kind: Kind
    spellings: tuple[str, ...] = ()
    # The keys of the changes that were undone in this column.
    undone: frozenset[str] = frozenset()
    # The decimal mark that the column was read with, and which of "." and "," that settles.
    decimal_mark: DecimalMark | None = None
    settled_signs: str = ""
    # Whether 01/02/2024 is in February. None if the column had no such date.
    is_day_first: bool | None = None


@dataclass(frozen=True)
class Precedent:
    """Empty for a file that is read on its own."""

    columns: dict[str, ColumnPrecedent] = field(default_factory=dict)
    # The keys of the changes to the layout that were undone.
    undone: frozenset[str] = frozenset()
    separator: str | None = None
    proven_marks: frozenset[DecimalMark] = frozenset()

    def has_values(self, cells: list[str]) -> bool:
        """Whether every one of these cells is a category in the first table."""
        unmatched = set(cells)
        for column in self.columns.values():
            unmatched.difference_update(column.spellings)
        return not unmatched

    def for_column(
        self, name: str, separator: str, proven_marks: frozenset[DecimalMark]
    ) -> ColumnPrecedent | None:
        """What carries over to a column of a file with this separator and these proven decimal marks.

        >>> column = ColumnPrecedent("number", decimal_mark="comma", settled_signs=",")
        >>> first = Precedent({"x": column}, separator=";", proven_marks=frozenset(["comma"]))
        >>> first.for_column("x", ";", frozenset()).settled_signs
        '.,'
        >>> first.for_column("x", ";", frozenset(["point"])).settled_signs
        ''
        """
        column = self.columns.get(name)
        if column is None:
            return None
        if proven_marks and proven_marks.isdisjoint(self.proven_marks):
            # The file's own numbers show that it is written another way.
            return replace(column, settled_signs="")
        if separator == self.separator:
            # In a file written alike, a decimal comma also says what a point means.
            return replace(column, settled_signs=".,")
        if not separator:
            # A workbook stores numbers, and we write those with a decimal point.
            return replace(column, settled_signs=column.settled_signs.replace(".", ""))
        return column
