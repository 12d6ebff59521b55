"""Tabs, links, projects and course files never cost a visitor their work."""

import base64
import gzip
import io
import json
import random
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.core import Split, criteria
from explorer.data import DataError
from explorer.data.values import categories
from explorer.workspace import (
    address,
    columns,
    course,
    deletion,
    grown,
    link,
    project,
    receiving,
    room,
    sharing,
    tables,
    versions,
)
from explorer.workspace.options import TreeOptions
from explorer.workspace.project import Project
from explorer.workspace.record import TableWork, Work
from explorer.workspace.session import Session
from tests.workspace.browsers import Browser
from tests.workspace.uploads import open_file

MINE = b"sky,wind,y\nsun,weak,no\nSun,strong,no\nfog,weak,yes\nfog,strong,yes\nsun,weak,no\n"


def edit(session, text, column="sky", row=2):
    choices = session.work.table.choices
    tables.revise(session, replace(choices, edits=choices.edits.with_cell(row, column, text)))


def with_upload(browser=None):
    tab = (browser or Browser()).open()
    open_file(tab.session, "mine.csv", MINE)
    return tab.save()


def first_cells(session):
    """Of each of the visitor's own tables, by title."""
    cells = {}
    for key in tables.own_tables(session):
        tables.pick(session, key)
        cells[versions.get_titles(session.work)[key]] = session.table.frame.iloc[0, 0]
    return cells


def saved(session):
    return Project.from_selection(session, session.work.tables, True, True).to_bytes()


def opened(content, session=None):
    session = session or Session()
    receiving.receive(session, "saved", content)
    return session


def test_two_tabs_that_edit_one_table_each_keep_their_own():
    first = with_upload()
    second = first.browser.open()
    edit(first.session, "hail")
    edit(second.session, "snow")
    first.save(), second.save()
    assert first.reload().session.table.frame["sky"][0] == "hail"
    assert second.reload().session.table.frame["sky"][0] == "snow"
    assert first_cells(first.browser.open().session) == {
        "mine.csv": "snow",  # As in the tab that was used last.
        "mine.csv, other version": "hail",
    }


def test_a_tab_that_only_steps_does_not_undo_another_tabs_work():
    first = with_upload()
    second = first.browser.open()
    edit(first.session, "hail")
    first.session.change_table(options=TreeOptions(max_depth=1))
    first.save()
    second.session.move(second.session.stepper().first())
    second.save()
    later = first.browser.open().session
    assert (first_cells(later), later.work.table.options.max_depth) == ({"mine.csv": "hail"}, 1)


def test_each_tab_keeps_its_own_settings_for_a_sample():
    browser = Browser()
    tabs = {depth: browser.open() for depth in (1, 2)}
    for depth, tab in tabs.items():
        tab.session.change_table(options=TreeOptions(max_depth=depth))
        tab.save()
    assert [tab.reload().session.work.table.options.max_depth for tab in tabs.values()] == [1, 2]
    assert [table.options.max_depth for table in browser.open().session.work.tables.values()] == [1, 2]


def test_a_link_shows_the_plain_sample_and_keeps_the_visitors_edits_beside_it():
    tab = Browser().open()
    edit(tab.session, "hail", "outlook")
    assert tab.browser.open(tab.save().query).session.table.frame["outlook"][0] == "hail"
    session = tab.browser.open("sample=tennis&step=2").session
    assert (session.table.frame["outlook"][0], session.stepper().step) == ("sunny", 2)
    assert "saved as “Play tennis, other version”" in session.problem
    assert first_cells(session) == {"Play tennis, other version": "hail"}


def test_an_address_of_an_own_table_opens_only_in_its_browser():
    tab = with_upload()
    address = tab.query
    tables.pick(tab.session, "iris")
    assert tab.save().browser.open(address).session.work.table.title == "mine.csv"
    stranger = Browser().open(address).session
    assert (stranger.work.current, "is not saved" in stranger.problem) == ("tennis", True)


def test_a_deleted_table_leaves_nothing_behind():
    tab = with_upload()
    deletion.delete_table(tab.session, tab.session.work.current)
    room.make_room(tab.session)
    tab.save()
    assert (tab.browser.entries, tab.session.shelf.files) == ({}, {})
    assert "mine" not in tab.browser.views["last"]


def test_a_large_table_is_asked_for_again_with_its_work_kept(monkeypatch):
    monkeypatch.setattr(room, "MAX_KEPT_FILE", 20)
    tab = with_upload()
    assert "saves only your work on it" in tab.session.problem
    edit(tab.session, "hail")
    session = tab.reload().reload().session
    assert (tab.browser.files, session.is_ready) == ({}, False)
    assert receiving.receive(session, "renamed.csv", MINE) is None
    assert first_cells(session) == {"mine.csv": "hail"}


