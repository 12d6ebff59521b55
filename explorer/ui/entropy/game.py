"""Twenty questions."""

from collections.abc import Callable

import streamlit as st

from explorer.render.charts import question_charts
from explorer.render.text import question_text
from explorer.ui.controls import control, option, part_option
from explorer.ui.widgets import chart, say, sums
from explorer.workspace.entropy_work import MAX_QUESTION, GameWork
from explorer.workspace.session import Session


def play(session: Session) -> None:
    if not session.work.game.games_started:
        _start(session, session.work.game.size)
    game, style = session.work.game.state, session.lesson_style()
    with st.container(key="sentence"):
        say(question_text.state_of_play(game, style), "lead")
    _controls(session)
    left, right = st.columns([45, 55], gap="medium")
    with left:
        if not game.over:
            say("What each question is worth. Click a bar to ask it.", "heading")
            bars = question_charts.question_gains(game, style, session.work.game.games_started)
            chart(bars, "questions", lambda bar: _ask(session, bar["k"]))
    with right, st.container(key="turns"):
        if game.asked:
            sums(question_text.turns_table(game, style))
    _folded_comparison(session)


def _folded_comparison(session: Session) -> None:
    def fold(label: str, value: bool, key: str, on_change: Callable[[], None]) -> None:
        box = st.expander(label, expanded=value, key=key, on_change=on_change)
        if value:
            with box:
                _why_halving(session)

    shown = session.work.halving.shown
    control(
        fold, "Why halving wins", "why halving", shown, lambda new: session.change_part("halving", shown=new)
    )


def _start(session: Session, size: int) -> None:
    session.change(game=session.work.game.restarted(size))


def _ask(session: Session, k: int | None) -> None:
    if k is not None:
        session.change(game=session.work.game.after_asking(k))


def _controls(session: Session) -> None:
    game = session.work.game.state
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form = st.form("ask", clear_on_submit=True, border=False, width="content")
        with form, st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input(
                "Is it bigger than…",
                -MAX_QUESTION,
                MAX_QUESTION,
                None,
                key="k",
                width=190,
                placeholder="Type a number",
            )
            st.form_submit_button(
                "Ask", type="primary", disabled=game.over, on_click=lambda: _ask(session, st.session_state.k)
            )
        st.space("stretch")
        option(GameWork(game.size), "size", lambda new: _start(session, new.size), width=170)
        st.button("New game", on_click=_start, args=(session, game.size))


def _why_halving(session: Session) -> None:
    work, style = session.work.halving, session.lesson_style()
    if work != work.within_the_cells():
        session.change(halving=(work := work.within_the_cells()))
    size, step, cells, secret = work.numbers, work.creep, work.cells, work.secret
    left, right = st.columns(2, gap="large")
    with left:
        say("Halving against creeping upward", "heading")
        with st.container(horizontal=True):
            part_option(session, "halving", "numbers")
            part_option(session, "halving", "creep")
        chart(question_charts.strategies(size, step), "strategies")
        sums(question_text.strategies_table(size, step))
        say("Doubling n costs halving one more question. It costs creeping about twice as many.")
    with right:
        say("Where to cut a row of cells with one True", "heading")
        with st.container(horizontal=True):
            part_option(session, "halving", "cells")
            part_option(session, "halving", "secret", max_value=cells - 1)
        chart(question_charts.one_hot(cells, secret, style), "one_hot")
        say(question_text.best_cuts_sentence(cells, secret))
        table = question_text.cuts_table(cells, secret, style)
        st.dataframe(table, hide_index=True, alt="The entropy left by each cut")
