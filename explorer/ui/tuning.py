"""Settings of the server's own process that shorten every click and keep its memory low."""

import gc
import socket
from contextlib import suppress
from functools import cache

import streamlit as st

from explorer.workspace import memory

# Python's usual 700 has a class of 30 stopped by a full collection every few seconds.
NEW_OBJECTS_BEFORE_COLLECTING = 5_000


@cache
def tune_once() -> None:
    send_without_delay(st.get_option("server.port"))
    memory.use_one_allocator()
    gc.freeze()  # The modules never become garbage, so no collection need look through them.
    gc.set_threshold(NEW_OBJECTS_BEFORE_COLLECTING)


def send_without_delay(port: int) -> None:
    """Turn off Nagle's algorithm, which can hold back the end of an answer for 40 ms.

    Streamlit leaves it on and does not hand out its sockets, so they are found among Python's objects.
    Later connections inherit the setting from the socket that listens.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket and found.family in (socket.AF_INET, socket.AF_INET6):
            with suppress(OSError):  # It may have been closed.
                if found.getsockname()[1] == port:
                    found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
