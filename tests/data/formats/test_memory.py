"""A small file is read, or plainly refused, in under a gigabyte."""

import io
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import explorer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Peak memory is read from /proc.")

READ = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
import pyarrow
pyarrow.set_cpu_count(2)
from explorer.data import DataError, read_table
try:
    print(read_table(sys.stdin.buffer.read()).frame.shape)
except DataError as error:
    print(error)
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""
LAST_ROW = 1_048_576
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
BOOK_LINK = f'<Relationship Id="b" Type="{LINK}/officeDocument" Target="xl/workbook.{{}}"/>'


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return stream.getvalue()


def xlsx(rows, sheets=1, shared="x", after=""):
    numbers = range(1, sheets + 1)
    listing = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{LINK}/worksheet" Target="worksheets/sheet{n}.xml"/>' for n in numbers
    )
    sheet = f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{BOOK_LINK.format('xml')}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{LINK}"><sheets>{listing}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
            **{f"xl/worksheets/sheet{n}.xml": sheet for n in numbers},
        }
    )


def text_row(number, column="A"):
    return f'<row r="{number}"><c r="{column}{number}" t="s"><v>0</v></c></row>'


def block(width, named=True):
    """100 rows of numbers."""
    letters = [first + chr(ord("A") + n) for first in ("", "A") for n in range(26)][:width]
    rows = []
    for number in range(1, 101):
        names = [f' r="{letter}{number}"' if named else "" for letter in letters]
        rows.append(f'<row r="{number}">' + "".join(f"<c{name}><v>1</v></c>" for name in names) + "</row>")
    return "".join(rows)


def merged(cells):
    return f'<mergeCells><mergeCell ref="{cells}"/></mergeCells>'


def ods(*runs):
    """Each run is a text, and how many rows and columns it fills."""
    rows = ""
    for text, height, width in runs:
        value = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
        cell = f'<table:table-cell table:number-columns-repeated="{width}"{value}</table:table-cell>'
        rows += f'<table:table-row table:number-rows-repeated="{height}">{cell}</table:table-row>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="S">{rows}</table:table>',
        }
    )


def csv_block(width):
    return (b"1," * (width - 1) + b"1\n") * 100


# Of an .xls file, only the record that declares a sheet's size.
XLS = b"\xd0\xcf\x11\xe0" + struct.pack("<HHIIHHH", 0x200, 14, 0, 65_536, 0, 256, 0) * 5
# An .xlsb workbook's one sheet, then that sheet's size, its last row and a number in that row.
XLSB = {
    "xl/workbook.bin": b"\x9c\x01\x14" + bytes(8) + b"\x01\0\0\0r\0\x01\0\0\0S\0" + b"\x90\x01\0\x84\x01\0",
    "xl/_rels/workbook.bin.rels": f'<Relationship Id="r" Type="{LINK}/worksheet" Target="worksheets/s.bin"/>',
    "_rels/.rels": f"<Relationships>{BOOK_LINK.format('bin')}</Relationships>",
    "xl/worksheets/s.bin": b"\x94\x01\x10"
    + struct.pack("<4I", 0, LAST_ROW - 1, 0, 39)
    + struct.pack("<BBI", 0, 4, LAST_ROW - 1)
    + struct.pack("<BBIId", 5, 16, 39, 0, 1),
}
STRAY = "row 1,048,576 and column 40"
FORMATTED = f'<row r="{LAST_ROW}"><c r="A{LAST_ROW}" s="1"/></row>'
CASES = {
    "stray cell": (lambda: xlsx(block(40) + text_row(LAST_ROW)), STRAY),
    "stray cell, unnamed cells": (lambda: xlsx(block(40, named=False) + text_row(LAST_ROW)), STRAY),
    "stray cell, narrow": (lambda: xlsx(block(9) + text_row(LAST_ROW)), "(100, 9)"),
    "five narrow sheets": (lambda: xlsx(block(9) + text_row(LAST_ROW), sheets=5), "(100, 9)"),
    "far right": (lambda: xlsx(block(3) + text_row(24_000, "BXX")), "row 24,000 and column 2,000"),
    "formatted empty cell": (lambda: xlsx(block(52) + FORMATTED), "(100, 52)"),
    "empty text far down": (lambda: xlsx(block(52) + text_row(LAST_ROW), shared=""), "(100, 52)"),
    "shared text": (lambda: xlsx("".join(map(text_row, range(1, 50_000))), shared="x" * 32_000), "repeats"),
    "merged text": (
        lambda: xlsx(text_row(1) + text_row(90_000, "B"), shared="x" * 32_000, after=merged("A1:A90000")),
        "repeats",
    ),
    "ods stray cell": (lambda: ods(("a", 100, 40), ("", LAST_ROW - 101, 40), ("x", 1, 1)), STRAY),
    "ods repeated cells": (lambda: ods(("a", LAST_ROW, 40)), "repeats"),
    "ods repeated text": (lambda: ods(("x" * 32_000, 50_000, 2)), "repeats"),
    "ods repeated spaces": (lambda: ods(('<text:s text:c="2000000000"/>', 2, 2)), "repeats"),
    "xls": (lambda: XLS, "row 65,536 and column 256"),
    "xlsb": (lambda: zipped(XLSB), STRAY),
    "long line": (lambda: b"1,2\n" * 70_000 + b"1," * 1_999 + b"1\n", "Row 70001 has 2,000 cells"),
    "blank lines": (lambda: csv_block(2_000) + b"\n" * 70_000 + b"x\n", "blank or short"),
    "blank lines, old Mac": (lambda: csv_block(2_000) + b"\r" * 1_000_000 + b"x\n", "blank or short"),
    "short lines": (lambda: csv_block(2) + b"1\n" * 4_900_000, "do not have 2 cells"),
    "lines within cells": (
        lambda: csv_block(2_000) + (b"1," * 1_999 + b'"a' + b"\n" * 999 + b'b"\n') * 99,
        "(199, 2000)",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_small_file_stays_small(case):
    make, expected = CASES[case]
    root = Path(explorer.__file__).parents[1]
    done = subprocess.run(
        [sys.executable, "-c", READ], input=make(), capture_output=True, cwd=root, check=True
    )
    outcome, peak_kilobytes = done.stdout.decode().splitlines()
    assert int(peak_kilobytes) < 1_000_000
    assert expected in outcome
