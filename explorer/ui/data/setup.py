"""Choices about a table as a whole."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.kinds import values_kind
from explorer.render.names import short
from explorer.render.style import listed
from explorer.ui.controls import clearable, control
from explorer.ui.downloads import download_button
from explorer.ui.widgets import say
from explorer.workspace import tables, versions
from explorer.workspace.session import Session


def toolbar(session: Session) -> None:
    work, table, columns = session.work.table, session.table, session.columns
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(table.sheets) > 1:
            open_sheet = partial(tables.open_sheet, session)
            control(st.selectbox, "Sheet", "sheet", table.sheet, open_sheet, options=table.sheets, width=200)
        clearable(
            st.selectbox,
            "Count column: how many rows each line stands for",
            "count",
            columns.count(work),
            lambda name: session.change_table(count=name),
            options=columns.possible_counts(work),
            placeholder="None",
            width=330,
        )
        st.space("stretch")
        st.button(
            "Undo my edits",
            on_click=tables.revise,
            args=(session, replace(table.choices, edits=versions.get_initial_edits(work))),
            disabled=not versions.is_edited(work),
        )
        download_button("Download CSV", partial(_as_uploaded, session), "table.csv")
        _new_empty_table(session)
    with st.container(key="kinds_note"):
        ordered = [str(name) for name, values in table.frame.items() if values_kind(values) == "ordered"]
        if names := listed([short(name, among=columns.names) for name in ordered]):
            say(f"A CSV file keeps no order of levels, so order {names} again after you upload it.", "small")
        elif table.choices.kinds:
            say(
                "Download CSV keeps a changed kind as a prefix of the name, such as D# for a category.",
                "small",
            )


def _as_uploaded(session: Session) -> bytes:
    table = session.table
    return table.to_csv(table.read_as.separator, table.read_as.decimal_mark)


def _new_empty_table(session: Session) -> None:
    def start() -> None:
        st.session_state.new_empty = False
        tables.start_empty(session, st.session_state.empty_names)

    with st.popover("New empty table", key="new_empty", on_change="rerun"), st.form("empty", border=False):
        st.text_input("Column names, with the target last", "a, b, class", key="empty_names")
        st.form_submit_button("Start", type="primary", on_click=start)
