"""The impurity of a node, or the gain of a split, from counts that the visitor types."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.core import CRITERIA
from explorer.core.lessons.typed_counts import TypedCounts, parse_counts
from explorer.render.charts import curves
from explorer.render.style import Style
from explorer.render.text import calculator_text
from explorer.ui.controls import part_option
from explorer.ui.widgets import chart, say, sums
from explorer.workspace.entropy_work import NODE_EXAMPLE, SPLIT_EXAMPLE
from explorer.workspace.session import Session


def show(session: Session) -> None:
    work = session.work.calculator
    criterion = CRITERIA[work.criterion]
    left, right = st.columns([60, 40], gap="medium")
    with left, st.container(key="calculator"):
        _controls(session)
        try:
            typed = parse_counts(work.counts.splitlines(), work.as_labels)
        except ValueError as error:
            say(str(error), "problem")
            return
        style = replace(session.lesson_style(), measure=criterion.measure).with_classes(typed.classes)
        if typed.is_split:
            sums(calculator_text.split_working(typed, style, criterion.by_ratio))
        else:
            sums(calculator_text.node_working(typed, style))
            if criterion.by_ratio:
                say("Only a split has a gain ratio. Type a line for each of its branches.", "note")
    with right:
        _curve(typed, style)


def _controls(session: Session) -> None:
    def fill(example: str) -> None:
        session.change_part("calculator", counts=example, as_labels=False)

    part_option(session, "calculator", "counts", widget=st.text_area, placeholder="9 5, or red red blue")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Work it out", type="primary")
        buttons = partial(st.segmented_control, required=True, label_visibility="collapsed")
        part_option(session, "calculator", "criterion", widget=buttons)
    with st.container(horizontal=True, vertical_alignment="center"):
        part_option(session, "calculator", "as_labels", widget=st.checkbox)
        st.button("Example node", type="tertiary", on_click=fill, args=(NODE_EXAMPLE,))
        st.button("Example split", type="tertiary", on_click=fill, args=(SPLIT_EXAMPLE,))


def _curve(typed: TypedCounts, style: Style) -> None:
    split = typed.as_split(style.measure) if typed.is_split else None
    chart(curves.node_curve(typed.total(style.measure), split, style), "typed")
