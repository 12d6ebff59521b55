"""What every page is drawn within: a place for progress, and one for problems."""

from collections.abc import Callable

import streamlit as st

from explorer.core import GrowError
from explorer.data import DataError
from explorer.render.names import short
from explorer.workspace.error_log import OUT_OF_MEMORY_MESSAGE, log_failure
from explorer.workspace.session import Session
from explorer.workspace.turns import in_turn

from . import downloads, leaving, storage
from .controls import note_delivery
from .state import current_session, showing_progress
from .widgets import page_path, say


def stage(
    draw: Callable[[Session], None], alone: bool = False, reads_files: bool = False, needs_table: bool = True
) -> None:
    """Draw a page. One that can rerun `alone`, without the sidebar, is quicker.

    Only the page that `reads_files` needs no link to itself beside a refusal.
    """

    @in_turn()
    def staged() -> None:
        session = current_session()
        with showing_progress("page"):
            problem_box = st.container(key="problem", horizontal=True, vertical_alignment="center")
            try:
                if session.is_ready or not needs_table:
                    draw(session)
                else:
                    ask_for_the_file(session)
            except (GrowError, DataError) as error:
                say(str(error), "problem")
            except MemoryError as error:
                log_failure("A page ran out of memory.", error)
                say(OUT_OF_MEMORY_MESSAGE, "problem")
            downloads.build_requested_files(session)
            with problem_box:
                _show_problem(session, reads_files)
        storage.mount_writer(session)
        downloads.deliver_files(session)
        leaving.watch()
        note_delivery()

    (st.fragment(staged) if alone else staged)()


def _show_problem(session: Session, reads_files: bool) -> None:
    if session.problem:
        say(session.problem, "problem")
        if session.refused and not reads_files:
            st.page_link(page_path("Data"), label="Say how to read it")
        st.button("Dismiss", on_click=session.dismiss_problem, type="tertiary")


def ask_for_the_file(session: Session) -> None:
    say(f"Upload {short(session.work.table.title, 60)} again to go on.", "lead")
    say("Your edits, splits and settings are saved, but this browser does not hold the file itself.")
