"""Editing a table's rows and its columns' roles."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data import Table
from explorer.data.kinds import KINDS
from explorer.render.style import plural
from explorer.ui.controls import clearable, control, current, renew, while_current
from explorer.ui.widgets import column_keys, say
from explorer.workspace import tables
from explorer.workspace.editing import EditorPage, RowSort, page_count, rows_per_page
from explorer.workspace.session import Session

from .levels import show_level_menus


@dataclass
class _OpenEditor:
    """It stays open through its own changes, to keep its cursor. Any other change opens a new one."""

    page: EditorPage
    view: tuple[int, RowSort]  # The page's number, and the order.
    table: Table | None


def rows(session: Session) -> None:
    table = session.table
    number = min(session.work.table.page, page_count(table))
    with st.container(horizontal=True, vertical_alignment="center"):
        _sorting(session)
        if page_count(table) > 1:
            size = rows_per_page(table)
            control(
                st.selectbox,
                "Rows shown",
                "page",
                number,
                lambda number: session.change_table(page=number),
                options=range(1, page_count(table) + 1),
                # The box knows a choice by its label, so that must not change as rows come and go.
                format_func=lambda number: f"From row {(number - 1) * size + 1:,}",
                label_visibility="collapsed",
                width=170,
            )
        say(
            f"{plural(len(table.frame), 'row')}. Double-click a cell to edit it, "
            "add a row at the bottom, or tick rows to delete them."
        )
    _editor(session, table, number)


def _sorting(session: Session) -> None:
    """The grid itself would sort one page, and as text."""
    sort, names = session.work.table.sort, session.columns.names

    def sort_by(**changes: Any) -> None:
        session.change_table(sort=replace(sort, **changes), page=1)

    column = sort.column if sort.column in names else None
    box = partial(st.selectbox, placeholder="Sort by…", label_visibility="collapsed", width=170)
    clearable(box, "Sort by", "sort", column, lambda name: sort_by(column=name), options=names)
    if column is not None:
        control(st.toggle, "Reversed", "reversed", sort.descending, lambda on: sort_by(descending=on))


def _editor(session: Session, table: Table, number: int) -> None:
    editor: _OpenEditor | None = st.session_state.get("editor")
    on_screen = current("rows") in st.session_state
    view = number, session.work.table.sort
    if not (editor and on_screen and editor.table is table and editor.view == view):
        editor = st.session_state.editor = _OpenEditor(EditorPage.of(table, *view), view, table)
        renew("rows")
    key, names = current("rows"), column_keys(editor.page.text.columns)

    def edited() -> None:
        if session.table is not editor.table:
            return  # This report is about an earlier table.
        edits = editor.page.edits_after(st.session_state[key], names)
        tables.revise(session, replace(table.choices, edits=edits))
        editor.table = None if session.problem else session.table  # If refused, show the rows as they are.

    st.data_editor(
        editor.page.text.set_axis(list(names), axis=1),
        key=key,
        on_change=while_current("rows", edited),
        num_rows="dynamic",
        column_config={key: st.column_config.TextColumn(name) for key, name in names.items()},
        placeholder="",
        alt="The table's rows",
    )


def columns(session: Session) -> None:
    recipe, names = session.recipe(), session.columns.names
    roles = session.columns.identifiers | {
        recipe.count or "": "the count column",
        recipe.target: "the target",
    }
    used = set(recipe.columns)
    overview = session.columns.overview.assign(
        Used=[name in used for name in names], Note=[roles.get(name, "") for name in names]
    )
    table, key = session.table, current("columns")

    def edited() -> None:
        if session.table is not table:
            return  # This report is about an earlier table.
        for place, cells in st.session_state[key]["edited_rows"].items():
            name = names[int(place)]
            if "Used" in cells and name not in (recipe.target, recipe.count):
                session.use_columns([name], bool(cells["Used"]))
            if cells.get("Kind"):
                tables.set_kind(session, name, cells["Kind"])
        renew("columns")

    show_level_menus(session)
    say("Change a kind, or untick a column to keep it out of the tree.")
    st.data_editor(
        overview,
        key=key,
        on_change=while_current("columns", edited),
        hide_index=True,
        height="content",
        disabled=["Column", "Distinct", "Missing", "Note"],
        column_config={
            "Column": st.column_config.TextColumn(width=320),
            "Note": st.column_config.TextColumn(width=260),
            "Kind": st.column_config.SelectboxColumn(options=KINDS, required=True),
        },
        alt="The table's columns",
    )
