"""The lesson: a few words and one thing to do, beside the real tree and charts."""

from typing import Any

import streamlit as st

from explorer.render.charts import bars, node_charts
from explorer.render.markup import macros
from explorer.render.text.glossary import GLOSSARY
from explorer.ui import viewer
from explorer.ui.widgets import asset, chart, grid, page_path, say
from explorer.workspace.lesson import SCENES, Lesson, Shown, Stage
from explorer.workspace.session import Session


def show(session: Session) -> None:
    if "lesson_stage" not in st.session_state:
        st.session_state.lesson_stage = Stage()
    lesson = Lesson(session, st.session_state.lesson_stage)
    st.html(f"<style>{asset(__file__, 'lesson.css')}</style>")
    text = lesson.scene.text
    # The style sheet sets the picture beside the words or, on a phone, between them.
    with st.container(key="lesson_scene"):
        with st.container(key="lesson_story", gap="xsmall"):
            say(f"{lesson.number} of {len(SCENES)}: {text.title}", "lead heading")
            say(text.story)
            say(text.task, "heading")
        with st.container(key="lesson_picture"):
            _picture(lesson.stage, lesson.shown)
        with st.container(key="lesson_task", gap="xsmall"):
            _answers(lesson)
            _ways_on(lesson)
    with st.expander("Glossary", key="glossary", on_change="rerun") as box:
        if box.open:
            terms = sorted(GLOSSARY, key=lambda term: term.name.casefold())
            st.html(macros("glossary.html").glossary(terms))


def _answers(lesson: Lesson) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for place, answer in enumerate(lesson.scene.choices):
            kind: Any = "primary" if answer == lesson.answer else "secondary"
            st.button(
                answer, key=f"answer {lesson.number} {place}", on_click=lesson.give, args=(answer,), type=kind
            )
    with st.container(key="lesson_reply"):
        if reply := lesson.shown.reply:
            say(reply.text, {True: "good", False: "problem", None: "note"}[reply.is_right])


def _ways_on(lesson: Lesson) -> None:
    number, reply = lesson.number, lesson.shown.reply
    is_done = reply is not None and reply.is_right is not False
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", on_click=lesson.go_to, args=(number - 1,), disabled=number == 1)
        if number < len(SCENES):
            kind: Any = "primary" if is_done else "secondary"
            st.button("Next", key="lesson_next", on_click=lesson.go_to, args=(number + 1,), type=kind)
        else:
            st.button(
                "Practise", on_click=lesson.session.open_tab, args=("learn_tab", "practise"), type="primary"
            )
            st.page_link(page_path("Grow"), label="Grow a tree of your own")


def _picture(stage: Stage, shown: Shown) -> None:
    is_shared = shown.tree and (shown.rows is not None or shown.bars_of)
    if shown.tree:
        with st.container(key="lesson_short" if is_shared else "lesson_tall"):
            viewer.finished(stage, shown.tree, "lesson_tree", shown.lit)
    if shown.rows is not None:
        grid(shown.rows, height="content", row_height=28, alt="The days")
    if node := shown.bars_of:
        explanation, style = node.explain(), stage.style(node.tree)
        say("The gain of each question, in bits", "heading")
        chart(bars.gain_bars(explanation, explanation.chosen, style), "lesson_bars")
    if node := shown.curve_of:
        _, curve = node_charts.impurity_chart(node.explain(), None, stage.style(node.tree))
        chart(curve, "lesson_curve")
