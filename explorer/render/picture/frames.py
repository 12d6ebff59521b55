"""All that the viewer needs, as plain data. The page, the HTML export and a notebook share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from explorer.core import Node, Tree
from explorer.core.evaluation.rates import find_minority_class
from explorer.core.tree.outline import value_text
from explorer.render.names import short
from explorer.render.style import leaves_text, plural, rows_text

from .colours import SCALE
from .overview import span_of
from .painter import STRIP_HEIGHT, Painter, View, short_key

SCRIPTS = ("canvas.js", "motion.js", "strip.js", "viewer.js")  # Joined into one, in this order.


@dataclass(frozen=True)
class Frame:
    """One thing that the viewer can show."""

    id: str
    painter: Painter
    view: View
    is_waiting: Callable[[Node], bool] = lambda node: False
    selected: Node | None = None
    lit: Sequence[Node] = ()  # The way of a predicted row.
    step: int | None = None  # None where there is no stepping.
    sentence: str = ""
    tone: str = ""  # "good" or "problem", for the verdict on a guess.
    # The moves that can be made from here, each with the frame that it leads to, if that is known.
    moves: Mapping[str, str | None] = field(default_factory=dict)


@cache
def assets() -> dict[str, str]:
    """The viewer's HTML, CSS and JavaScript. The last defines the class Viewer."""
    files = {"html": ["viewer.html"], "css": ["viewer.css"], "js": SCRIPTS}
    folder = Path(__file__).parent / "viewer"
    return {
        kind: "\n".join((folder / name).read_text("utf-8") for name in names) for kind, names in files.items()
    }


def viewer_data(frames: Sequence[Frame]) -> dict[str, Any]:
    """The first frame is the one to show. Views and the strip are parts, named by their content."""
    painter, parts = frames[0].painter, dict[str, Any]()
    tree = painter.tree
    return {
        "current": frames[0].id,
        "frames": {frame.id: _frame(frame, parts) for frame in frames},
        "parts": parts,
        "pane": painter.pane,
        "total": tree.step_count,
        "heading": heading(tree),
        "legend": legend(painter),
        "strip": _strip(painter, parts) if painter.strip else None,
    }


def _strip(painter: Painter, parts: dict[str, Any]) -> str:
    tree = painter.tree
    caption = f"The whole tree: {leaves_text(tree.leaves)}, depth {tree.depth:,}"
    key = short_key(f"{caption} {painter.strip_key}")
    parts[key] = {"cells": painter.strip, "height": STRIP_HEIGHT, "caption": caption}
    return key


def heading(tree: Tree) -> str:
    rows, columns = rows_text(tree.root.rows), plural(len(tree.columns), "column")
    text = f"Predicting {short(tree.target)} from {rows} and {columns}"
    if (label := find_minority_class(tree)) is None:
        return text
    return f"{text}. Rates: “{short(tree.classes[label], 16, tree.classes)}”, leaf vs overall"


def legend(painter: Painter) -> dict[str, Any]:
    tree, colours, style = painter.tree, painter.colours, painter.style
    if tree.regression:
        return {"scale": SCALE, "low": value_text(tree, colours.low), "high": value_text(tree, colours.high)}
    named = colours.largest_classes(tree.root.counts)
    classes = [
        {
            "name": style.class_name(tree.classes[label], 20),
            "colour": style.colour(label),
            "shape": colours.shape(label),
        }
        for label in named
    ]
    rest = len(tree.classes) - len(named)
    return {"classes": classes, "rest": plural(rest, "more class", "more classes") if rest else ""}


def _frame(frame: Frame, parts: dict[str, Any]) -> dict[str, Any]:
    painter, plan = frame.painter, frame.view.plan
    drawing = painter.for_the_viewer(frame.view)
    key = short_key(f"{drawing} {painter.strip_key}")
    if key not in parts:
        parts[key] = {"svg": str(drawing), "size": painter.size(frame.view)}
        if painter.strip:
            parts[key]["span"] = [*span_of(plan.top), plan.top.depth, plan.top.depth + len(plan.tiers)]
    return {
        "id": frame.id,
        "view": key,
        "waiting": [node.index for node in plan.boxes if frame.is_waiting(node)],
        "selected": frame.selected.index if frame.selected else None,
        "lit": [node.index for node in frame.lit if node in plan.boxes],
        "step": frame.step,
        "sentence": frame.sentence,
        "tone": frame.tone,
        "moves": dict(frame.moves),
    }
