"""A link or a project changes only what it carries, gives the sender's tree, and overwrites nothing."""

from dataclasses import replace

import pytest

from explorer.core import Split
from explorer.data import Choices, Edits
from explorer.workspace import course, receiving, sharing, tables, versions
from explorer.workspace.exercises import PracticeWork
from explorer.workspace.options import Conventions, Notation, TreeOptions
from explorer.workspace.project import Project
from explorer.workspace.record import LessonWork
from explorer.workspace.session import Session
from explorer.workspace.stepping import Position
from tests.helpers import csv
from tests.workspace.browsers import Browser
from tests.workspace.uploads import open_file

PROGRESS = {
    "lesson": LessonWork(scene=5),
    "practice": PracticeWork(seed=7, done=4),
    "notation": Notation(decimals=5),
}


def get_url(session, with_table=False):
    return sharing.offer(session, "http://school/", with_table).link


def save_project(session, **options):
    return Project.from_selection(session, [session.work.current], **options).to_bytes()


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Hand a teacher's screen to a browser, in each of the ways that there are."""
    monkeypatch.setenv(course.VARIABLE, str(tmp_path))

    def publish(teacher, browser, channel):
        if channel.endswith("link"):
            return browser.open_url(get_url(teacher, channel == "table link")).session
        content = save_project(teacher, with_progress=True)
        if channel == "course":
            (tmp_path / "week.treeproject").write_bytes(content)
            return browser.open("course=week.treeproject").session
        session = browser.open().session
        receiving.receive(session, "saved", content)
        return session

    return publish


@pytest.mark.parametrize("channel", ["link", "table link", "project", "course"])
def test_students_progress_and_notation_are_unchanged(publish, channel):
    teacher, tab = Session(), Browser().open()
    tables.revise(teacher, Choices(edits=Edits().without_rows([2])))
    teacher.change(algorithm="cart", lesson=LessonWork(scene=2), practice=PracticeWork(done=1))
    tab.session.change(**PROGRESS)
    work = publish(teacher, tab.save().browser, channel).work
    assert {name: getattr(work, name) for name in PROGRESS} == PROGRESS
    assert work.algorithm == "cart"


@pytest.mark.parametrize("channel", ["table link", "project", "course"])
@pytest.mark.parametrize("name", ["cars", "diabetes"])
def test_receiver_sees_the_senders_tree_and_step(publish, channel, name, monkeypatch):
    monkeypatch.setattr(sharing, "LONGEST_LINK", 100_000)
    teacher = Session()
    tables.pick(teacher, name)
    tables.revise(teacher, Choices(edits=Edits().without_rows([2])))
    teacher.move(Position(step=5))
    student = publish(teacher, Browser(), channel)
    assert student.grown().tree.to_dict() == teacher.grown().tree.to_dict()
    assert (student.stepper().step, student.problem) == (5, "")


@pytest.mark.parametrize(
    "changes",
    [
        {"options": TreeOptions(max_depth=1)},
        {"target": "windy"},
        {"choices": Choices(kinds=(("windy", "category"),))},
        {"used": {"outlook": False}},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_link_saves_the_students_settings_and_says_so(changes):
    tab = Browser().open()
    tab.session.change_table(**changes)
    own_table = tab.session.work.table
    receiver = tab.save().browser.open_url(get_url(Session()))
    assert "saved as “Play tennis, other version”" in receiver.session.problem
    session = receiver.reload().session
    assert session.grown().tree.to_dict() == Session().grown().tree.to_dict()
    assert list(tables.own_tables(session).values()) == [own_table]


def test_links_that_the_student_did_not_change_leave_no_versions():
    browser = Browser()
    for depth in (1, 2, 3):
        session = browser.open(f"sample=tennis&max_depth={depth}").session
    assert (tables.own_tables(session), session.problem, len(browser.entries)) == ({}, "", 1)


def test_link_without_a_table_leaves_the_open_one():
    tab = Browser().open()
    open_file(tab.session, "mine.csv", csv("a,y / p,u / q,v"))
    work = tab.save().browser.open("algorithm=cart&lesson.scene=3").session.work
    assert (work.table.title, work.algorithm, work.lesson.scene) == ("mine.csv", "cart", 3)


def test_replaced_conventions_are_reported():
    tab = Browser().open()
    tab.session.change(conventions=Conventions(attribute_ties="last"))
    session = tab.save().browser.open("sample=iris").session
    assert session.grown().tree.root.attribute == "petal_length"
    assert "Course conventions have changed" in session.problem


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("practice.seed=7&practice.done=1", PracticeWork(seed=7, done=4)),
        ("practice.seed=8", PracticeWork(seed=8)),
    ],
)
def test_practice_link_restarts_only_another_exercise(query, expected):
    tab = Browser().open()
    tab.session.change(**PROGRESS)
    assert tab.save().browser.open(query).session.work.practice == expected


