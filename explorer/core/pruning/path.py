"""A tree pruned ever harder, by its own algorithm's method.

A strength is the setting that prunes: the confidence under C4.5, and otherwise the penalty per leaf.
None stands for no pruning.
"""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from explorer.core.tree.structure import Tree

from .complexity import WeakestLinks, weakest_links
from .pessimistic import prune_pessimistically

Strength = float | None

CONFIDENCES = (0.5, 0.4, 0.25, 0.1, 0.05, 0.01, 0.001)
MAX_PENALTIES = 40


class PruningPath:
    def __init__(self, unpruned: Tree) -> None:
        self.unpruned = unpruned

    @property
    def pessimistic(self) -> bool:
        return self.unpruned.settings.confidence is not None

    @cached_property
    def links(self) -> WeakestLinks:
        return weakest_links(self.unpruned)

    def tree_at(self, strength: Strength) -> Tree:
        """The tree that `grow` gives with this strength."""
        if strength is None:
            return self.unpruned
        settings = self.unpruned.settings
        if self.pessimistic:
            tree = prune_pessimistically(self.unpruned, strength)
            return replace(tree, settings=replace(settings, prune=True, confidence=strength))
        return self.links.pruned(strength)

    def strengths(self) -> list[float]:
        """From the gentlest pruning to the hardest."""
        return list(CONFIDENCES) if self.pessimistic else penalties_of(self.links)


def penalties_of(links: WeakestLinks) -> list[float]:
    """A penalty for each size of tree, or for a selection of the sizes if there are many.

    Each size holds over a range of penalties. As in rpart, the range's geometric mean stands for it,
    which is also the fairest value to try on trees grown from other rows.
    """
    lows, root_cost = links.penalty, float(links.tree.cost[0])
    if not len(lows):
        return []
    highs = lows[1:]
    # Links of equal strength go together, as no penalty can tell them apart.
    distinct = highs > lows[:-1] * (1 + 1e-9) + root_cost * 1e-12
    ranges = list(zip(lows[:-1][distinct].tolist(), highs[distinct].tolist(), strict=True))
    # No subtree saves more than the root's whole cost, so this range leaves any such tree one leaf.
    ranges.append((root_cost, 4 * root_cost or 1.0))
    if len(ranges) > MAX_PENALTIES:
        from_the_end = np.unique(np.geomspace(1, len(ranges), MAX_PENALTIES).round().astype(int))
        ranges = [ranges[-place] for place in from_the_end[::-1]]
    return [short_number_between(low, high) for low, high in ranges]


def short_number_between(low: float, high: float) -> float:
    """A number near their geometric mean, in few digits, so that it can be printed whole and typed back.

    >>> short_number_between(0.01, 0.04), short_number_between(0.12341, 0.12349)
    (0.02, 0.12345)
    """
    low = max(low, high / 100)  # A range may start at 0, which has no geometric mean.
    middle = math.sqrt(low) * math.sqrt(high)
    rounded = (float(f"{middle:.{digits}g}") for digits in range(2, 18))
    return next(number for number in rounded if low < number < high / (1 + 1e-11))
