"""Dates, times and ordered levels on the page."""

from pathlib import Path

import numpy as np
import pandas as pd

from explorer.workspace import tables
from tests.helpers import csv
from tests.ui.driver import App

FILES = Path(__file__).parent.parent / "data" / "files"
SALES = csv(
    "day,size,y / 28.02.2024,low,a / 29.02.2024,none,a / 01.03.2024,high,a"
    " / 05.03.2024,mid,b / 06.03.2024,high,b / 17.03.2024,mid,b"
)


def upload_file(name):
    return App().upload((FILES / name).read_bytes(), name)


def test_dates_print_as_dates_and_can_be_typed():
    app = App().upload(SALES)
    assert "the 6 rows split at 2024-03-03" in app.click("First").click("Next").sentence
    thresholds = app.set("Attribute", "day").unfold("threshold_table").grid()
    assert thresholds["Threshold"].tolist() == [
        "2024-02-28",
        "2024-02-29",
        "2024-03-03",
        "2024-03-05",
        "2024-03-11",
    ]

    app.show("grow", "Split it yourself")
    assert "run from 2024-02-28 to 2024-03-17" in app.set("Threshold", "1.4.2024").text
    assert "“soon” was not understood" in app.set("Threshold", "soon").text
    app.set("Threshold", "29.2.2024").click("Split here")
    assert str(app.session.grown().tree).startswith("day <= 2024-02-29: a (2)")

    app.show("test", "Predict").set("` day", "4.3.2024")
    assert "day is 2024-03-04, so it takes the branch “day > 2024-03-03”" in app.text
    assert "y = b" in app.sentence
    assert "“31.2.2024” was not understood" in app.set("` day", "31.2.2024").text


def test_levels_take_the_chosen_order():
    app = App().upload(SALES)
    app.session.use_columns(["day"], False)
    tables.set_kind(app.session, "size", "ordered")
    app.show("data", "Columns").at.multiselect[0].set_value(["none", "low", "mid"])
    assert "none < low < mid < high" in app.run().text
    assert "split at low" in app.show("grow").click("First").click("Next").sentence
    assert "“size ≤ low”" in app.show("test", "Predict").set("` size", "none").text


def test_chart_axes_are_labelled_with_dates_and_levels():
    app = App().upload(SALES)
    tables.set_kind(app.session, "size", "ordered")
    chart = app.run().set("Show", "Rows").chart("rows")
    assert list(chart.labels("y")) == ["high", "low", "mid", "none"]
    labels = chart.labels("x")
    days = np.array(list(labels), dtype="datetime64[D]").astype(float)
    dot_days = np.polyval(
        np.polyfit(list(labels.values()), days, 1), [dot.x for dot in chart.marks("symbol")]
    )
    assert np.datetime64(round(dot_days.max()), "D") == np.datetime64("2024-03-17")


def test_identifiers_alone_give_one_leaf_and_can_be_put_back():
    app = upload_file("only_identifiers_no_note.csv")
    assert "Left out: code (every row has a different value)" in app.text
    assert len(app.picture()) == 1
    assert "can tell the rows apart" in app.click("Put back").text


def test_decoded_characters_are_shown_beside_the_encoding():
    app = upload_file("pound_prices.csv").show("data").set("Encoding", "Western European (Windows)")
    assert "This encoding gives “£1.50”, “£2.25”" in app.text


def test_project_from_before_dates_had_an_order_keeps_its_tree_and_its_edits():
    """It was saved with `day` left out, `slot` as a category, and row 2 edited."""
    name = "times_as_categories.treeproject"
    session = upload_file(name).upload((FILES / name).read_bytes(), f"copy of {name}").session
    assert len(tables.own_tables(session)) == 1
    assert session.problem == ""
    assert str(session.grown().tree) == "slot = 12:00: b (6)\nslot = 18:00: a (5)\nslot = 08:00: a (4)"
    assert len(session.table.choices.edits.cells) == 2
    assert isinstance(session.table.frame["day"].dtype, pd.CategoricalDtype)
