"""Grow owns up to a guessed target, and the task is one click to change."""

from pathlib import Path

import pytest

from explorer.data import Table
from tests.ui.driver import TABS, App

FILES = Path(__file__).parents[1] / "data" / "files"


def opened(name):
    return App().upload((FILES / name).read_bytes())


def buttons(app):
    return [button.label.strip("` ") for button in app.at.main.button]


def test_a_guess_is_named_and_another_target_is_one_click_away():
    app = opened("target_not_last_named.csv")
    assert "The target, Survived, is a guess. Keep it, or pick another." in app.text
    assert "GuestId" not in buttons(app)
    app.click("Port")
    assert app.widget("Target").value == app.session.grown().tree.target == "Port"
    assert "is a guess" not in app.text


def test_the_line_goes_once_the_guess_is_kept_or_the_sidebar_is_used():
    kept = opened("target_not_last_named.csv").click("Keep it")
    assert (kept.widget("Target").value, "is a guess" in kept.text) == ("Survived", False)
    assert "is a guess" not in opened("target_not_last_named.csv").set("Target", "Sex").text


def test_a_sample_is_no_guess_and_text_has_only_one_task():
    app = App()
    assert "is a guess" not in app.text
    assert "Predict the target as" not in [group.label for group in app.at.button_group]


def test_amounts_become_classes_under_each_algorithms_own_criterion():
    app = opened("ten_salaries.csv")
    assert (app.widget("Predict the target as").value, app.session.grown().tree.root.attribute) == (
        "Regression",
        "Level",
    )
    assert "Variance" in app.text
    app.set("Predict the target as", "Classes")
    assert "Variance" not in app.text
    assert "Information gain" in app.text
    assert "Gini" in app.set("Algorithm", "cart").text


def test_classes_become_amounts_for_that_target_only():
    app = opened("twelve_number_classes.csv")
    assert app.widget("Predict the target as").value == "Classes"
    assert "Variance" in app.set("Predict the target as", "Regression").text
    app.set("Target", "x").set("Predict the target as", "Classes").set("Target", "class")
    assert app.widget("Predict the target as").value == "Regression"


def test_a_link_keeps_the_task():
    app = App(sample="cars", target="cylinders").set("Predict the target as", "Regression")
    assert app.share().widget("Predict the target as").value == "Regression"


@pytest.mark.parametrize("page", ["grow", "test"])
def test_every_tab_follows_the_chosen_task(page):
    app = App(sample="cars", target="acceleration", regression="false", max_depth="2")
    for tab in TABS[page][1]:
        text = app.show(page, tab).text.lower()
        assert "variance" not in text
        assert "squared" not in text
    assert app.widget("Predict the target as").value == "Classes"


def test_what_a_file_declares_is_no_guess(monkeypatch):
    monkeypatch.setattr(Table, "declared_unused", {"Age": "the file says to ignore it"})
    app = opened("target_not_last_named.csv")
    assert "Age (the file says to ignore it)" in app.text
    assert "Age" not in buttons(app)
    assert "tell the rows apart" in app.click("Put back").text
    assert "Each of" not in app.text

    monkeypatch.setattr(Table, "declared_target", "Port")
    app.upload((FILES / "target_not_last_named.csv").read_bytes(), "declared.csv")
    assert (app.widget("Target").value, "is a guess" in app.text) == ("Port", False)
