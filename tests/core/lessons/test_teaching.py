import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import Split, grow
from explorer.core.lessons import homework, questions
from explorer.core.lessons.slips import AnswerKey, Slip, gain_key, impurity_key, ratio_key
from explorer.render.style import Style
from tests.helpers import sample, table

ROOT = grow(sample("tennis"), "play").explain()


def judged(typed, key, decimals=3):
    check = homework.check(typed, key, Style(decimals=decimals).number(key.exact), decimals)
    return check.verdict, [slip.kind for slip in check.slips]


@pytest.mark.parametrize(
    ("attribute", "typed", "verdict", "slips"),
    [
        ("outlook", "0.247", "right", []),
        ("outlook", "0,24675 bits", "right", []),
        ("outlook", ".25", "right", []),
        ("outlook", "24.7%", "right", []),
        ("outlook", "0.2", "coarse", []),
        ("outlook", "0.246", "rounding", []),
        ("humidity", "0.151", "rounding", []),
        ("outlook", "0.171", "slip", ["base"]),
        ("outlook", "0.074", "slip", ["base"]),
        ("outlook", "0.293", "slip", ["unweighted_mean"]),
        ("outlook", "0.694", "slip", ["impurity_after"]),
        ("outlook", "0.693", "slip", ["impurity_after"]),
        ("outlook", "−0.247", "slip", ["sign"]),
        ("outlook", "0.156", "slip", ["ratio_instead"]),
        ("outlook", "0.048", "slip", ["other_attribute"]),
        ("outlook", "0.5", "wrong", []),
        ("outlook", "0.244", "wrong", []),
        ("temp", "0", "wrong", []),
        ("temp", "0.020", "slip", ["base"]),
        ("temp", "0.02", "slip", ["base", "ratio_instead"]),
        ("windy", "0.05", "coarse", ["ratio_instead"]),
    ],
)
def test_checking_a_gain(attribute, typed, verdict, slips):
    assert judged(typed, gain_key(ROOT[attribute])) == (verdict, slips)


def test_a_right_figure_that_is_cut_off_is_not_blamed_on_a_slip():
    """The gain is 1.571 − 0.875 = 0.695. Without weights it would be 1.571 − 0.883 = 0.688."""
    rows = pd.DataFrame({"sky": [*"sswrrrwwws"], "y": [*"ctccicchct"]})
    key = gain_key(grow(rows, "y").explain()["sky"])
    assert judged("0.69", key) == ("coarse", ["unweighted_mean"])
    assert judged("0.688", key) == ("slip", ["unweighted_mean"])


@pytest.mark.parametrize(
    ("typed", "base", "verdict", "slips"),
    [
        ("0.94", 2, "right", []),
        ("1", 2, "wrong", []),
        ("-0.940", 2, "slip", ["sign"]),
        ("0.459", 2, "slip", ["gini_instead"]),
        ("0.652", math.e, "right", []),
        ("0.940", math.e, "slip", ["base"]),
    ],
)
def test_checking_an_entropy(typed, base, verdict, slips):
    assert judged(typed, impurity_key(ROOT, base)) == (verdict, slips)


def test_checking_a_ratio_or_a_fraction():
    key = ratio_key(grow(sample("tennis"), "play", "c45").explain()["outlook"])
    assert judged("0.156", key) == ("right", [])
    assert judged("0.247/1.577", key) == ("rounding", [])
    assert judged("0.247", key) == ("slip", ["gain_instead"])
    assert judged("45/98", impurity_key(ROOT.under("gini"))) == ("right", [])


@pytest.mark.parametrize("spread", [3e-6, 0.004, 35.2, 351.7, 2e4, 3.3e7, 1e9])
@pytest.mark.parametrize("decimals", range(1, 9))
def test_a_variance_of_any_size_is_accepted_as_printed(spread, decimals):
    tree = grow(table(f"x,y / a,{-spread} / b,{spread}"), "y", criterion="variance")
    printed = Style(decimals=decimals).number(spread**2)
    assert judged(printed, impurity_key(tree.explain()), decimals)[0] == "right"


def test_a_forced_threshold_is_judged_as_forced():
    splits = {(): Split("humidity", 72.5)}
    key = gain_key(grow(sample("tennis_numeric"), "play", splits=splits).explain().chosen)
    assert judged("0.0150", key) == ("right", [])  # 3 yes and 1 no, against 6 yes and 4 no.
    assert "other_threshold" in judged("0.152", key)[1]


def test_ignoring_the_counts_is_named_at_a_forced_threshold():
    frame = table("x,count,y / 1,5,a / 2,1,a / 3,1,b / 4,2,b")
    tree = grow(frame, "y", weight="count", splits={(): Split("x", 1.5)})
    # Counted once each, the lines part into a and a, b, b: 1 − 3/4 × 0.918 = 0.311.
    assert judged("0.311", gain_key(tree.explain().chosen)) == ("slip", ["count_ignored"])


@pytest.mark.parametrize(
    ("exact", "slip", "verdict"), [(0.2467, 0.2448, "rounding"), (0.2472, 0.2453, "slip")]
)
def test_a_figure_between_the_answer_and_a_slip_goes_to_the_nearer(exact, slip, verdict):
    key = AnswerKey(exact, [Slip("added", np.array([slip]))], noise=0)
    assert judged("0.246", key)[0] == verdict


def test_one_hot_table():
    expected = [0.469, 0.453, 0.435, 0.414, 0.325, 0.361, 0.390, 0.414, 0.435, 0.453]
    assert questions.one_hot_entropies(10, 3) == approx(expected, abs=5e-4)
    average = questions.average_one_hot_entropies(10)
    assert (average.argmin(), average[5]) == (5, approx(0.361, abs=5e-4))
    assert average == approx(
        np.mean([questions.one_hot_entropies(10, secret) for secret in range(10)], axis=0)
    )


@pytest.mark.parametrize("size", [2, 3, 10, 16, 37])
@pytest.mark.parametrize("step", [1, 3, 50])
def test_question_counts_match_played_games(size, step):
    def play(strategy):
        lengths = []
        for secret in range(1, size + 1):
            game = questions.Game(size, secret)
            while game.candidates > 1:
                game = game.ask(strategy(game))
            assert game.low == secret
            lengths.append(len(game.asked))
        return approx((np.mean(lengths), max(lengths)))

    assert questions.halving_questions(size) == play(lambda game: (game.low + game.high) // 2)
    assert questions.creeping_questions(size, step) == play(
        lambda g: g.low + (step - 1) * (g.candidates > step)
    )
