"""The tabs below the tree. Only the open one is worked out."""

import streamlit as st

from explorer.core import Candidate
from explorer.render.charts import line_charts
from explorer.render.text import arithmetic, thresholds
from explorer.ui.outcomes import pruning_decisions
from explorer.ui.tabbed import Tab, open_tab
from explorer.ui.widgets import asset, chart, grid, say, sums
from explorer.workspace.scene import Scene

from . import by_hand, checker, criteria, summary
from .shared import pick_attribute, rows_table

KEY = "tab"
OPEN_WHILE_GUESSING = ("summary", "check")  # The others would give the answer away.


def show(scene: Scene) -> None:
    tabs = [
        Tab("arithmetic", "Arithmetic", _arithmetic),
        Tab("rows", "Rows", rows_table),
        Tab("summary", "Summary", summary.show),
        Tab("criteria", "Compare criteria", criteria.show),
        Tab("by_hand", "Split it yourself", by_hand.show),
        Tab("check", "Check my number", checker.show),
    ]
    place, tab = open_tab(scene.session, tabs, KEY)
    with place:
        if scene.hidden and tab.id not in OPEN_WHILE_GUESSING:
            say("Pick an attribute above to see this.", "note")
        else:
            tab.draw(scene)
    with st.container(key="scrolling"):
        st.html(f"<script>{asset(__file__, 'scrolling.js')}</script>", unsafe_allow_javascript=True)


def open_summary() -> None:
    st.session_state[KEY] = "Summary"


def _arithmetic(scene: Scene) -> None:
    pruning_decisions(scene.grown.pruned.decision_at(scene.node, scene.style))
    say(scene.place, "heading")
    sums(arithmetic.node_arithmetic(scene.explanation.summary, scene.style))
    if not (candidate := pick_attribute(scene)):
        return
    sums(arithmetic.candidate_arithmetic(candidate, scene.style))
    if candidate.threshold is not None:
        say(f"The gain at each threshold on {scene.style.attribute(candidate.attribute)}", "heading")
        chart(scene.grown.results.of(line_charts.threshold_chart, candidate, scene.style), "thresholds")
        with st.expander("As a table", key="threshold_table", on_change="rerun") as box:
            if box.open:
                _threshold_table(scene, candidate)
        if scene.grown.recipe.algorithm == "id3":
            say(
                "Quinlan's ID3 takes only categories. Thresholds on numbers are the usual extension.", "small"
            )


def _threshold_table(scene: Scene, candidate: Candidate) -> None:
    rows, note = thresholds.threshold_table(candidate, scene.style)
    grid(rows, hide_index=True, width=460, alt="The gain at each threshold")
    if note:
        say(note, "small")
