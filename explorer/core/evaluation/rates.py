"""A node's class rates beside those of the whole table. Class weights do not affect them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.core.encoding.rows import Summary
from explorer.core.measures import Array
from explorer.core.tree.facts import ranked_leaves
from explorer.core.tree.node import Node
from explorer.core.tree.structure import Tree

from .class_weights import get_class_weights

IMBALANCE_RATIO = 3  # Of the largest class to the smallest.
DOMINANT_SHARE = 0.75


class ClassRate(NamedTuple):
    label: int
    in_node: float
    overall: float


def count_class_rows(node: Node) -> Array:
    """Return the node's row count for each class, without class weights."""
    class_weights = get_class_weights(node.tree)
    return node.counts if class_weights is None else node.counts / class_weights


def count_rows(node: Node) -> float:
    """Return the node's row count, without class weights."""
    return node.rows if get_class_weights(node.tree) is None else float(count_class_rows(node).sum())


def is_imbalanced(tree: Tree) -> bool:
    if tree.regression:
        return False
    counts = count_class_rows(tree.root)
    return bool(counts.max() >= IMBALANCE_RATIO * counts[counts > 0].min())


def has_dominant_class(tree: Tree) -> bool:
    """Whether one class is so common that the predictions alone say little about how the leaves differ."""
    if tree.regression or tree.root.is_leaf:
        return False
    counts = count_class_rows(tree.root)
    return bool(counts.max() >= DOMINANT_SHARE * counts.sum() or np.ptp(tree.answers[tree.is_leaf]) == 0)


def compute_class_rate(node: Node, label: int) -> ClassRate:
    counts, totals = count_class_rows(node), count_class_rows(node.tree.root)
    return ClassRate(label, float(counts[label] / counts.sum()), float(totals[label] / totals.sum()))


def compute_minority_rate(node: Node) -> ClassRate:
    """Return the rate of the node's most frequent class other than the table's majority class."""
    counts, totals = count_class_rows(node), count_class_rows(node.tree.root)
    ranking = np.lexsort((-totals, -counts))
    return compute_class_rate(node, int(ranking[ranking != totals.argmax()][0]))


def find_minority_class(tree: Tree) -> int | None:
    """Return the second most frequent class, or None unless another class is dominant."""
    return compute_minority_rate(tree.root).label if has_dominant_class(tree) else None


def rank_leaves(tree: Tree, by: str, label: int, max_count: int) -> list[Node]:
    """As `ranked_leaves`, but by rows and rates without class weights."""
    unweighted = tree
    if (class_weights := get_class_weights(tree)) is not None:
        tally = tree.summary.tally
        tally = replace(tally, amount=(tally.amount / class_weights[tally.label]).round(9))
        unweighted = replace(tree, summary=Summary.of_tally(tally, tree.settings.measure))
    return [tree.node(leaf.index) for leaf in ranked_leaves(unweighted, by, label, max_count)]
