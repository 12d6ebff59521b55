"""The estimators, against scikit-learn's own checks and tree, and against `grow`."""

import subprocess
import sys
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor, BaggingClassifier, BaggingRegressor
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

from explorer.core import PRESETS, GrowError, Settings, Split, c45, grow
from explorer.estimators import TreeClassifier, TreeRegressor
from tests.helpers import ROOT, random_table, sample

FOLDS = KFold(3, shuffle=True, random_state=0)


class ClassifierOfFloats(TreeClassifier):
    """The checks give only whole numbers to an estimator that takes categories."""

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = False
        return tags


def x_and_y(name, target):
    frame = sample(name)
    return frame.drop(columns=target), frame[target]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("kind", [TreeClassifier, ClassifierOfFloats, TreeRegressor])
def test_scikit_learns_own_checks_pass(kind, algorithm):
    results = check_estimator(kind(algorithm))
    assert sum(result["status"] == "passed" for result in results) > 50
    check_dataframe_column_names_consistency(kind.__name__, kind(algorithm))


def test_every_setting_is_a_parameter_with_no_default_of_its_own():
    settings = {field.name for field in fields(Settings)} - {"missing", *c45.RULES} | {"algorithm", "splits"}
    class_options = {"class_weight", "min_weight_fraction_leaf", "selection_metric"}
    assert TreeClassifier().get_params() == dict.fromkeys(settings | class_options)
    about_classes = {"criterion", "confidence", "raising", "vote_ties"}
    assert TreeRegressor().get_params() == dict.fromkeys(settings - about_classes)


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("seed", range(10))
def test_they_grow_the_tree_that_grow_does(algorithm, seed):
    frame = random_table(seed, classes=3 * (seed % 2))
    kind, own = (TreeClassifier, {"vote_ties": "first"}) if seed % 2 else (TreeRegressor, {})
    model = kind(algorithm, max_depth=4, **own).fit(frame.drop(columns="y"), frame.y)
    tree = grow(frame, "y", algorithm, max_depth=4)
    assert model.tree_.to_dict() == tree.to_dict()
    assert model.predict(frame.drop(columns="y")).tolist() == tree.predict(frame).tolist()


@pytest.mark.parametrize(
    ("ours", "theirs"), [(TreeClassifier, DecisionTreeClassifier), (TreeRegressor, DecisionTreeRegressor)]
)
def test_cart_on_weighted_arrays_is_scikit_learns(ours, theirs):
    random = np.random.default_rng(0)
    X, weights = random.normal(size=(400, 4)).astype(np.float32), random.random(400)
    y = np.digitize(X[:, 0] + X[:, 2] + random.normal(size=400), [-1, 1]) * -5
    model, peer = ours("cart", max_depth=3).fit(X, y, weights), theirs(max_depth=3).fit(X, y, weights)
    assert model.predict(X) == approx(peer.predict(X))
    assert model.feature_importances_ == approx(peer.feature_importances_)
    if ours is TreeClassifier:
        assert model.predict_proba(X) == approx(peer.predict_proba(X))


@pytest.mark.parametrize(
    "y",
    [
        np.array([10, 2, 10, 2], dtype=np.int16),
        np.array([True, False, True, False]),
        np.array(["a", "B", "a", "B"]),
        np.array([10.0, 2.0, 10.0, 2.0], dtype=np.float32),
        np.array([2**60 + 1, 2**60, 2**60 + 1, 2**60]),
        pd.Series([10, 2, 10, 2], dtype="Int64"),
        pd.Series([10, 2, 10, 2], dtype=object),
        pd.Series([True, False, True, False], dtype="boolean"),
        pd.Series(["a", "B", "a", "B"], dtype="category", index=[7, 7, 3, 1]),
    ],
)
def test_labels_come_back_as_given_and_a_tie_goes_to_the_first_of_classes(y):
    labels, X = np.asarray(y), [["p"], ["q"], ["r"], ["r"]]
    model = TreeClassifier().fit(X, y)
    assert model.classes_.tolist() == sorted(set(labels.tolist()))
    assert model.predict(X).tolist() == labels[[0, 1, 1, 1]].tolist()
    assert model.predict(X).dtype == model.classes_.dtype == labels.dtype
    assert model.predict_proba(X).tolist() == [[0, 1], [1, 0], [0.5, 0.5], [0.5, 0.5]]


def test_a_class_with_no_weight_keeps_its_column():
    model = TreeClassifier().fit([[0], [1], [2]], ["b", "c", "a"], sample_weight=[0, 1, 1])
    assert model.predict_proba([[1], [2]]).tolist() == [[0, 0, 1], [1, 0, 0]]


