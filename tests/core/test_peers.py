"""Weka's and rpart's stored trees, and scikit-learn run live."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import Split, grow
from explorer.core.pruning.complexity import weakest_links
from tests.helpers import REFERENCE, SAMPLES, read_plain, sample

# The results in the reference directory for data sets that are not bundled, and their models.
REFERENCE_MODELS = {
    "id3": {"interviews": ["plain"], "mushroom": ["missing_as_value"]},
    "j48": {
        "auto_mpg__origin": ["unpruned", "pruned", "pruned_no_raising"],
        "interviews": ["unpruned", "pruned", "pruned_no_raising"],
        "mushroom": ["unpruned", "pruned", "pruned_no_raising"],
        "titanic": ["unpruned", "pruned", "pruned_no_raising"],
        "titanic__ticket_class": ["unpruned", "pruned", "pruned_no_raising"],
    },
    "rpart": {
        "auto_mpg": ["anova_depth3"],
        "interviews": ["gini_depth3", "information_depth3"],
        "mushroom": ["gini_depth3", "information_depth3"],
        "titanic": ["gini_depth3", "information_depth3"],
    },
}


def stored(peer):
    """The bundled samples' results, then those in the reference directory, which skip where it is absent."""
    results = json.loads((Path(__file__).parent / "expected" / f"{peer}.json").read_text())
    cases = [
        make_case(name, result, model)
        for name, result in results.items()
        for model in result["models"]
        if peer != "rpart" or model.endswith("depth3")
    ]
    for name, models in REFERENCE_MODELS[peer].items():
        path = REFERENCE / "expected" / f"{name}.{peer}.json"
        result = json.loads(path.read_text()) if REFERENCE.exists() else None
        cases += [make_case(name, result, model) for model in models]
    return cases


def make_case(name, result, model):
    if result is None:
        skip = pytest.mark.skip(reason="Needs the reference directory.")
        return pytest.param(name, None, model, None, id=f"{name}-{model}", marks=skip)
    table_name, expected = name.split("__")[0], result["models"][model]
    return pytest.param(table_name, result["target"], model, expected, id=f"{name}-{model}")


def load(name):
    return (
        sample(name) if (SAMPLES / f"{name}.csv").exists() else read_plain(REFERENCE / "data" / f"{name}.csv")
    )


def by_test(node):
    def key(branch):
        op = {"<": "<=", ">=": ">"}.get(branch["op"], branch["op"])
        return (
            ("==", "(missing)")
            if op == "missing"
            else (op, branch.get("value", frozenset(branch.get("values", ""))))
        )

    return {key(branch): branch["node"] for branch in node.get("branches", [])}


def count_nodes(node):
    return 1 + sum(count_nodes(branch["node"]) for branch in node.get("branches", []))


def assert_same_node(ours, theirs):
    assert ours["n"] == approx(theirs["n"])
    assert ours.get("counts") == approx(theirs.get("counts"), abs=1e-9)
    if theirs["prediction"] is not None:
        assert ours["prediction"] == approx(theirs["prediction"])


def assert_same_tree(ours, theirs):
    assert_same_node(ours, theirs)
    assert (ours.get("attribute"), ours.get("threshold")) == (
        theirs.get("attribute"),
        theirs.get("threshold"),
    )
    mine, expected = by_test(ours), by_test(theirs)
    # Weka lists an empty branch for (missing); we make one only where rows are missing.
    assert mine.keys() == {test for test, node in expected.items() if node["n"] or test[1] != "(missing)"}
    for test in mine:
        assert_same_tree(mine[test], expected[test])


@pytest.mark.parametrize(("name", "target", "model", "expected"), stored("id3"))
def test_weka_id3_up_to_its_ties(name, target, model, expected):
    frame, tie_breaks = load(name), {}

    def follow(theirs, path):
        if "attribute" in theirs:
            tree = grow(frame, target, splits=tie_breaks)
            at = tree.explain(tree.find(path))
            assert (at.ties or [at.best.attribute]) == theirs.get("tied_attributes", [theirs["attribute"]])
            assert at.best.gain == approx(theirs["gain"])
            if at.best.attribute != theirs["attribute"]:
                tie_breaks[path] = Split(theirs["attribute"])
            for (_, value), child in by_test(theirs).items():
                follow(child, (*path, (theirs["attribute"], None if value == "(missing)" else value)))

    follow(expected["tree"], ())
    assert_same_tree(grow(frame, target, splits=tie_breaks).to_dict(), expected["tree"])


