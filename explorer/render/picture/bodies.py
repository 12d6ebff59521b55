"""The picture of a node's rows, inside its box. Places are in pixels from the box's top left corner."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from explorer.core import Threshold
from explorer.core.cells import LARGEST
from explorer.core.measures import Array
from explorer.core.tree.node_rows import NodeRows, RowFinder
from explorer.core.tree.regions import compute_finite_range, padded_span
from explorer.render.style import MUTED

from .boxes import BODY_HEIGHTS, DOT_PITCH, PADDING, Body, Box, dots_in_a_line
from .colours import SHAPES, Colours

BINS = 20
MAX_POINTS = 120


class Dot(NamedTuple):
    row: int
    x: float
    y: float
    colour: str
    shape: str
    size: float  # Below 1 for a fraction of a row.


class Block(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True)
class Marks:
    body: Body
    dots: list[Dot] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    points: dict[str, list[tuple[float, float]]] = field(default_factory=dict)  # By colour.
    cut: tuple[float, float, float] | None = None  # The threshold's x, and its line's top and bottom.


def marks_of(box: Box, body: Body, finder: RowFinder, colours: Colours) -> Marks:
    match body:
        case "dots":
            return Marks(body, dots=_dots(box, finder.rows(box.node), colours))
        case "bar":
            return Marks(body, blocks=_class_bar(box, colours))
        case "mean":
            return Marks(body, blocks=_mean_on_the_scale(box, colours))
        case "histogram":
            return _histogram(box, finder.rows(box.node), colours)
        case "scatter":
            return _scatter(box, finder.rows(box.node), colours)
    return Marks(body)


def _dots(box: Box, rows: NodeRows, colours: Colours) -> list[Dot]:
    regression, targets = rows.tree.regression, rows.targets.tolist()
    order = sorted(
        range(len(targets)), key=lambda n: targets[n] if regression else colours.style.place_of(targets[n])
    )
    lines = -(-len(order) // dots_in_a_line(box.width))
    across, dots = -(-len(order) // lines), []
    for place, row in enumerate(order):
        line, column = divmod(place, across)
        x = box.width / 2 + (column - (across - 1) / 2) * DOT_PITCH
        y = box.body_top + 1 + (line + 0.5) * DOT_PITCH
        colour = colours.of_value(targets[row]) if regression else colours.style.colour(targets[row])
        shape = SHAPES[0] if regression else colours.shape(targets[row])
        dots.append(Dot(int(rows.ids[row]), x, y, colour, shape, float(np.sqrt(rows.weights[row]))))
    return dots


def _bar_top(box: Box) -> float:
    return box.body_top + (box.body_height - BODY_HEIGHTS["bar"]) / 2 + 1


def _class_bar(box: Box, colours: Colours) -> list[Block]:
    x, room, blocks = float(PADDING), box.width - 2 * PADDING, []
    for colour, rows in colours.stripes(box.node.counts):
        blocks.append(Block(x, _bar_top(box), room * rows / box.node.rows, 9, colour))
        x += blocks[-1].width
    return blocks


def _mean_on_the_scale(box: Box, colours: Colours) -> list[Block]:
    """A marker on a line, so that colour is not the only cue."""
    room, mean = box.width - 2 * PADDING, box.node.mean
    marker = Block(PADDING + (room - 9) * colours.place(mean), _bar_top(box), 9, 9, colours.of_value(mean))
    return [Block(PADDING, _bar_top(box) + 4, room, 1, MUTED), marker]


def _known(box: Box, rows: NodeRows) -> tuple[Array, Array, float]:
    """Which rows have a value, where each lies from 0 to 1, and where the threshold does."""
    split = box.node.split
    assert isinstance(split, Threshold)
    values = np.append(rows.values(split.column), split.value)
    values = _clip_infinities(values) / 2  # Halved, so that the range of the largest floats is finite.
    known = ~np.isnan(values[:-1])
    low, high = np.nanmin(values), np.nanmax(values)
    positions = (values - low) / ((high - low) or 1)
    return known, positions[:-1][known], positions[-1]


def _clip_infinities(values: Array) -> Array:
    """Infinite values are drawn just outside the finite ones."""
    return np.where(
        np.abs(values) == LARGEST, values.clip(*padded_span(*compute_finite_range(values))), values
    )


def _histogram(box: Box, rows: NodeRows, colours: Colours) -> Marks:
    """The bins are counted outward from the threshold, so that none holds rows of both branches."""
    known, places, cut = _known(box, rows)
    steps = np.ceil((places - cut) * BINS).astype(int)  # Up to 0 on the left, and from 1 on the right.
    first = min(int(steps.min()), 0)
    bins, count = steps - first, max(int(steps.max()), 1) - first + 1
    labels, weights = rows.targets[known], rows.weights[known]
    totals = np.bincount(bins, weights, count)
    named = colours.largest_classes(box.node.counts)
    layers = [
        (colours.style.colour(label), np.bincount(bins, weights * (labels == label), count))
        for label in named
    ]
    layers.append((MUTED, np.bincount(bins, weights * ~np.isin(labels, named), count)))

    pitch, tallest = (box.width - 2 * PADDING) / count, box.body_height - 3
    floor = box.body_top + box.body_height - 2
    blocks, stacked = [], np.zeros(count)
    for colour, amounts in layers:
        heights = amounts * tallest / totals.max()
        stacked += heights
        for place in amounts.nonzero()[0]:
            blocks.append(
                Block(
                    PADDING + place * pitch + 0.3, floor - stacked[place], pitch - 0.6, heights[place], colour
                )
            )
    return Marks("histogram", blocks=blocks, cut=(PADDING + (1 - first) * pitch, box.body_top, floor + 1))


def _scatter(box: Box, rows: NodeRows, colours: Colours) -> Marks:
    """The target against the attribute. Of many rows, an even spread along the attribute is drawn."""
    known, places, cut = _known(box, rows)
    drawn = places.argsort()[
        np.linspace(0, len(places) - 1, min(len(places), MAX_POINTS)).round().astype(int)
    ]
    targets = rows.targets[known][drawn]
    heights = (targets - targets.min()) / (np.ptp(targets) or 1)
    left, room, floor = PADDING + 2, box.width - 2 * PADDING - 4, box.body_top + box.body_height - 3
    points = defaultdict(list)
    for place, height, target in zip(places[drawn].tolist(), heights.tolist(), targets.tolist(), strict=True):
        points[colours.of_value(target)].append((left + place * room, floor - height * (box.body_height - 6)))
    return Marks("scatter", points=dict(points), cut=(left + cut * room, box.body_top, floor + 2))
