"""What Grow shows, against the book, the plain oracle and pandas."""

import json
import math
import re

import pytest
from pytest import approx

from explorer.render.style import ACCENT, MUTED
from tests.core import oracle
from tests.drawing import number
from tests.helpers import csv, sample
from tests.ui.driver import App

TENNIS_GAINS = {"outlook": 0.246750, "humidity": 0.151836, "windy": 0.048127, "temp": 0.029223}


def rows_of(name):
    frame = sample(name)
    return oracle.records(frame.rename(columns={frame.columns[-1]: "y"}))


def bars(app):
    """From the top down: each bar's name, length, colour and figure."""
    chart = app.chart("bars")
    figures = {chart.nearest_label("y", text.y): text.text for text in chart.marks("text")}
    filled = sorted((bar for bar in chart.marks("rect") if "fillOpacity" not in bar.style), key=lambda b: b.y)
    names = [chart.nearest_label("y", (bar.y + bar.y2) / 2) for bar in filled]
    return [
        (name, bar.x2 - bar.x, bar.colour, figures[name]) for name, bar in zip(names, filled, strict=True)
    ]


@pytest.mark.parametrize(("base", "unit"), [(2, "bits"), (math.e, "nats"), (10, "hartleys")])
def test_the_bars_are_as_long_as_the_books_gains(base, unit):
    app = App(base=str(base))
    names, lengths, colours, figures = zip(*bars(app), strict=True)
    assert list(names) == list(TENNIS_GAINS)
    assert [length / lengths[0] for length in lengths] == approx(
        [gain / 0.246750 for gain in TENNIS_GAINS.values()], abs=1e-4
    )
    assert list(figures) == [f"{gain / math.log2(base):.3f}" for gain in TENNIS_GAINS.values()]
    assert colours == (ACCENT, MUTED, MUTED, MUTED)
    assert f"Information gain ({unit})" in app.text


@pytest.mark.parametrize(
    ("name", "algorithm", "criterion"),
    [
        ("penguins", "id3", "entropy"),
        ("penguins", "cart", "gini"),
        ("restaurant", "id3", "gain_ratio"),
        ("contact_lenses", "cart", "error"),
        ("cars", "cart", "variance"),
    ],
)
def test_every_bar_shows_the_oracles_score(name, algorithm, criterion):
    shown = bars(App(sample=name, algorithm=algorithm, criterion=criterion))
    rows = rows_of(name)
    scores = [oracle.best_score(rows, bar[0], criterion, algorithm == "cart") for bar in shown]
    assert [number(bar[3].removesuffix(" tie")) for bar in shown] == approx(scores, abs=5.1e-4)
    assert [bar[1] / shown[0][1] for bar in shown] == approx([score / max(scores) for score in scores])
    assert scores == approx(sorted(scores, reverse=True))


def test_the_curve_holds_the_node_its_branches_and_the_gain():
    chart = App().chart("curve")
    [node] = chart.points(chart.marks("symbol", fill=ACCENT))
    assert node == approx((9 / 14, 0.9403), abs=0.005)
    branches = sorted(chart.points(chart.marks("symbol", fill=MUTED)))
    assert [value for point in branches for value in point] == approx(
        [0.4, 0.971, 0.6, 0.971, 1, 0], abs=0.005
    )
    [gap] = chart.marks("rule", stroke=ACCENT)
    assert (chart.value("y", gap.y), chart.value("y", gap.y2)) == approx((0.9403, 0.6935), abs=0.005)
    assert {"node 0.940", "gain 0.247", "p = share of yes"} <= {text.text for text in chart.marks("text")}
    for p, height in chart.points(chart.marks("line"))[1:-1]:
        assert height == approx(-p * math.log2(p) - (1 - p) * math.log2(1 - p), abs=0.02)


def test_with_three_classes_the_curve_holds_each_term():
    chart = App(sample="penguins").chart("curve")
    shares = sample("penguins").species.value_counts(normalize=True)
    expected = {f"{name} {-p * math.log2(p):.3f}" for name, p in shares.items()}
    assert expected <= {text.text for text in chart.marks("text")}
    assert [x for x, _ in chart.points(chart.marks("symbol", opacity=0.85))] == approx(
        list(shares), abs=0.005
    )


def test_regression_shows_each_branchs_mean_and_spread():
    chart, cars = App(sample="cars", algorithm="cart").chart("spread"), sample("cars")
    small = cars.displacement <= 190.5
    expected = {"this node": cars.mpg, "≤ 190.5": cars.mpg[small], "> 190.5": cars.mpg[~small]}
    for rule, text in zip(chart.marks("rule"), chart.marks("text"), strict=True):
        mpg = expected.pop(chart.nearest_label("y", rule.y))
        low, high = chart.value("x", rule.x), chart.value("x", rule.x2)
        assert (low, high) == approx((mpg.mean() - mpg.std(ddof=0), mpg.mean() + mpg.std(ddof=0)), abs=0.1)
        assert float(text.text) == approx(mpg.mean(), abs=0.006)
    assert not expected


