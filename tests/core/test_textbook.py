"""The book's formulas and the book's ID3, against the fast forms and the real grower."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import classification_error, entropy, gini, grow
from explorer.core.measures import ENTROPY, ERROR, GINI
from tests.helpers import ROOT, sample


@pytest.fixture(scope="module")
def id3():
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "algorithms.md").read_text("utf-8"), re.S)
    assert len(code[code.index("def id3") :].splitlines()) == 10
    names = {}
    exec(code, names)
    return lambda frame, target: names["id3"](frame, target, list(frame[target].unique()))


def nested(node):
    if node.is_leaf:
        return node.answer
    return {child.path[-1]: nested(child) for child in node.children}


@pytest.mark.parametrize(
    "name", ["tennis", "contact_lenses", "restaurant", "xor", "greedy", "gain_or_gini", "id_column"]
)
def test_the_documented_id3_grows_the_samples_as_grow_does(id3, name):
    frame = sample(name).astype(str)
    target = frame.columns[-1]
    assert nested(grow(frame, target).root) == id3(frame, target)


@pytest.mark.parametrize("seed", range(40))
def test_the_documented_id3_grows_random_tables_as_grow_does(id3, seed):
    random = np.random.default_rng(seed)
    rows = random.integers(1, 50)
    frame = pd.DataFrame(
        {name: random.choice(list("pqrs")[: random.integers(2, 5)], rows) for name in "abcy"}
    )
    assert nested(grow(frame, "y").root) == id3(frame, "y")


@pytest.mark.parametrize(
    ("measure", "formula"), [(ENTROPY, entropy), (GINI, gini), (ERROR, classification_error)]
)
def test_a_cost_is_the_rows_times_the_formula(measure, formula):
    for counts in np.random.default_rng(0).integers(0, 9, (50, 4)).astype(float):
        rows = counts.sum()
        assert measure.cost_of_counts(rows, counts) == approx(rows * formula(counts / rows))
