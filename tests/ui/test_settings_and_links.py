"""What is set in the sidebar reaches the tree, and what is shared reaches the next visitor."""

import pytest

from explorer.data import Choices, Edits
from explorer.workspace import tables
from tests.helpers import csv, sample
from tests.ui.driver import App


@pytest.mark.parametrize(("rule", "winner"), [("First column", "m"), ("Last column", "z"), ("A to Z", "a")])
def test_the_rule_for_tied_attributes_picks_the_root(rule, winner):
    app = App().upload(csv("m,a,z,y" + " / p,p,p,u / q,q,q,v" * 2)).unfold("conventions")
    assert f"; {winner} wins as" in app.set("Tied attributes", rule).sentence


def test_c45_keeps_a_weak_split_only_with_pruning_off():
    # The split saves one error in 21 rows, which is too little for C4.5.
    content = csv("a,y" + " / p,u" * 6 + " / p,v" * 4 + " / q,u" * 5 + " / q,v" * 6)
    app = App(algorithm="c45").upload(content).unfold("settings")
    assert "pruning judged the splits below not worth keeping" in app.sentence
    assert "the 21 rows split two ways" in app.set("Prune", False).sentence


def folded_settings(app):
    [box] = [box for box in app.at.get("flex_container") if box.proto.id.endswith("-changed")]
    return "".join(part.proto.body for part in box.get("html"))


def test_folded_settings_are_listed_when_they_are_changed():
    assert folded_settings(App(algorithm="c45")) == ""
    app = App(algorithm="c45", criterion="gini", max_depth="2", prune="false")
    assert "Gini gain · Depth limit 2 · Unpruned" in folded_settings(app)


def test_the_sidebar_gives_the_size_of_an_upload():
    assert "3 rows, 2 columns" in App().upload(csv("a,y / p,u / q,v / q,u")).text


def test_a_shared_link_keeps_the_count_column():
    app = App(sample="tennis_numeric").show("data").set("Count column", "temp").show("grow")
    assert f"Predicting play from {sample('tennis_numeric').temp.sum():,} rows" in app.share().text


def test_a_shared_link_keeps_a_column_that_was_put_back():
    assert "id has the highest gain, 1.000" in App(sample="id_column").click("Put back").share().sentence


def test_a_shared_link_keeps_a_columns_kind():
    app = App(sample="tennis_numeric", kinds='{"humidity":"category"}', use='{"humidity":true}')
    ways = sample("tennis_numeric").humidity.nunique()
    assert f"the 14 rows split {ways} ways" in app.share().sentence


def test_a_shared_link_keeps_the_courses_conventions():
    # On iris, petal_length and petal_width both set setosa apart.
    app = App(sample="iris").unfold("conventions").set("Tied attributes", "Last column")
    assert "petal_width wins as the last column" in app.share().sentence


def test_a_link_says_that_it_leaves_edits_behind():
    app = App().unfold("share")
    assert "before your edits" not in app.text
    tables.revise(app.session, Choices(edits=Edits().without_rows([2])))
    assert "Predicting play from 13 rows" in app.run().text
    assert "on the table as it was before your edits" in app.text
    assert "Predicting play from 14 rows" in app.share().text
