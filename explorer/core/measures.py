"""How mixed a set of rows is, and how much a split unmixes it. Read this file first.

The example throughout is the tennis table: 14 days, on 9 of which the answer is yes.

    outlook    yes  no
    sunny        2   3
    overcast     4   0
    rainy        3   2

Part 1 gives the formulas as a book does. Part 2 derives from them the form that the grower uses.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


# Part 1. The formulas


def entropy(probabilities: Iterable[float]) -> float:
    """H = −Σ p log₂ p: the bits of uncertainty about a row's class. A pure set has none.

    >>> round(entropy([9 / 14, 5 / 14]), 3)
    0.94
    """
    return sum(-p * math.log2(p) for p in _distribution(probabilities) if p > 0)


def gini(probabilities: Iterable[float]) -> float:
    """G = 1 − Σ p²: the chance that two rows drawn at random differ in class.

    >>> round(gini([9 / 14, 5 / 14]), 3)
    0.459
    """
    return 1 - sum(p * p for p in _distribution(probabilities))


def classification_error(probabilities: Iterable[float]) -> float:
    """E = 1 − max p: the chance of being wrong when guessing the likeliest class.

    >>> round(classification_error([9 / 14, 5 / 14]), 3)
    0.357
    """
    return 1 - max(_distribution(probabilities))


def class_probabilities(labels: Iterable[Hashable]) -> list[float]:
    """Each class's share, in order of first appearance. Missing labels are one class.

    >>> class_probabilities("yynnn")
    [0.4, 0.6]
    """
    counts = Counter(None if pd.isna(label) is True else label for label in _list_labels(labels))
    total = counts.total()
    return [count / total for count in counts.values()]


def data_entropy(labels: Iterable[Hashable]) -> float:
    """The entropy of a list of labels; 0 for an empty one. The sunny days have:

    >>> round(data_entropy("yynnn"), 3)
    0.971
    """
    probabilities = class_probabilities(labels)
    return entropy(probabilities) if probabilities else 0.0


def mean_impurity(weights: ArrayLike, impurities: ArrayLike) -> float:
    """The impurity left in a split's branches, each counted by its number of rows."""
    return float(np.average(np.asarray(impurities), weights=np.asarray(weights)))


def partition_entropy(subsets: Iterable[Iterable[Hashable]]) -> float:
    """The entropy left after a split. Outlook leaves 5/14 × 0.971 + 4/14 × 0 + 5/14 × 0.971.

    >>> round(partition_entropy(["yynnn", "yyyy", "yyynn"]), 3)
    0.694
    """
    branches = [_list_labels(subset) for subset in subsets]
    if not any(branches):
        return 0.0
    sizes = [len(branch) for branch in branches]
    return mean_impurity(sizes, [data_entropy(branch) for branch in branches])


def information_gain(subsets: Iterable[Iterable[Hashable]]) -> float:
    """The entropy before a split, less what is left after it. Outlook gains 0.9403 − 0.6935.

    >>> round(information_gain(["yynnn", "yyyy", "yyynn"]), 3)
    0.247
    """
    branches = [_list_labels(subset) for subset in subsets]
    before = data_entropy(label for branch in branches for label in branch)
    after = partition_entropy(branches)
    return max(before - after, 0.0)  # Rounding can take a gain of 0 just below it.


def gain_ratio(subsets: Iterable[Iterable[Hashable]]) -> float:
    """The gain over the split information, which is the entropy of the branches' sizes.

    This handicaps a split into many small branches. Outlook's sizes, 5, 4 and 5, make 1.577 bits.

    >>> round(gain_ratio(["yynnn", "yyyy", "yyynn"]), 3)
    0.156
    """
    branches = [_list_labels(subset) for subset in subsets]
    split_information = data_entropy(number for number, branch in enumerate(branches) for _ in branch)
    return float(ratio_of(np.array(information_gain(branches)), np.array(split_information)))


def _list_labels(labels: Iterable[Hashable]) -> list[Hashable]:
    """Iterating over a table would give its column names or its rows, so its one column is taken."""
    shape = getattr(labels, "shape", ())
    if len(shape) < 2:
        return list(labels)
    if shape[1:] != (1,):
        raise ValueError(f"labels must be one column, but its shape is {shape}.")
    return list(np.asarray(labels)[:, 0])


def _distribution(probabilities: Iterable[float]) -> list[float]:
    try:
        given = np.array(list(probabilities), dtype=float)
    except TypeError, ValueError:
        raise ValueError("Probabilities must be a list of numbers.") from None
    if given.ndim != 1 or not np.isfinite(given).all():
        raise ValueError("Probabilities must be a flat list of finite numbers.")
    if (given < 0).any():
        raise ValueError(f"A probability cannot be negative, but one is {given.min():g}.")
    if abs(given.sum() - 1) > 1e-6:
        raise ValueError(f"Probabilities must sum to 1, but these sum to {given.sum():.7g}.")
    return (given / given.sum()).tolist()


