import math
import re

import altair as alt
import pandas as pd
import pytest
from pytest import approx

from explorer.core import grow
from explorer.core.tree.prediction import trace
from explorer.render.charts import bars, curves, line_charts
from explorer.render.style import Style
from explorer.render.text import arithmetic
from explorer.render.text.row_path import path_sentences
from explorer.render.text.splits import node_sentence
from tests.helpers import random_table, sample, table


def told(text, node=0, algorithm="id3", **options):
    tree = grow(table(text), "y", algorithm, **options)
    return node_sentence(tree.explain(node), Style.of(tree))


def words(html):
    return re.sub("<[^>]+>", "", html)


def test_sentences_give_the_reason():
    assert "a and b tie" in told("a,b,y / p,u,y / p,u,y / q,v,n / q,v,n")
    assert "tied between yes and no, and goes to the class that appears first" in told("a,y / p,yes / p,no")
    xor = "a,b,y / 0,0,n / 0,1,y / 1,0,y / 1,1,n"
    assert "No attribute gains anything by itself" in told(xor)
    assert "because no attribute gains anything" in told(xor, stop_at_zero_gain=True)
    same_leaves = told("a,y / p,y / p,y / p,y / q,y / q,y / q,n")
    assert "0.191 bits" in same_leaves
    assert "Every leaf still says y" in same_leaves
    assert "nothing to learn" in told("a,y / p,y / q,y")


def test_c45_says_why_the_top_bar_lost():
    # "rare" has ratio 0.266 but gains 0.125; "half" has ratio 0.189 and gains 0.189, above the average.
    frame = pd.DataFrame(
        {"rare": list("rr" + "c" * 14), "half": list("ppppppqq" + "ppqqqqqq"), "y": list("y" * 8 + "n" * 8)}
    )
    tree = grow(frame, "y", "c45", prune=False)
    text = node_sentence(tree.explain(), Style.of(tree))
    assert text.startswith("rare has the highest ratio but below-average gain, so C4.5 takes half")


@pytest.mark.parametrize(("base", "shown"), [(2, "0.3113 bits"), (math.e, "0.2158 nats")])
def test_the_unit_is_shown(base, shown):
    tree = grow(table("a,y / p,y / p,y / q,y / q,n"), "y")
    style = Style.of(tree, base=base, decimals=4)
    assert shown in node_sentence(tree.explain(), style)
    assert shown in words(arithmetic.candidate_arithmetic(tree.explain().best, style))


def test_arithmetic_has_the_real_numbers():
    tree = grow(sample("tennis"), "play", "c45")
    text = words(arithmetic.candidate_arithmetic(tree.explain()["outlook"], Style.of(tree)))
    assert "− 3/5 log₂ 3/5 − 2/5 log₂ 2/5 = 0.971" in text
    assert "5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971 = 0.694" in text
    assert "Gain ratio = 0.247/1.577 = 0.156" in text


def test_no_negative_zero_and_no_small_gain_shown_as_zero():
    assert [Style().figure(value) for value in (-1e-17, 0, 0.00012)] == ["0.000", "0.000", "0.00012"]


@pytest.mark.parametrize(
    ("algorithm", "value", "expected"),
    [
        ("id3", "green", "green, a value unseen in training, so the answer is this node's majority, y"),
        ("c45", None, "goes down every branch"),
        ("cart", None, "the larger side"),
    ],
)
def test_a_path_says_what_became_of_an_odd_value(algorithm, value, expected):
    tree, row = (
        grow(table("c,y" + " / red,y" * 3 + " / blue,n" * 2), "y", algorithm),
        pd.DataFrame({"c": [value]}),
    )
    assert expected in path_sentences(tree, row, trace(tree, row), Style.of(tree))[0]


def test_the_curve_plots_the_node_its_branches_and_the_gap():
    tree = grow(sample("tennis"), "play")
    marks = curves.node_curve(
        tree.explain().summary, tree.explain().best.working, Style.of(tree)
    ).marks.to_pandas()
    [(x, top, bottom)] = marks[marks.kind == "gap"][["x", "y", "y2"]].to_numpy()
    assert (x, top, top - bottom) == approx((9 / 14, 0.940286, 0.246750), abs=1e-6)
    assert sorted(marks[marks.kind == "branch"].x) == approx([0.4, 0.6, 1])


@pytest.mark.parametrize(
    ("criterion", "total"), [("entropy", 1.513611), ("gini", 0.635749), ("error", 192 / 344)]
)
def test_with_more_classes_the_terms_sum_to_the_impurity(criterion, total):
    tree = grow(sample("penguins"), "species", criterion=criterion)
    marks = curves.node_curve(tree.explain().summary, None, Style.of(tree)).marks.to_pandas()
    assert marks[marks.kind == "term"].y.sum() == approx(total, abs=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_the_gap_is_always_labelled(seed):
    tree = grow(random_table(seed, classes=2, rows=60), "y")
    for candidate in tree.explain().candidates:
        marks = curves.node_curve(
            candidate.explanation.summary, candidate.working, Style.of(tree)
        ).marks.to_pandas()
        assert (marks.kind == "bold").sum() == (candidate.status != "one_value")


def test_a_label_far_from_its_point_has_a_line_to_it():
    """Sometimes, with 6 of 9, lies right beside the node, with 18 of 28."""
    passes = {"Always": (11, 3), "Sometimes": (6, 3), "Rarely": (1, 4)}
    rows = [(name, y) for name, (yes, no) in passes.items() for y in ["yes"] * yes + ["no"] * no]
    tree = grow(pd.DataFrame(rows, columns=["attends", "y"]), "y")
    at = tree.explain()
    marks = curves.node_curve(at.summary, at.best.working, Style.of(tree)).marks.to_pandas()
    [label] = marks[marks.text == "Sometimes"].itertuples()
    [line] = marks[marks.kind == "leader"].itertuples()
    assert (line.x, line.y, line.lift, line.y2) == approx((label.x, label.y, 6 / 9, 0.918296))


def test_specs_are_valid_and_use_no_column_name_as_a_field():
    tree = grow(table("leaf.len,w [kg],y / 1,5,a / 2,6,b"), "y")
    at, style = tree.explain(), Style.of(tree)
    charts = [line_charts.threshold_chart(candidate, style) for candidate in at.candidates]
    charts += [
        bars.gain_bars(at, at.best, style),
        curves.node_curve(at.summary, at.best.working, style),
    ]
    for chart in charts:
        # The slider's `on` is Vega's own, so Vega-Lite's schema does not know it.
        params = [{key: part for key, part in one.items() if key != "on"} for one in chart.spec["params"]]
        alt.LayerChart.from_dict(chart.spec | {"data": {"values": []}, "params": params})
        assert set(re.findall(r"'field': '([^']*)'", str(chart.spec))) <= set(chart.marks.column_names)


@pytest.mark.parametrize("y", [[-2.5, 2.499], [-2500.5, 2500], [-0.0, -0.0]])
def test_a_mean_that_rounds_to_zero_has_no_sign(y):
    assert repr(grow(pd.DataFrame({"y": y}), "y", criterion="variance")) == "0 (2)"
