"""The settings of the one grower. ID3, C4.5 and CART are three values of them."""

from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any, Literal, get_args, get_origin

import numpy as np

from . import c45
from .criteria import CRITERIA, REGRESSION_CRITERIA
from .errors import GrowError
from .measures import ENTROPY, Measure

SCORE_TOLERANCE = 1e-10  # Rounding moves a score by far less, and a real difference is seldom so small.
WEIGHT_TOLERANCE = 1e-6  # In rows. A sum of many fractional rows is out by far less.

_NO_C45_RULES: dict[str, Any] = dict.fromkeys(c45.RULES, False)
_ALL_C45_RULES: dict[str, Any] = dict.fromkeys(c45.RULES, True)


@dataclass(frozen=True)
class Settings:
    criterion: str = "entropy"
    # "side" also splits categories into two groups, so that every split is binary.
    missing: Literal["branch", "fractional", "side"] = "branch"
    threshold: Literal["midpoint", "value"] = "midpoint"
    attribute_ties: Literal["first", "last", "alphabetical"] = "first"
    vote_ties: Literal["first", "alphabetical", "reverse_alphabetical", "parent", "sorted"] = "first"

    stop_at_zero_gain: bool = False
    max_depth: int | None = None
    min_leaf: float = 0
    min_split: float = 0

    # C4.5's rules, which c45.py explains.
    loose_ties: bool = False
    stop_when_nearly_pure: bool = False
    two_large_branches: bool = False
    wide_threshold_sides: bool = False
    merge_close_values: bool = False
    threshold_penalty: bool = False
    average_gain_rule: bool = False
    collapse: bool = False

    prune: bool = True
    confidence: float | None = None  # Of pessimistic pruning.
    raising: bool = True
    penalty: float = 0  # Per leaf, in cost-complexity pruning.

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not field.default:
                object.__setattr__(self, field.name, _checked(field.name, field.type, value))
        if self.confidence is not None and not 1e-9 <= self.confidence <= 0.5:
            raise GrowError(f"confidence must be above 0 and at most 0.5, not {self.confidence!r}.")

    @property
    def measure(self) -> Measure:
        return CRITERIA[self.criterion].measure

    @property
    def by_ratio(self) -> bool:
        return CRITERIA[self.criterion].by_ratio

    @property
    def binary(self) -> bool:
        return self.missing == "side"

    @property
    def penalises_cuts(self) -> bool:
        return self.threshold_penalty and self.measure is ENTROPY  # The penalty is in bits.

    @property
    def forbids_some_splits(self) -> bool:
        """Whether an attribute with several values at a node may still have no allowed split."""
        return self.min_leaf > 0 or self.merge_close_values

    @property
    def counts_rows(self) -> bool:
        """Whether a rule reads weights as numbers of rows, so that their scale changes the tree."""
        has_row_limit = self.min_leaf >= 1 or self.min_split > 1
        return has_row_limit or self.threshold_penalty or self.confidence is not None

    @property
    def tolerance(self) -> float:
        """Scores closer than this are equal."""
        return c45.TOLERANCE if self.loose_ties else SCORE_TOLERANCE

    def unrestricted(self) -> Settings:
        """The same scores without the rules that turn a split down."""
        return replace(self, min_leaf=0, stop_at_zero_gain=False, **_NO_C45_RULES)

    def with_min_leaf_fraction(self, fraction: float, total_weight: float) -> Settings:
        """Raise `min_leaf` to `fraction` of `total_weight`."""
        if _number("min_weight_fraction_leaf", fraction, whole=False) > 0.5:
            raise GrowError(f"min_weight_fraction_leaf must be at most 0.5, not {fraction!r}.")
        return replace(self, min_leaf=max(self.min_leaf, fraction * total_weight)) if fraction else self

    def without_error_pruning(self) -> Settings:
        """Turn off C4.5's collapsing and pruning, before the Brier score chooses a size.

        Both count errors, so they would remove every split that finds a rare class but changes no vote.
        """
        return replace(self, confidence=None, collapse=False)

    def for_regression(self) -> Settings:
        """C4.5's rules and its pruning are about classes, so a numeric target does without them."""
        criterion = self.criterion if self.criterion in REGRESSION_CRITERIA else REGRESSION_CRITERIA[0]
        return replace(self, criterion=criterion, confidence=None, **_NO_C45_RULES)


def _checked(name: str, declared: Any, value: Any) -> Any:
    """A setting as a plain Python value of its declared type."""
    if isinstance(value, np.generic):
        value = value.item()
    if declared is bool:
        return _switch(name, value)
    if name == "criterion":
        return _one_of(name, value, tuple(CRITERIA))
    if get_origin(declared) is Literal:
        return _one_of(name, value, get_args(declared))
    if name == "max_depth" and isinstance(value, float) and value == np.inf:
        return None
    if name == "confidence" and value is False:  # `preset` reads None as "unchanged", so False means off.
        return None
    if value is None and isinstance(None, declared):
        return None
    if name == "penalty" and isinstance(value, str):
        raise GrowError(f'penalty must be a number, 0 or more, or "cv", not {value!r}.')
    return _number(name, value, whole=int in get_args(declared))


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise GrowError(f"{name} must be True or False, not {value!r}.")
    return value


def _one_of(name: str, value: Any, options: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in options:
        raise GrowError(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value


def _number(name: str, value: Any, whole: bool) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and value >= 0):  # NaN fails this too.
        raise GrowError(f"{name} must be a number, 0 or more, not {value!r}.")
    if whole and value % 1 != 0:
        raise GrowError(f"{name} must be a whole number, not {value!r}.")
    return round(value) if whole else value


PRESETS = {
    "id3": Settings(),
    "c45": Settings(
        criterion="gain_ratio",
        missing="fractional",
        threshold="value",
        stop_at_zero_gain=True,
        min_leaf=2,
        confidence=0.25,
        **_ALL_C45_RULES,
    ),
    "cart": Settings(criterion="gini", missing="side"),
}


def preset(algorithm: str, **changes: Any) -> Settings:
    """An algorithm's settings, with some of them changed. None leaves a setting as it is."""
    settings = PRESETS[_one_of("algorithm", algorithm, tuple(PRESETS))]
    if unknown := changes.keys() - {field.name for field in fields(Settings)}:
        raise GrowError(f"There is no setting called {min(unknown)}.")
    return replace(settings, **{name: value for name, value in changes.items() if value is not None})
