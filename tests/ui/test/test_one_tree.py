"""Every page shows, scores and downloads the one tree that the visitor chose."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

from tests.helpers import csv, sample
from tests.ui.driver import App
from tests.ui.test.test_test_figures import ALTERNATING, ONE_ROW_EACH, matrix, open_with_hold_out, scored_on


def choose_size(app, label):
    [option] = [option for option in app.widget("Tree size").options if re.match(label, option)]
    return app.set("Tree size", option)


def leaves_in(node):
    return (
        sum(leaves_in(branch["node"]) for branch in node["branches"]) if "branches" in node else node["n"] > 0
    )


def said_by(app):
    return [node.about for node in app.picture().values()]


def curve(app, name):
    chart = app.chart("sizes")
    return chart.points(chart.marks("line", stroke=chart.legend[name]))


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("place", [0, 1, -2, -1])
def test_the_size_chosen_is_the_tree_on_grow_in_downloads_and_in_the_score(algorithm, place):
    app = open_with_hold_out(sample="titanic_passengers", algorithm=algorithm).show(
        "test", "Overfit and prune"
    )
    label = app.widget("Tree size").options[place]
    leaves = int(re.search(r"(\d+) lea", label)[1])
    picture = said_by(app.set("Tree size", label))
    unseen = re.search(r"([\d.]+)% on unseen", app.text)[1]

    assert float(app.show("test", "Score").metrics[0][:-1]) == approx(100 - float(unseen), abs=0.051)
    assert f"the tree has {leaves} lea" in app.text
    app.show("test", "Overfit and prune").click("See it on Grow").show("grow").unfold("download")
    assert leaves_in(json.loads(app.download("JSON"))) == leaves
    assert leaves_in(json.loads(app.share().unfold("download").download("JSON"))) == leaves
    assert said_by(app) == picture


@pytest.mark.parametrize("name", ["titanic_passengers", "cars"])
def test_the_printed_penalty_typed_back_gives_the_same_tree(name):
    app = open_with_hold_out(sample=name).show("test", "Overfit and prune")
    for label in app.widget("Tree size").options[:-1:5]:
        penalty = re.search(r"α = (\S+)", app.set("Tree size", label).text)[1]
        other = open_with_hold_out(sample=name, penalty=penalty).show("test", "Overfit and prune")
        assert other.widget("Tree size").value == label
        assert said_by(other) == said_by(app)


def test_a_typed_penalty_is_a_point_on_the_curve():
    app = App(sample="titanic_passengers", penalty="0.00123").show("test", "Overfit and prune")
    assert "α = 0.00123 bits" in app.text
    unseen = float(re.search(r"([\d.]+)% on unseen", app.text)[1])
    assert float(app.show("test", "Score").metrics[0][:-1]) == approx(100 - unseen, abs=0.051)


def test_the_curve_scores_unseen_rows_and_its_legend_says_which_line_is_which():
    app = open_with_hold_out().upload(ONE_ROW_EACH).click("Put back").show("test", "Overfit and prune")
    assert np.ravel(curve(app, "Held-out rows"))[1::2] == approx([0.25, 0.25], abs=0.003)
    assert np.ravel(curve(app, "Training rows"))[1::2] == approx([0.25, 0], abs=0.003)
    assert "40 leaves, depth 1. Error: 0.0% on training rows, 25.0% on unseen rows." in app.text
    assert "lowest with 1 leaf" in app.text


def test_cross_validation_is_what_is_drawn():
    app = App().upload(ALTERNATING).show("test", "Overfit and prune").set("Test on", "Cross-validation")
    assert [error for _, error in curve(app.set("Folds", 20), "Cross-validated")] == approx([1, 1], abs=0.01)
    assert "by one of 20 trees" in app.text
    assert curve(app.set("Folds", 2), "Cross-validated")[0][1] == approx(0.5, abs=0.01)


def test_the_curve_is_scikit_learns_when_each_row_is_left_out_in_turn():
    random = np.random.default_rng(3)
    x = np.sort(random.choice(10_000, 12, replace=False))[:, None] / 4
    y = (random.normal(size=12) + np.arange(12) / 3).round(3)
    content = pd.DataFrame({"x": x[:, 0], "y": y}).to_csv(index=False).encode()
    app = App(algorithm="cart").upload(content).show("test", "Overfit and prune")
    app.set("Test on", "Cross-validation").set("Folds", 12)
    labels = app.widget("Tree size").options[:-1]
    assert len(labels) > 4
    for label in labels:
        text = app.set("Tree size", label).text
        peer = DecisionTreeRegressor(ccp_alpha=float(re.search(r"α = (\S+)", text)[1]))
        left_out = [peer.fit(np.delete(x, n, 0), np.delete(y, n)).predict(x[[n]])[0] for n in range(12)]
        errors = [np.sqrt(np.mean((y - guess) ** 2)) for guess in (peer.fit(x, y).predict(x), left_out)]
        shown = re.search(r"Error: (\S+) on training rows, (\S+) on unseen", text).groups()
        assert list(map(float, shown)) == approx(errors, rel=1e-3)
        assert label.startswith(f"{peer.get_n_leaves()} lea")


def test_the_saving_per_leaf_is_the_books():
    app = choose_size(App().show("test", "Overfit and prune"), "1 leaf")
    assert "the root 0.94029 0 5 (0.94029 − 0) / (5 − 1) = 0.2351" in app.text


def test_pessimistic_decisions_follow_from_their_figures():
    assert re.search(
        r"the root U\(14, 5\) = 6\.76 5\.39 \S+ Keep",
        App(algorithm="c45").show("test", "Overfit and prune").text,
    )
    text = App(sample="penguins", algorithm="c45", target="sex").show("test", "Overfit and prune").text
    decisions = re.findall(r"= ([\d.]+) ([\d.]+) (\S+) (Keep|Make a leaf|Raise)", text)
    assert {verdict for *_, verdict in decisions} >= {"Keep", "Make a leaf"}
    for as_leaf, as_subtree, as_branch, verdict in decisions:
        others = [float(figure) for figure in (as_subtree, as_branch) if figure != "–"]
        assert (verdict == "Make a leaf") == (float(as_leaf) <= min(others) + 0.1)


@pytest.mark.parametrize(
    "query",
    [
        {"sample": "iris", "attribute_ties": "last"},
        {"sample": "titanic_passengers", "penalty": "0.003", "confidence": "0.01", "criterion": "gini"},
        {"sample": "penguins", "splits": '[[[],"island",null]]', "max_depth": "2", "threshold": "value"},
    ],
)
def test_compare_gives_each_algorithms_own_score(query):
    app = open_with_hold_out(**query)
    compared = app.show("test", "Compare algorithms").text
    for key, name in {"id3": "ID3", "c45": "C4.5", "cart": "CART"}.items():
        app.set("Algorithm", key).show("test", "Score")
        leaves, depth, training = re.search(
            r"has (\d+) lea\w+, depth (\d+).* is ([\d.]+%)", app.text
        ).groups()
        label = f"{name}, with your splits" if "splits" in query else name
        assert f"{label} {leaves} {depth} {training} {app.metrics[0]}" in compared


@pytest.mark.parametrize(("name", "column"), [("cars", "displacement"), ("penguins", "flipper_length_mm")])
def test_a_divided_row_is_predicted_with_its_final_average(name, column):
    app = App(sample=name, algorithm="c45").show("test", "Predict").set(f"` {column} `", None)
    answer = re.search(r"= (.*)\.$", app.sentence)[1]
    assert re.search(rf"(those shares, is|add up to) {answer}", app.text)


def test_the_final_average_weights_each_leaf_by_its_rows():
    content = csv("a,y" + " / p,1.5" * 6 + " / q,5.5" * 2)
    app = App(algorithm="c45").upload(content).show("test", "Predict").set("` a `", None)
    assert "For 75% of the row: The leaf says 1.5." in app.text
    assert "The average of the 2 answers, weighted by those shares, is 2.5." in app.text


def test_a_missing_value_takes_its_own_branch_in_plain_words():
    app = App().upload(csv("a,y / p,u / q,v / ,w")).show("test", "Predict").set("` a `", None)
    assert "a is missing, so it takes the branch for missing values." in app.text


def test_a_test_file_is_read_as_the_table_was():
    rows = "pay;y" + "".join(f" / {50 + n}.400;{'ja' if n < 5 else 'nein'}" for n in range(10))
    app = (
        App()
        .upload(csv(rows))
        .show("data")
        .click("Undo")
        .show("test", "Score")
        .set("Test on", "My test file")
    )
    assert app.upload(csv("pay;y / 51.100;ja / 58.100;nein"), sidebar=False).metrics[0] == "100.0%"
    assert app.click("Undo").metrics[0] == "50.0%"


def test_a_test_workbook_opens_on_the_sheet_that_matches():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        sample("iris").to_excel(book, sheet_name="iris", index=False)
        sample("tennis")[:9].to_excel(book, sheet_name="tennis", index=False)
    app = App().show("test", "Score").set("Test on", "My test file").upload(file.getvalue(), "b.xlsx", False)
    assert (app.widget("Sheet").value, app.metrics[0]) == ("tennis", "100.0%")
    assert "That change was not made" in app.set("Sheet", "iris").text
    assert (app.widget("Sheet").value, app.metrics[0]) == ("tennis", "100.0%")


def test_predictions_keep_the_files_own_cells():
    rows = "id,sky,y" + "".join(f" / {n},{'sun' if n % 2 else 'fog'},{'ab'[n % 2]}" for n in range(1, 41))
    app = App().upload(csv(rows)).show("test", "Predict").set("Predict", "A file")
    saved = app.upload(csv("id,sky / N1,SUN / N2,fog"), sidebar=False).download("Download 2 predictions")
    assert pd.read_csv(io.BytesIO(saved)).to_numpy()[:, :3].tolist() == [
        ["N1", "SUN", "b"],
        ["N2", "fog", "a"],
    ]


def test_a_training_score_flatters_only_when_it_is_better():
    assert "flatters it" in App().upload(ONE_ROW_EACH).click("Put back").show("test", "Score").text
    assert "accuracy is 66.7%.\n" in scored_on("a,y / p,u / p,u / p,v", "a,y / p,u").text + "\n"


def test_the_ends_of_a_narrow_interval_differ():
    app = open_with_hold_out().upload(csv("a,count,y / p,850000,u / p,150000,v")).show("test", "Score")
    assert "between 84.9% and 85.1%" in app.text


def test_rare_classes_share_a_row_that_still_tells_right_from_wrong():
    common = "".join(f" / v{n},c{n}" for n in range(10)) * 5
    train = "a,y" + common + " / p,x / q,y / r,z"
    cells = matrix(scored_on(train, "a,y" + common + " / p,x / q,y / r,x / p,c0"))
    assert cells["(all others)", "(other, right)"] == ("2", cells["c0", "c0"][1])
    assert cells["(all others)", "(other, wrong)"] == ("1", cells["c0", "c1"][1])
    assert cells["c0", "(other, wrong)"][0] == "1"
