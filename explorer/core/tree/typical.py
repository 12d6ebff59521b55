"""A row to start from when predicting."""

from typing import Any

import numpy as np

from .structure import Tree


def typical_row(tree: Tree) -> dict[str, Any]:
    """Each attribute's median, or its commonest value. A level, date or time is given as text."""
    row: dict[str, Any] = {}
    for column, codes in zip(tree.data.columns, tree.data.codes, strict=True):
        counts = np.bincount(codes, tree.data.weight, len(column.numbers))[1:]
        if not len(counts):
            row[column.name] = None
        elif column.names is None:
            median = float(column.numbers[1 + counts.cumsum().searchsorted(counts.sum() / 2)])
            row[column.name] = column.scale.format(median) if column.scale else median
        else:
            row[column.name] = column.names[counts.argmax()]
    return row
