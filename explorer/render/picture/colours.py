"""The colour and shape that stand for a class, and the colour scale of a numeric target."""

from dataclasses import dataclass

import numpy as np

from explorer.core import Node
from explorer.core.measures import Array
from explorer.render.style import MUTED, Style

# From low to high. It rises in lightness, and all of it shows on both white and black.
SCALE = ("#5A4FCF", "#2D8BC4", "#2BB38A", "#A9CC3E", "#F2C230")
SHADES = 17
MAX_STRIPES = 8

# Each is about 10 pixels across, around the origin.
SHAPES = (
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-5.5l5.7 10h-11.4z",
    "m0-5.8l5.8 5.8l-5.8 5.8l-5.8-5.8z",
    "m0 5.5l5.7-10h-11.4z",
    "m-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
)


def _shades() -> list[str]:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in SCALE])
    places = np.linspace(0, len(SCALE) - 1, SHADES)
    channels = [np.interp(places, range(len(SCALE)), channel).round() for channel in stops.T]
    return [f"#{bytes(map(int, colour)).hex()}" for colour in zip(*channels, strict=True)]


SHADE_COLOURS = _shades()


@dataclass(frozen=True)
class Colours:
    style: Style
    low: float = 0  # The ends of the scale, in regression.
    high: float = 1

    @classmethod
    def for_values(cls, style: Style, values: Array) -> Colours:
        """A few extreme values would leave all the others one colour, so they share the ends."""
        low, high = np.quantile(values, [0.05, 0.95], method="nearest")
        return cls(style, low, high) if low < high else cls(style, values.min(), values.max())

    def place(self, value: float) -> float:
        """From 0 to 1 along the scale."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1) if self.low < self.high else 0.5

    def of_value(self, value: float) -> str:
        return SHADE_COLOURS[round(self.place(value) * (SHADES - 1))]

    def of_answer(self, node: Node) -> str:
        return self.of_value(node.mean) if node.tree.regression else self.style.colour(node.label)

    def shape(self, label: int) -> str:
        return SHAPES[self.style.place_of(label) % len(SHAPES)]

    def largest_classes(self, counts: Array) -> list[int]:
        """Those that get a colour of their own here, in the legend's order."""
        largest = (-counts).argsort(kind="stable")[:MAX_STRIPES].tolist()
        return sorted((label for label in largest if counts[label] > 0), key=self.style.place_of)

    def stripes(self, counts: Array) -> list[tuple[str, float]]:
        """Each colour with its rows. Small classes beyond the first few are one grey stripe."""
        stripes = [(self.style.colour(label), float(counts[label])) for label in self.largest_classes(counts)]
        if np.count_nonzero(counts > 0) > len(stripes):
            stripes.append((MUTED, float(counts.sum()) - sum(rows for _, rows in stripes)))
        return stripes

    def stripes_of(self, nodes: tuple[Node, ...]) -> list[tuple[str, float]]:
        """Of the rows of these nodes together. In regression there is one, in the colour of their mean."""
        if not nodes[0].tree.regression:
            return self.stripes(sum((node.counts for node in nodes[1:]), nodes[0].counts))
        rows = sum(node.rows for node in nodes)
        return [(self.of_value(sum(node.mean * node.rows for node in nodes) / rows), rows)]
