"""Numbers in any container type, infinity, and labels in any container."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from explorer.core import data_entropy, grow, information_gain
from explorer.render.style import Style

DECIMALS = [Decimal("1.5"), Decimal("2.5"), Decimal("7.5"), Decimal("8.5"), None]


@pytest.mark.parametrize(
    "numbers",
    [
        pd.Series(DECIMALS),
        pd.Series(DECIMALS, dtype=pd.ArrowDtype(pa.decimal128(4, 1))),
        pd.Series([1, 2.5, 7.5, 9, pd.NA], dtype=object),
        pd.Series([1, 3, 7, 9, None], dtype=object),
    ],
)
def test_python_numbers_and_decimals_are_numeric(numbers):
    frame = pd.DataFrame({"x": numbers, "y": list("aabbb")})
    tree = grow(frame, "y", "cart")
    assert tree.root.split.value == 5
    assert tree.predict(pd.DataFrame({"x": [Decimal("4.9"), Decimal("5.1")]})).tolist() == ["a", "b"]
    means = grow(frame, "x", "cart", criterion="variance").predict(frame[:3:2])
    assert means.tolist() == [numbers[:2].astype(float).mean(), numbers[2:4].astype(float).mean()]


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize(
    ("values", "first_line"),
    [([0.5, 1.5, 2.5, np.inf, np.inf], "x <= 2.5: a (3)"), ([*[-np.inf] * 3, 1, 2], "x <= -inf: a (3)")],
)
def test_threshold_beside_infinity_is_a_value_of_the_column(algorithm, values, first_line):
    frame = pd.DataFrame({"x": values, "y": list("aaabb")})
    tree = grow(frame, "y", algorithm)
    assert str(tree).splitlines()[0] == first_line
    assert tree.predict(frame).tolist() == list("aaabb")


def test_entropy_of_a_table_is_that_of_its_one_column():
    frame = pd.DataFrame({"y": list("aabb"), "z": 0})
    assert data_entropy(frame[["y"]]) == data_entropy(frame[["y"]].to_numpy()) == 1
    assert information_gain([frame[["y"]][:2], frame[["y"]][2:]]) == 1
    with pytest.raises(ValueError, match=r"one column, but its shape is \(4, 2\)"):
        data_entropy(frame)


def test_missing_labels_of_any_type_are_one_class():
    assert data_entropy(np.array([1, 1, np.nan, np.nan], dtype=np.float32)) == 1
    assert data_entropy([None, pd.NA, pd.NaT, Decimal("NaN")]) == 0


def test_gain_on_a_tiny_target_does_not_print_as_zero():
    tree = grow(pd.DataFrame({"x": [0, 1], "y": [1e-7, 7e-7]}), "y")
    assert Style.of(tree).figure(tree.explain().chosen.gain) == "9e−14"
