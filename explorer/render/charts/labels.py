"""Place labels beside points on a small chart so that none prints over another."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from explorer.render.names import short
from explorer.render.picture.lettering import Font

# The smallest plot, in ems of Arial, which is a little wider than the page's font, and in heights of a line.
EMS, LINES = 18.5, 9
DOT = 0.5  # Half its width.

# Above, right, left, below, the corners, then further out.
SIDES = [(0, 1), (1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -2), (0, 2), (0, -3)]
BESIDE = [(1, 0), (-1, 0), (1, -1), (-1, -1), (0, -2), (0, -3), (0, -4)]


class Label(NamedTuple):
    text: str
    x: float  # From 0 to 1.
    y: float
    bold: bool = False
    point: tuple[float, float] | None = None  # What it names, once it has been placed too far off to tell.


def whole_words(name: str, width: int, among: Sequence[str]) -> str:
    """A long name's first words, unless another name starts with them too."""
    start = re.match(rf"(.{{{width // 2},{width - 1}}})[ _/-]", name)
    if len(name) > width and start and sum(other.startswith(start[1]) for other in among) == 1:
        return short(f"{start[1].rstrip(', ')}…", width)
    return short(name, width, among)


def place_labels(labels: list[Label], top: float) -> list[Label]:
    """Each label at its centre. Earlier ones get first choice, and one with no room is dropped."""
    taken = [(label.x * EMS, label.y / top * LINES, DOT) for label in labels]  # Centre and half-width.
    placed = []
    for label, (x, y, _) in zip(labels, taken[:], strict=True):
        half = Font(1, label.bold).width(label.text) / 2
        # A bold label names an upright bar, so it stands clear of it.
        for right, up in BESIDE if label.bold else SIDES:
            across = min(max(x + right * (half + DOT + 0.15), half), EMS - half)
            if label.bold and up > -2 and abs(across - x) < half:
                continue
            high = min(max(y + up * 1.05, 0.6), LINES - 0.4)
            if all(abs(across - a) > half + width + 0.1 or abs(high - b) >= 0.95 for a, b, width in taken):
                taken.append((across, high, half))
                point = (label.x, label.y) if abs(up) > 1 else None
                placed.append(label._replace(x=across / EMS, y=high / LINES * top, point=point))
                break
    return placed
