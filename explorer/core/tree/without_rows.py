"""A tree that predicts and prints as before, but holds none of its training rows."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from explorer.core.arrays import unpair
from explorer.core.encoding.data import Column, Data
from explorer.core.errors import GrowError

from .splits import NO_GROUP, SplitArrays
from .structure import Tree


class DataWithoutRows(Data):
    """The names alone. Whatever reads any other field gets an error that says why."""

    def __init__(self, columns: list[Column], target_name: str, classes: Any) -> None:
        vars(self).update(columns=columns, target_name=target_name, classes=classes)

    def __getattr__(self, name: str) -> Any:
        if name not in {field.name for field in fields(Data)}:
            raise AttributeError(name)
        raise GrowError(
            "This tree was pickled without its training rows, so it can predict and be printed, "
            "but not be drawn or explained. Fit it again for that."
        )

    def __repr__(self) -> str:
        return f"DataWithoutRows({self.target_name!r})"


def has_rows(tree: Tree) -> bool:
    return not isinstance(tree.data, DataWithoutRows)


def without_rows(tree: Tree) -> Tree:
    asked_about = set(tree.attributes)
    columns = [_without_cells(column, column.name in asked_about) for column in tree.columns]
    data = DataWithoutRows(columns, tree.target, tree.data.classes)
    # The verdicts of pruning hold the unpruned tree, and so its rows.
    return replace(tree, data=data, splits=_without_pruned_splits(tree), verdicts=None)


def _without_cells(column: Column, is_asked_about: bool) -> Column:
    """A column lists all its distinct values. Predicting needs only the categories that are asked about."""
    if is_asked_about and not column.numeric:
        return column
    scale = column.scale if is_asked_about else None
    return Column(column.key, np.array([np.nan]), None if column.numeric else [], scale)


def _without_pruned_splits(tree: Tree) -> SplitArrays:
    """A pruned node still has its old threshold, which under C4.5 is a training value, or its groups."""
    splits = tree.splits
    group_of_member, _ = unpair(splits.members)
    in_use = np.isin(group_of_member, splits.group[tree.steps])
    return replace(
        splits,
        threshold=np.where(tree.is_leaf, np.nan, splits.threshold),
        group=np.where(tree.is_leaf, NO_GROUP, splits.group),
        members=splits.members[in_use],
        sides=splits.sides[in_use],
    )
