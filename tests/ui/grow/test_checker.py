"""Check my number, as a student sees it. Figures are from the books, or worked out in the comments."""

import html
import re

import pytest

from tests.helpers import csv
from tests.ui.driver import App

LN = "2.718281828459045"


def checker(**query):
    return App(**query).show("grow", "Check my number")


def reply(app, typed):
    """The reply's colour, good or problem, and its words."""
    app.set("My answer", typed)
    body = [element.proto.body for element in app.at.main.get("html") if "say " in element.proto.body][-1]
    colour, words = re.fullmatch(r'<p class="say (good|problem)"[^>]*>(.*)</p>', body).groups()
    return colour, html.unescape(words)


def slips(app, typed):
    """The sentences that name slips, after a verdict that the figure is not right."""
    colour, words = reply(app, typed)
    found = re.fullmatch(r"Not quite\. (One|Several) common slips? gives? that figure\. (.*)", words)
    assert colour == "problem"
    assert found, words
    sentences = re.split(r"(?<=\.) (?=It may|The |A minus)", found[2])
    assert (found[1] == "One") == (len(sentences) == 1)
    return sentences


def test_each_verdict_on_tennis():
    app = checker()
    assert reply(app, "0.247") == ("good", "Right: the gain of outlook is 0.24675 bits.")
    assert reply(app, "0.246") == (
        "good",
        "Right apart from rounding: the gain of outlook is 0.24675 bits. "
        "Rounding as you go, as many books do, moves the last digit.",
    )
    assert reply(app, "0.2") == ("problem", "That has too few digits to check. Give more.")
    assert reply(app, "0.5") == (
        "problem",
        "That is not the gain of outlook, and it matches no common slip. Check your counts.",
    )
    assert reply(app, "?") == ("problem", "Type a number, such as 0.247.")
    assert reply(app, "1,585")[1].startswith("Does 1,585 mean 1585 or 1.585?")
    colour, words = reply(app.set("Attribute", "humidity"), "0.151")
    assert colour == "good"
    assert words.startswith("Right apart from rounding: the gain of humidity is 0.15184 bits.")


def test_each_slip_in_a_gain_has_its_own_sentence():
    app = checker()
    for typed, sentence in {
        "−0.247": "A minus sign may have been lost or added.",
        "0.171": "It may use natural logs, not base-2 logs.",
        "0.074": "It may use base-10 logs, not base-2 logs.",
        "0.940": "It may be the node's entropy before the split.",
        "0.694": "It may be the entropy left after the split. Subtract that from the node's entropy.",
        "0.293": "The branches may have been averaged without weighting them by their rows.",
        "-1.002": "The branches may have been added up without their weights.",
        "1.634": "The entropy left after the split may have been added, not subtracted.",
        "0.156": "It may be the gain ratio, not the gain.",
        "0.048": "It may belong to another attribute: windy.",
    }.items():
        assert slips(app, typed) == [sentence]


def test_an_entropy_a_gini_and_a_ratio():
    app = checker().set("I worked out", "Entropy")
    assert reply(app, "0.940 bits") == ("good", "Right: the node's entropy is 0.94029 bits.")
    assert slips(app, "0.459") == ["It may be the node's Gini, not its entropy."]
    assert slips(app, "0.531") == ["It may be only one class's term. Add them all."]
    assert app.widget("I worked out").options == ["Entropy", "Gain"]

    app.set("Algorithm", "cart").set("I worked out", "Gini")
    assert reply(app, "45/98") == ("good", "Right: the node's Gini is 0.45918.")
    assert slips(app, "0.940") == ["It may be the node's entropy, not its Gini."]

    app.set("Algorithm", "c45").set("I worked out", "Gain ratio")
    assert reply(app, "0.156") == ("good", "Right: the gain ratio of outlook is 0.15643.")
    assert slips(app, "0.247") == ["It may be the gain. Divide that by the split information."]
    assert slips(app, "1.577") == ["It may be the split information. Divide the gain by that."]
    assert slips(app, "6.393") == ["The ratio may be upside down."]


def test_a_ratios_slips_are_in_the_courses_unit():
    app = checker(algorithm="c45", base=LN).set("I worked out", "Gain ratio")
    assert reply(app, "0.156") == ("good", "Right: the gain ratio of outlook is 0.15643.")
    assert slips(app, "0.171") == ["It may be the gain. Divide that by the split information."]


