"""The confusion matrix of a two-class problem at each decision threshold."""

import numpy as np
import pandas as pd

from explorer.core.measures import Array

from .outcome import Outcome

DEFAULT_THRESHOLD = 0.5
TIE_TOLERANCE = 1e-9  # As for a tied vote in a leaf.


def sweep_thresholds(outcome: Outcome, positive: str, thresholds: Array) -> pd.DataFrame:
    """Return the four counts and their scores, indexed by threshold. An undefined score is NaN.

    A row is predicted positive if its probability is at least the threshold. A tie at 0.5 follows the
    tree's own vote, so the default threshold reproduces the tree's predictions.
    """
    probability = outcome.get_probability(positive) + TIE_TOLERANCE
    below_default = np.nextafter(DEFAULT_THRESHOLD, 0)
    probability = np.where(outcome.predicted == positive, probability, probability.clip(max=below_default))
    passed_count = thresholds.searchsorted(probability, side="right")

    def count_rows(is_included: Array) -> tuple[Array, Array]:
        """Return the rows predicted (positive, negative) at each threshold."""
        histogram = np.bincount(passed_count, outcome.weight * is_included, len(thresholds) + 1)
        return histogram[::-1].cumsum()[::-1][1:], histogram.cumsum()[:-1]

    true_positives, false_negatives = count_rows(outcome.actual == positive)
    false_positives, true_negatives = count_rows(outcome.actual != positive)
    with np.errstate(invalid="ignore"):
        recall = true_positives / (true_positives + false_negatives)
        specificity = true_negatives / (true_negatives + false_positives)
        columns = {
            "true_positives": true_positives,
            "false_positives": false_positives,
            "false_negatives": false_negatives,
            "true_negatives": true_negatives,
            "precision": true_positives / (true_positives + false_positives),
            "recall": recall,
            "f1": 2 * true_positives / (2 * true_positives + false_positives + false_negatives),
            "balanced_accuracy": (recall + specificity) / 2,
            "accuracy": (true_positives + true_negatives) / outcome.rows,
        }
    return pd.DataFrame(columns, index=thresholds)
