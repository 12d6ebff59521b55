"""One node's attributes under each criterion, side by side."""

import streamlit as st

from explorer.render.text import criteria_table
from explorer.ui.widgets import page_path, say, sums
from explorer.workspace.results import busy
from explorer.workspace.scene import Scene


def show(scene: Scene) -> None:
    if scene.tree.regression or not scene.explanation.candidates:
        say("There is only one way to score this node, so nothing to compare.", "note")
    else:
        with busy("Scoring by each criterion"):
            verdict, table = scene.grown.results.of(
                criteria_table.compare, scene.explanation, scene.style, scene.place
            )
        say(verdict, "heading")
        sums(table)
        say(
            "★ marks each column's best. These are plain scores, without C4.5's penalty or size rules.",
            "small",
        )
    if st.button("Compare the ID3, C4.5 and CART trees"):
        scene.session.open_tab("test_tab", "algorithms")
        st.switch_page(page_path("Test"))
