"""The viewer's messages, which come from the browser and may be late or damaged."""

import pytest

from explorer.workspace import downloads, link, pictures, viewer_messages
from explorer.workspace.session import Session
from tests.workspace.uploads import open_file


def send(session, moves, **changes):
    data = pictures.stepping_data(session, "tree")
    message = {
        "subject": data["subject"],
        "serial": data["answers"] + 1,
        "from": data["current"],
        "moves": moves,
    }
    viewer_messages.receive(session, "tree", message | changes)
    return session.stepper().step


def test_a_message_says_where_the_visitor_is_so_that_losing_an_earlier_one_does_no_harm():
    session = Session()
    data = pictures.stepping_data(session, "tree")
    second = data["frames"][data["current"]]["moves"]["next"]
    assert send(session, ["next"], **{"from": second}) == 3
    assert send(session, ["next", "back", "back"]) == 1  # There is no step after the last.


def test_a_message_about_another_tree_or_from_earlier_is_ignored():
    session = Session()
    old = pictures.stepping_data(session, "tree")["subject"]
    session.change(algorithm="cart")
    assert send(session, ["last"], subject=old) == 1
    assert send(session, ["last"], serial=1) == 1
    assert send(session, ["next"]) == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"from": "{"},
        {"from": '{"step":-1}'},
        {"moves": ["jump"]},
        {"moves": [{"how": "select", "node": 999}]},
        {"moves": [{}]},
        {"serial": None},
    ],
)
def test_a_damaged_message_changes_nothing(changes):
    session = Session()
    assert send(session, changes.pop("moves", ["last"]), **changes) == 1


def test_the_strip_goes_on_to_a_nodes_step_but_never_answers_a_question():
    session = Session()
    assert send(session, [{"how": "reveal", "node": 7}]) == 3
    session.set_guess_first(True)
    assert send(session, [{"how": "reveal", "node": 7}]) == 0


def test_nothing_sent_in_advance_holds_an_answer():
    session = Session()
    link.restore(session, {"sample": "titanic_passengers", "guess": "true"})
    session.move(session.stepper().guess("age"))
    data = pictures.stepping_data(session, "tree")
    assert (data["strip"], len(data["frames"]) > 2) == (None, True)
    assert "ticket_class" not in str(data)


@pytest.mark.parametrize(
    ("asked", "given"), [([800, 600], (800, 600)), ([1, 10**9], (240, 1600)), ("x", (630, 500))]
)
def test_a_pane_is_bounded(asked, given):
    session = Session()
    viewer_messages.set_pane(session, "tree", asked)
    assert pictures.stepping_data(session, "tree")["pane"] == given


def test_what_the_viewer_holds_is_left_out_of_the_answer_and_of_no_other():
    session = Session()
    link.restore(session, {"sample": "penguins"})
    held = list(pictures.stepping_data(session, "tree")["parts"])
    send(session, [], held=held)
    assert pictures.stepping_data(session, "tree")["parts"] == {}
    assert list(pictures.stepping_data(session, "tree")["parts"]) == held


def test_the_slide_of_a_question_does_not_give_the_attribute_away_by_its_size():
    slides = set()
    for rows in ("1,p,u\n1,q,v\n", "1,p,u\n2,p,v\n"):
        session = Session()
        open_file(session, "mine", f"n,a very long attribute name,y\n{rows * 50}".encode())
        session.set_guess_first(True)
        slides.add(downloads.slide_on_screen(session))
    assert len(slides) == 1
