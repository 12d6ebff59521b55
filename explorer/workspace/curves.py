"""Error on training rows and on unseen ones, against a tree's leaves, its depth and its training rows."""

from dataclasses import dataclass

import numpy as np

from explorer.core.evaluation.cases import Cases
from explorer.core.evaluation.outcome import error_of, training_error, training_errors_by_depth
from explorer.core.evaluation.sampling import create_partitioner, smaller_samples
from explorer.core.evaluation.stages import losses_by_depth, losses_by_penalty
from explorer.core.growth import grower
from explorer.core.measures import Array
from explorer.core.pruning.path import PruningPath, Strength
from explorer.render.charts.error_charts import Errors

from .grown import Grown
from .options import CROSS_VALIDATED_SIZES
from .pruned import Pruned
from .recipe import Recipe
from .results import busy
from .training import Training
from .trials import Rounds, Trial, estimate

MAX_DEPTHS = 40
SAMPLES_OF_ROWS = 7  # Each twice the size of the one before.


@dataclass(frozen=True)
class TreeSize:
    """The tree on all rows, at one strength of pruning."""

    strength: Strength
    leaves: int
    training_error: float


@dataclass(frozen=True, eq=False)
class Curve:
    points: list[Errors]
    rounds: Rounds

    @property
    def lowest(self) -> Errors:
        """The point with the lowest error on unseen rows, and the first across on a tie."""
        highest = max(point.unseen for point in self.points) or 1
        return min(self.points, key=lambda point: (round(point.unseen / highest, 12), point.x))


class _Totals:
    """The losses at each point of a curve, added up over a trial's rounds."""

    def __init__(self, training: Training, points: int) -> None:
        self._recipe, self._losses = training.recipe, np.zeros(points)
        self.rounds = Rounds(0, 0, 0)

    def add(self, path: PruningPath, cases: Cases, losses: Array | list[float]) -> None:
        self._losses += losses
        self.rounds = Rounds(
            self.rounds.trees + 1, path.unpruned.root.rows, self.rounds.test_rows + cases.rows
        )

    def curve(self, across: list[float], training_errors: list[float]) -> Curve:
        unseen = [error_of(loss, self.rounds.test_rows, self._recipe.regression) for loss in self._losses]
        return Curve(list(map(Errors, across, training_errors, unseen, strict=True)), self.rounds)


def sizes(grown: Grown) -> tuple[TreeSize, ...]:
    """From the gentlest pruning to the hardest. A strength that the visitor set is always among them."""
    usual = grown.unpruned.from_more_trees(_sizes, trees=1)
    if grown.recipe.options.size != "full" or grown.recipe.strength in [size.strength for size in usual]:
        return usual
    typed = TreeSize(grown.recipe.strength, grown.tree.leaves, training_error(grown.tree))
    others = [size for size in usual if size.leaves != typed.leaves]
    return tuple(sorted([*others, typed], key=lambda size: -size.leaves))


def _sizes(training: Training) -> tuple[TreeSize, ...]:
    path = training.path
    # Where several strengths give one size, the algorithm's usual one stands for it, or else the gentlest.
    usual = path.unpruned.settings.confidence
    by_leaves: dict[int, TreeSize] = {}
    with busy("Pruning"):
        for strength in dict.fromkeys([usual, None, *path.strengths()]):
            tree = path.tree_at(strength)
            by_leaves.setdefault(tree.leaves, TreeSize(strength, tree.leaves, training_error(tree)))
    return tuple(by_leaves[leaves] for leaves in sorted(by_leaves, reverse=True))


def size_on_the_path(grown: Grown) -> TreeSize | None:
    """The size in force, unless another method than the algorithm's own has pruned the tree."""
    recipe = grown.recipe
    if recipe.options.size == "full":
        return next(size for size in sizes(grown) if size.strength == recipe.strength)
    if recipe.options.size in CROSS_VALIDATED_SIZES and not recipe.pessimistic:
        return next(size for size in sizes(grown) if size.leaves == grown.tree.leaves)
    return None