@pytest.mark.parametrize("channel", ["link", "project"])
def test_reopening_never_overwrites_an_edited_version(channel):
    teacher, tab = Session(), Browser().open()
    open_file(teacher, "mine.csv", csv("a,b,y / p,r,u / q,r,v / q,s,u"))
    query, _, fragment = get_url(teacher, with_table=True).partition("?")[2].partition("#")

    def open_teachers_table():
        if channel == "link":
            return tab.save().load(query, fragment).session
        receiving.receive(tab.session, "saved", save_project(teacher))
        return tab.session

    key = open_teachers_table().work.current
    tab.session.split_by_hand((), Split("b"))
    [version_key] = tables.own_tables(open_teachers_table()).keys() - {key}
    tables.pick(tab.session, version_key)
    tables.revise(tab.session, Choices(edits=Edits().with_cell(1, "a", "edited")))
    tables.pick(tab.session, key)
    tab.session.split_by_hand((), Split("b"))
    session = open_teachers_table()
    assert sorted(map(versions.is_edited, tables.own_tables(session).values())) == [False, False, True]


def test_reopening_an_unchanged_project_adds_no_version_and_loses_no_undo():
    session = Session()
    open_file(session, "mine.csv", csv("a,y / p,u / q,v / q,u"))
    tables.revise(session, Choices(edits=Edits().with_cell(2, "a", "edited")))
    before = session.work.table
    receiving.receive(session, "saved", save_project(session))
    assert (list(tables.own_tables(session).values()), session.problem) == ([before], "")


@pytest.mark.parametrize("with_originals", [False, True])
def test_project_holds_deleted_rows_only_on_request(with_originals):
    session = Session()
    open_file(session, "mine.csv", csv("a,y / private,u / q,v / p,u"))
    tables.revise(session, Choices(edits=Edits().without_rows([2])))
    project = Project.from_bytes(save_project(session, with_originals=with_originals))
    assert any(b"private" in content for content in project.files.values()) == with_originals


def test_reload_shows_the_tabs_own_version_of_a_sample():
    first = Browser().open("sample=tennis&max_depth=1")
    second = first.browser.open()
    second.session.split_by_hand((), Split("humidity"))
    second.save()
    assert first.reload().session.grown().tree.root.attribute == "outlook"
    assert "Another tab has changed Play tennis" in first.session.problem
    assert second.reload().session.grown().tree.root.attribute == "humidity"
    assert len(first.browser.entries) == 1


def test_back_returns_to_the_edited_sample():
    tab = Browser().open()
    earlier_query = tab.query
    tables.revise(tab.session, Choices(edits=Edits().without_rows([2])))
    tables.pick(tab.session, "iris")
    session = tab.save().load(earlier_query, navigation="history").session
    assert (session.work.current, len(session.table.frame), tables.own_tables(session)) == ("tennis", 13, {})


def test_idle_tab_does_not_undo_another_tabs_progress():
    idle = Browser().open()
    learner = idle.browser.open()
    learner.session.change(lesson=LessonWork(scene=5), pack=replace(learner.session.work.pack, seed=4711))
    learner.save(), idle.save()
    work = idle.browser.open().session.work
    assert (work.lesson.scene, work.pack.seed) == (5, 4711)


def test_project_of_another_version_opens_under_the_tables_own_name():
    tab = Browser().open()
    tab.session.split_by_hand((), Split("humidity"))
    sender, receiver = tab.save().browser.open("sample=tennis").session, Session()
    tables.pick(sender, *tables.own_tables(sender))
    receiving.receive(receiver, "saved", save_project(sender))
    assert (list(receiver.work.tables), receiver.grown().tree.root.attribute) == (["tennis"], "humidity")