def test_at_two_decimals_every_slip_that_fits_is_named():
    app = checker(base=LN, decimals="2").set("Attribute", "temp")
    assert slips(app, "0.03") == [
        "It may use base-2 logs, not natural logs.",
        "It may belong to another attribute: windy.",  # 0.0334 nats.
    ]
    app.set("Attribute", "windy")
    assert slips(app, "0.05") == [
        "It may use base-2 logs, not natural logs.",
        "It may be the gain ratio, not the gain.",
    ]
    assert slips(app, "0.02") == [
        "It may belong to another attribute: temp.",
        "The branches may have been averaged without weighting them by their rows.",
    ]
    assert slips(app, "-0.03") == ["A minus sign may have been lost or added."]


def test_the_pages_own_coarse_figure_is_accepted_with_what_it_cannot_rule_out():
    app = checker(decimals="1")
    colour, words = reply(app, "0.2")
    assert colour == "good"
    assert words.startswith("Right, as far as these digits show: the gain of outlook is 0.24675 bits.")
    assert all(slip in words for slip in ("natural logs", "gain ratio", "another attribute: humidity"))
    app = checker(decimals="1", base=LN).set("I worked out", "Entropy")
    assert reply(app, "0.7") == ("good", "Right: the node's entropy is 0.65176 nats.")


def test_a_figure_shorter_than_the_pages_is_not_passed_if_a_slip_gives_it_too():
    assert reply(checker().set("Attribute", "windy"), "0.05") == (  # Gain 0.0481, ratio 0.0488.
        "problem",
        "That has too few digits to tell the gain of windy from a slip. Give more. "
        "It may be the gain ratio, not the gain.",
    )


def test_a_variance_with_a_thousands_separator():
    app = checker(sample="diabetes").set("I worked out", "Variance")
    assert reply(app, "5,929.885") == ("good", "Right: the node's variance is 5,929.88490.")
    assert slips(app, "5,943.331") == ["It may divide by n − 1, where trees divide by n."]
    assert slips(app, "77.006") == ["It may be the standard deviation, not the variance."]


def test_c45s_penalty_is_named():
    app = checker(sample="tennis_numeric", algorithm="c45").set("Attribute", "humidity")
    assert slips(app, "0.152")[0].startswith(
        "It may leave out C4.5's threshold penalty. humidity is ruled out"
    )


def test_c45s_discount_is_told_from_its_penalty():
    # Six known rows part cleanly, among 3 thresholds: 6/8 × 1 − log₂ 3 / 8 = 0.552.
    app = checker(algorithm="c45").upload(csv("x,y / 1,a / 2,a / 3,a / 5,b / 6,b / 8,b / ,a / ,b"))
    assert reply(app, "0.552") == ("good", "Right: the gain of x is 0.55188 bits.")
    assert slips(app, "0.750") == ["It may leave out C4.5's threshold penalty."]
    assert slips(app, "0.802") == ["It may leave out C4.5's discount for missing values."]
    assert "It may leave out C4.5's missing-value discount and threshold penalty." in slips(app, "1.000")


def test_a_gain_at_another_threshold_is_named():
    app = checker(sample="tennis_numeric").set("Attribute", "humidity")
    # Up to 72.5 there are 3 yes and 1 no, and above it 6 yes and 4 no.
    assert slips(app, "0.0150") == ["It may come from another threshold: 72.5."]


def test_a_gain_that_ignores_the_count_column_is_named():
    # Counted once each, the lines are 2 yes and 1 no: 0.918 − 2/3 × 1 = 0.252.
    app = checker().upload(csv("sky,count,y / sun,6,yes / sun,1,no / fog,3,yes"))
    assert slips(app, "0.252") == ["It may ignore the count column, and count each line of the table once."]


def test_a_tie_is_mentioned_only_beside_a_right_answer():
    app = checker(sample="iris")
    assert reply(app, "0.918")[1].endswith(
        "petal_length and petal_width tie for first, so splitting on any of them is right."
    )
    assert "tie" not in reply(app, "5")[1]
    assert reply(app.set("Attribute", "sepal_length"), "0.557") == (
        "good",
        "Right: the gain of sepal_length is 0.55723 bits.",
    )


@pytest.mark.parametrize("typed", ["0.918", "0.557", "0.9"])
def test_guess_first_hides_ties_and_other_attributes(typed):
    app = checker(sample="iris", guess="true", step="0")
    assert "Which attribute should split it?" in app.text
    for attribute, others in [("petal_length", "width|sepal"), ("sepal_width", "length|petal")]:
        words = reply(app.set("Attribute", attribute), typed)[1]
        assert not re.search(rf"{others}|\btie|another attribute", words)
