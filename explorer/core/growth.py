"""Grow a tree by choosing splits until no node is left to split. Read this file third.

A book grows a tree by recursion, one node at a time (docs/algorithms.md does so in ten lines). A
node's split depends only on its own rows, so the order does not matter, and here a whole depth is
grown at once. The nodes of that depth are the *frontier*. For tennis:

    depth 0   all 14 days     9 yes, 5 no    splits on outlook, as in choice.py
    depth 1   sunny           2 yes, 3 no    splits on humidity
              overcast        4 yes          is pure, so it stops
              rainy           3 yes, 2 no    splits on windy
    depth 2   four nodes, all pure. They have no children, so the frontier is empty.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import c45
from .choice import best_splits
from .encoding.data import Data, encode
from .encoding.rows import Rows, Summary
from .evaluation.class_weights import ClassWeight, apply_weights
from .evaluation.sampling import Grower
from .frontier import Frontier
from .measures import Array
from .overrides import Overrides, Split
from .pruning.best_size import choose_size, resolve_selection_metric
from .pruning.complexity import prune_by_cost
from .pruning.pessimistic import collapse, prune_pessimistically
from .settings import WEIGHT_TOLERANCE, Settings, preset
from .tree.builder import Progress, TreeBuilder
from .tree.paths import Path
from .tree.splits import Reason
from .tree.structure import Tree


def grow(
    frame: pd.DataFrame,
    target: Hashable,
    algorithm: str = "id3",
    *,
    weight: Hashable | None = None,
    class_weight: ClassWeight | None = None,
    min_weight_fraction_leaf: float = 0,
    selection_metric: str | None = None,
    splits: Mapping[Path, Split] | None = None,
    progress: Callable[[float], None] | None = None,
    **changes: Any,
) -> Tree:
    """Grow a tree that predicts `target` from every other column of `frame`.

    `algorithm` is "id3", "c45" or "cart", and other keywords change its Settings. `weight` names
    a count column. `splits` fixes the choice at some nodes. `progress` hears the share done.
    `class_weight` is "balanced" or a dict from class to weight. `min_weight_fraction_leaf` raises
    `min_leaf` to a share of the total weight. With penalty="cv", cross-validation chooses how far to
    prune, by `selection_metric`: "brier", the default for classes, or "error".
    """
    cross_validates = isinstance(changes.get("penalty"), str) and changes["penalty"] == "cv"
    settings = preset(algorithm, **changes | {"penalty": 0} if cross_validates else changes)
    data = encode(frame, target, weight, changes.get("criterion"))
    if data.classes is None:
        settings = settings.for_regression()
    data = apply_weights(data, settings, class_weight)
    settings = settings.with_min_leaf_fraction(min_weight_fraction_leaf, data.total_weight)
    metric = resolve_selection_metric(selection_metric, regression=data.classes is None)
    if cross_validates and settings.prune:
        if metric == "brier" and changes.get("confidence") is None and changes.get("collapse") is None:
            settings = settings.without_error_pruning()
        grow_on = grower(settings, splits)
        return choose_size(grow_on(data), grow_on, progress, metric).tree
    return grower(settings, splits, progress)(data)


def grower(
    settings: Settings, splits: Mapping[Path, Split] | None = None, progress: Progress | None = None
) -> Grower:
    """A function that grows and prunes a tree on whichever encoded rows it is given."""
    return lambda data: pruned(grow_greedily(data, settings, Overrides(splits or {}), progress))


def regrow(tree: Tree, settings: Settings, splits: Mapping[Path, Split] | None = None) -> Tree:
    """Grow a tree with other settings on the rows that `tree` has already encoded."""
    return grower(settings, splits)(tree.data)


def grow_greedily(
    data: Data, settings: Settings, overrides: Overrides, progress: Progress | None, rows: Rows | None = None
) -> Tree:
    """Greedily means that each node takes the split that looks best now, and never looks ahead."""
    frontier = Frontier.at_root(data, settings, rows)
    builder = TreeBuilder(data, settings, progress, roots=len(frontier))
    while frontier:
        summary = frontier.summarise()  # Each node's class counts and impurity.
        stops = reasons_to_stop(summary, frontier.depth, settings)
        splits = frontier.choose(best_splits, summary, stops)
        splits = overrides.apply(frontier, summary, splits)  # A user's own splits, if there are any.
        frontier = frontier.descend(splits)  # The rows go down their branches.
        builder.add_level(summary, splits, frontier.parent, frontier.branch)
    return builder.tree()


def reasons_to_stop(summary: Summary, depth: int, settings: Settings) -> Array:
    """Why each node is a leaf, or BEST if it should look for its best split. A later reason prevails."""
    reason = np.full(len(summary.weight), Reason.BEST)

    fewest_rows = max(settings.min_split, 2 * settings.min_leaf)
    reason[summary.weight < fewest_rows - WEIGHT_TOLERANCE] = Reason.TOO_FEW_ROWS

    if settings.max_depth is not None and depth >= settings.max_depth:
        reason[:] = Reason.MAX_DEPTH

    reason[summary.impurity == 0] = Reason.PURE
    if settings.stop_when_nearly_pure:
        reason[c45.nearly_pure(summary.errors)] = Reason.PURE
    return reason


def pruned(tree: Tree) -> Tree:
    """A full tree fits the noise in its rows too, so its settings may call for cutting it back."""
    settings = tree.settings
    if settings.collapse:
        tree = collapse(tree)
    if settings.prune and settings.confidence is not None:
        tree = prune_pessimistically(tree, settings.confidence)
    if settings.prune and settings.penalty:
        tree = prune_by_cost(tree, settings.penalty)
    return tree
