"""A sample saved in the ways that people save it reads as the clean file does."""

import datetime
import io
import re
import zipfile

import pytest

from explorer.data import Choices, DataError, limits, read_table, reading
from explorer.data.formats import footprint


def each_line(change):
    return lambda text: "".join(change(at, line) + "\n" for at, line in enumerate(text.splitlines()))


def each_cell(change, separator=","):
    return each_line(lambda _, line: separator.join(map(change, line.split(","))))


def under_header(make):
    return each_line(lambda at, line: line if at else f"{line}\n{make(line.count(','))}")


def gaps(text):
    return "," * text.partition("\n")[0].count(",")


def markdown(text):
    rows = each_line(lambda _, line: f"| {line.replace(',', ' | ')} |")
    return rows(under_header(lambda commas: ",".join([":---"] * (commas + 1)))(text))


WAYS = {
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "doubled line ends": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "tabs": each_cell(str, "\t"),
    "bars": each_cell(str, "|"),
    "decimal commas": each_cell(lambda cell: cell.replace(".", ","), ";"),
    "quoted decimal commas": each_cell(lambda cell: f'"{cell.replace(".", ",")}"'),
    "spaces and quotes": each_cell('"{}"'.format, ", "),
    "pdf": each_cell(lambda cell: cell or "?", " "),
    "pdf with decimal commas": each_cell(lambda cell: cell.replace(".", ",") or "?", " "),
    "aligned": each_cell(lambda cell: f"{cell or 'NaN':>20}", ""),
    "markdown": markdown,
    "markdown in a chat": lambda text: f"Here is the table:\n\n{markdown(text)}\nAnything else?\n",
    "fence": lambda text: f"```csv\n{text}```\n",
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "title": lambda text: f"Field study, spring\n\n{text}",
    "padded title": lambda text: f"Field study{gaps(text)}\n{gaps(text)}\n{text}",
    "export details": lambda text: f"Exported by,Ann\nDate,2024-01-02\nRows,14\n{text}",
    "comments": lambda text: f"# one, two, three, four, five\n{text}# end\n",
    "group names": lambda text: f"Weather{gaps(text)}Result\n{text}",
    "units": under_header(lambda commas: ",".join(["(unit)"] * (commas + 1))),
    "blank row": under_header(lambda commas: "," * commas),
    "totals": lambda text: f"{text}Total{gaps(text)}\n",
    "footnote": lambda text: f"{text}\nSource: our own survey\n",
    "blank columns": each_line(lambda _, line: f",{line},,"),
    "separator after data only": each_line(lambda at, line: f"{line}," if at else line),
    "pandas index": each_line(lambda at, line: f"{at - 1 if at else ''},{line}"),
    "index saved twice": each_line(lambda at, line: f"{at},{at},{line}" if at else f",Unnamed: 0,{line}"),
    "write.csv": each_line(lambda at, line: f'"{at or ""}",{line}'),
    "write.table": each_line(lambda at, line: f'"{at}",{line}' if at else line),
    "header twice": lambda text: text + text.partition("\n")[0],
}


@pytest.mark.parametrize("name", ["tennis", "tennis_numeric", "penguins"])
@pytest.mark.parametrize("way", WAYS)
def test_saved_another_way(name, way, sample_text, expected, values):
    read = read_table(WAYS[way](sample_text(name)).encode())
    assert values(read.frame) == expected(name)
    for change in read.changes:
        revised = read.revise(Choices(undone=frozenset([change.key])))
        assert [other.undone for other in revised.changes if other.key == change.key] == [True]


@pytest.mark.parametrize("name", ["cars", "contact_lenses", "diabetes", "iris", "restaurant", "tennis"])
def test_clean_file_has_no_notes(name, sample_text, expected, values):
    read = read_table(sample_text(name).encode())
    assert (values(read.frame), read.notes, read.changes) == (expected(name), [], [])


