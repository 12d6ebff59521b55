"""A tree cut back as its recipe says, with the working of whichever method did it."""

from dataclasses import dataclass

from explorer.core import Node, Reason, Tree
from explorer.core.growth import grower, regrow
from explorer.core.pruning.best_size import SizeChoice, choose_size, resolve_selection_metric
from explorer.core.pruning.complexity import WeakestLinks
from explorer.core.pruning.path import PruningPath
from explorer.core.pruning.reduced_error import ReducedError, grow_and_prune
from explorer.render.style import Style
from explorer.render.text import pruning_arithmetic
from explorer.render.text.pruning_arithmetic import Decisions

from .options import CROSS_VALIDATED_SIZES, LEGACY_SIZES, REDUCED_ERROR_SIZES
from .recipe import Recipe
from .results import Report


@dataclass(frozen=True, eq=False)
class Pruned:
    tree: Tree
    links: WeakestLinks | None = None  # If it was pruned by cost. Under C4.5 that follows its own pruning.
    choice: SizeChoice | None = None
    reduced_error: ReducedError | None = None

    @classmethod
    def of(cls, path: PruningPath, recipe: Recipe, report: Report | None = None) -> Pruned:
        """The recipe's size must not be left automatic."""
        size = recipe.options.size
        if size in REDUCED_ERROR_SIZES:
            grow_on = grower(path.unpruned.settings, recipe.own_splits)
            pruning = grow_and_prune(path.unpruned, grow_on, legacy_split=size in LEGACY_SIZES)
            return cls(pruning.pruned, reduced_error=pruning)
        if size in CROSS_VALIDATED_SIZES:
            choice = _cross_validate(path, recipe, report)
            return cls(choice.tree, choice.links, choice)
        tree = path.tree_at(recipe.strength)
        return cls(tree, path.links if tree.settings.penalty else None)

    def decisions(self, style: Style) -> Decisions | None:
        """Those of the last method to prune it."""
        if self.reduced_error and self.reduced_error.grown.step_count:
            return pruning_arithmetic.reduced_error_decisions(self.reduced_error, style)
        if self.links and self.links.tree.step_count and self.tree.settings.penalty:
            return pruning_arithmetic.cost_decisions(self.links, self.tree.settings.penalty, style)
        if self.tree.verdicts and self.tree.verdicts.grown.step_count:
            return pruning_arithmetic.pessimistic_decisions(self.tree.verdicts, style)
        return None

    def decision_at(self, leaf: Node, style: Style) -> Decisions | None:
        """The one that made a node a leaf, if pruning did."""
        if leaf.reason == Reason.COLLAPSED:
            return pruning_arithmetic.collapse_decision(leaf, style)
        if not leaf.is_leaf or leaf.reason not in (Reason.PRUNED, Reason.RAISED):
            return None
        if self.reduced_error:
            return pruning_arithmetic.reduced_error_decision(self.reduced_error.at(leaf), style)
        if self.links:
            leaf = self.links.tree.node_at(leaf.path)  # As it was before any cut by cost.
            if (cut := self.links.cut_at(leaf)) is not None:
                return pruning_arithmetic.cost_decision(self.links, cut, self.tree.settings.penalty, style)
        if (verdicts := self.tree.verdicts) and len(decision := verdicts.that_made(leaf)):
            return pruning_arithmetic.pessimistic_decision(verdicts, decision, style)
        return None


def _cross_validate(path: PruningPath, recipe: Recipe, report: Report | None) -> SizeChoice:
    size = recipe.options.size
    metric = resolve_selection_metric(CROSS_VALIDATED_SIZES[size], recipe.regression)
    if metric == "brier" and recipe.pessimistic:
        full = regrow(path.unpruned, path.unpruned.settings.without_error_pruning(), recipe.own_splits)
    else:
        full = path.tree_at(recipe.strength)
    grow_on = grower(full.settings, recipe.own_splits)
    return choose_size(full, grow_on, report, metric, legacy_folds=size in LEGACY_SIZES)
