"""Working things out once, and saying so while it takes time."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

Report = Callable[..., None]  # Hears the share done.
Indicator = Callable[[str], AbstractContextManager[Report]]


class Results:
    """Caches that belong to one object of one visitor, and go when it does."""

    def __init__(self) -> None:
        self._cached = cache(lambda function, keep: lru_cache(keep)(function))

    def of[Result](self, function: Callable[..., Result], *arguments: Hashable, keep: int = 1) -> Result:
        return self._cached(function, keep)(*arguments)


@contextmanager
def _unseen(label: str) -> Iterator[Report]:
    yield lambda *progress: None


_indicator: ContextVar[Indicator] = ContextVar("indicator", default=_unseen)


def busy(label: str) -> AbstractContextManager[Report]:
    """Wrap slow work in this, and the page can show its progress."""
    return _indicator.get()(label)


@contextmanager
def progress_shown_by(indicator: Indicator) -> Iterator[None]:
    token = _indicator.set(indicator)
    try:
        yield
    finally:
        _indicator.reset(token)
