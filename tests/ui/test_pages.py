import io
import random
from urllib.parse import parse_qsl

import pandas as pd
import pytest

from explorer.core import PRESETS
from explorer.data import Choices, Edits
from explorer.data.catalog import SAMPLES, read_sample
from explorer.workspace import tables
from tests import helpers
from tests.helpers import csv
from tests.ui.driver import TABS, App


def test_every_sample_file_is_offered():
    assert set(SAMPLES) == {path.stem for path in helpers.SAMPLES.glob("*.csv")}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_with_every_target(name):
    app = App(sample=name)
    for place, target in enumerate(read_sample(name).frame.columns):
        app.set("Target", target).set("Algorithm", list(PRESETS)[place % 3])
        assert app.session.grown().tree.target == target
        assert f"Predicting {target} from" in app.text


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("name", ["penguins", "cars", "greedy"])
def test_every_tab_draws(name, algorithm):
    app = App(sample=name, algorithm=algorithm).unfold("settings", "conventions", "download", "share")
    for page, (_, tabs) in TABS.items():
        for tab in tabs if algorithm == "id3" or page in ("grow", "test") else []:
            app.show(page, tab)
            assert not [e for e in app.at.get("html") if "say problem" in e.proto.body]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,y / p,yes", "nothing to learn"),
        ("a,y / p,yes / q,yes / r,yes", "nothing to learn"),
        ("y / a / b / a", "no other column"),
        ("a,b,y / ,1,p / ,1,q", "no attribute tells them apart"),
        ("a,y / p,u / q,v / q,", "Left out 1 row with no y"),
        ("a,y / " + " / ".join(f"{n % 7},c{n % 3000}" for n in range(9000)), "3,000 different values"),
    ],
    ids=range(6),
)
def test_degenerate_tables_get_a_plain_message_and_break_no_page(text, message):
    app = App().upload(csv(text))
    assert message in app.text
    for page in ("grow", "test", "data"):
        for tab in TABS[page][1]:
            app.show(page, tab)


def test_it_opens_on_tennis_and_steps():
    app = App()
    assert "outlook has the highest gain, 0.247 bits, so the 14 rows split three ways." in app.text
    assert "humidity has the highest gain, 0.971 bits" in app.click("Next").text
    assert "Step 3 of 3" in app.click("Last").text
    assert "Step 2 of 3" in app.click("Back").text
    assert "entropy 0.940 bits" in app.click("First").text


def test_a_bad_file_names_the_cause_and_the_data_stays():
    app = App().upload(csv("sky,y / s,a / c,b"), "good.csv").upload(b"", "bad.csv")
    assert "bad.csv was not used" in app.text
    assert "empty" in app.text
    assert "sky has the highest gain" in app.show("data").show("grow").text


def test_a_table_that_is_closed_for_room_stays_listed_and_opens_with_its_edit(monkeypatch):
    monkeypatch.setattr("explorer.workspace.room.MAX_OTHER_CELLS", 0)
    app = App().upload(csv("a,y / p,u / q,v"), "edited.csv")
    tables.revise(app.session, Choices(edits=Edits().with_cell(2, "a", "r")))
    assert app.upload(csv("a,y / p,u"), "last.csv").widget("Data set").options[:2] == [
        "last.csv",
        "edited.csv",
    ]
    assert app.set("Data set", "edited.csv").show("data").grid()["a"].tolist() == ["r", "q"]


def test_the_training_rows_are_refused_as_a_test_file():
    app = App().show("test", "Score").set("Test on", "My test file")
    app.upload(helpers.sample("tennis")[::-1].to_csv(index=False).encode(), sidebar=False)
    assert ("cannot test it" in app.text, len(app.at.metric)) == (True, 0)


def test_visitors_share_nothing():
    first = App().upload(csv("secret,y / s,a / c,b"), "private.csv")
    first.set("Data set", "Play tennis").set("Target", "windy")
    second = App()
    assert "private.csv" not in second.widget("Data set").options
    assert second.widget("Target").value == "play"


