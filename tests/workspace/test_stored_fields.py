"""Every stored field of version 1 still opens with its value. Commit 3aedc48 wrote the all-* fixtures."""

import json
import zipfile
from urllib.parse import parse_qsl

import pytest

from explorer.workspace import project, receiving
from explorer.workspace.session import Session
from tests.helpers import list_nodes
from tests.workspace.browsers import Browser
from tests.workspace.stored_formats import FORMAT_DIRECTORY, FORMATS, build_state_schema
from tests.workspace.test_stored import STORED

PROJECT = STORED / "all-fields-1.treeproject"
# A link never carried these.
PRIVATE_FIELDS = ("pack", "target_is_a_guess")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_stored_record():
    with zipfile.ZipFile(PROJECT) as archive:
        return json.loads(archive.read(project.RECORD))


def flatten(record, path=()):
    """Each value by its path of field names."""
    if not isinstance(record, dict) or not record:
        return {path: record}
    return {
        key: leaf for name, value in record.items() for key, leaf in flatten(value, (*path, name)).items()
    }


def find_changed_values(stored, session, ignored):
    opened = flatten(json.loads(session.work.to_json()))
    return {
        path: (value, opened.get(path))
        for path, value in flatten(stored).items()
        if opened.get(path, ...) != value and not set(path) & set(ignored)
    }


def find_default_paths(value, schema, path=()):
    if "default" in schema and schema["default"] == value:
        yield path
    for option in schema.get("anyOf", []):
        yield from find_default_paths(value, option, path)
    if isinstance(value, dict):
        for name, item in value.items():
            item_schema = schema.get("properties", {}).get(name) or schema.get("additionalProperties") or {}
            yield from find_default_paths(item, item_schema, (*path, name))


def open_project():
    session = Session()
    receiving.receive(session, "saved", PROJECT.read_bytes())
    return session


def open_browser_state():
    state, browser = read_json(STORED / "all-fields-1.json"), Browser()
    browser.entries, browser.files, browser.views = state["entries"], state["files"], state["views"]
    return browser.open().session


@pytest.mark.parametrize("file_name", FORMATS)
def test_committed_format_is_current(file_name):
    assert read_json(FORMAT_DIRECTORY / file_name) == FORMATS[file_name]()


def test_no_field_of_the_fixture_has_its_default():
    assert list(find_default_paths(read_stored_record(), build_state_schema())) == [("version",)]


def test_record_reads_every_stored_value():
    stored = read_stored_record()
    assert find_changed_values(stored, Session(project.read_record(json.dumps(stored))), []) == {}


@pytest.mark.parametrize("open_session", [open_project, open_browser_state])
def test_version_1_opens_with_every_value_its_cells_and_its_tree(open_session):
    session, expected = open_session(), read_json(STORED / "all-fields-1.expected.json")
    assert session.problem == ""
    assert (
        find_changed_values(read_stored_record(), session, ["settled"]) == {}
    )  # Only a packed table has it.
    frame = session.table.frame
    assert frame.astype(object).where(frame.notna(), None).to_numpy().tolist() == expected["cells"]
    assert list_nodes(session.grown().tree) == expected["nodes"]


def test_link_with_every_parameter_opens_with_every_value():
    stored = read_json(STORED / "all-parameters-1.json")
    session = Browser().open(stored["query"]).session
    assert (session.problem, len(parse_qsl(stored["query"])) > 60) == ("", True)
    del stored["record"]["tables"]["tennis"]
    assert find_changed_values(stored["record"], session, PRIVATE_FIELDS) == {}
    assert list_nodes(session.grown().tree) == stored["nodes"]
