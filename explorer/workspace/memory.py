"""Hand freed memory back to the system."""

import ctypes
import gc
import platform
import sys
import time

import pyarrow as pa

from . import workers

# Of a visitor's files. A collection stops every visitor for a moment, so small ones wait for Python's own.
BYTES_WORTH_GIVING_BACK = 500_000
IS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
MOST_TIME_SPENT = 0.01  # The share of its time for which a server with several visitors stops to tidy.

_not_before = 0.0


def use_one_allocator() -> None:
    """Arrow's own allocator gives back only what the asking thread has freed. glibc's gives back all."""
    if IS_GLIBC:
        pa.set_memory_pool(pa.system_memory_pool())


def give_back() -> None:
    """Cycles hold tables and trees, and allocators keep what is freed for themselves unless asked."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if IS_GLIBC:
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def get_seconds_until_due() -> float:
    """How long `give_back_if_due` may still do nothing."""
    return max(_not_before - time.monotonic(), 0)


def give_back_if_due() -> None:
    """What is passed over now goes with the next collection."""
    global _not_before
    start = time.monotonic()
    if len(workers.visitors) > 1 and start < _not_before:
        return
    give_back()
    _not_before = start + (time.monotonic() - start) / MOST_TIME_SPENT
