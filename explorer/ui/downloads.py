"""The button behind every download.

A click is an ordinary widget event, so it reaches the server with every earlier change. The file is built
at the end of that run, from the data that the run showed, and downloads.js fetches it.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.core import GrowError
from explorer.data import DataError
from explorer.workspace.error_log import OUT_OF_MEMORY_MESSAGE, log_failure
from explorer.workspace.results import busy
from explorer.workspace.session import Session

from .controls import while_current
from .server.downloads import enqueue_download, get_download_queue
from .widgets import mount_script

type FileBuilder = Callable[[], str | bytes]

FAILURE_MESSAGE = "The server could not make this file. Its log has the details."
INTERRUPTED_MESSAGE = "The download was interrupted. Try again."


def download_button(label: str, build: FileBuilder, file_name: str, **options: Any) -> bool:
    """Returns whether the file is requested. For a `file_name` that ends in .png, `build` returns SVG."""
    requests, key = _get_requests(), f"download {file_name}"

    def add_request() -> None:
        requests[file_name] = build

    st.button(label, key=key, on_click=while_current(key, add_request), **options)
    if file_name in requests:
        add_request()  # The click may have come with changes that the previous run's `build` lacks.
    return file_name in requests


def build_requested_files(session: Session) -> None:
    """A request is removed only when it is complete, so a run that is interrupted does not lose it."""
    requests = _get_requests()
    for file_name, build in list(requests.items()):
        with busy("Preparing the download"):
            try:
                content = build()
                enqueue_download(file_name, content.encode() if isinstance(content, str) else content)
            except (GrowError, DataError) as error:
                session.problem = str(error)
            except Exception as error:
                log_failure("Building a download failed.", error)
                session.problem = OUT_OF_MEMORY_MESSAGE if isinstance(error, MemoryError) else FAILURE_MESSAGE
            del requests[file_name]


def deliver_files(session: Session) -> None:
    def report_failure() -> None:
        session.problem = INTERRUPTED_MESSAGE

    if queue := list(get_download_queue()):
        files = [{"url": download.url, "name": download.file_name} for download in queue]
        mount_script("downloads", data=files, on_failure_change=report_failure)


def discard_downloads() -> None:
    _get_requests().clear()
    get_download_queue().clear()


def _get_requests() -> dict[str, FileBuilder]:
    return st.session_state.setdefault("download requests", {})
