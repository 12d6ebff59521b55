"""Where Streamlit keeps a visitor's session, and how the page shows that it is busy."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st

from explorer.workspace.results import Report, progress_shown_by
from explorer.workspace.session import Session
from explorer.workspace.storage import Visit, start_visit

UNNOTICED = 0.5  # Seconds.


def current_session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session()
    return st.session_state.session


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = start_visit(current_session(), st.query_params.to_dict())
    return st.session_state.visit


def showing_progress(name: str) -> AbstractContextManager[None]:
    """Show slow work, once it has taken long enough to notice, in a place that moves nothing else."""
    place = st.container(key=f"progress_{name}").empty()

    @contextmanager
    def indicator(label: str) -> Iterator[Report]:
        start = time.monotonic()

        def report(done: float, *_: str) -> None:
            if time.monotonic() - start > UNNOTICED:
                place.progress(min(done, 1.0))

        with place, st.spinner(f"{label}…"):
            yield report
        place.empty()

    return progress_shown_by(indicator)
