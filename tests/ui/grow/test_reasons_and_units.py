"""The figures inside Grow's sentences and formulas, and its charts in other units than bits."""

import math
import re

import pytest
from pytest import approx

from explorer.render.style import ACCENT, MUTED
from tests.core import oracle
from tests.helpers import csv, table
from tests.ui.driver import App
from tests.ui.grow.test_grow_figures import bars

LN = str(math.e)
NATS_PER_BIT = math.log(2)


def test_a_loser_is_given_its_own_gain_before_the_winners():
    assert "humidity loses to outlook: 0.152 bits against 0.247 bits." in (
        App().set("Attribute", "humidity").sentence
    )


def test_a_gain_below_the_average_is_shown_beside_the_average():
    lines = zip("rr" + "c" * 14, "ppppppqq" + "ppqqqqqq", "y" * 8 + "n" * 8, strict=True)
    text = "rare,half,y / " + " / ".join(map(",".join, lines))
    rows = oracle.records(table(text))
    rare, half = (oracle.best_score(rows, name, "entropy", binary=False) for name in ("rare", "half"))
    sentence = App(algorithm="c45", prune="false").upload(csv(text)).set("Attribute", "rare").sentence
    assert f"the average gain, {(rare + half) / 2:.3f} bits, and it gains {rare:.3f} bits." in sentence


def test_a_split_by_hand_is_compared_with_greedys_gain_and_tree():
    app = App(max_depth="1").show("grow", "Split it yourself").set("Attribute", "windy").click("Split here")
    assert "You chose windy, with gain 0.048 bits" in app.sentence
    assert "Greedy takes outlook, with 0.247 bits." in app.sentence
    # Windy gets 5 of the 14 rows wrong, and outlook 4.
    assert app.sentence.endswith(
        "Your tree has 2 leaves and 35.7% training error; "
        "the greedy tree has 3 leaves and 28.6% training error."
    )


@pytest.mark.parametrize(("threshold", "refused"), [(0.5, True), (1.5, False), (3.5, True)])
def test_a_threshold_may_equal_the_lowest_value_but_not_the_highest(threshold, refused):
    app = App().upload(csv("x,y / 1.5,a / 2.5,a / 3.5,b")).show("grow", "Split it yourself")
    app.set("Threshold", threshold).click("Split here")
    assert ("sends every row one way" in app.text) == refused
    assert ("You chose x" in app.sentence) != refused


def test_a_split_needs_rows_for_two_leaves():
    sentence = App(min_leaf="3", step="last", node='[["outlook","sunny"]]').sentence
    assert "It stops because a split needs at least 6 rows." in sentence


def test_a_nodes_place_is_read_from_the_root_down():
    app = App(step="last", node='[["outlook","sunny"],["humidity","high"]]').show("grow", "Rows")
    assert "At outlook = sunny → humidity = high: 3 rows" in app.text


def marked(app):
    return re.findall(r"<mark>.*?★ ([\d.]+)", "".join(part.proto.body for part in app.at.get("html")))


def test_compare_criteria_names_and_marks_winners_that_differ():
    app = App(sample="gain_or_gini").show("grow", "Compare criteria")
    picks = "information gain picks A, gain ratio picks A, gini gain picks B and error reduction picks B."
    assert picks in app.text.replace("Gini", "gini")
    assert marked(app) == ["0.281", "0.319", "0.163", "0.200"]
    # On tennis all agree on outlook. Only humidity, which ties with it by error, stands out.
    assert marked(App().show("grow", "Compare criteria")) == ["0.071"]


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_of_the_criteria_only_information_gain_changes_with_the_base(algorithm):
    text = App(base=LN, algorithm=algorithm, sample="gain_or_gini").show("grow", "Compare criteria").text
    assert f"A ★ {0.28129 * NATS_PER_BIT:.3f} ★ 0.319 0.137 0.100" in text


def test_c45s_formulas_count_the_rows_with_no_value():
    content = csv("x,y" + " / 1.5,u" * 6 + " / 2.5,u" * 6 + " / 3.5,v" * 6 + " / ,u" * 2)
    text = App(algorithm="c45").upload(content).text
    gain = 18 / 20 * 0.918296 - 1 / 20
    information = -sum(rows / 20 * math.log2(rows / 20) for rows in (12, 6, 2))
    assert f"Gain = 18/20 × 0.918 − log₂ 2/20 = {gain:.3f} bits" in " ".join(text.split())
    assert f"− 12/20 log₂ 12/20 − 6/20 log₂ 6/20 − 2/20 log₂ 2/20 = {information:.3f} bits" in text
    assert f"Gain ratio = {gain:.3f}/{information:.3f} = {gain / information:.3f}" in text


def test_a_variance_is_worked_from_the_mean_and_the_sum_of_squares():
    text = App().upload(csv("a,y / p,0.5 / p,1.5 / q,3.5 / q,4.5")).text
    assert "Var(node) = Σ (y − 2.500)²/4 = 10.000/4 = 2.500" in text
    assert "Σ (y − 4.000)²/2 = 0.500/2 = 0.250" in text


def test_a_last_digit_is_excused_only_where_it_differs():
    assert "0.940 − 0.694 = 0.247 bits (worked unrounded, so the last digit differs)" in App().text
    text = App().set("Attribute", "humidity").text
    assert "0.940 − 0.788 = 0.152 bits" in text
    assert "worked unrounded" not in text


def test_a_gain_ratios_bar_is_the_same_in_any_base():
    name, _, _, figure = bars(App(algorithm="c45", base=LN))[0]
    assert (name, figure) == ("outlook", "0.156")


def test_the_chosen_threshold_is_marked_on_the_line_before_its_penalty():
    chart = App(sample="iris", algorithm="c45", base=LN).chart("thresholds")
    [(_, height)] = chart.points(chart.marks("symbol", fill=ACCENT))
    setosa_apart = math.log(3) - 2 / 3 * math.log(2)
    assert height == approx(setosa_apart, abs=0.004)
    assert max(y for _, y in chart.points(chart.marks("line"))) == approx(setosa_apart, abs=0.004)


def test_progress_is_drawn_in_the_courses_unit():
    chart = App(step="2", base=LN).show("grow", "Summary").chart("progress")
    in_bits = [y / NATS_PER_BIT for _, y in chart.points(chart.marks("line"))]
    assert in_bits == approx([0.9403, 0.6935, 0.3468], abs=0.005)


def test_the_branches_lie_on_the_curve_in_the_courses_unit():
    chart = App(base=LN).chart("curve")
    in_bits = [y / NATS_PER_BIT for _, y in chart.points(chart.marks("symbol", fill=MUTED))]
    assert sorted(in_bits) == approx([0, 0.971, 0.971], abs=0.005)


@pytest.mark.parametrize("tab", ["Arithmetic", "Compare criteria", "Split it yourself"])
def test_a_tab_that_holds_the_answer_waits_for_the_guess(tab):
    app = App(guess="true").show("grow", tab)
    assert "Pick an attribute above to see this." in app.text
    assert "0.247" not in app.text
    assert "Pick an attribute above" not in app.click("temp").text