def test_an_id_is_left_out_and_can_be_put_back():
    app = App(sample="id_column").unfold("conventions").set("Decimals", "4")
    assert "Left out: id (every row has a different value)" in app.text
    assert "sky has the highest gain, 0.4591" in app.text
    assert "id has the highest gain, 1.0000" in app.click("Put back").text
    assert "id ★ 1.0000 0.3869" in app.show("grow", "Compare criteria").text


def test_a_giveaway_is_pointed_out():
    frame = helpers.sample("tennis").assign(went=lambda rows: rows.play + "!")
    app = App().upload(frame[["went", "outlook", "play"]].to_csv(index=False).encode())
    assert "went gives play away" in app.text
    assert "outlook has the highest gain" in app.click("Leave it out").text


def test_a_reading_change_can_be_undone():
    app = App().upload(csv("w,y / Sunny,n / sunny,n / Rain,y / Rain,y"))
    assert "split two ways" in app.text
    assert "split three ways" in app.show("data").click("Undo").show("grow").text


def test_each_sheet_of_a_workbook_keeps_its_own_work():
    pytest.importorskip("openpyxl")
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        for name in ("iris", "tennis"):
            helpers.sample(name).to_excel(book, sheet_name=name, index=False)
    app = App().upload(file.getvalue(), "book.xlsx").set("Target", "sepal_width").show("data")
    assert app.set("Sheet", "tennis").widget("Target").value == "play"
    assert app.set("Sheet", "iris").widget("Target").value == "sepal_width"


def test_an_empty_table_waits_for_rows():
    app = App().show("data").click("Start")
    assert app.widget("Target").options == ["a", "b", "class"]
    assert "No row has a value for class" in app.show("grow").text


def test_gain_and_gini_disagree_on_the_page():
    app = App(sample="gain_or_gini", decimals="4").show("grow", "Compare criteria")
    assert "the criteria disagree" in app.text
    assert all(figure in app.text for figure in ("★ 0.2813", "0.2564", "★ 0.1633", "0.1371"))


def test_a_split_by_hand_beats_greedy_and_undoes():
    app = App(sample="greedy").show("grow", "Split it yourself").set("Attribute", "X").click("Split here")
    assert "You chose X" in app.text
    assert "Your tree 4 2 10.0%" in app.text
    assert "The greedy tree 4 2 30.0%" in app.text
    assert "Z has the highest" in app.click("Undo").text
    assert "sends every row one way" in app.set("Threshold", 7.0).click("Split here").text


def test_check_my_number():
    app = App().show("grow", "Check my number")
    assert "Right apart from rounding" in app.set("My answer", "0.246").text
    assert "natural logs" in app.set("My answer", "0.171").text
    assert "Type a number" in app.set("My answer", "?").text


def test_the_entropy_page_reaches_the_known_figures():
    app = App(decimals="6").show("entropy", "Calculator")
    assert "0.811278" in app.set("Counts", "0.25 0.75").text
    assert "0.080793" in app.set("Counts", "1 99").text
    assert "red 2 0.500000" in app.set("Counts", "red red blue green").text
    assert "0.688722" in app.set("Counts", "True\n\nFalse True True").text
    app.session.change_part("halving", shown=True)
    shown = app.show("entropy", "Twenty questions").at.dataframe[0].value
    assert (shown["This secret"][4][:5], shown["Average over all secrets"][5][:5]) == ("0.324", "0.360")


def test_a_test_file_is_scored_and_never_learned_from():
    app = App().upload(csv("a,y / p,u / p,u / q,v")).show("test", "Score").set("Test on", "My test file")
    app.upload(csv("Y;A / u;p / u;q / u;q / v;q"), sidebar=False)
    assert [metric.value for metric in app.at.metric] == ["50.0%", "75.0%"]
    assert "Grown on all 3 rows" in app.text
    assert "too few" in app.text


def test_predicting_an_unseen_value_says_so():
    app = App().upload(csv("c,y / red,y / red,y / red,y / blue,n")).show("test", "Predict")
    assert "y = n" in app.set("` c `", "blue").text
    assert "which no training row here was" in app.set("` c `", None).text


