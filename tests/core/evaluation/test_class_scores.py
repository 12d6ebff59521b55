"""F1, balanced accuracy, AUC, the threshold sweep and permutation importance, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.inspection import permutation_importance

from explorer.core import grow
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.classes import compute_class_scores
from explorer.core.evaluation.importance import compute_permutation_importance
from explorer.core.evaluation.outcome import evaluate
from explorer.core.evaluation.threshold import sweep_thresholds
from explorer.estimators import TreeClassifier, TreeRegressor
from tests.helpers import table


def create_split(class_count):
    """Return imbalanced training and test rows, with a count column n."""
    features, labels = make_classification(
        1200,
        4,
        n_informative=3,
        n_redundant=0,
        n_classes=class_count,
        weights=[0.75] + [0.1] * (class_count - 2),
        flip_y=0.1,
        random_state=1,
    )
    frame = pd.DataFrame(features).add_prefix("x").assign(n=np.arange(1200) % 3 + 1, y=labels.astype(str))
    return frame[:600], frame[600:]


@pytest.mark.parametrize("class_count", [2, 3])
def test_class_scores_match_scikit_learn(class_count):
    training, test = create_split(class_count)
    tree = grow(training, "y", "cart", weight="n", max_depth=4)
    predicted, probabilities = tree.predict(test), tree.predict_proba(test).sort_index(axis=1)
    scores = compute_class_scores(evaluate(tree, test, "n"), "1" if class_count == 2 else None)
    average = {"pos_label": "1", "average": "binary"} if class_count == 2 else {"average": "macro"}
    assert scores.f1 == approx(metrics.f1_score(test.y, predicted, sample_weight=test.n, **average))
    assert scores.balanced_accuracy == approx(
        metrics.balanced_accuracy_score(test.y, predicted, sample_weight=test.n)
    )
    assert scores.auc == approx(
        metrics.roc_auc_score(pd.get_dummies(test.y), probabilities, sample_weight=test.n)
    )
    assert scores.auc_beats_chance
    assert not compute_class_scores(evaluate(tree, test.assign(y=np.roll(test.y, 1))), None).auc_beats_chance


def test_threshold_sweep_matches_scikit_learn():
    training, test = create_split(2)
    tree = grow(training, "y", "cart", weight="n", max_depth=4)
    sweep = sweep_thresholds(evaluate(tree, test, "n"), "1", np.array([0, 0.07, 0.3, 0.8, 1]))
    for threshold, scores in sweep.iterrows():
        pair = test.y == "1", tree.predict_proba(test)["1"] >= threshold
        counts = scores[["true_negatives", "false_positives", "false_negatives", "true_positives"]]
        assert counts.tolist() == metrics.confusion_matrix(*pair, sample_weight=test.n).ravel().tolist()
        for name in ("precision", "recall", "f1", "balanced_accuracy", "accuracy"):
            assert scores[name] == approx(getattr(metrics, f"{name}_score")(*pair, sample_weight=test.n))


@pytest.mark.parametrize(("positive", "expected"), [("u", [2, 2, 0]), ("v", [2, 0, 0])])
def test_tie_at_default_threshold_follows_vote_of_tree(positive, expected):
    frame = table("a,y / p,u / p,v")
    sweep = sweep_thresholds(evaluate(grow(frame, "y"), frame), positive, np.array([0.49, 0.5, 0.51]))
    assert (sweep.true_positives + sweep.false_positives).tolist() == expected


@pytest.mark.parametrize(
    ("model", "target", "scoring"),
    [
        (TreeClassifier("cart", max_depth=4), "y", "neg_brier_score"),
        (TreeRegressor("cart", max_depth=4), "amount", "neg_mean_squared_error"),
    ],
)
def test_permutation_importance_matches_scikit_learn(model, target, scoring):
    frame = pd.concat(create_split(2)).drop(columns="n")
    frame = frame.assign(y=frame.y.astype(int), amount=2 * frame.x0 + frame.x1 * frame.x2)
    frame = frame[["x0", "x1", "x2", "x3", target]]
    training, test = frame[:600], frame[600:]
    model.fit(training.iloc[:, :4], training[target])
    peer = permutation_importance(
        model, test.iloc[:, :4], test[target], scoring=scoring, n_repeats=15, random_state=0
    )
    folds = [(model.tree_, Cases.of_frame(model.tree_, test))]
    importance = compute_permutation_importance(grow(test, target, max_depth=0), test, folds)
    expected = peer.importances_mean
    assert importance["increase"].to_numpy() == approx(expected, abs=0.05 * expected.max())
