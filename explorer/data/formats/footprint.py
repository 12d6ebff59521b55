"""Decides which sheets fit in memory, before any of them is loaded.

Calamine allocates each sheet's whole rectangle, and copies a text for each cell that shows it.
So a file of a few kilobytes can ask for gigabytes.
"""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..limits import MAX_COLUMNS, MAX_ROWS, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, SPARE_LINES, check_limit
from ..wording import quoted
from .extent import Extent

# Peak memory as measured for .ods, the dearest format.
BYTES_PER_EMPTY_CELL = 64
BYTES_PER_FILLED_CELL = 150
COPIES_OF_TEXT = 4
# Any workbook may take this much, which leaves the whole process under a gigabyte.
FREE_BYTES = 700_000_000
# A larger one must be a real table: in proportion to its file, and not nearly all empty.
MEMORY_PER_FILE_BYTE = 300
EMPTY_CELLS_PER_FILLED = 4
# The same for the unpacked XML, which takes time to parse. Real sheets pack by 5 to 100 times.
FREE_UNPACKED_BYTES = 100_000_000
MOST_COMPRESSION = 200


@dataclass
class Footprint:
    file_bytes: int
    sheets: Sequence[Extent]

    def fits(self) -> bool:
        """The sheets take little memory, or else are real tables in proportion to the file.

        >>> Footprint(15_000, [Extent(rows=1_048_576, columns=40, filled=4_001)]).fits()
        False
        >>> Footprint(120_000_000, [Extent(rows=1_000_000, columns=40, filled=40_000_000)]).fits()
        True
        """
        filled = sum(sheet.filled for sheet in self.sheets)
        empty = sum(sheet.empty for sheet in self.sheets)
        content = self._content_bytes()
        if content + BYTES_PER_EMPTY_CELL * empty <= FREE_BYTES:
            return True
        return content <= MEMORY_PER_FILE_BYTE * self.file_bytes and empty <= EMPTY_CELLS_PER_FILLED * filled

    def is_within_limits(self) -> bool:
        return self.fits() and not any(map(limit_passed, self.sheets))

    def fault(self) -> str | None:
        """Why the sheets cannot be loaded, as the rest of a sentence about one of them."""
        if self.is_within_limits():
            return None
        passed = next(filter(None, map(limit_passed, self.sheets)), None)
        emptiest = max(self.sheets, key=lambda sheet: sheet.empty)
        if emptiest.empty > EMPTY_CELLS_PER_FILLED * emptiest.filled and self._content_bytes() < FREE_BYTES:
            cost = f"That makes {passed}" if passed else "That takes too much memory"
            return (
                f"reaches row {emptiest.rows:,} and column {emptiest.columns:,} but is nearly all empty. "
                f"{cost}. Delete any stray cells far from the table, or save it as CSV."
            )
        if passed:
            return f"has {passed}."
        return "repeats its cells so often that it takes too much memory. Save it as CSV."

    def _content_bytes(self) -> int:
        return sum(
            BYTES_PER_FILLED_CELL * sheet.filled + COPIES_OF_TEXT * sheet.text_bytes for sheet in self.sheets
        )


def limit_passed(sheet: Extent) -> str | None:
    if sheet.rows > MAX_ROWS + SPARE_LINES:
        return f"{sheet.rows:,} rows; the limit is {MAX_ROWS:,}"
    if sheet.columns > MAX_COLUMNS:
        return f"{sheet.columns:,} columns; the limit is {MAX_COLUMNS:,}"
    if sheet.rows * sheet.columns > MAX_SHEET_CELLS:
        return f"{sheet.rows * sheet.columns:,} cells; the limit is {MAX_SHEET_CELLS:,}"
    return None


def refusals(extents: Mapping[str, Extent], file_bytes: int, first: str | None = None) -> dict[str, str]:
    """A message for each sheet that cannot be loaded. The `first` sheet has the first claim on memory."""
    if Footprint(file_bytes, list(extents.values())).is_within_limits():
        return {}
    admitted: list[Extent] = []
    refused = {}
    for name in sorted(extents, key=lambda name: name != first):
        fault = Footprint(file_bytes, [extents[name]]).fault()
        if not fault and not Footprint(file_bytes, [*admitted, extents[name]]).fits():
            fault = "does not fit in memory beside the others. Choose it to read it alone."
        if fault:
            refused[name] = f"The sheet {quoted(name)} {fault}"
        else:
            admitted.append(extents[name])
    return refused


def unpacked_limit(file_bytes: int, most: int) -> int:
    return min(max(FREE_UNPACKED_BYTES, MOST_COMPRESSION * file_bytes), most)


def check_unpacked_size(archive: zipfile.ZipFile, file_bytes: int) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    check_limit(unpacked, unpacked_limit(file_bytes, MAX_UNPACKED_BYTES), "bytes when unpacked")
