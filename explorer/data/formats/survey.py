"""A look through a workbook before calamine opens it, to keep back the sheets that are too large."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..limits import DataError
from ..wording import quoted
from .extent import CellRange, Extent, declared_extent
from .footprint import Footprint, check_unpacked_size, refusals
from .oddities import Oddities
from .ods import ods_sheets, with_sheets_emptied
from .parts import blocks, row_blocks, sheet_parts, with_parts
from .xlsb import xlsb_declared_extent, xlsb_extent
from .xlsx import noting_oddities, shared_text_lengths, without_blank_texts, xlsx_extent, xlsx_upper_bound

ZIP_MAGIC = b"PK\x03\x04"
ODS_CONTENT = "content.xml"
# The record in which an .xls sheet declares its first and last row and column.
XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0", re.S)


@dataclass
class Survey:
    # The workbook as it is safe to open.
    content: bytes
    # A message for each sheet that must not be loaded.
    refusals: dict[str, str] = field(default_factory=dict)
    oddities: dict[str, Oddities] = field(default_factory=dict)
    # None if calamine can find the merged cells itself.
    merges: dict[str, list[CellRange]] | None = None


def survey_of(data: bytes, chosen: str | None) -> Survey:
    """If a sheet is `chosen`, no other may be loaded."""
    if not data.startswith(ZIP_MAGIC):
        return _xls_survey(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_unpacked_size(archive, len(data))
    if ODS_CONTENT in archive.namelist():
        return _ods_survey(data, archive, chosen)
    listed = {name: part for name, part in sheet_parts(archive).items() if chosen in (None, name)}
    parts = {name: part for name, part in listed.items() if part}
    is_binary = any(part.lower().endswith(".bin") for part in parts.values())
    survey = _xlsb_survey(data, archive, parts) if is_binary else _xlsx_survey(data, archive, parts)
    for name in listed.keys() - parts.keys():
        survey.refusals[name] = f"The sheet {quoted(name)} is damaged: the file does not hold its cells."
    return survey


def _xls_survey(data: bytes) -> Survey:
    """Calamine loads every sheet of an .xls file at once, so none can be kept back."""
    records = XLS_DIMENSIONS.findall(data)
    extents = []
    for record in records:
        _, rows, _, columns = struct.unpack("<IIHH", record)
        extents.append(declared_extent(rows, columns, len(data) // len(records)))
    if fault := Footprint(len(data), extents).fault():
        raise DataError(f"A sheet {fault}")
    return Survey(data)


def _ods_survey(data: bytes, archive: zipfile.ZipFile, chosen: str | None) -> Survey:
    sheets = ods_sheets(archive.open(ODS_CONTENT))
    extents: dict[str, Extent] = {}
    for sheet in sheets:
        # Calamine loads them all even if their names repeat.
        total = extents.setdefault(sheet.name, Extent())
        total.add(total.rows + sheet.extent.rows, sheet.extent.columns, sheet.extent.filled)
        total.text_bytes += sheet.extent.text_bytes
    refused = refusals(extents, len(data), chosen)
    if too_large := [sheet for sheet in sheets if sheet.name in refused and sheet.extent.filled]:
        data = with_parts(archive, {ODS_CONTENT: with_sheets_emptied(archive.read(ODS_CONTENT), too_large)})
    oddities = {sheet.name: sheet.oddities for sheet in sheets}
    merges = {sheet.name: sheet.merges for sheet in sheets}
    return Survey(data, refused, oddities, merges)


def _xlsb_survey(data: bytes, archive: zipfile.ZipFile, parts: dict[str, str]) -> Survey:
    bounds = [
        xlsb_declared_extent(next(blocks(archive, part), b""), archive.getinfo(part).file_size)
        for part in parts.values()
    ]
    if _are_cleared(bounds, len(data)):
        return Survey(data)
    extents = {name: xlsb_extent(archive.read(part)) for name, part in parts.items()}
    return Survey(data, refusals(extents, len(data)))


def _xlsx_survey(data: bytes, archive: zipfile.ZipFile, parts: dict[str, str]) -> Survey:
    shared = [name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")]
    lengths = shared_text_lengths(archive.read(shared[0])) if shared else []
    bounds, oddities = [], {}
    for name, part in parts.items():
        bound, oddities[name] = _first_look(archive, part, lengths)
        bounds.append(bound)
    if _are_cleared(bounds, len(data)):
        return Survey(data, oddities=oddities)
    extents = {name: xlsx_extent(blocks(archive, part), lengths) for name, part in parts.items()}
    too_large = refusals(extents, len(data))
    if not too_large:
        return Survey(data, oddities=oddities)

    def trimmed(name: str) -> Iterator[bytes]:
        return (without_blank_texts(block, lengths) for block in row_blocks(archive, parts[name]))

    extents |= {name: xlsx_extent(trimmed(name), lengths) for name in too_large}
    refused = refusals(extents, len(data))
    if saved := {parts[name]: trimmed(name) for name in too_large if name not in refused}:
        data = with_parts(archive, saved)
    return Survey(data, refused, oddities)


def _first_look(archive: zipfile.ZipFile, part: str, shared_lengths: list[int]) -> tuple[Extent, Oddities]:
    """Parsing the XML would take longer than reading the sheet, and a glance clears nearly every workbook."""
    oddities = Oddities()
    longest_text = max(shared_lengths, default=0)
    if bound := xlsx_upper_bound(noting_oddities(row_blocks(archive, part), oddities), longest_text):
        return bound, oddities
    oddities = Oddities()
    return xlsx_extent(noting_oddities(row_blocks(archive, part), oddities), shared_lengths), oddities


def _are_cleared(bounds: Sequence[Extent | None], file_bytes: int) -> bool:
    known = [bound for bound in bounds if bound is not None]
    return len(known) == len(bounds) and Footprint(file_bytes, known).is_within_limits()
