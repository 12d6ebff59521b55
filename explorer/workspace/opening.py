"""A file that is being read. It has a thread of its own, so a click on the page does not start it again."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property

from explorer.data import Choices, Table
from explorer.data.formats import top_lines
from explorer.data.table import NO_CHOICES

from .files import read_table
from .results import Report

SECONDS_BETWEEN_REPORTS = 0.2


class Opening:
    def __init__(self, title: str, content: bytes, choices: Choices = NO_CHOICES) -> None:
        self.title, self.content, self.choices = title, content, choices
        self._done = 0.0
        pool = ThreadPoolExecutor(1)
        self._reading = pool.submit(read_table, content, choices, self._hear)
        pool.shutdown(wait=False)

    def table(self, report: Report) -> Table:
        """Waits for it. Raises DataError."""
        while not wait([self._reading], SECONDS_BETWEEN_REPORTS).done:
            report(self._done)
        return self._reading.result()

    def again(self, choices: Choices) -> Opening:
        return Opening(self.title, self.content, choices)

    @cached_property
    def top_lines(self) -> dict[int, str]:
        return top_lines(self.content, self.choices.encoding)

    @property
    def is_text(self) -> bool:
        return bool(self.top_lines)

    def _hear(self, done: float, _: str) -> None:
        self._done = done