def test_a_link_round_trips():
    app = (
        App(sample="penguins").unfold("settings", "conventions").set("Target", "sex").set("Algorithm", "cart")
    )
    app.set("Depth limit", 3).set("Logarithm", "ln, in nats").set("Criterion", "Information gain").click(
        "Next"
    )
    app.set("When the best gain", "Stop").show("grow", "Split it yourself").set("Attribute", "year").click(
        "Split here"
    )
    copy = app.share().show("grow", "Split it yourself")
    assert copy.session.grown().tree.to_dict() == app.session.grown().tree.to_dict()
    assert "You chose year" in copy.text
    assert "nats" in copy.text


def test_a_link_as_documented_keeps_working():
    query = 'sample=tennis&target=play&algorithm=id3&step=2&splits=[[[],"humidity",null]]&node=[]&decimals=2'
    assert "You chose humidity, with gain 0.15 bits" in App(**dict(parse_qsl(query))).text


def test_a_link_holds_nothing_of_an_upload():
    app = App().upload(csv("secret,hidden / s,a / c,b"), "private.csv")
    app.show("grow", "Split it yourself").click("Split here")
    assert app.unfold("share").at.code[0].value.endswith("?algorithm=id3&tabs.tab=by_hand")


@pytest.mark.parametrize(
    "query",
    [
        "sample=gone",
        "target=gone",
        "step=-1",
        "step=1e999",
        "splits=[[1]]",
        'splits=[[[],"gone",1]]',
        "node=7",
        "max_depth=NaN",
        "base=3",
        "kinds=[]",
        "max_dept=1",
        "count=outlook",
        "splits=" + "[" * 5000,
    ],
    ids=lambda query: query[:30],
)
def test_a_mangled_link_opens_with_a_message(query):
    text = App(**dict(parse_qsl(query))).text
    assert "out of date or damaged" in text
    assert "outlook has the highest gain" in text


def test_a_split_that_no_longer_fits_is_reported():
    assert "Not applied" in App(splits='[[[["outlook","fog"]],"temp",null]]').text


@pytest.mark.parametrize("seed", range(3))
def test_random_use_never_fails_or_shows_a_stale_tree(seed):
    chance = random.Random(seed)
    app = (
        App().unfold("settings", "conventions").upload(helpers.random_table(seed, rows=40).to_csv().encode())
    )
    page = "grow"
    for _ in range(70):
        action = chance.choice(["page", "button", "button", "menu", "menu", "algorithm", "depth", "node"])
        if action == "page":
            page = chance.choice(["grow", "grow", "grow", "test", "data"])
            app.show(page, chance.choice(TABS[page][1]))
        elif action == "button":
            if buttons := [b for b in app.at.button if not b.disabled and b.label != "Start"]:
                chance.choice(buttons).click()
                app.run().run()  # If the page reruns itself, AppTest folds the sidebar's boxes.
        elif action == "menu":
            box = chance.choice(
                [box for box in app.at.selectbox if box.options and not box.label.startswith(("Count", "Up"))]
            )
            app.set(box.label, chance.choice(box.options))
        elif action == "algorithm":
            app.set("Algorithm", chance.choice(list(PRESETS)))
        elif action == "depth":
            app.set("Depth limit", chance.choice([None, 0, 2, 4]))
        elif page != "data":
            stepper = app.session.stepper()
            app.session.move(stepper.select(stepper.tree.node(chance.randrange(stepper.tree.nodes))))
            app.session.change(guess_first=chance.random() < 0.2)
            app.run()
        if page == "data":
            continue
        tree = app.session.grown().tree
        assert tree.target == app.widget("Target").value
        assert (
            tree.settings.missing == PRESETS[app.widget("Algorithm").value.lower().replace(".", "")].missing
        )
        assert tree.settings.max_depth == app.widget("Depth limit").value
        assert "mine.csv" in app.widget("Data set").options
