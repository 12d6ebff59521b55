"""The menus that put the levels of ordered columns in order."""

from functools import partial

import streamlit as st

from explorer.data.kinds import values_kind
from explorer.data.values.levels import build_sort_key
from explorer.render.names import short
from explorer.ui.controls import control
from explorer.ui.widgets import literal, say
from explorer.workspace import tables
from explorer.workspace.session import Session

MAX_MENU_LEVELS = 200
MAX_LISTED_LEVELS = 20


def show_level_menus(session: Session) -> None:
    for name, values in session.table.frame.items():
        if values_kind(values) == "ordered":
            _show_level_menu(session, str(name), list(values.cat.categories))


def _show_level_menu(session: Session, name: str, levels: list[str]) -> None:
    chosen = [level for level in dict(session.table.choices.level_orders).get(name, ()) if level in levels]
    with st.container(gap="xxsmall"):
        control(
            st.multiselect,
            f"Order of {literal(name, session.columns.names)}",
            f"levels {name}",
            chosen,
            partial(tables.set_levels, session, name),
            options=sorted({*levels[:MAX_MENU_LEVELS], *chosen}, key=build_sort_key),
            placeholder="To change the order, pick the levels from lowest to highest",
        )
        shown = [short(level, 24, levels) for level in levels[:MAX_LISTED_LEVELS]]
        say(" < ".join(shown + ["…"] * (len(levels) > len(shown))), "small")
