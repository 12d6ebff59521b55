"""The table inside a zip or tar archive, or inside a file packed by gzip, bzip2 or xz."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from ..limits import MAX_BYTES, DataError
from ..wording import first_few, quoted
from .footprint import unpacked_limit

ZIP_START = re.compile(rb"PK(\x03\x04|\x05\x06)")
TAR_START = re.compile(rb".{257}ustar(\x0000|  \x00)", re.S)
RAR_OR_7Z_START = re.compile(rb"Rar!\x1a\x07|7z\xbc\xaf\x27\x1c")
PACKED_STARTS: dict[re.Pattern[bytes], Callable[[IO[bytes]], Any]] = {
    re.compile(rb"\x1f\x8b"): gzip.open,
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): bz2.open,
    re.compile(rb"\xfd7zXZ\x00"): lzma.open,
}
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)

# Office files are zip archives too, known by the parts that they hold.
WORKBOOK_PART = re.compile(r"_rels/\.rels|content\.xml|xl/workbook\.(xml|bin)", re.I)
DOCUMENT_PARTS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "a Numbers, Pages or Keynote document",
}
OPENDOCUMENT_NO_SHEET = re.compile(rb"PK.{28}mimetypeapplication/vnd\.oasis\.opendocument\.(?!spread)", re.S)

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".data", ".arff", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# These hold prose as often as they hold a table.
TEXT_SUFFIXES = (".txt", ".dat", ".train", ".trn", ".test", ".tst", "")
ARCHIVE_SUFFIXES = (".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar", ".z")
PAPERWORK = re.compile(r"read_?me|licen[cs]e|^index$|description|dictionary|codebook|submission", re.I)
TRAINING = re.compile(r"(?<![a-z])train", re.I)

NESTED = "The archive holds another archive. Unpack it, and open the table itself."
ENCRYPTED_FLAG = 1
BLOCK_BYTES = 1 << 20
MOST_TAR_ENTRIES = 10_000
MAX_NAMES_FILE_BYTES = 1 << 20


class Unpacked(NamedTuple):
    content: bytes
    remarks: list[str]
    # The `.names` file beside the table, if there is one.
    names_file: bytes = b""


def unpack_archive(data: bytes) -> Unpacked:
    """The table that an archive holds, and remarks on it. Any other file comes back as it is."""
    try:
        if not _is_archive(data):
            return Unpacked(data, [])
        inner = _contents(data, unpacked_limit(len(data), MAX_BYTES))
        if _is_archive(inner.content):
            raise DataError(NESTED)
    except DataError:
        raise
    except (*DAMAGE, NotImplementedError) as error:
        raise DataError("This archive or workbook is damaged or cut short. Download it again.") from error
    if not inner.content:
        raise DataError("The file in the archive is empty.")
    return inner


def _is_archive(data: bytes) -> bool:
    if ZIP_START.match(data):
        return not _is_zipped_workbook(data)
    return any(start.match(data) for start in (*PACKED_STARTS, TAR_START, RAR_OR_7Z_START))


def _is_zipped_workbook(data: bytes) -> bool:
    """A document is refused here, since it is neither a workbook nor an archive of tables."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name.replace("\\", "/") for name in archive.namelist()]
    documents = [kind for part, kind in DOCUMENT_PARTS.items() if part in names]
    if OPENDOCUMENT_NO_SHEET.match(data):
        documents.append("an OpenDocument text or presentation")
    if documents:
        raise DataError(f"This file is {documents[0]}. Copy its table and paste it, or save that as CSV.")
    return any(WORKBOOK_PART.fullmatch(name) for name in names)


def _contents(data: bytes, limit: int) -> Unpacked:
    if RAR_OR_7Z_START.match(data):
        raise DataError("RAR and 7z archives cannot be read. Unpack it, and open the table itself.")
    if ZIP_START.match(data):
        return _from_zip(data, limit)
    for start, open_packed in PACKED_STARTS.items():
        if start.match(data):
            data = read_within(open_packed(io.BytesIO(data)), limit)
            break
    return _from_tar(data, limit) if TAR_START.match(data) else Unpacked(data, [])


