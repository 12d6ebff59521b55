"""Find the tree inside a search, a pipeline or a forest, and the columns as that tree saw them."""

from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.validation import check_is_fitted

from explorer.core import GrowError
from explorer.core.measures import Array

from .models import TreeClassifier, TreeRegressor
from .tables import distinct_names, positional_names

TREES = (DecisionTreeClassifier, DecisionTreeRegressor)  # The extra trees are subclasses.
FORESTS = (RandomForestClassifier, RandomForestRegressor, ExtraTreesClassifier, ExtraTreesRegressor)


class Fitted(NamedTuple):
    estimator: Any  # One tree.
    owner: Any  # What knows its classes and their weights: its forest, or itself.
    features: pd.DataFrame
    drawn: Array | None = None  # The rows of its bootstrap sample.


def unwrap(model: Any, features: pd.DataFrame, index: int | None) -> Fitted:
    name = type(model).__name__
    if isinstance(model, TreeClassifier | TreeRegressor):
        raise GrowError(f"A {name} needs no bringing in, as its tree_ is already a Tree.")
    is_search = hasattr(model, "refit") and hasattr(model, "estimator")
    if not (is_search or isinstance(model, (Pipeline, *TREES, *FORESTS))):
        raise GrowError(
            f"The model must be a decision tree or a forest, or a search or pipeline that ends in one, "
            f"not a {name}."
        )
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise GrowError(f"This {name} is not fitted yet. Call its fit first.") from None

    if is_search:
        if not hasattr(model, "best_estimator_"):
            raise GrowError(f"This {name} has refit=False, so it kept no tree.")
        return unwrap(model.best_estimator_, features, index)
    features = _columns_of(model, features)
    if isinstance(model, Pipeline):
        return unwrap(model[-1], _transformed(model, features), index)
    if isinstance(model, FORESTS):
        return _tree_of_forest(model, features, index)
    if index is not None:
        raise GrowError(f"index picks a tree of a forest, and a {name} is a single tree.")
    return Fitted(model, model, features)


def _columns_of(model: Any, features: pd.DataFrame) -> pd.DataFrame:
    """By name if the model was fitted with names, and otherwise by place."""
    if hasattr(model, "feature_names_in_"):
        names = list(model.feature_names_in_)
        if lacking := [name for name in names if name not in features.columns]:
            raise GrowError(f"The model was fitted on {lacking[0]}, and these rows have no such attribute.")
        return features[names]
    if features.shape[1] != getattr(model, "n_features_in_", features.shape[1]):
        raise GrowError(
            f"The model was fitted on {model.n_features_in_} unnamed columns, so the table must have just "
            f"those, in order, beside its target. It has {features.shape[1]}."
        )
    return features


def _transformed(pipeline: Pipeline, features: pd.DataFrame) -> pd.DataFrame:
    """What the pipeline's last step is given."""
    transformers = [step for step in pipeline[:-1] if step not in (None, "passthrough")]
    if not transformers:
        return features
    is_named = hasattr(transformers[0], "feature_names_in_")
    output = pipeline[:-1].transform(features if is_named else features.to_numpy())
    if isinstance(output, pd.DataFrame):
        return output
    cells = output.toarray() if hasattr(output, "toarray") else np.asarray(output)
    try:
        names = pipeline[:-1].get_feature_names_out([str(key) for key in features.columns])
    except AttributeError:  # Not every transformer can name its output.
        names = positional_names(cells.shape[1])
    return pd.DataFrame(cells, columns=distinct_names(names))


def _tree_of_forest(forest: Any, features: pd.DataFrame, index: int | None) -> Fitted:
    trees = len(forest.estimators_)
    if not isinstance(index, Integral) or not 0 <= index < trees:
        raise GrowError(f"This forest has {trees} trees, so pick one with index=, from 0 to {trees - 1}.")
    drawn = forest.estimators_samples_[index] if forest.bootstrap else None
    return Fitted(forest.estimators_[index], forest, features, drawn)
