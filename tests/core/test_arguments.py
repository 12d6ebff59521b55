"""What the API accepts and refuses, and what it makes of odd columns."""

import json

import numpy as np
import pandas as pd
import pytest

from explorer.core import GrowError, c45, grow
from explorer.render.exports import listings as exports
from explorer.render.exports import python_code
from tests.helpers import sample, table

LONG = 10**17  # Floats near it are 16 apart.


@pytest.mark.parametrize("name", ["prune", "raising", "stop_at_zero_gain", *c45.RULES])
def test_a_switch_takes_booleans_only(name):
    frame = sample("tennis")
    assert getattr(grow(frame, "play", **{name: np.False_}).settings, name) is False
    assert getattr(grow(frame, "play", **{name: np.True_}).settings, name) is True
    for wrong in (7, 0.5, "no", np.array([True, False])):
        with pytest.raises(GrowError, match=f"{name} must be True or False"):
            grow(frame, "play", **{name: wrong})


@pytest.mark.parametrize("depth", [1, 1.0, np.int8(1), np.uint64(1), np.float32(1)])
def test_a_whole_depth_of_any_type_is_an_integer(depth):
    tree = grow(sample("tennis"), "play", max_depth=depth)
    assert (tree.depth, repr(tree.settings.max_depth)) == (1, "1")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("max_depth", value) for value in (1.5, np.float32(0.5), -np.inf, np.nan, True, "2")),
        *((name, True) for name in ("min_leaf", "min_split", "penalty")),
        ("criterion", np.array(["gini", "error"])),
        ("algorithm", ["cart"]),
    ],
)
def test_a_setting_of_the_wrong_kind_is_named(name, value):
    with pytest.raises(GrowError, match=f"{name} must be"):
        grow(sample("tennis"), "play", **{name: value})


@pytest.mark.parametrize("role", ["target", "weight"])
@pytest.mark.parametrize("form", [pd.Series, np.array, list, pd.DataFrame])
def test_values_in_place_of_a_name_get_advice(role, form):
    with pytest.raises(GrowError, match=f"{role} must be the name of a column.*assign"):
        grow(sample("tennis"), **{"target": "play", role: form([1] * 14)})


@pytest.mark.parametrize("dtype", [float, "Int64"])
def test_a_row_with_a_blank_count_is_left_out(dtype):
    frame = table("x,n,y / p,2,a / q,,b / r,0,b / s,3,c").astype({"n": dtype})
    tree = grow(frame, "y", weight="n")
    assert str(tree).splitlines() == ["x = p: a (2)", "x = s: c (3)"]
    with pytest.raises(GrowError, match="count column n"):
        grow(frame.fillna(-1), "y", weight="n")


@pytest.mark.parametrize(
    ("start", "dtype"),
    [(LONG + 1, "int64"), (-LONG - 7, "Int64"), (2**64 - 4, "uint64"), (2**63 - 4, "int64")],
)
def test_long_integers_that_differ_by_one_stay_apart(start, dtype):
    frame = pd.DataFrame({"id": pd.array([start + n for n in range(4)], dtype=dtype), "y": list("abab")})
    with pytest.warns(UserWarning, match="Column id holds integers too long"):
        tree = grow(frame, "y")
    assert str(tree).startswith(f"id = {start}: a (1)")
    assert list(tree.predict(frame)) == list("abab")


def test_long_integers_in_a_target_stay_apart():
    frame = pd.DataFrame({"x": range(300), "y": LONG + np.arange(300)})
    assert grow(frame, "y").predict(frame).tolist() == frame.y.tolist()
    with pytest.raises(GrowError, match="y holds integers too long"):
        grow(frame, "y", criterion="variance")


@pytest.mark.parametrize("dtype", ["int64", "Int64", object])
def test_long_integers_take_their_own_side_of_a_threshold(dtype):
    tree = grow(pd.DataFrame({"x": [LONG, LONG + 64], "y": ["low", "high"]}), "y")
    assert tree.to_dict()["threshold"] in range(LONG, LONG + 64, 16)
    threshold = int(tree.to_dict()["threshold"])
    values = [threshold - 1, threshold, threshold + 1]
    gaps = [] if dtype == "int64" else [None]
    rows = pd.DataFrame({"x": pd.Series(values + gaps, dtype=dtype)})
    assert list(tree.predict(rows))[:3] == ["low", "low", "high"]
    module = {}
    exec(python_code.to_python(tree), module)
    assert [module["predict"]({"x": value}) for value in values] == ["low", "low", "high"]


@pytest.mark.parametrize(
    ("criterion", "measure", "unit"),
    [
        ("entropy", "entropy", "bits"),
        ("gain_ratio", "entropy", "bits"),
        ("gini", "gini", None),
        ("error", "error", None),
        ("variance", "variance", "squared units of y"),
    ],
)
@pytest.mark.parametrize("depth", [0, 3])
def test_the_json_says_what_its_figures_measure(criterion, measure, unit, depth):
    tree = grow(table("x,y / 1,0 / 2,1 / 3,0 / 4,0"), "y", criterion=criterion, max_depth=depth)
    root = json.loads(exports.to_json(tree))
    assert (root["measure"], root["unit"]) == (measure, unit)
    assert root == tree.to_dict()


def test_an_infinite_depth_is_no_limit():
    assert grow(sample("tennis"), "play", max_depth=np.inf).leaves == 5
