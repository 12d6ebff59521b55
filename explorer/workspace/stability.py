"""Grow the tree again on resampled rows, to see how much of it is chance, and let those trees vote.

The table is not encoded again for a resample. A visitor's own splits are left out, as they would not vary.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.core import Tree
from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.outcome import error_of
from explorer.core.evaluation.refitting import grow_on_samples
from explorer.core.evaluation.sampling import draw_bootstrap_counts, resamples
from explorer.core.evaluation.voting import losses_of_the_vote
from explorer.core.growth import grower
from explorer.render.style import Style
from explorer.render.text.stability import SmallTree, small_tree

from .grown import Grown
from .options import TrialOptions
from .results import busy
from .training import Training
from .trials import Trial

TREES_SHOWN = 9
DEPTH_SHOWN = 2
USUAL_TREES, TREES_OF_A_LARGE_TABLE = 30, 10
LARGE_TABLE = 1_000_000  # Cells.


@dataclass(frozen=True)
class Tops:
    shown: list[SmallTree]
    roots: dict[str | None, int]  # How many trees begin with each attribute, commonest first.


def tree_count(grown: Grown, options: TrialOptions) -> int:
    return options.trees or (TREES_OF_A_LARGE_TABLE if grown.table.frame.size > LARGE_TABLE else USUAL_TREES)


def tops(grown: Grown, count: int, seed: int, style: Style) -> Tops:
    """The first questions of trees grown on resamples of all the rows."""
    return grown.unpruned.from_more_trees(_tops, count, seed, style, trees=count)


def _tops(training: Training, count: int, seed: int, style: Style) -> Tops:
    whole = training.path.unpruned
    depth = DEPTH_SHOWN if whole.settings.max_depth is None else min(whole.settings.max_depth, DEPTH_SHOWN)
    # Collapsing would judge these splits without those that come below them.
    settings = replace(whole.settings, max_depth=depth, collapse=False)
    shown, roots = list[SmallTree](), Counter[str | None]()
    trees = map(grower(settings), resamples(whole, count, seed))
    for tree in _report_progress(trees, count, "Resampling"):
        roots[None if tree.root.is_leaf else tree.root.attribute] += 1
        if len(shown) < TREES_SHOWN:
            shown.append(small_tree(tree, style))
    return Tops(shown, dict(roots.most_common()))


def errors_of_the_vote(grown: Grown, trial: Trial, count: int) -> list[float]:
    """On the trial's test rows: of one tree grown on a resample of its training rows, of two, and so on."""
    return grown.unpruned.from_more_trees(_errors_of_the_vote, trial, count, trees=trial.trees * count)


def _errors_of_the_vote(training: Training, trial: Trial, count: int) -> list[float]:
    losses, rows = np.zeros(count), 0.0
    for number, (path, test) in enumerate(trial.rounds(training), 1):
        whole = path.unpruned
        cases = Cases.of_frame(whole, test, training.recipe.count)
        label = f"Growing voters, fold {number}" if trial.method == "folds" else "Growing voters"
        samples = draw_bootstrap_counts(whole, count, trial.seed)
        voters = _report_progress(grow_on_samples(whole, grower(whole.settings), samples), count, label)
        losses += list(losses_of_the_vote(voters, cases))
        rows += cases.rows
    return [error_of(loss, rows, training.recipe.regression) for loss in losses]


def _report_progress(trees: Iterator[Tree], tree_count: int, label: str) -> Iterator[Tree]:
    with busy(label) as report:
        for done, tree in enumerate(trees, 1):
            yield tree
            report(done / tree_count)
