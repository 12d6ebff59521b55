"""Homework worked the long way, rightly and wrongly. It shares no code with the product.

Rows are a dictionary of arrays: one for each attribute, and the target, count and share of each row.
"""

import math
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from tests.core.oracle import takes

TARGET, COUNT, SHARE = "the target", "the count", "the share"


class Option(NamedTuple):
    """One way to split a node on an attribute."""

    weights: list
    impurities: list
    between: tuple = ()  # The values on either side of its threshold.


def rows_of(frame, target, count):
    rows = {name: frame[name].to_numpy() for name in frame if name not in (target, count)}
    labels = frame[target].to_numpy() if frame[target].dtype.kind in "if" else pd.factorize(frame[target])[0]
    counts = frame[count].to_numpy() if count else np.ones(len(frame))
    return rows | {TARGET: labels, COUNT: counts, SHARE: np.ones(len(frame))}


def some(rows, kept):
    return {name: cells[kept] for name, cells in rows.items()}


def weights(rows):
    return rows[COUNT] * rows[SHARE]


def child_rows(rows, node, index, fractional):
    """The rows down one branch of a node of to_dict()."""
    cells = rows[node["attribute"]]
    missing = pd.isna(cells)
    taken = np.array([takes(node, index, None if pd.isna(cell) else cell) for cell in cells])
    if not fractional:
        return some(rows, taken)
    share = weights(rows)[taken].sum() / weights(rows)[~missing].sum()
    return some(rows | {SHARE: rows[SHARE] * np.where(missing, share, 1)}, taken | missing)


def entropy(counts):
    total = sum(counts)
    return -sum(count / total * math.log2(count / total) for count in counts if count)


def impurity(targets, weight, measure):
    if measure == "variance":
        mean = (targets @ weight) / weight.sum()
        return float((targets - mean) ** 2 @ weight / weight.sum())
    counts = np.bincount(targets, weight).tolist()
    if measure == "entropy":
        return entropy(counts)
    shares = [count / sum(counts) for count in counts]
    return 1 - sum(p * p for p in shares) if measure == "gini" else 1 - max(shares)


def impurity_slips(rows, measure, base):
    """The node's impurity, and (kind, detail, figure) for each slip."""
    targets, weight = rows[TARGET], weights(rows)
    exact, total = impurity(targets, weight, measure), weight.sum()
    unit = math.log2(base) if measure == "entropy" else 1
    slips = [
        ("sign", None, -exact / unit),
        ("count_ignored", None, impurity(targets, rows[SHARE], measure) / unit),
    ]
    if measure == "variance":
        slips.append(("standard_deviation", None, math.sqrt(exact)))
        slips += [("sample_variance", None, exact * total / (total - 1))] if total > 1 else []
    elif measure == "entropy":
        slips += [("base", other, exact / math.log2(other)) for other in (2, math.e, 10)]
        slips.append(("gini_instead", None, impurity(targets, weight, "gini")))
        slips += [
            ("one_term", None, -p * math.log(p, base)) for p in np.bincount(targets, weight) / total if p
        ]
    else:
        slips.append(("entropy_instead", None, impurity(targets, weight, "entropy") / math.log2(base)))
    return exact / unit, slips


def partitions(cells, algorithm):
    """Each way to split, as a mask for each branch, with the values around its threshold."""
    missing = pd.isna(cells)
    values = sorted(set(cells[~missing]))
    apart = [missing] if algorithm == "id3" else []
    if cells.dtype.kind in "if":
        lefts = [(cells <= low, (low, high)) for low, high in pairwise(values)]
    elif algorithm == "cart":
        groups = [group for size in range(1, len(values)) for group in combinations(values[1:], size)]
        lefts = [(np.array([cell in group for cell in cells]), ()) for group in groups]
    else:
        yield [cells == value for value in values] + apart, ()
        return
    if algorithm != "c45" and missing.any():
        yield [~missing, missing], ()
    for left, between in lefts:
        if algorithm == "cart" and missing.any():
            yield [left | missing, ~left & ~missing], between
        yield ([left, ~left] if algorithm == "cart" else [left, ~left & ~missing, *apart]), between


class Attribute:
    """Every split on one attribute at one node. Figures are in bits."""

    def __init__(self, rows, name, algorithm, measure):
        targets, weight = rows[TARGET], weights(rows)
        known = ~pd.isna(rows[name]) if algorithm == "c45" else np.full(len(weight), True)
        self.options = []
        for masks, between in partitions(rows[name], algorithm):
            masks = [mask for mask in masks if mask.any()]
            impurities = [impurity(targets[mask], weight[mask], measure) for mask in masks]
            if len(masks) > 1:
                self.options.append(Option([weight[mask].sum() for mask in masks], impurities, between))
        self.total, self.known = weight.sum(), weight[known].sum()
        self.before = impurity(targets[known], weight[known], measure) if known.any() else 0
        self.allowed, self.penalty = self.options, 0

    def apply_c45_rules(self, classes, penalised):
        numeric = any(option.between for option in self.options)
        least = max(2, min(25, 0.1 * self.known / classes)) if numeric and penalised else 2
        self.allowed = [option for option in self.options if sorted(option.weights)[-2] > least - 1e-6]
        if numeric and penalised and self.allowed:
            self.penalty = math.log2(len(self.allowed)) / self.total

    def after(self, option):
        return sum(w * h for w, h in zip(option.weights, option.impurities, strict=True)) / self.known

    def gain_leaving(self, after):
        return self.known / self.total * (self.before - after) - self.penalty

    def gain(self, option):
        return self.gain_leaving(self.after(option))

    def information(self, option):
        return entropy([*option.weights, max(self.total - self.known, 0)])

    def best(self):
        """The best split, the lowest threshold on a tie."""
        top = max(map(self.gain, self.allowed))
        return next(option for option in self.allowed if self.gain(option) > top - 1e-9)

    def adjustment_slips(self):
        best = self.best()
        fall = self.before - self.after(best)
        slips = [
            ("no_penalty", None, self.gain(best) + self.penalty),
            ("no_discount", None, fall - self.penalty),
        ]
        if self.penalty and self.known < self.total - 1e-9:
            slips.append(("no_discount_no_penalty", None, fall))
        return slips

    def ratio_slips(self, chance):
        best = self.best()
        information = self.information(best)
        ratio = self.gain(best) / information
        slips = [(kind, None, figure / information) for kind, _, figure in self.adjustment_slips()]
        slips.append(("sign", None, -ratio))
        if abs(ratio) > 1e-6:
            slips.append(("upside_down", None, 1 / ratio))
        if (other := chance.choice(self.options)).between:
            slips.append(("other_threshold", other.between, self.gain(other) / self.information(other)))
        return slips

    def gain_slips(self, chance):
        best = self.best()
        slips = [
            ("sign", None, -self.gain(best)),
            ("impurity_after", None, self.after(best)),
            ("unweighted_mean", None, self.gain_leaving(sum(best.impurities) / len(best.impurities))),
            ("unweighted_sum", None, self.gain_leaving(sum(best.impurities))),
            ("added", None, self.gain_leaving(-self.after(best))),
        ]
        if cuts := [option.between for option in self.options if option.between]:
            between = chance.choice(cuts)
            gain = max(self.gain(option) for option in self.options if option.between == between)
            slips.append(("other_threshold", between, gain))
            if self.penalty and abs(gain - self.gain(best)) > 1e-9:
                slips.append(("other_threshold_no_penalty", between, gain + self.penalty))
        return slips + self.adjustment_slips()
