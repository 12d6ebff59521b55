"""The rows that a visitor wants predicted."""

from dataclasses import replace
from typing import Any

import pandas as pd

from explorer.core import Column, GrowError, Tree
from explorer.core.tree.typical import typical_row
from explorer.data import Table, spelled_like

from .answers import answers, as_a_file, beside_their_rows
from .session import Session
from .typed_values import describe_invalid_value, normalize_value

TypedCell = float | str | None

PICTURE = "predict_tree"


def change(session: Session, **changes: Any) -> None:
    """The picture then follows the new row, wherever the visitor had opened it."""
    opened = {key: path for key, path in session.work.table.opened.items() if key != PICTURE}
    session.change_table(prediction=replace(session.work.table.prediction, **changes), opened=opened)


def type_cell(session: Session, column: Column, cell: TypedCell) -> None:
    """A typed category is read as a file's would be, so "Female" is the table's "female"."""
    if isinstance(cell, str) and column.scale is None:
        cell = spelled_like(cell, column.names or [])
    elif isinstance(cell, str):
        text, cell = cell.strip(), normalize_value(session.table, column, cell)
        session.problem = describe_invalid_value(column, text) if text and cell is None else ""
    change(session, cells={**session.work.table.prediction.cells, column.name: cell})


def new_row(session: Session) -> dict[Column, TypedCell]:
    """A cell for each attribute that the tree asks about: as typed, or else a typical value."""
    grown, typed = session.grown(), session.work.table.prediction.cells
    tree, row = grown.tree, {}
    typical = grown.unpruned.results.of(typical_row, grown.unpruned.path.unpruned)
    for name in tree.attributes:
        column, cell = tree.column(name), typed.get(name, typical[name])
        row[column] = cell if _is_valid_cell(column, cell) else typical[name]
    return row


def _is_valid_cell(column: Column, cell: TypedCell) -> bool:
    """A stored cell may have been typed while the column had another kind."""
    if cell is None:
        return True
    if column.scale is None:
        return isinstance(cell, str) != column.numeric
    try:
        column.read_value(cell)
    except GrowError:
        return False
    return isinstance(cell, str)


def preview(tree: Tree, table: Table, rows: int) -> pd.DataFrame:
    """The first rows, with the answers in front."""
    first = table.frame[:rows]
    shown = beside_their_rows(answers(tree, first, tree.classes), table)
    # The download keeps the file's spelling. Here numbers are numbers, so that they sort as such.
    for name, numbers in first.select_dtypes("number").items():
        if numbers.count() == shown[name].count():
            shown[name] = numbers
    return shown[[*shown.columns[first.shape[1] :], *first.columns]]


def as_download(tree: Tree, table: Table) -> bytes:
    return as_a_file(answers(tree, table.frame, tree.classes), table)
