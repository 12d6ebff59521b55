"""Long jobs leave the server's process while it has other visitors to answer.

Python runs one thread at a time, so a long job in the server would slow everyone's clicks. A worker is a
process of lower priority that does one job at a time. Each has a pool to itself, so that its death costs
only that job.
"""

import gc
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress

from explorer.core import GrowError
from explorer.data import DataError

from . import in_a_worker
from .error_log import log_failure
from .results import busy

MOST_WORKERS = 6  # More than a small server has cores, so that a short job need not wait for a long one.
IDLE_SECONDS = 60

visitors: set[str] = set()  # Those who are connected. The page keeps this up to date.

_places = threading.Semaphore(MOST_WORKERS)
_idle: dict[_Worker, threading.Timer] = {}  # Each with the timer that will end it.
_idle_lock = threading.Lock()


class WorkerStopped(GrowError, DataError):
    """It is shown wherever the job's own errors would be."""


def run[Result](job: Callable[[], Result], is_long: bool = True) -> Result:
    """The job's result, or its error. A long job and its result must both be fit to pickle."""
    if not is_long or len(visitors) < 2:
        return job()
    with ExitStack() as held:
        with busy("Waiting for the server"):
            held.enter_context(_places)
        worker = _idle_worker() or _Worker()
        held.callback(_put_back, worker)
        try:
            return worker.do(job)
        except BrokenProcessPool as error:
            log_failure("A worker process ended during a job.", error)
            raise WorkerStopped(
                "The server could not finish this, perhaps for lack of memory. Try again, or use fewer rows."
            ) from error


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._news, self._reporter = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            1, context, initializer=in_a_worker.begin, initargs=(self._reporter,)
        )
        self.is_free = True

    def do[Result](self, job: Callable[[], Result]) -> Result:
        self.is_free = False  # It stays so if the visitor moves on, which raises an error in a report.
        future = self._pool.submit(in_a_worker.do, job)
        future.add_done_callback(self._end_the_news)
        self._show_progress()
        with suppress(BrokenProcessPool):
            self._pool.submit(gc.collect)  # Cycles may hold the visitor's table.
            self.is_free = True
        return future.result()

    def is_alive(self) -> bool:
        try:
            self._pool.submit(os.getpid).result()
        except BrokenProcessPool:
            return False
        return True

    def end(self) -> None:
        """A job that is still running stops at its next report, as that can no longer be sent."""
        self._news.close()
        self._pool.shutdown(wait=False)

    def _show_progress(self) -> None:
        news: tuple[str, float] | None = ("Working", 0.0)
        while news:
            label = news[0]
            with busy(label) as report:
                while news and news[0] == label:
                    report(news[1])
                    news = self._news.recv()

    def _end_the_news(self, _: object) -> None:
        with suppress(OSError):  # Nobody may be listening any more.
            self._reporter.send(None)


def _idle_worker() -> _Worker | None:
    """The one that worked last, so that the others can end."""
    while True:
        with _idle_lock:
            if not _idle:
                return None
            worker, timer = _idle.popitem()
        timer.cancel()
        if worker.is_alive():
            return worker
        worker.end()


def _put_back(worker: _Worker) -> None:
    if not worker.is_free:
        worker.end()
        return
    timer = threading.Timer(IDLE_SECONDS, _end_if_idle, [worker])
    timer.daemon = True
    with _idle_lock:
        _idle[worker] = timer
    timer.start()


def _end_if_idle(worker: _Worker) -> None:
    with _idle_lock:
        if _idle.pop(worker, None):
            worker.end()
