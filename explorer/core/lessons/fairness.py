"""Whether a tree is the only right answer to its table, and how much work it is to find by hand."""

from itertools import combinations

import numpy as np
import pandas as pd

from explorer.core.candidates import Candidate
from explorer.core.explain import Explanation
from explorer.core.measures import Array, mean_impurity
from explorer.core.tree.node import Node
from explorer.core.tree.splits import Reason
from explorer.core.tree.structure import Tree

MARGIN = 0.02  # A winner's least lead. Rounding to two decimals along the way moves a score by less.


def splitting_nodes(tree: Tree) -> list[Node]:
    return [tree.node_of_step(step) for step in range(tree.step_count)]


def contenders(explanation: Explanation) -> list[Candidate]:
    """The attributes whose scores a student must work out."""
    return [candidate for candidate in explanation.candidates if candidate.usable]


def is_the_only_answer(tree: Tree, frame: pd.DataFrame, margin: float = MARGIN) -> bool:
    """No rule for ties, zero gain or pruning has any say in such a tree, and nor has rounding."""
    nodes = [tree.node(index) for index in range(tree.nodes)]
    if any(len(node.leading_classes) > 1 for node in nodes):
        return False
    if not all(_must_stop(node) for node in nodes if node.is_leaf):
        return False
    return all(_must_split_so(node, frame, margin) for node in reversed(splitting_nodes(tree)))


def workload(tree: Tree, frame: pd.DataFrame) -> int:
    """The number of splits that a student must score, counting each threshold and each grouping."""
    explanations = [node.explain() for node in splitting_nodes(tree)]
    return sum(len(_gains(candidate, frame)) for node in explanations for candidate in contenders(node))


def _must_stop(leaf: Node) -> bool:
    if leaf.reason == Reason.PURE:
        return True
    return all(candidate.status == "one_value" for candidate in leaf.explain().candidates)


def _must_split_so(node: Node, frame: pd.DataFrame, margin: float) -> bool:
    if node.reason != Reason.BEST:
        return False
    explanation = node.explain()
    readings = [explanation]
    if explanation.settings != explanation.settings.unrestricted():
        # Books differ on which of C4.5's finer rules they teach, so the winner must also win without them.
        readings.append(explanation.under(explanation.settings.criterion))
    if len({reading[node.attribute].threshold for reading in readings}) > 1:
        return False
    return all(_wins_clearly(reading[node.attribute], frame, margin) for reading in readings)


def _wins_clearly(winner: Candidate, frame: pd.DataFrame, margin: float) -> bool:
    explanation = winner.explanation
    rivals = [other for other in contenders(explanation) if other is not winner]
    if winner.score - max((rival.score for rival in rivals), default=0) < margin:
        return False
    average = explanation.average_gain
    if rivals and average is not None and winner.gain - average < margin:
        return False
    # Two thresholds with one gain can have different ratios, so there a rival's tie matters too.
    decisive = [winner, *rivals] if explanation.settings.by_ratio else [winner]
    return all(_lead(_gains(candidate, frame)) >= margin for candidate in decisive)


def _lead(gains: Array) -> float:
    if len(gains) < 2:
        return np.inf
    second, first = np.sort(gains)[-2:]
    return float(first - second)


def _gains(candidate: Candidate, frame: pd.DataFrame) -> Array:
    """The gain of each way to split on one attribute."""
    if candidate.column.numeric:
        return candidate.threshold_gains()[1]
    if candidate.explanation.settings.binary:
        return _gains_of_groupings(candidate, frame)
    return np.array([candidate.gain])


def _gains_of_groupings(candidate: Candidate, frame: pd.DataFrame) -> Array:
    explanation = candidate.explanation
    rows, _ = explanation.table_rows()
    values = frame[candidate.attribute].to_numpy()[rows]
    classes, _ = pd.factorize(frame[explanation.tree.target].to_numpy()[rows])
    # The first value always goes right, so that no grouping is met twice.
    _, *others = dict.fromkeys(values)
    groups = [group for size in range(len(others)) for group in combinations(others, size + 1)]
    gains = []
    for group in groups:
        goes_left = np.isin(values, group)
        sides = [np.bincount(classes[side]) for side in (goes_left, ~goes_left)]
        sizes = np.array([counts.sum() for counts in sides])
        impurities = [explanation.settings.measure.impurity(counts / counts.sum()) for counts in sides]
        gains.append(explanation.impurity - mean_impurity(sizes, np.array(impurities)))
    return np.array(gains)
