"""The stages of reading, in order: bytes, grid, body, edits, typed columns."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from .cells import Grid
from .changes import CellChange, Change, LayoutChange, Log
from .choices import Choices, Edits
from .editing import edited_rows, edited_text, follow_columns
from .layout.body import Body
from .layout.renaming import Layouts
from .limits import MAX_BYTES, DataError, check_limit
from .precedent import Precedent
from .values.columns import TypedColumn, read_column
from .values.options import ColumnOptions

Source = str | os.PathLike[str] | bytes
# Takes the share of the work that is done, and what is being done.
Progress = Callable[[float, str], None]
# Does what `read_grid` does. A server has it done by another process.
GridReader = Callable[[bytes, Choices, Sequence[str]], Grid]

# Arrow releases the GIL, so the columns of a table longer than this are read side by side.
ROWS_WORTH_THREADS = 20_000
# Splitting the file and typing its columns take about as long as each other.
PROGRESS_BEFORE_COLUMNS = 0.5


@dataclass(frozen=True)
class OpenFile:
    """A file as it was split into cells. Undoing changes and editing leave this as it is."""

    content: bytes
    grid: Grid
    precedent: Precedent
    layouts: Layouts
    grid_reader: GridReader


@dataclass(frozen=True)
class ColumnTask:
    """Within one body, a column reads the same while these stay the same."""

    options: ColumnOptions
    edits: Edits


@dataclass(frozen=True)
class Reading:
    """A file as read with one set of choices."""

    file: OpenFile
    body: Body
    row_ids: np.ndarray
    results: dict[ColumnTask, TypedColumn]
    # On edits and kinds that have no cell to apply to.
    edit_remarks: list[str]

    @property
    def columns(self) -> dict[str, TypedColumn]:
        return {task.options.name: column for task, column in self.results.items()}

    @property
    def changes(self) -> list[Change]:
        return [change for log in self._logs for change in log.changes]

    @property
    def remarks(self) -> list[str]:
        return [remark for log in self._logs for remark in log.remarks] + self.edit_remarks

    @property
    def _logs(self) -> list[Log]:
        return [self.body.log, *(column.log for column in self.results.values())]


def open_source(source: Source, choices: Choices, precedent: Precedent, grid_reader: GridReader) -> OpenFile:
    data = source if isinstance(source, bytes) else _file_bytes(source)
    check_limit(len(data), MAX_BYTES, "bytes")
    grid = grid_reader(data, choices, list(precedent.columns))
    return OpenFile(data, grid, precedent, Layouts(grid, precedent), grid_reader)


def _file_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        check_limit(Path(path).stat().st_size, MAX_BYTES, "bytes")
        return Path(path).read_bytes()
    except OSError as error:
        raise DataError(f"Cannot open {path!s}: {error.strerror}.") from error


def read_with_choices(
    file: OpenFile, choices: Choices, earlier: Reading | None = None, progress: Progress | None = None
) -> Reading:
    """Whatever the choices leave as it was in an `earlier` reading of the same file is not read again."""
    undone = choices.undone.intersection(LayoutChange)
    if earlier and earlier.body.log.undone == undone:
        body, reusable = earlier.body, earlier.results
    else:
        body, reusable = file.layouts.body(undone), {}
    choices, edit_remarks = follow_columns(choices, body, file.layouts)
    rows = edited_rows(body, choices.edits)
    short_row_ids = [position + 1 for position, width in file.grid.ragged.items() if width < file.grid.width]

    def run(task: ColumnTask) -> TypedColumn:
        if task in reusable:
            return reusable[task]
        text = edited_text(body.columns[task.options.name], task.edits, rows)
        return read_column(text, rows.ids, task.options, short_row_ids)

    tasks = [_column_task(name, file, body, choices) for name in body.columns]
    results = {}
    for task, column in zip(tasks, _run_all(run, tasks, len(rows.ids)), strict=True):
        results[task] = column
        if progress:
            share_of_rest = (1 - PROGRESS_BEFORE_COLUMNS) * len(results) / len(tasks)
            progress(PROGRESS_BEFORE_COLUMNS + share_of_rest, "Reading the columns")
    return Reading(file, body, rows.ids, results, edit_remarks)


def _column_task(name: str, file: OpenFile, body: Body, choices: Choices) -> ColumnTask:
    precedent = file.precedent.for_column(name, file.grid.separator, body.marks.proven)
    own_cells = tuple(
        (row_id, column, text) for row_id, column, text in choices.edits.cells if column == name
    )
    is_settled = file.grid.declared.verbatim
    usual_kind = precedent.kind if precedent else file.grid.declared.kinds.get(body.places[name])
    options = ColumnOptions(
        name=name,
        file_mark=body.marks.likeliest,
        chosen_mark="point" if is_settled else choices.decimal_mark,
        undone=choices.undone.intersection(change.key(name) for change in CellChange),
        kind=dict(choices.kinds).get(name, usual_kind),
        precedent=precedent,
        verbatim=is_settled and not own_cells,
        declared_values=file.grid.declared.values.get(body.places[name], ()),
        level_order=dict(choices.level_orders).get(name, ()),
    )
    return ColumnTask(options, replace(choices.edits, cells=own_cells))


def _run_all(
    run: Callable[[ColumnTask], TypedColumn], tasks: list[ColumnTask], rows: int
) -> Iterator[TypedColumn]:
    if rows <= ROWS_WORTH_THREADS:
        yield from map(run, tasks)
        return
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        yield from pool.map(run, tasks)
