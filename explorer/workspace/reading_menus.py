"""The menus by which a visitor overrules the reader: one for each of four fields of Choices."""

from collections.abc import Mapping
from typing import Any

from explorer.data import Choices, Table
from explorer.data.choices import NO_HEADER
from explorer.data.formats.decoding import ENCODINGS
from explorer.data.formats.dialects import SEPARATORS
from explorer.render.names import short

from .opening import Opening
from .options import Menu

SEPARATOR_LABELS = {sign: name.capitalize() for sign, name in SEPARATORS.items()} | {":": "Colons"}
MARK_LABELS = {"point": "Point: 1,234.5", "comma": "Comma: 1.234,5"}


def for_table(table: Table) -> dict[str, Menu]:
    """Only those that apply: a workbook has no separator, and ARFF declares its own header."""
    rows = {number: ", ".join(filter(None, cells)) for number, cells in table.top_rows().items()}
    menus = _menus(table.choices, table.read_as, rows)
    return {name: menu for name, menu in menus.items() if getattr(table.read_as, name) is not None}


def for_refused_file(file: Opening) -> dict[str, Menu]:
    return _menus(file.choices, Choices(), file.top_lines)


def _menus(chosen: Choices, found: Choices, rows: Mapping[int, str]) -> dict[str, Menu]:
    def menu(name: str, label: str, labels: Mapping[Any, str]) -> Menu:
        """Its first entry leaves the choice to the reader, and says what the reader found."""
        value = getattr(chosen, name)
        answer = getattr(found, name) if value is None else None
        automatic = "Automatic" if answer is None else f"Auto: {labels.get(answer, answer)}"
        if name == "header_row" and answer:
            automatic = f"Auto: Row {answer}"  # The row's cells would not fit, and the grid shows them.
        own = {} if value is None or value in labels else {value: str(value)}
        return Menu(label, {None: automatic, **own, **labels})

    headers = {NO_HEADER: "No header"} | {
        number: f"Row {number}: {short(text, 24)}" for number, text in rows.items()
    }
    return {
        "encoding": menu("encoding", "Encoding", ENCODINGS),
        "separator": menu("separator", "Separator", SEPARATOR_LABELS),
        "header_row": menu("header_row", "Header row", headers),
        "decimal_mark": menu("decimal_mark", "Decimal mark, where in doubt", MARK_LABELS),
    }
