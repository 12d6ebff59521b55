import numpy as np
import pytest
from pytest import approx

from explorer.core import grow
from explorer.core.pruning.complexity import weakest_links
from tests.core import oracle
from tests.helpers import random_table, rounded

ALGORITHMS = ["id3", "c45", "cart"]
RULES = [(a, c) for a in ("id3", "cart") for c in ("entropy", "gini", "error", "variance")] + [
    ("id3", "gain_ratio")
]


@pytest.mark.parametrize(("algorithm", "criterion"), RULES)
@pytest.mark.parametrize("seed", range(14))
def test_every_node_makes_the_brute_force_choice(algorithm, criterion, seed):
    frame = random_table(seed, classes=0 if criterion == "variance" else None)
    min_leaf = 3 * (algorithm == "id3" and seed % 4 == 0)
    tree = grow(frame, "y", algorithm, criterion=criterion, min_leaf=min_leaf)
    routed = oracle.route(tree.to_dict(), oracle.records(frame))
    assert len(routed) == tree.nodes
    for index, (node, rows) in enumerate(routed):
        assert node["n"] == len(rows)
        assert node["impurity"] == approx(oracle.impurity(rows, criterion), abs=1e-9)
        scores = {
            a: oracle.best_score(rows, a, criterion, algorithm == "cart", min_leaf)
            for a in frame.columns[:-1]
        }
        scores = {attribute: score for attribute, score in scores.items() if score is not None}
        explained = {c.attribute: c.score for c in tree.explain(index).candidates if c.usable}
        assert explained == approx(scores, abs=1e-9)
        if not scores or len({row["y"] for row in rows}) == 1:
            assert "attribute" not in node
            continue
        tied = [attribute for attribute, score in scores.items() if score > max(scores.values()) - 1e-11]
        assert node.get("tied_attributes", [node["attribute"]]) == tied
        assert node["attribute"] == tied[0]
        parts = [below for child, below in routed if any(child is b["node"] for b in node["branches"])]
        assert node["gain"] == approx(oracle.gain(rows, parts, criterion), abs=1e-9)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(12))
def test_explain_agrees_with_the_tree_and_with_its_own_arithmetic(algorithm, seed):
    tree = grow(random_table(seed, classes=0 if seed % 4 == 0 else None), "y", algorithm, prune=False)
    for node in map(tree.node, tree.steps):
        explanation = node.explain()
        best = explanation.best
        assert (best.attribute, best.gain) == (node.attribute, approx(tree.splits.gain[node.index]))
        for place, child in enumerate(node.children):
            assert best.working.label(place) == child.condition.label()
            assert best.working.branches.weight[place] == approx(child.rows * best.working.known_share)
        for candidate in explanation.candidates:
            if working := candidate.working:
                worked = working.known_share * working.fall - candidate.penalty
                assert candidate.gain == approx(worked, abs=1e-9)
            if candidate.usable and candidate.threshold is not None:
                assert candidate.threshold_gains()[1].max() - candidate.penalty == approx(
                    candidate.gain, abs=1e-6
                )


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(20))
def test_a_count_column_equals_repeated_rows_and_weight_is_conserved(algorithm, seed):
    frame = random_table(seed, classes=0 if seed % 4 == 0 else None)
    counts = np.random.default_rng(seed).integers(0, 5, len(frame))
    counts[0] = 1
    tree = grow(frame.assign(n=counts), "y", algorithm, weight="n")
    assert tree.to_dict() == rounded(grow(frame.loc[frame.index.repeat(counts)], "y", algorithm).to_dict())
    assert tree.summary.weight[0] == counts.sum()
    for node in tree.steps:
        assert tree.summary.sums[:, tree.child_range(node)].sum(axis=1) == approx(tree.summary.sums[:, node])


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize("seed", range(10))
def test_predictions_follow_the_written_tree(algorithm, seed):
    frame = random_table(seed, missing=0.15, rows=90)
    tree = grow(frame[:40], "y", algorithm)
    rows = [row | {"place": place} for place, row in enumerate(oracle.records(frame))]
    expected = {
        row["place"]: node["prediction"] for node, held in oracle.route(tree.to_dict(), rows) for row in held
    }
    assert list(tree.predict(frame)) == [expected[place] for place in range(len(frame))]


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize("seed", range(8))
def test_cost_complexity_trees_nest_and_each_is_the_cheapest(algorithm, seed):
    frame = random_table(seed, rows=60)
    full = grow(frame, "y", algorithm)

    def cheapest(node, penalty):
        as_leaf = node["impurity"] * node["n"] / len(frame) + penalty
        below = [cheapest(b["node"], penalty) for b in node.get("branches", []) if b["node"]["n"]]
        return min(as_leaf, sum(below)) if below else as_leaf

    larger = {full.node(node).path for node in range(full.nodes)}
    for penalty in weakest_links(full).penalty * 1.001 + 1e-9:
        tree = grow(frame, "y", algorithm, penalty=penalty)
        assert tree.cost[tree.is_leaf].sum() + penalty * tree.leaves == approx(
            cheapest(full.to_dict(), penalty)
        )
        paths = {tree.node(node).path for node in range(tree.nodes)}
        assert paths <= larger
        larger = paths
    assert larger == {()}
