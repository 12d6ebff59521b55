"""Read a fitted scikit-learn tree, and the rows that it was fitted on, into a Tree."""

import math
from collections.abc import Hashable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn.base import is_classifier

from explorer.core import GrowError, Settings, Tree, check_columns
from explorer.core.importing import Blueprint, OtherRowsError, import_tree
from explorer.core.measures import Array
from explorer.core.settings import preset

from .tables import distinct_names, training_table
from .unwrapping import Fitted, unwrap

# Friedman's score is the fall in variance times a figure that is the same for all of a node's splits.
CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "variance",
    "friedman_mse": "variance",
}
# From 1.9 a forest draws rows by their weight. Before, it weighed the rows that it had drawn.
FORESTS_DRAW_BY_WEIGHT = tuple(map(int, sklearn.__version__.split(".")[:2])) >= (1, 9)
FOREST_ADVICE = "For a tree of a forest, give the forest and index=."


def from_sklearn(
    model: Any,
    frame: pd.DataFrame,
    target: Hashable,
    *,
    weight: Hashable | None = None,
    index: int | None = None,
) -> Tree:
    """A fitted scikit-learn tree with exactly its own splits, to draw, step through and explain.

    `model` is a tree, a forest with the `index` of one tree, or a search or pipeline that ends in either.
    `frame` holds the rows that it was fitted on, and `weight` names their sample weights if they had any.
    """
    _check_frame(frame, target, weight)
    fitted = unwrap(model, frame.drop(columns=[target] if weight is None else [target, weight]), index)
    _check_can_be_shown(fitted.estimator)

    classes = fitted.owner.classes_ if is_classifier(fitted.owner) else None
    y = _numbers(frame[target]) if classes is None else _places(frame[target], classes)
    weights = _weights(fitted, y, None if weight is None else _numbers(frame[weight]))
    features = _attributes(fitted.features, frame)
    blueprint = _blueprint(fitted.estimator.tree_, classes)
    settings = _settings(fitted.estimator, is_weighted=weights is not None)
    try:
        return import_tree(blueprint, *training_table(features, target, y, weights), settings)
    except OtherRowsError as error:
        raise GrowError(
            f"These are not the rows that the model was fitted on: {error}. {_advice(fitted)}"
        ) from None


def _check_frame(frame: pd.DataFrame, target: Hashable, weight: Hashable | None) -> None:
    check_columns(frame, target, weight)
    if frame[target].isna().any():
        raise GrowError(f"These are not the rows that the model was fitted on: some have no {target}.")


def _check_can_be_shown(estimator: Any) -> None:
    if estimator.n_outputs_ > 1:
        raise GrowError(f"The model predicts {estimator.n_outputs_} outputs, and a tree here predicts one.")
    if estimator.criterion not in CRITERIA:
        raise GrowError(
            f"The model's criterion is {estimator.criterion}, and only {', '.join(CRITERIA)} "
            "can be worked out here."
        )
    if estimator.monotonic_cst is not None and np.any(estimator.monotonic_cst):
        raise GrowError("The model has monotonic constraints, so its answers need not be those of its rows.")
    if getattr(estimator, "is_categorical_", None) is not None:
        raise GrowError(
            "The model has categorical_features, and only thresholds can be brought in. "
            "Encode the categories in a pipeline, or fit a TreeClassifier or TreeRegressor."
        )


def _attributes(features: pd.DataFrame, frame: pd.DataFrame) -> pd.DataFrame:
    """A column that a pipeline changed is renamed, so that the tree never mistakes the raw one for it."""
    raw = {str(key): cells for key, cells in frame.items()}  # A pipeline turns every name to text.
    columns, names = [], []
    for key, cells in features.items():
        numbers = _numbers(cells)
        if (namesake := raw.get(str(key))) is not None:
            key = namesake.name if _holds(namesake, numbers) else f"{key} (transformed)"
        columns.append(numbers)
        names.append(key)
    return pd.DataFrame(np.array(columns).T, columns=distinct_names(names), copy=False)


def _holds(cells: pd.Series, numbers: Array) -> bool:
    try:
        return np.array_equal(_numbers(cells), numbers, equal_nan=True)
    except GrowError:
        return False


