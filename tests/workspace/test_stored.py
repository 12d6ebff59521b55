"""What released versions stored must open for good. Never rewrite the files in stored/; add new ones."""

import json
from pathlib import Path

import pytest

from explorer.workspace import receiving
from explorer.workspace.session import Session
from tests.helpers import sample
from tests.workspace.browsers import Browser

STORED = Path(__file__).parent / "stored"


def from_the_project():
    session = Session()
    receiving.receive(session, "saved", (STORED / "project-1.treeproject").read_bytes())
    return session


def from_the_browser():
    state, browser = json.loads((STORED / "browser-1.json").read_text(encoding="utf-8")), Browser()
    browser.entries, browser.files, browser.views = state["entries"], state["files"], state["views"]
    return browser.open().session


def from_the_link():
    query, _, fragment = (STORED / "link-1.txt").read_text(encoding="ascii").strip("?\n").partition("#")
    return Browser().open(query, fragment).session


@pytest.mark.parametrize("opened", [from_the_project, from_the_browser, from_the_link])
def test_version_1(opened):
    """The tennis table with two columns renamed, its first class edited, and its root split by hand."""
    session = opened()
    days = sample("tennis").rename(columns={"humidity": "damp", "play": "picnic"}).astype(str)
    days.loc[0, "picnic"] = "maybe"
    assert session.table.frame.astype(str).map(str.lower).equals(days.map(str.lower))
    assert (session.problem, session.work.table.title, session.target) == ("", "picnic.csv", "picnic")
    assert (session.grown().tree.root.attribute, session.work.tabs["tab"]) == ("damp", "by_hand")
    assert session.stepper().finished
