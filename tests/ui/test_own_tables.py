"""Names, counts and edits of a visitor's own table."""

import gc
import re
import weakref

import pytest

from tests.helpers import csv
from tests.picture import words_in
from tests.ui.driver import App
from tests.ui.grow.test_grow_figures import bars
from tests.ui.test.test_test_figures import matrix, scored_on

NORTH, SOUTH = (
    f"customer survey, second wave, {side} branches only, cleaned and final" for side in ("north", "south")
)


def test_two_long_file_names_are_two_entries():
    app = App().upload(csv("a,y / p,u / q,v"), f"{NORTH}.csv").upload(csv("b,z / p,u / q,v"), f"{SOUTH}.csv")
    south, north = app.widget("Data set").options[:2]
    assert ("south" in south, "north" in north) == (True, True)
    assert app.set("Data set", north).widget("Target").value == "y"


def test_a_file_named_as_a_sample_leaves_the_sample_in_reach():
    app = App().upload(csv("a,y / p,u / q,v"), "Iris")
    assert app.set("Data set", "Iris").widget("Target").value == "species"


def test_long_class_names_stay_apart():
    rows = f'a,y / p,"{NORTH}" / q,"{SOUTH}"'
    app = scored_on(rows, f'{rows} / p,"{SOUTH}"')
    assert sorted(figure for figure, _ in matrix(app).values()) == ["0", "1", "1", "1"]
    picture = app.show("grow").picture()
    assert picture["1"].title != picture["2"].title
    assert len({entry["name"] for entry in app.viewer()["legend"]["classes"]}) == 2


def test_long_column_names_and_values_stay_apart():
    app = App().upload(csv(f'"{NORTH}","{SOUTH}",y / "{NORTH}",p,u / "{SOUTH}",p,v / "{SOUTH}",q,v'))
    assert len({name for name, *_ in bars(app)}) == 2
    assert app.picture()["1"].label != app.picture()["2"].label
    app.set("Guess first", True)
    assert len({button.label for button in app.at.button if button.label.startswith("`")}) == 2


def test_persian_keeps_its_joiner():
    word = "می\u200cخواهم"
    assert f"{word} has the highest gain" in App().upload(csv(f"{word},y / p,u / q,v")).sentence


def test_a_column_may_have_the_name_of_the_share_column():
    content = csv("Share of the row here,y" + " / p,u" * 6 + " / q,v" * 2 + " / ,u")
    app = App(algorithm="c45").upload(content)
    app.session.move(app.session.stepper().select(app.session.grown().tree.node(1)))
    assert app.show("grow", "Rows").grid().iloc[-1].fillna("").tolist() == ["u", 0.75, ""]


def test_a_row_with_no_count_is_left_out_and_named():
    app = App().upload(csv("a,b,count,y / p,r,3,u / p,s,,v / q,r,2,v / q,s,1,v"))
    assert "Left out 1 row with no count (row 3)." in app.text
    assert "from 6 rows" in app.text
    assert "Each of 6 rows was tested once" in app.show("test", "Score").text


def test_the_download_says_that_a_csv_keeps_no_level_order():
    assert "keeps no order" not in App(sample="cars").show("data").text
    assert "order cylinders again" in App(sample="cars", kinds='{"cylinders":"ordered"}').show("data").text


@pytest.mark.parametrize("extra", ["fbclid", "gclid", "utm_source", "ref"])
def test_parameters_that_other_sites_add_are_ignored(extra):
    assert "damaged" not in App(sample="iris", **{extra: "x"}).text


def test_each_page_comes_back_as_it_was_left():
    app = App(sample="iris").set("Show", "Rows").set("Across", "sepal_width")
    assert app.show("test").show("grow").widget("Across").value == "sepal_width"


def test_no_widget_that_has_gone_keeps_an_old_tree_alive():
    app = App().upload(csv("a,b,y / p,u,n / q,u,y"))
    old_tree = weakref.ref(app.session.grown().tree)
    app.upload(csv("c,d,y / p,u,n / q,u,y"), "second.csv").upload(csv("e,f,y / p,u,n / q,u,y"), "third.csv")
    gc.collect()
    assert old_tree() is None


def test_guessing_shows_only_the_columns_that_can_still_split():
    app = App(guess="true").click("outlook").click("Next")
    assert "At outlook = sunny: 5 rows" in app.text
    assert list(app.grid().columns) == ["play", "temp", "humidity", "windy"]


def test_compare_criteria_leads_to_the_algorithms_and_their_roots():
    app = App(sample="gain_or_gini").show("grow", "Compare criteria")
    assert "Gini gain picks B" in app.text
    app.open_boxes.clear()
    compared = app.click("Compare the ID3, C4.5 and CART trees").text
    assert re.search(r"ID3 [\d.% ]+ A .* CART [\d.% ]+ B ", compared)


def test_exercises_from_a_table_name_the_numbers_that_they_leave_out():
    app = App(sample="tennis_numeric").show("learn", "For a class")
    app.session.change_part("pack", source="table")
    assert "“A numeric column”: temp and humidity." in app.run().text
    assert "Left out unless" not in app.set("A numeric column", True).text


def test_a_folded_node_says_how_many_leaves_it_hides():
    app = App(sample="titanic_passengers", step="last")
    hidden = [re.search(r"\+(\d+) leaves", words_in(node.face)) for node in app.picture().values()]
    shown = sum("It answers" in node.about for node in app.picture().values())
    total = int(re.search(r"finished, with (\d+) leaves", app.sentence)[1])
    assert shown + sum(int(found[1]) for found in hidden if found) == total > shown
