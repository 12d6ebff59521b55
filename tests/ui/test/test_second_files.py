"""What the page says of a file to test on or to predict."""

import pytest

from tests.helpers import sample
from tests.ui.driver import App


def scored_on(name, rows):
    app = App(sample=name, **{"trial.method": "file"}).show("test", "Score")
    return app.upload(rows.to_csv(index=False).encode(), "test.csv", sidebar=False)


def test_a_test_file_cut_from_the_table_is_named_as_such():
    rows = sample("penguins").dropna()[:40].astype({"body_mass_g": int})
    rows.iloc[:10, rows.columns.get_loc("body_mass_g")] += 1
    assert "The tree grew on 30 of these 40 rows" in scored_on("penguins", rows).text


@pytest.mark.parametrize("name", ["penguins", "titanic_passengers"])
def test_new_rows_and_rows_that_match_by_chance_are_not(name):
    rows = sample(name).dropna()[:40]
    if name == "penguins":
        rows["body_mass_g"] += 1
    app = scored_on(name, rows)
    assert "tested on 40 rows of your file" in app.text
    assert "The tree grew on" not in app.text


def test_a_value_that_the_tree_never_saw_is_named_beside_the_predictions():
    app = App(**{"prediction.source": "file"}).show("test", "Predict")
    rows = b"outlook,temp,humidity,windy\nSunny,freezing,high,true\nsuny,hot,high,true\nrainy,hot,,true\n"
    said = app.upload(rows, "new.csv", sidebar=False).text
    assert "1 row has a value that the tree has never seen, such as “suny” in outlook." in said
