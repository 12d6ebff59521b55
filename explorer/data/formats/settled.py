"""A table exactly as it was once read, so that it opens the same whatever the reader comes to guess.

The first line is JSON that lists each column's name and kind, and the levels of an ordered column.
The rows follow as CSV, with no header.
"""

import io
import json

import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..cells import Declared, Grid, concatenated
from ..kinds import KINDS, TEMPORAL_KINDS, values_kind
from ..limits import DataError
from ..timestamps import format_iso
from .dialects import Dialect
from .splitting import split_cells

START = b'{"settled table": 1, "columns": '
DAMAGED = "This saved table is damaged."


def settled_bytes(frame: pd.DataFrame) -> bytes:
    r"""
    >>> settled_bytes(pd.DataFrame({"x": [1.5, None]}))
    b'{"settled table": 1, "columns": [["x", "number"]]}\n1.5\n\n'
    """
    stream = io.BytesIO()
    kinds = [[name, *_describe_column(values)] for name, values in frame.items()]
    stream.write(START + json.dumps(kinds).encode() + b"}\n")
    columns = [_to_arrow(values) for _, values in frame.items()]
    # A column with no values at all has no type that the writer knows.
    columns = [pa.nulls(len(each), pa.string()) if each.null_count == len(each) else each for each in columns]
    rows = pa.table(columns, names=[str(place) for place in range(len(columns))])
    arrow_csv.write_csv(rows, stream, arrow_csv.WriteOptions(include_header=False))
    return stream.getvalue()


def _describe_column(values: pd.Series) -> list[str]:
    kind = values_kind(values)
    return [kind, *values.cat.categories] if kind == "ordered" else [kind]


def _to_arrow(values: pd.Series) -> pa.Array:
    return format_iso(values) if values_kind(values) in TEMPORAL_KINDS else pa.array(values, from_pandas=True)


def is_settled(data: bytes) -> bool:
    return data.startswith(START)


def read_settled(data: bytes) -> Grid:
    first_line, _, rows = data.partition(b"\n")
    try:
        described = json.loads(first_line)["columns"]
        kinds = {name: kind for name, kind, *_ in described}
        levels = [tuple(pa.array(column[2:], pa.string()).to_pylist()) for column in described]
        names = pa.array(list(kinds), pa.string())
        pa.scalar(rows, pa.large_binary()).cast(pa.large_string())  # Checks that it is UTF-8.
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DataError(DAMAGED) from error
    if not kinds or names.null_count or any(kind not in KINDS for kind in kinds.values()):
        raise DataError(DAMAGED)
    grid = split_cells(rows, Dialect(",", '"'), width=len(kinds))
    if grid.ragged:
        raise DataError(DAMAGED)
    columns = [
        concatenated([pa.chunked_array([names[place : place + 1]]), cells])
        for place, cells in enumerate(grid.columns)
    ]
    declared = Declared(
        header=0, kinds=dict(enumerate(kinds.values())), values=dict(enumerate(levels)), verbatim=True
    )
    return Grid(columns, ",", len(columns), declared=declared)
