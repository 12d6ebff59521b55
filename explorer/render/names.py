"""Users' names, cut to fit and still told apart."""

from collections.abc import Iterable
from itertools import takewhile

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian, Hindi and emoji.


def short(text: str, width: int = 40, among: Iterable[str] = ()) -> str:
    """Printable, at most `width` long, and unlike the short form of any other name in `among`.

    >>> names = ["survey of 2025, northern schools, final", "survey of 2025, southern schools, final"]
    >>> short(names[0], 20), [short(name, 20, names) for name in names]
    ('survey of 202… final', ['survey…, northern s…', 'survey…, southern s…'])
    """
    cut = _without_middle(text, width)
    if cut == text:
        return text
    alike = [name for name in among if name[:1] == text[:1] and _without_middle(name, width) == cut]
    if len(alike) < 2 or text not in alike:
        return cut
    first_difference = _count_common_prefix(alike)
    excerpts = [_around(name, first_difference, width) for name in alike]
    if len(set(excerpts)) == len(alike):
        return excerpts[alike.index(text)]
    number = f" ({alike.index(text) + 1})"
    return _without_middle(text, width - len(number)) + number


def _count_common_prefix(names: list[str]) -> int:
    """The number of leading characters that all `names` share."""
    characters_by_index = zip(*names, strict=False)
    return len(list(takewhile(lambda characters: len(set(characters)) == 1, characters_by_index)))


def _without_middle(text: str, width: int) -> str:
    """Long names often differ only at the end, so that stays."""
    if len(text) > width:
        tail = width // 3
        text = f"{text[: width - tail - 1]}…{text[-tail:]}"
    return _printable(text)


def _around(text: str, place: int, width: int) -> str:
    head = width // 3
    start = max(place - 2, head)
    end = start + width - head - 2
    return _printable(f"{text[:head]}…{text[start:end]}{'…' if end < len(text) else ''}")


def _printable(text: str) -> str:
    if not text.isprintable():
        text = "".join(char if char.isprintable() or char in JOINERS else " " for char in text)
    return text if text.strip() else "(blank)"
