"""Check my number."""

from functools import partial

import streamlit as st

from explorer.render.text import feedback
from explorer.ui.controls import control, menu
from explorer.ui.widgets import say
from explorer.workspace import checking
from explorer.workspace.scene import Scene

from .shared import pick_attribute


def show(scene: Scene) -> None:
    say(scene.place, "heading")
    check, labels = checking.current(scene), feedback.quantities(scene.explanation, scene.style)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        menu(
            "I worked out the",
            f"quantity {list(labels.values())}",
            labels,
            check.quantity,
            partial(checking.choose_quantity, scene),
            st.segmented_control,
            required=True,
        )
        if check.quantity != "impurity":
            pick_attribute(scene)
        typed = partial(checking.type_answer, scene)
        control(st.text_input, "My answer", "answer", check.answer, typed, width=180, autocomplete="off")
        st.button("Check", type="primary")
    if reply := checking.reply(scene):
        say(" ".join([reply.verdict, *reply.notes]), "good" if reply.accepted else "problem")
