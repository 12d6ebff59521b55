"""A node beside its branches: on the impurity curve or, in regression, as spreads."""

from functools import lru_cache

import altair as alt
import numpy as np

from explorer.core import Candidate, Explanation
from explorer.core.candidates import Working
from explorer.core.tree.outline import value_text
from explorer.render.names import short
from explorer.render.style import ACCENT, MUTED, Style

from .base import (
    INK,
    NO_PADDING,
    PANEL_TEXT,
    Chart,
    Spec,
    finish,
    in_order,
    marks,
    marks_table,
    name_axis,
    number_axis,
    own_colour,
)
from .curves import node_curve
from .labels import whole_words


def spread_chart(explanation: Explanation, working: Working | None, style: Style) -> Chart:
    """Regression's stand-in for the curve: the mean and spread of the node and of each branch."""
    lines = [("this node", explanation.summary, 0)]
    if working:
        lines += [
            (working.label(n, style.wording()), working.branches, n)
            for n in range(min(len(working.branches.weight), 7))
        ]
    rows: list[Spec] = []
    names = [name for name, _, _ in lines]
    for name, summary, n in lines:
        mean, spread = summary.means[0, n], np.sqrt(summary.impurity[n])
        rows.append(
            {
                "name": in_order(len(rows), whole_words(name, 20, names)),
                "mean": mean,
                "low": mean - spread,
                "high": mean + spread,
                "text": value_text(explanation.tree, mean),
                "colour": ACCENT if rows else MUTED,
            }
        )
    return Chart(
        _spread_spec(),
        marks_table(rows, "name text colour", "mean low high"),
        "The mean and standard deviation of the node and its branches",
    )


@lru_cache
def _spread_spec() -> Spec:
    axis = name_axis()
    line = marks().encode(y=alt.Y("name:N", title=None, axis=axis))
    x = alt.X(
        "low:Q",
        title="Mean ± 1 standard deviation",
        scale=alt.Scale(zero=False),
        axis=number_axis(labelBound=True),
    )
    return finish(
        line.mark_rule(strokeWidth=7, strokeCap="round").encode(x=x, x2="high:Q", color=own_colour()),
        line.mark_circle(size=90, color=INK, opacity=1).encode(x="mean:Q"),
        line.mark_text(baseline="bottom", dy=-5).encode(x="mean:Q", text="text:N"),
        text_size=PANEL_TEXT,
        padding=NO_PADDING | {"top": 8},  # With many branches, the first figure stands above the plot.
    )


def impurity_chart(explanation: Explanation, split: Candidate | None, style: Style) -> tuple[str, Chart]:
    """A title, and the node with a split's branches: on the curve or, for regression, as spreads."""
    tree, working = explanation.tree, split.working if split else None
    subject = short(tree.target, 20) if tree.regression else style.titled(style.noun.capitalize())
    title, gap_name = subject, "gain"
    if split and working:
        title = f"{subject}, split by {style.attribute(split.attribute, 22)}"
        gap_name = "fall" if working.missing_weight or split.penalty else "gain"
    if tree.regression:
        return title, spread_chart(explanation, working, style)
    if np.count_nonzero(explanation.node.counts) > 2:
        title = f"{subject}, class by class"
    return title, node_curve(explanation.summary, working, style, gap_name, explanation.node.index)
