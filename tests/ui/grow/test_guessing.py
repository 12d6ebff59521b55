"""Guess first keeps the answer back, and a split made by hand is scored as its rivals are."""

import json
import random

import pytest

from explorer.data.catalog import SAMPLES
from tests.helpers import csv
from tests.ui.driver import TABS, App
from tests.ui.grow.test_grow_figures import bars

QUESTION = "Which attribute should split it?"


def titles(app):
    return {f"n{index}": node.title for index, node in app.picture().items()}


def test_a_link_opens_on_a_question():
    app = App(sample="penguins", guess="true")
    assert QUESTION in app.sentence
    assert "flipper" not in json.dumps(app.viewer())
    assert app.grid().columns[0] == "species"


def test_a_link_with_a_step_still_opens_at_that_step():
    app = App(guess="true").click("outlook").click("Next").share()
    assert QUESTION in app.sentence
    assert titles(app) == {"n0": "outlook?", "n1": "?", "n2": "yes", "n3": "?"}


@pytest.mark.parametrize(
    ("control", "value"),
    [("Data set", "Iris"), ("Target", "windy"), ("Algorithm", "cart"), ("Depth limit", 1)],
)
def test_another_tree_starts_with_a_question(control, value):
    app = App().unfold("settings").set("Guess first", True).click("outlook").set(control, value)
    assert QUESTION in app.sentence
    assert titles(app) == {"n0": "?"}


def test_an_upload_starts_with_a_question():
    assert QUESTION in App(guess="true").upload(csv("a,b,y / p,u,n / q,u,y")).sentence


def test_next_never_answers_a_question():
    app = App().set("Guess first", True).click("outlook").click("Next").try_to_click("Next")
    assert QUESTION in app.sentence
    assert "humidity has the highest gain" in app.click("Show the answer").sentence


def test_back_goes_to_the_last_answer_and_then_to_its_question():
    app = App(guess="true").click("temp").click("Next").click("Back")
    assert app.sentence.startswith("temp ranks 4 of 4, with 0.029 bits.")
    assert QUESTION in app.click("Back").sentence
    assert titles(app) == {"n0": "?"}


@pytest.mark.parametrize("name", ["gain_or_gini", "id_column", "greedy"])
def test_no_lesson_or_note_names_the_winner(name):
    app = App(sample=name, use='{"id":true}' if name == "id_column" else "{}")
    assert SAMPLES[name].lesson in app.text
    app.set("Guess first", True)
    assert SAMPLES[name].lesson not in app.text
    assert "gain loves it" not in app.text


def test_guessing_a_later_node_leaves_an_earlier_one_hidden():
    app = App(guess="true", step="1", node='[["outlook","rainy"]]').click("windy")
    assert (titles(app)["n3"], titles(app)["n1"]) == ("windy?", "?")
    assert "humidity" not in json.dumps(app.viewer())
    assert "Step 2 of 3" in app.text
    assert "0.347 bits now" in app.show("grow", "Summary").text
    assert "At outlook = sunny" in app.click("Next").show("grow", "Check my number").text


@pytest.mark.parametrize(
    ("guess", "verdict"), [("outlook", "Right!"), ("humidity", "humidity ranks 2 of 4, with 0.152 bits.")]
)
def test_a_guess_at_a_forced_split_gets_one_verdict(guess, verdict):
    app = App(splits='[[[],"humidity",null]]').set("Guess first", True).click(guess)
    assert app.sentence == (
        f"{verdict} outlook has the highest gain, 0.247 bits. "
        "This node splits on humidity only because you chose it."
    )


def test_a_guess_at_a_raised_split_gets_one_verdict():
    app = App(sample="titanic_passengers", algorithm="c45", target="ticket_class", guess="true")
    sentences = []
    while "Pruning" not in app.sentence:
        if QUESTION not in app.sentence:
            app.click("Next")
        next(button for button in app.at.button if button.label.startswith("`")).click()
        sentences.append(app.run().sentence)
        assert len(sentences) < 60
    assert "has the highest gain ratio" in sentences[-1] or "would not split here" in sentences[-1]
    assert "Greedy takes" not in sentences[-1]


