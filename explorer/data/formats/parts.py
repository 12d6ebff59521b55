"""The parts of a zipped workbook: which one holds each sheet, and how to read or replace one."""

import io
import posixpath
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from xml.parsers import expat

from .xlsb import sheet_links

BLOCK_BYTES = 1 << 20
ROW_END = b"row>"


def sheet_parts(archive: zipfile.ZipFile) -> dict[str, str | None]:
    """For each sheet of an .xlsx or .xlsb file, its part. None if the archive lacks it."""
    parts = {_part_key(name): name for name in archive.namelist()}
    book = "xl/workbook.bin" if "xl/workbook.bin" in parts else "xl/workbook.xml"
    if book not in parts:
        roots = _elements(archive, parts["_rels/.rels"], "Relationship")
        book = next(_part_key(root["Target"]) for root in roots if root["Type"].endswith("/officeDocument"))
    folder, file_name = posixpath.split(book)
    listing = parts[posixpath.join(folder, "_rels", f"{file_name}.rels")]
    targets = {link["Id"]: link["Target"] for link in _elements(archive, listing, "Relationship")}
    if book.endswith(".bin"):
        links = sheet_links(archive.read(parts[book]))
    else:
        links = {sheet["name"]: sheet.get("id", "") for sheet in _elements(archive, parts[book], "sheet")}

    def part_at(target: str) -> str | None:
        # Some programs write the path from the top of the archive without a leading slash.
        return parts.get(_part_key(posixpath.join(folder, target))) or parts.get(_part_key(target))

    return {name: part_at(targets.get(link, "")) for name, link in links.items()}


def _part_key(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/")).lstrip("/").lower()


def _elements(archive: zipfile.ZipFile, part: str, wanted: str) -> list[dict[str, str]]:
    """The attributes of each element with this name. Prefixes are dropped, since they vary."""
    found = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == wanted:
            found.append({name.rpartition(":")[2]: value for name, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(archive.read(part).lstrip(), True)
    return found


def blocks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as stream:
        while block := stream.read(BLOCK_BYTES):
            yield block


def row_blocks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """A sheet's XML in pieces that end where a row does, so that no cell is cut in two."""
    pending: list[bytes] = []
    for block in blocks(archive, part):
        rows, end, rest = block.rpartition(ROW_END)
        if end:
            yield b"".join([*pending, rows, end])
            pending = []
        pending.append(rest)
    yield b"".join(pending)


def with_parts(archive: zipfile.ZipFile, replacements: Mapping[str, Iterable[bytes]]) -> bytes:
    """A copy of the workbook in which these parts are replaced."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for part in dict.fromkeys(archive.namelist()):
            with copy.open(part, "w") as target:
                target.writelines(replacements.get(part, blocks(archive, part)))
    return stream.getvalue()
