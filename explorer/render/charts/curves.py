"""Impurity curves with a p slider that runs in the browser. Core works out every point beforehand."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from explorer.core import Summary
from explorer.core.candidates import Working
from explorer.core.measures import ERROR, GINI, Array
from explorer.render.measures import CurveDisplay
from explorer.render.picture.colours import Colours
from explorer.render.style import ACCENT, MUTED, PALETTE, Style

from . import slider
from .base import (
    INK,
    PANEL_TEXT,
    ROOM_ACROSS,
    TEXT,
    Chart,
    Spec,
    finish,
    from_first_row,
    marks,
    marks_table,
    own_colour,
)
from .labels import Label, place_labels, whole_words

P = np.arange(101) / 100
MAX_DOTS = 200
MAX_LABELS = 5
MAX_NAMED_TERMS = 4
HEADROOM = 1.22
SHAPE_SIZE = 6  # Vega scales a shape by half the root of its size.


def node_curve(
    summary: Summary, working: Working | None, style: Style, gap_name: str = "gain", node: int = 0
) -> Chart:
    """With two classes here, the node and its branches on the curve. With more, each class's term.

    The slider starts at the node's own p, and goes back to it when that or `node` changes.
    """
    present = summary.sums[:, 0].nonzero()[0]
    two_classes = len(present) <= 2
    if two_classes:
        # The later name from A to Z is usually the positive one: yes, true, 1.
        label = max(range(2) if len(style.classes) == 2 else present.tolist(), key=style.place_of)
        rows = _on_the_curve(summary, working, label, style, gap_name)
        caption = f"p = share of {style.class_name(style.classes[label], 20)}"
    else:
        label = int(summary.means[:, 0].argmax())
        rows, total = _terms(summary, style), style.figure(summary.impurity[0])
        caption = _curve_display(style).terms_caption.format(impurity=total)
    bare = Style(style.measure, base=style.base, decimals=style.decimals)  # The caches keep no user's text.
    start = _own_point(float(summary.means[label, 0]), bare, two_classes)
    start |= {"caption": caption, "node": node, "top": _top(bare, two_classes) * HEADROOM}
    others = [
        point | {"caption": f"What if p were {point['x']:.2f}?"}
        for point in _curve_points(bare, two_classes)
        if abs(point["x"] - start["x"]) >= slider.SAME
    ]
    table = marks_table(
        [start, *others, *rows], "kind text caption colour shape", "x y y2 size lift node top"
    )
    return Chart(_node_spec(), table, f"The {style.noun} curve, with this node on it")


def _own_point(p: float, style: Style, two_classes: bool) -> dict[str, Any]:
    """The point of the curve at a node's own p, which is seldom one of the slider's stops."""
    y = float(_height(style, two_classes, np.array([p]))[0])
    smaller = min(p, 1 - p)
    decimals = max(3, -math.floor(math.log10(smaller))) if smaller > slider.SAME else 2
    return {"kind": "curve", "x": p, "y": y, "text": _readout(p, y, style, two_classes, decimals)}


def _on_the_curve(
    summary: Summary, working: Working | None, label: int, style: Style, gap_name: str
) -> list[dict]:
    before = working.before if working else summary
    x, y = before.means[label, 0], before.impurity[0] * style.per_bit
    rows: list[dict[str, Any]] = [{"kind": "node", "x": x, "y": y}]
    labels = [
        Label(f"{'known rows' if working and working.missing_weight else 'node'} {style.number(y)}", x, y)
    ]
    if working:
        branches, left = working.branches, working.remainder * style.per_bit
        rows.append({"kind": "gap", "x": x, "y": y, "y2": left})
        labels.append(Label(f"{gap_name} {style.figure(working.fall)}", x, (y + left) / 2, bold=True))
        heights = branches.impurity * style.per_bit
        names: dict[tuple[float, float], list[str]] = {}  # Branches at one point share a label.
        largest = (-branches.weight).argsort(kind="stable")[:MAX_DOTS]
        labelled = [working.label(n, style.wording()) for n in largest]
        for n, name in zip(largest, labelled, strict=True):
            share = branches.means_at(n)[label]
            size = 40 + 220 * branches.weight[n] / before.weight[0]
            rows.append({"kind": "branch", "x": share, "y": heights[n], "size": size, "lift": x, "y2": left})
            names.setdefault((share, heights[n]), []).append(name)
        labels += [Label(_names(same, labelled), *spot) for spot, same in list(names.items())[:MAX_LABELS]]
    for text, x, y, bold, point in place_labels(labels, _top(style, True) * HEADROOM):
        rows.append({"kind": "bold" if bold else "label", "x": x, "y": y, "text": text})
        if point:
            rows.append({"kind": "leader", "x": x, "y": y, "lift": point[0], "y2": point[1]})
    return rows


def _names(at_one_point: list[str], among: list[str]) -> str:
    first = whole_words(at_one_point[0], 20, among)
    return first if len(at_one_point) == 1 else f"{first} +{len(at_one_point) - 1}"


def _terms(summary: Summary, style: Style) -> list[dict]:
    shares = summary.means[:, 0]
    count = 1 if _curve_display(style).largest_class_only else min(np.count_nonzero(shares), MAX_DOTS)
    order = (-shares).argsort(kind="stable")[:count]
    rows: list[dict[str, Any]] = []
    for place, label in enumerate(order):
        x, y = shares[label], float(_term(shares[[label]], style)[0])
        name = whole_words(style.classes[label], 16, style.classes)
        text = f"{name} {style.number(y)}" if place < MAX_NAMED_TERMS else ""
        look = {"colour": style.colour(label), "shape": Colours(style).shape(label)}
        rows.append({"kind": "term", "x": x, "y": y, "text": text, "lift": place, **look})
    return rows


def _curve_display(style: Style) -> CurveDisplay:
    if style.display.curve is None:
        raise ValueError(f"There is no curve for {style.noun}.")
    return style.display.curve


def _term(p: Array, style: Style) -> Array:
    """One class's part of the impurity."""
    return _curve_display(style).term(p) * style.per_bit


