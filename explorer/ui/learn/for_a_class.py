"""For a class: a different exercise for every student, in one download."""

import streamlit as st

from explorer.core import is_numeric
from explorer.render.names import short
from explorer.render.style import listed, plural
from explorer.ui.controls import part_option
from explorer.ui.downloads import build_requested_files, download_button
from explorer.ui.widgets import say
from explorer.workspace import packs
from explorer.workspace.session import Session

CONTENTS = """
**For the students**
- `sheet-01.html`: a table and the tasks, on one page.
- `all-sheets.html`: every sheet, to print in one go.
- `table-01.csv`: the same table, to upload here.

**For you**
- `key-01.html`: all the working, and the tree.
- `answers.html`: a line of answers for each student.
"""


def show(session: Session) -> None:
    say("Give every student their own exercise, each with exactly one right tree.", "lead")
    packs.ensure_random_seed(session)
    left, right = st.columns(2, gap="large")
    with left:
        _choices(session)
        _pack(session)
    with right:
        st.markdown(CONTENTS)
        say("Figures and thresholds follow Course conventions. No exercise has a tie to settle.", "small")
        say("The seed starts out random. It gives every answer key, so keep it to yourself.", "small")


def _choices(session: Session) -> None:
    with st.container(horizontal=True):
        part_option(session, "pack", "students")
        part_option(session, "pack", "seed")
    with st.container(horizontal=True):
        part_option(session, "pack", "size")
        part_option(session, "pack", "algorithm")
    part_option(session, "pack", "numeric")
    part_option(session, "pack", "source", widget=st.radio, horizontal=True)
    if session.work.pack.source == "table":
        title, target = short(session.work.table.title), short(session.target)
        say(f"Each student gets other rows of {title}, and predicts {target}.", "small")
        if not session.work.pack.numeric:
            _numbers_left_out(session)


def _numbers_left_out(session: Session) -> None:
    frame = session.table.frame
    if numbers := [short(name) for name in session.recipe().attributes if is_numeric(frame[name])]:
        say(f"Left out unless you turn on “A numeric column”: {listed(numbers)}.", "note")


def _pack(session: Session) -> None:
    """One button makes the pack and saves it, so that it is never of earlier choices."""

    def build_pack() -> bytes:
        if _get_current_pack(session) is None:
            st.session_state["exercise pack"] = packs.make(session)
        return st.session_state["exercise pack"].content

    if download_button("Download the pack (ZIP)", build_pack, "exercises.zip", type="primary"):
        build_requested_files(session)  # Now, so that this run shows the pack's note.
    if pack := _get_current_pack(session):
        say(f"The pack is ready, with {plural(session.work.pack.students, 'exercise')}.", "good")
        if pack.note:
            say(pack.note, "note")


def _get_current_pack(session: Session) -> packs.Pack | None:
    pack: packs.Pack | None = st.session_state.get("exercise pack")
    return pack if pack and pack.made_for == packs.wishes(session) else None
