"""Applies the user's edits and kinds to a body, whatever its columns are called now."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from .cells import concatenated, one_cell, pick_column_rows
from .choices import FIRST_ADDED_ID, Choices, Edits
from .kinds import Kind
from .layout.body import Body
from .layout.renaming import Layouts
from .limits import MAX_ADDED_ROWS, DataError
from .wording import amount_of, first_few, quoted, row_name


@dataclass
class EditedRows:
    """The body's rows and the added ones, less those that are deleted."""

    ids: np.ndarray
    # Their indexes before deleting. None if no row is deleted.
    kept: np.ndarray | None


def edited_rows(body: Body, edits: Edits) -> EditedRows:
    if not 0 <= edits.added <= MAX_ADDED_ROWS:
        raise DataError(f"A table can have up to {MAX_ADDED_ROWS:,} added rows.")
    ids = np.concatenate([body.row_ids, FIRST_ADDED_ID + np.arange(edits.added)])
    if not edits.deleted:
        if not len(ids):
            raise DataError("The file has a header but no rows.")
        return EditedRows(ids, None)
    kept = np.flatnonzero(~np.isin(ids, list(edits.deleted)))
    if not len(kept):
        raise DataError("Every row is deleted.")
    return EditedRows(ids[kept], kept)


def edited_text(text: pa.ChunkedArray, edits: Edits, rows: EditedRows) -> pa.ChunkedArray:
    """One column with its own edits. The cells between them are views, not copies."""
    text = concatenated([text, pa.chunked_array([pa.nulls(edits.added, pa.string())])])
    if rows.kept is not None:
        text = pick_column_rows(text, rows.kept)
    parts = []
    start = 0
    for row_id, _, cell in sorted(edits.cells):
        index = int(np.searchsorted(rows.ids, row_id))
        if index < len(rows.ids) and rows.ids[index] == row_id:
            parts += [text[start:index], one_cell(cell)]
            start = index + 1
    return concatenated([*parts, text[start:]])


def follow_columns(choices: Choices, body: Body, layouts: Layouts) -> tuple[Choices, list[str]]:
    """The choices under the body's own column names, and notes on any that cannot apply."""
    name_by_place: dict[int | None, str] = {place: name for name, place in body.places.items()}
    used = {name for _, name, _ in choices.edits.cells} | {name for name, _ in choices.kinds}
    current = {name: name for name in body.places}
    for name in used - set(current):
        place = layouts.place_of(name, body.log.undone)
        if place in name_by_place:
            current[name] = name_by_place[place]
    edits, edit_notes = _follow_edits(choices.edits, current, body.row_ids)
    kinds, kind_notes = _follow_kinds(dict(choices.kinds), current)
    levels = tuple((current.get(name, name), order) for name, order in choices.level_orders)
    return replace(
        choices, edits=edits, kinds=tuple(kinds.items()), level_orders=levels
    ), edit_notes + kind_notes


def _follow_edits(edits: Edits, current: dict[str, str], row_ids: np.ndarray) -> tuple[Edits, list[str]]:
    edited_rows = np.array([row_id for row_id, _, _ in edits.cells], dtype=np.int64)
    is_added = (edited_rows >= FIRST_ADDED_ID) & (edited_rows < FIRST_ADDED_ID + edits.added)
    has_row = is_added | np.isin(edited_rows, row_ids)
    latest: dict[tuple[int, str], str] = {}
    unplaced = []
    for (row_id, name, text), row_exists in zip(edits.cells, has_row, strict=True):
        if row_exists and name in current:
            latest[row_id, current[name]] = text
        elif row_id not in edits.deleted:
            unplaced.append(f"{quoted(name)} in {row_name(row_id)}")
    placed = replace(edits, cells=tuple((row_id, name, text) for (row_id, name), text in latest.items()))
    if not unplaced:
        return placed, []
    count, cells = amount_of(len(unplaced), "edit"), first_few(unplaced)
    return placed, [f"Set aside {count}, as the table now has no such cell: {cells}."]


def _follow_kinds(kinds: dict[str, Kind], current: dict[str, str]) -> tuple[dict[str, Kind], list[str]]:
    placed: dict[str, Kind] = {}
    notes = []
    for name, kind in kinds.items():
        if name in current:
            # A kind given under the column's present name wins over one given under another.
            placed[current[name]] = kinds.get(current[name], kind)
        else:
            notes.append(
                f"Set aside the kind chosen for {quoted(name)}, as the table now has no such column."
            )
    return placed, notes
