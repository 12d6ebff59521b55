"""A node's name that outlives regrowing: the branches taken from the root."""

from collections.abc import Iterable
from typing import Any

from explorer.core.cells import spell

Step = tuple[str, str | None]  # An attribute with its value, "left", "right", or None for missing.
Path = tuple[Step, ...]


def spelled(path: Iterable[tuple[Any, Any]]) -> Path:
    """A path that may hold numbers or booleans, as text."""
    return tuple((str(attribute), None if value is None else spell(value)) for attribute, value in path)
