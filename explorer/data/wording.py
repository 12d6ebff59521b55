"""How counts, cells and rows are written in notes and errors."""

from collections.abc import Iterable

from .choices import FIRST_ADDED_ID

LONGEST_QUOTE = 40
ITEMS_SHOWN = 3


def amount_of(count: int, noun: str) -> str:
    """
    >>> amount_of(1, "row"), amount_of(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def quoted(text: str) -> str:
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    return f"“{text}”"


def quoted_row(row: Iterable[str]) -> str:
    """
    >>> quoted_row(["cm", "", "kg"])
    '“cm, kg”'
    """
    return quoted(", ".join(cell for cell in row if cell))


def first_few(items: Iterable[str]) -> str:
    """
    >>> first_few("abcde")
    'a, b, c and 2 more'
    """
    everything = list(items)
    shown = ", ".join(everything[:ITEMS_SHOWN])
    if len(everything) <= ITEMS_SHOWN:
        return shown
    return f"{shown} and {len(everything) - ITEMS_SHOWN:,} more"


def row_numbers(positions: Iterable[int]) -> str:
    """Positions count from 0, and people from 1."""
    return first_few(str(position + 1) for position in positions)


def row_name(row_id: int) -> str:
    if row_id < FIRST_ADDED_ID:
        return f"row {row_id}"
    return f"added row {row_id - FIRST_ADDED_ID + 1}"
