"""Trees grown on resampled rows: their tops side by side, their roots, and their vote."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from explorer.core import Node, Tree
from explorer.core.tree.outline import answer_text
from explorer.render.markup import macros
from explorer.render.style import Style

from .fit import error_text

MAX_BRANCHES = 4
NO_SPLIT = "(no split)"


class SmallNode(NamedTuple):
    text: str
    asks: bool
    colour: str | None = None


class SmallTree(NamedTuple):
    root: SmallNode
    branches: list[tuple[str, SmallNode]]
    rest: int  # Branches left out.


def side_by_side(trees: Sequence[SmallTree]) -> Markup:
    return macros("summary.html").small_trees(trees)


def small_tree(tree: Tree, style: Style) -> SmallTree:
    """A tree's first two questions."""
    children = tree.root.children
    shown = children
    if len(children) > MAX_BRANCHES:
        largest = sorted(children, key=lambda child: -child.rows)[: MAX_BRANCHES - 1]
        shown = [child for child in children if child in largest]
    branches = [(child.condition.label(style.wording(32)), _small_node(child, style)) for child in shown]
    return SmallTree(_small_node(tree.root, style), branches, len(children) - len(shown))


def _small_node(node: Node, style: Style) -> SmallNode:
    if not node.is_leaf:
        return SmallNode(f"{style.attribute(node.attribute)}?", asks=True)
    colour = None if node.tree.regression else style.colour(node.label)
    return SmallNode(style.class_name(answer_text(node)), asks=False, colour=colour)


def root_bars(roots: Mapping[str | None, int], style: Style) -> Markup:
    """`roots` counts the trees that begin with each attribute, commonest first. None is no split at all."""
    trees = sum(roots.values())
    bars = [
        (NO_SPLIT if name is None else style.attribute(name), count, f"{count} of {trees}")
        for name, count in roots.items()
    ]
    return macros("summary.html").bars(bars)


def vote_sentence(errors: Sequence[float], single: float, regression: bool) -> str:
    """`errors` are those of one voter, two voters, and so on."""
    together = "The mean" if regression else "The vote"
    first, last, own = (error_text(error, regression) for error in (errors[0], errors[-1], single))
    return (
        f"{together} of {len(errors)} unpruned trees has an error of {last} on unseen rows. "
        f"The first of them alone has {first}, and the tree on Grow has {own}."
    )
