"""How wide text will be, with no font at hand. The viewer narrows any line that comes out wider."""

import textwrap
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

# Arial's letters, in hundredths of the font's size.
_WIDTHS = {
    letter: width
    for width, letters in {
        23: "ijl'|",
        28: " ft.,:;!/\\[]I·",
        34: 'r-()`{}"“”',
        50: "ckszvxyJ",
        56: "abdeghnopqu0123456789?_#$L",
        59: "<>=≤+−~",
        68: "ABEFKPSTVXYZ&",
        73: "CDHNRUw",
        78: "GOQ",
        84: "mM",
        100: "W%@…→",
    }.items()
    for letter in letters
}
BOLD_FACTOR = 1.08


class Font(NamedTuple):
    size: int  # In pixels.
    bold: bool = False

    @property
    def line_height(self) -> int:
        return self.size + 3

    def width(self, text: str) -> float:
        return sum(map(_letter_width, text)) * self.size / 100 * (BOLD_FACTOR if self.bold else 1)

    def widest(self, lines: list[str]) -> float:
        return max(map(self.width, lines), default=0)


TITLE, LABEL, CAPTION = Font(15, bold=True), Font(13), Font(12)


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 105 if unicodedata.east_asian_width(letter) in "WF" else _WIDTHS.get(letter, 64)


def fitted(worded: Callable[[int], str], font: Font, width: float, most_lines: int) -> list[str]:
    """Lines of at most this width. `worded` gives the text cut to about a number of letters."""
    for letters in (60, 48, 40, 32, 26, 21, 17, 14, 11, 8, 6):
        text = worded(letters)
        lines = wrapped(text, font, width)
        if len(lines) <= most_lines:
            break
    return lines


def wrapped(text: str, font: Font, width: float) -> list[str]:
    """Break at spaces and underscores, and within a word only if it is wider than a line."""
    if font.width(text) <= width:
        return [text]
    # A line may end after an underscore, as it may after a hyphen.
    breakable = text.replace("_", "_\u200b ")
    letters = int(len(text) * width / font.width(text)) + 4
    while True:
        lines = [
            line.replace("\u200b ", "").replace("\u200b", "") for line in textwrap.wrap(breakable, letters)
        ]
        letters -= 1
        if font.widest(lines) <= width or not letters:
            return lines
