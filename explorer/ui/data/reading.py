"""How a file was read, and the menus that change it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data import Choices
from explorer.data.catalog import SAMPLES
from explorer.render.names import short
from explorer.render.style import listed
from explorer.ui import reading_notes
from explorer.ui.controls import menu
from explorer.ui.widgets import say
from explorer.workspace import reading_menus, tables
from explorer.workspace.opening import Opening
from explorer.workspace.options import Menu
from explorer.workspace.session import Session

MOST_NOTES_UNSCROLLED = 4


def how_it_was_read(session: Session) -> None:
    table, revise = session.table, partial(tables.revise, session)
    is_a_file = session.work.table.source not in SAMPLES and not session.work.table.blank_rows
    menus = reading_menus.for_table(table) if is_a_file else {}
    count = reading_notes.count(table)
    with st.container(key="notes"):
        if not menus and not count:
            return
        with st.expander("How the file was read", expanded=True, key="read_notes"):
            if menus:
                _menus(menus, table.choices, revise)
            if menus and table.non_ascii_words:
                words = listed([f"“{short(word, 24)}”" for word in table.non_ascii_words])
                say(f"This encoding gives {words}. If that looks wrong, choose another.", "small")
            if count:
                if count > MOST_NOTES_UNSCROLLED:
                    say(f"There are {count} notes. Scroll for the rest.", "small")
                height: Any = 140 if count > MOST_NOTES_UNSCROLLED else "content"
                with st.container(gap="xxsmall", height=height, border=False):
                    reading_notes.show(table, revise)


def refused_file(session: Session, file: Opening) -> None:
    def try_again(choices: Choices) -> None:
        st.session_state.new_table = file.again(choices)

    say(f"Say how to read {short(file.title, 60)}. It opens as soon as it makes a table.", "heading")
    _menus(reading_menus.for_refused_file(file), file.choices, try_again)
    lines = {"Row": list(file.top_lines), "Text": list(file.top_lines.values())}
    config = {"Row": st.column_config.Column(width=50), "Text": st.column_config.Column(width=900)}
    st.dataframe(lines, hide_index=True, column_config=config, alt="The file's first lines")


def _menus(menus: Mapping[str, Menu], choices: Choices, revise: Callable[[Choices], None]) -> None:
    def choose(name: str, value: Any) -> None:
        revise(replace(choices, **{name: value}))

    with st.container(horizontal=True):
        for name, offered in menus.items():
            menu(offered.label, name, offered.choices, getattr(choices, name), partial(choose, name))
