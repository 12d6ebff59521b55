"""Made-up rows in the shapes of well-known teaching tables. Each column is written as name:shape."""

import numpy as np
import pandas as pd
import pytest

from explorer.data import default_target, likely_targets
from tests.helpers import sample

ROWS = 120


def table(columns, rows=ROWS):
    """A shape is id, real, a number of whole values, or the categories between slashes."""
    random, cells = np.random.default_rng(0), {}
    for column in columns.split(", "):
        name, shape = column.split(":")
        if shape == "id":
            cells[name] = np.arange(1, rows + 1)
        elif shape == "real":
            cells[name] = random.normal(size=rows)
        elif shape.isdigit():
            cells[name] = random.integers(int(shape), size=rows)
        else:
            cells[name] = random.choice(shape.split("/"), size=rows)
    return pd.DataFrame(cells)


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        # An outcome's name, wherever it stands.
        ("PassengerId:id, Survived:2, Pclass:3, Sex:f/m, Fare:real, Embarked:S/C/Q", "Survived"),
        ("Age:40, Attrition:y/n, Department:a/b/c, Years:20", "Attrition"),
        ("a:real, Ergebnis:a/b/c, b:x/y/z", "Ergebnis"),
        ("carat:real, cut:a/b/c, price:real, x:real, y:real, z:real", "price"),
        # The last column keeps a tie with such a name, and beats an amount.
        ("age:40, default:yes/no, housing:yes/no, balance:real, y:yes/no", "y"),
        ("Class:a/b/c, Sex:f/m, Survived:yes/no", "Survived"),
        ("Gender:f/m, Age:40, Salary:real, Signed:2", "Signed"),
        # The only classes beside measurements, or two classes in front.
        ("Nr:id, Sorte:3, Alkohol:real, Asche:real", "Sorte"),
        ("lettr:A/B/C/D/E/F/G/H/I/J/K/L, xbox:16, ybox:16, width:16", "lettr"),
        ("column 1:e/p, column 2:a/b/c, column 3:t/f, column 4:u/g/m/d", "column 1"),
        ("party:d/r, water:y/n, budget:y/n, exports:y/n", "party"),
        # Who someone is does not make a target.
        ("Sex:M/F/I, Length:real, Weight:real, Rings:25", "Rings"),
        ("a:real, b:real, c:real", "c"),
    ],
)
def test_the_guess(columns, target):
    assert default_target(table(columns)) == target


def test_a_textbook_table_ends_in_its_target():
    assert default_target(table("wind:weak/strong, sky:a/b/c, hours:real", rows=14)) == "hours"


def test_identifiers_and_columns_left_out_are_never_offered():
    frame = table("id:id, kind:a/b/c, size:real, label:x/y")
    assert likely_targets(frame) == ["label", "kind", "size"]
    assert likely_targets(frame, left_out=["label"]) == ["kind", "size"]


@pytest.mark.parametrize("name", ["Remarks", "comment", "Notes"])
def test_a_last_column_of_remarks_is_not_the_target(name):
    frame = sample("tennis").assign(**{name: ["checked", "ask again", None, "fine"] * 3 + [None] * 2})
    assert default_target(frame) == "play"