def errors_of_the_tree(grown: Grown, trial: Trial) -> Errors:
    """Those of the tree in force, as the Score tab gives them."""
    if grown.recipe.options.size == "full":  # The curve holds it, so dragging the slider grows nothing.
        strengths = [size.strength for size in sizes(grown)]
        return by_leaves(grown, trial).points[strengths.index(grown.recipe.strength)]
    return Errors(grown.tree.leaves, training_error(grown.tree), estimate(grown, trial).outcome.error)


def by_leaves(grown: Grown, trial: Trial) -> Curve:
    return grown.unpruned.from_more_trees(_by_leaves, trial, sizes(grown), trees=trial.trees, keep=2)


def _by_leaves(training: Training, trial: Trial, sizes: tuple[TreeSize, ...]) -> Curve:
    totals = _Totals(training, len(sizes))
    for path, test in trial.rounds(training):
        cases = Cases.of_frame(path.unpruned, test, training.recipe.count)
        with busy("Testing each size"):
            totals.add(path, cases, _losses_at(path, [size.strength for size in sizes], cases))
    return totals.curve([size.leaves for size in sizes], [size.training_error for size in sizes])


def _losses_at(path: PruningPath, strengths: list[Strength], cases: Cases) -> Array | list[float]:
    if path.pessimistic:  # Raising moves splits, so each tree needs a walk of its own.
        return [cases.loss(cases.predicted_by(path.tree_at(strength))) for strength in strengths]
    return losses_by_penalty(path.links, [strength or 0 for strength in strengths], cases).total


def by_depth(grown: Grown, trial: Trial) -> Curve:
    """The unpruned tree, under each depth limit."""
    return grown.unpruned.from_more_trees(_by_depth, trial, trees=trial.trees)


def _by_depth(training: Training, trial: Trial) -> Curve:
    tree = training.path.unpruned
    depths = list(range(tree.depth + 1))
    if len(depths) > MAX_DEPTHS:
        depths = [0, *np.unique(np.geomspace(1, tree.depth, MAX_DEPTHS).round().astype(int)).tolist()]
    totals = _Totals(training, len(depths))
    for path, test in trial.rounds(training):
        cases = Cases.of_frame(path.unpruned, test, training.recipe.count)
        with busy("Testing each depth"):
            totals.add(path, cases, losses_by_depth(path.unpruned, depths, cases).total)
    return totals.curve(list(depths), training_errors_by_depth(tree, depths))


def by_rows(grown: Grown, trial: Trial) -> Curve:
    """A learning curve: trees grown and pruned by the recipe in force, on more and more rows."""
    trees = trial.trees * SAMPLES_OF_ROWS
    return grown.unpruned.from_more_trees(_by_rows, trial, grown.recipe, trees=trees, keep=2)


def _by_rows(training: Training, trial: Trial, recipe: Recipe) -> Curve:
    available = create_partitioner(training.path.unpruned).unit_count
    halvings = [count for count in range(1, SAMPLES_OF_ROWS) if available / 2**count >= 3]
    shares = [0.5**count for count in reversed(halvings)]
    totals, rows, errors = _Totals(training, len(shares) + 1), [], []
    for path, test in trial.rounds(training):
        whole, trees = path.unpruned, []
        grow_on = grower(whole.settings, recipe.own_splits)
        with busy(f"Growing on fewer rows, round {totals.rounds.trees + 1}") as report:
            paths = [PruningPath(grow_on(sample)) for sample in smaller_samples(whole, shares, trial.seed)]
            for each in [*paths, path]:
                trees.append(Pruned.of(each, recipe).tree)
                report(each.unpruned.root.rows / whole.root.rows)
        cases = Cases.of_frame(whole, test, recipe.count)
        totals.add(path, cases, [cases.loss(cases.predicted_by(tree)) for tree in trees])
        rows.append([each.unpruned.root.rows for each in [*paths, path]])
        errors.append([training_error(tree) for tree in trees])
    return totals.curve(np.mean(rows, axis=0).tolist(), np.mean(errors, axis=0).tolist())
