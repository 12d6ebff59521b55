"""Branches as ribbons: as wide as their rows, and striped by class."""

from typing import NamedTuple

from explorer.core import Node

from .boxes import Box
from .colours import Colours
from .fitting import Plan
from .layout import Layout
from .lettering import LABEL

WIDEST = 72  # For all the rows of the node at the top of the picture.
CORNERS = 8  # Of a box, which a ribbon keeps clear of.


class Stripe(NamedTuple):
    colour: str
    share: float  # Of the widest ribbon.
    outline: str  # An SVG path.


class Ribbon(NamedTuple):
    middle: str  # The path of its middle line.
    stripes: list[Stripe]


def ribbons(plan: Plan, layout: Layout, colours: Colours) -> dict[Box, Ribbon]:
    """The ribbon into each box. Those of one parent leave it side by side."""
    fitting = [(box.width - CORNERS) / rows for box in layout.places if (rows := _rows(box))]
    per_row, found = min(WIDEST / plan.top.rows, *fitting), {}
    for parent, (x, y) in layout.places.items():
        left, top = x - parent.node.rows * per_row / 2, y + parent.height
        for child in plan.children(parent):
            stripes = [(colour, rows * per_row) for colour, rows in _stripes(child, colours)]
            middle, bottom = layout.places[child]
            found[child] = _ribbon(
                stripes, left, top, middle, bottom, bottom - len(child.label) * LABEL.line_height
            )
            left += sum(width for _, width in stripes)
    return found


def _nodes(box: Box) -> tuple[Node, ...]:
    """Those whose rows flow into a box."""
    return {"empty": (), "more": box.hidden}.get(box.kind, (box.node,))


def _rows(box: Box) -> float:
    return sum(node.rows for node in _nodes(box))


def _stripes(box: Box, colours: Colours) -> list[tuple[str, float]]:
    return colours.stripes_of(_nodes(box)) if _nodes(box) else []


def _ribbon(
    widths: list[tuple[str, float]],
    left: float,
    top: float,
    end_middle: float,
    bottom: float,
    bend_end: float,
) -> Ribbon:
    """It has done bending by `bend_end`, so that it runs straight behind its own label and no other."""
    half, waist = sum(width for _, width in widths) / 2, (top + bend_end) / 2
    shift = end_middle - half - left

    def points(*pairs: tuple[float, float]) -> str:
        return " ".join(f"{x:.2f} {y:.1f}" for x, y in pairs)

    def down(x: float) -> str:
        bend = points((x, waist), (x + shift, waist), (x + shift, bend_end))
        return f"M{points((x, top))}C{bend}V{bottom:.1f}"

    def back_up(x: float) -> str:
        bend = points((x + shift, waist), (x, waist), (x, top))
        return f"H{x + shift:.2f}V{bend_end:.1f}C{bend}Z"

    middle, stripes = down(left + half), []
    for colour, width in widths:
        stripes.append(Stripe(colour, width / WIDEST, down(left) + back_up(left + width)))
        left += width
    return Ribbon(middle, stripes)
