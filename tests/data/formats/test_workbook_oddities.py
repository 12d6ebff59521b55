"""Sheets that are too large, cells that only look filled, and what a sheet hides."""

import io
import struct
import zipfile

import pytest
from openpyxl.chart import BarChart

from explorer.data import Choices, DataError, read_table
from explorer.data.formats import parts

LAST_ROW = 1_048_576
ROWS = [["sky", "temp", "play"], ["sun", 30, "no"], ["rain", 12, "yes"], ["fog", 8, "yes"], ["hail", 2, "no"]]
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def package(sheets, suffix, book, extra):
    """The parts are numbered backwards, since their names say nothing of the sheets' order."""
    paths = [f"worksheets/sheet{len(sheets) - n}.{suffix}" for n in range(len(sheets))]
    link = f'<Relationship Id="r{{}}" Type="{LINK}/{{}}" Target="{{}}"/>'.format
    links = "".join(link(n, "worksheet", path) for n, path in enumerate(paths))
    root = link(0, "officeDocument", f"xl/workbook.{suffix}")
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            f"xl/workbook.{suffix}": book,
            f"xl/_rels/workbook.{suffix}.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/{path}": content for path, content in zip(paths, sheets, strict=True)},
            **extra,
        }
    )


def xlsx(last_row):
    """ROWS, and then one row of XML. The first shared text has no length."""
    cell = '<c r="{}{}" t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = ""
    for number, row in enumerate(ROWS, 1):
        rows += f'<row r="{number}">{"".join(map(cell, "ABC", [number] * 3, row, strict=False))}</row>'
    book = f'<workbook xmlns:r="{LINK}"><sheets><sheet name="S" sheetId="1" r:id="r0"/></sheets></workbook>'
    shared = {"xl/sharedStrings.xml": "<sst><si><t/></si><si><t>x</t></si></sst>"}
    return package([f"<worksheet><sheetData>{rows}{last_row}</sheetData></worksheet>"], "xml", book, shared)


def record(kind, content=b""):
    return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(content)]) + content


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb(sheets):
    """Each sheet maps a row and column, counted from 1, to a value, or to None for a format alone."""
    contents = []
    for cells in sheets.values():
        last_row, last_column = (max(places) - 1 for places in zip(*cells, strict=True))
        content = record(129) + record(148, struct.pack("<4I", 0, last_row, 0, last_column)) + record(145)
        for (row, column), value in cells.items():
            place = struct.pack("<2I", column - 1, 0)
            content += record(0, struct.pack("<I", row - 1) + bytes(13))
            content += record(1, place) if value is None else record(6, place + wide(str(value)))
        contents.append(content + record(146) + record(130))
    listing = [record(156, bytes(8) + wide(f"r{n}") + wide(name)) for n, name in enumerate(sheets)]
    return package(contents, "bin", b"".join([*listing, record(144), record(157), record(132)]), {})


def ods_cell(value, attributes=""):
    if value is None:
        return f"<table:table-cell {attributes}/>"
    text = f"<text:p>{value}</text:p>"
    return f'<table:table-cell office:value-type="string" {attributes}>{text}</table:table-cell>'


def ods_row(cells, attributes=""):
    cells = [cell if str(cell).startswith("<") else ods_cell(cell) for cell in cells]
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods(sheets):
    tables = "".join(f'<table:table table:name="{name}">{xml}</table:table>' for name, xml in sheets.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


def placed(rows):
    return {
        (row, column): value for row, cells in enumerate(rows, 1) for column, value in enumerate(cells, 1)
    }


@pytest.fixture(params=["xlsx", "xlsb", "ods"])
def book_of(request, workbook):
    """Saves sheets that map a row and column to a value, in each format."""

    def as_xlsx(sheets):
        def fill(book):
            for name, cells in sheets.items():
                for place, value in cells.items():
                    book[name].cell(*place, value).number_format = "0.0"

        return workbook(dict.fromkeys(sheets, ()), fill)

    def ods_sheet(cells):
        xml, last_row = "", 0
        for row in sorted({row for row, _ in cells}):
            if row > last_row + 1:
                xml += ods_row([None], f'table:number-rows-repeated="{row - last_row - 1}"')
            width = max(column for each, column in cells if each == row)
            xml += ods_row(cells.get((row, column + 1)) for column in range(width))
            last_row = row
        return xml

    def as_ods(sheets):
        return ods({name: ods_sheet(cells) for name, cells in sheets.items()})

    return {"xlsx": as_xlsx, "xlsb": xlsb, "ods": as_ods}[request.param]


def test_a_format_far_down_does_not_count(book_of):
    read = read_table(book_of({"S": {**placed(ROWS), (LAST_ROW, 60): None}}))
    assert (read.frame.shape, read.notes) == ((4, 3), [])


@pytest.mark.parametrize(
    "cell",
    [
        's="1"><v/>',
        't="n"><v></v>',
        't="s"><v>0</v>',
        't="inlineStr"><is><t/></is>',
        't="inlineStr"><is><t xml:space="preserve"></t></is>',
        't="str"><f>""</f><v></v>',
    ],
)
@pytest.mark.parametrize(("column", "row"), [("BH", LAST_ROW), ("XFD", 6)])
def test_an_empty_value_far_away_does_not_count(cell, column, row):
    read = read_table(xlsx(f'<row r="{row}"><c r="{column}{row}" {cell}</c></row>'))
    assert (read.frame.shape, read.notes) == ((4, 3), [])


def test_a_letter_far_away_counts():
    with pytest.raises(DataError, match="The sheet “S” reaches row 1,048,576 and column 60"):
        read_table(xlsx(f'<row r="{LAST_ROW}"><c r="BH{LAST_ROW}" t="s"><v>1</v></c></row>'))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (placed([range(2_001)] * 2), "“Big” has 2,001 columns; the limit is 2,000"),
        ({**placed(ROWS), (LAST_ROW, 60): "x"}, "“Big” reaches row 1,048,576 and column 60"),
        ({**placed(ROWS), (LAST_ROW, 20): "x"}, "“Big” reaches row 1,048,576 and column 20"),
    ],
)
def test_one_large_sheet_does_not_block_the_others(book_of, cells, message):
    read = read_table(book_of({"Big": cells, "Small": placed(ROWS)}))
    assert (read.sheet, read.sheets, read.frame.shape) == ("Small", ["Big", "Small"], (4, 3))
    assert message in read.notes[1]
    with pytest.raises(DataError, match=message):
        read.revise(Choices(sheet="Big"))
    with pytest.raises(DataError, match=message):
        read_table(book_of({"Cover": placed([["Sales"], ["2024"]]), "Big": cells}))


