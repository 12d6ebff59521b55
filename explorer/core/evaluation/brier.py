"""The Brier score: the squared error of the predicted class probabilities.

Unlike the error rate, it rewards a split that moves a rare class from 2% to 17%, although both sides still
predict the majority.
"""

import numpy as np

from explorer.core.measures import Array


def compute_brier_losses(probabilities: Array, actual: Array) -> Array:
    """Return each row's loss from (row, class) probabilities. `actual` is -1 for an unknown class.

    The sum over the classes is halved, so a loss lies in [0, 1], and for two classes is (p - y)².

    >>> compute_brier_losses(np.array([[0.75, 0.25], [0.75, 0.25]]), np.array([0, 1])).tolist()
    [0.0625, 0.5625]
    """
    actual_probability = np.where(actual >= 0, probabilities[np.arange(len(actual)), actual], 0)
    return (np.einsum("rc,rc->r", probabilities, probabilities) - 2 * actual_probability + 1) / 2