def test_a_split_made_while_guessing_keeps_the_splits_below_it_back():
    app = App(guess="true").click("humidity").show("grow", "Split it yourself").click("Split here")
    assert titles(app) == {"n0": "humidity?", "n1": "?", "n2": "?"}
    assert QUESTION in app.click("Undo").sentence


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_of_actions_each_split_on_show_was_asked_about(seed):
    chance, app, answered = random.Random(seed), App(guess="true").unfold("settings"), 0
    for _ in range(45):
        action = chance.choice(["answer"] * 3 + ["Next"] * 3 + ["Back", "node", "tab", "sample", "algorithm"])
        if action == "answer" and QUESTION in app.sentence:
            chance.choice([button for button in app.at.button if button.label.startswith("`")]).click()
            answered += 1
        elif action in ("Next", "Back"):
            app.try_to_click(action)
        elif action == "node":
            app.click_node(int(chance.choice(list(app.picture())).split("_")[0]))
        elif action == "tab":
            app.show("grow", chance.choice(TABS["grow"][1]))
        elif action in ("sample", "algorithm"):
            label = "Data set" if action == "sample" else "Algorithm"
            others = ["Restaurant", "Penguins", "Play tennis"] if action == "sample" else ["id3", "cart"]
            app.set(
                label,
                chance.choice(
                    [other for other in others if other.lower() != app.widget(label).value.lower()]
                ),
            )
            answered = 0
        app.run()
        assert sum(title != "?" and title.endswith("?") for title in titles(app).values()) <= answered
        if QUESTION in app.sentence:
            assert "highest" not in app.text
            assert not [chart for chart in app.at.get("vega_lite_chart") if "score" in chart.proto.alt]


def test_a_forced_split_pays_the_threshold_penalty_as_its_rivals_do():
    app = (
        App(sample="iris", algorithm="c45").show("grow", "Split it yourself").set("Attribute", "petal_length")
    )
    before = [(name, figure) for name, _, _, figure in bars(app)]
    assert before[:2] == [("petal_width", "0.969"), ("petal_length", "0.962")]
    app.click("Split here")
    assert [(name, figure) for name, _, _, figure in bars(app)] == before
    assert "You chose petal_length, with gain ratio 0.962" in app.sentence
    assert round(json.loads(app.unfold("download").download("JSON"))["gain_ratio"], 3) == 0.962


def test_a_forced_threshold_has_its_own_bar_in_its_place():
    app = App(sample="iris", splits='[[[],"petal_length",6.0]]')
    shown = [(name, figure) for name, _, _, figure in bars(app)]
    assert shown[0] == ("petal_length", "0.918")
    assert shown[-1] == ("petal_length ≤ 6", "0.101")  # 9 virginica on the right: 1.585 − 141/150 × 1.579.
    assert "Greedy takes petal_length at 2.45, with 0.918 bits." in app.sentence


def test_a_forced_threshold_under_c45_shows_its_penalty_and_the_rule_that_it_breaks():
    app = App(sample="iris", algorithm="c45", splits='[[[],"petal_length",4.0]]')
    assert "less a penalty for choosing among" in app.text
    app = App(sample="iris", algorithm="c45", splits='[[[],"petal_length",1.0]]')
    assert "which the algorithm would rule out" in app.sentence


def test_a_threshold_outside_the_values_is_refused_beside_its_box():
    app = App(sample="penguins").show("grow", "Split it yourself").set("Threshold", 500.0).click("Split here")
    [tab] = [tab for tab in app.at.tabs if tab.label == "Split it yourself"]
    assert any("values run from 172 to 231" in element.proto.body for element in tab.get("html"))
    assert "You chose" not in app.sentence


def test_one_undo_takes_back_a_double_click():
    app = App().show("grow", "Split it yourself").set("Attribute", "humidity")
    assert "outlook has the highest" in app.click("Split here").click("Split here").click("Undo").sentence


def test_no_attribute_wins_at_a_leaf():
    app = App(step="last", node='[["outlook","overcast"]]')
    assert "temp gains nothing, as these rows are pure already." in app.text
    assert "These rows are pure, so no attribute can gain anything." in app.text
    assert "★ 0" not in app.show("grow", "Compare criteria").text
    stopped = App(max_depth="1", node='[["outlook","sunny"]]').text
    assert "No attribute scores higher than humidity, but this node is a leaf" in stopped


def test_reset_restores_a_samples_own_settings():
    app = App(sample="greedy").unfold("settings").set("Depth limit", 1).click("Reset settings")
    assert (app.widget("Depth limit").value, app.widget("Criterion").value) == (2, "Error reduction")
