"""Estimators that commit 3aedc48 pickled must load for good. Never rewrite the files in stored/."""

import json
import pickle
from pathlib import Path

import pytest
from sklearn.base import clone

from tests.helpers import list_nodes, sample

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("name", "frame"), [("classifier", sample("penguins")), ("regressor", sample("cars")[:60])]
)
def test_version_1_pickle_has_its_tree_predicts_and_refits(name, frame):
    model = pickle.loads((STORED / f"{name}-1.pickle").read_bytes())
    expected = json.loads((STORED / f"{name}-1.expected.json").read_text(encoding="utf-8"))
    features, target = frame.iloc[:, :-1], frame.iloc[:, -1]
    assert model.get_params().items() >= expected["params"].items()
    assert list_nodes(model.tree_) == expected["nodes"]
    for fitted in (model, clone(model).fit(features, target)):
        assert fitted.predict(features[::6]).tolist() == pytest.approx(expected["predictions"])
