"""Counts, marks and pruning tables on the Test page, against hand arithmetic and scikit-learn."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

from tests.helpers import csv
from tests.picture import read_picture
from tests.ui.driver import App
from tests.ui.test.test_test_figures import matrix, scored_on

# The tree says u for p and v for q, and the commonest class is v.
COUNTED = "a,count,y / p,6,u / p,2,v / q,8,v"
COUNTED_TEST = "a,count,y / p,5,u / p,3,v / q,2,v"


def test_the_confusion_matrix_counts_rows_rather_than_lines():
    cells = matrix(scored_on(COUNTED, COUNTED_TEST))
    assert [cells[real, said][0] for real in "uv" for said in "uv"] == ["5", "0", "3", "2"]


def test_both_errors_beside_the_curve_count_rows_rather_than_lines():
    text = scored_on(COUNTED, COUNTED_TEST).show("test", "Overfit and prune").text
    assert "Error: 12.5% on training rows, 30.0% on unseen rows." in text  # 2 of 16, and 3 of 10.


def test_compare_scores_always_guessing_apart_from_the_trees():
    text = scored_on(COUNTED, COUNTED_TEST).show("test", "Compare algorithms").text
    assert "ID3 2 1 87.5% 70.0%" in text
    assert "Baseline (majority class) 1 0  50.0%" in text


def test_compare_draws_each_algorithms_own_tree():
    app = App().upload(csv("a,y / p,u / p,u / q,v / r,u")).show("test", "Compare algorithms")
    nodes = []
    for viewer in app.viewers:
        frame = viewer["frames"][viewer["current"]]
        nodes.append(len(read_picture(viewer["parts"][frame["view"]]["svg"], frame["waiting"])))
    # ID3 splits three ways and CART two. C4.5 needs two branches of two rows, so it does not split.
    assert nodes == [4, 1, 3]


def test_a_score_warns_of_splits_made_by_hand():
    warning = "Your own splits were chosen with all rows in view"
    assert warning in App(splits='[[[],"humidity",null]]').show("test", "Score").text
    assert warning not in App().show("test", "Score").text


@pytest.mark.parametrize(("rows", "warned"), [(49, True), (50, False)])
def test_fewer_than_fifty_test_rows_get_a_warning(rows, warned):
    text = scored_on("a,y / p,u / q,v", "a,y" + " / p,u" * rows).text
    assert (f"Only {rows} rows to test on" in text) == warned


@pytest.mark.parametrize(("size", "leaves"), [("1 leaf", 1), ("Unpruned: 5 leaves", 5)])
def test_the_curve_marks_the_chosen_size(size, leaves):
    chart = App().show("test", "Overfit and prune").set("Tree size", size).chart("sizes")
    [marker] = {mark.x for mark in chart.marks("rule") + chart.marks("symbol")}
    assert chart.value("x", marker) == approx(leaves, abs=0.05)


def test_the_latest_cuts_are_scikit_learns_and_the_rest_are_counted():
    x, y = np.arange(60) / 4, np.random.default_rng(1).normal(size=60).round(4)
    content = pd.DataFrame({"x": x, "y": y}).to_csv(index=False).encode()
    app = App(algorithm="cart").upload(content).show("test", "Overfit and prune").set("Tree size", "1 leaf")
    penalties = DecisionTreeRegressor().cost_complexity_pruning_path(x[:, None], y).ccp_alphas[:0:-1]
    shown = [float(figure) for figure in re.findall(r"− 1\) = (\S+)", app.text)]
    assert shown == approx(penalties[:25], rel=1e-3)
    assert f"Not listed: {len(penalties) - 25} more decisions." in app.text


def upper_limit(rows, wrong):
    """Wilson's upper limit at 25%, with C4.5's half an error added."""
    z, rate = 0.67449, (wrong + 0.5) / rows
    spread = z * math.sqrt(rate * (1 - rate) / rows + z**2 / (4 * rows**2))
    return rows * (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)


def test_the_largest_branch_is_judged_on_all_of_its_parents_rows():
    text = App(algorithm="c45").show("test", "Overfit and prune").text
    split_on_windy = upper_limit(8, 2) + upper_limit(6, 3)
    assert f"the root U(14, 5) = {upper_limit(14, 5):.2f} 5.39 {split_on_windy:.2f} Keep" in text


def test_a_divided_rows_classes_add_up_by_the_branches_rows():
    content = csv("a,y" + " / q,v / p,u / p,u / p,u" * 2)
    app = App(algorithm="c45").upload(content).show("test", "Predict").set("` a `", None)
    assert "the classes at the 2 ends add up to u 75.0% and v 25.0%." in app.text


def test_a_test_file_and_the_table_are_counted_apart():
    text = scored_on(COUNTED, COUNTED_TEST).text
    assert "Grown on all 16 rows of the table, and tested on 10 rows of your file." in text


@pytest.mark.parametrize(
    ("name", "measure", "guess", "axis"),
    [
        ("tennis", "accuracy", "majority class", "Rows wrong"),
        ("cars", "error (RMSE)", "mean", "Typical error (RMSE)"),
    ],
)
def test_scores_are_named_for_the_kind_of_target(name, measure, guess, axis):
    app = App(sample=name, max_depth="2").show("test", "Score")
    assert [metric.label for metric in app.at.metric] == [f"The tree: {measure}", f"Baseline ({guess})"]
    assert app.show("test", "Overfit and prune").chart("sizes").title("y") == axis


def test_each_sampled_residual_stays_with_its_own_prediction():
    app = scored_on("a,y / p,0.5 / q,2.5", "a,y" + " / p,3.5" * 1200 + " / q,1.5" * 1200)
    chart = app.chart("score")
    spots = {(dot.x, dot.y): dot for dot in chart.marks("symbol")}
    assert np.ravel(sorted(chart.points(spots.values()))) == approx([0.5, 3, 2.5, -1], abs=0.02)
    assert "2,000 test rows are plotted" in app.text


def test_a_table_row_is_listed_and_followed_down_its_own_branches():
    app = App().show("test", "Predict").set("Predict", "A table row").set("Row, from 1", 6)
    assert list(app.grid()["Value"]) == ["rainy", "cool", "normal", "true", "no"]
    assert "1. outlook is rainy, so it takes the branch “outlook = rainy”." in app.text
    assert "2. windy is true, so it takes the branch “windy = true”." in app.text
    assert "This tree was grown on all 14 rows." in app.text
