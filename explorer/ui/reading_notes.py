"""What the reader changed in a file, each with a button to undo it."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from explorer.data import Change, Choices, Table

from .widgets import say

MAX_LISTED = 60


def _entries(table: Table) -> list[Change | str]:
    """In the order of the table's notes. An undone change comes first, as it is the visitor's own doing."""
    changes = {change.text: change for change in table.changes}
    undone: list[Change | str] = [change for change in table.changes if change.undone]
    return undone + [changes.get(note, note) for note in table.notes]


def count(table: Table) -> int:
    return len(_entries(table))


def show(table: Table, revise: Callable[[Choices], None]) -> None:
    entries = _entries(table)
    for entry in entries[:MAX_LISTED]:
        if isinstance(entry, Change):
            _change(entry, table.choices, revise)
        else:
            say(entry)
    if rest := [entry.text if isinstance(entry, Change) else entry for entry in entries[MAX_LISTED:]]:
        st.dataframe({"More notes": rest}, hide_index=True)


def _change(change: Change, choices: Choices, revise: Callable[[Choices], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        say(f"Undone: {change.text}" if change.undone else change.text)
        toggled = replace(choices, undone=choices.undone ^ {change.key})
        st.button(
            "Redo" if change.undone else "Undo", key=f"undo {change.key}", on_click=revise, args=(toggled,)
        )
