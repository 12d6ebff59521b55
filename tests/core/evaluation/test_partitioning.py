"""Duplicate rows stay together, coincidentally equal rows do not, and counts of any size are split."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import grow
from explorer.core.evaluation.outcome import Outcome, evaluate
from explorer.core.evaluation.sampling import (
    Partitioner,
    create_partitioner,
    resamples,
    smaller_samples,
    split_rows,
)
from explorer.core.growth import grower
from explorer.core.pruning.best_size import choose_size
from explorer.core.pruning.reduced_error import grow_and_prune
from tests.helpers import ROOT, read_plain, sample

LARGE_COUNTS = read_plain(ROOT / "tests" / "data" / "files" / "large_counts.csv")


def create_noise(kind, seed, row_count=400):
    random = np.random.default_rng(seed)
    values = (
        random.integers(0, 3, (row_count, 8)).astype(str)
        if kind == "categories"
        else random.random((row_count, 4))
    )
    return pd.DataFrame(values).add_prefix("x").assign(y=random.choice(["u", "v"], row_count))


def repeat_rows(frame, pattern):
    copies = {
        "none": frame,
        "twice": pd.concat([frame, frame]),
        "bootstrap": frame.sample(2 * len(frame), replace=True, random_state=0),
        "oversampled": pd.concat([frame, *[frame[frame.y == "v"][:40]] * 6]),
    }
    return copies[pattern].reset_index(drop=True)


@pytest.mark.parametrize("pattern", ["none", "twice", "bootstrap", "oversampled"])
@pytest.mark.parametrize("kind", ["numbers", "categories"])
def test_full_trees_score_noise_at_chance(kind, pattern):
    frame = repeat_rows(create_noise(kind, seed=1), pattern)
    folds = split_rows(grow(frame, "y", max_depth=0), frame, None, [0.25] * 4, seed=0)
    outcome = Outcome.pooled([evaluate(grow(training, "y"), test) for training, test in folds])
    recalls = [(outcome.predicted[outcome.actual == name] == name).mean() for name in "uv"]
    assert outcome.rows == len(frame)
    assert np.mean(recalls) == approx(0.5, abs=0.08)  # About 2.5 standard errors.


def test_inner_splits_keep_duplicates_together():
    frame = repeat_rows(create_noise("numbers", seed=2), "twice")
    full = grow(frame, "y")
    assert choose_size(full, grower(full.settings), metric="error").mean_loss[0] == approx(0.5, abs=0.08)
    training_positions = grow_and_prune(full, grower(full.settings)).grown.data.positions
    assert set(frame.iloc[training_positions].value_counts()) == {2}


def test_duplicates_with_fractional_weights_or_numeric_target_are_grouped():
    frame = repeat_rows(create_noise("numbers", seed=3), "twice")
    assert create_partitioner(grow(frame.assign(w=0.5), "y", weight="w", max_depth=0)).unit_count == 400
    assert create_partitioner(grow(frame, "x0", max_depth=0)).unit_count == 400


def test_dominant_row_neither_hides_duplicates_nor_becomes_one_group():
    zeros = create_noise("numbers", seed=4).assign(x0=0.0, x1=0.0, x2=0.0, x3=0.0)
    frame = pd.concat([repeat_rows(create_noise("numbers", seed=5), "twice"), zeros])
    assert create_partitioner(grow(frame, "y", max_depth=0)).unit_count == 400 + len(zeros)


def create_correlated_votes():
    """Sixteen yes/no answers that mostly follow the class, so many different people answer alike."""
    random = np.random.default_rng(0)
    party = random.random(500) < 0.5
    return pd.DataFrame(party[:, None] ^ (random.random((500, 16)) < 0.08)).assign(y=party)


@pytest.mark.parametrize(
    "frame",
    [
        sample("titanic_passengers"),
        pd.get_dummies(sample("titanic_passengers").iloc[:, :-1]).assign(
            y=sample("titanic_passengers").iloc[:, -1]
        ),
        create_correlated_votes(),
        create_noise("categories", seed=0)[["x0", "x1", "x2", "y"]],
        sample("iris"),
    ],
    ids=["titanic", "one-hot titanic", "correlated votes", "few categories", "iris"],
)
def test_coincidentally_equal_rows_are_split_as_in_version_1_2(frame):
    assert frame.duplicated().any()
    data = grow(frame, frame.columns[-1], max_depth=0).data
    current, legacy = (list(Partitioner(data, legacy).split([0.2] * 5, seed=1)) for legacy in (False, True))
    assert np.array_equal(current, legacy)


@pytest.mark.parametrize("scale", [1, 1000, 10**8])
def test_large_counts_are_sampled_row_by_row(scale):
    frame = LARGE_COUNTS.assign(count=LARGE_COUNTS["count"] * scale)
    tree, counts = grow(frame, "class", weight="count"), frame["count"].to_numpy()
    tests = [test for _, test in create_partitioner(tree).split([0.1] * 10, seed=1)]
    assert np.sum(tests, axis=0).tolist() == counts.tolist()
    assert tests[3] == approx(counts / 10, rel=0.03)
    assert next(resamples(tree, 1, seed=1)).weight == approx(counts, rel=0.02)
    small, large = smaller_samples(tree, [0.125, 0.5], seed=1)
    assert [*small.weight, *large.weight] == approx([*counts / 8, *counts / 2], rel=0.03)
    assert grow(frame, "class", weight="count", penalty="cv").leaves == 4