@pytest.mark.parametrize("name", ["iris", "tennis", "tennis_numeric", "contact_lenses", "diabetes", "cars"])
def test_no_header(name, sample_text, expected, values):
    read = read_table(sample_text(name).partition("\n")[2].encode())
    assert list(values(read.frame).values()) == list(expected(name).values())
    assert len(read.revise(Choices(undone=frozenset([read.changes[0].key]))).frame) == len(read.frame) - 1


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *[(encoding, "ensoleillé") for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")],
        ("cp1251", "солнечно"),
        ("cp1250", "słonecznie"),
    ],
)
def test_encodings(encoding, word, sample_text):
    frame = read_table(sample_text("tennis").replace("sunny", word).encode(encoding)).frame
    assert frame["outlook"][0] == word


def test_late_accent_and_late_ragged_row():
    read = read_table(("a,b,y\n" + "p,1,n\nq,2,y\n" * 100_000 + "é,3\n").encode())
    assert read.frame.iloc[-1].tolist()[:2] == ["é", 3]
    assert "row 200002" in read.notes[0]


def test_workbook(workbook, expected, values):
    penguins = expected("penguins")
    rows = [
        [],
        [None, "Penguins"],
        [],
        *([None, *row] for row in [penguins, *zip(*penguins.values(), strict=True)]),
    ]
    read = read_table(workbook({"Notes": [["Read me"], ["a", "b"], ["c", "d"]], "Data": rows}))
    assert (values(read.frame), read.sheets, read.sheet) == (penguins, ["Notes", "Data"], "Data")
    assert read.row_ids[0] == 5
    assert values(read.revise(Choices(sheet="Notes")).frame) == {"a": ["c"], "b": ["d"]}
    with pytest.raises(DataError, match="no sheet named"):
        read.revise(Choices(sheet="Other"))


def test_opendocument(values):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(f"<table:table-row>{cell(a)}{cell(y)}</table:table-row>" for a, y in ["ab", "1n", "2y"])
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    assert values(read_table(stream.getvalue()).frame) == {"a": [1, 2], "b": ["n", "y"]}


def test_workbook_cells(workbook, values):
    day = datetime.datetime(2024, 1, 2)
    rows = [["g", "flag", "day", "x"], ["p", True, day, 1.0], [None, False, day, "#DIV/0!"]]
    data = workbook({"S": rows}, lambda book: book["S"].merge_cells("A2:A3"))
    assert values(read_table(data).frame) == {
        "g": ["p", "p"], "flag": ["TRUE", "FALSE"], "day": [datetime.date(2024, 1, 2)] * 2, "x": [1, None],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"a,b,y", "no rows"),
        (b'[{"a": 1}]', "JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'a,y\n"p",n\nq,"y\nr,n\n', "Row 3 opens a quote"),
        (b"a,b,y\np,1,n\nq,2,5,y\nr,3,n\n", "Row 3, “q,2,5,y”, has 4 cells"),
        (b"sky wind y\nsun weak n\nrain very strong y\nsun weak n\n", "Row 3.*commas or tabs"),
        (b"x," * 2_500 + b"y\n", "2,501 columns; the limit is 2,000"),
        pytest.param(b"1\n" * 5_100_000, "5,100,000 rows; the limit", id="rows"),
        ("no such file.csv", "Cannot open"),
    ],
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(DataError, match=message):
        read_table(data)


def test_size_limits(workbook, monkeypatch):
    far_cell = workbook({"S": [["a"], [1]]}, lambda book: book["S"].cell(1_000_000, 1_500, "x"))
    with pytest.raises(DataError, match=re.escape(f"the limit is {limits.MAX_SHEET_CELLS:,}")):
        read_table(far_cell)
    monkeypatch.setattr(footprint, "MAX_UNPACKED_BYTES", 1_000)
    with pytest.raises(DataError, match="when unpacked"):
        read_table(workbook({"S": [["a"], [1]]}))
    monkeypatch.setattr(reading, "MAX_BYTES", 5)
    with pytest.raises(DataError, match="8 bytes"):
        read_table(b"a,y\n1,2\n")


def test_a_thousand_columns_and_progress():
    lines = [[f"c{at}" for at in range(1_000)], ["1.5"] * 1_000, ["2"] * 1_000]
    fractions = []
    read = read_table(
        "\n".join(map(",".join, lines)).encode(), progress=lambda done, _: fractions.append(done)
    )
    assert read.frame.shape == (2, 1_000)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
