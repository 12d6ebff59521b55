import gc
import weakref

import pytest
import streamlit as st

from explorer.ui import leaving
from explorer.workspace import workers
from tests.helpers import sample
from tests.ui.driver import TABS, App

SCREENS = [(page, tab) for page in ("grow", "test", "data") for tab in TABS[page][1]]


def held_by_streamlit(app):
    """Whether the table and the tree outlive their visitor, while Streamlit still holds the session."""
    grown = app.at.session_state["session"].grown()
    table, tree = weakref.ref(grown.table), weakref.ref(grown.tree)
    del grown
    leaving.let_go(app.at.session_state["visitor"].state)
    gc.collect()
    return {"table": table() is not None, "tree": tree() is not None}


@pytest.mark.parametrize(("page", "tab"), SCREENS)
def test_no_callback_holds_the_table_of_a_visitor_who_has_left(page, tab):
    app = App().upload(sample("penguins")[::4].to_csv(index=False).encode()).show(page, tab)
    assert held_by_streamlit(app) == {"table": False, "tree": False}


def test_a_visitor_counts_only_while_connected(monkeypatch):
    monkeypatch.setattr(workers, "visitors", set())
    st.cache_resource.clear()  # Every AppTest has the same session id.
    visitor = App().at.session_state["visitor"]
    assert workers.visitors == {visitor.session_id}
    leaving._on_disconnection(visitor)
    assert workers.visitors == set()
