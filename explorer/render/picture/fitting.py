"""Choose the part of a tree that is drawn: the most telling part that fits the pane.

Start with one node open. Open the folded node whose split removes most impurity, and keep it open if its
level is still narrow enough and all the levels short enough. Repeat.
"""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from explorer.core import Branch, Node

from .boxes import NARROWEST, Box, Boxes
from .lettering import LABEL

GAP = 7  # Between neighbours.
MARGIN = 7
RIBBON_HEIGHT = 24  # The least, above a branch's label.
MANY_BRANCHES = 6  # From here on, a split is worth drawing with only its largest branches.
FEWEST_SHOWN = 3
MOST_GIVEN_UP = 2  # Small branches, to make room for opening a sibling.


class Pane(NamedTuple):
    width: int
    height: int


class Page(NamedTuple):
    """Some of a node's branches. They are numbered from the largest, and the first follows the last."""

    first: int
    shown: int


@dataclass(eq=False)
class Plan:
    """The boxes to draw."""

    top: Node
    boxes: dict[Node, Box]  # Of the nodes on view.
    below: dict[Node, list[Box | Node]] = field(default_factory=dict)  # What hangs from each open node.
    pages: dict[Node, Page] = field(default_factory=dict)  # Of each open node.

    def shown_children(self, node: Node) -> list[Node]:
        return [item for item in self.below.get(node, []) if isinstance(item, Node)]

    def children(self, box: Box) -> list[Box]:
        below = self.below.get(box.node, []) if box.kind == "split" else []
        return [self.boxes[item] if isinstance(item, Node) else item for item in below]

    @property
    def tiers(self) -> list[list[Box]]:
        levels = [[self.boxes[self.top]]]
        while level := [child for box in levels[-1] for child in self.children(box)]:
            levels.append(level)
        return levels

    @property
    def is_whole(self) -> bool:
        return self.top.is_root and all(
            box.kind not in ("folded", "more") for level in self.tiers for box in level
        )

    def shows(self, node: Node) -> bool:
        """Whether a node is on view, with its branches if it has any to show."""
        return node in self.boxes and self.boxes[node].kind != "folded"


def level_width(level: list[Box]) -> float:
    return sum(box.room for box in level) + GAP * (len(level) - 1)


def label_height(level: list[Box]) -> float:
    return max(len(box.label) for box in level) * LABEL.line_height + 2


def least_height(levels: list[list[Box]]) -> float:
    gaps = sum(RIBBON_HEIGHT + label_height(level) for level in levels[1:])
    return sum(max(box.height for box in level) for level in levels) + gaps + 2 * MARGIN


