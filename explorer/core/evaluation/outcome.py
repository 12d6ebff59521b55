"""Score trees on rows that they were not grown on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.core.cells import is_numeric, spell
from explorer.core.encoding.data import Column
from explorer.core.errors import GrowError
from explorer.core.measures import Array
from explorer.core.tree.node import Node
from explorer.core.tree.prediction import Visit, predict_codes
from explorer.core.tree.splits import Reason
from explorer.core.tree.structure import Tree

from .class_weights import get_class_weights

MAX_PROBABILITY_CLASSES = 20


@dataclass(frozen=True, eq=False)
class Outcome:
    """Predictions beside the truth. Classes are given by name."""

    actual: Array
    predicted: Array
    guessed: Array  # By a tree that asks no question.
    weight: Array
    regression: bool
    probabilities: pd.DataFrame | None = None  # By class name, for up to MAX_PROBABILITY_CLASSES classes.
    duplication_factor: float = 1.0  # Rows for each independent case. Copies do not narrow an interval.

    @classmethod
    def pooled(cls, parts: list[Outcome], duplication_factor: float = 1.0) -> Outcome:
        lines = zip(*((p.actual, p.predicted, p.guessed, p.weight) for p in parts), strict=True)
        actual, predicted, guessed, weight = (np.concatenate(line) for line in lines)
        probabilities = None
        if all(part.probabilities is not None for part in parts):
            # A fold's tree lacks any class that its training rows lack.
            probabilities = pd.concat([part.probabilities for part in parts], ignore_index=True).fillna(0.0)
        return cls(actual, predicted, guessed, weight, parts[0].regression, probabilities, duplication_factor)

    def get_probability(self, class_name: str) -> Array:
        """Return each row's probability of a class, which is 0 if no tree was trained on that class."""
        if self.probabilities is None:
            raise GrowError(f"Probabilities are kept only for up to {MAX_PROBABILITY_CLASSES} classes.")
        if class_name not in self.probabilities:
            return np.zeros(len(self.actual))
        return self.probabilities[class_name].to_numpy()

    @property
    def rows(self) -> float:
        return float(self.weight.sum())

    @property
    def loss(self) -> float:
        """The rows wrong, or the sum of squared errors. Unlike errors, losses add up over folds."""
        return self._loss(self.predicted)

    @property
    def error(self) -> float:
        return error_of(self.loss, self.rows, self.regression)

    @property
    def baseline_error(self) -> float:
        return error_of(self._loss(self.guessed), self.rows, self.regression)

    def _loss(self, predicted: Array) -> float:
        return float((losses_of(self.actual, predicted, self.regression) * self.weight).sum())

    def accuracy_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        accuracy, spread = 1 - self.error, 1.959964**2 * self.duplication_factor / self.rows
        half = np.sqrt(accuracy * (1 - accuracy) * spread + spread**2 / 4)
        return (accuracy + spread / 2 - half) / (1 + spread), (accuracy + spread / 2 + half) / (1 + spread)

    def confusion(self) -> pd.DataFrame:
        """The rows of each (actual, predicted) pair that occurs."""
        pairs = pd.DataFrame({"actual": self.actual, "predicted": self.predicted, "rows": self.weight})
        return pairs.groupby(["actual", "predicted"], sort=False)[["rows"]].sum().reset_index()


def losses_of(actual: Array, predicted: Array, regression: bool) -> Array:
    """For each row, its squared error, or whether it is wrong."""
    return np.square(actual - predicted) if regression else actual != predicted


def error_of(loss: float, rows: float, regression: bool) -> float:
    """The share of rows wrong, or the root mean squared error."""
    return float(np.sqrt(loss / rows) if regression else loss / rows)


def evaluate(tree: Tree, frame: pd.DataFrame, weight: str | None = None) -> Outcome:
    """Score a tree on the rows that have a target. A count column is used if the frame has it."""
    frame, actual, weights = with_targets(tree, frame, weight)
    codes, guess = predict_codes(tree, frame), np.full(len(frame), tree.answers[0])
    if tree.regression:
        return Outcome(actual, codes, guess, weights, True)
    names = np.array(tree.classes, dtype=object)
    probabilities = None
    if len(names) <= MAX_PROBABILITY_CLASSES:
        # Rounded, so that floating-point error does not rank rows whose probabilities are equal.
        probabilities = tree.predict_proba(frame).set_axis(tree.classes, axis=1).round(12)
    return Outcome(actual, names[codes], names[guess], weights, False, probabilities)


def with_targets(tree: Tree, frame: pd.DataFrame, weight: str | None) -> tuple[pd.DataFrame, Array, Array]:
    """The rows that have a target, those targets as the tree spells them, and the rows' weights."""
    target = tree.target
    if target not in frame.columns:
        raise GrowError(f"These rows have no column called {target}, so they cannot be scored.")
    frame = frame[frame[target].notna()] if frame[target].hasnans else frame
    weights = frame[weight].to_numpy(float, na_value=0) if weight in frame.columns else np.ones(len(frame))
    if (weights < 0).any():
        raise GrowError(f"The count column {weight} holds a negative number.")
    if not weights.sum():
        raise GrowError(f"No test row has a value for {target}.")
    if tree.regression:
        if not is_numeric(frame[target]):
            raise GrowError(f"{target} must hold numbers in the test rows too.")
        return frame, frame[target].to_numpy(float), weights
    places, values = pd.factorize(frame[target])
    known = Column(target, np.empty(0), tree.classes).places  # True matches a class "true".
    spelled = [tree.classes[known[text]] if text in known else text for text in map(spell, values)]
    return frame, np.array(spelled, dtype=object)[places], weights


def training_error(tree: Tree) -> float:
    """As Outcome.error, counted from the leaves. Like that, it ignores class weights."""
    if tree.regression:
        return float(np.sqrt(tree.cost[tree.is_leaf].sum()))
    if (class_weights := get_class_weights(tree)) is None:
        return float(tree.summary.errors[tree.is_leaf].sum() / tree.summary.weight[0])
    leaves = tree.summary.tally.take(tree.is_leaf.nonzero()[0])
    is_wrong = leaves.label != tree.answers[tree.is_leaf].repeat(leaves.sizes)
    return float(np.average(is_wrong, weights=leaves.amount / class_weights[leaves.label]))


def training_errors_by_depth(tree: Tree, depths: list[int]) -> list[float]:
    return [training_error(tree.cut(tree.depths >= depth, Reason.MAX_DEPTH)) for depth in depths]


def impurity_after(tree: Tree, steps: int, further: list[Node]) -> Array:
    """The impurity left at the start, after each of the first steps, and then after each further split."""
    removed = np.append(tree.cost_removed[tree.steps[:steps]], [node.cost_removed for node in further])
    return (tree.root.cost - np.append(0, removed.cumsum())).clip(0)


def blend(tree: Tree, visits: list[Visit]) -> Array:
    """A divided row's class shares, or its one mean: those of the nodes where it stops, weighted."""
    ends = [visit for visit in visits if visit.stops]
    means = tree.summary.take(np.array([end.node for end in ends])).means
    return (means * [end.share for end in ends]).sum(axis=1)
