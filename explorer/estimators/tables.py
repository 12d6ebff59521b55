"""scikit-learn's X, y and sample_weight, as the one table that `grow` takes."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils import assert_all_finite, check_array, column_or_1d

from explorer.core import GrowError, spell
from explorer.core.cells import INFERRED_NUMBER_TYPES
from explorer.core.measures import Array


class TrainingTable(NamedTuple):
    frame: pd.DataFrame
    target: str
    weight: str | None


def training_table(features: pd.DataFrame, name: Hashable, y: Any, weights: Array | None) -> TrainingTable:
    """The target and the weights take names that no feature has."""
    taken = {str(key) for key in features.columns}
    frame, target, weight = features.copy(deep=False), unused_name(str(name), taken), None
    frame[target] = y
    if weights is not None:
        weight = unused_name("sample_weight", taken | {target})
        frame[weight] = weights
    return TrainingTable(frame, target, weight)


def as_frame(X: Any) -> pd.DataFrame:
    """X with distinct column names, and with numbers as numbers even where they came as objects."""
    if isinstance(X, pd.DataFrame):
        if 0 in X.shape:
            raise GrowError(f"X must have at least one row and one column, but its shape is {X.shape}.")
        frame = X.set_axis(distinct_names(X.columns), axis="columns")
    else:
        frame = _frame_of_array(X)
    for place, dtype in enumerate(frame.dtypes):
        if pd.api.types.is_object_dtype(dtype):
            frame.isetitem(place, _typed(frame.iloc[:, place]).array)
    return frame


def _frame_of_array(X: Any) -> pd.DataFrame:
    # Left to itself, NumPy would turn the numbers in a list to text if any cell is text.
    dtype = object if isinstance(X, list | tuple) else None
    cells = check_array(X, dtype=dtype, ensure_all_finite=False, input_name="X")
    names = X.columns if has_text_names(X) else positional_names(cells.shape[1])
    return pd.DataFrame(cells, columns=distinct_names(names), copy=False)


def has_text_names(X: Any) -> bool:
    """Only such names count as feature names in scikit-learn."""
    return hasattr(X, "columns") and all(isinstance(name, str) for name in X.columns)


def _typed(cells: pd.Series) -> pd.Series:
    kind = pd.api.types.infer_dtype(cells)
    if kind in INFERRED_NUMBER_TYPES:
        return pd.to_numeric(cells)
    if kind.startswith("mixed"):  # scikit-learn lets a cell be any object, even one that cannot be hashed.
        return cells.map(spell, na_action="ignore")
    return cells


def positional_names(count: int) -> list[str]:
    return [f"x{place}" for place in range(count)]


def distinct_names(keys: Iterable[Hashable]) -> pd.Index:
    """A name that has come before is numbered: a, a (2), a (3)."""
    keys = list(keys)
    taken, seen = {str(key) for key in keys}, set()
    distinct = []
    for key in keys:
        if str(key) in seen:
            key = unused_name(str(key), taken)
            taken.add(key)
        seen.add(str(key))
        distinct.append(key)
    return pd.Index(distinct, dtype=object, tupleize_cols=False)


def unused_name(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def as_target(y: Any) -> Array:
    values = np.asarray(y)
    if values.dtype.kind == "U" and not isinstance(y, np.ndarray):
        as_given = np.asarray(y, dtype=object)
        if not (as_given == values).all():  # NumPy has turned a number or a NaN in a list to text.
            values = as_given
    values = column_or_1d(values, warn=True)
    if pd.isna(values).any():
        raise GrowError("Input y contains NaN. Leave out the rows that have no target.")
    if values.dtype.kind == "f":
        assert_all_finite(values, input_name="y")
    return values


def as_row_counts(sample_weight: Any, rows: int) -> Array | None:
    """Weights that average below 1, as boosting's do, are scaled up, since limits and pruning count rows."""
    if sample_weight is None:
        return None
    weights = check_array(
        np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight,
        dtype=float,
        ensure_2d=False,
        ensure_non_negative=True,
        input_name="sample_weight",
    )
    if weights.shape != (rows,):
        raise GrowError(f"sample_weight must have the shape ({rows},), not {weights.shape}.")
    if not weights.any():
        raise GrowError("Every sample weight is zero, so there is nothing to learn from.")
    return weights / min(weights[weights > 0].mean(), 1)
