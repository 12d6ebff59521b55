"""The gain at every threshold, against the definition."""

import pytest
from scipy.stats import entropy

from tests.helpers import sample
from tests.ui.driver import App


@pytest.mark.parametrize(("algorithm", "chosen"), [("id3", 82.5), ("c45", 80)])
def test_every_threshold_has_its_gain(algorithm, chosen):
    days = sample("tennis_numeric")
    app = App(sample="tennis_numeric", algorithm=algorithm).set("Attribute", "humidity")
    rows = app.unfold("threshold_table").grid()
    for threshold, shown, _ in rows.itertuples(index=False):
        sides = [side for _, side in days["play"].groupby(days["humidity"] <= threshold)]
        after = sum(len(side) / len(days) * entropy(side.value_counts(), base=2) for side in sides)
        assert shown == f"{entropy(days['play'].value_counts(), base=2) - after:.3f}"
    assert rows["Threshold"][rows["Chosen"] == "★"].tolist() == [chosen]
    if algorithm == "id3":
        assert len(rows) == days["humidity"].nunique() - 1
