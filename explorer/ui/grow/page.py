"""The Grow page: the tree, step by step, beside the numbers that chose each split."""

import streamlit as st

from explorer.ui.grow import notes, panels, tabs
from explorer.ui.stage import stage
from explorer.workspace.scene import Scene
from explorer.workspace.session import Session


def page(session: Session) -> None:
    if st.session_state.pop("sidebar_is_stale", False):
        st.rerun()
    scene = Scene.of(session)
    notes.show(session)
    panels.show(scene)
    tabs.show(scene)


stage(page, alone=True)
