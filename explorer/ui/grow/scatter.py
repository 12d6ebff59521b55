"""The rows, cut up by the tree, with the choice of axes."""

import streamlit as st

from explorer.render.charts.scatter import Axes
from explorer.render.names import short
from explorer.ui.controls import menu
from explorer.ui.widgets import chart, say
from explorer.workspace import regions
from explorer.workspace.scene import Scene

THE_TARGET = "(the target)"


def show(scene: Scene, plot: regions.Plot) -> None:
    session, axes = scene.session, plot.axes
    chart(plot.chart, "rows")
    with st.container(key="scatter_caption"):
        say(plot.caption, "small")
    with st.container(key="scatter_tools", horizontal=True, gap="xsmall"):
        with st.popover("Axes"), st.container(horizontal=True, gap="xsmall"):
            _choose_axes(scene, axes)
        if regions.other_columns(session, axes):
            label = "Grow on just this column" if axes.up is None else "Grow on just these two"
            st.button(label, on_click=regions.grow_on, args=(session, axes))
        if regions.is_narrowed(session):
            st.button("Bring the other columns back", on_click=regions.restore_columns, args=(session,))


def _choose_axes(scene: Scene, axes: Axes) -> None:
    def set_across(name: str) -> None:
        up = axes.across if name == axes.up else axes.up  # Choosing the other axis's column swaps the two.
        regions.choose_axes(scene.session, Axes(name, up))

    def set_up(name: str | None) -> None:
        regions.choose_axes(scene.session, Axes(axes.across, name))

    possible = regions.possible_axes(scene.tree)
    names = {name: short(name, 60, possible) for name in possible}
    others = {name: label for name, label in names.items() if name != axes.across}
    menu("Across", "across", names, axes.across, set_across, width=170)
    menu("Up", "up", {**others, None: THE_TARGET}, axes.up, set_up, width=170)