def _height(style: Style, two_classes: bool, p: Array = P) -> Array:
    return style.measure.impurity([p, 1 - p]) * style.per_bit if two_classes else _term(p, style)


def _top(style: Style, two_classes: bool) -> float:
    return float(_height(style, two_classes).max())


def _readout(p: float, value: float, style: Style, two_classes: bool, decimals: int = 2) -> str:
    display = _curve_display(style)
    readout = display.two_class_readout if two_classes else display.term_readout
    p = round(p, decimals)  # So that the two shares, as they are printed, sum to 1.
    formula = readout.format(p=f"{p:.{decimals}f}", q=f"{1 - p:.{decimals}f}", log=style.log)
    return f"{formula} = {style.number(value)}"


@lru_cache(maxsize=64)
def _curve_points(style: Style, two_classes: bool) -> list[dict]:
    points = zip(P, _height(style, two_classes), strict=True)
    return [{"kind": "curve", "x": p, "y": y, "text": _readout(p, y, style, two_classes)} for p, y in points]


@lru_cache
def _node_spec() -> Spec:
    """One spec serves every node and measure, so that no step builds the chart anew."""
    top = alt.ExprRef(from_first_row("top", 1))
    x = slider.p_axis(None, ticks=5)
    y = alt.Y("y:Q", title=None, scale=alt.Scale(domain=[0, top], nice=False), axis=alt.Axis(tickCount=3))
    branch, gap, node, term = (marks(kind).encode(x, y) for kind in ("branch", "gap", "node", "term"))
    leader = marks("leader").encode(x, y)
    here = slider.at_p(marks("curve"))
    key = marks("term").transform_filter("datum.text != ''")
    key = key.encode(
        x=alt.value(alt.ExprRef("width * 0.22")),
        y=alt.value(alt.ExprRef("height - textSize * (1 + datum.lift * 1.35)")),
    )
    look = own_colour(), alt.Shape("shape:N", scale=None)
    spec = finish(
        marks("curve").mark_line(color=MUTED, strokeWidth=2.5, aria=False).encode(x, y),
        leader.mark_rule(color=MUTED, strokeWidth=0.7, aria=False).encode(x2="lift:Q", y2="y2:Q"),
        branch.mark_rule(color=MUTED, strokeDash=[3, 3], aria=False).encode(x2="lift:Q", y2="y2:Q"),
        branch.mark_circle(color=MUTED, opacity=1, aria=False).encode(size=alt.Size("size:Q", scale=None)),
        gap.mark_rule(color=ACCENT, strokeWidth=5, aria=False).encode(y2="y2:Q"),
        node.mark_circle(color=ACCENT, size=150, opacity=1, aria=False),
        term.mark_point(filled=True, size=SHAPE_SIZE, opacity=0.85, aria=False).encode(*look),
        key.mark_point(filled=True, size=SHAPE_SIZE * 0.7, opacity=1, aria=False).encode(*look),
        key.mark_text(align="left", dx=10).encode(text="text:N"),
        here.mark_point(color=INK, size=300, opacity=1, aria=False).encode(x, y),
        marks("label").mark_text().encode(x, y, text="text:N"),
        marks("bold").mark_text(fontWeight="bold").encode(x, y, text="text:N"),
        _under_the_axis(here, 0, "caption:N"),
        _under_the_axis(here, 1, "text:N"),
        text_size=PANEL_TEXT,
    )
    return slider.starting_at_first_row(slider.added(spec, lines_above=0.2, lines_below=4.3))


