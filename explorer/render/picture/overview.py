"""The whole tree as a strip: width is rows, down is depth, and colour is the answer and how sure it is."""

from itertools import pairwise
from typing import NamedTuple

from explorer.core import Node, Tree

from .colours import Colours

NARROWEST = 1 / 400  # Of the strip. A node with fewer rows is not drawn, and its parent fills its place.
MAX_DEPTH = 24


class Cell(NamedTuple):
    node: int
    left: float  # From 0 to 1, as is the width.
    width: float
    depth: int
    colour: str
    strength: float  # From 0 to 1.
    step: int  # The step that makes it appear.


def overview(tree: Tree, colours: Colours) -> list[Cell]:
    """Parents come before their children, which are drawn over them."""
    total, cells = tree.root.rows, []
    waiting = [(tree.root, 0.0, 0, 0)]
    for node, left, depth, step in waiting:
        width, colour = node.rows / total, colours.of_answer(node)
        cells.append(Cell(node.index, round(left, 4), round(width, 4), depth, colour, _strength(node), step))
        for child in node.children if depth < MAX_DEPTH else []:
            if child.rows / total >= NARROWEST:
                waiting.append((child, left, depth + 1, node.step + 1))
            left += child.rows / total
    return cells


def span_of(node: Node) -> tuple[float, float]:
    """Where a node starts along the strip, and its width."""
    line, total = node.lineage, node.tree.root.rows
    before = sum(
        sibling.rows
        for parent, child in pairwise(line)
        for sibling in parent.children[: child.index - parent.children[0].index]
    )
    return before / total, node.rows / total


def _strength(node: Node) -> float:
    if node.tree.regression:
        return 1
    return round(0.15 + 0.85 * (1 - node.errors / node.rows) ** 3, 2)
