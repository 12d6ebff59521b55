"""Units, declared values and downloads keep a table's meaning."""

import io
import zipfile

import pandas as pd
import pytest

from explorer.core import grow
from explorer.data import Choices, csv_bytes, read_table
from explorer.data.formats.decoding import ENCODINGS
from explorer.data.kinds import values_kind
from explorer.workspace.predicting import as_download
from tests.helpers import csv

SINGLE_BYTE_ENCODINGS = [
    name for name in ENCODINGS if name not in ("utf-16", "gb18030", "big5hkscs", "cp949")
]


def read_cells(cells):
    return read_table(csv(" / ".join(["x,y", *(f"{cell},a" for cell in cells)]))).frame["x"].tolist()


def list_kinds(table):
    return [values_kind(column) for _, column in table.frame.items()]


@pytest.mark.parametrize("template", ["£{}", "{} µg", "{} °C", "€{}"])
def test_number_keeps_its_value_whatever_its_unit_decodes_to(template):
    lines = ["x,y", *(f"{template.format(number)},a" for number in (1.5, 20, 3.25))]
    content = "\n".join(lines).encode("cp1252")
    for encoding in [None, *SINGLE_BYTE_ENCODINGS]:
        assert read_table(content, Choices(encoding=encoding)).frame["x"].tolist() == [1.5, 20, 3.25], (
            encoding
        )


@pytest.mark.parametrize("cells", [["Т1", "Т2", "Т3"], ["≤1.5", "≤2.5", "≤3.5"], ["1а", "1б", "2а"]])
def test_codes_and_bounds_have_no_unit(cells):
    assert read_cells(cells) == cells


@pytest.mark.parametrize(
    ("singular", "plural"), [("year", "years"), ("lb", "lbs"), ("año", "años"), ("Tag", "Tage")]
)
def test_singular_and_plural_are_one_unit(singular, plural):
    assert read_cells([f"1 {singular}", f"2 {plural}", f"7 {plural}"]) == [1, 2, 7]
    assert read_cells([f"1 {singular}", f"1 {singular}", f"7 {plural}"]) == [1, 1, 7]


def test_arff_keeps_declared_values_and_drops_comments():
    table = read_table(
        b"@relation r\n@attribute a {NA,Low,low,'5%'}\n@attribute share numeric\n@attribute y {no,yes}\n"
        b"@data\nNA,45%,no% first\nLow,1,yes%second, third\nlow,2,no %x\n?,3,yes%\n'5%',4,no\n"
    )
    assert table.frame["a"].astype("str").fillna("?").tolist() == ["NA", "Low", "low", "?", "5%"]
    assert table.frame["share"].tolist() == [45, 1, 2, 3, 4]
    assert table.frame["y"].tolist() == ["no", "yes", "no", "yes", "no"]


def test_arff_comment_after_a_number():
    table = read_table(b"@relation r\n@attribute a {p}\n@attribute y real\n@data\np,1% one\np,2%two\n")
    assert table.frame["y"].tolist() == [1, 2]


def test_orange_missing_marks(values):
    table = read_table(b"a\tb\ty\nc\tNA EU\td\n\t\tclass\n1\t~\tp\n.\tNA\tq\n~\t.\tp\n")
    assert values(table.frame) == {"a": [1, None, None], "b": [None, "NA", None], "y": ["p", "q", "p"]}


def build_zip(names_file):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("t.names", names_file)
        archive.writestr("t.data", "r1,1,low,5\nr2,0,high,7\nr3,1,low,9\n")
    return stream.getvalue()


def test_names_file_with_a_named_target_and_ordered_values():
    names = "sold. | target\r\n\r\nid: label.\r\nsold: 0,\r\n 1\r\n"
    names += "size: [ordered] low, high.\r\nage: continuous."
    table = read_table(build_zip(names))
    assert (list(table.frame), table.target, list(table.declared_unused)) == (
        ["id", "sold", "size", "age"],
        "sold",
        ["id"],
    )
    assert list_kinds(table) == ["category", "category", "ordered", "number"]
    assert list(table.frame["size"].cat.categories) == ["low", "high"]


@pytest.mark.parametrize("names", ["1. Title: Sales\n\n2. Sources: none\n", "p, q.\na: continuous.\n"])
def test_names_file_that_does_not_declare_the_columns_is_ignored(names):
    assert list(read_table(build_zip(names)).frame) == [f"column {number}" for number in (1, 2, 3, 4)]


def test_download_keeps_declared_kinds_and_target():
    table = read_table(
        b"@relation r\n@attribute doors {2,4}\n@attribute age real\n@attribute result {p,q}\n"
        b"@attribute z {0,1}\n@data\n2,1,p,0\n4,2,q,1\n2,3,q,1\n"
    )
    copy = read_table(table.to_csv())
    pd.testing.assert_frame_equal(copy.frame, table.frame)
    assert copy.target == table.target == "z"


def test_download_marks_only_the_names_that_need_it():
    table = read_table(
        csv("year,sky,y / 2020,sun,p / 2021,fog,q"),
        Choices(kinds=(("year", "category"), ("sky", "category"))),
    )
    assert table.to_csv().decode("utf-8-sig").startswith('"D#year","sky","y"\n')


@pytest.mark.parametrize("separator", ["\t", "|", ";", ","])
def test_three_decimals_after_a_comma_read_back(separator):
    table = read_table(csv("x,y / 1.125,p / -22.375,q"))
    assert read_table(table.to_csv(separator, "comma")).frame["x"].tolist() == [1.125, -22.375]


def test_downloaded_actual_class_is_spelled_as_the_predicted_one():
    table = read_table(csv("x,y / 1, yes / 2, yes / 3,Yes / 8, no / 9, no"))
    rows = pd.read_csv(io.BytesIO(as_download(grow(table.frame, "y"), table)))
    assert rows["y"].tolist() == rows["predicted y"].tolist() == ["yes"] * 3 + ["no"] * 2


@pytest.mark.parametrize("start", ["\n=", "＝", "＠", "＋", "－"])
def test_formula_guard_covers_line_feeds_and_full_width_signs(start):
    content = csv_bytes(pd.DataFrame({"x": [f"{start}SUM(A1)", "p"], "y": ["p", "q"]}))
    assert pd.read_csv(io.BytesIO(content))["x"][0] == f"'{start}SUM(A1)"
    assert read_table(content).frame["x"][0] == f"{start}SUM(A1)"
