"""Error against a tree's leaves, its depth or its training rows, and against the trees that vote."""

from collections.abc import Sequence
from typing import NamedTuple

import altair as alt
import pandas as pd

from explorer.render.style import ACCENT, MUTED

from .base import INK, Chart, finish, marks

MOST_ON_A_PLAIN_SCALE = 30


class Errors(NamedTuple):
    """One tree's."""

    x: float  # Its leaves, depth or training rows.
    training: float
    unseen: float


def error_curves(
    trees: Sequence[Errors], chosen: Errors | None, across: str, unseen: str, regression: bool
) -> Chart:
    """`across` names what the trees differ in, and `unseen` the rows that they were tested on."""
    kinds = [("curve", errors) for errors in trees] + ([("chosen", chosen)] if chosen else [])
    table = pd.DataFrame(
        {"kind": kind, "x": errors.x, "y": error, "series": name}
        for kind, errors in kinds
        for name, error in (("Training rows", errors.training), (unseen, errors.unseen))
    )
    is_wide = table["x"].max() > MOST_ON_A_PLAIN_SCALE and table["x"].min() > 0
    x, y = _count_axis(across, is_wide), _error_axis(regression)
    colour = alt.Color("series:N", sort=None, scale=alt.Scale(range=[MUTED, ACCENT]))
    spec = finish(
        marks("curve").mark_line(strokeWidth=3, aria=False).encode(x, y, colour),
        marks("chosen").mark_rule(color=INK, strokeDash=[4, 4], aria=False).encode(x),
        marks("chosen").mark_circle(size=170, opacity=1, aria=False).encode(x, y, colour),
    )
    return Chart(spec, table, f"Training and held-out error against {across.lower()}")


def vote_curve(errors: Sequence[float], single: float, regression: bool) -> Chart:
    """`errors` are those of one voter, two voters, and so on. `single` is that of the tree on Grow."""
    together = "Their mean" if regression else "Their vote"
    table = pd.DataFrame(
        [(voters, error, together) for voters, error in enumerate(errors, 1)]
        + [(voters, single, "The tree on Grow") for voters in (1, len(errors))],
        columns=["x", "y", "series"],
    )
    colour = alt.Color("series:N", sort=None, scale=alt.Scale(range=[ACCENT, MUTED]))
    dashes = alt.when(alt.datum.series == together).then(alt.value([1, 0])).otherwise(alt.value([6, 5]))
    x, y = _count_axis("Trees", is_wide=False), _error_axis(regression).scale(zero=False)
    spec = finish(marks().mark_line(strokeWidth=3, aria=False).encode(x, y, colour, strokeDash=dashes))
    return Chart(spec, table, "The error of the vote against the number of trees")


def _count_axis(title: str, is_wide: bool) -> alt.X:
    scale = alt.Scale(type="log" if is_wide else "linear", nice=False, zero=False)
    if is_wide:
        axis = alt.Axis(values=[digit * 10**power for power in range(10) for digit in (1, 3)])
    else:
        axis = alt.Axis(tickMinStep=1, format="d")
    return alt.X("x:Q", title=title, scale=scale, axis=axis)


def _error_axis(regression: bool) -> alt.Y:
    if regression:
        return alt.Y("y:Q", title="Typical error (RMSE)", axis=alt.Axis(tickCount=5))
    return alt.Y("y:Q", title="Rows wrong", axis=alt.Axis(tickCount=5, format="~%"))