def _from_zip(data: bytes, limit: int) -> Unpacked:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {entry.filename: entry for entry in archive.infolist() if not entry.filename.endswith("/")}

        def read_file(name: str) -> bytes:
            if files[name].flag_bits & ENCRYPTED_FLAG:
                raise DataError("The archive has a password. Unpack it, and open the table itself.")
            return read_member(archive, name, limit)

        return _read_main_table({name: entry.file_size for name, entry in files.items()}, read_file)


def read_member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    entry = archive.getinfo(name)
    # With any other method, zipfile cannot stop unpacking at a limit.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DataError("The archive is packed in an unusual way. Unpack it, and open the table itself.")
    _check_size(entry.file_size, limit)
    return read_within(archive.open(name), limit)


def _from_tar(data: bytes, limit: int) -> Unpacked:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as archive:
        entries = list(islice(archive, MOST_TAR_ENTRIES + 1))
        if len(entries) > MOST_TAR_ENTRIES:
            raise DataError(f"The archive holds over {MOST_TAR_ENTRIES:,} files. Open the table itself.")
        files = {entry.name: entry for entry in entries if entry.isfile()}

        def read_file(name: str) -> bytes:
            return read_within(archive.extractfile(files[name]) or io.BytesIO(), limit)

        return _read_main_table({name: entry.size for name, entry in files.items()}, read_file)


def _read_main_table(sizes: dict[str, int], read_file: Callable[[str], bytes]) -> Unpacked:
    name, remarks = _main_table(sizes)
    names_path = f"{name.rpartition('.')[0]}.names"
    has_names_file = 0 < sizes.get(names_path, 0) <= MAX_NAMES_FILE_BYTES
    return Unpacked(read_file(name), remarks, read_file(names_path) if has_names_file else b"")


def read_within(stream: IO[bytes] | io.BufferedIOBase, limit: int) -> bytes:
    """The size that a header declares may be false, so the bytes are counted as they come."""
    content = io.BytesIO()
    with stream:
        while block := stream.read(BLOCK_BYTES):
            _check_size(content.tell() + len(block), limit)
            content.write(block)
    return content.getvalue()


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise DataError(f"The archive unpacks to more than the limit of {limit:,} bytes.")


def _main_table(sizes: dict[str, int]) -> tuple[str, list[str]]:
    """The name of the file to read, and a remark if there were others."""
    paths = {name: PurePosixPath(name.replace("\\", "/")) for name in sizes}
    paths = {name: path for name, path in paths.items() if not _is_clutter(path)}
    if not paths:
        raise DataError("The archive is empty.")
    tables = [name for name, path in paths.items() if _may_be_table(path)]
    if not tables:
        if any(path.suffix.lower() in ARCHIVE_SUFFIXES for path in paths.values()):
            raise DataError(NESTED)
        listing = first_few(quoted(path.name) for path in paths.values())
        raise DataError(f"The archive holds no file that is named like a table, only {listing}.")
    main = max(tables, key=lambda name: _rank(paths[name], sizes[name]))
    others = sorted((name for name in paths if name != main), key=lambda name: name not in tables)
    if not others:
        return main, []
    listing = first_few(quoted(paths[name].name) for name in others)
    return main, [
        f"Read {quoted(paths[main].name)} from the archive, which also holds {listing}. "
        "To read another file, unpack the archive."
    ]


def _is_clutter(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _may_be_table(path: PurePosixPath) -> bool:
    suffix = path.suffix.lower()
    return suffix in TABLE_SUFFIXES or (suffix in TEXT_SUFFIXES and not PAPERWORK.search(path.stem))


def _rank(path: PurePosixPath, size: int) -> tuple[int, ...]:
    """The training file comes before a larger one, since a test file often lacks the target."""
    return (
        size > 0,
        not PAPERWORK.search(path.stem),
        path.suffix.lower() in TABLE_SUFFIXES,
        bool(TRAINING.search(path.name)),
        size,
        -len(path.name),
    )
