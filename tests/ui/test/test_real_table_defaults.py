"""What the page concludes, with no setting changed, about tables that used to mislead it."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

from explorer.core import grow
from tests.helpers import REFERENCE, ROOT, csv, read_plain
from tests.ui.driver import App
from tests.ui.test.test_one_tree import leaves_in

FILES = ROOT / "tests" / "data" / "files"
RARE_CLASS = read_plain(FILES / "rare_class_one_leaf.csv")
HOLD_OUT = {"trial.method": "hold_out"}  # Ten times faster than the folds of a small table.
needs_reference = pytest.mark.skipif(not REFERENCE.exists(), reason="Needs the reference data.")


def upload_file(name, **query):
    return App(**query).upload((FILES / name).read_bytes())


def read_metrics(app):
    return {metric.label: metric.value for metric in app.at.metric}


def read_accuracy(app):
    return float(read_metrics(app)["The tree: accuracy"].rstrip("%"))


def count_leaves(app):
    return int(re.search(r"Pruned to (\d+) leaves", app.text)[1])


def test_rare_class_opens_with_its_split_rates_and_class_scores():
    app = upload_file("rare_class_one_leaf.csv")
    root = app.session.grown().tree.root
    assert (count_leaves(app), root.attribute) == (2, "age")
    is_ill = RARE_CLASS.outcome != "fine"
    [rare_class] = RARE_CLASS.outcome[is_ill].unique()
    older_rate, overall_rate = (
        f"{is_ill[RARE_CLASS.age > root.split.value].mean():.1%}",
        f"{is_ill.mean():.1%}",
    )
    picture = app.viewer()["parts"][app.frame["view"]]["svg"]
    assert f"{older_rate} vs {overall_rate}" in picture
    assert f"Rates: “{rare_class}”, leaf vs overall" in app.text
    rate_text = f"{older_rate} {rare_class} (overall {overall_rate})"
    assert rate_text in app.click_node(2).sentence

    app.show("grow", "Summary")
    assert rate_text in app.text
    assert "no better than guessing" not in app.text
    assert re.search(r"Feature importance\nage +\+", app.text)
    summary_metrics = read_metrics(app)
    assert f"its test AUC is {summary_metrics['AUC']}" in app.text

    tested = pd.read_csv(io.BytesIO(app.show("test", "Score").download("Download the cross-validated")))
    actual, predicted = tested.outcome == rare_class, tested["predicted outcome"] == rare_class
    expected = {
        "AUC": f"{metrics.roc_auc_score(actual, tested[f'probability of {rare_class}']):.3f}",
        "Balanced accuracy": f"{metrics.balanced_accuracy_score(actual, predicted):.1%}",
        "F1": f"{metrics.f1_score(actual, predicted):.3f}",
    }
    assert read_metrics(app) == summary_metrics == expected


def test_class_weights_change_tree_and_leave_rates_unweighted():
    app = (
        upload_file("rare_class_one_leaf.csv", **HOLD_OUT).unfold("settings").set("Class weights", "Balanced")
    )
    expected = grow(RARE_CLASS, "outcome", class_weight="balanced", penalty="cv")
    downloaded = json.loads(app.unfold("download").download("JSON"))
    assert (leaves_in(downloaded), list(downloaded["counts"].values())) == (
        expected.leaves,
        approx([300, 300]),
    )
    assert f"“fine” × {300 / (RARE_CLASS.outcome == 'fine').sum():.3g}" in app.text
    app.show("grow", "Summary")
    assert f"(overall {(RARE_CLASS.outcome != 'fine').mean():.1%})" in app.text
    row_counts = list(map(int, re.findall(r"(\d+) rows \(", app.text)))
    assert (sum(row_counts), row_counts) == (600, sorted(row_counts, reverse=True))
    assert float(read_metrics(app)["Balanced accuracy"].rstrip("%")) > 70


@needs_reference
def test_stroke_opens_split_by_age():
    app = App().upload((REFERENCE / "real" / "stroke.csv").read_bytes()).show("grow", "Summary")
    assert 2 <= count_leaves(app) <= 14
    assert float(read_metrics(app)["AUC"]) > 0.75
    assert re.search(r"Feature importance\nage ", app.text)


@needs_reference
@pytest.mark.parametrize(("name", "row_count"), [("auto_mpg.csv", 398), ("adult.csv", 300)])
def test_small_real_table_opens_pruned(name, row_count):
    lines = (REFERENCE / "data" / name).read_bytes().splitlines()[: row_count + 1]
    assert count_leaves(App(**HOLD_OUT).upload(b"\n".join(lines))) < 30


def test_duplicated_coin_flips_open_as_one_leaf_and_score_at_chance():
    app = upload_file("duplicate_rows.csv", **{"trial.folds": "3"}).show("grow", "Summary")
    assert "Pruned to one leaf" in app.text
    assert "Only 500 rows are distinct" in app.text
    assert read_accuracy(app) == approx(50, abs=5)
    low, high = map(int, re.search(r"likely between (\d+)% and (\d+)%", app.text).groups())
    assert high - low == approx(200 * 1.96 * np.sqrt(0.25 / 500), abs=1)  # For 500 cases, not 1,000.
    app.session.choose_size("full")
    assert read_accuracy(app.run()) == approx(50, abs=5)


def test_large_counts_score_as_their_proportions():
    assert read_accuracy(upload_file("large_counts.csv").show("grow", "Summary")) == approx(81.25, abs=0.1)


def test_noise_ranks_first_only_by_impurity():
    app = upload_file("noise_importance.csv").show("grow", "Summary")
    assert re.search(r"Feature importance\nsmoker +\+", app.text)
    assert re.search(r"(No rise|Within two standard errors of 0): lottery\.", app.text)
    assert re.search(r"Feature importance\nlottery +(69|70)\.\d%", app.set("Importance", "By impurity").text)


@pytest.mark.parametrize("query", [{}, {"trial.method": "hold_out", "trial.seed": "7"}])
def test_every_page_shows_same_test_score(query):
    app = App(sample="titanic_passengers", max_depth="3", **query)
    accuracy = read_accuracy(app.show("grow", "Summary"))
    assert read_accuracy(app.show("test", "Score")) == accuracy
    assert f"{100 - accuracy:.1f}% on unseen rows" in app.show("test", "Overfit and prune").text
    assert re.search(rf"ID3 \d+ 3 \S+ {accuracy}% ", app.show("test", "Compare algorithms").text)


def upload_test_file(labels):
    app = App(**{"trial.method": "file"}).upload(csv("a,y" + " / p,yes / q,no" * 4)).show("test", "Score")
    rows = "".join(f" / {value},{label}" for value, label in zip("pqpq", labels, strict=True))
    return app.upload(csv(f"a,y{rows}"), sidebar=False)


def test_test_file_with_other_class_names_gets_no_score():
    app = upload_test_file(["1", "0", "1", "0"])
    assert "predicts y as “yes” and “no”, but this file has “1” and “0”" in app.text
    assert read_metrics(app) == {}
    assert "by cross-validation" in app.show("grow", "Summary").text


def test_test_file_with_one_new_class_is_scored_on_both_pages():
    app = upload_test_file(["yes", "no", "yes", "maybe"])
    assert "1 row has a class that the training rows lack: “maybe”" in app.text
    assert read_accuracy(app) == read_accuracy(app.show("grow", "Summary")) == 75


def test_prediction_says_whether_row_was_used_for_growth():
    app = App(size="validation", **{"prediction.source": "table_row"}).show("test", "Predict")
    sentences = [app.set("Row, from", number).sentence for number in range(1, 15)]
    assert "on 9 rows" in app.text
    assert sum("has seen this row" in sentence for sentence in sentences) == 9
    assert sum("was not grown on this row" in sentence for sentence in sentences) == 5
