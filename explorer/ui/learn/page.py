"""The Learn page: the lesson, and exercises."""

import streamlit as st

from explorer.ui import sidebar
from explorer.ui.learn import for_a_class, lesson, practice
from explorer.ui.stage import ask_for_the_file, stage
from explorer.ui.tabbed import Tab, draw_tabs
from explorer.workspace.session import Session


def practise(session: Session) -> None:
    with st.sidebar:
        sidebar.conventions(session)
    practice.show(session)


def set_exercises(session: Session) -> None:
    needs_table = session.work.pack.source == "table"
    with st.sidebar:
        if needs_table:
            sidebar.table_and_target(session)
        sidebar.conventions(session)
    if session.is_ready or not needs_table:
        for_a_class.show(session)
    else:
        ask_for_the_file(session)


TABS = [
    Tab("lesson", "Lesson", lesson.show),
    Tab("practise", "Practise", practise),
    Tab("class", "For a class", set_exercises),
]


def page(session: Session) -> None:
    draw_tabs(session, TABS, "learn_tab")


stage(page, needs_table=False)
