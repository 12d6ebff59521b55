"""The first screen: one sentence, the tree, the gain bars and the curve or the rows."""

from functools import partial

import streamlit as st

from explorer.render.charts import bars, node_charts
from explorer.ui import outcomes, viewer
from explorer.ui.controls import control, edition, menu, renew
from explorer.ui.widgets import chart, literal, say
from explorer.workspace import regions
from explorer.workspace.scene import Scene
from explorer.workspace.session import Session
from explorer.workspace.stepping import Stepper

from . import scatter, toolbar
from .shared import rows_table

MAX_GUESS_BUTTONS = 12
FEW_BARS = 4  # So few need less height, which leaves more for the chart below.


def show(scene: Scene) -> None:
    left, right = st.columns([62, 38])
    with left:
        viewer.stepping(scene.session, "tree")
    with right, st.container(key="node_panels"):
        toolbar.show(scene.session)
        _size(scene.session)
        if scene.hidden:
            _ask_for_a_guess(scene)
        else:
            _bars(scene)
            _curve_or_rows(scene)


def _size(session: Session) -> None:
    def choose(size: str) -> None:
        session.choose_size(size)
        st.session_state.sidebar_is_stale = True  # It lists the settings in force.

    with st.container(key="tree_size", horizontal=True, vertical_alignment="center", gap="xsmall"):
        say("Tree size")
        outcomes.size_buttons(session, "Size", ("full", "cv"), choose, label_visibility="collapsed")


def _ask_for_a_guess(scene: Scene) -> None:
    names = [
        candidate.attribute for candidate in scene.explanation.candidates if candidate.status != "one_value"
    ]
    session = scene.session

    def guess(name: str | None) -> None:
        renew("guess")  # So that this answer cannot be taken for the next question's.
        session.move(session.stepper().guess(name))

    say("Pick an attribute", "heading")
    with st.container(key="guesses", gap="xsmall", horizontal=True, vertical_alignment="bottom"):
        if len(names) > MAX_GUESS_BUTTONS:
            control(st.selectbox, "Your guess", "guess", None, guess, options=names)
        else:
            for name in names:
                st.button(
                    literal(name, names), key=f"guess {name}", on_click=guess, args=(name,), type="primary"
                )
        st.button("Show the answer", on_click=guess, args=(None,))
    rows_table(scene, height=404, only=names)


def _bars(scene: Scene) -> None:
    explanation, style = scene.explanation, scene.style
    if not explanation.candidates:
        say("There is no other column to ask about.", "note")
        return
    if explanation.impurity == 0:
        say("These rows are pure, so no attribute can gain anything.", "note")
        return
    say(bars.bars_title(explanation, style), "heading")

    def picked(bar: dict[str, int]) -> None:
        names = dict(enumerate(candidate.attribute for candidate in explanation.candidates))
        scene.move(Stepper.select_attribute, names.get(int(bar["column"])))
        renew("bars")

    figure = bars.gain_bars(explanation, scene.candidate, style, edition("bars"))
    with st.container(key="few_bars" if len(scene.tree.columns) <= FEW_BARS else "many_bars"):
        chart(figure, "bars", picked)


def _curve_or_rows(scene: Scene) -> None:
    if scene.session.work.panel == "rows" and regions.possible_axes(scene.tree):
        plot = regions.plot(scene)
        _heading(scene, plot.title)
        scatter.show(scene, plot)
    else:
        title, figure = node_charts.impurity_chart(scene.explanation, scene.split_on_show, scene.style)
        _heading(scene, title)
        chart(figure, "spread" if scene.tree.regression else "curve")


def _heading(scene: Scene, title: str) -> None:
    session = scene.session
    with st.container(key="panel_heading", horizontal=True, vertical_alignment="center", gap="xsmall"):
        say(title, "heading")
        if regions.possible_axes(scene.tree):
            menu(
                "Show",
                "panel",
                {"curve": "Spread" if scene.tree.regression else "Curve", "rows": "Rows"},
                session.work.panel,
                lambda panel: session.change(panel=panel),
                partial(st.segmented_control, required=True, label_visibility="collapsed"),
            )
