"""The Test page's choice of rows to test on, and its second files."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.data import Choices, Table
from explorer.render.style import plural
from explorer.ui import reading_notes
from explorer.ui.controls import control, file_box, menu, option
from explorer.ui.widgets import literal, say
from explorer.workspace import tables
from explorer.workspace.options import TEST_METHODS, TrialOptions
from explorer.workspace.record import FileUse
from explorer.workspace.second_files import (
    about_seen_rows,
    about_unseen_values,
    describe_unknown_classes,
    find_test_file_problem,
)
from explorer.workspace.session import Session
from explorer.workspace.trials import Trial, resolve_test_method


def choose(session: Session, beside: Callable[[], None] | None = None) -> Trial | None:
    """None while a test file is awaited. `beside` draws a tab's own controls on the same line."""

    def changed(options: TrialOptions) -> None:
        session.change(trial=options)

    grown, options = session.grown(), session.work.trial
    method = resolve_test_method(options, session.table)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        buttons = partial(st.segmented_control, required=True)
        menu(
            "Test on",
            "method",
            TEST_METHODS,
            method,
            lambda new: session.change_part("trial", method=new),
            buttons,
        )
        if method != "file":
            option(options, "folds" if method == "folds" else "percent", changed, width=150)
            option(options, "seed", changed, width=150)
        file = second_file(session, "test", "A file with the same columns") if method == "file" else None
        if beside:
            beside()
    if method != "file":
        return Trial.of(options, session.table)
    if not file:
        return None
    if problem := grown.unpruned.results.of(find_test_file_problem, grown.unpruned, file):
        say(problem, "problem")
        return None
    for describe in (about_seen_rows, describe_unknown_classes):
        if note := grown.unpruned.results.of(describe, grown.unpruned, file):
            say(note, "problem")
    warn_of_unseen_values(session, file)
    return Trial.of(options, session.table, file)


def warn_of_unseen_values(session: Session, file: Table) -> None:
    grown = session.grown()
    if note := grown.results.of(about_unseen_values, grown.tree, file):
        say(note, "note")


def second_file(session: Session, use: FileUse, label: str) -> Table | None:
    """A second file, read as the table was. It stays with its table across pages."""
    file = session.work.table.files.get(use)
    if file is None:
        file_box(label, f"{use}_file", partial(tables.attach_file, session, use))
        return None
    st.button(f"Remove {literal(file.name)}", on_click=tables.remove_file, args=(session, use))
    table, revise = session.shelf.second_table(file, session.table), partial(tables.revise_file, session, use)
    if len(table.sheets) > 1:
        control(
            st.selectbox,
            "Sheet",
            f"{use}_sheet",
            table.sheet,
            lambda sheet: revise(Choices(sheet=sheet)),
            options=table.sheets,
            width=180,
        )
    if count := reading_notes.count(table):
        with st.popover(plural(count, "note"), key=f"{use}_notes"):
            reading_notes.show(table, revise)
    return table
