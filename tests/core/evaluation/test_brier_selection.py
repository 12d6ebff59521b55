"""Choosing a classification tree's size by the Brier score."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import brier_score_loss
from sklearn.tree import DecisionTreeClassifier

from explorer.core import PRESETS, GrowError, grow
from explorer.core.evaluation import stages
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.sampling import split_rows
from explorer.core.growth import grower
from explorer.core.pruning import best_size
from explorer.core.pruning.complexity import weakest_links
from explorer.core.pruning.path import penalties_of
from explorer.estimators import TreeClassifier
from tests.helpers import ROOT, random_table, read_plain, sample

RARE_CLASS = read_plain(ROOT / "tests" / "data" / "files" / "rare_class_one_leaf.csv")


@pytest.mark.parametrize("class_weight", [None, {0: 1, 1: 3}])
def test_selection_matches_paired_rule_on_scikit_learn_trees(class_weight):
    random = np.random.default_rng(23)
    x = random.choice(100_000, 300, replace=False)[:, None] / 4
    y = (random.random(300) < 0.4 + 0.35 * np.sin(x[:, 0] / 2500)).astype(int)
    frame, weights = pd.DataFrame({"x": x[:, 0], "y": y}), np.where(y, (class_weight or {1: 1})[1], 1)
    full = grow(frame, "y", "cart", class_weight=class_weight, max_depth=4)
    penalties = [0, *penalties_of(weakest_links(full))]
    losses = np.zeros((len(penalties), len(frame)))
    for training, test in split_rows(full, frame, None, [0.1] * 10, best_size.SEED):
        for index, penalty in enumerate(penalties):
            peer = DecisionTreeClassifier(ccp_alpha=penalty, class_weight=class_weight, max_depth=4)
            peer.fit(x[training.index], training.y)
            losses[index, test.index] = (peer.predict_proba(x[test.index])[:, 1] - test.y) ** 2
    means = np.average(losses, axis=1, weights=weights)
    differences = losses - losses[means.argmin()]
    errors = np.sqrt(np.cov(differences, aweights=weights, ddof=0).diagonal() / len(frame))
    expected = np.flatnonzero(means - means.min() <= errors / 2)[-1]

    choice = best_size.choose_size(full, grower(full.settings))
    assert choice.mean_loss == approx(means)
    assert choice.standard_error == approx(errors, abs=1e-8)
    assert means.argmin() < expected < len(penalties) - 1  # So the standard error matters here.
    tree = grow(frame, "y", "cart", class_weight=class_weight, max_depth=4, penalty="cv")
    assert tree.settings.penalty == penalties[expected]


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_single_walk_gives_brier_score_of_each_pruned_tree(algorithm, seed):
    frame = random_table(seed, classes=3, missing=0.2, rows=90)
    training, test = frame[:55], frame[55:]
    links = weakest_links(grow(training, "y", algorithm, prune=False))
    penalties = [0, *penalties_of(links)[::4]]
    expected = [
        brier_score_loss(
            test.y, links.pruned(penalty).predict_proba(test).sort_index(axis=1), scale_by_half=True
        )
        for penalty in penalties
    ]
    losses = stages.losses_by_penalty(links, penalties, Cases.of_frame(links.tree, test), use_brier=True)
    assert losses.total / len(test) == approx(expected)


@pytest.mark.parametrize("algorithm", PRESETS)
def test_rare_class_keeps_its_split_unless_selected_by_error(algorithm):
    assert grow(RARE_CLASS, "outcome", algorithm, penalty="cv").root.attribute == "age"
    model = TreeClassifier(algorithm, penalty="cv", selection_metric="error")
    assert model.fit(RARE_CLASS.drop(columns="outcome"), RARE_CLASS.outcome).tree_.leaves == 1


def test_c45_keeps_split_that_changes_no_vote_unless_its_pruning_is_requested():
    frame = pd.DataFrame({"a": [*"ppqq"], "y": [*"uvuv"], "n": [980, 20, 830, 170]})
    assert grow(frame, "y", "c45", weight="n", penalty="cv").leaves == 2
    assert grow(frame, "y", "c45", weight="n", penalty="cv", confidence=0.25).leaves == 1


def test_tied_scores_select_smaller_tree():
    # Every test row has an unseen name, so trees of all sizes answer with the root's probabilities.
    frame = pd.DataFrame({"name": [f"n{index}" for index in range(20)], "y": [*"uuuv"] * 5})
    full = grow(frame, "y")
    choice = best_size.choose_size(full, grower(full.settings))
    assert (full.leaves, np.ptp(choice.mean_loss), choice.tree.leaves) == (20, 0, 1)


@pytest.mark.parametrize(
    ("name", "target", "metric", "message"),
    [
        ("tennis", "play", "auc", "one of brier, error, not 'auc'"),
        ("cars", "mpg", "brier", "classification target"),
    ],
)
def test_invalid_selection_metric_is_rejected(name, target, metric, message):
    with pytest.raises(GrowError, match=message):
        grow(sample(name), target, penalty="cv", selection_metric=metric)
