import bz2
import gzip
import io
import lzma
import random
import struct
import tarfile
import tracemalloc
import zipfile

import pytest

from explorer.data import DataError, read_table
from explorer.data.formats import archives
from explorer.data.formats.archives import unpack_archive

TABLE = b"sky,play\nsun,no\nrain,yes\n"
LONGER = TABLE + b"fog,no\n" * 50


def unpacked(data):
    return unpack_archive(data)[:2]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(files):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


def with_directory_field(data, offset, value):
    """A zip archive whose directory says something else about its first file."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda data: zipped({"table.csv": data}),
    "tar": lambda data: tarred({"./sets/table.csv": data}),
}


@pytest.mark.parametrize("packer", PACKERS)
def test_a_packed_table_reads_as_itself(packer, sample_text, expected, values):
    inner, remarks = unpacked(PACKERS[packer](sample_text("iris").encode()))
    assert (values(read_table(inner).frame), remarks) == (expected("iris"), [])


@pytest.mark.parametrize("data", [b"", TABLE, b"PK,BZh\n1,2\n", b"BZh9,y\n1,2\n", b"x" * 257 + b"ustard"])
def test_other_files_are_left_alone(data):
    assert unpacked(data) == (data, [])


def test_a_workbook_is_left_alone_or_taken_out(workbook):
    book = workbook({"S": [["a", "y"], [1, "n"]]})
    assert unpacked(book) == unpacked(zipped({"book.xlsx": book})) == unpacked(gzip.compress(book))
    assert unpacked(book) == (book, [])


def test_what_a_mac_adds_is_ignored():
    files = {"set/": b"", "set/.old.csv": LONGER, "__MACOSX/set/t.csv": LONGER, "set/t.csv": TABLE}
    assert unpacked(zipped(files)) == (TABLE, [])


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("main", "others"),
    [
        ("train.csv", ["gender_submission.csv", "test.csv"]),
        ("iris.data", ["Index", "iris.names"]),
        ("adult.data", ["adult.test", "notes.txt"]),
        ("seeds.txt", ["README.txt", "paper.pdf"]),
        ("SMSSpamCollection", ["readme"]),
        ("LOANS.CSV", ["Data Dictionary.xlsx"]),
    ],
)
def test_the_main_table_is_read_and_the_others_are_named(pack, main, others):
    inner, [remark] = unpacked(pack({**dict.fromkeys(others, LONGER), main: TABLE}))
    assert inner == TABLE
    assert remark.startswith(f"Read “{main}”")
    assert all(f"“{name}”" in remark for name in others)


def test_of_like_files_the_largest_is_read():
    assert unpacked(zipped({"red.csv": TABLE, "white.csv": LONGER, "strain.csv": TABLE}))[0] == LONGER


REFUSALS = {
    "archive is empty": zipped({}),
    "file in the archive is empty": gzip.compress(b""),
    "named like a table, only “cat.png”, “README”": zipped({"cat.png": b"x", "README": b"x"}),
    "password": with_directory_field(PACKERS["zip"](TABLE), 8, b"\x01"),
    "unusual way": zipped({"t.csv": TABLE}, zipfile.ZIP_BZIP2),
    "holds another archive": zipped({"inner.zip": PACKERS["zip"](TABLE)}),
    "another archive": gzip.compress(gzip.compress(TABLE)),
    "Word document": zipped({"_rels/.rels": b"", "word/document.xml": b""}),
    "PowerPoint": zipped({"_rels/.rels": b"", "ppt/presentation.xml": b""}),
    "OpenDocument text": zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}, zipfile.ZIP_STORED
    ),
    "7z": b"7z\xbc\xaf\x27\x1c\x00\x04",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_cause(message):
    with pytest.raises(DataError, match=message):
        unpacked(REFUSALS[message])


@pytest.mark.parametrize("packer", PACKERS)
def test_damage_is_refused_or_harmless(packer):
    data = PACKERS[packer](LONGER)
    with pytest.raises(DataError, match="damaged"):
        unpacked(data[:-12])
    chance = random.Random(0)
    for at in range(10, len(data)):
        try:
            inner, _ = unpacked(data[:at] + chance.randbytes(1) + data[at + 1 :])
        except DataError:
            continue
        assert inner == LONGER


@pytest.mark.parametrize("packer", [*PACKERS, "zip with a false size"])
def test_no_more_than_the_limit_is_unpacked(packer, monkeypatch):
    bomb = PACKERS[packer.split()[0]](bytes(40_000_000))
    if packer not in PACKERS:
        bomb = with_directory_field(bomb, 24, struct.pack("<I", 100))
    monkeypatch.setattr(archives, "MAX_BYTES", 2_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match="limit of 2,000,000" if packer in PACKERS else "damaged"):
            unpacked(bomb)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_tiny_archive_has_a_lower_limit():
    with pytest.raises(DataError, match="limit of 100,000,000"):
        unpacked(gzip.compress(bytes(10_000_000)) * 20)