# Part 2. The same formulas, from counts alone
#
# Take a set of N rows, n of them in each class. (N is called its weight, as a row may count for more
# or less than 1.) Its *cost* is N × its impurity. Costs are handier than impurities in two ways:
#   - the cost after a split is simply the sum of its branches' costs;
#   - with p = n / N put into a formula, the cost needs only N and one *term* for each class.
# These functions take arrays, so one call scores a million candidate splits.

TINY = 1e-300  # Stands in for 0 under a log or a division, where the result is multiplied by 0.


def x_log_x(x: Array) -> Array:
    return x * np.log2(np.abs(x) + TINY)


def entropy_cost(weight: Array, summed_terms: Array, term: Callable[[Array], Array] = x_log_x) -> Array:
    """N·H = −Σ n log₂(n / N) = N log₂ N − Σ n log₂ n. A class's term is n log₂ n.

    >>> float(entropy_cost(14, x_log_x(9) + x_log_x(5)).round(3))  # 14 × 0.9403
    13.164
    """
    return term(weight) - summed_terms


def gini_cost(weight: Array, summed_terms: Array) -> Array:
    """N·G = N (1 − Σ (n / N)²) = N − Σ n² / N. A class's term is n².

    >>> round(gini_cost(14, 9**2 + 5**2), 3)  # 14 × 0.4592
    6.429
    """
    return weight - summed_terms / (weight + TINY)


def error_cost(weight: Array, largest_term: Array) -> Array:
    """N·E = N (1 − max n / N) = N − max n. A class's term is n itself, and the largest one counts.

    >>> error_cost(14, max(9, 5))
    5
    """
    return weight - largest_term


def variance_cost(weight: Array, squared_sum: Array) -> Array:
    """For a numeric target y, N × variance = Σ (y − mean)² = Σ y² − (Σ y)² / N.

    Σ y² is the same before and after a split, so it cancels in every gain and is left out.
    There is one term, (Σ y)². Splitting 1, 3, 8 into 1, 3 and 8 takes Σ (y − mean)² from 26 to 2:

    >>> variance_cost(3, 12**2) - (variance_cost(2, 4**2) + variance_cost(1, 8**2))
    24.0
    """
    return squared_sum / (-TINY - weight)


@dataclass(frozen=True)
class Measure:
    """Work out a term for each class, combine the terms, and turn the result into the set's cost."""

    name: str
    term: Callable[[Array], Array]
    cost: Callable[[Array, Array], Array]
    combine: np.ufunc = np.add
    strictly_concave: bool = False  # Any split that changes the class shares has some gain.

    def cost_of_counts(self, weight: Array, counts: Array) -> Array:
        """The cost of sets, given each one's weight per class down the first axis."""
        return self.cost(weight, self.combine.reduce(self.term(counts)))

    def impurity(self, counts: ArrayLike) -> Array:
        """The impurity of sets, which is the cost of their class shares, as those have N = 1.

        >>> ENTROPY.impurity([[2, 4, 3], [3, 0, 2]]).round(3).tolist()  # Sunny, overcast and rainy.
        [0.971, 0.0, 0.971]
        """
        counts = np.asarray(counts, dtype=float)
        weight = counts.sum(axis=0)
        shares = counts / np.maximum(weight, TINY)
        return at_least_zero(self.cost_of_counts(np.sign(weight), shares))


ENTROPY = Measure("entropy", x_log_x, entropy_cost, strictly_concave=True)
GINI = Measure("gini", np.square, gini_cost, strictly_concave=True)
ERROR = Measure("error", np.asarray, error_cost, combine=np.maximum)
VARIANCE = Measure("variance", np.square, variance_cost)


def gain_of(cost_before: Array, cost_after: Array, weight: Array) -> Array:
    """The fall in impurity that a split brings. For outlook it is 0.247 again:

    >>> round(gain_of(13.164, 4.855 + 0 + 4.855, 14), 3)
    0.247
    """
    return (cost_before - cost_after) / weight


def ratio_of(gain: Array, split_information: Array) -> Array:
    """Gain ratio. A split into one branch has no split information, and scores 0."""
    divides = split_information > 0
    return np.where(divides, gain, 0.0) / np.where(divides, split_information, 1)


def at_least_zero(impurity: Array) -> Array:
    """Rounding can leave a pure set just below 0. Adding 0.0 turns -0.0 into 0.0."""
    return np.maximum(impurity, 0.0) + 0.0
