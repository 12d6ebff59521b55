"""A pickled estimator predicts as before, and holds no training rows."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from explorer.core import PRESETS, GrowError
from explorer.estimators import TreeClassifier, TreeRegressor
from explorer.render import to_html, to_svg
from tests.helpers import random_table


def patients(rows):
    """The ward and the dose decide the outcome, but for a little noise."""
    random = np.random.default_rng(0)
    X = pd.DataFrame({"ward": random.choice(["east", "west"], rows), "dose": random.random(rows)})
    X["income"] = random.normal(size=rows)
    y = (X.ward == "east") * 2.0 + (X.dose > 0.5) + (random.random(rows) < 0.05)
    return X, y


def round_trip(model):
    return pickle.loads(pickle.dumps(model))


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_the_size_does_not_grow_with_the_rows(kind, algorithm):
    small, large = (
        len(pickle.dumps(kind(algorithm, max_depth=2).fit(*patients(rows)))) for rows in (1000, 20_000)
    )
    assert large <= small + 20


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_no_training_value_is_in_the_bytes_unless_the_tree_asks_about_it(kind, algorithm):
    X, y = patients(300)
    X["hospital"] = "St Elsewhere"
    weights = 1 + np.random.default_rng(1).random(300)
    y = y if kind is TreeClassifier else y + X.dose / 1000
    model = kind(algorithm, penalty=0.02).fit(X, y, weights)
    model.predict(X), model.tree_.explain().ranked  # Fill the caches.
    splits = [model.tree_.node_of_step(step).split for step in range(model.tree_.step_count)]
    thresholds = {getattr(split, "value", None) for split in splits}
    private = {*X.dose, *X.income, *weights, *y[y % 1 > 0]} - thresholds

    def leaked(pickled):
        return [value for value in private if np.float64(value).tobytes() in pickled]

    assert len(leaked(pickle.dumps(model.tree_))) == len(private)  # So the search can find them.
    assert leaked(pickle.dumps(model)) == []
    assert b"Elsewhere" not in pickle.dumps(model)


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("seed", range(12))
def test_it_predicts_and_lists_the_same_tree(algorithm, seed):
    frame = random_table(seed, classes=3 * (seed % 2), rows=120)
    X, kind = frame.drop(columns="y"), TreeClassifier if seed % 2 else TreeRegressor
    model = kind(algorithm, penalty=0.01).fit(X[:80], frame.y[:80])
    loaded = round_trip(round_trip(model))
    assert loaded.predict(X).tolist() == model.predict(X).tolist()
    assert loaded.feature_importances_.tolist() == model.feature_importances_.tolist()
    assert loaded.tree_.to_dict() == model.tree_.to_dict()
    if kind is TreeClassifier:
        assert loaded.predict_proba(X).tolist() == model.predict_proba(X).tolist()


def test_a_long_threshold_is_printed_in_full_once_the_rows_are_gone():
    model = round_trip(TreeClassifier().fit([[1.0000000001], [1.0000000003]], ["a", "b"]))
    assert repr(model.tree_) == "x0 <= 1.0000000002: a (1)\nx0 > 1.0000000002: b (1)"


@pytest.mark.parametrize("needs_rows", [to_svg, to_html, lambda tree: tree.explain(1)])
@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_only_the_unpickled_tree_lacks_its_rows(kind, needs_rows):
    model = kind(max_depth=2).fit(*patients(100))
    tree, before = model.tree_, repr(needs_rows(model.tree_))
    with pytest.raises(GrowError, match="pickled without its training rows"):
        needs_rows(round_trip(model).tree_)
    assert model.tree_ is tree
    for twin in (model, copy.copy(model), copy.deepcopy(model)):
        assert repr(needs_rows(twin.tree_)) == before


def test_a_notebook_shows_an_unpickled_tree_as_text():
    tree = round_trip(TreeClassifier(max_depth=1).fit(*patients(100))).tree_
    assert (tree._repr_html_(), tree._repr_svg_()) == (None, None)
    assert repr(tree).startswith("ward = ")
