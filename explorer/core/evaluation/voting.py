"""Let trees vote. Each errs in its own way, so together they err less: this is bagging."""

from collections.abc import Iterable, Iterator

import numpy as np

from explorer.core.measures import Array
from explorer.core.tree.structure import Tree

from .cases import Cases


def losses_of_the_vote(trees: Iterable[Tree], cases: Cases) -> Iterator[float]:
    """The loss of the first tree, of the first two together, and so on. No tree is kept."""
    votes = _means(trees, cases) if cases.regression else _majorities(trees, cases)
    return map(cases.loss, votes)


def _means(trees: Iterable[Tree], cases: Cases) -> Iterator[Array]:
    total = np.zeros(len(cases.actual))
    for count, tree in enumerate(trees, 1):
        total += cases.predicted_by(tree)
        yield total / count


def _majorities(trees: Iterable[Tree], cases: Cases) -> Iterator[Array]:
    """Only the class just voted for can take the lead, so no table of every class's votes is needed."""
    ballots: list[Array] = []
    leader, lead = np.zeros((2, len(cases.actual)), dtype=np.intp)
    for tree in trees:
        ballot = cases.predicted_by(tree).astype(np.uint16)
        ballots.append(ballot)
        votes = np.sum([earlier == ballot for earlier in ballots], axis=0)
        rank = tree.class_preference.argsort()  # A tie is settled as it is in a leaf.
        takes_the_lead = (votes > lead) | ((votes == lead) & (rank[ballot] < rank[leader]))
        leader, lead = np.where(takes_the_lead, ballot, leader), np.maximum(votes, lead)
        yield leader