class Fitter:
    def __init__(self, boxes: Boxes, is_secret: Callable[[Node], bool], empty_branches: bool) -> None:
        self._boxes, self._is_secret = boxes, is_secret
        self._branches = cache(lambda node: node.branches(empty_branches))
        self._largest_first = cache(lambda node: sorted(self._branches(node), key=_rows_of, reverse=True))

    def plan(self, top: Node, pane: Pane, focus: Node | None = None, first: int = 0) -> Plan:
        """The way from `top` down to `focus` is open even if it is too tall. The caller checks that.

        The focus's branches get room in order of size, starting with number `first`.
        """
        focus = focus or top
        way = focus.lineage[top.depth :]
        plan = Plan(top, {top: self._closed(top, labelled=False)})
        for node, towards in zip(way, [*way[1:], None], strict=True):
            if self.can_open(node):
                start = self._rank(towards) if towards else first
                options = list(self._ways_to_open(plan, node, pane, 1, start, towards))
                plan = next((option for option in options if _is_narrow_enough(option, pane)), options[-1])
        return self._filled(plan, pane, focus)

    def can_open(self, node: Node) -> bool:
        return not node.is_leaf and not self._is_secret(node)

    def _filled(self, plan: Plan, pane: Pane, focus: Node) -> Plan:
        """What lies below the focus comes first."""
        waiting: list[tuple[bool, float, int, Node]] = []

        def offer(node: Node, far: bool) -> None:
            if self.can_open(node):
                heapq.heappush(waiting, (far, -node.cost_removed, node.index, node))

        for node in plan.boxes.keys() - plan.below.keys():
            offer(node, far=node.parent != focus)
        while waiting:
            far, _, _, node = heapq.heappop(waiting)
            if node in plan.boxes and (opened := self._with_open(plan, node, pane, focus)):
                plan = opened
                for child in plan.shown_children(node):
                    offer(child, far)
        return plan

    def _with_open(self, plan: Plan, node: Node, pane: Pane, focus: Node) -> Plan | None:
        branches = len(self._branches(node))
        fewest = FEWEST_SHOWN if branches >= MANY_BRANCHES else branches
        for roomier in self._with_fewer_siblings(plan, node, focus):
            for option in self._ways_to_open(roomier, node, pane, fewest):
                if least_height(option.tiers) > pane.height:
                    return None
                if _is_narrow_enough(option, pane):
                    return option
        return None

    def _with_fewer_siblings(self, plan: Plan, node: Node, focus: Node) -> Iterator[Plan]:
        """The plan as it is. Then, among many branches, with a few small ones given up to make room."""
        yield plan
        parent = node.parent
        if parent not in plan.pages or len(self._branches(parent)) < MANY_BRANCHES:
            return
        first, shown = plan.pages[parent]
        for count in range(shown - 1, max(shown - 1 - MOST_GIVEN_UP, FEWEST_SHOWN - 1), -1):
            given_up = self._in_turn(parent, first)[count].node
            if given_up in (node, focus) or given_up in plan.below:
                return
            yield self._hung(plan, parent, Page(first, count))

    def _ways_to_open(
        self, plan: Plan, node: Node, pane: Pane, fewest: int, start: int = 0, towards: Node | None = None
    ) -> Iterator[Plan]:
        """With as many of its branches as could fit, and then with ever fewer."""
        branches = len(self._branches(node))
        for count in range(min(branches, pane.width // NARROWEST), fewest - 1, -1):
            among_the_largest = towards is not None and start < count
            opened = self._hung(plan, node, Page(0 if among_the_largest else start % branches, count))
            opened.boxes[node] = self._boxes.of(node, "split", node != plan.top)
            if towards and self.can_open(towards):
                opened.boxes[towards] = self._boxes.of(towards, "split")
            yield opened

    def _hung(self, plan: Plan, node: Node, page: Page) -> Plan:
        """A copy of the plan in which one page of a node's branches hang from it."""
        in_turn, count = self._in_turn(node, page.first), page.shown
        replaced = set(plan.shown_children(node))
        boxes = {other: box for other, box in plan.boxes.items() if other not in replaced}
        shown, below = {id(branch) for branch in in_turn[:count]}, list[Box | Node]()
        for branch in self._branches(node):
            if id(branch) in shown:
                below.append(branch.node or self._boxes.of_empty_branch(node, branch))
                if branch.node:
                    boxes[branch.node] = plan.boxes.get(branch.node) or self._closed(branch.node)
        if rest := in_turn[count:]:
            hidden = tuple(branch.node for branch in rest if branch.node)
            below.append(self._boxes.of_more(node, len(rest), hidden, (page.first + count) % len(in_turn)))
        return Plan(plan.top, boxes, plan.below | {node: below}, plan.pages | {node: page})

    def _in_turn(self, node: Node, first: int) -> list[Branch]:
        branches = self._largest_first(node)
        return branches[first:] + branches[:first]

    def _rank(self, child: Node) -> int:
        return [branch.node for branch in self._largest_first(child.parent)].index(child)

    def _closed(self, node: Node, labelled: bool = True) -> Box:
        if node.is_leaf:
            return self._boxes.of(node, "leaf", labelled)
        return self._boxes.of(node, "secret" if self._is_secret(node) else "folded", labelled)


def _is_narrow_enough(plan: Plan, pane: Pane) -> bool:
    return max(map(level_width, plan.tiers)) <= pane.width - 2 * MARGIN


def _rows_of(branch: Branch) -> float:
    return branch.node.rows if branch.node else 0
