"""An imported tree against the scikit-learn model that it came from."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    ExtraTreeClassifier,
    ExtraTreeRegressor,
)

from explorer.core import GrowError, Reason
from explorer.estimators import TreeClassifier, from_sklearn
from explorer.render import to_html, to_svg
from explorer.render.charts.bars import bar_rows
from explorer.render.style import Style
from explorer.render.text.splits import node_sentence
from tests.helpers import sample

MODELS = [
    DecisionTreeClassifier(),
    DecisionTreeClassifier(criterion="entropy", max_features=1),
    DecisionTreeClassifier(criterion="log_loss", max_leaf_nodes=7),
    DecisionTreeClassifier(ccp_alpha=0.01, min_samples_leaf=0.03),
    DecisionTreeClassifier(class_weight="balanced", max_depth=4),
    DecisionTreeClassifier(class_weight={10: 3, 2: 0.1, 7: 0}),
    ExtraTreeClassifier(min_samples_split=5),
    DecisionTreeRegressor(),
    DecisionTreeRegressor(max_leaf_nodes=9, min_samples_leaf=3),
    ExtraTreeRegressor(max_features=2),
]


def numbers(seed, rows=120, gaps=0.0):
    """With ties, values that float32 rounds, and values that it merges."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "tenths": random.integers(0, 30, rows) / 10,
            "normal": random.normal(size=rows),
            "large": 2.0**24 + random.integers(0, 12, rows),
            "flag": random.integers(0, 2, rows) * 1.0,
        }
    )
    y = np.array([10, 2, 7])[((X.tenths + X.normal + X.large % 5) // 2 % 3).astype(int)]
    return X.mask(random.random(X.shape) < gaps), y


def probes(model, X):
    """The rows again, with cells moved to just beside each threshold, or emptied."""
    random, nodes = np.random.default_rng(0), model.tree_
    cells = np.tile(X.to_numpy(dtype=float), (20, 1))
    for column in np.unique(nodes.feature[nodes.feature >= 0]):
        thresholds = nodes.threshold[(nodes.feature == column) & np.isfinite(nodes.threshold)]
        step = np.spacing(thresholds.astype(np.float32)).astype(float)
        near = np.concatenate([thresholds + quarters * step / 4 for quarters in range(-4, 5)] + [[np.nan]])
        near = np.concatenate([near, np.nextafter(near, np.inf), np.nextafter(near, -np.inf)])
        moved = random.random(len(cells)) < 0.4
        cells[moved, column] = random.choice(near, moved.sum())
    cells[random.random(cells.shape) < 0.05] = np.nan
    return pd.DataFrame(cells, columns=X.columns)


def paired_nodes(tree, model):
    nodes, waiting = model.tree_, [(tree.root, 0)]
    while waiting:
        ours, theirs = waiting.pop()
        yield ours, theirs
        if nodes.children_left[theirs] >= 0:
            below = nodes.children_left[theirs], nodes.children_right[theirs]
            waiting += zip(ours.children, below, strict=True)


def assert_same_tree(tree, model, X):
    nodes = model.tree_
    assert tree.nodes == nodes.node_count
    for ours, theirs in paired_nodes(tree, model):
        assert ours.rows == approx(nodes.weighted_n_node_samples[theirs])
        if not ours.is_leaf:
            assert ours.attribute == str(X.columns[nodes.feature[theirs]])
            assert getattr(ours.split, "value", np.inf) == approx(nodes.threshold[theirs], rel=2e-7)
    rows = pd.concat([X, probes(model, X)])
    given = rows if hasattr(model, "feature_names_in_") else rows.to_numpy()
    if is_classifier(model):
        assert np.allclose(tree.predict_proba(rows), model.predict_proba(given), rtol=0, atol=1e-12)
        assert np.array_equal(np.sort(tree.predict_proba(X).columns), tree.predict_proba(X).columns)
        places = tree.predict_proba(X).columns.get_indexer(tree.predict(rows))
        assert np.array_equal(model.classes_[places], model.predict(given))
    else:
        assert np.array_equal(tree.predict(rows), model.predict(given))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_it_keeps_every_split_and_answer(model, seed):
    X, y = numbers(seed, gaps=0.15 * (seed % 2))
    weights = np.random.default_rng(seed).choice([0, 0.1, 1, 2.5], len(y)) if seed % 3 == 2 else None
    model = clone(model).set_params(random_state=seed).fit(X, y, weights)
    frame = X.assign(y=y, w=weights, note="unused").iloc[::-1, ::-1]
    tree = from_sklearn(model, frame, "y", weight=None if weights is None else "w")
    assert_same_tree(tree, model, X)
    assert np.array_equal(tree.predict(X), model.predict(X))


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_the_arithmetic_is_the_models(model):
    X, y = numbers(0)
    model = clone(model).set_params(random_state=0).fit(X, y)
    tree, nodes = from_sklearn(model, X.assign(y=y), "y"), model.tree_
    assert tree.importances.to_numpy() == approx(model.feature_importances_)
    cost = nodes.impurity * nodes.weighted_n_node_samples
    for ours, theirs in paired_nodes(tree, model):
        if not ours.is_leaf:
            fall = cost[theirs] - cost[nodes.children_left[theirs]] - cost[nodes.children_right[theirs]]
            assert ours.explain().chosen.gain == approx(fall / ours.rows, abs=1e-9)
    assert tree.to_dict()["gain"] == approx(tree.explain().chosen.gain)


def test_the_arithmetic_sends_missing_rows_where_the_model_does():
    X, y = numbers(1, gaps=0.3)
    model = ExtraTreeClassifier(random_state=0, max_depth=5).fit(X, y)
    tree = from_sklearn(model, X.assign(y=y), "y")
    for ours, theirs in paired_nodes(tree, model):
        if not ours.is_leaf:
            children = [model.tree_.children_left[theirs], model.tree_.children_right[theirs]]
            sizes = ours.explain().chosen.working.branches.weight
            assert sizes.tolist() == model.tree_.n_node_samples[children].tolist()


def test_a_branch_mentions_missing_values_only_where_some_took_it():
    frame = pd.DataFrame({"x": [1, 1, 1, 2, 3, np.nan], "y": list("aaabca")})
    tree = from_sklearn(DecisionTreeClassifier().fit(frame[["x"]], frame.y), frame, "y")
    labels = [tree.node(node).condition.label() for node in range(1, tree.nodes)]
    assert labels == ["<= 1.5 or missing", "> 1.5", "<= 2.5", "> 2.5"]


def test_a_vote_that_rounding_settled_keeps_the_models_answer():
    frame = pd.DataFrame({"x": 0, "y": ["a", "b", "b"], "w": [0.3, 0.1, 0.2]})  # 0.1 + 0.2 > 0.3
    model = DecisionTreeClassifier().fit(frame[["x"]], frame.y, frame.w)
    tree = from_sklearn(model, frame, "y", weight="w")
    assert tree.predict(frame).tolist() == model.predict(frame[["x"]]).tolist() == ["b"] * 3
    assert "goes to the model's own answer" in sentence(tree.root)


def test_a_model_fitted_on_arrays_takes_the_tables_names():
    X, y = numbers(0)
    X = X.assign(flag=X.flag == 1).set_axis([3, "b", 0, "d"], axis="columns")
    model = DecisionTreeClassifier(random_state=0).fit(X.to_numpy(dtype=float), y == 2)
    tree = from_sklearn(model, X.assign(y=y == 2), "y")
    assert_same_tree(tree, model, X.astype(float))
    assert tree.predict(X).tolist() == (y == 2).tolist()


@pytest.mark.parametrize("weight", [None, "w"])
@pytest.mark.parametrize(
    "forest",
    [
        RandomForestClassifier(),
        RandomForestClassifier(class_weight="balanced", max_samples=0.5),
        RandomForestClassifier(class_weight="balanced_subsample"),
        RandomForestClassifier(class_weight={10: 1, 2: 4, 7: 1}, bootstrap=False),
        RandomForestRegressor(),
        ExtraTreesRegressor(),
    ],
    ids=repr,
)
def test_one_tree_of_a_forest(forest, weight):
    X, y = numbers(3)
    frame = X.assign(y=y, w=np.arange(len(y)) % 3 + 0.5)
    forest = clone(forest).set_params(n_estimators=3, random_state=0)
    forest.fit(X, y, frame.w if weight else None)
    tree = from_sklearn(forest, frame, "y", weight=weight, index=2)
    assert_same_tree(tree, forest.estimators_[2], X)
    assert tree.regression or tree.classes == ["2", "7", "10"]


def test_a_search_over_a_pipeline_gives_a_tree_of_the_transformed_columns():
    frame = sample("penguins").dropna()
    encoder = make_column_transformer(
        (OneHotEncoder(), ["island", "sex"]),
        (StandardScaler(), ["flipper_length_mm"]),
        ("passthrough", ["bill_length_mm"]),
        verbose_feature_names_out=False,
        sparse_threshold=1,
    )
    pipeline = make_pipeline(encoder, DecisionTreeClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [1, 3]}, cv=2)
    search.fit(frame.drop(columns="species"), frame.species)
    tree = from_sklearn(search, frame, "species")
    names = [column.name for column in tree.columns]
    assert names[0] == "island_Biscoe"
    assert names[-2:] == ["flipper_length_mm (transformed)", "bill_length_mm"]
    encoded = pd.DataFrame(search.best_estimator_[0].transform(frame).toarray(), columns=names)
    assert tree.predict(encoded).tolist() == search.predict(frame).tolist()
    with pytest.raises(GrowError, match="no such column"):
        tree.predict(frame)


@pytest.mark.parametrize(
    ("steps", "name"),
    [([], "tenths"), (["passthrough"], "tenths"), ([FunctionTransformer(np.negative)], "x0")],
)
def test_pipelines_fitted_on_arrays(steps, name):
    X, y = numbers(0)
    pipeline = make_pipeline(*steps, DecisionTreeRegressor(random_state=0)).fit(X.to_numpy(), y)
    tree = from_sklearn(pipeline, X.assign(y=y), "y")
    assert (tree.nodes, tree.columns[0].name) == (pipeline[-1].tree_.node_count, name)


def test_a_numbered_column_is_renamed_only_if_the_pipeline_changes_it():
    X, y = numbers(0)
    X.columns = range(4)
    encoder = make_column_transformer(
        (StandardScaler(), [0]), remainder="passthrough", verbose_feature_names_out=False
    )
    pipeline = make_pipeline(encoder, DecisionTreeRegressor()).fit(X, y)
    tree = from_sklearn(pipeline, X.assign(y=y), "y")
    assert [column.key for column in tree.columns] == ["0 (transformed)", 1, 2, 3]


def test_its_splits_meet_only_rivals_that_its_limits_allow():
    X, y = numbers(0)
    model = DecisionTreeClassifier(min_samples_leaf=0.06, max_depth=3, random_state=0).fit(X, y)
    tree = from_sklearn(model, X.assign(y=y), "y")
    statuses = {tree.node_of_step(step).explain().chosen.status for step in range(tree.step_count)}
    assert statuses <= {"best", "tied"}
    assert "the depth limit is 3" in sentence(tree.node(tree.nodes - 1))


def sentence(node):
    return node_sentence(node.explain(), Style.of(node.tree))


def stump_on(column, frame):
    """A stump that may look at one column, with the first seed that has it look at this one."""
    X = frame.drop(columns="y")
    stumps = (DecisionTreeClassifier(max_leaf_nodes=2, max_features=1, random_state=n) for n in range(50))
    fitted = (stump.fit(X, frame.y) for stump in stumps)
    return from_sklearn(next(m for m in fitted if X.columns[m.tree_.feature[0]] == column), frame, "y")


def test_the_words_say_who_chose_a_split_and_how_it_compares():
    frame = pd.DataFrame({"good": [0, 0, 1, 1], "weak": [0, 0, 0, 1], "y": list("aabb")})
    chose = "The imported model chose {}, with gain {}, so the 4 rows split at 0.5. "
    assert sentence(stump_on("good", frame).root) == chose.format("good", "0.500") + "No split scores higher."

    weak = stump_on("weak", frame)
    assert sentence(weak.root) == chose.format("weak", "0.167") + "The best split is on good, with 0.500."
    assert sentence(weak.node(1)).endswith("It stops because the imported model has a leaf here.")
    bars = bar_rows(weak.explain(), None, Style.of(weak))
    assert [bar["attribute"] for bar in bars] == ["good", "weak"]

    for name, other in [("good", "twin"), ("twin", "good")]:
        tied = stump_on(name, frame.assign(twin=frame.good))
        assert (
            sentence(tied.root) == chose.format(name, "0.500") + f"It ties with {other} for the highest gain."
        )
        assert "first column" not in tied.explain()._repr_html_()


def test_a_threshold_that_is_not_its_columns_best_is_said_to_be_so():
    frame = pd.DataFrame({"x": range(100), "y": [0] * 50 + [1] * 50})
    tree = from_sklearn(ExtraTreeClassifier(random_state=0).fit(frame[["x"]], frame.y), frame, "y")
    assert sentence(tree.root).endswith("The best split is on x at 49.5, with 0.500.")


@pytest.mark.parametrize("model", [MODELS[3], MODELS[5], MODELS[-1]], ids=repr)
def test_it_can_be_drawn_stepped_and_cut(model):
    X, y = numbers(1, rows=40, gaps=0.1)
    tree = from_sklearn(clone(model).set_params(random_state=0).fit(X, y), X.assign(y=y), "y")
    assert "The imported model chose" in to_svg(tree, step=1)
    assert to_html(tree).startswith("<!doctype html>")
    stump = tree.cut(tree.depths >= 1, Reason.MAX_DEPTH)
    assert set(stump.predict(X).astype(str)) == {str(child.answer) for child in tree.root.children}


X, Y = numbers(0)
FRAME = X.assign(y=Y)
FOREST = RandomForestClassifier(2, random_state=0).fit(X, Y)
CLASSIFIER, REGRESSOR = DecisionTreeClassifier(max_depth=3).fit(X, Y), DecisionTreeRegressor().fit(X, Y)
OTHER_ROWS = "not the rows that the model was fitted on: "


@pytest.mark.parametrize(
    ("model", "frame", "message"),
    [
        (DecisionTreeClassifier(), FRAME, "not fitted yet"),
        (make_pipeline(StandardScaler(), DecisionTreeClassifier()), FRAME, "not fitted yet"),
        (LogisticRegression(), FRAME, "not a LogisticRegression"),
        (TreeClassifier(), FRAME, "already a Tree"),
        (GridSearchCV(CLASSIFIER, {}, refit=False).fit(X, Y), FRAME, "refit=False"),
        (DecisionTreeRegressor().fit(X, np.c_[Y, Y]), FRAME, "2 outputs"),
        (DecisionTreeRegressor(criterion="absolute_error").fit(X, Y), FRAME, "criterion is absolute_error"),
        (DecisionTreeRegressor(criterion="poisson").fit(X, Y), FRAME, "criterion is poisson"),
        (DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]).fit(X, Y), FRAME, "monotonic"),
        (DecisionTreeClassifier().fit(X.to_numpy(), Y), FRAME.assign(more=1), "4 unnamed columns"),
        (DecisionTreeClassifier().fit(X.to_numpy(), Y), FRAME.iloc[:, ::-1], OTHER_ROWS),
        (DecisionTreeClassifier().fit(X, Y, np.full(len(Y), 2)), FRAME, "weight="),
        (FOREST, FRAME, "from 0 to 1"),
        (FOREST.estimators_[0], FRAME, "give the forest and index="),
        (CLASSIFIER, FRAME.to_numpy(), "must be a pandas DataFrame"),
        (CLASSIFIER, X, "no column called y"),
        (CLASSIFIER, FRAME.drop(columns="flag"), "fitted on flag"),
        (CLASSIFIER, FRAME.assign(flag="on"), "flag must hold numbers"),
        (CLASSIFIER, FRAME.assign(y="cat"), "holds cat, which is not among the model's classes"),
        (CLASSIFIER, FRAME.assign(y=FRAME.y.shift()), "some have no y"),
        (CLASSIFIER, FRAME[1:], OTHER_ROWS + "its node 0 holds 120 rows, and gets 119"),
        (CLASSIFIER, FRAME.assign(y=Y[::-1]), OTHER_ROWS + ".*class shares"),
        (REGRESSOR, FRAME.assign(y=Y + 1e-6), OTHER_ROWS + ".*mean"),
        (REGRESSOR, FRAME.assign(tenths=0, normal=0, large=0, flag=0), OTHER_ROWS),
    ],
)
def test_it_refuses_what_it_cannot_keep(model, frame, message):
    with pytest.raises(GrowError, match=message):
        from_sklearn(model, frame, "y")


def test_a_threshold_that_is_not_a_number_is_refused():
    model = clone(CLASSIFIER).fit(X, Y)
    model.tree_.threshold[0] = np.nan
    with pytest.raises(GrowError, match=OTHER_ROWS):
        from_sklearn(model, FRAME, "y")


@pytest.mark.parametrize("frame", [FRAME[:50], FRAME[::-1]])
def test_a_forest_needs_its_rows_in_order(frame):
    with pytest.raises(GrowError, match=OTHER_ROWS):
        from_sklearn(FOREST, frame, "y", index=0)


@pytest.mark.skipif("categorical_features" not in CLASSIFIER.get_params(), reason="New in scikit-learn 1.10")
def test_scikit_learns_own_groups_of_categories_are_refused():
    model = DecisionTreeRegressor(categorical_features=["flag"]).fit(X, Y)
    with pytest.raises(GrowError, match="categorical_features"):
        from_sklearn(model, FRAME, "y")
