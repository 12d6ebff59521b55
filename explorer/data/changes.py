"""The record of what the reader decided, and the keys by which each decision is undone."""

from dataclasses import dataclass, field
from enum import StrEnum


class LayoutChange(StrEnum):
    """A change to which rows and columns make up the table. The value is its key."""

    TITLE = "title"
    HEADER = "header"
    NO_HEADER = "no header"
    LONG_HEADER = "long header"
    OTHER_TABLES = "other tables"
    SURVEY = "survey"
    UNITS = "units"
    REPEATED_HEADER = "repeated header"
    FOOTNOTES = "footnotes"
    TOTALS = "totals"
    LONG_ROWS = "long rows"
    BLANK_ROWS = "blank rows"
    BLANK_COLUMNS = "blank columns"
    INDEX = "index"
    MARGIN = "margin"
    CLASS_COUNTS = "class counts"


class CellChange(StrEnum):
    """A change to the cells of one column."""

    SPACES = "spaces"
    MISSING = "missing"
    REGION = "region"
    CODES = "codes"
    MULTIPLES = "multiples"
    DASHES = "dashes"
    STRAYS = "strays"
    UNIT = "unit"
    SHARES = "shares"
    DECIMAL_MARK = "decimal mark"
    SEPARATORS = "separators"
    GUARD = "guard"
    MATCH = "match"
    MERGE = "merge"
    DATES = "dates"
    DAY_AND_MONTH = "day and month"

    def key(self, column: str) -> str:
        """
        >>> CellChange.MERGE.key("outlook")
        'merge:outlook'
        """
        return f"{self}:{column}"


@dataclass(frozen=True)
class Change:
    key: str
    text: str
    undone: bool


@dataclass
class Log:
    """Collects changes, which can be undone, and remarks, which have nothing to undo."""

    undone: frozenset[str] = frozenset()
    # Changes that were undone in a first table. Not making them is the default, which can itself be undone.
    inherited: frozenset[str] = frozenset()
    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def skipped(self) -> frozenset[str]:
        """The keys of the changes that are not to be made."""
        return self.undone ^ self.inherited

    def allows(self, key: str, text: str) -> bool:
        """List a change, and say whether to make it."""
        if key in self.inherited:
            text = f"Skipped this change, as in the first table: {text}"
        self.changes.append(Change(str(key), text, key in self.undone))
        return key not in self.skipped
