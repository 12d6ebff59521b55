"""Each class's scores, downloaded predictions, the three error curves, and the Stability tab."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from explorer.core import Split, grow, growth
from tests.helpers import csv, random_table
from tests.ui.driver import App
from tests.ui.grow.test_size_and_summary import CHURN, choose_size, uploaded
from tests.ui.test.test_test_figures import open_with_hold_out, scored_on


def downloaded(app, label="Download the", **options):
    return pd.read_csv(io.BytesIO(app.download(label)), **options)


def line(app, key, name, log_x=False):
    chart = app.chart(key)
    return np.array(sorted(chart.points(chart.marks("line", stroke=chart.legend[name]), log_x)))


def as_csv(frame):
    return frame.to_csv(index=False).encode()


def with_a_test_file(training, test, tab, **query):
    app = uploaded(training, **query).show("test", tab).set("Test on", "My test file")
    return app.upload(as_csv(test), sidebar=False)


def test_the_held_out_rows_have_no_say_in_the_size_of_the_tree_that_they_test():
    app = uploaded(CHURN.reset_index(names="row id"), algorithm="cart").show("test", "Score")
    saved = downloaded(app)
    tree = grow(CHURN.drop(index=saved["row id"]), "churn", "cart", penalty="cv")
    assert len(saved) == 450
    assert list(saved["predicted churn"]) == list(tree.predict(saved))
    assert saved["probability of Yes"].to_numpy() == approx(tree.predict_proba(saved)["Yes"].to_numpy())


@pytest.mark.parametrize(("method", "rows"), [("Hold-out", 103), ("Cross-validation", 344)])
def test_the_scores_shown_are_scikit_learns_on_the_predictions_downloaded(method, rows):
    app = App(sample="penguins", target="sex", max_depth="2").show("test", "Score").set("Test on", method)
    saved = downloaded(app)
    actual, predicted = saved["sex"], saved["predicted sex"]
    assert len(saved) == approx(rows * 333 / 344, abs=1)
    assert app.metrics[0] == f"{metrics.accuracy_score(actual, predicted):.1%}"
    scores = metrics.precision_recall_fscore_support(actual, predicted)
    for name, precision, recall, _, count in zip(sorted(set(actual)), *scores, strict=True):
        assert f"{name} {count} {precision:.1%} {recall:.1%}" in app.text
        chance = saved[f"probability of {name}"]
        assert (
            f"is {metrics.roc_auc_score(actual == name, chance):.3f}" in app.set("Positive class", name).text
        )
        chart = app.chart("roc")
        drawn = chart.points(chart.marks("line", strokeWidth=3))
        expected = metrics.roc_curve(actual == name, chance, drop_intermediate=False)[:2]
        assert np.array(drawn) == approx(np.column_stack(expected), abs=0.005)
    assert method == "Hold-out" or set(saved["fold"]) == set(range(1, 11))


def test_precision_and_recall_count_rows_and_say_when_there_are_none():
    app = scored_on("a,count,y / p,6,u / q,8,v / r,1,w", "a,count,y / p,5,u / p,3,v / q,2,v / q,2,w")
    app.session.change_table(count="count")
    app.run()
    assert "u 5 62.5% 100.0% 0.769 v 5 50.0% 40.0% 0.444 w 2 – 0.0% 0.000" in app.text
    assert "ROC" not in app.text
    assert list(downloaded(app)["rows tested"]) == [5, 3, 2, 2]
    assert "needs test rows of both classes" in scored_on("a,y / p,u / q,v", "a,y / p,u").text


def test_a_prediction_comes_with_its_probabilities():
    app = App().upload(csv("a,y / p,u / p,u / p,u / p,v / q,v")).show("test", "Predict")
    assert "where it does: u 75.0% and v 25.0%." in app.text
    saved = downloaded(app.set("Predict", "A file"), "Download 5")
    assert list(saved["probability of v"]) == list(app.grid()["probability of v"]) == [0.25] * 4 + [1]


def test_many_classes_share_one_probability_column():
    content = csv("a,y" + "".join(f" / v{n // 2},c{n}" for n in range(30)) * 2)
    saved = downloaded(App().upload(content).show("test", "Predict").set("Predict", "A file"), "Download 60")
    assert list(saved.columns[2:]) == ["predicted y", "probability of the prediction"]
    assert set(saved.iloc[:, -1]) == {0.5}


@pytest.mark.parametrize(("separator", "mark"), [(";", ","), ("\t", "."), (",", ".")])
def test_downloads_follow_the_uploads_separator_and_decimal_mark(separator, mark):
    frame = pd.DataFrame({"x": [0.5, 1.5] * 10, "y": [1.25, 2.75] * 10})
    app = open_with_hold_out().upload(frame.to_csv(index=False, sep=separator, decimal=mark).encode())
    held_out = downloaded(app.show("test", "Score"), sep=separator, decimal=mark)
    app.show("test", "Predict").set("Predict", "A file")
    for saved in (held_out, downloaded(app, "Download 20", sep=separator, decimal=mark)):
        assert set(saved.itertuples(index=False)) == {(0.5, 1.25, 1.25), (1.5, 2.75, 2.75)}


def test_error_against_depth_is_scikit_learns():
    frame = CHURN[["tenure", "monthly charges", "churn"]]
    training, test = frame[:1000], frame[1000:]
    app = with_a_test_file(training, test, "Overfit and prune", algorithm="cart").set(
        "Error against", "Depth"
    )
    for name, rows in (("Training rows", training), ("Your test file", test)):
        expected = [(0, (rows.churn == "Yes").mean())]
        for depth in (1, 2, 3):
            peer = DecisionTreeClassifier(max_depth=depth).fit(training.iloc[:, :2], training.churn)
            expected.append((depth, 1 - peer.score(rows.iloc[:, :2], rows.churn)))
        assert line(app, "sizes", name)[:4, 1] == approx(np.array(expected)[:, 1], abs=0.002)
        assert line(app, "sizes", name)[:4, 0] == approx([0, 1, 2, 3], abs=0.1)


def test_error_against_rows_falls_as_the_tree_meets_more_of_the_values():
    """Each of 200 values has a class of its own, so a tree gets just those right that it has seen."""
    frame = pd.DataFrame({"a": [f"v{n}" for n in range(200)], "y": [f"c{n}" for n in range(200)]})
    app = with_a_test_file(frame[:192], frame, "Overfit and prune")
    app.session.use_columns(["a"], True)  # It is an identifier, so it starts left out.
    choose_size(app.run(), "Full").set("Error against", "Training rows")
    rows, errors = line(app, "sizes", "Your test file", log_x=True).T
    assert rows == approx([3, 6, 12, 24, 48, 96, 192], rel=0.02)
    assert errors == approx(1 - np.array([3, 6, 12, 24, 48, 96, 192]) / 200, abs=0.004)
    assert line(app, "sizes", "Training rows")[:, 1] == approx(0, abs=0.004)


@pytest.mark.parametrize("size", ["Pruned by cross-validation", "Reduced-error pruning"])
def test_the_marked_tree_and_the_end_of_the_learning_curve_have_the_score_of_the_score_tab(size):
    app = choose_size(open_with_hold_out(sample="titanic_passengers").show("test", "Overfit and prune"), size)
    leaves, unseen = re.search(r"(\d+) leaves, depth.* (\S+)% on unseen", app.text).groups()
    assert app.widget("Tree size").value.split(": ")[-1] == f"{leaves} leaves"
    chart = app.chart("sizes")
    [dot] = chart.points(chart.marks("symbol", fill=chart.legend["Held-out rows"]), log_x=True)
    assert dot == approx((int(leaves), float(unseen) / 100), rel=0.02)
    last = line(app.set("Error against", "Training rows"), "sizes", "Held-out rows")[-1]
    assert last[1] == approx(float(unseen) / 100, abs=0.002)
    assert float(app.show("test", "Score").metrics[0][:-1]) == approx(100 - float(unseen), abs=0.051)


def test_reduced_error_pruning_keeps_three_sets_of_rows_apart():
    app = open_with_hold_out(sample="iris", size="validation").show("test", "Overfit and prune")
    assert "on 100 rows. Reduced-error pruning on the other 50 rows" in app.text
    assert "tested on 45 rows held out at random. A third of its training rows was set aside" in app.text
    decisions = re.findall(r" (\d+) (\d+) (\d+) (Keep|Make a leaf)", app.text)
    assert decisions[0][0] == "50"
    assert {verdict for *_, verdict in decisions} == {"Keep", "Make a leaf"}
    assert all((verdict == "Keep") == (int(leaf) > int(subtree)) for _, leaf, subtree, verdict in decisions)
    assert app.set("Tree size", "1 leaf").session.grown().tree.root.rows == 150


def roots(app):
    return {name: int(count) for name, count in re.findall(r"(\w+)  (\d+) of \d+", app.text)}


def first_questions(app):
    [trees] = [box.proto.body for box in app.at.get("html") if "<figure" in box.proto.body]
    return re.findall(r"<figure[^>]*><span[^>]*>(\w+)\?", trees)


def test_the_root_of_a_small_table_varies_and_that_of_a_clear_one_does_not():
    app = open_with_hold_out().show("test", "Stability")
    counts = roots(app)
    assert sum(counts.values()) == 30
    assert len(counts) > 2
    assert list(counts.values()) == sorted(counts.values(), reverse=True)
    assert roots(app.set("Shuffle number", 2)) != counts
    drawn = first_questions(app.set("Trees", 9))
    assert pd.Series(drawn).value_counts().to_dict() == roots(app)
    assert len(drawn) == 9

    clear = (
        open_with_hold_out()
        .upload(csv("a,b,count,y / p,r,50,u / p,s,50,u / q,r,50,v / q,s,50,v"))
        .show("test", "Stability")
    )
    assert roots(clear) == {"a": 30}
    assert clear.text.count("a? p u q v") == 9


def test_guess_first_keeps_the_resampled_trees_back():
    app = open_with_hold_out(guess="true").show("test", "Stability")
    assert "outlook" not in app.text
    assert "Let many trees vote" in app.text
    assert "outlook" in roots(app.show("grow").click("Last").show("test", "Stability"))


def test_the_vote_beats_a_full_tree_and_is_drawn_beside_it():
    app = choose_size(uploaded(CHURN, algorithm="cart"), "Full")
    single = 1 - float(app.show("test", "Score").metrics[0][:-1]) / 100
    vote = line(app.show("test", "Stability"), "vote", "Their vote")
    last, first = re.search(r"error of (\S+)% on unseen.* alone has (\S+)%", app.text).groups()
    assert vote[:, 0] == approx(np.arange(1, 31), abs=0.1)
    assert vote[[0, -1], 1] == approx([float(first) / 100, float(last) / 100], abs=0.002)
    assert line(app, "vote", "The tree on Grow")[:, 1] == approx(single, abs=0.002)
    assert vote[-1, 1] < single - 0.02


def test_voters_never_see_the_rows_that_they_are_tested_on():
    """No row says anything of another, so only a voter that had seen it could get it right."""
    frame = pd.DataFrame({"a": [f"v{n}" for n in range(40)], "y": [f"c{n}" for n in range(40)]})
    app = uploaded(frame, **{"trial.method": "hold_out"}).show("test", "Stability")
    assert "has an error of 100.0% on unseen rows" in app.text
    assert "has an error of 100.0% on unseen rows" in app.set("Test on", "Cross-validation").text


def test_no_resample_is_encoded_again(monkeypatch):
    app, encoded, encode = open_with_hold_out().show("test", "Stability"), [], growth.encode
    monkeypatch.setattr(growth, "encode", lambda *given: encoded.append(1) or encode(*given))
    assert "The vote of 60 unpruned trees" in app.set("Trees", 60).text
    assert len(encoded) == 1  # The hold-out's training rows.


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize(("classes", "rows"), [(0, 40), (3, 40), (2, 2)])
def test_every_view_works_with_gaps_counts_and_own_splits_or_says_why_not(algorithm, classes, rows):
    frame = random_table(7, classes, missing=0.2 if rows > 2 else 0, rows=rows)
    frame.insert(0, "count", np.arange(rows) % 3 + 1)
    app = uploaded(frame, algorithm=algorithm, **{"trial.method": "hold_out"})
    app.session.change_table(count="count")
    app.session.split_by_hand((), Split("a0"))
    app.session.change_part("trial", trees=9)
    for size in ("cv", "validation"):
        app.session.choose_size(size)
        assert "as rules" in app.show("grow", "Summary").text
        for against in ("leaves", "depth", "rows"):
            app.session.change_part("trial", against=against)
            assert "on unseen rows." in app.show("test", "Overfit and prune").text
    assert "Let many trees vote" in app.show("test", "Stability").text
    assert "Your own splits are left out of these trees." in app.text
