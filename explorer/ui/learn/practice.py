"""Practise: the student works out each node's figures and picks each split."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.core.lessons.fairness import contenders
from explorer.core.lessons.practice import Question
from explorer.render.markup import html_table
from explorer.render.text import exercise_text, practice_text
from explorer.ui import viewer
from explorer.ui.controls import option
from explorer.ui.widgets import asset, literal, say, sums
from explorer.workspace import practising
from explorer.workspace.practising import Practice, Response
from explorer.workspace.session import Session

PICTURE, RESPONSE, TYPED = "practice_tree", "practice response", "practice figure"


def show(session: Session) -> None:
    st.html(f"<style>{asset(__file__, 'exercises.css')}</style>")
    _toolbar(session)
    practice = Practice(session)
    question = practice.question
    with st.container(key="practice"):
        rows, task = st.columns([47, 53], gap="medium")
    with rows:
        _rows(practice)
    with task:
        with st.container(key="practice_task"):
            if question:
                _ask(practice, question)
            else:
                say(practice_text.closing(practice.tree, practice.work.slips, practice.work.shown), "lead")
                st.button(
                    "Try another table", type="primary", on_click=practising.next_table, args=(session,)
                )
        with st.container(key="practice_response"):
            _response(practice)
        with st.container(key="practice_growing" if question else "practice_finished"):
            _picture(practice)


def _toolbar(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="practice_toolbar"):
        say("Grow a tree by hand. Each figure is checked as you go.")
        with st.popover("Options"):
            for name in ("size", "method", "numeric", "seed"):
                option(session.work.practice, name, partial(practising.start, session))
        st.button("New table", on_click=practising.next_table, args=(session,))


def _rows(practice: Practice) -> None:
    rows, question = practice.rows, practice.question
    say(exercise_text.setting(practice.exercise))
    say(practice_text.place(question, practice.style) if question else "All the rows", "heading")
    sums(html_table(["Row", *rows.columns], [list(map(str, row)) for row in rows.itertuples()]))


def _ask(practice: Practice, question: Question) -> None:
    style = practice.style
    notes = [practice_text.found(settled, style) for settled in practice.settled_here]
    so_far = f" So far at this node: {', '.join(notes)}." if notes else ""
    say(f"Question {practice.work.done + 1}.{so_far}", "small")
    say(practice_text.prompt(question, style), "lead")
    say(practice_text.hint(question, style), "small")
    if question.kind == "choice":
        with st.container(horizontal=True, key="practice_choices"):
            for candidate in contenders(question.explanation):
                choose = partial(Practice.choose, attribute=candidate.attribute)
                st.button(literal(candidate.attribute), on_click=_move, args=(practice, choose))
        return
    form = st.form("practice_answer", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "My answer",
            key=TYPED,
            width=140,
            autocomplete="off",
            placeholder="My answer",
            label_visibility="collapsed",
        )
        st.form_submit_button("Check", type="primary", on_click=_move, args=(practice, _answer))
        st.form_submit_button("Show me", on_click=_move, args=(practice, Practice.give_up))


def _answer(practice: Practice) -> Response | None:
    return practice.answer(st.session_state.get(TYPED, ""))


def _move(practice: Practice, move: Callable[[Practice], Response | None]) -> None:
    # A second click may arrive after the first has moved the student on.
    if practice.work == practice.session.work.practice:
        st.session_state[RESPONSE] = move(practice)


def _response(practice: Practice) -> None:
    response: Response | None = st.session_state.get(RESPONSE)
    if response and response.to == replace(practice.work, opened=None):
        say(response.text, response.tone)
        if response.working:
            sums(response.working)


def _picture(practice: Practice) -> None:
    session = practice.session
    viewer.mount(
        session,
        PICTURE,
        partial(practice.picture, PICTURE),
        partial(practising.follow_click, session, PICTURE),
    )
