import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import GrowError, grow
from explorer.core.evaluation.outcome import evaluate, training_error
from explorer.core.evaluation.sampling import fold_shares, split_rows
from explorer.core.pruning.path import PruningPath
from tests.helpers import sample, table


def test_a_hold_out_is_seeded_stratified_and_disjoint():
    frame = sample("iris")
    tree = grow(frame, "species")
    [(train, test)] = split_rows(tree, frame, None, [0.3], seed=1)
    assert sorted([*train.index, *test.index]) == list(range(150))
    assert list(test.species.value_counts()) == [15, 15, 15]
    assert test.index.equals(next(split_rows(tree, frame, None, [0.3], seed=1))[1].index)
    assert not test.index.equals(next(split_rows(tree, frame, None, [0.3], seed=2))[1].index)


@pytest.mark.parametrize(
    ("name", "folds", "expected"), [("penguins", 7, 7), ("tennis", 20, 14), ("cars", 10, 10)]
)
def test_folds_test_every_row_once(name, folds, expected):
    frame = sample(name)
    tree = grow(frame, frame.columns[-1])
    parts = [test for _, test in split_rows(tree, frame, None, fold_shares(tree, folds), seed=0)]
    assert len(parts) == expected
    assert sorted(pd.concat(parts).index) == list(frame.index)
    assert max(map(len, parts)) - min(map(len, parts)) <= 1


def test_counted_rows_are_shuffled_one_by_one():
    frame = table("a,n,y / p,60,u / q,40,v")
    [(train, test)] = split_rows(grow(frame, "y", weight="n"), frame, "n", [0.25], seed=0)
    assert (list(train.n), list(test.n)) == ([45, 30], [15, 10])


def test_scores_by_hand():
    tree = grow(table("a,y / p,u / p,u / q,v"), "y")
    outcome = evaluate(tree, table("a,y / p,u / q,v / q,v / q,new / p,"))
    assert (outcome.rows, outcome.error, outcome.baseline_error) == (4, 0.25, 0.75)
    assert outcome.confusion().to_numpy().tolist() == [["u", "u", 1], ["v", "v", 2], ["new", "v", 1]]
    assert outcome.accuracy_interval() == approx((0.3006, 0.9544), abs=1e-4)
    regression = evaluate(grow(table("a,y / p,0.5 / q,2.5"), "y"), table("a,y / p,3.5 / q,6.5"))
    assert (regression.error, regression.baseline_error) == approx((np.sqrt(12.5), np.sqrt(14.5)))
    with pytest.raises(GrowError, match="no column called y"):
        evaluate(tree, table("a / p"))


@pytest.mark.parametrize(
    ("name", "algorithm"), [("titanic_passengers", "cart"), ("diabetes", "id3"), ("iris", "c45")]
)
def test_sizes_shrink_and_training_error_matches_predictions(name, algorithm):
    frame = sample(name)
    path = PruningPath(grow(frame, frame.columns[-1], algorithm, prune=False))
    trees = [path.tree_at(strength) for strength in [None, *path.strengths()]]
    leaves = [tree.leaves for tree in trees]
    assert leaves == sorted(leaves, reverse=True)
    assert leaves[-1] < leaves[0]
    assert [training_error(tree) for tree in trees] == approx(
        [evaluate(tree, frame).error for tree in trees], abs=1e-9
    )


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [("titanic_passengers", "id3"), ("cars", "cart"), ("penguins", "c45"), ("xor", "id3")],
)
def test_each_strength_gives_the_tree_that_grow_gives(name, algorithm):
    frame = sample(name)
    path = PruningPath(grow(frame, frame.columns[-1], algorithm, prune=False))
    for strength in path.strengths()[::-3]:
        setting = {"confidence" if algorithm == "c45" else "penalty": float(f"{strength:.12g}")}
        assert (
            path.tree_at(strength).to_dict() == grow(frame, frame.columns[-1], algorithm, **setting).to_dict()
        )
    assert algorithm == "c45" or path.tree_at(path.strengths()[-1]).leaves == 1


@pytest.mark.parametrize("spelling", [{True: "true", False: "false"}, {True: "TRUE", False: "FALSE"}])
def test_booleans_are_scored_against_their_spellings(spelling):
    flags = sample("tennis").assign(play=lambda rows: rows.play == "yes")
    words, one_wrong = flags.assign(play=flags.play.map(spelling)), flags.copy()
    one_wrong.loc[0, "play"] = True
    assert evaluate(grow(words, "play"), one_wrong).error == approx(1 / 14)
    assert evaluate(grow(flags, "play"), words).error == 0
