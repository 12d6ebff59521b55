"""A file to test or predict is read as the training table was, and keeps its own cells."""

import csv
import io

import pandas as pd
import pytest

from explorer import data
from explorer.data import Choices, Edits, csv_bytes, read_like, read_table


def as_bytes(text):
    return text.replace(" / ", "\n").encode()


def read(text, *undone, kinds=()):
    return read_table(as_bytes(text), Choices(undone=frozenset(undone), kinds=kinds))


def downloaded(frame):
    return list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("first", "undone", "second", "numbers"),
    [
        ("x;y / 50.400;ja / 7.250;nein", ["decimal mark:x"], "x;y / 50.400;ja", [50400]),
        ("x;y / 50.400;ja / 7.250;nein", ["decimal mark:x"], "x\ty / 50.400\tja", [50400]),
        ("x;y / 50.400;ja / 7.250;nein", [], "x;y / 50.400;ja", [50.4]),
        ("x;y / 1,250;ja / 7,250;nein", ["decimal mark:x"], "x;y / 3,500;ja", [3500]),
        ("x;y / 1,5;ja / 980;nein", [], "x;y / 1.250;ja", [1250]),
        ("x;y / 1.5;ja / 980;nein", [], "x;y / 1,250;ja", [1250]),
        ("x;z / 7;1,5 / 980;2,5", [], "x;z / 1.250;2", [1250]),
        ("x;z / 1.250;1,5 / 980;2,5", ["decimal mark:x"], "x;z / 1.250;3,5", [1.25]),
        # The second file's own evidence wins: in the column, in another column, or in its separator.
        ("x;y / 1,5;ja / 2,5;nein", [], "x;y / 1.5;ja / 1.250;ja", [1.5, 1.25]),
        ("x;z / 1.250;1,5 / 980;2,5", [], "x;z / 1.250;1.5", [1.25]),
        ("x;y / 1,125;ja / 2,5;nein", [], "x,y / 1.125,ja", [1.125]),
    ],
)
def test_the_decimal_mark_carries_over(first, undone, second, numbers):
    assert read_like(as_bytes(second), read(first, *undone)).frame["x"].tolist() == numbers


def test_a_number_stored_in_a_workbook_is_never_thousands(workbook):
    first = read("x;y / 50.400;ja / 7.250;nein", "decimal mark:x")
    assert read_like(workbook({"S": [["x", "y"], [1.125, "ja"]]}), first).frame["x"].tolist() == [1.125]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("x;y / 50.400;ja / 7.250;nein", "decimal mark:x"),
        ("x,y / p ,a / p,b / q,a", "spaces:x"),
        ("x,y / 45%,a / 0.5,b / 7%,a", "shares:x"),
        ("a,x,y / p,10,no / q,20,yes / p,30,no / Total,60,", "totals"),
        (",x,y / 0,p,a / 1,q,b / 2,p,a", "index"),
        ("Survey,, / x,z,y / 1,2,a / 3,4,b / 5,6,a", "title"),
        ("land,2019,2020 / A,5,3 / B,4,4", "header"),
    ],
)
def test_an_undone_change_carries_over_and_can_be_reversed(text, key, values):
    first = read(text, key)
    assert values(first.frame) != values(read(text).frame)
    second = read_like(as_bytes(text), first)
    assert values(second.frame) == values(first.frame)
    assert [change.undone for change in second.changes if change.key == key] == [False]
    if key not in ("title", "header"):  # With other names, the file would no longer match.
        choices = Choices(undone=frozenset([key]))
        assert values(second.revise(choices).frame) == values(read(text).frame)
        assert values(read_like(as_bytes(text), first, choices).frame) == values(read(text).frame)


def test_a_header_found_by_its_names_outweighs_an_undone_title(values):
    second = read_like(as_bytes("My title / x,y / 1,a"), read("x,y / 2,a / 3,b", "title"))
    assert values(second.frame) == {"x": [1], "y": ["a"]}


@pytest.mark.parametrize(
    ("known", "cell", "meant"),
    [
        (["1", "2", "3"], "1.0", "1"),
        (["1", "2", "3"], "2,00", "2"),
        (["1.0", "2.5"], "1", "1.0"),
        (["1", "2"], "1,000", "1,000"),
        (["7", "007"], "07", "07"),
        (["100000000000000001"], "100000000000000002", "100000000000000002"),
        (["TRUE", "FALSE"], "true", "TRUE"),
        (["true", "false"], "FALSE", "false"),
        (["female", "male"], "Female ", "female"),
        (["female", "male"], " Other ", "Other"),
        (["AA", "aa"], "Aa", "Aa"),
        (["NA", "EU"], "NA", "NA"),
    ],
)
def test_a_cell_and_a_typed_value_match_the_first_table(known, cell, meant):
    second = read_like(f"x\ty\n{cell}\ta\n".encode(), pd.DataFrame({"x": known, "y": "a"}))
    assert second.frame["x"].tolist() == [meant]
    assert data.spelled_like(cell, known) == meant
    assert any(f"never has “{meant}”" in note for note in second.notes) == (meant not in known)


@pytest.mark.parametrize(("typed", "meant"), [("", ""), (" ? ", "?")])
def test_a_typed_gap_is_only_trimmed(typed, meant):
    assert data.spelled_like(typed, ["a", "b"]) == meant


def test_the_matching_sheet_is_the_default(workbook, values):
    book = workbook({"Prices": [["p", "q"], *[[1, 2]] * 50], "Test": [["Held out"], ["X", "y"], [4, "a"]]})
    second = read_like(book, read("x,y / 1,a / 2,b"))
    assert (second.sheet, second.sheets) == ("Test", ["Prices", "Test"])
    assert values(second.frame) == {"x": [4], "y": ["a"]}
    book = workbook({"One": [["x", "y"], [3, "a"]], "Two": [["x", "y"], [4, "a"]]})
    assert read_like(book, second, Choices(sheet="Two")).frame["x"].tolist() == [4]


def test_written_keeps_the_cells_of_the_file(values):
    first = read("id,sky,y / 1,sun,a / 2,rain,b")
    edits = Edits().with_cell(3, "sky", "Fog").without_rows([4]).with_row({"id": "N9"})
    second = read_like(as_bytes("id,sky,y / N1,SUN,? / N2,rain,  / N3,sun,b"), first, Choices(edits=edits))
    assert values(second.written()) == {
        "id": ["N1", "N2", "N9"], "sky": ["SUN", "Fog", None], "y": ["?", None, None],
    }  # fmt: skip


def test_written_cells_are_downloaded_as_they_were_except_formulas():
    harmless = ["-1,5", "-5", "+5", " -5", "-1.200,5 €", "-$3", "-7%", "-1e-3", "NA", "?", "-", "007", "'=x"]
    formulas = ["=1+1", "-1+A1", "+SUM(A1)", "@A1", " =A1", "-2+3+cmd|' /C calc'!A0"]
    table = read_table(
        "".join(f"{cell}\tk\n" for cell in ["x", *harmless, *formulas]).replace("k", "y", 1).encode()
    )
    rows = downloaded(table.written().assign(prediction="=p"))
    assert [row[0] for row in rows[1:]] == harmless + [f"'{formula}" for formula in formulas]
    assert rows[1][2] == "'=p"
