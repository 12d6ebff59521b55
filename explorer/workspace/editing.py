"""A page of rows in the editor, and the edits that the editor's report stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.core.measures import Array
from explorer.data import Edits, Table

PAGE_CELLS = 50_000


@dataclass(frozen=True)
class RowSort:
    column: str | None = None  # None keeps the file's order.
    descending: bool = False


FILE_ORDER = RowSort()


def sorted_rows(frame: pd.DataFrame, sort: RowSort) -> Array:
    """The positions of all rows: ordered values by rank, categories from A to Z, and missing cells last."""
    if sort.column not in frame.columns:
        return np.arange(len(frame))
    cells = frame[sort.column].reset_index(drop=True)
    if isinstance(cells.dtype, pd.CategoricalDtype) and not cells.dtype.ordered:
        cells = cells.cat.reorder_categories(sorted(cells.cat.categories, key=str.casefold))
    return cells.sort_values(ascending=not sort.descending, kind="stable").index.to_numpy()


def rows_per_page(table: Table) -> int:
    return min(max(PAGE_CELLS // table.frame.shape[1], 50), 2000)


def page_count(table: Table) -> int:
    return -(-len(table.frame) // rows_per_page(table))


@dataclass(frozen=True, eq=False)
class EditorPage:
    """The rows as they were when the editor opened. It reports every change since, by place on this page."""

    text: pd.DataFrame
    row_ids: Array
    edits: Edits

    @classmethod
    def of(cls, table: Table, number: int, sort: RowSort = FILE_ORDER) -> EditorPage:
        start = (number - 1) * rows_per_page(table)
        rows = sorted_rows(table.frame, sort)[start : start + rows_per_page(table)]
        return cls(table.text(rows).reset_index(drop=True), table.row_ids[rows], table.choices.edits)

    def edits_after(self, report: Mapping[str, Any], names: Mapping[str, str]) -> Edits:
        """`names` gives the column that each of the editor's keys stands for."""

        def named(cells: Mapping[str, str | None]) -> dict[str, str]:
            # Half of a surrogate pair could not be saved.
            texts = {key: (text or "").encode(errors="replace").decode() for key, text in cells.items()}
            return {names[key]: text for key, text in texts.items() if key in names}

        edits = self.edits
        for place, cells in report["edited_rows"].items():
            for name, text in named(cells).items():
                edits = edits.with_cell(self.row_ids[int(place)], name, text)
        for cells in report["added_rows"]:
            edits = edits.with_row(named(cells))
        return edits.without_rows(self.row_ids[report["deleted_rows"]])
