"""What all charts share.

A chart is a spec, built with Altair once and cached, and a table of marks. The browser then redraws
only the marks. Field names are ours; users' names appear only as values and titles.
"""

from typing import Any, NamedTuple

import altair as alt
import pandas as pd
import pyarrow as pa

Spec = dict[str, Any]

INK = "currentColor"  # The page's text colour, in either theme.
TEXT = alt.ExprRef("textSize")

# Vega cannot read the page's rem, so text follows the room that there is, as the rem does.
# Naming `width` has it worked out again on each resize. The fixed numbers serve outside a browser.
ROOM_ACROSS = "(width * 0 + containerSize()[0] || 400)"
PAGE_TEXT = "clamp(windowSize()[0] / 95, 14, 21)"
PANEL_TEXT = f"max(12, min({ROOM_ACROSS} / 28, (height * 0 + windowSize()[1] || 768) / 42))"

NO_PADDING = {"left": 2, "right": 2, "top": 2, "bottom": 2}  # Streamlit would add a wide margin below.

NAME_ONLY = "slice(datum.value, 3)"


class Chart(NamedTuple):
    spec: Spec
    marks: pd.DataFrame | pa.Table
    description: str  # Keep it free of figures: if it changes, the browser builds the chart anew.


def marks_table(rows: list[Spec], texts: str, numbers: str) -> pa.Table:
    """For charts that change on every step, as a DataFrame is much slower to build and send."""
    fields = [(name, pa.string()) for name in texts.split()] + [
        (name, pa.float64()) for name in numbers.split()
    ]
    return pa.Table.from_pylist(rows, pa.schema(fields))


def marks(kind: str | None = None) -> alt.Chart:
    """A layer that draws the chart's table, or those of its lines that are of one kind."""
    chart = alt.Chart()
    return chart if kind is None else chart.transform_filter(alt.datum.kind == kind)


def from_first_row(field: str, otherwise: float) -> str:
    """An expression for a field of the chart's table, which is empty when the chart is first built."""
    return f"length(data('source')) ? data('source')[0].{field} : {otherwise}"


def in_order(place: int, name: str) -> str:
    """A label that sorts by its place and is unique even if cut short. NAME_ONLY hides the place.

    An axis label's expression sees only the scale's value, and a cached spec cannot list the names.
    So that one value has to carry both the identity and the name.
    """
    return f"{place:03d}{name}"


def as_title(name: str) -> str:
    """Vega draws nothing if a title is a word such as "constructor", which every JavaScript object has."""
    return f"{name} "


def name_axis(**options: Any) -> alt.Axis:
    limit = alt.ExprRef("textSize * 17")
    return alt.Axis(
        labelExpr=NAME_ONLY, ticks=False, domain=False, labelLimit=limit, labelOverlap=False, **options
    )


def number_axis(**options: Any) -> alt.Axis:
    """For a user's numbers, which may be long, on a small chart."""
    defaults: dict[str, Any] = {"tickCount": 5, "labelOverlap": "parity", "labelSeparation": 6}
    return alt.Axis(**defaults | options)


def own_colour() -> alt.Color:
    return alt.Color("colour:N", scale=None)


def finish(*layers: Any, text_size: str = PAGE_TEXT, **properties: Any) -> Spec:
    text = {"labelFontSize": TEXT, "titleFontSize": TEXT, "labelColor": INK, "titleColor": INK}
    chart = (
        alt.layer(*layers, data=alt.NamedData("marks"))
        .properties(**properties)
        .add_params(alt.param("textSize", expr=text_size))
        .configure(background="transparent", autosize={"type": "fit", "contains": "padding"})
        .configure_axis(
            **text,
            titleFontWeight="normal",
            titlePadding=6,
            labelFlush=False,
            labelPadding=4,
            gridColor="#8A90A033",
        )
        .configure_legend(**text, orient="top", title=None, labelLimit=260)
        .configure_text(fontSize=TEXT, color=INK)
    )
    spec = chart.to_dict(validate=False)
    del spec["data"]
    return spec
