"""Small inputs with answers known from books or worked by hand."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer import core
from explorer.core import GrowError, Reason, Split, grow
from explorer.core.evaluation.outcome import impurity_after
from explorer.core.pruning.pessimistic import estimated_errors
from tests.helpers import sample, table


def gains(tree):
    return {candidate.attribute: candidate.gain for candidate in tree.explain().candidates}


def test_entropy_figures():
    assert [core.entropy([1]), core.entropy([0.5, 0.5]), core.entropy([0, 0.5, 0.5])] == [0, 1, 1]
    assert str(core.entropy([1, 0])) == "0.0"
    assert core.entropy([0.25, 0.75]) == approx(0.811278, abs=1e-6)
    assert core.data_entropy([True] + [False] * 99) == approx(0.08079313589591126, abs=1e-15)
    assert core.partition_entropy([[True], [], [False, True, True]]) == approx(0.6887218755408671, abs=1e-15)
    assert (core.data_entropy([]), core.partition_entropy([[]]), core.gain_ratio(["yn"])) == (0, 0, 0)


@pytest.mark.parametrize("measure", [core.entropy, core.gini, core.classification_error])
@pytest.mark.parametrize(
    ("probabilities", "cause"),
    [
        ([-0.5, 1.5], "negative"),
        ([0.5, 0.6], "sum to 1"),
        ([], "sum to 1"),
        ([math.nan], "finite"),
        ("ab", "numbers"),
    ],
)
def test_invalid_probabilities_name_the_cause(measure, probabilities, cause):
    with pytest.raises(ValueError, match=cause):
        measure(probabilities)


def impurity_by_step(tree):
    return impurity_after(tree, len(tree.steps), [])


def test_tennis():
    tree = grow(sample("tennis"), "play")
    assert tree.explain().impurity == approx(0.940286, abs=1e-6)
    expected = {"outlook": 0.246750, "humidity": 0.151836, "windy": 0.048127, "temp": 0.029223}
    assert gains(tree) == approx(expected, abs=1e-6)
    assert impurity_by_step(tree) == approx([0.940286, 0.693536, 0.346768, 0], abs=1e-6)
    assert str(tree).splitlines() == [
        "outlook = sunny",
        "|   humidity = high: no (3)",
        "|   humidity = normal: yes (2)",
        "outlook = overcast: yes (4)",
        "outlook = rainy",
        "|   windy = false: yes (3)",
        "|   windy = true: no (2)",
    ]
    assert json.loads(json.dumps(tree.to_dict()))["counts"] == {"no": 5, "yes": 9}
    assert "sunny: 5 rows, 0.970951" in str(tree.explain())


def test_whole_number_targets_are_classes_and_others_are_regressed():
    tree = grow(table("a,y / p,0 / p,0 / q,1 / q,1 / q,"), "y")
    assert (tree.to_dict()["counts"], gains(tree)) == ({"0": 2, "1": 2}, {"a": 1})
    for algorithm in core.PRESETS:
        assert grow(sample("cars"), "mpg", algorithm).regression


def test_an_unseen_or_missing_value_gets_the_majority():
    for algorithm in ("id3", "cart"):
        tree = grow(table("c,y / blue,n / red,y / red,y / red,y"), "y", algorithm)
        assert list(tree.predict(pd.DataFrame({"c": ["green", None, "blue"]}))) == ["y", "y", "n"]


@pytest.mark.parametrize(("rule", "winner"), [("first", "b"), ("last", "c"), ("alphabetical", "a")])
def test_attribute_ties(rule, winner):
    tree = grow(table("b,a,c,y / p,u,u,y / p,u,u,y / q,v,v,n / q,v,v,n"), "y", attribute_ties=rule)
    assert (tree.root.attribute, tree.explain().ties) == (winner, ["b", "a", "c"])


@pytest.mark.parametrize(("rule", "answer"), [("first", "m"), ("alphabetical", "a"), ("parent", "z")])
def test_vote_ties(rule, answer):
    frame = table("x,y / p,m / p,a / p,z / q,z")
    tree = grow(frame, "y", vote_ties=rule)
    leaf = tree.to_dict()["branches"][0]["node"]
    assert (leaf["prediction"], leaf["tied_classes"], leaf["stopped"]) == (
        answer,
        ["m", "a", "z"],
        "no_split",
    )
    assert tree.predict(frame)[0] == answer


def test_xor():
    frame = table("a,b,y / 0,0,n / 0,1,y / 1,0,y / 1,1,n")
    tree = grow(frame, "y")
    assert (gains(tree), tree.leaves, list(tree.predict(frame))) == ({"a": 0, "b": 0}, 4, list(frame.y))
    assert grow(frame, "y", stop_at_zero_gain=True).to_dict()["stopped"] == "zero_gain"


def test_a_constant_column_is_ineligible_by_gain_ratio():
    at = grow(table("k,a,y / k,p,y / k,p,y / k,q,n / k,q,n"), "y", criterion="gain_ratio").explain()
    assert [(c.status, str(c.score)) for c in at.candidates] == [("one_value", "0.0"), ("best", "1.0")]


@pytest.mark.parametrize(
    ("low", "high", "printed"),
    [(10, 20, "15"), (0.1, 0.2, "0.15"), (0.000001, 0.000003, "0.000002"), (-0.1, 0.3, "0.1"), (-1, 1, "0")],
)
def test_thresholds_print_as_a_person_writes_them(low, high, printed):
    tree = grow(pd.DataFrame({"x": [low, high], "y": ["lo", "hi"]}), "y")
    assert str(tree).startswith(f"x <= {printed}: lo")
    assert list(tree.predict(pd.DataFrame({"x": [float(printed), high]}))) == ["lo", "hi"]


@pytest.mark.parametrize("low", [1 / 3, 1e9 + 0.1234567, 1e-300, -1e300, 123456789012345678.0, -np.inf])
@pytest.mark.parametrize("gap", [0, 1e-9])
def test_a_printed_threshold_separates_the_closest_values(low, gap):
    high = max(np.nextafter(low, np.inf), low + abs(low) * gap) if np.isfinite(low) else np.inf
    frame = pd.DataFrame({"x": [low, high], "y": ["lo", "hi"]})
    tree = grow(frame, "y")
    assert low <= float(str(tree).split()[2].rstrip(":")) < high
    assert list(tree.predict(frame)) == ["lo", "hi"]


def test_the_id_column():
    frame = table("id,sky,y / r1,s,y / r2,s,y / r3,s,y / r4,s,n / r5,c,n / r6,c,n")
    assert gains(grow(frame, "y")) == approx({"id": 1, "sky": 0.4591}, abs=1e-4)
    ratios = [candidate.score for candidate in grow(frame, "y", criterion="gain_ratio").explain().candidates]
    assert ratios == approx([0.3869, 0.5], abs=1e-4)
    assert grow(frame, "y", "c45").explain()["id"].status == "too_small"


def test_c45_leaves_many_valued_categories_out_of_the_average():
    # Five values in 12 rows is past 0.3 a row. Were "many" counted, "few" would fall below the average.
    frame = pd.DataFrame(
        {"many": list("aabbbccddeee"), "few": list("ppppppqqqqqq"), "y": list("yyyyynnnnnnn")}
    )
    at = grow(frame, "y", "c45").explain()
    assert at.average_gain == approx(at["few"].gain)
    assert at.best.attribute == "few"
    assert at["many"].gain > at["few"].gain + 0.01


def test_c45_can_split_a_column_in_tiny_units():
    frame = pd.DataFrame({"x": np.arange(20) * 1e-7, "y": ["a"] * 10 + ["b"] * 10})
    assert grow(frame, "y", "c45").leaves == 2


def test_pessimistic_error_estimates():
    estimates = estimated_errors(np.array([1.0, 6, 4, 16, 14]), np.array([0, 0, 0.5, 1, 5]), 0.25)
    assert estimates == approx([0.75, 1.237797, 1.671782, 2.475715, 6.761120], abs=1e-6)


def test_regression_near_a_billion():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(300, 3))).assign(
        y=(random.normal(size=300) * 1024).round() / 1024
    )
    near_zero, shifted = grow(frame, "y", "cart"), grow(frame.assign(y=frame.y + 1e9), "y", "cart")
    np.testing.assert_array_equal(near_zero.splits.threshold, shifted.splits.threshold)
    assert shifted.summary.impurity[0] == approx(frame.y.var(ddof=0))


def test_gain_and_gini_disagree():
    frame = sample("gain_or_gini")
    assert gains(grow(frame, "y")) == approx({"A": 0.2813, "B": 0.2564}, abs=1e-4)
    assert gains(grow(frame, "y", criterion="gini")) == approx({"A": 0.1371, "B": 0.1633}, abs=1e-4)


def test_greedy_is_not_best():
    options = {"criterion": "error", "max_depth": 2, "weight": "count"}
    greedy = grow(sample("greedy"), "class", **options)
    forced = grow(sample("greedy"), "class", splits={(): Split("X")}, **options)
    assert (greedy.root.attribute, impurity_by_step(greedy)[-1]) == ("Z", approx(0.30))
    assert (forced.root.attribute, impurity_by_step(forced)[-1]) == ("X", approx(0.10))


@pytest.mark.parametrize("algorithm", core.PRESETS)
def test_splits_by_hand_survive_pruning_and_explain_themselves(algorithm):
    splits = {(): Split("temp", 71.3), (("temp", "left"),): Split(), (("temp", "right"),): Split("windy")}
    tree = grow(sample("tennis_numeric"), "play", algorithm, splits=splits, penalty=0.5, criterion="entropy")
    assert [tree.node(node).reason for node in range(3)] == [Reason.BY_HAND] * 3
    assert (tree.is_leaf[1], tree.node(2).attribute) == (True, "windy")
    chosen = tree.explain().chosen
    penalty = math.log2(9) / 14 if algorithm == "c45" else 0  # 9 of temp's thresholds leave 2 rows a side.
    assert (chosen.threshold, chosen.gain) == (71.3, approx(0.940286 - 0.938946 - penalty, abs=1e-6))


def test_each_leaf_knows_why_it_stopped():
    frame = sample("tennis")
    assert grow(frame, "play", max_depth=0).root.reason == Reason.MAX_DEPTH
    assert grow(frame, "play", min_split=15).root.reason == Reason.TOO_FEW_ROWS
    assert grow(frame, "play", penalty=1).root.reason == Reason.PRUNED
    assert grow(frame[["play"]], "play").root.reason == Reason.NO_SPLIT
    assert grow(frame[:1], "play").root.reason == Reason.PURE


def test_any_dtype_grows():
    frame = pd.DataFrame(
        {
            "flag": [True, False, True, False],
            "when": pd.to_datetime(["2020-01-01", "2020-01-02", None, "2020-01-02"]),
            "nullable": pd.array([1, 2, None, 2], dtype="Int64"),
            "mixed": [1, "x", "1", "x"],
            7: pd.Categorical(["b", "a", "b", "a"], categories=["z", "a", "b"]),
            "y": [True, False, True, False],
        }
    )
    for column in frame.columns[:-1]:
        assert list(grow(frame[[column, "y"]], "y").predict(frame)) == list(frame.y)
    assert list(grow(frame[["flag", "when"]][:2], "when").predict(frame[:2])) == list(frame.when[:2])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "nope"}, "no column called nope"),
        ({"algorithm": "c5"}, "algorithm must be"),
        ({"criterion": "variance"}, "numeric target"),
        ({"criterion": "chi"}, "criterion must be"),
        ({"max_depth": -1}, "0 or more"),
        ({"weight": "outlook"}, "count column"),
        ({"depth": 2}, "no setting called depth"),
        ({"confidence": 0.9}, "at most 0.5"),
    ],
)
def test_bad_arguments_name_the_cause(options, cause):
    with pytest.raises(GrowError, match=cause):
        grow(sample("tennis"), **{"target": "play"} | options)


def test_a_tree_that_only_peels_rows_off_is_refused():
    with pytest.raises(GrowError, match="Set a depth limit"):
        grow(pd.DataFrame({"x": range(2100), "y": ["a", "b"] * 1050}), "y")


def test_booleans_match_their_spellings_in_predictions_and_paths():
    text = sample("tennis")
    flags = text.assign(windy=text.windy == "true")
    for train, test in [(text, flags), (flags, text), (flags, flags.astype({"windy": int}))]:
        assert list(grow(train, "play").predict(test)) == list(text.play)
    tree = grow(
        flags.rename(columns={"temp": 0}), "play", splits={(): Split("windy"), (("windy", True),): Split(0)}
    )
    assert tree.node_at([("windy", True)]).attribute == "0"


def test_odd_frames_are_refused_plainly():
    frame = sample("tennis")
    for rows in (frame.iloc[0], frame.to_dict(), frame[["outlook", "outlook"]]):
        with pytest.raises(GrowError, match=r"DataFrame|Two columns"):
            grow(frame, "play").predict(rows)
    with pytest.raises(GrowError, match="holds lists"):
        grow(pd.DataFrame({"x": [[1], [2]], "y": ["a", "b"]}), "y")


def test_missing_labels_are_one_class():
    assert core.class_probabilities(pd.Series([1, np.nan, np.nan, np.nan])) == [0.25, 0.75]


def test_thousands_of_classes_are_refused():
    with pytest.raises(GrowError, match="2,000 different values"):
        grow(pd.DataFrame({"x": range(2000), "y": map(str, range(2000))}), "y")


@pytest.mark.parametrize("algorithm", ["c45", "id3"])
@pytest.mark.parametrize("fraction", [0.1, 0.3, 0.7])
def test_a_side_of_exactly_min_leaf_is_allowed_beside_many_fractions(algorithm, fraction):
    group = np.arange(60_000) % 2
    frame = pd.DataFrame({"group": group, "x": np.arange(60_000.0), "y": group * 100.0, "w": 1.0})
    frame.loc[:3, "y"] += 9.5
    frame.loc[40_000:, ["x", "w"]] = np.nan, fraction
    tree = grow(frame, "y", algorithm, weight="w", min_leaf=2, max_depth=2, threshold="midpoint")
    assert [branch["node"]["threshold"] for branch in tree.to_dict()["branches"]] == [3, 4]


def test_a_tied_vote_from_z_to_a():
    tree = grow(table("x,y / p,m / p,Z / p,a / q,b / q,b"), "y", vote_ties="reverse_alphabetical")
    assert tree.predict(table("x / p / q")).tolist() == ["Z", "b"]