def test_a_new_table_never_pushes_out_a_kept_one(monkeypatch):
    monkeypatch.setattr(room, "MAX_KEPT_BYTES", 400)
    tab = with_upload()
    open_file(tab.session, "more.csv", MINE + b"fog,weak,yes\n" * 20)
    assert "does not fit beside your other tables" in tab.session.problem
    session = tab.reload().session
    tables.pick(session, list(tables.own_tables(session))[1])
    assert len(session.table.frame) == 5


def test_a_table_that_was_closed_for_room_opens_again_whole(monkeypatch):
    monkeypatch.setattr(room, "MAX_OTHER_CELLS", 0)
    session = with_upload().session
    key = session.work.current
    edit(session, "hail")
    tables.pick(session, "iris")
    room.make_room(session)
    assert not session.shelf.is_open(key)
    assert first_cells(session) == {"mine.csv": "hail"}


@pytest.mark.parametrize("record", ['{"version": 2}', '{"version": 1, "tables": 5}', "{"])
def test_an_entry_that_cannot_be_read_is_left_in_the_browser(record):
    tab = with_upload()
    tab.browser.entries["own other"] = {"record": record, "files": []}
    assert "left as it is" in tab.reload().session.problem
    assert (tab.browser.entries["own other"]["record"], first_cells(tab.session)) == (
        record,
        {"mine.csv": "sun"},
    )


def test_a_project_opens_the_same_when_the_guesses_have_changed(monkeypatch):
    session = with_upload().session
    edit(session, "fog", row=6)
    session.split_by_hand((), Split("wind"))
    content, tree = saved(session), session.grown().tree.to_dict()
    assert opened(content).table.changes == session.table.changes != []

    monkeypatch.setattr(categories, "_merged", lambda labels, spellings, codes: codes)
    monkeypatch.setattr(columns, "identifier_columns", lambda frame: {"wind": "a new reason"})
    assert with_upload().session.table.frame["sky"][1] == "Sun"
    later = opened(content)
    assert later.table.frame["sky"].tolist() == ["sun", "sun", "fog", "fog", "fog"]
    assert later.grown().tree.to_dict() == tree


def test_opening_a_project_keeps_newer_work_on_the_same_table():
    session = with_upload().session
    content = saved(session)
    edit(session, "hail")
    assert first_cells(opened(content, session)) == {"mine.csv": "sun", "mine.csv, other version": "hail"}


def repacked(content, change=lambda record: None, extra=None):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        record = json.loads(old.read(project.RECORD))
        change(record)
        new.writestr(project.RECORD, json.dumps(record))
        for name in old.namelist()[1:]:
            new.writestr(name, extra or old.read(name))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content[: len(content) // 2], "damaged or cut short"),
        (lambda content: repacked(content, extra=b"a,b\n1,2\n"), "damaged"),
        (lambda content: repacked(content, lambda record: record.update(version=2)), "newer"),
        (lambda content: repacked(content, lambda record: record["notation"].update(added=1)), "newer"),
        (lambda content: repacked(content, lambda record: record.update(current="none")), "damaged"),
        (lambda content: repacked(content, lambda record: record.update(algorithm="id4")), "damaged"),
        (lambda content: repacked(content, extra=bytes(101_000_000)), "more than the limit"),
    ],
)
def test_a_bad_project_changes_nothing(spoil, message):
    session = with_upload().session
    before = session.work
    assert message in opened(spoil(saved(with_upload().session)), session).problem
    assert session.work == before


def test_no_damage_to_a_project_gives_another_table():
    content = (Path(__file__).parent / "stored" / "project-1.treeproject").read_bytes()
    chance = random.Random(3)
    # Any byte of the list of members at its end, which no checksum covers, and some of the others.
    places = [*range(content.index(b"PK\x01\x02"), len(content)), *chance.sample(range(len(content)), 100)]
    for place in places:
        spoilt = bytearray(content)
        spoilt[place] ^= 1 << chance.randrange(8)
        session = opened(bytes(spoilt))
        assert first_cells(session) in ({}, {"picnic.csv": "sunny"})


def test_a_link_holds_the_table_only_when_asked_and_only_as_shown():
    session = with_upload().session
    edit(session, "public", "wind")
    plain = sharing.offer(session, "http://localhost:8501/", with_table=False)
    assert plain.link == "http://localhost:8501/?algorithm=id3"
    assert "only on this computer" in plain.sentences[-1]
    full = sharing.offer(session, "https://school.example/", with_table=True)
    assert "only on this computer" not in " ".join(full.sentences)
    assert [file.count(b"weak") for file in Project.for_link(session).files.values()] == [2]
    cut = Browser().open("table=link", full.link.partition("#")[2][:-40]).session
    assert "cut short" in cut.problem


