"""The Data page's menus for how a file is read, and its sorting."""

import threading

import pytest

from explorer.workspace import opening
from explorer.workspace.opening import Opening
from tests.ui.driver import App


def test_the_menus_show_what_was_found_and_change_the_rows():
    app = App().upload("Umfrage\ngröße;lohn;kauf\n1;1.250;ja\n2;2.500;nein\n".encode()).show("data")
    shown = [app.widget(label).value for label in ("Encoding", "Separator", "Header row", "Decimal mark")]
    assert shown == [
        "Auto: Unicode (UTF-8)",
        "Auto: Semicolons",
        "Auto: Row 2",
        "Auto: Point: 1,234.5",
    ]
    assert app.set("Decimal mark", "Comma: 1.234,5").session.table.frame["lohn"].tolist() == [1250, 2500]
    app.set("Target", "größe").set("Encoding", "Western European (Windows)")
    assert app.grid().columns[0] == app.widget("Target").value == "grÃ¶ÃŸe"


def test_another_separator_brings_a_new_target():
    app = App().upload(b"class:x\nno:1\nyes:2\nno:1\n").show("data").set("Separator", "Colons")
    assert (list(app.grid().columns), app.widget("Target").value) == (["class", "x"], "class")


def test_a_refused_file_opens_once_its_separator_is_chosen():
    app = App().upload(b"sky wind y\nsun weak n\nrain very strong y\nsun weak n\n").show("data")
    assert "was not used" in app.text
    assert app.grid()["Text"][2] == "rain very strong y"
    app.set("Separator", "Commas")
    assert "was not used" not in app.text
    assert app.grid()["sky wind y"].tolist() == ["sun weak n", "rain very strong y", "sun weak n"]


def test_numbers_sort_as_numbers_across_all_rows():
    app = App().upload(b"n,y\n100,b\n9,A\n,c\n20,a2\n").show("data").set("Sort by", "n")
    assert app.grid()["n"].tolist() == ["9", "20", "100", ""]
    assert app.set("Reversed", True).grid()["n"].tolist() == ["100", "20", "9", ""]
    assert app.set("Sort by", "y").grid()["y"].tolist() == ["c", "b", "a2", "A"]


def test_a_click_does_not_start_a_reading_again(monkeypatch):
    reads, may_finish = [], threading.Event()

    def slow_read(*arguments):
        reads.append(arguments)
        may_finish.wait(30)
        return "the table"

    def clicked(done):
        raise InterruptedError  # As Streamlit stops a run at its next drawing.

    monkeypatch.setattr(opening, "read_table", slow_read)
    file = Opening("book.xlsx", b"")
    with pytest.raises(InterruptedError):
        file.table(clicked)
    may_finish.set()
    assert (file.table(print), len(reads)) == ("the table", 1)


def test_the_tables_download_is_written_as_the_upload_was():
    app = App().upload(b"x;y\n1,5;no\n2,25;yes\n").show("data")
    rows = app.download("Download CSV").decode("utf-8-sig").replace('"', "").splitlines()
    assert rows == ["x;y", "1,5;no", "2,25;yes"]
