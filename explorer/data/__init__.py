"""Reads people's own tables, as they saved or pasted them.

`reading` runs the three stages: `formats` (bytes to cells), `layout` (cells to the table's body) and `values`
(text to numbers or categories). `roles` then guesses what the columns are for.
"""

from .changes import Change
from .choices import Choices, Edits
from .download import csv_bytes
from .kinds import Kind
from .limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, DataError
from .roles.counts import count_column
from .roles.giveaways import giveaway_columns
from .roles.identifiers import identifier_columns
from .roles.target import default_target, likely_targets
from .table import Table, read_like, read_table
from .values.columns import spelled_like

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "Change",
    "Choices",
    "DataError",
    "Edits",
    "Kind",
    "Table",
    "count_column",
    "csv_bytes",
    "default_target",
    "giveaway_columns",
    "identifier_columns",
    "likely_targets",
    "read_like",
    "read_table",
    "spelled_like",
]
