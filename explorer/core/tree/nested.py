"""A tree as nested dictionaries: the format of `to_dict` and of the JSON download."""

import math
from typing import Any

import numpy as np

from explorer.core.arrays import pair
from explorer.core.bounds import MAX_LISTED_BYTES
from explorer.core.encoding.data import Column
from explorer.core.errors import GrowError
from explorer.core.measures import ENTROPY, ratio_of
from explorer.core.scales import LevelScale
from explorer.core.tree.conditions import Condition
from explorer.core.tree.kinds import MAX_EMPTY_BRANCHES

from .node import Node
from .structure import Tree


def to_dict(tree: Tree) -> dict[str, Any]:
    check_listing(tree)
    fields = NodeFields(tree)
    root = fields.of(tree.root)
    waiting = {0: root}  # The nodes whose branches are still to be added.
    for index in tree.steps.tolist():
        node, branches = Node(tree, index), []
        for test, child in node.branches():
            below = fields.of_empty_branch(node) if child is None else fields.of(child)
            if child is not None and not child.is_leaf:
                waiting[child.index] = below
            branches.append(branch_fields(test) | {"node": below})
        waiting.pop(index)["branches"] = branches
    return root


def check_listing(tree: Tree, empty: bool = True) -> None:
    """Refuse a tree that is too large to list node by node, with or without its empty branches."""
    splits, steps = tree.splits, tree.steps
    branches = tree.nodes
    if empty:
        values = tree.data.sizes[splits.column[steps]] - 1
        by_value = np.isnan(splits.threshold[steps]) & (splits.group[steps] < 0)
        absent = (values - np.diff(tree.first_child)[steps]).clip(0)
        branches += int(absent[by_value & (values <= MAX_EMPTY_BRANCHES)].sum())
    groups = splits.group[steps]
    starts, ends = (splits.members.searchsorted(pair(group, 0)) for group in (groups, groups + 1))
    grouped = (ends - starts).sum()
    names = int(grouped) + np.count_nonzero(splits.tied)
    size = 500 * branches + 40 * len(tree.summary.tally.amount) + 10 * names  # As Python objects.
    if size > MAX_LISTED_BYTES and size > 2000 * len(tree.data.target):
        raise GrowError(
            f"This tree, with {branches - 1:,} branches, is too large to write out. "
            "Set a depth limit, or prune it."
        )


class NodeFields:
    """Each node's fields, apart from its branches."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._missing = tree.missing_branches
        self._ratio = ratio_of(tree.splits.gain, tree.splits.split_information)
        self._has_tied_vote = np.add.reduceat(tree.in_lead, tree.summary.tally.starts) > 1
        self._column_names = [column.name for column in tree.data.columns]

    def of(self, node: Node) -> dict[str, Any]:
        fields = self._measure() if node.is_root else {}
        fields["n"] = _whole_if_possible(node.rows)
        if names := self._tree.classes:
            counts = self._tree.summary.tally.items(node.index)
            fields["counts"] = {names[label]: _whole_if_possible(count) for label, count in counts if count}
        fields["prediction"] = node.answer
        fields["impurity"] = node.impurity
        if self._has_tied_vote[node.index]:
            fields["tied_classes"] = node.leading_classes
        if node.is_leaf:
            return fields | {"stopped": node.reason.name.lower()}
        return fields | self._split(node.index)

    def of_empty_branch(self, parent: Node) -> dict[str, Any]:
        counts: dict[str, Any] = {} if self._tree.regression else {"counts": {}}
        return {"n": 0, **counts, "prediction": parent.answer, "stopped": "empty"}

    def _measure(self) -> dict[str, Any]:
        """What every impurity and gain is measured in."""
        tree, unit = self._tree, None
        if tree.regression:
            unit = f"squared units of {tree.data.target_name}"
        elif tree.settings.measure is ENTROPY:
            unit = "bits"
        return {"measure": tree.settings.measure.name, "unit": unit}

    def _split(self, node: int) -> dict[str, Any]:
        splits, settings = self._tree.splits, self._tree.settings
        fields: dict[str, Any] = {"attribute": self._column_names[splits.column[node]]}
        if math.isfinite(splits.threshold[node]):
            fields |= _describe_threshold(
                self._tree.data.columns[splits.column[node]], splits.threshold[node]
            )
        fields["gain"] = float(splits.gain[node])
        if settings.by_ratio:
            fields["gain_ratio"] = float(self._ratio[node])
        if len(tied := splits.tied[node].nonzero()[0].tolist()) > 1:
            fields["tied_attributes"] = [self._column_names[column] for column in tied]
        if settings.binary:
            fields["missing_branch"] = int(self._missing[node])
        return fields


def _describe_threshold(column: Column, threshold: float) -> dict[str, Any]:
    if column.scale is None:
        return {"threshold": float(threshold)}
    fields: dict[str, Any] = {"threshold": column.scale.format(threshold), "scale": column.scale.name}
    if isinstance(column.scale, LevelScale):
        fields["levels"] = list(column.scale.level_names)
    return fields


def branch_fields(test: Condition) -> dict[str, Any]:
    """A branch's fields, apart from its node."""
    if test.op == "==":
        return {"op": "==", "value": test.values[0]}
    return {"op": "in", "values": list(test.values)} if test.op == "in" else {"op": test.op}


def _whole_if_possible(weight: float) -> int | float:
    return int(weight) if weight.is_integer() else weight
