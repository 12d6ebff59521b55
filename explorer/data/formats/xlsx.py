"""What the XML of an .xlsx sheet says before it is loaded: how far its cells reach, and its oddities."""

import re
from collections.abc import Iterable, Iterator, Sequence
from xml.parsers import expat

from .extent import Extent, column_number
from .oddities import Oddities

SHARED_TEXT_START = re.compile(rb"<(?:\w+:)?si\b")
SHARED_TEXT_MARKUP = len(b"><t></t></si>")
CELL_NAME = re.compile(r"([A-Z]+)(\d+)")
ROW_TAG = re.compile(rb'<row r="(\d+)"[^>/]*>')
UNUSUAL_CELL_TAG = re.compile(rb"<c(?:>|\s[^r])")

ATTRIBUTE = re.compile(rb'(\w+)="([^"]*)"')
HIDDEN_TAG = re.compile(rb'<(?:\w+:)?(row|col)\b([^<>]* hidden="(?:1|true)"[^<>]*)>')
FORMULA = rb"<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
NO_VALUE = rb"(?:<(?:\w+:)?v\s*(?:/>|></(?:\w+:)?v>)\s*)?"
UNCALCULATED_CELL = re.compile(rb"<(?:\w+:)?c\b([^<>]*)>\s*" + FORMULA + NO_VALUE + rb"</")
FORMULA_WITHOUT_VALUE = re.compile(rb"f(?:>| [^<>]*/>)(?!<v>[^<])(?=\s*<)")
# A cell whose value is text of no length, typed in or given by a formula.
BLANK_TEXT_CELL = re.compile(
    rb'(<c\b[^<>]*?) t="(?:str|inlineStr)"[^<>/]*>(?:<f\b[^<>]*(?:/>|>[^<]*</f>))?'
    rb"(?:<v ?/>|<v></v>|<is>(?:<t\b[^<>]*(?:/>|></t>))?</is>)</c>"
)
BLANK_SHARED_TEXT = re.compile(rb"(?:/>|><t\b[^<>]*(?:/>|></t>)</si>)")
SHARED_TEXT_CELL = re.compile(rb'(<c\b[^<>]*?) t="s"[^<>/]*><v>(\d+)</v></c>')


def shared_text_lengths(xml: bytes) -> list[int]:
    """The size of each text that an .xlsx file stores once for all the cells that show it."""
    entries = SHARED_TEXT_START.split(xml)[1:]
    return [
        0 if BLANK_SHARED_TEXT.match(entry) else max(len(entry) - SHARED_TEXT_MARKUP, 1) for entry in entries
    ]


def xlsx_upper_bound(blocks: Iterable[bytes], longest_text: int) -> Extent | None:
    """A quick glance at the sheet. None if its tags are not written as Excel writes them."""
    extent = Extent()
    for block in blocks:
        if UNUSUAL_CELL_TAG.search(block):
            return None
        extent.rows = max([extent.rows, *map(int, ROW_TAG.findall(block))])
        further = set(_cells_right_of(extent.columns).findall(block))
        extent.columns = max([extent.columns, *(column_number(letters.decode()) for letters in further)])
        extent.filled += block.count(b"</c>")
    if not extent.rows or not extent.columns:
        return None
    extent.text_bytes = extent.filled * longest_text
    return extent


def _cells_right_of(column: int) -> re.Pattern[bytes]:
    """Matches filled cells past this column, or past Z. Skipping the others is what makes a glance quick."""
    letters = "[A-Z]{2,3}"
    if column < column_number("Z"):
        letters += f"|[{chr(ord('A') + column)}-Z]"
    return re.compile(rf'<c r="({letters})\d+"[^>/]*>'.encode())


def xlsx_extent(blocks: Iterable[bytes], shared_lengths: Sequence[int]) -> Extent:
    sheet = _Sheet(shared_lengths)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = sheet.start
    parser.CharacterDataHandler = sheet.text
    for block in blocks:
        parser.Parse(block)
    parser.Parse(b"", True)
    return sheet.extent


class _Sheet:
    """A row or cell that does not give its place follows the one before."""

    def __init__(self, shared_lengths: Sequence[int]) -> None:
        self.extent = Extent()
        self.shared_lengths = shared_lengths
        self.row = self.column = 0
        self.is_shared = self.is_number = self.awaits_number = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        # Calamine skips a number that has no digits, but keeps a text of no length.
        self.awaits_number = name == "v" and self.is_number
        if name == "row":
            self.row = int(attributes.get("r", self.row + 1))
            self.column = 0
        elif name == "c":
            self.is_shared = attributes.get("t") == "s"
            self.is_number = attributes.get("t", "n") == "n"
            self.column += 1
            if place := CELL_NAME.fullmatch(attributes.get("r", "").upper()):
                self.column, self.row = column_number(place[1]), int(place[2])
        elif name in ("v", "is") and not self.awaits_number:
            self.extent.add(self.row, self.column, 1)

    def text(self, text: str) -> None:
        if self.awaits_number:
            self.extent.add(self.row, self.column, 1)
            self.awaits_number = False
        elif self.is_shared and text.strip().isdecimal():
            self.extent.text_bytes += self.shared_lengths[int(text)]
            self.is_shared = False


def without_blank_texts(block: bytes, shared_lengths: Sequence[int]) -> bytes:
    """A cell that holds text of no length looks empty, but calamine would stretch the sheet to reach it."""

    def emptied_if_blank(cell: re.Match[bytes]) -> bytes:
        return cell[0] if shared_lengths[int(cell[2])] else cell[1] + b"/>"

    if 0 in shared_lengths:
        block = SHARED_TEXT_CELL.sub(emptied_if_blank, block)
    return BLANK_TEXT_CELL.sub(rb"\1/>", block)


def noting_oddities(blocks: Iterable[bytes], oddities: Oddities) -> Iterator[bytes]:
    """Passes the blocks on, so that a sheet need not be unpacked once more for its oddities."""
    for block in blocks:
        # Most blocks have no oddity, and these searches are far quicker than the others.
        if b'hidden="1"' in block or b'hidden="true"' in block:
            _add_hidden(oddities, block)
        if FORMULA_WITHOUT_VALUE.search(block):
            _add_uncalculated(oddities, block)
        yield block


def _add_hidden(oddities: Oddities, block: bytes) -> None:
    for tag, text in HIDDEN_TAG.findall(block):
        attributes = dict(ATTRIBUTE.findall(text))
        if tag == b"col":
            first, last = int(attributes.get(b"min", 0)), int(attributes.get(b"max", 0))
            oddities.hidden_columns.append(range(first, last + 1))
        elif b"r" in attributes:
            row = int(attributes[b"r"])
            oddities.hidden_rows.append(range(row, row + 1))


def _add_uncalculated(oddities: Oddities, block: bytes) -> None:
    for text in UNCALCULATED_CELL.findall(block):
        attributes = dict(ATTRIBUTE.findall(text))
        # A formula that gives text may rightly give none.
        if attributes.get(b"t") != b"str":
            oddities.add_uncalculated(attributes.get(b"r", b"").decode(errors="replace"))
