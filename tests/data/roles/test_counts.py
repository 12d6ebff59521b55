"""A column is row weights only where the other columns have the shape of a count table."""

import numpy as np
import pandas as pd
import pytest

from explorer.data import count_column
from tests.helpers import sample, table


@pytest.mark.parametrize("name", ["frequency", "N", "count"])
@pytest.mark.parametrize("row_count", [30, 80, 700])
@pytest.mark.parametrize(("column_count", "level_count"), [(2, 2), (5, 2), (8, 3), (2, 12), (3, 40)])
def test_independent_rows_have_no_count_column(name, row_count, column_count, level_count):
    random = np.random.default_rng(row_count + column_count)
    frame = pd.DataFrame(random.integers(level_count, size=(row_count, column_count))).add_prefix("x")
    frame["y"] = random.choice(["yes", "no"], row_count)
    frame[name] = random.integers(1, 40, row_count)
    assert count_column(frame) is None
    assert count_column(frame.astype(str).assign(**{name: frame[name]})) is None


@pytest.mark.parametrize("name", ["Freq", "n"])
@pytest.mark.parametrize("attribute_count", [1, 2, 3])
def test_grouped_rows_have_a_count_column_in_any_position(name, attribute_count):
    passengers = sample("titanic_passengers")
    keys = [*passengers.columns[:attribute_count], passengers.columns[-1]]
    counted = passengers.groupby(keys).size().reset_index(name=name)
    assert count_column(counted) == name
    assert count_column(counted[[name, *keys]]) == name


def test_textbook_count_may_precede_the_class():
    assert count_column(table("a,count,y / p,6,u / q,8,v / r,1,w")) == "count"
