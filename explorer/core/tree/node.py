"""One node of a grown tree. A Node is only a view: it holds a number, and reads the tree's arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from explorer.core.measures import Array

from .conditions import Condition
from .kinds import SplitKind, kind_of
from .paths import Path
from .splits import EVERY_BRANCH, Reason

if TYPE_CHECKING:
    from explorer.core.explain import Explanation

    from .structure import Tree


class Branch(NamedTuple):
    condition: Condition
    node: Node | None  # None if no training row took it.


@dataclass(frozen=True, repr=False)
class Node:
    tree: Tree
    index: int  # Nodes are numbered level by level, from 0 at the root.

    def __repr__(self) -> str:
        return f"Node({self.index})"

    # Where it is

    @property
    def is_root(self) -> bool:
        return self.index == 0

    @property
    def is_leaf(self) -> bool:
        return bool(self.tree.is_leaf[self.index])

    @property
    def parent(self) -> Node | None:
        return None if self.is_root else self.tree.node(self.tree.parent[self.index])

    @cached_property
    def children(self) -> list[Node]:
        return [Node(self.tree, child) for child in self.tree.child_range(self.index)]

    @property
    def lineage(self) -> list[Node]:
        """The nodes from the root down to this one."""
        upward = [self]
        while parent := upward[-1].parent:
            upward.append(parent)
        return upward[::-1]

    @property
    def depth(self) -> int:
        return int(self.tree.depths[self.index])

    @property
    def path(self) -> Path:
        return tuple(node._parents_split.step(node._branch) for node in self.lineage[1:])

    @property
    def condition(self) -> Condition:
        """The test that leads here from the parent. The root has none."""
        return self._parents_split.condition(self._branch)

    @property
    def way(self) -> list[tuple[Node, Condition]]:
        """All that its rows have passed: one condition for each column, with the last node to narrow it."""
        way: dict[str, tuple[Node, Condition]] = {}
        for node in self.lineage[1:]:
            condition = node.condition
            if earlier := way.pop(condition.column.name, None):
                condition = earlier[1].narrowed(condition)
            way[condition.column.name] = node, condition
        return list(way.values())

    # What it holds

    @property
    def rows(self) -> float:
        """Fractional under C4.5 or a count column."""
        return float(self.tree.summary.weight[self.index])

    @property
    def impurity(self) -> float:
        return float(self.tree.summary.impurity[self.index])

    @property
    def cost(self) -> float:
        """Its impurity times its share of all rows."""
        return float(self.tree.cost[self.index])

    @property
    def counts(self) -> Array:
        """The rows of each class, in the order of the tree's classes."""
        return self.tree.summary.sums_at(self.index)

    @property
    def errors(self) -> float:
        """The rows outside its majority class."""
        return float(self.tree.summary.errors[self.index])

    @property
    def mean(self) -> float:
        """A regression node's answer."""
        return float(self.tree.answers[self.index])

    @property
    def label(self) -> int:
        """A classification node's answer, as its place among the tree's classes."""
        return int(self.tree.answers[self.index])

    @property
    def answer(self) -> str | float:
        """What it predicts, or would predict as a leaf: a class's name or a mean."""
        return self.mean if self.tree.regression else self.tree.classes[self.label]

    @property
    def leading_classes(self) -> list[str]:
        """The class with the most rows, or those that tie for it. Regression has none."""
        if self.tree.regression:
            return []
        tally, span = self.tree.summary.tally, self.tree.summary.tally.span(self.index)
        return [self.tree.classes[label] for label in tally.label[span][self.tree.in_lead[span]]]

    # How it splits

    @property
    def reason(self) -> Reason:
        return Reason(self.tree.splits.reason[self.index])

    @cached_property
    def split(self) -> SplitKind | None:
        return None if self.is_leaf else kind_of(self.tree.data, self.tree.splits, self.index)

    @property
    def attribute(self) -> str:
        """The name of the column that it splits on. A leaf has none."""
        return self.tree.columns[self.tree.splits.column[self.index]].name

    @property
    def step(self) -> int:
        """How many splits come before its own."""
        return int(self.tree.steps.searchsorted(self.index))

    @property
    def cost_removed(self) -> float:
        """How much lower its children's cost is than its own."""
        return 0.0 if self.is_leaf else float(self.tree.cost_removed[self.index])

    @property
    def leaves(self) -> int:
        """The number of leaves at or below it."""
        return int(self.tree.leaves_below[self.index])

    def branches(self, empty: bool = True) -> list[Branch]:
        """Its branches in order, with or without those that no training row took."""
        if self.is_leaf:
            return []
        # Exports ask this of every node, so it caches nothing that would keep them all alive.
        tree, children = self.tree, self.tree.child_range(self.index)
        split, taken = (
            kind_of(tree.data, tree.splits, self.index),
            tree.branch[children.start : children.stop],
        )
        listed: dict[int, Node | None] = dict.fromkeys(split.possible_branches if empty else ())
        for number, child in zip(taken.tolist(), children, strict=True):
            listed[number] = Node(tree, child)
        return [Branch(split.condition(number), child) for number, child in listed.items()]

    @property
    def divides_missing_rows(self) -> bool:
        """Whether a row with no value here goes down every branch, as in C4.5."""
        return not self.is_leaf and bool(self.tree.missing_branches[self.index] == EVERY_BRANCH)

    @property
    def child_for_missing(self) -> Node | None:
        """The one child that takes a row with no value here, if there is one."""
        branch = self.tree.missing_branches[self.index]
        return next((child for child in self.children if child._branch == branch), None)

    def explain(self) -> Explanation:
        return self.tree.explain(self.index)

    @property
    def _branch(self) -> int:
        return int(self.tree.branch[self.index])

    @property
    def _parents_split(self) -> SplitKind:
        if self.is_root:
            raise ValueError("No branch leads to the root.")
        return kind_of(self.tree.data, self.tree.splits, self.tree.parent[self.index])
