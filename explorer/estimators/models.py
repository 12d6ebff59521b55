"""`grow` as a scikit-learn classifier and regressor."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_consistent_length
from sklearn.utils.validation import check_is_fitted, validate_data

from explorer.core import GrowError, Path, Split, grow
from explorer.core.criteria import REGRESSION_CRITERIA
from explorer.core.measures import Array
from explorer.core.tree.prediction import predict_codes
from explorer.core.tree.without_rows import without_rows

from .tables import as_frame, as_row_counts, as_target, has_text_names, training_table


@dataclass(repr=False, eq=False)
class _TreeEstimator(BaseEstimator):
    """Each parameter is the keyword of `grow` with the same name. None leaves it to `grow`."""

    algorithm: str | None = None
    _: KW_ONLY
    max_depth: int | None = None
    min_leaf: float | None = None
    min_split: float | None = None
    prune: bool | None = None
    penalty: float | str | None = None
    stop_at_zero_gain: bool | None = None
    threshold: str | None = None
    attribute_ties: str | None = None
    splits: Mapping[Path, Split] | None = None

    @property
    def feature_importances_(self) -> Array:
        check_is_fitted(self)
        return self.tree_.importances.to_numpy(copy=True)

    def _read_training_rows(
        self, X: Any, y: Any, sample_weight: Any
    ) -> tuple[pd.DataFrame, Array, Array | None]:
        if y is None:
            raise GrowError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        features, values = as_frame(X), as_target(y)
        check_consistent_length(features, values)
        weights = as_row_counts(sample_weight, len(values))
        self._check_features(X, features, reset=True)
        return features, values, weights

    def _grow(self, features: pd.DataFrame, y: Any, values: Any, weights: Array | None, **own: Any) -> None:
        """`y` gives the target its name, and `own` overrides the parameters."""
        name = getattr(y, "name", None)
        table = training_table(features, "y" if name is None else name, values, weights)
        given = {key: value for key, value in self.get_params(deep=False).items() if value is not None}
        self.tree_ = grow(table.frame, table.target, weight=table.weight, **given | own)

    def _read_new_rows(self, X: Any) -> pd.DataFrame:
        """As everywhere in scikit-learn, columns go by their place."""
        check_is_fitted(self)
        features = as_frame(X)
        self._check_features(X, features, reset=False)
        keys, given = [column.key for column in self.tree_.columns], list(features.columns)
        if given != keys and set(given) == set(keys):  # scikit-learn checks this only of names that are text.
            raise GrowError("X must have its columns in the same order as in fit.")
        return features.set_axis(pd.Index(keys, dtype=object, tupleize_cols=False), axis="columns")

    def _check_features(self, X: Any, features: pd.DataFrame, reset: bool) -> None:
        """Record or compare the number of features, and their names if X has names that are all text."""
        # An empty stand-in will do, as scikit-learn is not to look at the cells.
        heading: Any = np.empty((0, features.shape[1]))
        if has_text_names(X):
            heading = pd.DataFrame(heading, columns=[str(name) for name in features.columns])
        validate_data(self, heading, reset=reset, skip_check_array=True)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.categorical = True
        tags.input_tags.string = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())  # A copy, as this may be the live object's own dictionary.
        if "tree_" in state:
            state["tree_"] = without_rows(state["tree_"])
        return state

    def __copy__(self) -> Self:
        """Copying would otherwise go by way of pickling, and lose the rows."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = deepcopy(self.__dict__, memo)
        return twin


@dataclass(repr=False, eq=False, kw_only=True)
class TreeClassifier(ClassifierMixin, _TreeEstimator):
    """ID3, C4.5 or CART, on numbers, raw categories and missing values.

    Each parameter is the keyword of `explorer.core.grow` with the same name, and None leaves it to `grow`.
    Two follow scikit-learn instead: a tie goes to the first of `classes_` unless `vote_ties` is set, and
    `class_weight="balanced"` ignores `sample_weight`.
    """

    criterion: str | None = None
    confidence: float | None = None
    raising: bool | None = None
    vote_ties: str | None = None
    selection_metric: str | None = None
    class_weight: str | Mapping[Any, float] | None = None
    min_weight_fraction_leaf: float | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        if self.criterion in REGRESSION_CRITERIA:
            raise GrowError(f"The criterion {self.criterion} is for numbers, so use TreeRegressor.")
        features, labels, weights = self._read_training_rows(X, y, sample_weight)
        places, classes = _places_and_classes(labels)
        # As categories, since `grow` may take numbers for amounts.
        categories = pd.Categorical.from_codes(places, pd.Index(classes.tolist()))
        class_weight = self.class_weight
        if isinstance(class_weight, str) and class_weight == "balanced":
            factors = len(places) / (len(classes) * np.bincount(places))
            class_weight = dict(zip(classes.tolist(), factors.tolist(), strict=True))
        self._grow(
            features, y, categories, weights, vote_ties=self.vote_ties or "sorted", class_weight=class_weight
        )
        self.classes_ = classes
        # The tree lists its classes as they first appear, and lacks any that has no weight.
        self._places_in_classes = pd.unique(places if weights is None else places[weights > 0])
        return self

    def predict(self, X: Any) -> Array:
        features = self._read_new_rows(X)
        return self.classes_[self._places_in_classes[predict_codes(self.tree_, features)]]

    def predict_proba(self, X: Any) -> Array:
        """A column for each of `classes_`."""
        features = self._read_new_rows(X)
        shares = self.tree_.predict_proba(features)
        probabilities = np.zeros((len(features), len(self.classes_)))
        probabilities[:, self._places_in_classes] = shares.to_numpy()
        return probabilities


class TreeRegressor(RegressorMixin, _TreeEstimator):
    """A tree that reduces variance, on numbers, raw categories and missing values.

    Each parameter is the keyword of `explorer.core.grow` with the same name, and None leaves it to `grow`.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        features, values, weights = self._read_training_rows(X, y, sample_weight)
        try:
            numbers = values.astype(float)
        except TypeError, ValueError:
            raise GrowError("y must hold numbers. To predict classes, use TreeClassifier.") from None
        self._grow(features, y, numbers, weights, criterion=REGRESSION_CRITERIA[0])
        return self

    def predict(self, X: Any) -> Array:
        features = self._read_new_rows(X)
        return self.tree_.predict(features)


def _places_and_classes(labels: Array) -> tuple[Array, Array]:
    """Each label's place among the sorted classes. Sorting only the distinct ones is far quicker for text."""
    places, distinct = pd.factorize(labels)
    if any(isinstance(label, float | np.floating) and label % 1 for label in distinct):
        raise GrowError("Unknown label type: y is continuous. To predict numbers, use TreeRegressor.")
    try:
        classes, sorted_places = np.unique(distinct.astype(labels.dtype), return_inverse=True)
    except TypeError:
        raise GrowError(
            "Unknown label type: y mixes labels that cannot be sorted, such as 1 and 'a'."
        ) from None
    return sorted_places[places], classes
