"""Orange's headers, which give each column's type and role: in three rows, or as in cD#name."""

import re
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from ..cells import Declared, Grid, TextRow, concatenated, is_among, trimmed
from ..kinds import Kind

TYPES: dict[str, Kind] = {
    **dict.fromkeys(["c", "continuous", "n", "numeric"], "number"),
    **dict.fromkeys(["d", "discrete", "categorical", "s", "string", "text"], "category"),
}
TIME_TYPES = ("t", "time")  # Dates, times or numbers of seconds, so the values decide the kind.
MISSING_MARKS = ("~", ".")
UNESCAPED_SPACE = re.compile(r"(?<!\\) +")
TYPE_LETTERS: dict[Kind, str] = {"number": "C", "category": "D", "ordered": "D", "date": "T", "time": "T"}
TEXT_TYPES = ("s", "string", "text")
ROLES = {"c": "class", "m": "meta", "i": "ignore", "w": "weight"}
UNUSED = {"meta": "marked as meta", "ignore": "marked to be ignored", "weight": "marked as a weight"}
PREFIXED_NAME = re.compile(r"([cmiw]?[CNDST]|[CNDST]?[cmiw])#(.+)")


@dataclass(frozen=True)
class Heading:
    name: str
    type: str
    role: str

    @property
    def kind(self) -> Kind | None:
        """A type with spaces in it is a list of the column's values."""
        return "category" if " " in self.type else TYPES.get(self.type.lower())

    @property
    def values(self) -> tuple[str, ...]:
        if " " not in self.type:
            return ()
        return tuple(value.replace("\\ ", " ") for value in UNESCAPED_SPACE.split(self.type))

    @property
    def has_type_name(self) -> bool:
        return self.type.lower() in (*TYPES, *TIME_TYPES)


def with_orange_header(grid: Grid) -> Grid:
    """The grid with plain names and what was declared about them, if it has such a header."""
    if grid.declared.header is not None:
        return grid
    top = grid.rows(range(min(len(grid), 4)))
    if len(top) >= 3 and declares_types_and_roles(*top[1:]):
        headings = [Heading(name, kind, _role(flags)) for name, kind, flags in zip(*top[:3], strict=True)]
        return _declaring(grid, headings, rows=3)
    if has_prefixed_names(top[0]):
        return _declaring(grid, [_prefixed_heading(cell) for cell in top[0]], rows=1)
    return grid


def declares_types_and_roles(types: TextRow, flags: TextRow, first_row: TextRow | None = None) -> bool:
    """Single letters may be data, so the row of roles must have a whole word or a gap.

    >>> declares_types_and_roles(["c", "d"], ["", "class"]), declares_types_and_roles(["c", "d"], ["m", "c"])
    (True, False)
    """
    words = [word for cell in flags for word in re.split(r"(?<!\\) ", cell) if word and "=" not in word]
    if not all(word in ROLES or word in ROLES.values() for word in words):
        return False
    headings = [Heading("", cell, "") for cell in types]
    if not all(heading.has_type_name or heading.values or not heading.type for heading in headings):
        return False
    if any(word in ROLES.values() for word in words):
        return True
    # With no role to go by, several words are a list of values only if the first row has one of them.
    return "" in flags and all(
        heading.has_type_name or (heading.values and cell in (*heading.values, *MISSING_MARKS, "?"))
        for heading, cell in zip(headings, first_row or [""] * len(types), strict=True)
    )


def has_prefixed_names(names: TextRow) -> bool:
    """
    >>> has_prefixed_names(["C#age", "cD#play"]), has_prefixed_names(["S#1", "S#2", "play"])
    (True, False)
    """
    found = [PREFIXED_NAME.fullmatch(name) for name in names]
    return any(match and not match[2].isdigit() for match in found)


def add_name_prefix(name: str, kind: Kind, role: str) -> str:
    """Return `name` with its kind and role, or unchanged if that would not be read back.

    >>> add_name_prefix("play", "category", "class"), add_name_prefix("2024", "number", "")
    ('cD#play', '2024')
    """
    prefixed = f"{role[:1]}{TYPE_LETTERS[kind]}#{name}"
    return prefixed if has_prefixed_names([prefixed]) else name


def _role(flags: str) -> str:
    roles = [ROLES.get(word, word) for word in flags.split()]
    return next((role for role in roles if role in ROLES.values()), "")


def _prefixed_heading(cell: str) -> Heading:
    found = PREFIXED_NAME.fullmatch(cell)
    if not found:
        return Heading(cell, "", "")
    type_letter = "".join(filter(str.isupper, found[1]))
    role_letter = "".join(filter(str.islower, found[1]))
    return Heading(found[2], type_letter.lower(), _role(role_letter))


def _clear_missing_marks(cells: pa.ChunkedArray, heading: Heading) -> pa.ChunkedArray:
    marks = [mark for mark in MISSING_MARKS if mark not in heading.values]
    return pc.if_else(is_among(trimmed(cells), marks), None, cells)


def _declaring(grid: Grid, headings: list[Heading], rows: int) -> Grid:
    """The rows of types and roles are left blank, so that the others keep their numbers."""
    columns, unused = [], {}
    for place, (heading, column) in enumerate(zip(headings, grid.columns, strict=True)):
        top = pa.chunked_array([[heading.name or None] + [None] * (rows - 1)], pa.string())
        columns.append(concatenated([top, _clear_missing_marks(column[rows:], heading)]))
        if heading.role in UNUSED:
            unused[place] = UNUSED[heading.role]
        elif heading.type.lower() in TEXT_TYPES and heading.role != "class":
            unused[place] = "marked as text"
    classes = [place for place, heading in enumerate(headings) if heading.role == "class"]
    # Orange lets a table have several classes, and learns none of them from another.
    unused |= dict.fromkeys(classes[1:], "marked as another class")
    kinds = {place: heading.kind for place, heading in enumerate(headings) if heading.kind}
    values = {index: heading.values for index, heading in enumerate(headings)}
    target = classes[0] if classes else None
    declared = Declared(header=0, kinds=kinds, values=values, target=target, unused=unused)
    remarks = [*grid.format_remarks, "Read Orange's header, with the kinds and roles that it declares."]
    return replace(grid, columns=columns, declared=declared, format_remarks=remarks)
