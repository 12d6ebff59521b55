"""What runs in a worker. It imports little, so that the priority is lowered before the slow imports."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .results import Report, progress_shown_by

LOWEST_PRIORITY = 19

_reporter: Any = None


def begin(reporter: Any) -> None:
    global _reporter
    _reporter = reporter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is meant for the server.
    if hasattr(os, "nice"):
        os.nice(LOWEST_PRIORITY)
    if sys.platform == "linux":  # Here it can also give up its core the moment that the server wants it.
        with suppress(OSError):  # Some containers do not allow it.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """A server that is killed cannot tell its workers to end."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def do[Result](job: Callable[[], Result]) -> Result:
    with progress_shown_by(_reported):
        return job()


@contextmanager
def _reported(label: str) -> Iterator[Report]:
    def report(done: float, *_: str) -> None:
        _reporter.send((label, done))

    report(0.0)
    yield report
