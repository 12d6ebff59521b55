"""Levels, dates, times and durations split by threshold, and keep their own notation everywhere."""

import datetime
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explorer.core import GrowError, Split, grow
from explorer.estimators import TreeClassifier
from explorer.render.exports.dot import to_dot
from explorer.render.exports.listings import to_json, to_rules
from explorer.render.exports.python_code import to_python
from explorer.render.style import Style

EXPECTED = Path(__file__).parent / "expected"
ALGORITHMS = ["id3", "c45", "cart"]
LEVELS = ["none", "low", "mid", "high"]
DAYS = pd.Series(pd.to_datetime(["2023-12-30", "2024-01-02", "2024-01-05", "2024-02-01"]))
TIMES = pd.Series([datetime.time(*parts) for parts in [(0, 5), (9, 0), (9, 45), (23, 0)]])

# Four ascending values, and the threshold halfway between the middle two, rounded down.
ORDERED_COLUMNS = {
    "levels": (pd.Series(pd.Categorical(LEVELS, LEVELS, ordered=True)), "low"),
    "datetime64": (DAYS, "2024-01-03"),
    "nanoseconds": (DAYS.astype("datetime64[ns]"), "2024-01-03"),
    "date objects": (DAYS.dt.date, "2024-01-03"),
    "arrow dates": (DAYS.astype("date32[pyarrow]"), "2024-01-03"),
    "arrow timestamps": (DAYS.astype("timestamp[ns][pyarrow]"), "2024-01-03"),
    "periods": (DAYS.dt.to_period("D"), "2024-01-03"),
    "before 1970": (DAYS - pd.DateOffset(years=100), "1924-01-03"),
    "seconds": (DAYS + pd.Timedelta(seconds=61), "2024-01-03 12:01:01"),
    "time zone": (DAYS.dt.tz_localize("Asia/Tokyo"), "2024-01-03 03:00Z"),
    "time objects": (TIMES, "09:22"),
    "arrow times": (TIMES.astype("time64[us][pyarrow]"), "09:22"),
    "durations": (pd.Series(pd.to_timedelta([1, 2, 5, 40], unit="h")), "0 days 03:30:00"),
}


def build_frame(values, classes="aabb"):
    return pd.DataFrame({"x": values, "y": list(classes)}).iloc[[2, 0, 3, 1] * 2].reset_index(drop=True)


def compile_predict(tree):
    namespace = {}
    exec(to_python(tree), namespace)
    return namespace["predict"]


@pytest.mark.parametrize("name", ORDERED_COLUMNS)
def test_threshold_prints_as_a_value_in_every_export(name):
    values, threshold = ORDERED_COLUMNS[name]
    tree = grow(build_frame(values), "y", "cart")
    style = Style.of(tree)
    assert str(tree) == f"x <= {threshold}: a (4)\nx > {threshold}: b (4)"
    assert to_rules(tree, style).startswith(f"IF x <= {threshold} THEN y = a")
    assert f'label="≤ {threshold}"' in to_dot(tree, style)
    assert json.loads(to_json(tree))["threshold"] == threshold
    assert tree.predict(pd.DataFrame({"x": [threshold]})).tolist() == ["a"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("name", ORDERED_COLUMNS)
def test_predictions_equal_those_of_ranks_also_in_exported_code(name, algorithm):
    frame = build_frame(ORDERED_COLUMNS[name][0], "abab")
    ranks = build_frame([0.0, 1, 2, 3], "abab")
    for table in (frame, ranks):
        table["x"] = table["x"].mask(table.index == 0)
    tree = grow(frame, "y", algorithm, min_leaf=1, prune=False)
    expected = grow(ranks, "y", algorithm, min_leaf=1, prune=False).predict(ranks).tolist()
    assert tree.predict(frame).tolist() == expected
    assert list(map(compile_predict(tree), frame.to_dict("records"))) == expected


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("datetime64", "2024-01-03 23:59", "a"),
        ("datetime64", datetime.date(2024, 1, 4), "b"),
        ("time objects", "9:22", "a"),
        ("time objects", "09:22:01", "b"),
        ("seconds", "2024-01-03T12:01:01.5", "b"),
        ("time zone", "2024-01-03 12:00+09:00", "a"),
        ("time zone", "2024-01-02 22:01-05:00", "b"),
    ],
)
def test_unseen_value_follows_the_printed_threshold(name, value, expected):
    tree = grow(build_frame(ORDERED_COLUMNS[name][0]), "y", "cart")
    assert tree.predict(pd.DataFrame({"x": [value]}))[0] == compile_predict(tree)({"x": value}) == expected


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("levels", "huge", r"none < low < mid < high\). It holds 'huge'"),
        ("datetime64", "03/04/2024", "must hold dates, such as 2024-01-31.*'03/04/2024'"),
        ("time objects", 930, "must hold times of day.*'930'"),
        ("durations", 3, "must hold durations"),
    ],
)
def test_value_outside_the_scale_is_refused(name, value, message):
    tree = grow(build_frame(ORDERED_COLUMNS[name][0]), "y")
    with pytest.raises(GrowError, match=message):
        tree.predict(pd.DataFrame({"x": [value]}))


def test_cart_never_groups_levels_that_are_not_neighbours():
    tree = grow(build_frame(ORDERED_COLUMNS["levels"][0], "abab"), "y", "cart")
    rules = [rule.split(" THEN")[0] for rule in to_rules(tree, Style.of(tree)).splitlines()]
    assert rules == ["IF x <= none", "IF none < x <= low", "IF low < x <= mid", "IF x > mid"]
    assert tree.to_dict()["levels"] == LEVELS


def test_two_levels_do_not_print_as_a_flag():
    tree = grow(build_frame(pd.Categorical([*"ssll"], ["s", "l"], ordered=True)), "y")
    assert tree.root.children[0].condition.text(Style.of(tree).wording()) == "x ≤ s"


@pytest.mark.parametrize(("name", "threshold"), [("levels", "none"), ("datetime64", "2023-12-31")])
def test_forced_split_takes_a_value_as_its_threshold(name, threshold):
    tree = grow(build_frame(ORDERED_COLUMNS[name][0]), "y", splits={(): Split("x", threshold)})
    assert str(tree).startswith(f"x <= {threshold}: a (2)")


@pytest.mark.parametrize("name", ["levels", "datetime64", "time objects"])
def test_estimator_keeps_the_scale_when_pickled(name):
    values, threshold = ORDERED_COLUMNS[name]
    frame = build_frame(values)
    model = pickle.loads(pickle.dumps(TreeClassifier().fit(frame[["x"]], frame["y"])))
    assert model.predict(values.to_frame("x")).tolist() == list("aabb")
    assert str(model.tree_).startswith(f"x <= {threshold}")


def test_levels_split_as_in_rpart():
    """The expected means are rpart's, for every pair of levels, also those that no training row has."""
    cases = json.loads((EXPECTED / "rpart_ordered.json").read_text())["cases"]
    levels = pd.CategoricalDtype(list("gfedcba"), ordered=True)
    grid = pd.MultiIndex.from_product([levels.categories] * 2, names=["p", "q"]).to_frame(index=False)
    for case in cases:
        frame = pd.DataFrame({"p": list(case["p"]), "q": list(case["q"])}, dtype=levels).assign(y=case["y"])
        tree = grow(frame, "y", "cart", criterion="variance", max_depth=2, min_leaf=3)
        np.testing.assert_allclose(tree.predict(grid), case["predictions"], atol=1e-3)
