"""Class weights, applied as row weights."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any

import numpy as np

from explorer.core.cells import spell
from explorer.core.encoding.data import Data
from explorer.core.errors import GrowError
from explorer.core.measures import Array
from explorer.core.settings import Settings
from explorer.core.tree.structure import Tree

ClassWeight = str | Mapping[Any, float]

MIN_CLASS_WEIGHT, MAX_CLASS_WEIGHT = 1e-15, 1e15


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightedData(Data):
    """Training rows whose `weight` is their count times the factor of their class.

    Sampling draws from `unweighted`, so a row with a class weight of 3 is never split like three rows.
    """

    unweighted: Data
    class_weights: Array  # By class index.

    def subset(self, weight: Array) -> Data:
        """`weight` holds counts of the unweighted rows."""
        return apply_class_weights(self.unweighted.subset(weight), self.class_weights)


def apply_weights(data: Data, settings: Settings, class_weight: ClassWeight | None) -> Data:
    """Apply `class_weight`. If `settings` counts rows, scale weights that average below 1 to average 1."""
    line_count = len(data.target)
    if settings.counts_rows and data.weight is not None and data.total_weight < line_count:
        data = replace(data, weight=data.weight * (line_count / data.total_weight))
    if class_weight is None:
        return data
    class_weights = resolve_class_weights(data, class_weight)
    weighted = apply_class_weights(data, class_weights)
    if settings.counts_rows and weighted.total_weight < line_count:
        return apply_class_weights(data, class_weights * (line_count / weighted.total_weight))
    return weighted


def apply_class_weights(data: Data, class_weights: Array) -> WeightedData:
    values = {field.name: getattr(data, field.name) for field in fields(Data)}
    values["weight"] = class_weights[data.target] * (1 if data.weight is None else data.weight)
    return WeightedData(**values, unweighted=data, class_weights=class_weights)


def remove_class_weights(data: Data) -> Data:
    return data.unweighted if isinstance(data, WeightedData) else data


def get_class_weights(tree: Tree) -> Array | None:
    return tree.data.class_weights if isinstance(tree.data, WeightedData) else None


def convert_counts_to_weights(data: Data, counts: Array) -> Array:
    """Return the weights in `data` of a sample that takes each row `counts` times."""
    return counts * data.class_weights[data.target] if isinstance(data, WeightedData) else counts


def resolve_class_weights(data: Data, class_weight: ClassWeight) -> Array:
    """Return the factor for each class index. A class that a mapping omits has the factor 1."""
    if data.classes is None:
        raise GrowError(f"class_weight needs a classification target, but {data.target_name} is numeric.")
    if isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(data.target, data.weight)
        return totals.sum() / (len(totals) * totals)
    if not isinstance(class_weight, Mapping):
        raise GrowError(f'class_weight must be "balanced" or a dict of class: weight, not {class_weight!r}.')

    indexes = {name: index for index, name in enumerate(data.class_names)}
    weights = np.full(len(indexes), math.nan)
    unknown = []
    for label, weight in class_weight.items():
        _check_class_weight(label, weight)
        if spell(label) in indexes:
            weights[indexes[spell(label)]] = weight
        else:
            unknown.append(label)
    # As in scikit-learn, an extra key is allowed if every class has one: a fold can lack a class.
    if unknown and np.isnan(weights).any():
        raise GrowError(
            f"class_weight names {unknown[0]!r}, which is not a class of {data.target_name}. "
            f"The classes are {', '.join(data.class_names[:20])}."
        )
    return np.nan_to_num(weights, nan=1.0)


def _check_class_weight(label: Hashable, weight: Any) -> None:
    is_number = isinstance(weight, Real) and not isinstance(weight, bool)
    if not (is_number and MIN_CLASS_WEIGHT <= weight <= MAX_CLASS_WEIGHT):
        raise GrowError(
            f"class_weight[{label!r}] must be a number from {MIN_CLASS_WEIGHT:g} to {MAX_CLASS_WEIGHT:g}, "
            f"not {weight!r}."
        )