def test_a_table_too_large_for_a_link():
    chance, session = random.Random(1), Session()
    open_file(
        session, "big.csv", ("x,y\n" + "".join(f"{chance.random()},a\n" for _ in range(2_000))).encode()
    )
    offer = sharing.offer(session, "http://school/", with_table=True)
    assert (offer.refusal, offer.link) == (sharing.TOO_LARGE, "http://school/?algorithm=id3")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    listed = tmp_path / "week 1"
    (listed / "marks").mkdir(parents=True)
    for name in ("mine.csv", ".hidden.csv", "notes.py", "marks/marks.csv", "../outside.csv"):
        (listed / name).write_bytes(MINE)
    if sys.platform != "win32":  # There, only an administrator may make one.
        (listed / "shortcut.csv").symlink_to(tmp_path / "outside.csv")
    teacher = with_upload().session
    edit(teacher, "hail")
    teacher.change(algorithm="cart")
    (listed / f"lesson{project.SUFFIX}").write_bytes(saved(teacher))
    monkeypatch.setenv(course.VARIABLE, str(listed))
    return listed


def test_a_course_lists_its_tables_and_projects_and_links_name_them(folder):
    assert list(course.files()) == ["lesson.treeproject", "mine.csv"]
    session = Browser().open("course=lesson.treeproject").session
    assert (session.table.frame["sky"][0], session.work.algorithm) == ("hail", "cart")
    session.change(algorithm="id3")
    session.split_by_hand((), Split("wind"))
    other = Browser().open(address.query(session, for_others=True)).session
    assert (other.problem, other.work.algorithm, other.grown().tree.root.attribute) == ("", "id3", "wind")


@pytest.mark.parametrize(
    "name",
    [
        "../outside.csv",
        "marks/marks.csv",
        "marks.csv",
        "shortcut.csv",
        ".hidden.csv",
        "notes.py",
        "{}/mine.csv",
    ],
)
def test_nothing_else_on_the_disk_can_be_reached(name, folder):
    session = Session()
    link.restore(session, {"course": name.format(folder)})
    receiving.pick(session, course.KEY_PREFIX + name.format(folder))
    assert (list(session.work.tables), session.shelf.files) == (["tennis"], {})


def test_a_changed_course_file_reaches_a_student_who_keeps_their_own_work(folder):
    session = Session()
    receiving.pick(session, "course mine.csv")
    edit(session, "hail")
    (folder / "mine.csv").write_bytes(MINE.replace(b"sun,weak", b"dew,weak"))
    receiving.pick(session, "course mine.csv")
    assert first_cells(session) == {"mine.csv": "dew", "mine.csv, other version": "hail"}


def test_a_projects_key_cannot_name_a_file_on_the_server(tmp_path):
    (tmp_path / "marks.csv").write_bytes(MINE)
    key = str(tmp_path / "marks")
    work = Work(tables={key: TableWork("marks", "absent", "y")}, current=key, guess_first=True)
    session = opened(Project(work, {}).to_bytes())
    session.change(tabs={"entropy_tab": "game"})
    assert not session.is_ready
    with pytest.raises(DataError, match="no sample"):
        _ = session.table


def test_a_project_keeps_its_task_when_that_guess_has_changed(monkeypatch):
    session = Session()
    open_file(session, "marks.csv", b"sky,mark\nsun,1\nfog,2\nsun,1\nfog,3\n")
    content = saved(session)
    monkeypatch.setattr(criteria, "is_continuous", lambda target: True)
    assert opened(content).grown().tree.classes == ["1", "2", "3"]


def test_a_file_that_was_damaged_in_the_browser_is_asked_for_again():
    tab = with_upload()
    other = base64.b64encode(gzip.compress(b"a,b\n1,2\n")).decode()
    tab.browser.files = dict.fromkeys(tab.browser.files, other)
    assert not tab.load(tab.query).session.is_ready


def test_a_project_keeps_its_automatic_size_when_that_rule_has_changed(monkeypatch):
    chance, session = random.Random(2), Session()
    lines = [(chance.random(), chance.random()) for _ in range(600)]
    text = "x,z,class\n" + "".join(
        f"{x},{z},{'ab'[(x > 0.5) ^ (chance.random() < 0.25)]}\n" for x, z in lines
    )
    open_file(session, "noisy.csv", text.encode())
    assert session.grown().tree.leaves == 2
    content = saved(session)
    monkeypatch.setattr(grown, "SMALL_EXERCISE", 1_000)
    later = opened(content)
    assert later.grown().tree.leaves == 2
    edit(later, "0.5", "x")
    assert later.grown().tree.leaves > 50


def test_a_teachers_seed_outlasts_a_link_and_stays_out_of_the_course(folder):
    tab = with_upload()
    tab.session.change_part("pack", seed=4711)
    (folder / "lesson.treeproject").write_bytes(saved(tab.session))
    assert tab.save().browser.open("sample=iris&algorithm=cart").session.work.pack.seed == 4711
    assert Browser().open("course=lesson.treeproject").session.work.pack.seed != 4711
