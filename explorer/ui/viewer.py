"""The tree viewer as a Streamlit component."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from explorer.core import Node, Tree
from explorer.render.picture.frames import assets
from explorer.workspace import pictures, viewer_messages
from explorer.workspace.session import Session

from .controls import while_current
from .widgets import asset


def stepping(session: Session, key: str) -> None:
    """The visitor's tree at the present step, with the step's sentence and the buttons that move it."""
    data = partial(pictures.stepping_data, session, key)
    mount(session, key, data, partial(viewer_messages.receive, session, key))


def finished(session: Session, tree: Tree, key: str, lit: Sequence[Node] = ()) -> None:
    """A whole tree, in which a click only opens what is folded."""
    data = partial(pictures.finished_data, session, tree, key, lit)
    mount(session, key, data, partial(viewer_messages.receive, session, key, tree=tree))


def mount(
    session: Session, key: str, data: Callable[[], dict[str, Any]], receive: Callable[[Any], None]
) -> None:
    """`data` is called once the pane's size is known, and `receive` is given the viewer's messages."""
    # Read on every run, as a callback is lost if its run is cut short, and the viewer would wait for ever.
    viewer_messages.set_pane(session, key, st.session_state.get(key, {}).get("pane"))
    parts: dict[str, Any] = dict(assets())
    for kind in ("css", "js"):  # Each is followed by what joins it to Streamlit.
        parts[kind] += asset(__file__, f"viewer.{kind}")
    component = st.components.v2.component("tree_viewer", **parts)
    component(
        key=key,
        data=data(),
        on_pane_change=lambda: None,  # It declares the value.
        on_message_change=while_current(key, lambda: receive(st.session_state[key].get("message"))),
    )
