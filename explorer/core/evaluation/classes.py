"""How well each class is told from the others: precision, recall, F1 and the ROC curve."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.core.arrays import run_starts, run_sums
from explorer.core.measures import Array

from .outcome import MAX_PROBABILITY_CLASSES, Outcome


def precision_and_recall(outcome: Outcome) -> pd.DataFrame:
    """For each class that occurs or is predicted, with its rows. A share of no rows is NaN.

    Precision is the share of the rows said to be of a class that are. Recall is the share of the rows of a
    class that are said to be. F1 is their harmonic mean.
    """
    pairs = outcome.confusion()
    totals = {
        "rows": pairs.groupby("actual")["rows"].sum(),
        "said": pairs.groupby("predicted")["rows"].sum(),
        "right": pairs[pairs["actual"] == pairs["predicted"]].groupby("actual")["rows"].sum(),
    }
    rows, said, right = (column for _, column in pd.DataFrame(totals).fillna(0).items())
    scores = {"precision": right / said, "recall": right / rows, "f1": 2 * right / (rows + said)}
    return pd.DataFrame({"rows": rows, **scores})


class Roc(NamedTuple):
    """A point for each cut-off on the probability, from one that flags no row to one that flags all."""

    false_positive_rate: Array
    true_positive_rate: Array
    cut_off: Array  # Rows with this probability or more are flagged.

    @property
    def area(self) -> float:
        """The chance that a positive row is ranked above a negative one, with a tie counting half."""
        heights = (self.true_positive_rate[1:] + self.true_positive_rate[:-1]) / 2
        return float((np.diff(self.false_positive_rate) * heights).sum())


def roc_curve(outcome: Outcome, positive: str, probability: Array) -> Roc | None:
    """`probability` is each row's, of the positive class. There is no curve without rows of both kinds."""
    order = np.argsort(-probability, kind="stable")
    is_positive, weight = (outcome.actual == positive)[order], outcome.weight[order]
    starts = run_starts(probability[order])
    positives = np.append(0, run_sums(weight * is_positive, starts).cumsum())
    negatives = np.append(0, run_sums(weight * ~is_positive, starts).cumsum())
    if not (positives[-1] and negatives[-1]):
        return None
    cut_off = np.append(np.inf, probability[order[starts]])
    return Roc(negatives / negatives[-1], positives / positives[-1], cut_off)


class ClassScores(NamedTuple):
    """Scores that a tree cannot raise by always predicting the majority class."""

    balanced_accuracy: float  # The mean recall of the classes in the test rows.
    f1: float  # Of the positive class, or the macro average.
    auc: float | None  # The macro average, one class against the rest. None if it is undefined.
    auc_beats_chance: bool  # Whether it exceeds 0.5 by more than two standard errors.


def compute_class_scores(outcome: Outcome, positive: str | None) -> ClassScores:
    """With `positive` None, F1 is averaged over the classes that occur or are predicted."""
    by_class = precision_and_recall(outcome)
    balanced_accuracy = float(by_class["recall"].mean())
    f1 = float(by_class["f1"].mean() if positive is None else by_class["f1"].get(positive, 0.0))
    class_rows = by_class["rows"][by_class["rows"] > 0]
    if outcome.probabilities is None or not 2 <= len(class_rows) <= MAX_PROBABILITY_CLASSES:
        return ClassScores(balanced_accuracy, f1, None, False)

    curves = (roc_curve(outcome, name, outcome.get_probability(name)) for name in class_rows.index)
    auc = float(np.mean([curve.area for curve in curves if curve]))
    # The standard error of the Mann-Whitney statistic when the ranking is random.
    cases = class_rows / outcome.duplication_factor
    standard_error = np.sqrt((cases.sum() + 1) / (12 * cases * (cases.sum() - cases))).mean()
    return ClassScores(balanced_accuracy, f1, auc, bool(auc > 0.5 + 2 * standard_error))
