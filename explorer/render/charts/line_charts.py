"""The gain at each threshold, and the impurity left after each step."""

from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.core import Candidate
from explorer.core.cells import LARGEST
from explorer.core.measures import Array
from explorer.render.style import ACCENT, MUTED, Style
from explorer.render.text.thresholds import gain_heading

from .base import (
    Chart,
    Spec,
    finish,
    marks,
    marks_table,
)
from .ordered_axes import Ticks, build_axis_options, compute_ticks

MAX_POINTS = 200


def threshold_chart(candidate: Candidate, style: Style) -> Chart:
    thresholds, gains = candidate.threshold_gains()
    is_finite = thresholds > -LARGEST
    thresholds, gains = thresholds[is_finite], gains[is_finite]
    count = len(gains)
    if count > MAX_POINTS:
        # The highest and lowest of each stretch: the same outline as drawing them all.
        stretch = pd.Series(gains).groupby(np.arange(count) * (MAX_POINTS // 2) // count)
        kept = np.union1d(stretch.idxmax(), stretch.idxmin())
        thresholds, gains = thresholds[kept], gains[kept]
    rows = [
        ("cut", x, y, "") for x, y in zip(thresholds.tolist(), (gains * style.per_bit).tolist(), strict=True)
    ]
    if candidate.threshold is not None and candidate.threshold > -LARGEST and (working := candidate.working):
        top = (candidate.gain + candidate.penalty) * style.per_bit
        rows.append(("best", candidate.threshold, top, working.label(0, style.wording())))
    table = _line_marks(rows)
    positions = [row[1] for row in rows] or [0]
    ticks = compute_ticks(candidate.column, min(positions), max(positions), max_count=6, are_thresholds=True)
    spec = _line_spec("Threshold", gain_heading(candidate, style), False, ticks)
    return Chart(spec, table, "The gain at each threshold")


def progress_chart(left: Array, total_steps: int, style: Style) -> Chart:
    """`left` is the impurity left before any split, and after each so far."""
    step = len(left) - 1
    steps = np.unique(
        np.append(np.linspace(0, step, min(step + 1, MAX_POINTS)).round(), range(min(step, 50)))
    )
    rows = [("cut", done, left[int(done)] * style.per_bit, "") for done in steps]
    rows += [("best", step, left[step] * style.per_bit, style.figure(left[step]))]
    rows += [("room", max(total_steps, 1), 0, "")]  # Keeps the axes still as the line grows.
    table = _line_marks(rows)
    spec = _line_spec("Step", style.titled(f"{style.noun.capitalize()} left"), True)
    return Chart(spec, table, f"The {style.noun} left after each step")


def _line_marks(rows: list[tuple]) -> pa.Table:
    return marks_table(
        [{"kind": kind, "x": x, "y": y, "text": text} for kind, x, y, text in rows], "kind text", "x y"
    )


@lru_cache
def _line_spec(x_title: str, y_title: str, whole: bool, ticks: Ticks = ()) -> Spec:
    axis = (
        alt.Axis(tickMinStep=1, format="d") if whole else alt.Axis(tickCount=7, **build_axis_options(ticks))
    )
    place = {
        "x": alt.X("x:Q", title=x_title, scale=alt.Scale(zero=False, padding=16, nice=False), axis=axis),
        "y": alt.Y("y:Q", title=y_title, axis=alt.Axis(tickCount=5)),
    }
    return finish(
        marks("cut")
        .mark_line(color=MUTED, aria=False, point={"color": MUTED, "size": 16, "aria": False})
        .encode(**place),
        marks("room").mark_point(opacity=0).encode(**place),
        marks("best").mark_circle(color=ACCENT, size=170, opacity=1).encode(**place),
        marks("best").mark_text(dy=-16, fontWeight="bold").encode(**place, text="text:N"),
    )
