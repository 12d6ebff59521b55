"""From a file's bytes to a grid of cells.

A new format is a module here that returns a Grid, and a test for it in `read_grid`.
"""

import re
from collections.abc import Sequence

from ..cells import Grid
from ..choices import Choices
from ..limits import DataError
from .archives import unpack_archive
from .c45_names import apply_names_file
from .decoding import as_utf8, detected_encoding
from .delimited import read_delimited, split_packed_rows
from .lines import HEAD_BYTES, HEAD_LINES
from .orange import with_orange_header
from .prose import is_prose
from .settled import is_settled, read_settled
from .workbook import is_workbook, read_workbook


def top_lines(data: bytes, encoding: str | None) -> dict[int, str]:
    """The first lines of a text file that are not blank, by number. Empty for any other file."""
    try:
        head = unpack_archive(data).content[:HEAD_BYTES]
        text = "" if is_workbook(head) else as_utf8(head, encoding or detected_encoding(head)).decode()
    except DataError:
        return {}
    lines = re.split(r"\r\n?|\n", text)[:HEAD_LINES]
    return {number: line for number, line in enumerate(lines, 1) if line.strip()}


def read_grid(data: bytes, choices: Choices, expected_names: Sequence[str]) -> Grid:
    """The format is recognised by content. `expected_names` help to choose a sheet if none is named."""
    if is_settled(data):
        return read_settled(data)
    data, archive_remarks, names_file = unpack_archive(data)
    if is_workbook(data):
        grid = read_workbook(data, choices.sheet, expected_names)
    else:
        grid = read_delimited(data, choices.encoding, choices.separator)
    grid.remarks[:0] = archive_remarks
    if choices.separator is None:
        grid = split_packed_rows(grid)
    if choices.header_row is None:
        grid = with_orange_header(grid)
        if names_file and grid.encoding and grid.declared.header is None:
            grid = apply_names_file(grid, names_file)
    grid.header_row = choices.header_row
    is_vouched_for = choices.separator or choices.header_row is not None or grid.declared.header is not None
    if grid.encoding and not is_vouched_for and not expected_names and is_prose(grid):
        raise DataError(
            "This looks like prose or a program, not a table: its lines do not fall into columns."
        )
    return grid
