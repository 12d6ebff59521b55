"""Weights of very different sizes, against sums of exact fractions."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import grow
from explorer.core.search import sides
from tests.core import oracle

TIE = 2e-10  # Scores within 1e-10 are equal: once among thresholds, and once among columns.


def weighted_table(rows, classes, powers, missing=0.0):
    random = np.random.default_rng(classes)
    x = random.normal(size=(rows, 2))
    signal = x.sum(axis=1) + random.normal(size=rows)
    frame = pd.DataFrame({"a": x[:, 0], "b": x[:, 1].round(1), "c": random.choice(list("pqrs"), rows)})
    return frame.mask(random.random(frame.shape) < missing).assign(
        y=pd.qcut(signal, classes, labels=False) if classes else signal,
        w=10.0 ** random.choice(powers, rows) * random.uniform(1, 2, rows),
    )


def impurity(rows, criterion):
    weight = sum(row["w"] for row in rows)
    if criterion == "variance":
        mean = sum(row["w"] * row["y"] for row in rows) / weight
        return sum(row["w"] * row["y"] ** 2 for row in rows) / weight - mean**2
    shares = Counter()
    for row in rows:
        shares[row["y"]] += row["w"]
    shares = [amount / weight for amount in shares.values()]
    if criterion == "gini":
        return 1 - sum(share**2 for share in shares)
    return 1 - max(shares) if criterion == "error" else -math.fsum(p * math.log2(p) for p in shares)


def gain(rows, parts, criterion):
    left = sum(sum(row["w"] for row in part) * impurity(part, criterion) for part in parts if part)
    return float(impurity(rows, criterion) - left / sum(row["w"] for row in rows))


@pytest.mark.parametrize(
    ("criterion", "classes"),
    [("gini", 9), ("gini", 2), ("entropy", 9), ("entropy", 2), ("error", 9), ("variance", 0)],
)
@pytest.mark.parametrize(
    ("algorithm", "powers", "missing"),
    [("cart", (-3, 0, 6), 0), ("cart", (-3, -3, 6), 0.1), ("id3", (-9, -9, 0, 14), 0.1)],
)
def test_each_split_is_the_best_and_explain_agrees(criterion, classes, algorithm, powers, missing):
    check_small_nodes(weighted_table(1500, classes, powers, missing), algorithm, criterion)


@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 9), ("entropy", 9), ("gini", 2), ("variance", 0)]
)
@pytest.mark.parametrize(("powers", "modest"), [((0, 0, 3), True), ((0, 0, 14), False)])
def test_whole_counts_need_precise_sums_only_if_they_are_huge(
    criterion, classes, powers, modest, monkeypatch
):
    precise, calls = sides.precise_sides, []
    monkeypatch.setattr(sides, "precise_sides", lambda *given: calls.append(1) or precise(*given))
    frame = weighted_table(1500, classes, powers, 0.1)
    check_small_nodes(frame.assign(w=frame.w.round()), "cart", criterion)
    assert bool(calls) != modest


def check_small_nodes(frame, algorithm, criterion):
    tree = grow(frame, "y", algorithm, weight="w", criterion=criterion, max_depth=14)
    exact = [row | {"w": Fraction(row["w"]), "y": Fraction(row["y"])} for row in oracle.records(frame)]
    routed = oracle.route(tree.to_dict(), exact)
    small = [index for index in tree.steps if len(routed[index][1]) <= 20]
    assert len(small) >= 10
    for index in small[:: max(len(small) // 30, 1)]:
        node, rows = routed[index]
        options = [parts for name in "abc" for parts in oracle.partitions(rows, name, algorithm == "cart")]
        best = max(gain(rows, parts, criterion) for parts in options)
        taken = [
            [row for row in rows if oracle.takes(node, branch, row[node["attribute"]])]
            for branch in range(len(node["branches"]))
        ]
        tolerance = TIE * (float(impurity(rows, criterion)) if criterion == "variance" else 1)
        found = [gain(rows, taken, criterion), node["gain"], tree.explain(index).best.gain]
        assert found == approx([best] * 3, abs=tolerance, rel=0)


@pytest.mark.parametrize("classes", [0, 2, 9])
def test_no_gain_exceeds_its_nodes_impurity(classes):
    tree = grow(weighted_table(20_000, classes, range(-3, 7)), "y", "cart", weight="w")
    excess = tree.splits.gain[tree.steps] - tree.summary.impurity[tree.steps] * (1 + 1e-11)
    assert excess.max() < 1e-14
