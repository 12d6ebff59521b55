"""Answer clicks one at a time, in the order in which they came.

Python runs one thread at a time, so four clicks that share the processor all take four times as long.
In a queue only the last does.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.06  # Seconds. A page that takes longer goes on beside the next click.


class _Turn:
    def __init__(self) -> None:
        self.begun, self.ended, self.deadline = threading.Event(), threading.Event(), 0.0

    def wait_until_over(self) -> None:
        self.begun.wait()
        self.ended.wait(self.deadline - time.monotonic())


_last: _Turn | None = None
_joining = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    global _last
    turn = _Turn()
    with _joining:
        before, _last = _last, turn
    if before:
        before.wait_until_over()
    turn.deadline = time.monotonic() + LONGEST_TURN
    turn.begun.set()
    try:
        yield
    finally:
        turn.ended.set()
