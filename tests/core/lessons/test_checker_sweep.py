"""Every right answer as the page prints it is accepted, and every slip of the oracle's is named."""

import math
import random
from collections import Counter
from typing import get_args

import numpy as np
from pytest import approx

from explorer.core import grow
from explorer.core.lessons import homework
from explorer.core.lessons.slips import SlipKind, gain_key, impurity_key, ratio_key
from explorer.data.catalog import SAMPLES
from explorer.render.style import Style
from tests.core.lessons import slip_oracle as oracle
from tests.helpers import sample

BASES = (2.0, math.e, 10.0)
NODES, ATTRIBUTES = 4, 4  # Of each tree, and at each node.


def nodes_with_rows(tree, rows, fractional):
    """In the tree's own order, with the rows routed by the oracle."""
    found = [(tree.to_dict(), rows)]
    for node, rows in found:
        for index, branch in enumerate(node.get("branches", [])):
            if branch["node"]["n"]:
                found.append((branch["node"], oracle.child_rows(rows, node, index, fractional)))
    return [(number, rows) for number, (node, rows) in enumerate(found) if "branches" in node]


def scored(rows, name, algorithm, tree):
    attribute = oracle.Attribute(rows, name, algorithm, tree.settings.measure.name)
    if algorithm == "c45":
        attribute.apply_c45_rules(len(tree.data.class_names), penalised=not tree.regression)
    return attribute


def split_questions(node, rows, algorithm, bases, chance):
    """(answer key, right answer, slips) for the gains and ratios of some attributes."""
    tree, measure = node.tree, node.settings.measure.name
    names = chance.sample(
        [column.name for column in tree.data.columns], min(ATTRIBUTES, len(node.candidates))
    )
    attributes = {name: scored(rows, name, algorithm, tree) for name in names}
    attributes = {name: attribute for name, attribute in attributes.items() if attribute.allowed}
    gains = {name: attribute.gain(attribute.best()) for name, attribute in attributes.items()}
    ratios = {name: gains[name] / one.information(one.best()) for name, one in attributes.items()}
    for name, attribute in attributes.items():
        gain, ratio, information = gains[name], ratios[name], attribute.information(attribute.best())
        rivals = [other for other in gains if other != name and gains[other] > 1e-6]
        in_bits = attribute.gain_slips(chance) + [
            ("other_attribute", other, gains[other]) for other in rivals
        ]
        in_bits.append(("impurity_before", None, oracle.impurity_slips(rows, measure, 2)[0]))
        of_ratio = attribute.ratio_slips(chance)
        of_ratio += [("other_attribute", other, ratios[other]) for other in rivals]
        if tree.data.weight is not None:
            once = scored(rows | {oracle.COUNT: np.ones(len(rows[name]))}, name, algorithm, tree)
            for best in [once.best()] if once.allowed else []:
                in_bits.append(("count_ignored", None, once.gain(best)))
                of_ratio.append(("count_ignored", None, once.gain(best) / once.information(best)))
        for base in bases:
            unit = math.log2(base) if measure == "entropy" else 1
            slips = [(kind, detail, figure / unit) for kind, detail, figure in in_bits]
            if measure == "entropy":
                slips += [("base", other, gain / math.log2(other)) for other in BASES]
                slips.append(("ratio_instead", None, ratio))
            yield gain_key(node[name], base), gain / unit, slips
            if node.settings.by_ratio:
                parts = [
                    ("gain_instead", None, gain / unit),
                    ("split_information_instead", None, information / unit),
                ]
                yield ratio_key(node[name], base), ratio, of_ratio + parts


def questions(name, algorithm):
    frame, chance = sample(name), random.Random(f"{name} {algorithm}")
    target, count = frame.columns[-1], "count" if "count" in frame else None
    tree = grow(frame, target, algorithm, weight=count, prune=False, max_depth=4)
    measure = tree.settings.measure.name
    bases = BASES if measure == "entropy" else [chance.choice(BASES)]
    all_rows = oracle.rows_of(frame, target, count)
    root, *below = nodes_with_rows(tree, all_rows, algorithm == "c45") or [(0, all_rows)]
    for number, rows in [root, *chance.sample(below, min(NODES - 1, len(below)))]:
        node = tree.explain(number)
        for base in bases:
            yield impurity_key(node, base), *oracle.impurity_slips(rows, measure, base)
        yield from split_questions(node, rows, algorithm, bases, chance)


def names_it(slip, kind, detail):
    if slip.kind != kind or detail is None:
        return slip.kind == kind
    if kind == "base":
        return slip.base == detail
    if kind == "other_attribute":
        return detail in slip.attributes
    return any(detail[0] <= threshold < detail[1] for threshold in slip.thresholds)


def test_every_right_answer_is_accepted_and_every_slip_is_named():
    cases = Counter()
    for name in SAMPLES:
        for algorithm in ("id3", "c45", "cart"):
            for key, exact, slips in questions(name, algorithm):
                assert key.exact == approx(exact, abs=1e-9), (name, algorithm)
                slips = [slip for slip in slips if slip[2] != approx(exact, rel=1e-9, abs=1e-9)]
                for decimals in range(1, 9):
                    check_all(key, exact, slips, decimals, cases)
    print(f"{cases.total():,} cases: {dict(cases)}")
    assert set(cases) == {"right", *get_args(SlipKind)}
    assert cases.total() > 50_000


def check_all(key, exact, slips, decimals, cases):
    printed = Style(decimals=decimals).number
    shown = printed(key.exact)
    for typed in {shown, printed(exact)}:
        assert homework.check(typed, key, shown, decimals).verdict == "right", (typed, exact)
        cases["right"] += 1
    for kind, detail, figure in slips:
        typed = printed(figure)
        if "." not in typed:
            typed = typed.replace(",", "")  # Else the checker rightly asks what the comma means.
        check = homework.check(typed, key, shown, decimals)
        assert any(names_it(slip, kind, detail) for slip in check.slips), (kind, typed, exact, check)
        # The right answer may round to the same figure, either way if it lies just halfway.
        places = len(typed.partition(".")[2]) if "e" not in typed else 9
        number = float(typed.replace("−", "-").replace(",", ""))
        if typed != shown and abs(number - exact) > 0.5001 * 10**-places:
            assert check.verdict in ("slip", "coarse"), (kind, typed, exact)
        assert check.verdict != "rounding"
        cases[kind] += 1
