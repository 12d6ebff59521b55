"""Split it yourself."""

import streamlit as st

from explorer.core import Column, Split
from explorer.core.scales import LevelScale
from explorer.render.text.fit import beside_greedy_table
from explorer.ui.controls import while_current
from explorer.ui.widgets import say, sums
from explorer.workspace.scene import Scene
from explorer.workspace.typed_values import parse_threshold

from .shared import pick_attribute


def show(scene: Scene) -> None:
    session, path = scene.session, scene.node.path
    say(f"{scene.place}: make your own choice, and the rest grows greedily.", "heading")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        candidate = pick_attribute(scene)
        box = f"own_threshold {path} {candidate.attribute} {candidate.threshold}" if candidate else ""
        if candidate and candidate.threshold is not None:
            _show_threshold_input(candidate.column, candidate.threshold, box)

        def split() -> None:
            if candidate is None:
                return
            threshold, objection = parse_threshold(session.table, candidate, st.session_state.get(box))
            if not objection:
                session.split_by_hand(path, Split(candidate.attribute, threshold))

        can_split = candidate is not None and candidate.status != "one_value"
        st.button(
            "Split here", type="primary", on_click=while_current("split here", split), disabled=not can_split
        )
        st.button(
            "Make it a leaf",
            on_click=session.split_by_hand,
            args=(path, Split()),
            disabled=scene.node.is_leaf,
        )
        st.button(
            "Undo",
            on_click=lambda: session.change_target_work(session.target_work.undone()),
            disabled=len(session.target_work.history) == 1,
        )
    if candidate and (objection := parse_threshold(session.table, candidate, st.session_state.get(box))[1]):
        say(objection, "problem")
    if scene.grown.recipe.splits:
        sums(beside_greedy_table(scene.tree, scene.grown.greedy))


def _show_threshold_input(column: Column, threshold: float, key: str) -> None:
    if isinstance(column.scale, LevelScale):
        st.selectbox("Threshold", column.scale.level_names, int(threshold), key=key, width=180)
    elif column.scale:
        st.text_input("Threshold", column.scale.format(threshold), key=key, width=180)
    else:
        st.number_input("Threshold", value=threshold, format="%g", step=1.0, key=key, width=180)
