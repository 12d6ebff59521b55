"""Each attribute's score at a node, as bars."""

from functools import lru_cache

import altair as alt

from explorer.core import Candidate, Explanation
from explorer.render.measures import CRITERION_NAMES
from explorer.render.names import short
from explorer.render.style import ACCENT, MUTED, Style

from .base import (
    INK,
    NO_PADDING,
    PANEL_TEXT,
    Chart,
    Spec,
    finish,
    from_first_row,
    in_order,
    marks,
    marks_table,
    name_axis,
    own_colour,
)

MAX_BARS = 10
OWN_SPLIT = -1  # In place of a bar's column.
BAR_NOTES = {
    "tied": " tie",
    "below_average": " low gain",
    "penalised": "no gain left",
    "too_small": "too few rows",
}


def bar_rows(explanation: Explanation, selected: Candidate | None, style: Style) -> list[Spec]:
    """The highest scores, with the tree's own split and the selected one wherever they come."""
    chosen = explanation.chosen
    # A split at a threshold of the visitor's own has a bar beside that of its attribute's best.
    ranked = (
        explanation.by_score([*explanation.candidates, chosen])
        if chosen and chosen not in explanation.candidates
        else explanation.ranked
    )
    kept = {candidate for candidate in (chosen, selected) if candidate}
    kept.update([candidate for candidate in ranked if candidate not in kept][: MAX_BARS - len(kept)])
    rows: list[Spec] = []
    for candidate in filter(kept.__contains__, ranked):
        score = candidate.score * (1 if explanation.settings.by_ratio else style.per_bit)
        figure = style.number(score) if candidate.usable or candidate.status == "one_value" else ""
        name = style.attribute(candidate.attribute, 22)
        if candidate.given and candidate.working:
            name = f"{style.attribute(candidate.attribute, 14)} {candidate.working.label(0, style.wording())}"
        rows.append(
            {
                "name": in_order(len(rows), name),
                "label": name,
                "attribute": short(candidate.attribute, 200),
                "score": score,
                "text": figure + BAR_NOTES.get(candidate.status, ""),
                "colour": ACCENT if candidate is chosen else MUTED,
                "selected": int(candidate is selected),
                "column": OWN_SPLIT if candidate.given else candidate.index,
            }
        )
    longest = max(row["score"] for row in rows) or 1
    return [
        row | {"length": row["score"] / longest, "spoken": f"{row['attribute']}: {row['text']}"}
        for row in rows
    ]


def gain_bars(explanation: Explanation, selected: Candidate | None, style: Style, clicks: int = 0) -> Chart:
    """`clicks` goes into each bar's identity, so that clicking the same bar again is a new event."""
    rows = bar_rows(explanation, selected, style)
    # The longer bars must leave room for their figures. A short one has room anyway.
    letters = max((len(row["text"]) for row in rows if row["length"] > 0.3), default=0)
    rows = [row | {"clicks": clicks, "letters": letters} for row in rows]
    table = marks_table(rows, "name attribute text colour spoken", "length selected column clicks letters")
    return Chart(_bars_spec(), table, "Each attribute's score at this node")


@lru_cache
def _bars_spec() -> Spec:
    axis = name_axis()
    line = marks().encode(y=alt.Y("name:N", title=None, axis=axis, scale=alt.Scale(paddingInner=0.1)))
    longest = alt.ExprRef(f"max(width - 12 - textSize * 0.5 * ({from_first_row('letters', 0)}), 10)")
    x = alt.X("length:Q", axis=None, scale=alt.Scale(domain=[0, 1], range=[0, longest]))
    # The whole line takes the click, so that a bar of no length can be picked too.
    target = (
        line.mark_bar(
            fillOpacity=0.001,
            stroke=INK,
            cursor="pointer",
            aria=False,
            cornerRadius=4,
            height=_thickness(0.95, 40),
        )
        .encode(
            strokeOpacity=alt.when(alt.datum.selected).then(alt.value(0.45)).otherwise(alt.value(0)),
            x=alt.value(0),
            x2=alt.value("width"),
            tooltip="attribute:N",
        )
        .add_params(alt.selection_point("bar", fields=["column", "clicks"], toggle=False, clear=False))
    )
    bars = line.mark_bar(cornerRadiusEnd=3, aria=False, height=_thickness(0.75, 32))
    figures = line.mark_text(align="left", dx=5).encode(x=x, text="text:N", description="spoken:N")
    line_height = "(containerSize()[1] || 400) / max(length(data('source')), 1)"
    text_size = f"max(12, min({PANEL_TEXT}, {line_height} / 1.4))"
    return finish(
        bars.encode(x=x, color=own_colour()), figures, target, text_size=text_size, padding=NO_PADDING
    )


def _thickness(share: float, most: int) -> alt.ExprRef:
    return alt.ExprRef(f"min(bandwidth('y') * {share}, {most})")


def bars_title(explanation: Explanation, style: Style) -> str:
    settings, count = explanation.settings, len(explanation.candidates)
    name = CRITERION_NAMES[settings.criterion]
    title = name if settings.by_ratio else style.titled(name)
    return f"{title}, top {MAX_BARS} of {count:,}" if count > MAX_BARS else title
