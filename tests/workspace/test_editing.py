"""The editor reports changes by place on its page. They must land on the table's own rows."""

from dataclasses import replace

from explorer.data import Choices, read_table
from explorer.workspace.editing import EditorPage, RowSort, rows_per_page


def edited(table, page, **changes):
    report = {"edited_rows": {}, "added_rows": [], "deleted_rows": []} | changes
    edits = EditorPage.of(table, page).edits_after(report, {"c0": "x", "c1": "y"})
    return table.revise(replace(table.choices, edits=edits))


def test_reports_land_on_the_right_rows_of_a_later_page_after_deletions():
    rows = [[number, "a"] for number in range(2100)]
    table = read_table("\n".join(["x,y", *(f"{x},{y}" for x, y in rows)]).encode())
    start = rows_per_page(table)

    table = edited(table, 1, deleted_rows=[0, 5])
    del rows[5], rows[0]
    assert table.frame.to_numpy().tolist() == rows

    table = edited(
        table, 2, edited_rows={"3": {"c1": "b"}}, deleted_rows=[1], added_rows=[{"c0": "-1", "c1": "c"}]
    )
    rows[start + 3][1] = "b"
    del rows[start + 1]
    rows.append([-1, "c"])
    assert table.frame.to_numpy().tolist() == rows

    table = edited(table, 2, edited_rows={len(rows) - 1 - start: {"c1": "d"}})
    assert table.frame.to_numpy().tolist() == [*rows[:-1], [-1, "d"]]


def test_an_edit_in_sorted_rows_lands_on_its_own_row():
    table = read_table(b"x,y\n30,a\n4,b\n100,c\n")
    report = {"edited_rows": {0: {"c1": "least"}}, "added_rows": [], "deleted_rows": [2]}
    edits = EditorPage.of(table, 1, RowSort("x")).edits_after(report, {"c0": "x", "c1": "y"})
    assert table.revise(Choices(edits=edits)).frame.to_numpy().tolist() == [[30, "a"], [4, "least"]]


def test_a_mistyped_number_stays_in_view():
    table = read_table(b"x,y\n30,a\n4,b\n100,c\n7,a\n?,b\n")
    table = table.revise(Choices(edits=table.choices.edits.with_cell(2, "x", "12O0")))
    assert EditorPage.of(table, 1).text["x"].tolist() == ["12O0", "4", "100", "7", ""]
