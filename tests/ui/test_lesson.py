"""The lesson's replies give the book's figures, and no word comes before its explanation."""

import re

import pytest

from explorer.render.text.glossary import GLOSSARY
from explorer.workspace.lesson import SCENES
from tests.ui.driver import App

# The scene in which each term is explained.
EXPLAINED_IN = {"Node": 2, "Pure": 3, "Entropy": 4, "Bits": 4, "p": 4, "Gain": 5, "Leaf": 7}
EXPLAINED_IN |= {"Overfitting": 8, "Pruning": 8}


def scene(number):
    return App(**{"lesson.scene": str(number)}).show("learn")


@pytest.mark.parametrize(
    ("number", "answer", "reply"),
    [
        (1, "Never", "Not quite. They played on 4 of the 4 overcast days"),
        (2, "outlook", "outlook sorts the days into 3 groups. The overcast days all have the same answer"),
        (2, "windy", "windy sorts the days into 2 groups. Each still holds both"),
        (3, "hot", "Right. The hot days are 2 no and 2 yes"),
        (3, "cool", "Not quite. The cool days lean one way, with 1 no and 3 yes."),
        (4, "0.25", "Not quite. At p = 0.25, H is 0.81 bits."),
        (4, "0.5", "with 5 no and 9 yes, have 0.94 bits"),
        (5, "outlook", "Right. outlook takes the entropy from 0.94 to 0.69, a gain of 0.25 bits."),
        (5, "windy", "Not quite. windy takes the entropy from 0.94 to 0.89, a gain of 0.05 bits."),
        (6, "humidity", "Right. humidity takes the entropy from 0.97 to 0.00"),
        (6, "temp", "Not quite. temp takes the entropy from 0.97 to 0.40, a gain of 0.57 bits."),
        (
            7,
            "yes",
            "Not quite. Tomorrow's outlook is sunny and humidity is high, which leads to a leaf that says no",
        ),
        (8, "Grow to fit it", "Right. It grows from 5 leaves to 7"),
    ],
)
def test_replies(number, answer, reply):
    app = scene(number)
    assert reply not in app.text
    assert reply in app.click(answer).text


@pytest.mark.parametrize("number", range(1, len(SCENES) + 1))
def test_no_word_is_used_before_it_is_explained(number):
    app, seen = scene(number), ""
    for answer in SCENES[number - 1].choices:
        seen += app.click(answer).text
        for viewer in app.viewers:
            seen += " ".join(re.findall(r">([^<]+)<", viewer["parts"][app.frame["view"]]["svg"]))
    used = {term.name for term in GLOSSARY if re.search(rf"\b(?:{term.pattern})(?!\w)", seen)}
    assert {name for name in used if EXPLAINED_IN.get(name, 99) > number} == set()
    assert SCENES[number - 1].text.story.count(".") <= 3


def test_the_lesson_leaves_the_visitors_own_work_alone():
    app = App(sample="iris", algorithm="cart", decimals="5").show("learn")
    for _ in range(4):
        app.at.button("lesson_next").click()
        app.run()
    assert "a gain of 0.25 bits" in app.click("outlook").text
    assert "Predicting species from 150 rows" in app.show("grow").text


def test_the_entropy_pages_sidebar_shows_only_what_applies():
    sidebar = App().show("entropy").at.sidebar
    assert [box.label for box in sidebar.selectbox] == ["Logarithm", "Decimals"]
    assert len(sidebar.file_uploader) == 0


def test_grow_offers_the_lesson_until_it_is_begun():
    def offered(app):
        return any("lesson" in link.proto.label for link in app.show("grow").at.get("page_link"))

    app = App()
    assert (offered(app), offered(App(sample="iris"))) == (True, False)
    assert not offered(app.show("learn").click("Always"))
