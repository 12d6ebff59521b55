"""The best size, reduced-error pruning, depth limits and voting, against the slow and plain ways."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

from explorer.core import GrowError, Split, grow, growth
from explorer.core.evaluation import stages
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.outcome import evaluate
from explorer.core.evaluation.sampling import partition, resamples, smaller_samples, split_rows
from explorer.core.evaluation.voting import losses_of_the_vote
from explorer.core.growth import grower
from explorer.core.pruning import best_size, reduced_error
from explorer.core.pruning.complexity import weakest_links
from explorer.core.pruning.path import penalties_of
from explorer.core.speed import together
from explorer.render.exports.python_code import to_python
from tests.benchmarks.tables import churn_table
from tests.helpers import random_table, rounded, sample, table

ALGORITHMS = ["id3", "c45", "cart"]


def halves(seed, **options):
    """Rows to grow on and rows to test on, with counts. Every third table is a regression."""
    frame = random_table(seed, classes=None if seed % 3 else 0, rows=90, **options)
    frame.insert(0, "n", np.random.default_rng(seed).integers(1, 4, len(frame)))
    return frame[:55], frame[55:]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(9))
def test_one_walk_gives_the_loss_of_each_pruned_tree(algorithm, seed, monkeypatch):
    monkeypatch.setattr(stages, "VISITS_AT_ONCE", 150)  # So that the rows take several batches.
    training, test = halves(seed)
    tree = grow(training, "y", algorithm, weight="n")
    links, cases = weakest_links(tree), Cases.of_frame(tree, test, "n")
    penalties = [0, *penalties_of(links)[::3]]
    expected = [evaluate(links.pruned(penalty), test, "n").loss for penalty in penalties]
    assert stages.losses_by_penalty(links, penalties, cases).total == approx(expected)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(6))
def test_one_walk_gives_the_loss_at_each_depth_limit(algorithm, seed):
    training, test = halves(seed)
    options = {"weight": "n", "prune": False, "collapse": False}
    tree, depths = grow(training, "y", algorithm, **options), [0, 1, 2, 4]
    regrown = [grow(training, "y", algorithm, max_depth=depth, **options) for depth in depths]
    losses = stages.losses_by_depth(tree, depths, Cases.of_frame(tree, test, "n"))
    assert losses.total == approx([evaluate(other, test, "n").loss for other in regrown])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_subset_grows_the_tree_that_its_own_table_would(algorithm):
    frame = sample("cars").select_dtypes("number")
    whole = grow(frame, "mpg", algorithm, max_depth=5)
    [(weights, _)] = partition(whole.data, [0.5], seed=3)
    expected = grow(frame[weights > 0], "mpg", algorithm, max_depth=5).to_dict()
    assert grower(whole.settings)(whole.data.subset(weights)).to_dict() == rounded(expected)


def test_the_size_is_the_smallest_within_one_standard_error_by_scikit_learns_trees():
    random = np.random.default_rng(5)
    x = random.choice(100_000, 150, replace=False)[:, None] / 4
    frame = pd.DataFrame({"x": x[:, 0], "y": np.sin(x[:, 0] / 3000) + random.normal(0, 0.5, 150)})
    full = grow(frame, "y", "cart")
    penalties = [0, *penalties_of(weakest_links(full))]
    losses = np.zeros((len(penalties), len(frame)))
    for training, test in split_rows(full, frame, None, [0.1] * 10, best_size.SEED):
        for place, penalty in enumerate(penalties):
            peer = DecisionTreeRegressor(ccp_alpha=penalty).fit(x[training.index], training.y)
            losses[place, test.index] = (peer.predict(x[test.index]) - test.y) ** 2
    means = losses.mean(axis=1)
    limit = means.min() + losses[means.argmin()].std() / np.sqrt(len(frame))
    expected = max(penalty for penalty, mean in zip(penalties, means, strict=True) if mean <= limit)

    assert expected > penalties[means.argmin()]  # So the rule matters here.
    assert best_size.choose_size(full, grower(full.settings)).mean_loss == approx(means)
    tree = grow(frame, "y", "cart", penalty="cv")
    assert tree.settings.penalty == expected
    assert tree.leaves == DecisionTreeRegressor(ccp_alpha=expected).fit(x, frame.y).get_n_leaves()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_noisy_table_gets_a_small_tree_that_beats_the_full_one(algorithm):
    frame, new = (churn_table(rows, seed).drop(columns="customer") for rows, seed in ((2500, 0), (4000, 1)))
    full, tree = grow(frame, "churn", algorithm), grow(frame, "churn", algorithm, penalty="cv")
    assert tree.leaves < 20 < 80 < full.leaves
    assert evaluate(tree, new).error < evaluate(full, new).error
    assert grow(frame, "churn", algorithm, penalty=tree.settings.penalty).to_dict() == tree.to_dict()
    exec(to_python(tree), exported := {})
    assert [exported["predict"](row) for row in new.to_dict("records")] == list(tree.predict(new))


def test_counts_choose_the_size_that_their_rows_would():
    counted = churn_table(3000).groupby(["contract", "internet", "payment", "churn"]).size()
    lines = counted.rename("n").reset_index()
    rows = lines.loc[lines.index.repeat(lines.n)].drop(columns="n")
    expected = grow(rows, "churn", "cart", penalty="cv").to_dict()
    assert grow(lines, "churn", "cart", weight="n", penalty="cv").to_dict() == rounded(expected)


def test_the_scale_of_fractional_weights_does_not_change_the_size():
    frame = churn_table(2000).drop(columns="customer")
    expected = grow(frame, "churn", "cart", penalty="cv").leaves
    assert grow(frame.assign(n=2**-11), "churn", "cart", weight="n", penalty="cv").leaves == expected > 1


@pytest.mark.parametrize(("large_from", "trees"), [(501, 11), (500, 2)])
def test_a_large_table_takes_one_hold_out_and_any_is_encoded_once(large_from, trees, monkeypatch):
    calls = Counter()
    for name in ("encode", "grow_greedily"):
        real = getattr(growth, name)
        monkeypatch.setattr(growth, name, lambda *a, name=name, real=real: calls.update([name]) or real(*a))
    monkeypatch.setattr(together, "MOST_CELLS", 0)
    monkeypatch.setattr(best_size, "LARGE_LINES", large_from)
    grow(churn_table(500).drop(columns="customer"), "churn", penalty="cv")
    assert calls == {"encode": 1, "grow_greedily": trees}


@pytest.mark.parametrize("options", [{}, {"algorithm": "cart"}, {"missing": "fractional", "min_leaf": 2}])
@pytest.mark.parametrize("seed", range(12))
def test_trees_grown_together_are_those_grown_apart(options, seed):
    frame, _ = halves(seed)
    full = grow(frame, "y", weight="n" if seed % 2 else None, **options)
    rests = [rest for rest, _ in partition(full.data, [0.25] * 4, seed)]
    apart = [grower(full.settings)(full.data.subset(rest)).to_dict() for rest in rests]
    assert [tree.to_dict() for tree in together.grow_together(full, rests)] == rounded(apart)


@pytest.mark.parametrize("target", ["churn", "monthly charges"])
def test_growing_together_changes_no_loss_on_a_table_large_enough_for_threads(target, monkeypatch):
    full = grow(churn_table(4000).drop(columns="customer"), target, "cart", min_leaf=5)
    losses = best_size.choose_size(full, grower(full.settings)).mean_loss
    monkeypatch.setattr(together, "MOST_CELLS", 0)
    assert losses == approx(best_size.choose_size(full, grower(full.settings)).mean_loss)


@pytest.mark.parametrize(
    "options", [{"algorithm": "c45"}, {"threshold": "value"}, {"splits": {(): Split("temp")}}]
)
def test_trees_that_need_a_table_of_their_own_are_grown_apart(options):
    assert together.can_grow_together(grow(sample("tennis"), "play"))
    assert not together.can_grow_together(grow(sample("tennis"), "play", **options))


def test_cross_validation_keeps_own_splits_and_takes_tiny_tables():
    assert grow(sample("tennis"), "play", penalty="cv", splits={(): Split("temp")}).root.attribute == "temp"
    assert grow(table("a,y / p,u"), "y", penalty="cv").leaves == 1
    assert grow(table("a,y / p,u / q,v"), "y", penalty="cv").leaves == 1
    assert grow(sample("tennis"), "play", penalty="cv", prune=False).leaves == 5
    with pytest.raises(GrowError, match="or \"cv\", not 'best'"):
        grow(sample("tennis"), "play", penalty="best")


def branches_for(node, cell, divides):
    """Where a cell goes in the nested format, as (branch, share). None at all if it stops here."""
    branches = [branch for branch in node["branches"] if branch["node"]["n"]]
    if not pd.isna(cell):
        tests = {
            "==": lambda branch: cell == branch["value"],
            "in": lambda branch: cell in branch["values"],
            "<=": lambda branch: cell <= node["threshold"],
            ">": lambda branch: cell > node["threshold"],
            "known": lambda branch: True,
            "missing": lambda branch: False,
        }
        return [(branch, 1) for branch in branches if tests[branch["op"]](branch)]
    if divides:
        return [(branch, branch["node"]["n"] / node["n"]) for branch in branches]
    if "missing_branch" in node:
        return [(branches[node["missing_branch"]], 1)]
    return [(branch, 1) for branch in branches if branch["op"] == "missing"]


def pruned_plainly(node, rows, divides):
    """Quinlan's recursion. Gives the pruned node's shape and its loss on the (row, weight) pairs."""

    def loss(pairs):
        answer = node["prediction"]
        if isinstance(answer, str):
            return sum(weight for row, weight in pairs if row["y"] != answer)
        return sum(weight * (row["y"] - answer) ** 2 for row, weight in pairs)

    if "branches" not in node:
        return "leaf", loss(rows)
    ways = [(row, weight, branches_for(node, row[node["attribute"]], divides)) for row, weight in rows]
    shapes, as_subtree = [], loss([(row, weight) for row, weight, way in ways if not way])
    for branch in node["branches"]:
        below = [(row, weight * share) for row, weight, way in ways for b, share in way if b is branch]
        shape, its_loss = pruned_plainly(branch["node"], below, divides)
        shapes.append(shape)
        as_subtree += its_loss
    return ("leaf", loss(rows)) if loss(rows) <= as_subtree + 1e-11 else (shapes, as_subtree)


def shape_of(node):
    return [shape_of(branch["node"]) for branch in node["branches"]] if "branches" in node else "leaf"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(24))
def test_reduced_error_pruning_is_the_plain_recursion(algorithm, seed):
    training, pruning = halves(seed)
    tree = grow(training, "y", algorithm, weight="n", prune=False)
    pairs = [(row, row["n"]) for row in pruning.to_dict("records")]
    shape, loss = pruned_plainly(tree.to_dict(), pairs, divides=algorithm == "c45")
    result = reduced_error.prune_by_errors(tree, Cases.of_frame(tree, pruning, "n"))
    assert shape_of(result.pruned.to_dict()) == shape
    root = result.at(result.pruned.root)
    assert (root.rows, min(root.as_leaf, root.as_subtree)) == approx((pruning.n.sum(), loss))


def test_the_pruning_rows_are_a_third_and_have_no_say_in_growth():
    full = grow(sample("iris"), "species", splits={(): Split("sepal_width")})
    result = reduced_error.grow_and_prune(full, grower(full.settings, {(): Split("sepal_width")}))
    assert (result.grown.root.rows, result.pruning_rows) == (100, 50)
    assert result.pruned.root.attribute == "sepal_width"
    one_row = grow(table("a,y / p,u"), "y")
    with pytest.raises(GrowError, match="one row to grow on and one to prune with"):
        reduced_error.grow_and_prune(one_row, grower(one_row.settings))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("seed", range(6))
def test_the_vote_is_the_plain_majority_or_mean(algorithm, seed):
    training, test = halves(seed)
    whole = grow(training, "y", algorithm, weight="n", vote_ties="alphabetical")
    trees = list(map(grower(whole.settings), resamples(whole, 6, seed)))
    ballots, expected = np.array([tree.predict(test) for tree in trees]), []
    for count in range(1, 7):
        if whole.regression:
            expected.append(((ballots[:count].mean(axis=0) - test.y) ** 2 * test.n).sum())
        else:
            winners = [max(sorted(votes), key=list(votes).count) for votes in ballots[:count].T]
            expected.append(test.n[test.y != winners].sum())
    assert list(losses_of_the_vote(trees, Cases.of_frame(whole, test, "n"))) == approx(expected)


def test_a_resample_is_as_large_as_the_table_and_holds_63_percent_of_its_rows():
    tree = grow(churn_table(5000), "churn", max_depth=0)
    first, second = resamples(tree, 2, seed=1)
    assert first.total_weight == second.total_weight == 5000
    assert len(first.target) / 5000 == approx(1 - 1 / np.e, abs=0.02)
    assert set(first.positions) != set(second.positions)
    assert set(first.positions) == set(next(resamples(tree, 1, seed=1)).positions)


def test_smaller_samples_are_nested_and_count_rows_rather_than_lines():
    tree = grow(sample("iris"), "species")
    small, large = smaller_samples(tree, [0.1, 0.5], seed=1)
    assert (small.total_weight, large.total_weight) == (15, 75)
    assert set(small.positions) < set(large.positions)
    counted = grow(table("a,n,y / p,60,u / q,40,v"), "y", weight="n")
    assert next(smaller_samples(counted, [0.25], seed=1)).total_weight == 25
