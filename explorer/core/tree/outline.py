"""A tree as indented text."""

from collections.abc import Iterator

import numpy as np

from .conditions import Condition
from .node import Node
from .splits import Reason
from .structure import Tree

MAX_TEXT_LINES = 2000


def depth_first(tree: Tree, empty: bool = True) -> Iterator[tuple[int, Condition, Node, Node | None]]:
    """(depth, condition, parent, child) for each branch, in reading order. An empty one has no child."""

    def below(node: Node, depth: int) -> list[tuple[int, Condition, Node, Node | None]]:
        # A Node keeps its children. Asking a fresh one lets each subtree go once it has been read.
        branches = Node(tree, node.index).branches(empty)
        return [(depth, condition, node, child) for condition, child in reversed(branches)]

    waiting = below(tree.root, 0)
    while waiting:
        depth, _, _, child = branch = waiting.pop()
        yield branch
        if child is not None and not child.is_leaf:
            waiting += below(child, depth + 1)


def answer_text(node: Node) -> str:
    answer = node.answer
    return answer if isinstance(answer, str) else value_text(node.tree, answer)


def value_text(tree: Tree, value: float) -> str:
    """A regression value, with enough decimals to tell it from the target's other values."""
    spread = np.sqrt(tree.summary.impurity[0])
    if not 1e-9 < spread < 1e15:
        return f"{value:z.12g}"
    text = np.format_float_positional(value, max(0, 2 - int(np.floor(np.log10(spread)))), trim="-")
    return "0" if text == "-0" else text


def weight_text(weight: float) -> str:
    """A count of rows, which is fractional only under C4.5 or a count column."""
    return f"{weight:.2g}" if 0 < weight < 0.01 else f"{weight:,.2f}".rstrip("0").rstrip(".")


def to_text(tree: Tree) -> str:
    """One line for each branch. A leaf gives its answer and (rows) or (rows/wrong)."""
    lines: list[str] = []
    for depth, condition, parent, child in depth_first(tree):
        if len(lines) == MAX_TEXT_LINES:
            lines.append(f"... ({tree.nodes:,} nodes in all; to_dict() has every one)")
            break
        line = f"{'|   ' * depth}{condition}"
        if child is None:
            lines.append(f"{line}: {answer_text(parent)} (0)")
        elif child.is_leaf:
            lines.append(f"{line}: {_leaf_text(child)}")
        else:
            lines.append(line)
    return "\n".join(lines) or _leaf_text(tree.root)


def _leaf_text(leaf: Node) -> str:
    answer, rows = answer_text(leaf), weight_text(leaf.rows)
    if leaf.tree.regression or leaf.reason == Reason.PURE or not leaf.errors:
        return f"{answer} ({rows})"
    return f"{answer} ({rows}/{weight_text(leaf.errors)})"
