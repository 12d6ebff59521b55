"""The p slider. It runs in the browser, and page.css lays it out under the chart's x axis."""

import altair as alt

from .base import ROOM_ACROSS, Spec, from_first_row

SAME = 1e-9  # Two shares closer than this are one.

# From the chart's edges to the ends of its axis. page.css gives the slider the same two insets.
LEFT, RIGHT = f"36 + 0.03 * {ROOM_ACROSS}", f"8 + 0.02 * {ROOM_ACROSS}"


def p_axis(title: str | None, ticks: int) -> alt.X:
    """Its labels stand clear of the other axis's 0."""
    axis = alt.Axis(tickCount=ticks, grid=False, labelPadding=alt.ExprRef("textSize * 0.6"))
    return alt.X("x:Q", title=title, scale=alt.Scale(domain=[0, 1]), axis=axis)


def at_p(points: alt.Chart) -> alt.Chart:
    return points.transform_filter(f"abs(datum.x - p) < {SAME}")


def added(spec: Spec, lines_above: float, lines_below: float) -> Spec:
    """The chart with a slider. Its margins are fixed, as fitting them to labels would move the axis."""
    slider = alt.param("p", value=0.5, bind=alt.binding_range(min=0, max=1, step=0.01, name="p "))
    top, bottom = f"textSize * {lines_above}", f"textSize * {lines_below}"
    return spec | {
        "params": [*spec["params"], slider.param.to_dict()],
        "autosize": {"type": "none", "contains": "padding"},
        "padding": {"expr": f"{{left: {LEFT}, right: {RIGHT}, top: {top}, bottom: {bottom}}}"},
    }


def starting_at_first_row(spec: Spec) -> Spec:
    """The slider goes to the first row's x whenever that or its `node` changes, with no new spec."""
    *others, slider = spec["params"]
    watched = {"start": from_first_row("x", 0.5), "node": from_first_row("node", 0)}
    # Vega-Lite has no word for this, but hands `on` to Vega as it is.
    reset = {"events": [{"signal": name} for name in watched], "update": "start"}
    signals = [{"name": name, "expr": expression} for name, expression in watched.items()]
    return spec | {
        "params": [*others, *signals, {"name": "p", "bind": slider["bind"], "expr": "start", "on": [reset]}]
    }