@pytest.mark.parametrize(("name", "target", "model", "expected"), stored("j48"))
def test_weka_j48(name, target, model, expected):
    frame = load(name).dropna(subset=target)
    tree = grow(frame, target, "c45", prune=model != "unpruned", raising=model != "pruned_no_raising")
    assert_same_tree(tree.to_dict(), expected["tree"])
    predictions = tree.predict(frame)
    for row in expected.get("rows_with_missing", []):
        assert predictions[row["row"]] == row["prediction"]


@pytest.mark.parametrize(("name", "target", "model", "expected"), stored("rpart"))
def test_rpart_at_every_node(name, target, model, expected):
    criterion = {"gini": "gini", "information": "entropy", "anova": "variance"}[model.split("_")[0]]

    def compare(ours, theirs):
        """The number of nodes found to be the same."""
        assert_same_node(ours, theirs)
        if "attribute" not in theirs:
            assert ours.get("gain", 0) == approx(0, abs=1e-12)  # rpart stops at zero gain.
            return 1
        assert (ours["attribute"], ours["gain"]) == (theirs["attribute"], approx(theirs["gain"]))
        assert ours.get("threshold") == approx(theirs.get("threshold"))
        mine, others = by_test(ours), by_test(theirs)
        return 1 + sum(compare(mine[test], others[test]) for test in mine)

    tree = grow(load(name).dropna(), target, "cart", criterion=criterion, max_depth=3)
    assert compare(tree.to_dict(), expected["tree"]) == count_nodes(expected["tree"]) > 1


def numeric_table(seed, classes, missing):
    random = np.random.default_rng(seed)
    x = random.normal(size=(1500, 5)).astype(np.float32).astype(float)
    signal = x @ random.normal(size=5) + random.normal(size=len(x))
    x[random.random(x.shape) < missing] = np.nan
    return pd.DataFrame(x).assign(y=pd.qcut(signal, classes, labels=False) if classes else signal)


@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 2), ("entropy", 3), ("gini", 9), ("variance", 0)]
)
def test_scikit_learn_trees_and_pruning_paths(criterion, classes, missing):
    trees = pytest.importorskip("sklearn.tree")
    frame, fresh = numeric_table(1, classes, missing), numeric_table(2, classes, 0.1)
    limits = {"max_depth": 4, "min_samples_leaf": 20, "random_state": 0}  # Large leaves rule out ties.
    peer = (
        trees.DecisionTreeClassifier(criterion=criterion, **limits)
        if classes
        else trees.DecisionTreeRegressor(**limits)
    )
    x, new_x = frame.drop(columns="y").to_numpy(), fresh.drop(columns="y").to_numpy()
    tree = grow(frame, "y", "cart", criterion=criterion, max_depth=4, min_leaf=20)

    def compare(ours, index):
        assert (ours["n"], ours["impurity"]) == (theirs.n_node_samples[index], approx(theirs.impurity[index]))
        assert ("attribute" in ours) == (theirs.children_left[index] > 0)
        if "attribute" in ours:
            assert ours["attribute"] == str(theirs.feature[index])
            assert ours.get("threshold", np.inf) == approx(theirs.threshold[index], abs=1e-6)
            compare(ours["branches"][0]["node"], theirs.children_left[index])
            compare(ours["branches"][1]["node"], theirs.children_right[index])

    theirs = peer.fit(x, frame.y).tree_
    compare(tree.to_dict(), 0)
    path = peer.cost_complexity_pruning_path(x, frame.y)
    assert weakest_links(tree).penalty == approx(path.ccp_alphas[1:])
    for penalty in path.ccp_alphas[::3] * 1.0001:
        pruned = grow(
            frame,
            "y",
            "cart",
            criterion=criterion,
            max_depth=4,
            min_leaf=20,
            penalty=penalty,
            vote_ties="alphabetical",
        )
        peer.set_params(ccp_alpha=penalty).fit(x, frame.y)
        assert pruned.leaves == peer.get_n_leaves()
        assert pruned.predict(fresh) == approx(peer.predict(new_x))


@pytest.mark.parametrize("name", ["iris", "diabetes"])
def test_scikit_learn_finds_no_better_split_at_any_node_of_a_full_tree(name):
    trees, frame = pytest.importorskip("sklearn.tree"), sample(name)
    tree = grow(frame, frame.columns[-1], "cart")
    for node in tree.steps[::3]:
        rows = frame.iloc[tree.rows_at(node).row]
        kind = trees.DecisionTreeRegressor if tree.regression else trees.DecisionTreeClassifier
        stump = kind(max_depth=1).fit(rows.iloc[:, :-1], rows.iloc[:, -1]).tree_
        remainder = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
        assert tree.splits.gain[node] == approx(stump.impurity[0] - remainder, abs=1e-7)