def _under_the_axis(here: alt.Chart, line: int, field: str) -> alt.Chart:
    """A line of text, centred on the whole chart so that it can use the margins too."""
    middle = alt.ExprRef("(width - padding.left + padding.right) / 2")
    drop, room = alt.ExprRef(f"textSize * {1.85 + 1.3 * line}"), alt.ExprRef(ROOM_ACROSS)
    text = here.mark_text(baseline="top", dy=drop, limit=room)
    return text.encode(x=alt.value(middle), y=alt.value("height"), text=field)


@lru_cache(maxsize=32)
def lab_curve(style: Style) -> Chart:
    """H(p, 1 − p) with its two terms stacked under the marker, and Gini and error to overlay."""
    first, second, total = _term(P, style), _term(1 - P, style), _height(style, True)
    gini, error = (_height(replace(style, measure=measure), True) for measure in (GINI, ERROR))
    table = pd.DataFrame({"x": P, "first": first, "y": total, "gini": gini, "error": error, "zero": 0})
    table["formula"] = [f"{_readout(p, h, style, True)} {style.unit}" for p, h in zip(P, total, strict=True)]
    table["first_text"] = [f"−p {style.log} p = {style.number(term)}" for term in first]
    table["second_text"] = [f"−(1 − p) {style.log} (1 − p) = {style.number(term)}" for term in second]
    table["gini_text"] = [f"Gini {style.number(height)}" for height in gini]
    table["error_text"] = [f"Error {style.number(height)}" for height in error]

    x = slider.p_axis("p", ticks=10)
    scale = alt.Scale(domain=[0, max(total.max(), 0.5) * 1.16], nice=False)
    y = alt.Y("y:Q", title=style.titled("Entropy"), scale=scale, axis=alt.Axis(tickCount=5))
    here, large = slider.at_p(marks()).encode(x), alt.ExprRef(f"clamp(width / 24, 12, {TEXT.expr} * 1.8)")
    inward: Spec = {
        "align": alt.ExprRef("p > 0.5 ? 'right' : 'left'"),
        "dx": alt.ExprRef("p > 0.5 ? -12 : 12"),
    }
    # On Grow, p is the share of the later of two classes, such as yes. These are its colour and the other's.
    first_colour, second_colour = PALETTE[1], PALETTE[0]
    layers = [
        marks().mark_line(color=ACCENT, strokeWidth=4, aria=False).encode(x, y),
        here.mark_rule(color=first_colour, strokeWidth=9, aria=False).encode(y="zero:Q", y2="first:Q"),
        here.mark_rule(color=second_colour, strokeWidth=9, aria=False).encode(y="first:Q", y2="y:Q"),
        here.mark_circle(color=INK, size=260, opacity=1, aria=False).encode(y),
        here.mark_text(fontSize=large, fontWeight="bold", baseline="bottom").encode(
            x=alt.value(alt.ExprRef("width / 2")), y=alt.value(-4), text="formula:N"
        ),
    ]
    for name, line, colour in [("first", 0, first_colour), ("second", 1, second_colour)]:
        spot = {
            "x": alt.value(20),
            "y": alt.value(alt.ExprRef(f"(2.7 - {line} * 1.5) * {TEXT.expr}")),
        }
        layers.append(here.mark_square(color=colour, size=220, opacity=1, aria=False).encode(**spot))
        layers.append(
            here.mark_text(align="left", dx=14, fontSize=alt.ExprRef(f"{TEXT.expr} * 1.2")).encode(
                **spot, text=f"{name}_text:N"
            )
        )
    for name, label, colour, lift in [
        ("gini", "Gini ", PALETTE[2], -14),
        ("error", "Classification error ", PALETTE[3], 16),
    ]:
        shown = alt.param(f"show_{name}", value=False, bind=alt.binding_checkbox(name=label))
        overlay = marks().transform_filter(shown).encode(x, y=f"{name}:Q")
        layers.append(overlay.mark_line(color=colour, strokeWidth=3, aria=False).add_params(shown))
        layers.append(slider.at_p(overlay).mark_circle(color=colour, size=160, opacity=1, aria=False))
        layers.append(slider.at_p(overlay).mark_text(**inward, dy=lift).encode(text=f"{name}_text:N"))
    spec = slider.added(finish(*layers), lines_above=2.4, lines_below=3.3)
    return Chart(spec, table, "The entropy of two classes, against the share p of one")
