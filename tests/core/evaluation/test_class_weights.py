"""Class weights, and row weights that average below 1."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from explorer.core import PRESETS, GrowError, grow
from explorer.core.evaluation.outcome import training_error
from explorer.core.evaluation.refitting import grow_on_samples
from explorer.core.evaluation.sampling import draw_bootstrap_counts, partition, resamples
from explorer.core.growth import grower
from explorer.estimators import TreeClassifier
from tests.helpers import rounded, sample

FEATURES, LABELS = make_classification(
    800, 5, n_informative=4, n_redundant=0, n_classes=3, weights=[0.8, 0.15], flip_y=0.1, random_state=0
)
FEATURES = FEATURES.astype(np.float32).astype(float)  # scikit-learn rounds to float32.
FRAME = pd.DataFrame(FEATURES).assign(y=LABELS)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("class_weight", ["balanced", {2: 7.5}, {0: 0.11, 1: 0.37, 2: 0.83}])
@pytest.mark.parametrize("sample_weight", [None, np.random.default_rng(0).integers(1, 5, 800)])
def test_estimator_matches_scikit_learn(criterion, class_weight, sample_weight):
    options = {"criterion": criterion, "class_weight": class_weight, "min_weight_fraction_leaf": 0.03}
    model = TreeClassifier("cart", penalty=0.004, **options).fit(FEATURES, LABELS, sample_weight)
    peer = DecisionTreeClassifier(ccp_alpha=0.004, random_state=0, **options).fit(
        FEATURES, LABELS, sample_weight
    )
    assert model.tree_.leaves == peer.get_n_leaves() > 5
    assert model.predict_proba(FEATURES) == approx(peer.predict_proba(FEATURES))
    assert model.feature_importances_ == approx(peer.feature_importances_)


def test_grow_matches_scikit_learn_and_reports_unweighted_training_error():
    tree = grow(FRAME, "y", "cart", class_weight="balanced", max_depth=3)
    peer = DecisionTreeClassifier(class_weight="balanced", max_depth=3).fit(FEATURES, LABELS)
    assert tree.predict_proba(FRAME).sort_index(axis=1).to_numpy() == approx(peer.predict_proba(FEATURES))
    assert training_error(tree) == approx(1 - peer.score(FEATURES, LABELS))


def test_balanced_weights_treat_counts_as_repeated_rows():
    lines = sample("tennis").assign(n=np.arange(14) % 4 + 1)
    rows = lines.loc[lines.index.repeat(lines.n)].drop(columns="n")
    expected = grow(rows, "play", class_weight="balanced").to_dict()
    assert grow(lines, "play", weight="n", class_weight="balanced").to_dict() == rounded(expected)


def test_integer_class_weight_does_not_split_row_across_folds():
    tree = grow(FRAME, "y", class_weight={2: 5}, max_depth=0)
    for training, test in partition(tree.data, [0.25] * 4, seed=0):
        assert set(zip(training, test, strict=True)) == {(0, 1), (1, 0)}
    bootstrap = next(resamples(tree, 1, seed=0))
    assert (bootstrap.weight[LABELS[bootstrap.positions] == 2] % 5 == 0).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"class_weight": "equal"}, 'must be "balanced" or a dict'),
        ({"class_weight": [1, 2]}, 'must be "balanced" or a dict'),
        ({"class_weight": {"Yes": 2}}, "names 'Yes', which is not a class of play"),
        *(({"class_weight": {"no": bad}}, r"class_weight\['no'\] must be") for bad in (0, -1, np.nan, "2")),
        ({"min_weight_fraction_leaf": 0.6}, "at most 0.5"),
    ],
)
def test_invalid_options_are_rejected(options, message):
    with pytest.raises(GrowError, match=message):
        grow(sample("tennis"), "play", **options)


def test_regression_rejects_class_weight():
    with pytest.raises(GrowError, match="needs a classification target"):
        grow(sample("cars"), "mpg", class_weight="balanced")


@pytest.mark.parametrize(
    "options", [{"algorithm": "c45"}, {"algorithm": "cart", "min_leaf": 5}, {"min_split": 9}]
)
@pytest.mark.parametrize("total", [1, 100])
def test_normalised_weights_give_unweighted_tree_when_rules_count_rows(options, total):
    iris = sample("iris")
    expected = repr(grow(iris, "species", **options))
    assert repr(grow(iris.assign(w=total / 150), "species", weight="w", **options)) == expected
    small_weights = dict.fromkeys(iris.species, total / 150)
    assert repr(grow(iris, "species", class_weight=small_weights, **options)) == expected


def test_normalised_weights_are_kept_when_no_rule_counts_rows():
    assert grow(sample("iris").assign(w=1 / 150), "species", "cart", weight="w").root.rows == approx(1)


@pytest.mark.parametrize("algorithm", PRESETS)
def test_weighted_estimator_pickles_without_rows(algorithm):
    model = TreeClassifier(algorithm, class_weight="balanced", max_depth=2).fit(FEATURES, LABELS)
    content = pickle.dumps(model)
    assert len(content) < 5000
    assert pickle.loads(content).predict_proba(FEATURES) == approx(model.predict_proba(FEATURES))


def test_estimator_pickled_without_new_parameters_can_be_refitted():
    model = TreeClassifier(max_depth=1).fit(FEATURES, LABELS)
    for name in ("class_weight", "selection_metric", "min_weight_fraction_leaf"):
        del vars(model)[name]
    assert repr(pickle.loads(pickle.dumps(model)).fit(FEATURES, LABELS).tree_) == repr(model.tree_)


def test_trees_grown_in_batches_match_trees_grown_singly():
    full = grow(FRAME, "y", "cart", class_weight={2: 7.5}, max_depth=3)
    batched = grow_on_samples(full, grower(full.settings), draw_bootstrap_counts(full, 16, seed=0))
    assert list(map(repr, batched)) == [
        repr(grower(full.settings)(data)) for data in resamples(full, 16, seed=0)
    ]
