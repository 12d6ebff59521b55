"""A visitor's tables on the Data page, and the awkward ones all the way to a tree or a refusal."""

from dataclasses import replace

import pytest

from explorer.core import bounds
from explorer.workspace import predicting, tables
from explorer.workspace.editing import EditorPage
from tests.helpers import csv
from tests.ui.driver import App
from tests.ui.test.test_test_figures import matrix


def edit(app, **changes):
    """Send what the editor would, with each column under its own name."""
    table = app.session.table
    report = {"edited_rows": {}, "added_rows": [], "deleted_rows": []} | changes
    edits = EditorPage.of(table, 1).edits_after(report, {name: name for name in table.frame})
    tables.revise(app.session, replace(table.choices, edits=edits))
    return app.run()


def test_the_last_page_of_rows_may_be_short_and_starts_where_it_says():
    app = App().upload(csv("n,y" + "".join(f" / {n},{'ab'[n % 2]}" for n in range(1, 2004)))).show("data")
    assert app.widget("Rows shown").options == ["From row 1", "From row 2,001"]
    assert list(app.set("Rows shown", 2).grid()["n"]) == ["2001", "2002", "2003"]


def test_the_columns_tab_gives_each_columns_kind_and_whether_it_is_used():
    shown = App(sample="tennis_numeric", use='{"temp":false}').show("data", "Columns").grid()
    assert shown[["Column", "Kind", "Used", "Note"]].to_numpy().tolist() == [
        ["outlook", "category", True, ""],
        ["temp", "number", False, ""],
        ["humidity", "number", True, ""],
        ["windy", "category", True, ""],
        ["play", "category", True, "the target"],
    ]


def test_an_edit_survives_undoing_and_redoing_the_title():
    app = App().upload(csv("Survey,, / x,sky,y / 1,sun,no / 5,fog,yes / 3,sun,no")).show("data")
    edit(app, edited_rows={"2": {"sky": "hail"}})
    assert list(app.click("Undo").grid().iloc[:, 1]) == ["sky", "sun", "fog", "hail"]
    assert "Undone: Left out 1 row above the table" in app.text
    assert list(app.click("Redo").grid()["sky"]) == ["sun", "fog", "hail"]
    assert "Undone" not in app.text


@pytest.mark.parametrize(
    ("cells", "rows", "note"),
    [
        ({}, 7, "Left out 1 row with no y (added row 1)."),
        ({"a": "q", "y": "u"}, 7, "Left out 1 row with no count (added row 1)."),
        ({"a": "q", "count": "5", "y": "u"}, 12, "Each line stands for as many rows as its count says."),
    ],
)
def test_a_row_added_beside_a_count_column_still_gives_a_tree(cells, rows, note):
    app = App().upload(csv("a,count,y / p,3,u / p,1,v / q,3,v")).show("data")
    edit(app, added_rows=[cells]).show("grow")
    assert f"so the {rows} rows split two ways" in app.sentence
    assert note in app.text
    assert app.text.count("Left out") == note.count("Left out")
    assert "more note" not in app.text


def test_a_test_file_may_spell_the_category_1_as_1_point_0():
    app = App().upload(csv("grade,y" + " / 1,u / 2,v / 3,w" * 3))
    tables.set_kind(app.session, "grade", "category")
    assert "split three ways" in app.run().sentence
    app.show("test", "Score").set("Test on", "My test file")
    app.upload(csv("grade,y / 1.0,u / 2.0,v / 3.0,w / 3.0,u"), "test.csv", sidebar=False)
    assert app.metrics[0] == "75.0%"
    assert [matrix(app)[name, name][0] for name in "uvw"] == ["1", "1", "1"]


def test_a_typed_category_is_read_whatever_its_case():
    app = App().upload(csv("sex,y / female,yes / male,no / male,no")).show("test", "Predict")
    # AppTest cannot type a new option into a box.
    predicting.type_cell(app.session, app.session.grown().tree.column("sex"), "Female")
    assert app.run().sentence == "The tree says y = yes."


def test_a_thousand_classes_give_a_tree_a_score_and_a_download():
    lines = (f" / v{n % 10},c{n % 1000}" for n in range(3000))
    app = App().upload(csv("a,y" + "".join(lines))).set("Target", "y").unfold("download")
    assert "a has the highest gain, 3.322 bits, so the 3,000 rows split 10 ways" in app.sentence  # log₂ 10.
    assert "10 leaves and 99% training error" in app.sentence
    assert app.download("If-then rules").count(b"\n") == 10
    assert "On those same rows its accuracy is 1.0%" in app.show("test", "Score").text


def half_missing():
    """20 values of 20 rows each, which settle the class, and 400 rows with no value."""
    lines = (f" / v{n % 20},{'ab'[n % 2]} / ,{'ab'[n % 2]}" for n in range(400))
    return csv("kind,y" + "".join(lines))


def test_a_half_missing_category_gives_a_tree():
    sentence = App(algorithm="c45").upload(half_missing()).sentence
    # It gains half a bit. Its split information is 1 + ½ log₂ 20.
    assert "kind has the highest gain ratio, 0.158, so the 800 rows split 20 ways" in sentence


def test_too_many_fractional_rows_are_refused_on_the_page_with_a_way_out(monkeypatch):
    monkeypatch.setattr(bounds, "MAX_FRACTIONAL_ROWS", 5000)  # The table would make 8,400.
    app = App(algorithm="c45").upload(half_missing())
    for page in ("test", "grow"):
        assert "Rows with no value for kind go down every branch" in app.show(page).text
    assert "kind has the highest gain, 0.500 bits" in app.set("Algorithm", "id3").sentence
