"""Cost-complexity pruning: keep a subtree only if it saves more than a penalty for each extra leaf."""

import heapq
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.measures import Array
from explorer.core.tree.node import Node
from explorer.core.tree.splits import Reason
from explorer.core.tree.structure import Tree


@dataclass(frozen=True, eq=False)
class WeakestLinks:
    """The cuts that take a tree down to its root, cheapest first."""

    tree: Tree
    node: Array
    saving: Array  # The cost that the node's subtree saves, when its turn comes.
    extra_leaves: Array

    @property
    def penalty(self) -> Array:
        return self.saving / self.extra_leaves

    def cuts_at(self, penalty: float) -> int:
        """How many of the links a penalty cuts. A penalty of 0 means no pruning."""
        return int(self.penalty.searchsorted(penalty * (1 + 1e-12), side="right")) if penalty else 0

    def cut_at(self, node: Node) -> int | None:
        """Which cut makes a node of the tree a leaf, if one does."""
        cuts = np.flatnonzero(self.node == node.index)
        return int(cuts[0]) if len(cuts) else None

    def pruned(self, penalty: float) -> Tree:
        marked = np.zeros(self.tree.nodes, dtype=bool)
        marked[self.node[: self.cuts_at(penalty)]] = True
        settings = replace(self.tree.settings, prune=True, penalty=penalty)
        return replace(self.tree.cut(marked, Reason.PRUNED), settings=settings)


def weakest_links(tree: Tree) -> WeakestLinks:
    """Work upward. A node is cut no later than any link below it that is stronger than itself."""
    falls, first_child = tree.fall_at(tree.cost).clip(0).tolist(), tree.first_child.tolist()
    below: dict[int, list[tuple[float, int, float, int]]] = {}  # Heaps, strongest link first.
    for node in tree.steps[::-1].tolist():
        children = range(first_child[node], first_child[node + 1])
        heaps = sorted((below.pop(child) for child in children if child in below), key=len)
        links = heaps.pop() if heaps else []
        for heap in heaps:
            for link in heap:
                heapq.heappush(links, link)
        if not tree.protected[node]:
            saving, extra = falls[node], len(children) - 1
            while links and -links[0][0] * extra >= saving * (1 - 1e-12):
                _, _, more_saving, more_leaves = heapq.heappop(links)
                saving, extra = saving + more_saving, extra + more_leaves
            heapq.heappush(links, (-saving / max(extra, 1), node, saving, max(extra, 1)))
        below[node] = links
    table = np.array(sorted(below.get(0, []), reverse=True)).reshape(-1, 4)
    return WeakestLinks(tree, table[:, 1].astype(int), table[:, 2], table[:, 3].astype(int))


def prune_by_cost(tree: Tree, penalty: float) -> Tree:
    return weakest_links(tree).pruned(penalty)
