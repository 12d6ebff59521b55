"""Grow the folds' trees in one pass, as a forest whose roots make the first frontier.

On a small table each depth costs its NumPy calls, however few its rows. Ten trees grown together share
those calls: 2.8x on choosing a size for 600 rows, and 1.6x for 5,000.
"""

import numpy as np

from explorer.core.encoding.rows import Rows
from explorer.core.measures import Array
from explorer.core.overrides import Overrides
from explorer.core.tree.facts import splits_made_by_hand
from explorer.core.tree.structure import Tree

MOST_CELLS = 200_000  # In the table. Beyond this there is little to gain for ten times the memory.


def can_grow_together(full: Tree) -> bool:
    """The trees will share the whole table, so no rule may look at rows other than a node's own."""
    settings = full.settings
    looks_at_the_table = (
        settings.threshold == "value"
        or settings.average_gain_rule
        or settings.merge_close_values
        or settings.confidence is not None
    )
    return full.data.codes.size <= MOST_CELLS and not looks_at_the_table and not splits_made_by_hand(full)


def grow_together(full: Tree, weights: list[Array]) -> list[Tree]:
    """For each weighting of a tree's rows, a tree with the same settings. It serves only to predict."""
    from explorer.core.growth import grow_greedily, pruned

    in_order = Rows.at_root(full.data).row
    table = np.array(weights, dtype=float)[:, in_order]
    root, place = table.nonzero()
    weight = table[root, place]
    roots = Rows(in_order[place], root, None if (weight == 1).all() else weight)
    forest = grow_greedily(full.data, full.settings, Overrides({}), None, roots)

    root_of = np.where(forest.parent < 0, np.arange(forest.nodes), forest.parent)
    while (root_of >= len(weights)).any():
        root_of = root_of[root_of]
    return [pruned(forest.with_only(root_of == root)) for root in range(len(weights))]
