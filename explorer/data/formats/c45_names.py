"""The `.names` file of C4.5 and C5.0, which declares the columns of a `.data` file with no header."""

import re
from dataclasses import replace

from ..cells import Declared, Grid
from ..kinds import Kind
from .decoding import as_utf8

COMMENT = re.compile(r"(?<!\\)\|.*")
# A full stop before white space, or the end of a line that does not continue a list.
ENTRY_END = re.compile(r"(?<!\\)\.(?!\S)|(?<=[^,:\s])[ \t]*\n")
COLON = re.compile(r"(?<!\\):")
COMMA = re.compile(r"(?<!\\),")
UNUSED_TYPES = {"ignore": "marked to be ignored", "label": "marked as a label"}
INFERRED_TYPES = (*UNUSED_TYPES, "date", "time", "timestamp")
ORDERED = "[ordered]"


def apply_names_file(grid: Grid, names_file: bytes) -> Grid:
    """Return `grid` unchanged unless the file declares all its columns. Many a `.names` file is prose."""
    text = "\n".join(as_utf8(names_file, grid.encoding).decode().splitlines())
    entries = [entry.strip() for entry in ENTRY_END.split(COMMENT.sub("", text)) if entry.strip()]
    attributes = [COLON.split(entry, maxsplit=1) for entry in entries[1:]]
    if not attributes or any(len(attribute) != 2 for attribute in attributes):
        return grid
    names = [_unescape(name) for name, _ in attributes]
    types = [written_type.strip() for _, written_type in attributes]
    # The first entry names the target among the attributes, or lists the classes of a further column.
    if _unescape(entries[0]) in names:
        target = names.index(_unescape(entries[0]))
    else:
        target, names, types = len(names), [*names, "class"], [*types, entries[0]]
    if not len(names) == grid.width == len(grid.columns) or grid.row(0)[:-1] == names[:-1]:
        return grid
    remarks = [*grid.format_remarks, "Read the columns' names and kinds from the .names file."]
    return replace(grid, declared=_declare_columns(names, types, target), format_remarks=remarks)


def _declare_columns(names: list[str], types: list[str], target: int) -> Declared:
    declared = Declared(names=tuple(names), target=target)
    for index, written_type in enumerate(types):
        if written_type in UNUSED_TYPES:
            declared.unused[index] = UNUSED_TYPES[written_type]
        if written_type not in INFERRED_TYPES:
            declared.kinds[index] = _get_kind(written_type)
        if len(values := COMMA.split(written_type.removeprefix(ORDERED))) > 1:
            declared.values[index] = tuple(map(_unescape, values))
    return declared


def _get_kind(written_type: str) -> Kind:
    if written_type.lower() == "continuous":
        return "number"
    return "ordered" if written_type.startswith(ORDERED) else "category"


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", " ".join(text.split()))