def test_the_threshold_chart_shows_the_gain_of_every_cut():
    app = App(sample="tennis_numeric").show("grow", "Arithmetic").set("Attribute", "humidity")
    chart, rows = app.chart("thresholds"), rows_of("tennis_numeric")
    gains = [
        oracle.gain(rows, [part for part in parts if part], "entropy")
        for parts in oracle.partitions(rows, "humidity", binary=False)
    ]
    assert [y for _, y in chart.points(chart.marks("line"))] == approx(gains, abs=0.001)
    [best] = chart.points(chart.marks("symbol", fill=ACCENT))
    assert (best[0], best[1] * 100) == approx((82.5, 15.18), abs=0.1)


def test_progress_falls_by_each_splits_share():
    app = App(step="2").show("grow", "Summary")
    assert "0.940 bits at the start, 0.347 bits now" in app.text
    chart = app.chart("progress")
    assert [y for _, y in chart.points(chart.marks("line"))] == approx([0.9403, 0.6935, 0.3468], abs=0.005)


def test_the_picture_has_the_books_counts():
    picture = App(step="last").picture()
    assert picture["0"].words == ("", "outlook?", "H 0.940")
    assert (
        picture["0"].about == "The root: 14 rows (5 no and 9 yes), entropy 0.940 bits. It splits on outlook."
    )
    assert picture["1"].words == ("sunny", "humidity?", "H 0.971")
    assert picture["2"].words == ("overcast", "yes", "H 0.000")
    assert picture["7"].words == ("true", "no", "H 0.000")
    assert "Predicting play from 14 rows and 4 columns" in App().text


def test_the_rows_tab_lists_the_nodes_own_rows():
    app = App(step="2").show("grow", "Rows")
    assert "At outlook = sunny: 5 rows" in app.text
    assert list(app.grid().index) == [1, 2, 8, 9, 11]
    assert list(app.grid()["play"]) == ["no", "no", "no", "yes", "yes"]


def test_a_divided_row_shows_its_share():
    content = csv("a,y" + " / p,u" * 6 + " / q,v" * 2 + " / ,u")
    app = App(algorithm="c45").upload(content).show("grow", "Split it yourself")
    assert "6/8" in app.show("grow", "Arithmetic").text
    assert "Gain = 8/9 × 0.811 = 0.721 bits" in app.text


@pytest.mark.parametrize(
    ("criterion", "node", "gain"),
    [
        ("gini", "Gini(node) = 1 − (5/14)² − (9/14)² = 0.459", "Gain = 0.459 − 0.343 = 0.116"),
        ("error", "Error(node) = 1 − 9/14 = 0.357", "Gain = 0.357 − 0.286 = 0.071"),
        ("entropy", "H(node) = − 5/14 log₂ 5/14 − 9/14 log₂ 9/14 = 0.940", "Gain = 0.940 − 0.694 = 0.247"),
    ],
)
def test_the_arithmetic_is_the_books(criterion, node, gain):
    text = App(criterion=criterion).text
    assert node in text
    assert gain in text
    assert "sunny 3 2 5" in text


def test_compare_criteria_lists_the_oracles_scores():
    text, rows = App().show("grow", "Compare criteria").text.replace("★ ", ""), rows_of("tennis")
    for attribute in TENNIS_GAINS:
        scores = [
            oracle.best_score(rows, attribute, c, False) for c in ("entropy", "gain_ratio", "gini", "error")
        ]
        assert f"{attribute} {' '.join(f'{score:z.3f}' for score in scores)}" in text
    assert "every criterion puts outlook first" in text


def test_the_finished_tree_reports_its_size_and_training_error():
    assert "The tree is finished, with 5 leaves and 0% training error." in App(step="last").sentence
    assert "3 leaves and 28.6% training error" in App(step="last", max_depth="1").sentence


def test_the_columns_tab_counts_as_pandas_does():
    shown, penguins = App(sample="penguins").show("data", "Columns").grid(), sample("penguins")
    assert list(shown["Column"]) == list(penguins.columns)
    assert list(shown["Distinct"]) == list(penguins.nunique())
    assert list(shown["Missing"]) == list(penguins.isna().sum())


def test_a_deep_nodes_place_is_given_whole_with_ranges_merged():
    way = [["sex", "male"], ["age", "right"], ["ticket_class", "3rd"], *[["age", "left"]] * 6]
    app = App(sample="titanic_passengers", step="last", node=json.dumps(way))
    assert re.search(r"At sex = male → ticket_class = 3rd → 9\.5 < age ≤ [\d.]+\n", app.text)
