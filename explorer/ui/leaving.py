"""Gives a visitor's memory back once they have gone.

Streamlit drops a disconnected session only when some other visitor comes or goes, and leaves its cycles.
"""

import asyncio
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.workspace import memory, workers
from explorer.workspace.session import Session

# Streamlit can close a session only while it still counts as waiting for its visitor.
SECONDS_EARLY = 1


@dataclass
class _Visitor:
    session_id: str
    state: Any  # Streamlit's, for this session.
    closing: asyncio.TimerHandle | None = None


def watch() -> None:
    context = get_script_run_ctx()
    if context is None:
        return
    visitor = st.session_state.setdefault("visitor", _Visitor(context.session_id, context.session_state))
    _while_connected(visitor)


def _on_disconnection(visitor: _Visitor) -> None:
    workers.visitors.discard(visitor.session_id)
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:  # There is no server, as in a test.
        return
    if visitor.closing:
        visitor.closing.cancel()
    timeout = st.get_option("server.disconnectedSessionTTL")
    visitor.closing = loop.call_later(max(timeout - SECONDS_EARLY, 0), _close, visitor)


@st.cache_resource(scope="session", on_release=_on_disconnection, show_spinner=False)
def _while_connected(_visitor: _Visitor) -> _Visitor:
    workers.visitors.add(_visitor.session_id)
    return _visitor


def _close(visitor: _Visitor) -> None:
    server = runtime.get_instance()
    if server.is_active_session(visitor.session_id):
        return
    server.close_session(visitor.session_id)
    let_go(visitor.state)
    # Always, since a visitor who left during an upload may hold a large table that no record names.
    delay = max(SECONDS_EARLY, memory.get_seconds_until_due())
    asyncio.get_running_loop().call_later(delay, memory.give_back_if_due)


def let_go(state: Any) -> None:
    """Streamlit holds on to the last session until another visitor comes, and its callbacks hold ours."""
    for key, value in state.filtered_state.items():
        if isinstance(value, Session):
            vars(value).clear()
        del state[key]
