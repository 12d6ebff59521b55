"""The row above the bars: guessing and downloading."""

from functools import partial

import streamlit as st

from explorer.ui.controls import control
from explorer.ui.downloads import download_button
from explorer.ui.widgets import say
from explorer.workspace import downloads
from explorer.workspace.session import Session


def show(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        guessing = session.work.guess_first
        control(
            st.toggle,
            "Guess first",
            "guess_first",
            guessing,
            partial(_set_guess_first, session),
            width="stretch",
        )
        with st.popover("Download", key="download", on_change="rerun") as box:
            if box.open:
                _downloads(session)


def _set_guess_first(session: Session, on: bool) -> None:
    session.set_guess_first(on)
    st.session_state.sidebar_is_stale = True  # It shows the sample's lesson only when nobody is guessing.


def _downloads(session: Session) -> None:
    offer, render_slide = downloads.offer(session), partial(downloads.slide_on_screen, session)
    with st.container(gap="xxsmall", width=280):
        download_button("This step (PNG)", render_slide, "step.png", width="stretch")
        download_button("This step (SVG)", render_slide, "step.svg", width="stretch")
        for file in offer.files:
            build = partial(downloads.build_file, session.grown().tree, file)
            download_button(file.label, build, file.file_name, width="stretch")
        if offer.refusal:
            say(offer.refusal, "problem")
        for note in offer.notes:
            say(note, "small")
