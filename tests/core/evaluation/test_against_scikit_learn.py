"""Probabilities, importances, precision, recall and ROC, against scikit-learn on the same trees."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.core import GrowError, bounds, grow
from explorer.core.evaluation.classes import precision_and_recall, roc_curve
from explorer.core.evaluation.outcome import evaluate
from explorer.core.tree.prediction import highest_probability
from tests.helpers import random_table, sample, table

COLUMNS = list("abcd")


def noisy(seed, classes, rows=600, missing=0.0):
    """Numbers that float32 holds exactly. Large leaves keep two splits from tying."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(0, 4000, (rows, 4)) / 4, columns=COLUMNS)
    signal = frame.a + frame.b / 2 + random.normal(0, 250, rows)
    frame = frame.mask(random.random(frame.shape) < missing)
    labels = pd.qcut(signal, classes, labels=False).map("c{}".format) if classes else signal
    return frame.assign(n=random.integers(1, 50, rows), y=labels)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("classes", "missing", "penalty"), [(2, 0, 0), (3, 0.1, 0), (4, 0, 0.02)])
def test_probabilities_and_importances(criterion, classes, missing, penalty):
    frame, new = noisy(1, classes, missing=missing), noisy(2, classes, missing=missing)
    tree = grow(frame, "y", "cart", weight="n", criterion=criterion, max_depth=3, penalty=penalty)
    peer = DecisionTreeClassifier(criterion=criterion, max_depth=3, ccp_alpha=penalty, random_state=0)
    peer.fit(frame[COLUMNS], frame.y, sample_weight=frame.n)
    assert tree.predict_proba(new)[peer.classes_].to_numpy() == approx(peer.predict_proba(new[COLUMNS]))
    assert tree.importances.to_dict() == approx(dict(zip(COLUMNS, peer.feature_importances_, strict=True)))


def test_importances_in_regression():
    frame = noisy(3, classes=0).drop(columns="n")
    peer = DecisionTreeRegressor(max_depth=4, min_samples_leaf=15).fit(frame[COLUMNS], frame.y)
    tree = grow(frame, "y", "cart", max_depth=4, min_leaf=15)
    assert tree.importances.to_numpy() == approx(peer.feature_importances_)


def test_importances_of_tennis_by_hand():
    """Outlook gains 0.247 of the 0.940 bits. Each of the others removes 0.971 bits from 5 of the 14 days."""
    removed = {"outlook": 0.24675, "temp": 0, "humidity": 0.34677, "windy": 0.34677}
    expected = {name: bits / 0.94029 for name, bits in removed.items()}
    assert grow(sample("tennis"), "play").importances.to_dict() == approx(expected, abs=1e-4)


def test_a_tree_that_gains_nothing_has_no_important_column():
    assert grow(sample("tennis"), "play", max_depth=0).importances.tolist() == [0, 0, 0, 0]
    frame = sample("xor")
    assert not grow(frame, frame.columns[-1], max_depth=1).importances.any()


def test_probabilities_where_a_row_is_divided_or_has_no_branch():
    frame = table("a,y" + " / p,u / p,u / p,u / q,v" * 2)
    new = table("a,b / ,0 / r,0 / q,0").set_axis([7, 8, 9])
    shares = grow(frame, "y", "c45").predict_proba(new)
    assert shares.to_dict("split") == {
        "index": [7, 8, 9],
        "columns": ["u", "v"],
        "data": [[0.75, 0.25], [0.75, 0.25], [0, 1]],
    }


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("seed", range(8))
def test_the_predicted_class_is_the_most_probable(algorithm, seed):
    frame = random_table(seed)
    tree = grow(frame[::2], "y", algorithm)
    shares = tree.predict_proba(frame)
    of_the_prediction = [shares.loc[row, label] for row, label in enumerate(tree.predict(frame))]
    assert shares.sum(axis=1).to_numpy() == approx(1)
    assert shares.max(axis=1).tolist() == approx(of_the_prediction)
    assert highest_probability(tree, frame).tolist() == approx(of_the_prediction)


def test_probabilities_that_cannot_be_given_are_refused_in_words(monkeypatch):
    with pytest.raises(GrowError, match="predicts y as a number"):
        grow(table("a,y / p,0.5 / q,2"), "y").predict_proba(table("a / p"))
    monkeypatch.setattr(bounds, "MAX_PROBABILITIES", 300)
    frame = pd.DataFrame({"a": range(30), "y": [f"c{n}" for n in range(30)]})
    with pytest.raises(GrowError, match="Ask for 10 rows at a time"):
        grow(frame, "y").predict_proba(frame)


@pytest.mark.parametrize(("classes", "depth"), [(2, 3), (5, 1), (5, 6)])
def test_precision_and_recall(classes, depth):
    new = noisy(5, classes)
    tree = grow(noisy(4, classes), "y", "cart", weight="n", max_depth=depth)
    ours = precision_and_recall(evaluate(tree, new, "n")).sort_index()
    precision, recall, f1, rows = metrics.precision_recall_fscore_support(
        new.y, tree.predict(new), sample_weight=new.n, zero_division=np.nan
    )
    assert ours.to_numpy() == approx(np.column_stack([rows, precision, recall, f1]), nan_ok=True)


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("positive", ["c0", "c1"])
def test_the_roc_curve_and_its_area(algorithm, positive):
    new = noisy(7, 2, missing=0.1)
    tree = grow(noisy(6, 2, missing=0.1), "y", algorithm, weight="n", max_depth=4)
    chance = tree.predict_proba(new)[positive].to_numpy()
    ours = roc_curve(evaluate(tree, new, "n"), positive, chance)
    theirs = metrics.roc_curve(new.y == positive, chance, sample_weight=new.n, drop_intermediate=False)
    assert np.array(ours) == approx(np.array(theirs))
    assert ours.area == approx(metrics.roc_auc_score(new.y == positive, chance, sample_weight=new.n))


def test_rows_of_one_class_have_no_roc_curve():
    outcome = evaluate(grow(table("a,y / p,u / q,v"), "y"), table("a,y / p,u / q,u"))
    assert roc_curve(outcome, "u", np.array([1.0, 0])) is None
