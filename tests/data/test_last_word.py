"""The user's own choice of encoding, separator, header row and decimal mark."""

from dataclasses import replace

import pytest

from explorer.data import Choices, DataError, Edits, read_table

TWO_TABLES = b"Report\n\na,b\n1,x\n2,y\n\np,q,r\n1,2,3\n4,5,6\n7,8,9\n"


def test_encoding():
    data = "şehir,y\nMuğla,1\nİzmir,0\n".encode("cp1254")
    table = read_table(data, Choices(encoding="cp1254"))
    assert (table.frame["şehir"].tolist(), table.notes) == (["Muğla", "İzmir"], [])


def test_separator(values):
    table = read_table(b"a:b\n1:x\n2:y\n")
    assert values(table.revise(Choices(separator=":")).frame) == {"a": [1, 2], "b": ["x", "y"]}


@pytest.mark.parametrize(
    ("header_row", "expected"),
    [(3, {"a": [1, 2], "b": ["x", "y"]}), (7, {"p": [1, 4, 7], "q": [2, 5, 8], "r": [3, 6, 9]})],
)
def test_header_row(header_row, expected, values):
    table = read_table(TWO_TABLES, Choices(header_row=header_row))
    assert (values(table.frame), table.read_as.header_row) == (expected, header_row)


def test_no_header(values):
    table = read_table(b"red,no\nblue,yes\n", Choices(header_row=0))
    assert values(table.frame) == {"column 1": ["red", "blue"], "column 2": ["no", "yes"]}


def test_header_row_of_a_sheet(workbook, values):
    data = workbook({"S": [["Sky", "Result"], ["sun", "play"], ["fog", "no"], ["fog", "no"]]})
    assert list(read_table(data).revise(Choices(header_row=2)).frame.columns) == ["sun", "play"]


@pytest.mark.parametrize(("mark", "expected"), [("point", [1.25, 1250]), ("comma", [1250, 1.25])])
def test_decimal_mark(mark, expected):
    table = read_table(b"a;b;y\n1.250;1,250;no\n2.500;2,500;yes\n", Choices(decimal_mark=mark))
    assert table.frame.iloc[0, :2].tolist() == expected


def test_the_readers_own_answers():
    found = read_table("Titel\nStadt;Lohn\nKöln;1,5\nMünchen;2,5\n".encode("cp1252")).read_as
    assert found == Choices(encoding="cp1252", separator=";", header_row=2, decimal_mark="comma")


def test_edits_and_kinds_follow_a_column_that_another_encoding_renames():
    table = read_table("größe,y\n1,no\n2,yes\n".encode(), Choices(encoding="cp1252"))
    garbled = table.frame.columns[0]
    edited = table.revise(
        replace(table.choices, edits=Edits().with_cell(2, garbled, "7"), kinds=((garbled, "category"),))
    )
    assert edited.revise(replace(edited.choices, encoding="utf-8")).frame["größe"].tolist() == ["7", "2"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (Choices(encoding="klingon"), "no encoding named"),
        (Choices(encoding="hex"), "no encoding named"),
        (Choices(separator="::"), "one ASCII character"),
        (Choices(header_row=2), "Row 2 is blank"),
        (Choices(header_row=99), "Row 99 is blank or past the end"),
    ],
)
def test_impossible_choices(choices, message):
    with pytest.raises(DataError, match=message):
        read_table(TWO_TABLES, choices)


def test_notes_that_affect_the_tree_come_first():
    notes = read_table(b"Survey\nx;y\n1; no\n2;yes\n3;no\noops;yes\n").notes
    assert "oops" in notes[0]
    assert notes[-1] == "Columns are separated by semicolons."
