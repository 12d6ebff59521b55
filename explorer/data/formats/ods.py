"""What the XML of an .ods file says before it is loaded: its sheets' reach, merges and oddities."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from .extent import CellRange, Extent, column_letters
from .oddities import Oddities

OPENING_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
SHEET_END = b"</table:table>"


@dataclass
class OdsSheet:
    name: str
    # Where its opening tag is in the XML.
    offset: int
    extent: Extent = field(default_factory=Extent)
    merges: list[CellRange] = field(default_factory=list)
    oddities: Oddities = field(default_factory=Oddities)


def ods_sheets(xml: IO[bytes]) -> list[OdsSheet]:
    parser = expat.ParserCreate()
    book = _Book(parser)
    parser.buffer_text = True
    parser.StartElementHandler = book.start
    parser.CharacterDataHandler = book.text
    with xml:
        parser.ParseFile(xml)
    return book.sheets


def with_sheets_emptied(xml: bytes, sheets: Sequence[OdsSheet]) -> Iterator[bytes]:
    """Calamine loads every sheet of an .ods file at once, so one that is too large must be cut out."""
    kept_from = 0
    for sheet in sheets:
        if tag := OPENING_TAG.match(xml, sheet.offset):
            yield xml[kept_from : tag.end()]
            kept_from = xml.index(SHEET_END, tag.end())
    yield xml[kept_from:]


class _Book:
    """A row, a column, a cell or a space is written once, with the number of times that it repeats."""

    def __init__(self, parser: expat.XMLParserType) -> None:
        self.parser = parser
        self.sheets: list[OdsSheet] = []
        # What comes before the first sheet belongs to none.
        self.sheet = OdsSheet("", 0)
        self.row = self.column = self.copies = 0
        self.row_repeats = 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._start_cell(attributes)
        elif tag == "table:table-row":
            self.row_repeats = int(attributes.get("table:number-rows-repeated", 1))
            if _is_hidden(attributes):
                self.sheet.oddities.hidden_rows.append(range(self.row + 1, self.row + 1 + self.row_repeats))
            self.row += self.row_repeats
            self.column = 0
        elif tag == "text:s":
            self.sheet.extent.text_bytes += self.copies * int(attributes.get("text:c", 1))
        elif tag == "table:table-column":
            first = self.column + 1
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if _is_hidden(attributes):
                self.sheet.oddities.hidden_columns.append(range(first, self.column + 1))
        elif tag == "table:table":
            self.sheet = OdsSheet(attributes.get("table:name", ""), self.parser.CurrentByteIndex)
            self.sheets.append(self.sheet)
            self.row = self.column = self.copies = 0

    def _start_cell(self, attributes: dict[str, str]) -> None:
        repeats = int(attributes.get("table:number-columns-repeated", 1))
        first_column = self.column + 1
        self.column += repeats
        self.copies = 0
        formula = attributes.get("table:formula", "")
        has_value = "office:value-type" in attributes or any(key.startswith("office:") for key in attributes)
        if not has_value and not formula:
            return
        self.copies = repeats * self.row_repeats
        self.sheet.extent.add(self.row, self.column, self.copies)
        self.text(attributes.get("office:string-value", "") + formula)
        if not has_value:
            cell_name = f"{column_letters(first_column)}{self.row - self.row_repeats + 1}"
            self.sheet.oddities.add_uncalculated(cell_name, self.copies)
        if "table:number-rows-spanned" in attributes:
            self._add_merge(attributes)

    def _add_merge(self, attributes: dict[str, str]) -> None:
        top, left = self.row - 1, self.column - 1
        bottom = top + int(attributes["table:number-rows-spanned"]) - 1
        right = left + int(attributes.get("table:number-columns-spanned", 1)) - 1
        self.sheet.merges.append(((top, left), (bottom, right)))

    def text(self, text: str) -> None:
        self.sheet.extent.text_bytes += self.copies * len(text.encode())


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("table:visibility", "visible") != "visible"
