"""A page's tabs. Only the open one is worked out, and the record keeps which that is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.workspace.session import Session


@dataclass(frozen=True)
class Tab[Subject]:
    """`Subject` is the type of the argument that `draw` renders."""

    id: str  # What the record keeps, so that a label can change.
    label: str
    draw: Callable[[Subject], None]


def open_tab[Subject](
    session: Session, tabs: Sequence[Tab[Subject]], key: str
) -> tuple[DeltaGenerator, Tab[Subject]]:
    """Draw tabs, and return the open one with its place on the page, so that no other is worked out."""
    recorded = next((tab for tab in tabs if tab.id == session.work.tabs.get(key)), tabs[0])
    # The record can also change by itself, as when saved work comes back.
    if key not in st.session_state or st.session_state.get(f"{key} shown", recorded.id) != recorded.id:
        st.session_state[key] = recorded.label
    places = st.tabs([tab.label for tab in tabs], key=key, on_change="rerun")
    place, tab = next((place, tab) for place, tab in zip(places, tabs, strict=True) if place.open)
    if tab is not recorded:
        session.open_tab(key, tab.id)
    st.session_state[f"{key} shown"] = tab.id
    return place, tab


def draw_tabs(session: Session, tabs: Sequence[Tab[Session]], key: str) -> None:
    """Draw tabs, and the contents of the open one."""
    place, tab = open_tab(session, tabs, key)
    with place:
        tab.draw(session)
