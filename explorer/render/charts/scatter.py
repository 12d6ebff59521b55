"""The rows over one or two numeric columns, and the regions into which the tree has cut them so far."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import altair as alt
import numpy as np

from explorer.core import Node, Threshold, Tree
from explorer.core.cells import LARGEST
from explorer.core.tree.node_rows import NodeRows
from explorer.core.tree.outline import answer_text
from explorer.core.tree.regions import Partition, Span, padded_span
from explorer.render.names import short
from explorer.render.picture.colours import SHAPES, Colours
from explorer.render.style import ACCENT, MUTED

from .base import (
    INK,
    NO_PADDING,
    PANEL_TEXT,
    Chart,
    Spec,
    as_title,
    finish,
    marks,
    marks_table,
    number_axis,
    own_colour,
)
from .labels import whole_words
from .ordered_axes import Ticks, build_axis_options, compute_ticks

MAX_DOTS = 1000
MAX_NAMED_LANES = 6
HATCHES = 22  # Along one side of the plot.
TINT = 0.2


class Axes(NamedTuple):
    """With no column going up, the target does: its value, or a lane for each class."""

    across: str
    up: str | None

    @property
    def names(self) -> list[str]:
        return [self.across] if self.up is None else [self.across, self.up]


@dataclass(frozen=True, eq=False)
class Dots:
    marks: list[Spec]
    lacking: float  # The rows that have no place, for want of a value.
    sampled: bool
    weighted: bool


def dots(rows: NodeRows, axes: Axes, colours: Colours) -> Dots:
    """A seeded choice of the rows, shuffled so that no class is always on top."""
    tree, targets, weights = rows.tree, rows.targets, rows.weights
    random = np.random.default_rng(0)
    x = rows.values(tree.column(axes.across))
    if axes.up is not None:
        y = rows.values(tree.column(axes.up))
    elif tree.regression:
        y = targets
    else:
        lanes = np.array([colours.style.place_of(label) for label in range(len(tree.classes))])
        y = lanes[targets] + random.uniform(0.1, 0.65, len(targets))
    placed = (np.abs(x) < LARGEST) & (np.abs(y) < LARGEST)  # Neither missing nor infinite.
    shown = random.permutation(placed.nonzero()[0])[:MAX_DOTS]
    # Vega scales a shape by half the root of its size, so these run from 5 to 10 pixels across.
    usual_size = np.clip(25 / math.sqrt(max(len(shown), 1)), 1, 4)
    shares = weights[shown] / weights[shown].max(initial=0)
    weighted = bool((shares < 1 - 1e-9).any())
    sizes = np.maximum(2 * usual_size * shares, 0.4) if weighted else usual_size * shares
    drawn = [
        {"kind": "row", "x": x[row], "y": y[row], "size": size, **_look(tree, targets[row], colours)}
        for row, size in zip(shown, sizes, strict=True)
    ]
    return Dots(drawn, float(weights[~placed].sum()), len(shown) < int(placed.sum()), weighted)


def _look(tree: Tree, target: float, colours: Colours) -> Spec:
    if tree.regression:
        return {"colour": colours.of_value(target), "shape": SHAPES[0]}
    return {"colour": colours.style.colour(int(target)), "shape": colours.shape(int(target))}


def target_span(rows: NodeRows) -> Span:
    """The height of the plot when the target goes up."""
    if rows.tree.regression:
        return padded_span(rows.targets.min(), rows.targets.max())
    return Span(0, len(rows.tree.classes))


@dataclass(frozen=True)
class Scatter:
    parts: Partition
    axes: Axes
    colours: Colours
    target_span: Span

    def chart(self, rows: Dots, selected: Node, latest: Node | None) -> Chart:
        """Its spec depends only on the axes, so a step redraws the marks and no more."""
        tree, parts, style = selected.tree, self.parts, self.colours.style
        unfinished = [*parts.split_elsewhere, *parts.left_out]
        regions = [*parts.whole, *unfinished]
        frame = self._corners(parts.top)
        drawn = [{"kind": "frame", **frame}, *map(self._region, regions), *rows.marks]
        drawn += [line for node in unfinished for line in _hatching(self._corners(node), frame)]
        drawn += [line for node in parts.cut for line in self._cut(node, node == latest)]
        drawn.append({"kind": "selected", **self._corners(selected)})
        lanes = self.axes.up is None and not tree.regression
        if lanes:
            drawn += self._lane_names(frame["x"])
        elif self.axes.up is None:
            drawn += map(self._step, regions)
        across = style.attribute(self.axes.across, 30)
        up = short(tree.target, 22) if self.axes.up is None else style.attribute(self.axes.up, 22)
        table = marks_table(drawn, "kind colour shape text", "x x2 y y2 size")
        description = f"The rows by {across} and {up}, with the regions that the tree has cut"
        x_ticks = compute_ticks(tree.column(self.axes.across), frame["x"], frame["x2"])
        y_ticks = compute_ticks(tree.column(self.axes.up), frame["y"], frame["y2"]) if self.axes.up else ()
        return Chart(_spec(across, up, lanes, x_ticks, y_ticks), table, description)

    def _corners(self, node: Node) -> Spec:
        box = self.parts.boxes[node]
        across, up = box[self.axes.across], self.target_span if self.axes.up is None else box[self.axes.up]
        return {"x": across.low, "x2": across.high, "y": up.low, "y2": up.high}

    def _region(self, node: Node) -> Spec:
        look = {"colour": self.colours.of_answer(node), "text": short(answer_text(node))}
        return {"kind": "region", **self._corners(node), **look}

    def _step(self, node: Node) -> Spec:
        return {"kind": "step", **self._corners(node), "y": node.mean, "y2": node.mean}

    def _cut(self, node: Node, latest: bool) -> list[Spec]:
        """A split that only sets missing values apart has no line."""
        if not isinstance(node.split, Threshold):
            return []
        ends = ("x", "x2") if node.attribute == self.axes.across else ("y", "y2")
        corners = self._corners(node)
        position = node.split.value if node.split.value > -LARGEST else corners[ends[0]]
        line = corners | dict.fromkeys(ends, position)
        return [{"kind": "latest" if latest else "cut", **line}]

    def _lane_names(self, left: float) -> list[Spec]:
        style = self.colours.style
        if len(style.classes) > MAX_NAMED_LANES:
            return []
        return [
            {
                "kind": "lane",
                "x": left,
                "y": style.place_of(label) + 1,
                "text": whole_words(name, 24, style.classes),
            }
            for label, name in enumerate(style.classes)
        ]


def _hatching(box: Spec, frame: Spec) -> list[Spec]:
    """Diagonals across a box. In shares of the plot's sides, each is the line up = across + offset."""
    width, height = frame["x2"] - frame["x"] or 1, frame["y2"] - frame["y"] or 1
    left, right = ((box[side] - frame["x"]) / width for side in ("x", "x2"))
    bottom, top = ((box[side] - frame["y"]) / height for side in ("y", "y2"))
    crossing = range(math.floor((bottom - right) * HATCHES) + 1, math.ceil((top - left) * HATCHES))
    through_the_middle = (bottom + top - left - right) / 2
    lines = []
    for offset in [line / HATCHES for line in crossing] or [through_the_middle]:
        start, end = max(left, bottom - offset), min(right, top - offset)
        lines.append(
            {
                "kind": "hatch",
                "x": frame["x"] + start * width,
                "x2": frame["x"] + end * width,
                "y": frame["y"] + (start + offset) * height,
                "y2": frame["y"] + (end + offset) * height,
            }
        )
    return lines


