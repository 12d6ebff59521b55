"""Reading a visitor's files. A workbook is split into cells by a worker, as that holds Python's lock."""

from collections.abc import Sequence
from functools import partial

from explorer import data
from explorer.data import Choices, Table
from explorer.data.cells import Grid
from explorer.data.formats import read_grid
from explorer.data.formats.workbook import is_workbook
from explorer.data.reading import Progress
from explorer.data.table import NO_CHOICES

from . import workers
from .error_log import handle_reader_errors

LARGE_WORKBOOK = 100_000  # Bytes, which take about 30 ms.


@handle_reader_errors()
def read_table(content: bytes, choices: Choices = NO_CHOICES, progress: Progress | None = None) -> Table:
    return data.read_table(content, choices, progress, grid_reader=_read_grid)


@handle_reader_errors()
def read_like(content: bytes, first: Table, choices: Choices) -> Table:
    return data.read_like(content, first, choices, grid_reader=_read_grid)


@handle_reader_errors()
def revise_table(table: Table, choices: Choices) -> Table:
    return table.revise(choices)


def _read_grid(content: bytes, choices: Choices, expected_names: Sequence[str]) -> Grid:
    is_long = is_workbook(content) and len(content) > LARGE_WORKBOOK
    return workers.run(partial(read_grid, content, choices, expected_names), is_long)
