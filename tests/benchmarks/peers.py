"""scikit-learn and YDF, each from a DataFrame whose last column is the target to a finished tree."""

import pandas as pd
import ydf
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.core.targets import is_continuous


def scikit_learn(frame, depth=None, criterion=None):
    x, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    criterion = criterion or ("squared_error" if is_continuous(y) else "gini")
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, max_depth=depth).fit(pd.get_dummies(x), y)


def ydf_cart(frame, regression, depth=None):
    """It scores classes by entropy, and has no other criterion for them."""
    learner = ydf.CartLearner(
        label=frame.columns[-1],
        task=ydf.Task.REGRESSION if regression else ydf.Task.CLASSIFICATION,
        max_depth=depth + 1 if depth else -1,
        min_examples=1,
        validation_ratio=0.0,
        max_vocab_count=-1,
        min_vocab_frequency=1,
    )
    return learner.train(frame, verbose=0)
