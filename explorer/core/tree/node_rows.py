"""The training rows at a node, for pictures of them."""

from dataclasses import dataclass

from explorer.core.encoding.data import Column
from explorer.core.encoding.rows import Rows
from explorer.core.measures import Array

from .node import Node
from .structure import Tree

KEPT = 40  # Nodes whose rows are remembered.


@dataclass(frozen=True, eq=False)
class NodeRows:
    tree: Tree
    _rows: Rows

    @property
    def ids(self) -> Array:
        """A row has the same id at every node that it reaches."""
        return self._rows.row

    @property
    def weights(self) -> Array:
        return self._rows.weights

    @property
    def targets(self) -> Array:
        """Each row's place among the tree's classes, or its value to regress on."""
        return self.tree.data.target[self.ids]

    def values(self, column: Column) -> Array:
        """A numeric attribute's cells, with NaN for a missing one."""
        return column.numbers[self.tree.data.codes[self.tree.columns.index(column)][self.ids]]


class RowFinder:
    """A tree stores no rows, so they are routed again, from the nearest node whose rows are known."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._at_root = Rows.at_root(tree.data)
        self._known: dict[Node, Rows] = {}

    @property
    def one_each(self) -> bool:
        """Whether each line of the table is one row, with no count column."""
        return self._tree.data.weight is None

    def rows(self, node: Node) -> NodeRows:
        way_up, above = [], node
        while above not in self._known and (parent := above.parent):
            way_up.append(above)
            above = parent
        rows = self._known.get(above, self._at_root)
        for child in reversed(way_up):
            rows = self._known[child] = self._tree.rows_of_child(rows, child.index)
            if len(self._known) > KEPT:
                del self._known[next(iter(self._known))]
        return NodeRows(self._tree, rows)
