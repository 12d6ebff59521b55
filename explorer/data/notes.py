"""The order of a table's notes: first those that affect the tree."""

from .changes import CellChange, Change, LayoutChange

# Nobody would want these made otherwise, and the tree is that of the clean table.
TIDYING = frozenset(
    [
        LayoutChange.TITLE,
        LayoutChange.SURVEY,
        LayoutChange.UNITS,
        LayoutChange.REPEATED_HEADER,
        LayoutChange.FOOTNOTES,
        LayoutChange.BLANK_ROWS,
        LayoutChange.BLANK_COLUMNS,
        CellChange.SPACES,
        CellChange.UNIT,
        CellChange.SEPARATORS,
        CellChange.GUARD,
        CellChange.DATES,
    ]
)


def ordered_notes(changes: list[Change], remarks: list[str], format_remarks: list[str]) -> list[str]:
    """
    >>> changes = [Change("spaces:sky", "Trimmed.", False), Change("totals", "No totals.", False)]
    >>> ordered_notes(changes, ["Short rows."], ["Tabs."])
    ['No totals.', 'Short rows.', 'Trimmed.', 'Tabs.']
    """
    in_force = [change for change in changes if not change.undone]
    telling = [change.text for change in in_force if not is_tidying(change)]
    tidying = [change.text for change in in_force if is_tidying(change)]
    return telling + remarks + tidying + format_remarks


def is_tidying(change: Change) -> bool:
    return change.key.partition(":")[0] in TIDYING
