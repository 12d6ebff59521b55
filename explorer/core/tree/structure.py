"""A grown tree: arrays with one place per node, in order of depth."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from explorer.core.arrays import pair
from explorer.core.encoding.data import Column, Data
from explorer.core.encoding.rows import Rows, Summary
from explorer.core.encoding.tally import Tally
from explorer.core.measures import Array
from explorer.core.settings import SCORE_TOLERANCE, Settings

from .node import Node
from .paths import Path, spelled
from .routing import descend
from .splits import LEAF, NO_BRANCH, Reason, SplitArrays

if TYPE_CHECKING:
    from explorer.core.explain import Explanation
    from explorer.core.pruning.pessimistic import Verdicts

VOTE_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    data: Data
    settings: Settings
    parent: Array  # -1 at the root. Siblings are neighbours, in branch order.
    branch: Array  # Which of its parent's branches a node is.
    summary: Summary
    splits: SplitArrays
    verdicts: Verdicts | None = None  # Of pessimistic pruning.

    def predict(self, frame: pd.DataFrame) -> Array:
        """One prediction for each row."""
        from .prediction import predict

        return predict(self, frame)

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Each row's probability of each class: the class's share of the training rows where it ends."""
        from .prediction import predict_proba

        return predict_proba(self, frame)

    @property
    def importances(self) -> pd.Series:
        """Each column's share of the impurity that the splits remove. All are 0 if they remove none."""
        removed = self.cost_removed[self.steps]
        removed = np.where(removed > SCORE_TOLERANCE * self.cost[self.steps], removed, 0)  # Not rounding.
        by_column = np.bincount(self.splits.column[self.steps], removed, len(self.columns))
        names = [column.key for column in self.columns]
        return pd.Series(by_column / (by_column.sum() or 1.0), index=names, name="importance")

    def explain(self, node: int = 0) -> Explanation:
        """Every candidate split at a node, with its arithmetic."""
        from explorer.core.explain import explain

        return explain(self, node)

    def to_dict(self) -> dict[str, Any]:
        from .nested import to_dict

        return to_dict(self)

    def __repr__(self) -> str:
        from .outline import to_text

        return to_text(self)

    def _repr_svg_(self) -> str | None:
        """None has a notebook show the text instead."""
        from explorer.render.exports.slides import to_svg

        from .without_rows import has_rows

        return to_svg(self) if has_rows(self) else None

    def _repr_html_(self) -> str | None:
        from explorer.render.exports.stepping_page import notebook_html

        from .without_rows import has_rows

        return notebook_html(self) if has_rows(self) else None

    @property
    def root(self) -> Node:
        return Node(self, 0)

    def node(self, index: int) -> Node:
        return Node(self, int(index))

    def node_at(self, path: Path) -> Node:
        return self.node(self.find(path))

    def node_of_step(self, step: int) -> Node:
        """The node that splits once this many others have."""
        return self.node(self.steps[step])

    @property
    def step_count(self) -> int:
        return len(self.steps)

    @property
    def target(self) -> str:
        return self.data.target_name

    @property
    def classes(self) -> list[str]:
        """Their names, in order of first appearance. Regression has none."""
        return self.data.class_names

    @property
    def columns(self) -> list[Column]:
        """The attributes that it could ask about."""
        return self.data.columns

    def column(self, name: str) -> Column:
        return self.columns[self.data.column_index(name)]

    @property
    def regression(self) -> bool:
        return self.data.classes is None

    @property
    def nodes(self) -> int:
        return len(self.parent)

    @cached_property
    def is_leaf(self) -> Array:
        return self.splits.column == LEAF

    @property
    def leaves(self) -> int:
        """The number of leaves that hold rows."""
        return int(self.is_leaf.sum())

    @cached_property
    def steps(self) -> Array:
        """The nodes that split, in the order in which they do."""
        return (~self.is_leaf).nonzero()[0]

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        levels = [slice(0, 1)]
        while levels[-1].stop < self.nodes:
            levels.append(slice(levels[-1].stop, int(self.parent.searchsorted(levels[-1].stop))))
        return levels

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    @cached_property
    def depths(self) -> Array:
        return np.arange(len(self.levels)).repeat([level.stop - level.start for level in self.levels])

    @cached_property
    def missing_branches(self) -> Array:
        """Where each node sends a missing value. A binary split that saw none uses its larger side."""
        missing, weight = self.splits.missing.copy(), self.summary.weight
        undecided = self.steps[missing[self.steps] == NO_BRANCH]
        left, right = self.first_child[undecided], self.first_child[undecided + 1] - 1
        missing[undecided] = self.branch[np.where(weight[left] > weight[right], left, right)]
        return missing

    @cached_property
    def first_child(self) -> Array:
        """A node's children run from its own entry here up to the next node's."""
        return self.parent.searchsorted(np.arange(self.nodes + 1))

    @cached_property
    def branch_keys(self) -> Array:
        """Sorted (parent, branch) keys, for finding children."""
        return pair(self.parent, self.branch)

    def child_range(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node + 1])

    @cached_property
    def attributes(self) -> list[str]:
        """Those that the tree asks about, from the root down."""
        return [self.data.columns[column].name for column in pd.unique(self.splits.column[self.steps])]

    def find(self, path: Path) -> int:
        """The node at the end of a path, or as far along it as this tree goes."""
        node = self.root
        for step in spelled(path):
            if node.split is None:
                break
            by_step = {node.split.step(self.branch[child.index]): child for child in node.children}
            if step not in by_step:
                break
            node = by_step[step]
        return node.index

    def rows_at(self, node: int) -> Rows:
        """The training rows that reach a node, recovered by routing them."""
        rows = Rows.at_root(self.data)
        for child in self.node(node).lineage[1:]:
            rows = self.rows_of_child(rows, child.index)
        return rows

    def rows_of_child(self, parents_rows: Rows, child: int) -> Rows:
        below = descend(self.data, parents_rows, self.splits.take(self.parent[[child]]))
        return below.rows.of_nodes(below.branch == self.branch[child])

    @cached_property
    def answers(self) -> Array:
        """Each node's class number, or its mean."""
        tally = self.summary.tally
        if self.regression:
            return tally.amount / self.summary.weight
        answers = tally.first_of(self.in_lead, self.class_preference)
        if self.settings.vote_ties == "parent":
            self._settle_ties_by_parent(answers)
        return answers

    def _settle_ties_by_parent(self, answers: Array) -> None:
        """From the top down, a node takes its parent's answer if that class is in the lead there too."""
        tally = self.summary.tally
        node = np.arange(self.nodes).repeat(tally.sizes)[self.in_lead]
        label = tally.label[self.in_lead]
        for level in self.levels[1:]:
            span = slice(*node.searchsorted([level.start, level.stop]))
            is_parents_answer = label[span] == answers[self.parent[node[span]]]
            heirs = node[span][is_parents_answer]
            answers[heirs] = answers[self.parent[heirs]]

    @property
    def shares(self) -> Tally:
        """Each node's share of each class that it holds, or its mean."""
        return self.summary.tally.shares(self.summary.weight)

    @cached_property
    def in_lead(self) -> Array:
        """For each entry of the summary's tally, whether no class has a larger share of its node."""
        shares = self.shares
        return shares.amount >= (shares.largest - VOTE_TOLERANCE).repeat(shares.sizes)

    @cached_property
    def class_preference(self) -> Array:
        """The classes, in the order that settles a tied vote."""
        if self.settings.vote_ties in ("alphabetical", "reverse_alphabetical"):
            a_to_z = np.argsort([name.casefold() for name in self.data.class_names], kind="stable")
            return a_to_z if self.settings.vote_ties == "alphabetical" else a_to_z[::-1]
        if self.settings.vote_ties == "sorted" and self.data.classes is not None:
            return pd.factorize(self.data.classes, sort=True)[0].argsort()
        return np.arange(len(self.data.class_names))

    def vote(self, shares: Array) -> Array:
        return self.class_preference[leading(shares)[self.class_preference].argmax(axis=0)]

    def total_below(self, values: Array) -> Array:
        """For each node, the sum of these values over its leaves."""
        total = np.where(self.is_leaf, values, 0.0)
        for level in self.levels[:0:-1]:
            np.add.at(total, self.parent[level], total[level])
        return total

    @cached_property
    def leaves_below(self) -> Array:
        return self.total_below(np.ones(self.nodes))

    def fall_at(self, values: Array) -> Array:
        """For each node, its own value less the sum of its children's."""
        return values - np.bincount(self.parent[1:], values[1:], self.nodes)

    @cached_property
    def cost(self) -> Array:
        """Each node's impurity times its share of all rows."""
        return self.summary.impurity * self.summary.weight / self.summary.weight[0]

    @cached_property
    def cost_removed(self) -> Array:
        return self.fall_at(self.cost)

    @cached_property
    def protected(self) -> Array:
        """Splits made by hand, and those above them, which pruning leaves alone."""
        protected = np.zeros(self.nodes, dtype=bool)
        for node in np.flatnonzero(self.splits.reason == Reason.BY_HAND).tolist():
            protected[[above.index for above in self.node(node).lineage]] = True
        return protected & ~self.is_leaf

    def cut(self, nodes: Array, reason: Reason) -> Tree:
        """This tree with the marked nodes made leaves."""
        nodes = nodes & ~self.is_leaf & ~self.protected
        kept = np.ones(self.nodes, dtype=bool)
        for level in self.levels[1:]:
            kept[level] = kept[self.parent[level]] & ~nodes[self.parent[level]]
        return replace(self, splits=self.splits.stopped(nodes, reason)).with_only(kept)

    def with_only(self, kept: Array) -> Tree:
        """The marked nodes, renumbered. The first becomes the root."""
        survivors, new_number = kept.nonzero()[0], kept.cumsum() - 1
        return replace(
            self,
            parent=np.append(-1, new_number[self.parent[survivors[1:]]]),
            branch=self.branch[survivors],
            summary=self.summary.take(survivors),
            splits=self.splits.take(survivors),
        )


def leading(shares: Array) -> Array:
    """True for the class, or the tied classes, with the largest share."""
    return shares >= shares.max(axis=0) - VOTE_TOLERANCE
