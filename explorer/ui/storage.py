"""The two hidden components, both running storage.js, through which the browser saves a visitor's work."""

from typing import Any

import pyarrow as pa
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.workspace import room, storage
from explorer.workspace.session import Session

from .controls import discard_callbacks, renew
from .downloads import discard_downloads
from .state import current_visit
from .widgets import mount_script

# Keys of the session state that may hold rows of a table.
TABLE_STATE_KEYS = ("pasted", "editor", "exercise pack")


def handle_pending_message(session: Session) -> None:
    """Not in the component's callback, where the progress of reading could not be shown."""
    if "storage message" in st.session_state:
        visit = current_visit()
        deletion_id = visit.deletion_id
        storage.handle_message(session, visit, st.session_state["storage message"])
        del st.session_state["storage message"]
        if visit.deletion_id != deletion_id:
            discard_table_state()


def discard_table_state() -> None:
    """After a deletion, release the copies of tables that widgets, callbacks and downloads hold."""
    renew("upload")
    discard_callbacks()
    discard_downloads()
    for key in TABLE_STATE_KEYS:
        st.session_state.pop(key, None)
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def mount_channel() -> None:
    """It carries the browser's messages. It is outside every fragment, so that a new session hears it too."""

    def store_message() -> None:
        st.session_state["storage message"] = st.session_state.channel.get("message")

    visit = current_visit()
    visit.full_run_count += 1
    data = {
        "visit": visit.token,
        "run": visit.full_run_count,
        "isWaiting": visit.is_waiting,
        "isRestored": visit.is_restored,
        "batchCount": visit.batch_count,
    }
    mount_script("storage", "channel", data=data, on_message_change=store_message)


def mount_writer(session: Session) -> None:
    """It carries the work to save. It is inside the page's fragment, so that it hears of every step."""
    room.make_room(session)
    update = storage.build_update(session, current_visit())
    mount_script("storage", "writer", data=update | {"files": _to_arrow(update["files"])})


def _to_arrow(files: dict[str, bytes]) -> pa.Table | list[Any]:
    """Streamlit would pass over JSON three times, and delay all other visitors."""
    if not files:
        return []
    return pa.table({"name": list(files), "content": pa.chunked_array(map(_wrap_as_array, files.values()))})


def _wrap_as_array(text: bytes) -> pa.Array:
    """A string array of one element, without copying `text`."""
    offsets = pa.array([0, len(text)], pa.int32())
    return pa.StringArray.from_buffers(1, offsets.buffers()[1], pa.py_buffer(text))
