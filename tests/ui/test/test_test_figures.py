"""What the Test page shows, against tables whose answers follow from how they were made."""

import io

import pandas as pd
from pytest import approx

from explorer.render.style import ACCENT, MUTED
from tests.helpers import csv, sample
from tests.ui.driver import App

# Neighbours always differ, so a tree gets every row that it has seen right, and a row left out alone wrong.
ALTERNATING = csv("x,y / " + " / ".join(f"{n / 2},{'ab'[n % 2]}" for n in range(20)))
# Each value of k has one row. A tree gets the rows that it has seen right, and says "a" for any other.
ONE_ROW_EACH = csv("k,y / " + " / ".join(f"v{n * 7},{'aaab'[n % 4]}" for n in range(40)))


def open_with_hold_out(**query):
    """Open the app with a hold-out selected. By default a small table is cross-validated."""
    return App(**{"trial.method": "hold_out"}, **query)


def scored_on(train, test, **query):
    app = App(**query).upload(csv(train)).show("test", "Score").set("Test on", "My test file")
    return app.upload(csv(test), "test.csv", sidebar=False)


def matrix(app):
    """{(real class, predicted class): (figure, colour)}"""
    chart = app.chart("score")
    assert (chart.title("y"), chart.title("x")) == ("Actual", "Predicted")

    def cell(x, y):
        return chart.nearest_label("y", y), chart.nearest_label("x", x)

    colours = {cell((r.x + r.x2) / 2, (r.y + r.y2) / 2): r.colour for r in chart.marks("rect")}
    counts = chart.marks("text", align="center")
    return {cell(text.x, text.y): (text.text, colours[cell(text.x, text.y)]) for text in counts}


def test_a_hold_out_is_never_learned_from():
    app = open_with_hold_out().upload(ONE_ROW_EACH).click("Put back").show("test", "Score")
    assert "Accuracy is 75.0%, against 75.0% for the baseline" in app.text
    assert "28 rows" in app.text
    assert "tested on 12 rows held out" in app.text
    assert "no better than guessing" in app.text
    assert "tested on 20 rows held out" in app.set("Percent held out", 50).text


def test_no_fold_is_learned_from():
    app = App().upload(ALTERNATING).show("test", "Score").set("Test on", "Cross-validation").set("Folds", 20)
    assert app.metrics == ["0.0%", "0.0%"]
    assert "Each of 20 rows was tested once, by one of 20 trees" in app.text
    assert "100.0%" in app.text


def test_the_shuffle_number_changes_the_rows_held_out():
    app = open_with_hold_out(sample="titanic_passengers").show("test", "Score")
    first = app.metrics
    assert app.set("Shuffle number", 2).metrics[0] != first[0]
    assert app.set("Shuffle number", 1).metrics == first


def test_the_confusion_matrix_has_the_real_class_down_the_side():
    app = scored_on("a,y / p,u / p,u / q,v", "a,y" + " / p,u" * 4 + " / q,u" * 3 + " / p,v" + " / q,v" * 2)
    assert matrix(app) == {
        ("u", "u"): ("4", ACCENT),
        ("u", "v"): ("3", MUTED),
        ("v", "u"): ("1", MUTED),
        ("v", "v"): ("2", ACCENT),
    }
    assert app.metrics == ["60.0%", "70.0%"]
    assert "between 31% and 83%" in app.text  # Wilson's interval for 6 of 10.


def test_a_residual_is_the_real_value_less_the_prediction():
    app = scored_on("a,y / p,0.5 / q,2.5", "a,y / p,3.5 / q,1.5")
    chart = app.chart("score")
    assert (chart.title("x"), chart.title("y")) == ("The tree said", "Real value less predicted")
    first, second = chart.points(chart.marks("symbol"))
    assert (*first, *second) == approx((0.5, 3, 2.5, -1), abs=0.02)
    assert app.metrics == ["2.236", "1.414"]  # The roots of (9 + 1) / 2 and (4 + 0) / 2.


def test_compare_scores_each_algorithm_on_unseen_rows():
    app = App().upload(ALTERNATING).show("test", "Compare algorithms")
    text = app.set("Test on", "Cross-validation").set("Folds", 20).text
    assert "ID3 20 19 100.0% 0.0%" in text
    assert "C4.5 1 0 50.0% 0.0%" in text
    assert "CART 20 19 100.0% 0.0%" in text


def test_a_new_row_takes_the_books_path():
    app = App().show("test", "Predict").set("` outlook `", "sunny").set("` humidity `", "normal")
    assert app.sentence == "The tree says play = yes."
    assert "2 rows (2 yes)" in app.text
    assert app.frame["lit"] == [0, 1, 5]
    assert app.set("` humidity `", "high").sentence == "The tree says play = no."


def test_a_table_row_is_predicted_beside_its_own_class():
    app = App(max_depth="1").show("test", "Predict").set("Predict", "A table row").set("Row, from 1", 9)
    assert app.sentence.startswith("The tree says play = no. The table says yes")


def test_the_download_holds_a_prediction_for_each_row():
    app = App(max_depth="1").show("test", "Predict").set("Predict", "A file")
    saved = pd.read_csv(io.BytesIO(app.download("Download 14 predictions")))
    expected = sample("tennis").outlook.map({"sunny": "no", "overcast": "yes", "rainy": "yes"})
    assert list(saved["predicted play"]) == list(app.grid()["predicted play"]) == list(expected)


def test_a_tree_that_is_worse_than_guessing_is_called_so():
    assert "worse than guessing" in scored_on("a,y / p,u / p,u / q,v", "a,y / q,u").text


def test_a_long_form_says_that_it_scrolls():
    assert "There are 10 boxes. Scroll" in App(sample="diabetes").show("test", "Predict").text
