"""A seeded stateful property test of two tabs, links, projects, edits, reloads and deletions.

Each edit adds a row with a unique marker, so a version of a table is the set of its markers. The oracle
is three sets of markers, and knows nothing of keys, version ids or storage entries.
"""

import copy
import os
import random
from dataclasses import replace
from functools import cache

import pytest

from explorer import data
from explorer.core import Split
from explorer.data.catalog import sample_file
from explorer.workspace import deletion, receiving, sharing, tables, versions
from explorer.workspace.options import TreeOptions
from explorer.workspace.project import Project
from tests.helpers import csv
from tests.workspace.browsers import Browser
from tests.workspace.uploads import open_file

SEED_COUNT = int(os.environ.get("SEQUENCES", 5))
ACTION_COUNT = 40


@pytest.fixture(autouse=True)
def cache_reader(monkeypatch):
    """The same few files are read hundreds of times."""
    monkeypatch.setattr(data, "read_table", cache(data.read_table))


def read_markers(session, key):
    table = session.work.tables[key]
    content = (
        sample_file("tennis").read_bytes() if table.source == "tennis" else session.shelf.files[table.source]
    )
    cells = data.read_table(content, table.choices).frame["outlook"].dropna()
    return {cell for cell in cells if cell.startswith("marker")}


def read_all_markers(session):
    return set().union(*(read_markers(session, key) for key in session.work.tables))


def make_table(marker):
    return csv(f"outlook,windy,play / {marker},weak,no / sun,strong,no / fog,weak,yes / fog,strong,yes")


class Simulation:
    def __init__(self, seed):
        self.random, self.browser = random.Random(seed), Browser()
        self.tabs = [self.browser.open(), self.browser.open()]
        self.urls, self.projects = [("http://school/?sample=tennis&step=2", set())], []  # With their markers.
        self.marker_count = 0
        self.required = set()  # Markers that must still exist.
        self.forbidden = set()  # Markers that must not.
        self.markers_by_table = {}  # Every marker that any version of a table has had.

    def make_marker(self):
        self.marker_count += 1
        self.required.add(marker := f"marker {'x' * self.marker_count}")
        return marker

    def upload(self, tab):
        open_file(tab.session, "mine.csv", make_table(self.make_marker()))

    def edit(self, tab):
        choices = tab.session.work.table.choices
        edits = choices.edits.with_row({"outlook": self.make_marker(), "play": "yes"})
        tables.revise(tab.session, replace(choices, edits=edits))

    def split(self, tab):
        tab.session.split_by_hand((), Split(self.random.choice(["outlook", "windy"])))

    def set_depth(self, tab):
        tab.session.change_table(options=TreeOptions(max_depth=self.random.randint(1, 2)))

    def pick(self, tab):
        tables.pick(tab.session, self.random.choice(["tennis", *tab.session.work.tables]))

    def share(self, tab):
        with_table = self.random.random() < 0.7
        url = sharing.offer(tab.session, "http://school/", with_table).link
        self.urls.append((url, read_markers(tab.session, tab.session.work.current) if "#" in url else set()))

    def save_project(self, tab):
        keys = self.random.choice([[tab.session.work.current], list(tab.session.work.tables)])
        content = Project.from_selection(tab.session, keys, self.random.random() < 0.5).to_bytes()
        self.projects.append((content, set().union(*(read_markers(tab.session, key) for key in keys))))

    def open_link(self, tab):
        url, markers = self.random.choice(self.urls)
        query, _, fragment = url.partition("?")[2].partition("#")
        tab.load(query, fragment)
        self.forbidden -= markers
        if fragment:
            assert read_markers(tab.session, tab.session.work.current) == markers

    def open_project(self, tab):
        if self.projects:
            content, markers = self.random.choice(self.projects)
            tab.save()  # A deletion in the other tab precedes it.
            receiving.receive(tab.session, "saved", content)
            self.forbidden -= markers
            assert markers <= read_all_markers(tab.session)

    def reload(self, tab):
        """The tab may have been suspended, and not have heard of deletions."""
        before = read_markers(tab.session, tab.session.work.current)
        had_deletions = self.has_unapplied_deletions(tab)
        tab.load(tab.query)
        assert had_deletions or read_markers(tab.session, tab.session.work.current) == before

    def reopen(self, tab):
        self.tabs[self.tabs.index(tab)] = self.browser.open()

    def delete_table(self, tab):
        base_key = versions.get_base_key(self.random.choice(list(tab.session.work.tables)))
        deletion.delete_table(tab.session, base_key)
        markers = self.markers_by_table.pop(base_key, set())
        self.required -= markers
        self.forbidden |= markers.difference(*self.markers_by_table.values())  # A link may have copied some.

    def delete_version(self, tab):
        tab.reload()  # So that it lists the other tab's versions.
        key = self.random.choice(list(tab.session.work.tables))
        markers = read_markers(tab.session, key)
        deletion.delete_version(tab.session, key)
        markers -= read_all_markers(tab.session)
        self.required -= markers
        other_tab = self.tabs[1 - self.tabs.index(tab)]
        tab.save(), other_tab.save()
        assert not markers & read_all_markers(copy.deepcopy(self.browser).open().session)
        self.forbidden |= markers - read_all_markers(other_tab.session)  # It may show an older version.

    def delete_everything(self, tab):
        deletion.delete_everything(tab.session)
        self.forbidden |= set().union(*self.markers_by_table.values())
        self.required, self.markers_by_table = set(), {}

    def has_unapplied_deletions(self, tab):
        return any(each["id"] > tab.state["deletion_id"] for each in self.browser.deletions)

    def perform(self, action):
        tab = self.random.choice(self.tabs)
        if action not in (self.reload, self.reopen, self.open_link, self.set_depth):
            tab.save()  # A tab that the visitor returns to reads the deletion log.
        index = self.tabs.index(tab)
        action(tab)
        session = self.tabs[index].save().session
        for key in session.work.tables:
            self.markers_by_table.setdefault(versions.get_base_key(key), set()).update(
                read_markers(session, key)
            )
        stored = read_all_markers(copy.deepcopy(self.browser).open().session)
        assert self.required <= stored
        assert not self.forbidden & (stored | read_all_markers(session))


@pytest.mark.parametrize("seed", range(26, 26 + SEED_COUNT))
def test_no_edit_is_lost_and_nothing_deleted_returns(seed):
    simulation = Simulation(seed)
    weights = {"edit": 8, "reload": 4, "open_link": 4, "pick": 3, "share": 3, "delete_everything": 0.3}
    names = [*weights, "upload", "split", "set_depth", "reopen", "save_project", "open_project"]
    names += ["delete_table", "delete_version"]
    for name in simulation.random.choices(names, [weights.get(name, 2) for name in names], k=ACTION_COUNT):
        print(name)
        simulation.perform(getattr(simulation, name))
    assert simulation.marker_count > 0
