"""A textbook table with a count column for each class, turned into a row for each class.

A  B  + examples  - examples          A  B  class  count
T  F  5           40            ->    T  F  +      5
                                      T  F  -      40
"""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..cells import Grid, matches, trimmed
from ..changes import LayoutChange
from ..wording import first_few, quoted
from .body import Body

MOST_ROWS = 100
FEWEST_CLASSES = 2

# The words around a class's own name, as in "No. of Class C1 Examples".
FILLER = re.compile(r"(?i)\b(no\.? of|number of|class|counts?|examples|instances)\b|[#=:()]")
SAYS_IT_COUNTS_ROWS = re.compile(r"(?i)\b(examples|instances)\b|\bclass\W+\w\d?\b")
# Without such words, only these names are plainly classes.
OPPOSITES = ({"+", "-"}, {"+", "−"}, {"+", "–"}, {"yes", "no"}, {"positive", "negative"}, {"pos", "neg"})

# The first of these that the table does not already have.
CLASS_NAMES = ("class", "outcome", "target")
COUNT_NAMES = ("count", "frequency", "instances")


def with_a_row_for_each_class(body: Body, grid: Grid) -> Body:
    """The body as it is, unless its last columns count the rows of each class."""
    if not 0 < len(body.row_ids) <= MOST_ROWS or grid.declared.header is not None:
        return body
    counted = _class_count_columns(body)
    kept = [name for name in body.columns if name not in counted]
    class_name, count_name = _unused(CLASS_NAMES, kept), _unused(COUNT_NAMES, kept)
    if not counted or not kept or not class_name or not count_name or _repeats_a_row(body, kept):
        return body
    text = (
        f"Read {first_few(map(quoted, counted))} as the number of rows in each class. "
        f"They became the columns {quoted(class_name)} and {quoted(count_name)}."
    )
    if not body.log.allows(LayoutChange.CLASS_COUNTS, text):
        return body

    lines, classes = len(body.row_ids), len(counted)
    line_of_row = np.repeat(np.arange(lines), classes)
    class_of_row = np.tile(np.arange(classes), lines)
    columns = {name: body.columns[name].take(line_of_row) for name in kept}
    columns[class_name] = _column([class_in(name) for name in counted] * lines)
    counts_by_line = zip(*(body.columns[name].to_pylist() for name in counted), strict=True)
    columns[count_name] = _column([count for counts in counts_by_line for count in counts])

    # The new rows and columns lie beyond the file's own, so no edit lands on another cell after an undo.
    row_ids = len(grid) + (body.row_ids[line_of_row] - 1) * classes + class_of_row + 1
    places = {name: body.places[name] for name in kept}
    places |= {class_name: len(grid.columns), count_name: len(grid.columns) + 1}
    return replace(body, columns=columns, places=places, row_ids=row_ids)


def _class_count_columns(body: Body) -> list[str]:
    """The last columns, if they hold whole numbers and are named for different classes."""
    names = list(body.columns)
    counted: list[str] = []
    for name in reversed(names):
        if not SAYS_IT_COUNTS_ROWS.search(name.replace("_", " ")):
            break
        counted.insert(0, name)
    if not counted and {class_in(name).lower() for name in names[-2:]} in OPPOSITES:
        counted = names[-2:]
    classes = {class_in(name) for name in counted} - {""}
    if len(classes) < max(FEWEST_CLASSES, len(counted)):
        return []
    are_whole = all(matches(trimmed(body.columns[name]), r"^[0-9]+$").all() for name in counted)
    return counted if are_whole else []


def class_in(heading: str) -> str:
    """
    >>> class_in("No. of Class C1 Examples"), class_in("count_yes"), class_in("No")
    ('C1', 'yes', 'No')
    """
    return " ".join(FILLER.sub(" ", heading.replace("_", " ")).split())


def _repeats_a_row(body: Body, names: list[str]) -> bool:
    """Counting lists each combination once."""
    rows = list(zip(*(body.columns[name].to_pylist() for name in names), strict=True))
    return len(set(rows)) < len(rows)


def _unused(names: tuple[str, ...], taken: list[str]) -> str | None:
    in_use = {name.lower() for name in taken}
    return next((name for name in names if name not in in_use), None)


def _column(cells: list[str]) -> pa.ChunkedArray:
    return pa.chunked_array([cells], pa.string())