def test_sheets_that_fit_only_alone_can_each_be_chosen(book_of, monkeypatch):
    monkeypatch.setattr("explorer.data.formats.footprint.FREE_BYTES", 250_000)
    sparse = {**placed(ROWS), (1_000, 3): "no"}
    read = read_table(book_of({"A": sparse, "B": sparse}))
    assert any("“B” does not fit in memory beside the others" in note for note in read.notes)
    assert read.revise(Choices(sheet="B")).sheet == "B"


def test_a_chart_sheet_is_passed_over(workbook):
    data = workbook({"S": ROWS}, lambda book: book.create_chartsheet("Chart", 0).add_chart(BarChart()))
    assert (read_table(data).sheets, read_table(data).notes) == (["S"], [])


def test_errors_keep_their_names(workbook):
    read = read_table(workbook({"S": [*ROWS, ["snow", "#DIV/0!", "no"], ["mist", "#REF!", "no"]]}))
    assert list(read.written()["temp"][-2:]) == ["#DIV/0!", "#REF!"]
    assert read.frame["temp"].isna().sum() == 2


def test_a_rare_error_is_missing_too():
    error = ods_cell("Err:502", 'office:string-value="" calcext:value-type="error"')
    read = read_table(ods({"S": "".join(map(ods_row, [*ROWS, [error, 1, "no"]]))}))
    assert read.frame["sky"].isna().sum() == 1


@pytest.mark.parametrize("block_bytes", [37, parts.BLOCK_BYTES])
def test_uncalculated_formulas_are_noted(workbook, monkeypatch, block_bytes):
    monkeypatch.setattr(parts, "BLOCK_BYTES", block_bytes)
    rows = [*ROWS, ["snow", "=B2+1", "no"], ["mist", "=B3+1", "no"]]
    opendocument = [*ROWS, *[["snow", ods_cell(None, 'table:formula="of:=1"'), "no"]] * 2]
    for data in (workbook({"S": rows}), ods({"S": "".join(map(ods_row, opendocument))})):
        assert "no stored value for 2 formulas, starting at B6" in read_table(data).notes[0]


def test_a_sheet_of_formulas_alone_says_why_it_is_empty(workbook):
    with pytest.raises(DataError, match=r"“S” is empty\. Found no stored value for 1 formula"):
        read_table(workbook({"S": [["=1+1"]]}))


@pytest.mark.parametrize(
    ("cell", "is_noted"),
    [
        ("><f>1+1</f><v>2</v>", False),
        ('><f t="shared" si="0"/><v>2</v>', False),
        (' t="str"><f>""</f><v></v>', False),
        ("><f>1+1</f>", True),
        ('><f t="shared" si="0"/>', True),
    ],
)
def test_only_a_formula_with_no_value_is_noted(cell, is_noted):
    notes = read_table(xlsx(f'<row r="6"><c r="B6"{cell}</c></row>')).notes
    assert any("formula" in note for note in notes) == is_noted


def test_hidden_rows_and_columns_are_read_and_noted(workbook):
    def hide(book):
        for row in (3, 4, 900):
            book["S"].row_dimensions[row].hidden = True
        book["S"].column_dimensions["B"].hidden = True
        book["S"].column_dimensions.group("F", "XFD", hidden=True)
        book["Other"].row_dimensions[2].hidden = True

    column = '<table:table-column table:visibility="{}" table:number-columns-repeated="{}"/>'.format
    xml = column("visible", 1) + column("collapse", 1) + column("visible", 3) + column("collapse", 99)
    for row, state in zip(ROWS, ["visible", "visible", "collapse", "filter", "visible"], strict=True):
        xml += ods_row(row, f'table:visibility="{state}"')
    for data in (workbook({"S": ROWS, "Other": ROWS}, hide), ods({"S": xml, "Other": ods_row(["x"])})):
        read = read_table(data)
        assert read.frame.shape == (4, 3)
        assert read.notes[1:] == [
            "Read 2 hidden rows (3, 4) along with the rest.",
            "Read 1 hidden column (B) along with the rest.",
        ]


def test_merged_opendocument_cells_are_filled_in(values):
    merged = ods_cell("sun", 'table:number-rows-spanned="3" table:number-columns-spanned="1"')
    covered = "<table:covered-table-cell/>"
    rows = [[], ROWS[0], [merged, 1, "no"], [covered, 2, "no"], [covered, 3, "yes"], [None, 4, "yes"]]
    read = read_table(ods({"S": "".join(ods_row([None, *row]) for row in rows)}))
    assert values(read.frame)["sky"] == ["sun", "sun", "sun", None]
    assert "Filled in 2 cells merged with the cell above." in read.notes
