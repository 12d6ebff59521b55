"""Edits and kinds stay on their cells whichever changes are undone."""

import pytest

from explorer.data import Choices, Edits, read_table

ROWS = "1,p,no\n2,q,yes\n3,p,no\n4,q,yes\n"
RENAMING = [
    (f"Survey,,\nx,sky,y\n{ROWS}", "title"),
    (f"sky,,\nx,sky,y\n{ROWS}", "title"),
    (f"5,p,no\n{ROWS}", "no header"),
    ("land,2019,2020\nA,5,3\nB,4,4\n", "header"),
    (",1,p,no\n,2,q,yes\n,3,p,no\n,4,q,yes\n", "blank columns"),
    (",x,z,w,,y\n0,1,5,7,p,no\n1,2,6,7,q,yes\n2,3,5,8,p,no\n", "index"),
    (f"code,meaning,note\na,b,c\nd,e,f\n\nx,sky,y\n{ROWS}", "other tables"),
]


@pytest.mark.parametrize(("text", "key"), RENAMING)
@pytest.mark.parametrize("edit_while_undone", [False, True])
def test_an_edit_and_a_kind_follow_their_column(text, key, edit_while_undone):
    layouts = [frozenset(), frozenset([key])]
    seen = read_table(text.encode(), Choices(undone=layouts[edit_while_undone]))
    assert key in [change.key for change in seen.changes]
    name = seen.frame.columns[-2]
    edits = Edits().with_cell(seen.row_ids[-1], name, "77")
    table = seen
    for undone in layouts * 2:
        choices = Choices(undone=undone, kinds=((name, "number"),), edits=edits)
        table = table.revise(choices)
        assert table.frame.iloc[-1, -2] == 77
        assert table.frame.equals(read_table(text.encode(), choices).frame)


def test_the_later_of_two_edits_to_a_renamed_cell_wins():
    edits = Edits().with_cell(6, "sky", "first").with_cell(6, "column 2", "second")
    frame = read_table(RENAMING[0][0].encode(), Choices(edits=edits)).frame
    assert frame["sky"].tolist() == ["p", "q", "p", "second"]


def test_what_cannot_apply_is_named_and_comes_back():
    text = b",x,y\n0,1,a\n1,2,b\n2,3,a\n3,Total,\n"
    edits = Edits().with_cell(2, "column 1", "9").with_cell(5, "y", "c")
    table = read_table(text, Choices(edits=edits, kinds=(("column 1", "category"),)))
    assert table.notes[-2:] == [
        "Set aside 2 edits, as the table now has no such cell: “column 1” in row 2, “y” in row 5.",
        "Set aside the kind chosen for “column 1”, as the table now has no such column.",
    ]
    table = table.revise(Choices(undone=frozenset(["index", "totals"]), edits=edits))
    assert (table.frame["column 1"][0], table.frame["y"][3]) == (9, "c")
    assert not any("Set aside" in note for note in table.notes)


def test_an_edit_to_a_deleted_row_needs_no_note():
    edits = Edits().with_cell(2, "x", "9").without_rows([2])
    assert read_table(b"x,y\n1,a\n2,b\n", Choices(edits=edits)).notes == []
