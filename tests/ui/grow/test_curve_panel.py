"""Where the p slider starts, and how the curve names and colours things."""

import math

import pytest
from pytest import approx

from explorer.render.charts.labels import whole_words
from tests.helpers import csv
from tests.ui.driver import App


def texts(chart):
    return {text.text for text in chart.marks("text")}


def marker(chart):
    [point] = chart.points(chart.marks("symbol", stroke="currentColor"))
    return point


@pytest.mark.parametrize(
    ("query", "p", "height", "readout"),
    [
        ({}, 9 / 14, 0.940, "H = −0.643 log₂ 0.643 − 0.357 log₂ 0.357 = 0.940"),
        ({"step": "2"}, 2 / 5, 0.971, "H = −0.400 log₂ 0.400 − 0.600 log₂ 0.600 = 0.971"),
        ({"algorithm": "cart"}, 9 / 14, 0.459, "Gini = 1 − 0.643² − 0.357² = 0.459"),
        ({"sample": "penguins"}, 152 / 344, 0.521, "−0.442 log₂ 0.442 = 0.521"),  # The commonest class.
    ],
)
def test_the_slider_starts_at_the_nodes_own_p(query, p, height, readout):
    chart = App(**query).chart("curve")
    assert marker(chart) == approx((p, height), abs=0.004)
    assert readout in texts(chart)


def test_a_tiny_share_is_not_rounded_to_nothing():
    chart = App().show("entropy", "Calculator").set("Counts", "1 yes, 4999 no").chart("typed")
    entropy = -0.0002 * math.log2(0.0002) - 0.9998 * math.log2(0.9998)
    assert f"H = −0.0002 log₂ 0.0002 − 0.9998 log₂ 0.9998 = {entropy:.3f}" in texts(chart)


def test_branches_are_named_in_whole_words():
    rows = "Torgersen,a / Biscoe,a / Month-to-month,b / Month-to-month,b / Month-to-month,a"
    assert {"Torgersen +1", "Month-to-month"} <= texts(App().upload(csv(f"k,y / {rows}")).chart("curve"))


def test_long_names_keep_their_first_words_unless_those_are_shared():
    names = ["Bank transfer (automatic)", "Credit card, paid monthly", "Credit card, paid yearly"]
    shortened = [whole_words(name, 20, names) for name in names]
    assert shortened[0] == "Bank transfer…"
    assert len(set(shortened)) == 3


def test_a_class_has_the_colour_on_entropy_that_it_has_on_grow():
    app = App(sample="penguins")
    on_grow = {one["name"]: one["colour"] for one in app.viewer()["legend"]["classes"]}
    app.show("entropy", "Calculator").set("Counts", "5 Gentoo, 3 Adelie, 2 Chinstrap")
    terms = sorted(app.chart("typed").marks("symbol", opacity=0.85), key=lambda term: -term.x)
    assert [term.colour for term in terms] == [on_grow[name] for name in ("Gentoo", "Adelie", "Chinstrap")]


def test_the_term_of_p_has_the_colour_of_yes():
    app = App()
    on_grow = {one["name"]: one["colour"] for one in app.viewer()["legend"]["classes"]}
    lower, upper = app.show("entropy").chart("lab").marks("rule")
    assert (lower.colour, upper.colour) == (on_grow["yes"], on_grow["no"])
