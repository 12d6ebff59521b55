"""Estimate how the tree does on unseen rows.

The tree on show is always the one grown on all rows. As in rpart, its error is estimated by growing others
by the same recipe on part of the rows, and testing them on the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from explorer.core import Tree
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.classes import Roc, roc_curve
from explorer.core.evaluation.importance import compute_permutation_importance
from explorer.core.evaluation.outcome import Outcome, evaluate, with_targets
from explorer.core.evaluation.sampling import create_partitioner, fold_shares, split_rows
from explorer.core.pruning.path import PruningPath
from explorer.core.tree.without_rows import without_rows
from explorer.data import Table
from explorer.render.text.score_sentences import describe_duplicates, describe_pruning_rows, method_sentence

from .answers import answers, as_a_file
from .grown import Grown
from .options import TrialOptions
from .pruned import Pruned
from .recipe import Recipe
from .results import busy
from .training import Training

SMALL_TABLE_LINES, SMALL_TABLE_CELLS = 1500, 40_000


@dataclass(frozen=True)
class Trial:
    """Only what decides the rows, so that no other option has a result worked out again."""

    method: str
    amount: int  # The folds, or the percent held out.
    seed: int
    file: Table | None = None  # The rows to test on, where the visitor gave their own.

    @classmethod
    def of(cls, options: TrialOptions, table: Table, file: Table | None = None) -> Trial:
        method = resolve_test_method(options, table)
        return cls(method, options.folds if method == "folds" else options.percent, options.seed, file)

    @property
    def trees(self) -> int:
        """The most that it tests."""
        return self.amount if self.method == "folds" else 1

    def rounds(self, training: Training) -> Iterator[tuple[PruningPath, pd.DataFrame]]:
        """Each tree to test, before pruning, with the rows to test it on."""
        if self.file:
            yield training.path, self.file.frame
            return
        shares = self._get_shares(training)
        for number, (rest, test) in enumerate(self._split_rows(training, shares), 1):
            yield training.recipe.pruning_path(rest, f"Growing tree {number} of {len(shares)}"), test

    def list_test_sets(self, training: Training) -> list[pd.DataFrame]:
        """Return the test rows of `rounds`, without growing any tree."""
        if self.file:
            return [self.file.frame]
        return [test for _, test in self._split_rows(training, self._get_shares(training))]

    def _get_shares(self, training: Training) -> list[float]:
        if self.method == "folds":
            return fold_shares(training.path.unpruned, self.amount)
        return [self.amount / 100]

    def _split_rows(
        self, training: Training, shares: list[float]
    ) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        recipe = training.recipe
        return split_rows(
            training.path.unpruned, training.frame[recipe.columns], recipe.count, shares, self.seed
        )


def resolve_test_method(options: TrialOptions, table: Table) -> str:
    """Return the chosen method. By default a small table is cross-validated, as its hold-out is too noisy."""
    is_small = len(table.frame) < SMALL_TABLE_LINES and table.frame.size < SMALL_TABLE_CELLS
    return options.method or ("folds" if is_small else "hold_out")


def usual_trial(table: Table) -> Trial:
    """The trial of a visitor who has changed no option."""
    return Trial.of(TrialOptions(), table)


@dataclass(frozen=True)
class Rounds:
    """What a trial came to."""

    trees: int
    training_rows: float  # Of the last tree.
    test_rows: float  # Of all the trees together.


@dataclass(frozen=True, eq=False)
class Estimate:
    outcome: Outcome  # Of all the trees together.
    rounds: Rounds
    predictions: pd.DataFrame  # For each of the outcome's rows, indexed by its line in the tested table.
    full_outcome: Outcome | None  # Where a best size was chosen, that of the trees before it was.
    trees: list[Tree]  # Those that were tested, without their training rows.

    def roc(self, positive: str) -> Roc | None:
        return roc_curve(self.outcome, positive, self.outcome.get_probability(positive))


def estimate(grown: Grown, trial: Trial) -> Estimate:
    """Each tree is pruned as the one on show was, by its own training rows. Test rows have no say."""
    trees, on_show = trial.trees * (1 + grown.recipe.trees_to_prune), grown.pruned if trial.file else None
    return grown.unpruned.from_more_trees(_estimate, trial, grown.recipe, on_show, trees=trees, keep=3)


def _estimate(training: Training, trial: Trial, recipe: Recipe, on_show: Pruned | None) -> Estimate:
    outcomes, full_outcomes, answered, trees = [], [], [], []
    for number, (path, test) in enumerate(trial.rounds(training), 1):
        with busy(f"Testing tree {number}") as report:
            pruned = on_show or Pruned.of(path, recipe, report)
            outcomes.append(evaluate(pruned.tree, test, recipe.count))
            if pruned.choice:
                full_outcomes.append(evaluate(pruned.choice.links.tree, test, recipe.count))
            scored, _, weights = with_targets(pruned.tree, test, recipe.count)
            its_answers = answers(pruned.tree, scored, training.path.unpruned.classes)
        if trial.method == "folds":
            its_answers["fold"] = number
        if recipe.count:  # A line's rows may be shared between training and testing.
            its_answers["rows tested"] = weights
        answered.append(its_answers)
        trees.append(without_rows(pruned.tree))
    duplication_factor = 1.0 if trial.file else create_partitioner(training.path.unpruned).duplication_factor
    outcome = Outcome.pooled(outcomes, duplication_factor)
    rounds = Rounds(len(outcomes), path.unpruned.root.rows, outcome.rows)
    full_outcome = Outcome.pooled(full_outcomes, duplication_factor) if full_outcomes else None
    return Estimate(outcome, rounds, pd.concat(answered), full_outcome, trees)


def measure_importance(grown: Grown, trial: Trial) -> pd.DataFrame:
    """Return the permutation importance of each attribute, from the trees and rows that gave the score."""
    trees = tuple(estimate(grown, trial).trees)
    return grown.unpruned.from_more_trees(_measure_importance, trial, trees, trees=1, keep=2)


def _measure_importance(training: Training, trial: Trial, trees: tuple[Tree, ...]) -> pd.DataFrame:
    folds = [
        (tree, Cases.of_frame(tree, test, training.recipe.count))
        for tree, test in zip(trees, trial.list_test_sets(training), strict=True)
    ]
    with busy("Measuring feature importance") as report:
        return compute_permutation_importance(training.path.unpruned, training.frame, folds, report)


def described(grown: Grown, trial: Trial, rounds: Rounds) -> str:
    sentences = [method_sentence(trial.method, rounds.trees, rounds.training_rows, rounds.test_rows)]
    partitioner = grown.unpruned.results.of(create_partitioner, grown.unpruned.path.unpruned)
    if partitioner.duplication_factor > 1 and not trial.file:
        sentences.append(describe_duplicates(partitioner.unit_count))
    if grown.pruned.choice or grown.pruned.reduced_error:
        sentences.append(describe_pruning_rows(rounds.trees, is_reduced_error=not grown.pruned.choice))
    return " ".join(sentences)


def tested_rows_file(result: Estimate, tested: Table) -> bytes:
    """Each test row with the answer that it got, in the table's order."""
    return as_a_file(result.predictions.sort_index(kind="stable"), tested)
