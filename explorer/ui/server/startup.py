"""Work that runs once before the first request, under both `tree-explorer` and `streamlit run app.py`."""

import logging
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Thread

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.web.server import server_util

WILDCARD_ADDRESSES = ("", "0.0.0.0", "::")
# A session opens 4 to 10 file descriptors, and macOS allows 256 by default. Its hard limit is at least this.
OPEN_FILE_LIMIT = 10_240


@asynccontextmanager
async def prepare_server(_app: st.App) -> AsyncIterator[None]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    disable_address_lookups()
    raise_open_file_limit()
    MultiPartParser.spool_max_size = 0  # No limit. By default, an upload over 1 MB is buffered on disk.
    url = get_server_url()
    print(f"Decision Tree Explorer is running at {url}", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    yield


def disable_address_lookups() -> None:
    """Streamlit finds its own IP addresses through outside hosts, to print them and to check an Origin."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    net_util.get_internal_ip = lambda: None


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        limit = OPEN_FILE_LIMIT if hard_limit == resource.RLIM_INFINITY else min(OPEN_FILE_LIMIT, hard_limit)
        if soft_limit != resource.RLIM_INFINITY and soft_limit < limit:
            with suppress(ValueError, OSError):  # A sandbox may forbid it.
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard_limit))


def get_server_url() -> str:
    """On all interfaces it has this computer's name, so that links copied from the page work for others."""
    host = st.get_option("server.address") or ""
    if st.get_option("browser.serverAddress") != "localhost":
        host = st.get_option("browser.serverAddress")
    elif host in WILDCARD_ADDRESSES:
        host = socket.gethostname()
    return server_util.get_url(host)
