"""Widgets that several of Grow's panels show."""

import streamlit as st

from explorer.core import Candidate
from explorer.ui.controls import control
from explorer.ui.widgets import grid, say
from explorer.workspace.scene import Scene
from explorer.workspace.stepping import Stepper


def pick_attribute(scene: Scene) -> Candidate | None:
    """A select box that does what a click on a bar does."""
    if candidate := scene.candidate:
        control(
            st.selectbox,
            "Attribute",
            "attribute",
            candidate.attribute,
            lambda name: scene.move(Stepper.select_attribute, name),
            options=[other.attribute for other in scene.explanation.candidates],
            width=260,
        )
    return candidate


def rows_table(scene: Scene, height: int | None = None, only: list[str] | None = None) -> None:
    """`only` names the attributes that there is room for, in place of all of them and the rows' numbers."""
    heading, shown = scene.rows(only)
    say(heading, "heading")
    grid(
        shown,
        pinned=1,
        hide_index=only is not None,
        height=height or ("auto" if len(shown) > 20 else "content"),
        row_height=26 if height else None,
        alt="The rows at this node",
    )
