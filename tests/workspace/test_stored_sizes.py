"""Projects saved by version 1.2 open to the trees that it printed, although the size rules have changed."""

import json
from pathlib import Path

import pytest

from explorer.workspace import address, course, receiving
from explorer.workspace.project import Project
from explorer.workspace.session import Session
from tests.workspace.browsers import Browser

STORED_DIRECTORY = Path(__file__).parent / "stored" / "sizes-1"
EXPECTED_TREES = json.loads((STORED_DIRECTORY / "trees.json").read_text(encoding="utf-8"))


def open_project(content):
    session = Session()
    receiving.receive(session, "saved", content)
    return session


def print_tree(session):
    return repr(session.grown().tree).splitlines()


@pytest.mark.parametrize(
    ("name", "current_size"),
    [
        ("automatic-full", "cv"),
        ("automatic-best", "cv"),
        ("best-duplicates", "cv_error"),
        ("reduced-error-duplicates", "validation"),
        ("reduced-error-large-counts", "validation"),
    ],
)
def test_saved_tree_survives_opening_and_saving_again(name, current_size):
    session = open_project((STORED_DIRECTORY / f"{name}.treeproject").read_bytes())
    assert print_tree(session) == EXPECTED_TREES[name]
    assert print_tree(open_project(Project.for_link(session).to_bytes())) == EXPECTED_TREES[name]

    session.choose_size(current_size)
    assert print_tree(session) != EXPECTED_TREES[name]  # So the current rule could not pass for the old one.


@pytest.mark.parametrize("name", ["automatic-full", "automatic-best"])
def test_link_to_course_file_keeps_its_automatic_size(name, tmp_path, monkeypatch):
    saved = open_project((STORED_DIRECTORY / f"{name}.treeproject").read_bytes())
    saved.table.frame.to_csv(tmp_path / "week.csv", index=False)
    monkeypatch.setenv(course.VARIABLE, str(tmp_path))
    legacy = Browser().open("course=week.csv&target=y&algorithm=id3&step=1").session
    assert print_tree(legacy) == EXPECTED_TREES[name]
    assert print_tree(Browser().open(address.query(legacy)).session) == EXPECTED_TREES[name]

    current = Browser().open("course=week.csv").session
    assert (
        print_tree(Browser().open(address.query(current)).session)
        == print_tree(current)
        != EXPECTED_TREES[name]
    )
