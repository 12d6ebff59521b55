"""Each of C4.5's rules has its own switch. Here each is turned on alone, on a case worked by hand."""

import pandas as pd
from pytest import approx

from explorer.core import Reason, grow
from tests.helpers import sample, table


def test_loose_ties():
    """The light row spoils `a` by about 1e-7 bits."""
    frame = table("a,b,n,y / p,p,1,u / q,q,1,v / p,q,1e-8,v")
    assert grow(frame, "y", weight="n").root.attribute == "b"
    assert grow(frame, "y", weight="n", loose_ties=True).root.attribute == "a"


def test_stop_when_nearly_pure():
    frame = table("a,n,y / p,1,u / q,1e-7,v")
    assert grow(frame, "y", weight="n").leaves == 2
    assert grow(frame, "y", weight="n", stop_when_nearly_pure=True).root.reason == Reason.PURE


def test_two_large_branches():
    frame = table("a,y / p,u / p,u / q,v / q,v / rare,u")
    assert grow(frame, "y", min_leaf=2).leaves == 1
    assert grow(frame, "y", min_leaf=2, two_large_branches=True).leaves == 3


def test_wide_threshold_sides():
    """A tenth of 200 rows over 2 classes is 10."""
    frame = pd.DataFrame({"x": range(200), "y": ["u"] * 3 + ["v"] * 197})
    assert grow(frame, "y", min_leaf=2).root.split.value == 2.5
    assert grow(frame, "y", min_leaf=2, wide_threshold_sides=True).root.split.value == 9.5


def test_merge_close_values():
    frame = table("x,y / 1,u / 1.000001,v")
    assert grow(frame, "y").leaves == 2
    assert grow(frame, "y", merge_close_values=True).leaves == 1


def test_threshold_penalty():
    """Four thresholds cost 2 bits, over five rows."""
    frame = table("x,y / 1,u / 2,u / 3,v / 4,v / 5,v")
    assert grow(frame, "y").explain().best.gain == approx(0.970951, abs=1e-6)
    assert grow(frame, "y", threshold_penalty=True).explain().best.gain == approx(0.570951, abs=1e-6)


def test_average_gain_rule():
    frame = sample("tennis")
    assert grow(frame, "play", criterion="gain_ratio").explain()["windy"].status == "lower"
    root = grow(frame, "play", criterion="gain_ratio", average_gain_rule=True).explain()
    assert root["windy"].status == "below_average"
    assert root.average_gain == approx((0.246750 + 0.029223 + 0.151836 + 0.048127) / 4, abs=1e-6)


def test_collapse():
    frame = table("a,y / p,u / p,u / q,u / q,u / q,v")
    assert grow(frame, "y").leaves == 2
    assert grow(frame, "y", collapse=True).root.reason == Reason.COLLAPSED
