"""penalty="cv" against scikit-learn's 10-fold grid search over 20 values of ccp_alpha."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier

from explorer.core import grow
from explorer.data import read_table
from tests.benchmarks.tables import churn_table
from tests.benchmarks.timing import race, row
from tests.helpers import REFERENCE, sample

SPLITS = 10  # One hold-out's accuracy moves by more than a point from seed to seed.
ALPHAS = np.append(0, np.geomspace(1e-4, 0.05, 19))


def tables():
    for name in ("adult", "mushroom", "titanic"):
        if (path := REFERENCE / "data" / f"{name}.csv").exists():
            yield name, read_table(path).frame
    yield "penguins", sample("penguins")
    yield "breast cancer", load_breast_cancer(as_frame=True).frame
    yield "digits", load_digits(as_frame=True).frame
    yield "churn (synthetic)", churn_table().drop(columns="customer")


def compared(frame, seed):
    """Our seconds, accuracy and leaves, each followed by scikit-learn's. Its one-hot coding is not timed."""
    target, made = frame.columns[-1], {}
    x, y = pd.get_dummies(frame.drop(columns=target)).to_numpy(np.float32), pd.factorize(frame[target])[0]
    train, test = train_test_split(np.arange(len(frame)), test_size=0.3, random_state=seed, stratify=y)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), {"ccp_alpha": ALPHAS}, cv=folds)
    times = race(
        lambda: made.update(tree=grow(frame.iloc[train], target, "cart", penalty="cv")),
        lambda: search.fit(x[train], y[train]),
        rounds=1,
    )
    right = made["tree"].predict(frame.iloc[test]) == frame[target].to_numpy()[test]
    accuracies = right.mean(), search.score(x[test], y[test])
    return *times, *accuracies, made["tree"].leaves, search.best_estimator_.get_n_leaves()


def sizing():
    row("Table", "Rows", "Ours, s", "Theirs, s", "Ratio", "Our accuracy", "Theirs", "Our leaves", "Theirs")
    for name, frame in tables():
        splits = SPLITS if len(frame) < 5000 else 3
        ours, theirs, *scores = np.mean([compared(frame, seed) for seed in range(splits)], axis=0)
        figures = [f"{share:.1%}" for share in scores[:2]] + [f"{leaves:.0f}" for leaves in scores[2:]]
        row(name, f"{len(frame):,}", ours, theirs, theirs / ours, *figures)
