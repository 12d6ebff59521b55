"""The criteria that a tree can score its splits by, and which of them suit a target."""

from dataclasses import dataclass

import pandas as pd

from .cells import is_numeric
from .measures import ENTROPY, ERROR, GINI, VARIANCE, Measure
from .targets import is_continuous


@dataclass(frozen=True)
class Criterion:
    measure: Measure
    by_ratio: bool = False  # The gain is divided by the split information.
    regression: bool = False


CRITERIA = {
    "entropy": Criterion(ENTROPY),
    "gain_ratio": Criterion(ENTROPY, by_ratio=True),
    "gini": Criterion(GINI),
    "error": Criterion(ERROR),
    "variance": Criterion(VARIANCE, regression=True),
}
CLASSIFICATION_CRITERIA = [name for name, criterion in CRITERIA.items() if not criterion.regression]
REGRESSION_CRITERIA = [name for name, criterion in CRITERIA.items() if criterion.regression]


def criteria_for(target: pd.Series, regression: bool | None = None) -> list[str]:
    """Those that suit a target, with its task's first. `regression` overrules the guess at the task."""
    if is_regression(target, None, regression):
        return REGRESSION_CRITERIA
    return CLASSIFICATION_CRITERIA + REGRESSION_CRITERIA if is_numeric(target) else CLASSIFICATION_CRITERIA


def is_regression(target: pd.Series, criterion: str | None, chosen: bool | None = None) -> bool:
    """The one place that decides the task: by the criterion, or else as chosen, or else by the target."""
    if criterion is not None:
        return CRITERIA[criterion].regression
    if chosen is not None and is_numeric(target):
        return chosen
    return is_continuous(target)