def test_many_whole_numbers_are_classes_and_few_are_still_amounts():
    X = np.arange(200).reshape(-1, 1)
    assert len(TreeClassifier().fit(X, X[:, 0] * 7).tree_.classes) == 200
    assert TreeRegressor(max_depth=0).fit(X, X[:, 0] % 2).predict([[3]]).tolist() == [0.5]


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        (["play", "y", "sample_weight", "play (2)"], ["play", "y", "sample_weight", "play (2)"]),
        (["a", "a", "a (2)", "a"], ["a", "a (3)", "a (2)", "a (4)"]),
        ([3, 2, 1, 0], None),
        (["1", 1, 2.5, None], None),
        (pd.MultiIndex.from_product([["a", "b"], ["c", "d"]]), None),
    ],
)
@pytest.mark.parametrize("is_named", [True, False])
def test_any_column_names_will_do(columns, names, is_named):
    X, y = x_and_y("tennis", "play")
    X.columns = columns
    before = X.copy()
    model = TreeClassifier().fit(X, y if is_named else list(y), sample_weight=np.full(14, 2))
    assert model.predict(X).tolist() == y.tolist()
    assert (model.tree_.leaves, model.n_features_in_, model.feature_importances_[1]) == (5, 4, 0)
    assert list(getattr(model, "feature_names_in_", [])) == (names or [])
    pd.testing.assert_frame_equal(X, before)


def test_numbered_columns_in_another_order_are_refused():
    X = pd.DataFrame([[0, 1], [1, 0]])
    with pytest.raises(GrowError, match="same order"):
        TreeClassifier().fit(X, [0, 1]).predict(X[[1, 0]])


@pytest.mark.parametrize(
    "convert", [pd.DataFrame.to_numpy, lambda X: X.to_numpy().tolist(), lambda X: X.astype(object)]
)
def test_numbers_among_objects_are_still_numbers(convert):
    X, y = x_and_y("penguins", "species")
    model = TreeClassifier("c45").fit(convert(X), y)
    assert [column.numeric for column in model.tree_.columns] == [dtype.kind in "if" for dtype in X.dtypes]
    assert model.predict_proba(convert(X)) == approx(TreeClassifier("c45").fit(X, y).predict_proba(X))


def test_a_search_over_a_pipeline_scores_as_a_plain_loop_does():
    X, y = x_and_y("penguins", "species")
    kept = ["island", "sex", "bill_length_mm"]
    picker = make_column_transformer(("passthrough", kept))
    search = GridSearchCV(
        make_pipeline(picker, TreeClassifier(vote_ties="first")),
        {"treeclassifier__algorithm": list(PRESETS)},
        cv=FOLDS,
    ).fit(X, y)
    frame, expected = X[kept].assign(y=y), []
    for algorithm in PRESETS:
        trees = [(grow(frame.iloc[train], "y", algorithm), test) for train, test in FOLDS.split(X)]
        expected.append(np.mean([(tree.predict(X) == y).iloc[test].mean() for tree, test in trees]))
    assert search.cv_results_["mean_test_score"] == approx(expected)


@pytest.mark.parametrize("algorithm", PRESETS)
def test_bagging_and_boosting_improve_on_one_small_tree(algorithm):
    frame = sample("penguins").dropna(subset="body_mass_g")

    def score(model, frame, target):
        X, y = frame.drop(columns=target), frame[target]
        return cross_val_score(model, X, y, cv=FOLDS, error_score="raise").mean()

    stump, whole = TreeClassifier(algorithm, max_depth=1), frame.dropna()  # AdaBoost itself refuses gaps.
    boosted = AdaBoostClassifier(stump, n_estimators=10, random_state=0)
    assert score(boosted, whole, "species") > max(score(stump, whole, "species"), 0.9)
    assert score(BaggingClassifier(TreeClassifier(algorithm), random_state=0), frame, "species") > 0.93
    regressor = TreeRegressor(algorithm)
    bagged = BaggingRegressor(regressor, random_state=0)
    assert score(bagged, frame, "body_mass_g") > score(regressor, frame, "body_mass_g")
    assert score(AdaBoostRegressor(regressor, n_estimators=5, random_state=0), whole, "body_mass_g") > 0.7


def test_weights_that_sum_to_one_count_as_rows():
    X, y = x_and_y("tennis", "play")
    model = TreeClassifier("c45").fit(X, y, sample_weight=np.full(14, 1 / 14))
    assert (model.tree_.leaves, model.tree_.root.rows) == (5, approx(14))


def test_own_splits_and_a_cross_validated_size_pass_through():
    X, y = x_and_y("tennis", "play")
    assert TreeClassifier(splits={(): Split("humidity")}).fit(X, y).tree_.root.attribute == "humidity"
    assert (
        TreeClassifier("cart", penalty="cv").fit(*x_and_y("penguins", "species")).tree_.settings.penalty > 0
    )


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (TreeClassifier(max_depth=-1), [0, 1], "max_depth must be a number"),
        (TreeClassifier("c50"), [0, 1], "algorithm must be one of"),
        (TreeClassifier(criterion="variance"), [0, 1], "use TreeRegressor"),
        (TreeClassifier(), [0.5, 1], "use TreeRegressor"),
        (TreeClassifier(), ["a", None], "no target"),
        (TreeClassifier(), ["a", np.nan], "no target"),
        (TreeClassifier(), ["a", 1], "cannot be sorted"),
        (TreeRegressor(), ["a", "b"], "use TreeClassifier"),
    ],
)
def test_bad_input_is_named(model, y, message):
    with pytest.raises(GrowError, match=message):
        model.fit([[0], [1]], y)


def test_without_scikit_learn_the_app_loads_and_the_estimators_say_what_to_install():
    script = "import sys; sys.modules['sklearn'] = None; import explorer.ui.shell, explorer.estimators"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert 'needs scikit-learn, so run pip install ".[sklearn]"' in run.stderr.splitlines()[-1]
