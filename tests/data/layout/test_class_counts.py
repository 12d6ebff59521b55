"""Tables with a count column for each class."""

import pytest
from pytest import approx

from explorer.core import grow
from explorer.data import Choices, Edits, count_column, csv_bytes, read_like, read_table

ROWS = "T,T,5,40\nT,F,0,15\nF,T,10,5\nF,F,45,0\n"
WIDE = f"A,B,No. of Class C1 Examples,No. of Class C2 Examples\n{ROWS}".encode()
UNDONE = frozenset(["class counts"])


def test_the_tree_is_grown_on_the_counted_rows():
    table = read_table(WIDE)
    tree = grow(table.frame, table.target, weight=count_column(table.frame))
    assert (tree.root.attribute, tree.to_dict()["counts"]) == ("A", {"C1": 60, "C2": 60})
    # A parts 60:60 into 5:55 and 55:5, so it gains 1 - H(1/12).
    assert tree.explain().candidates[0].gain == approx(0.5862, abs=1e-4)


@pytest.mark.parametrize(
    ("header", "target", "classes"),
    [
        ("A,B,+,-", "class", ["+", "-"]),
        ("A,B,count_yes,count_no", "class", ["yes", "no"]),
        ("A,B,Class 0,Class 1", "class", [0, 1]),
        ("Class,Sex,No,Yes", "outcome", ["No", "Yes"]),
    ],
)
def test_other_ways_to_name_the_classes(header, target, classes):
    table = read_table(f"{header}\n{ROWS}".encode())
    assert (table.target, count_column(table.frame)) == (target, "count")
    assert table.frame[target].tolist() == classes * 4
    assert table.frame["count"].tolist() == [5, 40, 0, 15, 10, 5, 45, 0]


@pytest.mark.parametrize(
    "text",
    [
        f"A,B,No. of rooms,No. of doors\n{ROWS}",
        f"A,B,class size,class rank\n{ROWS}",
        f"A,B,yes,no\n{ROWS}T,T,1,2\n",
        f"A,B,yes,no\n{ROWS}X,X,0.5,2\n",
    ],
)
def test_other_numbers_are_left_as_they_are(text):
    assert list(read_table(text.encode()).frame) == text.partition("\n")[0].split(",")


def test_an_edit_changes_one_class_and_is_set_aside_while_the_change_is_undone():
    table = read_table(WIDE)
    edits = Edits().with_cell(table.row_ids[1], "count", "7").with_cell(table.row_ids[0], "A", "X")
    edits = edits.without_rows(table.row_ids[2:3])
    undone = table.revise(Choices(undone=UNDONE, edits=edits))
    assert undone.frame.astype(str).to_numpy().tolist() == [row.split(",") for row in ROWS.split()]
    assert "Set aside 2 edits" in undone.notes[-1]
    redone = undone.revise(Choices(edits=edits)).frame
    assert redone.to_numpy().tolist()[:3] == [["X", "T", "C1", 5], ["T", "T", "C2", 7], ["T", "F", "C2", 15]]


def test_downloads_and_a_second_file_read_alike(values):
    table = read_table(WIDE)
    second = read_like(WIDE, table)
    assert second.notes == table.notes
    for other in (read_table(table.to_csv()), read_table(csv_bytes(table.written())), second):
        assert values(other.frame) == values(table.frame)