def _numbers(cells: pd.Series) -> Array:
    try:
        return cells.to_numpy(dtype=float, na_value=np.nan)
    except TypeError, ValueError:
        raise GrowError(
            f"Column {cells.name} must hold numbers, as it did when the model was fitted."
        ) from None


def _places(labels: pd.Series, classes: Array) -> Array:
    places = pd.Index(classes, dtype=object).get_indexer(pd.Index(labels, dtype=object))
    if (places < 0).any():
        raise GrowError(
            f"{labels.name} holds {labels.iloc[places.argmin()]}, which is not among the model's classes: "
            f"{', '.join(map(str, classes[:10]))}. {FOREST_ADVICE}"
        )
    return places


def _weights(fitted: Fitted, y: Array, sample_weight: Array | None) -> Array | None:
    """What each row counted for in the fit, or None if each counted once."""
    nodes = fitted.estimator.tree_
    weights = np.ones(len(y)) if sample_weight is None else sample_weight
    if fitted.drawn is not None:
        if fitted.drawn.max() >= len(y):
            raise GrowError("These are not the rows that the model was fitted on: there are too few.")
        draws = np.bincount(fitted.drawn, minlength=len(y)).astype(float)
        weights = draws if FORESTS_DRAW_BY_WEIGHT else draws * weights
    if getattr(fitted.owner, "class_weight", None) is not None:
        weights = weights * _class_weights(nodes, y, weights)[y]
    return None if (weights == 1).all() else weights


def _class_weights(nodes: Any, y: Array, weights: Array) -> Array:
    """Read from the root, since what "balanced" means depends on the estimator and on its version."""
    at_root = nodes.value[0, 0] * nodes.weighted_n_node_samples[0]
    in_rows = np.bincount(y, weights, len(at_root))
    ratio = np.divide(at_root, in_rows, out=np.zeros(len(at_root)), where=in_rows > 0)
    as_typed = ratio.round(6)  # So that a weight of 3 gives whole counts.
    return np.where(np.isclose(ratio, as_typed, rtol=1e-12, atol=0), as_typed, ratio)


def _blueprint(nodes: Any, classes: Array | None) -> Blueprint:
    return Blueprint(
        children=np.column_stack([nodes.children_left, nodes.children_right]),
        column=nodes.feature,
        threshold=_thresholds_for_float64(nodes.threshold),
        missing_side=np.where(nodes.missing_go_to_left, 0, 1),
        weight=nodes.weighted_n_node_samples,
        means=nodes.value[:, 0],
        classes=classes,
    )


def _thresholds_for_float64(thresholds: Array) -> Array:
    """The largest number that each threshold sends left.

    scikit-learn rounds a number to float32 before it compares. So the true boundary lies halfway between
    the last float32 that goes left and the first that goes right.
    """
    # Version 1.8 can leave a threshold of NaN, which sends no number left.
    thresholds = np.where(np.isnan(thresholds), -np.inf, thresholds)
    nearest = thresholds.astype(np.float32)
    last_left = np.where(nearest <= thresholds, nearest, np.nextafter(nearest, np.float32(-np.inf)))
    first_right = np.nextafter(last_left, np.float32(np.inf))
    halfway = last_left.astype(float) / 2 + first_right.astype(float) / 2
    rounds_left = halfway.astype(np.float32) == last_left
    return np.where(rounds_left, halfway, np.nextafter(halfway, -np.inf))


def _settings(estimator: Any, is_weighted: bool) -> Settings:
    """The model's limits, so that its splits meet fair rivals. Its limits on rows ignore weights."""
    limits = {"max_depth": estimator.max_depth}
    if not is_weighted:
        rows = estimator.tree_.n_node_samples[0]
        min_leaf = _as_rows(estimator.min_samples_leaf, rows)
        limits["min_leaf"] = min_leaf if min_leaf > 1 else None
        limits["min_split"] = _as_rows(estimator.min_samples_split, rows)
    return preset("cart", criterion=CRITERIA[estimator.criterion], vote_ties="sorted", **limits)


def _as_rows(limit: Any, rows: int) -> int:
    """A limit is a number of rows, or else a share of them."""
    return int(limit) if isinstance(limit, Integral) else math.ceil(limit * rows)


def _advice(fitted: Fitted) -> str:
    if fitted.drawn is not None:
        return "A forest needs its training rows in their original order."
    return f"Give just its training rows, and name any sample weights with weight=. {FOREST_ADVICE}"
