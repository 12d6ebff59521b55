"""Tells a letter, an essay or a program from a table."""

import re
from itertools import groupby

import numpy as np

from ..cells import Grid, TextRow, filled
from .dialects import SPACES

LINES_SEEN = 300
# Even a table of comments has a column, such as its target, whose cells are nearly all this short.
MOST_WORDS = 3
SHORT_CELL_SHARE = 0.75
# A table among titles and notes has a run of rows of one width.
SHORTEST_RUN = 4
SMALLEST_RUN_SHARE = 0.2
CODE = re.compile(r"^(import|from|def|class|return|if|for|const|function) |\w (=|<-) |[{(\[]$|^[)}\]]|\):$")
MOST_CODE_SHARE = 0.25


def is_prose(grid: Grid) -> bool:
    positions = np.arange(min(len(grid), LINES_SEEN))
    rows = []
    for position, row in zip(positions.tolist(), grid.rows(positions), strict=True):
        if any(row) and not row[0].startswith("# ") and row[0] != "#":
            rows.append(row[: grid.ragged.get(position, grid.width)])
    if len(rows) < 2:
        return False
    runs = [list(run) for width, run in groupby(rows, len) if width > 1]
    is_regular = len(runs) == 1 and len(runs[0]) == len(rows)
    if not is_regular and is_code([grid.separator.join(row) for row in rows]):
        return True
    if grid.separator == SPACES:
        # Any line can be cut at its spaces, so all that counts is that most come out alike.
        return 2 * sum(len(row) == grid.width for row in rows) <= len(rows)
    shortest = max(SHORTEST_RUN, SMALLEST_RUN_SHARE * len(rows))
    if any(len(run) >= shortest and has_column_of_values(run) for run in runs):
        return False
    cut = [row for row in rows if len(row) > 1]
    if not cut:
        return not has_column_of_values(rows)
    return 2 * len(cut) < len(rows) or not has_column_of_values(cut)


def is_code(lines: list[str]) -> bool:
    """
    >>> is_code(["import os", "x = 1", "main()"]), is_code(["city", "Paris (France)"])
    (True, False)
    """
    return sum(bool(CODE.search(line)) for line in lines) > MOST_CODE_SHARE * len(lines)


def has_column_of_values(rows: list[TextRow]) -> bool:
    """
    >>> has_column_of_values([["It was far too long", "no"], ["I would go again", "yes"]])
    True
    >>> has_column_of_values([["It was far too long", "and I left early."]])
    False
    """
    for place in range(max(map(len, rows))):
        cells = filled([row[place] for row in rows if place < len(row)])
        short = sum(len(cell.split()) <= MOST_WORDS for cell in cells)
        if short >= SHORT_CELL_SHARE * len(rows):
            return True
    return False
