"""The tree on all rows, with whatever has been worked out from it. They are dropped together."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property

from explorer.core import Explanation, Node, Tree
from explorer.core.pruning.path import PruningPath
from explorer.data import Table

from .options import CROSS_VALIDATED_SIZES
from .pruned import Pruned
from .recipe import Recipe
from .results import Results, busy
from .training import Training, as_a_job

SMALL_EXERCISE = 200  # A table of fewer lines is there to be worked through, so its tree stays full.
MAX_SMALL_TREE_LEAVES = 10  # A full tree of this size can be read as it is.
QUICK_TO_SCORE = 1_000_000  # Cells. With fewer, a spinner would cost each step time and never be seen.


@dataclass(frozen=True, eq=False)
class Unpruned:
    """Kept while only the pruning changes, so that the tree is not grown again."""

    table: Table
    training: Training
    results: Results = field(default_factory=Results)

    @classmethod
    def of(cls, table: Table, recipe: Recipe) -> Unpruned:
        return cls(table, Training.of(table.frame, recipe))

    @property
    def recipe(self) -> Recipe:
        return self.training.recipe

    @property
    def path(self) -> PruningPath:
        return self.training.path

    def from_more_trees[Result](
        self, function: Callable[..., Result], *arguments: Hashable, trees: int, keep: int = 1
    ) -> Result:
        """`function(training, *arguments)`, which grows about so many `trees`. It is worked out once."""
        is_long = self.training.is_long(trees)
        return self.results.of(as_a_job(function), is_long, self.training, *arguments, keep=keep)

    def pruned(self, recipe: Recipe) -> Pruned:
        return self.from_more_trees(_pruned, recipe, trees=recipe.trees_to_prune, keep=3)

    def settle(self, recipe: Recipe) -> Recipe:
        """The same recipe, with an automatic size decided."""
        if recipe.options.size != "auto":
            return recipe
        is_exercise = len(self.table.frame) < SMALL_EXERCISE
        # C4.5's tree can be small only because counting errors has removed the splits that find a rare class.
        is_small_tree = self.path.unpruned.leaves <= MAX_SMALL_TREE_LEAVES and not recipe.pessimistic
        return recipe.sized("full" if is_exercise or is_small_tree else "cv")


@dataclass(frozen=True, eq=False)
class Grown:
    unpruned: Unpruned
    asked_for: Recipe
    recipe: Recipe  # Its size is never automatic.
    pruned: Pruned
    results: Results = field(default_factory=Results)

    @classmethod
    def of(cls, unpruned: Unpruned, asked_for: Recipe, decided_size: str | None = None) -> Grown:
        recipe = asked_for.sized(decided_size) if decided_size else unpruned.settle(asked_for)
        return cls(unpruned, asked_for, recipe, unpruned.pruned(recipe))

    @property
    def tree(self) -> Tree:
        return self.pruned.tree

    @property
    def table(self) -> Table:
        return self.unpruned.table

    def explain(self, node: Node) -> Explanation:
        return self.results.of(_scored, node, keep=12)

    @cached_property
    def greedy(self) -> Tree:
        """The tree without the visitor's own splits."""
        return _from_scratch(self.table, replace(self.recipe, splits=())).tree

    def variant(self, recipe: Recipe) -> Grown:
        """The tree of another recipe, on the same table."""
        return (
            self if recipe == self.asked_for else self.results.of(_from_scratch, self.table, recipe, keep=3)
        )


def _pruned(training: Training, recipe: Recipe) -> Pruned:
    with busy("Choosing the size" if recipe.options.size in CROSS_VALIDATED_SIZES else "Pruning") as report:
        return Pruned.of(training.path, recipe, report)


def _from_scratch(table: Table, recipe: Recipe) -> Grown:
    return Grown.of(Unpruned.of(table, recipe), recipe)


def _scored(node: Node) -> Explanation:
    is_quick = node.rows * len(node.tree.columns) < QUICK_TO_SCORE
    with nullcontext() if is_quick else busy("Scoring the attributes"):
        explanation = node.explain()
        _ = explanation.candidates
    return explanation
