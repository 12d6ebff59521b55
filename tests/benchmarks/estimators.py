"""The estimators beside `grow` and scikit-learn's own tree, in milliseconds."""

from sklearn.tree import DecisionTreeClassifier

from explorer.core import grow
from explorer.estimators import TreeClassifier, from_sklearn
from tests.benchmarks.tables import make_table
from tests.benchmarks.timing import race, row


def compare(rows, columns, rounds):
    frame = make_table(rows, columns)
    X, y, size = frame.drop(columns="y"), frame.y, f"{rows:,} x {columns}"
    tree, ours, theirs = grow(frame, "y", "cart"), TreeClassifier("cart"), DecisionTreeClassifier()

    def report(job, *contenders):
        row(size, job, *(1000 * seconds for seconds in race(*contenders, rounds=rounds)))

    report("Fit", lambda: grow(frame, "y", "cart"), lambda: ours.fit(X, y), lambda: theirs.fit(X, y))
    report("Predict", lambda: tree.predict(X), lambda: ours.predict(X), lambda: theirs.predict(X))
    report(f"from_sklearn, {theirs.tree_.node_count:,} nodes", lambda: from_sklearn(theirs, frame, "y"))


def estimators():
    row("Table", "Job", "grow", "TreeClassifier", "scikit-learn")
    compare(150, 4, rounds=50)
    compare(100_000, 20, rounds=8)