@lru_cache(maxsize=64)
def _spec(across: str, up: str, lanes: bool, x_ticks: Ticks, y_ticks: Ticks) -> Spec:
    scale = alt.Scale(zero=False, nice=False)
    across_axis = number_axis(
        grid=False,
        ticks=True,
        labelBound=True,
        titleLimit=alt.ExprRef("textSize * 17"),
        **build_axis_options(x_ticks),
    )
    up_axis = number_axis(
        grid=False,
        labels=not lanes,
        ticks=not lanes,
        titleLimit=alt.ExprRef("textSize * 12"),
        **build_axis_options(y_ticks) | {"labelFlush": False},
    )
    x = alt.X("x:Q", title=as_title(across), scale=scale, axis=across_axis)
    y = alt.Y("y:Q", title=as_title(up), scale=scale, axis=up_axis)

    def spanning(kind: str) -> alt.Chart:
        return marks(kind).encode(x, y, x2="x2:Q", y2="y2:Q")

    size = alt.ExprRef("datum.size * pow(textSize / 14, 2)")
    return finish(
        spanning("frame").mark_rect(filled=False, stroke=MUTED, strokeWidth=0.5, aria=False),
        spanning("region")
        .mark_rect(opacity=TINT, aria=False)
        .encode(own_colour(), tooltip=alt.Tooltip("text:N", title="Answer")),
        spanning("hatch").mark_rule(color=MUTED, strokeWidth=1, opacity=0.6, aria=False),
        marks("row")
        .mark_point(filled=True, size=size, opacity=0.85, aria=False)
        .encode(x, y, own_colour(), alt.Shape("shape:N", scale=None)),
        spanning("cut").mark_rule(color=INK, strokeWidth=1, opacity=0.6, aria=False),
        spanning("step").mark_rule(color=INK, strokeWidth=3, aria=False),
        spanning("selected").mark_rect(filled=False, stroke=ACCENT, strokeWidth=3, aria=False),
        spanning("latest").mark_rule(color=INK, strokeWidth=2.5, strokeDash=[6, 3], aria=False),
        marks("lane").mark_text(align="left", baseline="top", dx=5, dy=3).encode(x, y, text="text:N"),
        text_size=PANEL_TEXT,
        padding=NO_PADDING,
    )
