"""What decides how one column's text is read."""

from dataclasses import dataclass

from ..changes import Log
from ..kinds import Kind
from ..numerals import DecimalMark
from ..precedent import ColumnPrecedent


@dataclass(frozen=True)
class ColumnOptions:
    name: str
    file_mark: DecimalMark = "point"
    undone: frozenset[str] = frozenset()
    # None leaves the kind to the reader.
    kind: Kind | None = None
    precedent: ColumnPrecedent | None = None
    # Whether the cells were written by us, and need no cleaning.
    verbatim: bool = False
    # The user's own decimal mark for the whole file. It decides every number that reads both ways.
    chosen_mark: DecimalMark | None = None
    declared_values: tuple[str, ...] = ()
    # As in Choices.
    level_order: tuple[str, ...] = ()

    @property
    def must_be_numbers(self) -> bool:
        return self.kind == "number"

    @property
    def spellings(self) -> tuple[str, ...]:
        """The column's categories in a first table."""
        return self.precedent.spellings if self.precedent else ()

    def inherited_mark(self, sign: str) -> DecimalMark | None:
        """The first table's decimal mark, if that settles what this sign means."""
        if self.precedent and sign in self.precedent.settled_signs:
            return self.precedent.decimal_mark
        return None

    def new_log(self) -> Log:
        return Log(self.undone, self.precedent.undone if self.precedent else frozenset())
