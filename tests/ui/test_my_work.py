"""What the page says of kept work, and the memory of a visitor who has gone."""

import gc
import weakref
from unittest import mock

import pytest

from explorer.ui import leaving
from explorer.workspace.exercises import PackWork
from explorer.workspace.project import Project
from explorer.workspace.session import Session
from tests.ui.driver import App
from tests.workspace.browsers import Browser
from tests.workspace.uploads import open_file

MINE = b"sky,y\nsun,no\nfog,yes\nsun,no\n"


def test_a_table_too_large_to_keep_says_so_and_is_asked_for_again(monkeypatch):
    monkeypatch.setattr("explorer.workspace.room.MAX_KEPT_FILE", 10)
    app = App().upload(MINE, "big.csv").set("Target", "sky")
    assert "this browser saves only your work on it" in app.text
    tab = Browser().open()
    tab.session = app.session
    app = App()
    app.at.session_state["session"] = tab.reload().session
    assert "Upload big.csv again to go on." in app.run().unfold("my_work").text
    assert "your work is saved, but not the file" in app.at.checkbox[0].label
    assert "Predicting sky from 3 rows" in app.upload(MINE, "big.csv").text


def test_page_says_that_the_server_holds_a_copy():
    app = App().upload(MINE, "private.csv").unfold("my_work")
    assert "Saved in this browser. The server holds a copy in memory" in app.text
    assert ("browser only" in app.text, "not on the server" in app.text) == (False, False)


def test_delete_removes_the_table_from_the_page_and_the_server():
    app = App().upload(MINE, "private.csv").unfold("my_work")
    table = weakref.ref(app.show("data").show("test").session.table)
    app.click("Delete")
    assert (app.widget("Data set").options[0], app.session.shelf.files) == ("Play tennis", {})
    gc.collect()
    assert table() is None


def test_delete_everything_asks_first():
    app = App().upload(MINE, "private.csv").unfold("my_work")
    assert "cannot be undone" in app.click("Delete everything…").text
    assert "private.csv" in app.click("Cancel").widget("Data set").options
    app.click("Delete everything…").click("Delete everything")
    assert ("private.csv" in app.widget("Data set").options, app.session.shelf.files) == (False, {})


def test_project_holds_the_open_table_unless_more_are_ticked():
    app = App().upload(b"student,mark\nAda,A\nBo,F\nCy,A\n", "marks.csv").upload(MINE, "weather.csv")
    app.session.change_part("pack", seed=4711, is_seeded=True)
    app.unfold("my_work")

    def download_project():
        project = Project.from_bytes(app.download("Save a project"))
        titles = [table.title for table in project.work.tables.values()]
        return titles, any(b"Ada" in content for content in project.files.values()), project.work.pack

    assert download_project() == (["weather.csv"], False, PackWork())
    next(box for box in app.at.checkbox if "marks.csv" in box.label).check()
    assert download_project() == (["marks.csv", "weather.csv"], True, PackWork())


class State(dict):
    @property
    def filtered_state(self):
        return dict(self)


@pytest.mark.parametrize("has_come_back", [False, True])
def test_a_visitors_tables_are_let_go_unless_they_have_come_back(has_come_back):
    session = Session()
    open_file(session, "mine.csv", MINE)
    shelf = weakref.ref(session.shelf)
    with (
        mock.patch.object(leaving.runtime, "get_instance") as server,
        mock.patch.object(leaving.asyncio, "get_running_loop") as get_loop,
    ):
        server().is_active_session.return_value = has_come_back
        leaving._close(leaving._Visitor("id", State(session=session)))
    assert (shelf() is not None, server().close_session.called) == (has_come_back, not has_come_back)
    # However little its record names: the visitor may have left during an upload.
    assert get_loop().call_later.called != has_come_back
