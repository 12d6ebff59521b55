"""A level, date or time that a visitor types, as a cell to predict or as a threshold."""

from explorer.core import Candidate, Column
from explorer.core.scales import LevelScale
from explorer.data import Table
from explorer.render.names import short
from explorer.render.text.candidates import threshold_objection


def normalize_value(table: Table, column: Column, text: str) -> str | None:
    """Return `text` in the notation of the column's scale, or None if it is no value of that scale."""
    if isinstance(column.scale, LevelScale):
        return text if text in column.scale.level_names else None
    return table.normalize_timestamp(column.name, text)


def describe_invalid_value(column: Column, text: str) -> str:
    assert column.scale is not None
    return f"“{short(text)}” was not understood. {short(column.name)} takes {column.scale.describe_values()}."


def parse_threshold(
    table: Table, candidate: Candidate, typed: float | str | None
) -> tuple[float | None, str | None]:
    """Return the threshold as a number, and the reason why it cannot split the node's rows, if any."""
    column, best = candidate.column, candidate.threshold
    if not isinstance(typed, str):
        return typed, threshold_objection(candidate, typed)
    if column.scale and best is not None and typed == column.scale.format(best):
        return best, None  # The text is rounded down, and stands for this midpoint.
    text = normalize_value(table, column, typed)
    if text is None:
        return None, describe_invalid_value(column, typed)
    threshold = column.read_value(text)
    return threshold, threshold_objection(candidate, threshold)
