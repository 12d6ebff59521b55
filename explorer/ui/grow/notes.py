"""What a visitor must know about the table before trusting the tree."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.render.text.score_sentences import describe_class_weights
from explorer.ui.widgets import literal, page_path, say
from explorer.workspace import notes, summary
from explorer.workspace.session import Session

from .tabs import open_summary


def show(session: Session) -> None:
    # Each note that appears resizes the tree, which asks for a new run. So the slow work is done first.
    of_the_columns, of_the_size = notes.about_the_columns(session), summary.describe_size(session)
    with st.container(key="notes"):
        if guess := notes.about_the_target(session):
            _guessed_target(session, guess)
        for note in of_the_columns:
            _note(note.text, note.action, partial(session.use_columns, note.columns, note.use))
        if of_the_size:
            _note(of_the_size, "See the summary", open_summary, key="to_summary")
        if text := describe_class_weights(session.grown().tree):
            say(text, "note")
        if text := notes.about_own_splits(session):
            _note(text, "Clear all", lambda: session.change_target_work(session.target_work.with_splits(())))
        if text := notes.about_the_rows(session):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                say(text, "small")
                st.page_link(page_path("Data"), label="Review on the Data page")
        if notes.offers_the_lesson(session):
            with st.container(key="lesson_offer"):
                st.page_link(page_path("Learn"), label="New to decision trees? Take the ten-minute lesson.")


def _guessed_target(session: Session, note: notes.TargetNote) -> None:
    def choose(name: str) -> None:
        session.choose_target(name)
        st.session_state.sidebar_is_stale = True  # It shows the target too.

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="guessed_target"):
        say(note.text, "note")
        st.button("Keep it", on_click=choose, args=(session.target,), type="primary")
        for name in note.others:
            label = literal(name, session.columns.names)
            st.button(label, key=f"predict {name}", on_click=choose, args=(name,))


def _note(text: str, action: str, act: Callable[[], None], key: str | None = None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        say(text, "note")
        st.button(action, on_click=act, key=key)
