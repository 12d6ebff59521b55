"""Facts about a tree that take its arrays to find quickly, for callers that may not read them."""

import numpy as np

from .imported import ImportedTree
from .node import Node
from .splits import EVERY_BRANCH, Reason
from .structure import VOTE_TOLERANCE, Tree


def splits_made_by_hand(tree: Tree) -> int:
    """Leaves made by hand count too."""
    return int(np.count_nonzero(tree.splits.reason == Reason.BY_HAND))


def is_imported(tree: Tree) -> bool:
    return isinstance(tree, ImportedTree)


def divides_any_missing_rows(tree: Tree) -> bool:
    return bool((tree.missing_branches[tree.steps] == EVERY_BRANCH).any())


def voting_rule(tree: Tree) -> tuple[list[str], float]:
    """The classes in the order that settles a tied vote, and how close two shares must be to tie."""
    return [tree.classes[label] for label in tree.class_preference], VOTE_TOLERANCE


def class_shares(node: Node) -> dict[str, float]:
    """Only of the classes that it holds, as a tree may have thousands."""
    classes, rows = node.tree.classes, node.rows
    return {classes[label]: amount / rows for label, amount in node.tree.summary.tally.items(node.index)}


def has_both_sides(node: Node) -> bool:
    """Whether a two-way split's first children are its left and its right. Pruning can empty one."""
    children = node.tree.child_range(node.index)
    return len(children) > 1 and node.tree.branch.item(children[1]) == 1


def ranked_leaves(tree: Tree, by: str, label: int, most: int) -> list[Node]:
    """The first leaves by "rows", or by the "highest" or "lowest" rate of a class. Regression has a mean.

    Of leaves that tie, the larger comes first.
    """
    leaves, shares = tree.is_leaf.nonzero()[0], tree.shares
    of_the_class = shares.amount if tree.regression else shares.amount * (shares.label == label)
    rate = np.add.reduceat(of_the_class, shares.starts)[leaves]
    first_key = {"rows": np.zeros(len(leaves)), "highest": -rate, "lowest": rate}[by]
    order = np.lexsort((-tree.summary.weight[leaves], first_key))
    return [tree.node(leaf) for leaf in leaves[order[:most]]]
