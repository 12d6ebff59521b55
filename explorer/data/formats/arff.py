"""Weka's ARFF: a declaration for each attribute, and then the rows."""

import re
from dataclasses import dataclass

from ..cells import Declared, Grid
from ..kinds import Kind
from ..limits import DataError, check_shape
from ..wording import quoted
from .dialects import Dialect
from .lines import rewritten
from .splitting import is_mostly_padding, split_cells

START = re.compile(rb"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.I)
DATA_LINE = re.compile(r"^[ \t]*@data\b.*$", re.I | re.M)
QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
ATTRIBUTE = re.compile(
    rf"^[ \t]*@attribute\s+({QUOTED}|[^\s{{]+)[ \t]*(\{{(?:{QUOTED}|[^}}])*+\}}|\w*)", re.I | re.M
)
VALUE = re.compile(rf"{QUOTED}|[^\s,{{}}]+")
# A quote opens a value only at its start, and a comment starts a line or follows a space.
QUOTED_OR_COMMENT = re.compile(rf"(?<![^\s,{{])[ \t]*+(?:({QUOTED})[ \t]*|%.*)")
# As in Weka, a comment may also follow a value with no space. A percentage such as 45% is kept.
TRAILING_COMMENT = re.compile(r'(?m)("(?:[^"]|"")*+")|(?<![0-9])%.*|%(?![ \t]*(?:,|$)|[ \t]+[-0-9]).*')
CSV_VALUE = r'"(?:[^"]|"")*+"|[^\s,{}]+'
ESCAPES = {"n": " ", "r": " ", "t": " "}
NUMBER_TYPES = ("numeric", "real", "integer")


@dataclass(frozen=True)
class Attribute:
    name: str
    # None for a date attribute, which may hold dates, times or text in a format of its own.
    kind: Kind | None
    # What a sparse row leaves unsaid.
    default: str
    values: tuple[str, ...] = ()


def is_arff(data: bytes) -> bool:
    return bool(START.match(data))


def read_arff(data: bytes) -> Grid:
    """Rewrites the file as CSV, with the names on the @data line, so that rows keep their numbers."""
    text = rewritten(data).decode()
    data_line = DATA_LINE.search(text)
    if not data_line:
        raise DataError("This ARFF file has no @data line.")
    declarations = text[: data_line.start()]
    attributes = [_attribute(name, written_type) for name, written_type in ATTRIBUTE.findall(declarations)]
    if not attributes:
        raise DataError("This ARFF file declares no attributes.")
    position = declarations.count("\n")
    header = ",".join(_as_csv(attribute.name) for attribute in attributes)
    rows = _csv_rows(text[data_line.end() :], attributes)
    grid = split_cells(("\n" * position + header + rows).encode(), Dialect(",", '"'))
    names = [attribute.name.lower() for attribute in attributes]
    grid.declared = Declared(
        header=position,
        kinds={place: attribute.kind for place, attribute in enumerate(attributes) if attribute.kind},
        values={index: attribute.values for index, attribute in enumerate(attributes)},
        # The format marks no class. Weka takes the last attribute.
        target=names.index("class") if "class" in names else len(names) - 1,
    )
    grid.format_remarks.append("Read as ARFF, with the kinds that it declares.")
    return grid


def _attribute(written_name: str, written_type: str) -> Attribute:
    name = unquoted(written_name)
    if written_type.startswith("{"):
        values = [unquoted(value) for value in VALUE.findall(written_type)]
        known_values = tuple(value for value in values if value != "?")
        return Attribute(name, "category", values[0] if values else "", known_values)
    if written_type.lower() in NUMBER_TYPES:
        return Attribute(name, "number", "0")
    if written_type.lower() in ("string", "date"):
        return Attribute(name, "category" if written_type.lower() == "string" else None, "")
    raise DataError(
        f"The attribute {quoted(name)} has the type {quoted(written_type)}. "
        "Only numeric, nominal, string and date attributes can be read."
    )


def unquoted(value: str) -> str:
    r"""
    >>> unquoted(r"'it\'s wet'"), unquoted("dry")
    ("it's wet", 'dry')
    """
    if not value.startswith(("'", '"')):
        return value
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), value[1:-1])


def _as_csv(value: str) -> str:
    return '"' + value.replace('"', '""') + '"'


def _csv_rows(rows: str, attributes: list[Attribute]) -> str:
    def requoted(found: re.Match[str]) -> str:
        return f" {_as_csv(unquoted(found[1]))} " if found[1] else ""

    if any(mark in rows for mark in "'\"%"):
        rows = QUOTED_OR_COMMENT.sub(requoted, rows)
    declared_values = "\n".join(value for attribute in attributes for value in attribute.values)
    if "%" in rows and not any(
        found[0].startswith("%") for found in TRAILING_COMMENT.finditer(declared_values)
    ):
        rows = TRAILING_COMMENT.sub(r"\1", rows)
    if re.search(r"(?m)\S[ \t,]*\{[\d.]+\}[ \t]*$", rows):
        raise DataError(
            "This ARFF file weights its rows, as in {2}. Put the weights in an attribute of their own."
        )
    if re.search(r"(?m)^[ \t]*\{", rows):
        lines = rows.split("\n")
        check_shape(len(lines), len(attributes))
        if is_mostly_padding(len(lines) * len(attributes), len(rows)):
            raise DataError("This sparse ARFF file takes too much memory as a table. Save fewer attributes.")
        rows = "\n".join(
            _dense(line, attributes) if line.lstrip().startswith("{") else line for line in lines
        )
    # Commas, tabs and spaces all separate values, and a missing one is written as a question mark.
    separated = r'("(?:[^"]|"")*"|[^\s,"]+)(?:[ \t]*,[ \t]*|[ \t]+)'
    steps = [(r"(?m)^[ \t]+|[ \t,]+$", ""), (r'(?m)"$', '",'), (separated, r"\1,"), (r"(?m),$", "")]
    return rewritten(rows.encode(), *steps).decode()


def _dense(line: str, attributes: list[Attribute]) -> str:
    """A sparse row lists places and values, as in {1 X, 3 Y}."""
    cells = [_as_csv(attribute.default) for attribute in attributes]
    for place, value in re.findall(rf"(\d{{1,9}})\s+({CSV_VALUE})", line):
        if int(place) >= len(cells):
            raise DataError(
                f"The row {quoted(line)} names attribute {place}, but there are only {len(cells)}."
            )
        cells[int(place)] = value
    return ",".join(cells)
