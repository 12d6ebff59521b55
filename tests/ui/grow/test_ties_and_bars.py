"""What Grow says of ties and limits, and which bars it shows, on tables made to have one answer."""

import pytest

from tests.helpers import csv
from tests.ui.driver import App
from tests.ui.grow.test_grow_figures import bars

# The columns a and b both settle the class, and c says nothing.
TIED = csv("a,b,c,y / p,r,t,u / p,r,w,u / q,s,t,v / q,s,w,v")


def test_the_loser_of_a_tie_is_told_who_won_it():
    sentence = App().upload(TIED).set("Attribute", "b").sentence
    assert sentence.startswith("b ties with a, so it is just as right. The tie goes to the first column.")


@pytest.mark.parametrize(
    ("guess", "verdict"),
    [("a", "Right! It ties for first."), ("b", "Right! It ties for first."), ("c", "c ranks 3 of 3")],
)
def test_either_of_two_tied_guesses_is_right(guess, verdict):
    assert App(guess="true").upload(TIED).click(guess).sentence.startswith(verdict)


def test_a_tied_vote_names_the_rule_in_force():
    sentence = App(vote_ties="alphabetical").upload(csv("a,y / p,yes / p,no")).sentence
    assert sentence.startswith("This leaf answers no")
    assert sentence.endswith("goes to the first class from A to Z.")


def test_a_limit_is_quoted_as_it_was_set():
    assert "the depth limit is 1." in App(max_depth="1", node='[["outlook","sunny"]]').sentence
    # Only 4 rows are overcast.
    sentence = App(min_leaf="5").set("Attribute", "outlook").sentence
    assert sentence.startswith("outlook is ruled out: every branch must hold 5 rows or more.")


def test_of_many_attributes_the_ten_best_have_bars():
    # Column k tells k of the 13 rows of class u from all the others, so a higher k gains more.
    header = ",".join(f"c{k}" for k in range(1, 13))
    lines = [",".join("pq"[row < k] for k in range(1, 13)) + f",{'uv'[row >= 13]}" for row in range(26)]
    app = App().upload(csv(" / ".join([f"{header},y", *lines])))
    assert [name for name, *_ in bars(app)] == [f"c{k}" for k in range(12, 2, -1)]
    assert "Information gain (bits), top 10 of 12" in app.text


def test_the_selected_attributes_bar_is_outlined():
    chart = App().set("Attribute", "windy").chart("bars")
    [outline] = [bar for bar in chart.marks("rect") if bar.style.get("strokeOpacity")]
    assert chart.nearest_label("y", (outline.y + outline.y2) / 2) == "windy"


def test_a_bar_says_when_c45_passes_it_over_for_low_gain():
    # On tennis the average gain is 0.119 bits, which only outlook and humidity reach.
    shown = {name: figure for name, _, _, figure in bars(App(algorithm="c45"))}
    assert shown == {
        "outlook": "0.156",
        "humidity": "0.152",
        "windy": "0.049 low gain",
        "temp": "0.019 low gain",
    }


def test_with_missing_values_the_curves_gap_is_a_fall_among_the_known_rows():
    app = App(algorithm="c45").upload(csv("a,y" + " / p,u" * 6 + " / q,v" * 2 + " / ,u"))
    assert {"known rows 0.811", "fall 0.811"} <= {text.text for text in app.chart("curve").marks("text")}
    assert "a is missing in 1 row, set aside here." in app.text


def test_only_the_splits_with_no_place_are_counted_as_not_applied():
    text = App(splits='[[[],"outlook",null],[[["outlook","fog"]],"temp",null]]').text
    assert "no place for it: 1 split made by hand." in text
