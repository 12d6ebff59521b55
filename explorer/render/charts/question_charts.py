"""Charts for twenty questions."""

from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd

from explorer.core.lessons import questions
from explorer.render.style import ACCENT, MUTED, PALETTE, Style

from .base import Chart, Spec, finish, marks, own_colour


def question_gains(game: questions.Game, style: Style, game_number: int) -> Chart:
    """`game_number` goes into each bar's identity, so that the same bar in a new game is a new click."""
    k = np.unique(np.linspace(game.low, game.high - 1, 201).round().astype(int))
    gain = game.expected_gain(k)
    table = pd.DataFrame({"k": k, "gain": gain * style.per_bit, "text": list(map(style.amount, gain))})
    table["colour"] = np.where(gain > gain.max() - 1e-12, ACCENT, MUTED)
    table["game"] = game_number
    return Chart(
        _gains_spec(style.titled("Expected gain"), style.per_bit), table, "The expected gain of each question"
    )


@lru_cache
def _gains_spec(title: str, top: float) -> Spec:
    x = alt.X(
        "k:O",
        title="Is it bigger than k?",
        axis=alt.Axis(labelAngle=0, labelOverlap="parity", labelSeparation=14, ticks=False),
    )
    y = alt.Y("gain:Q", title=title, scale=alt.Scale(domain=[0, top]), axis=alt.Axis(tickCount=4))
    tooltip = [alt.Tooltip("k:O"), alt.Tooltip("text:N", title="gain")]
    bars = marks().mark_bar(cursor="pointer", aria=False).encode(x, y, own_colour(), tooltip=tooltip)
    return finish(
        bars.add_params(alt.selection_point("bar", fields=["k", "game"], toggle=False, clear=False))
    )


def strategies(size: int, step: int) -> Chart:
    sizes = np.unique(np.linspace(2, size, 40).round().astype(int)).tolist()
    rows = [(n, questions.halving_questions(n)[0], "Halving") for n in sizes]
    rows += [(n, questions.creeping_questions(n, step)[0], f"Creeping up by {step}") for n in sizes]
    table = pd.DataFrame(rows, columns=["x", "y", "series"])
    return Chart(
        _lines_spec("How many numbers, n", "Average questions", True), table, "Questions needed against n"
    )


def one_hot(size: int, secret: int, style: Style) -> Chart:
    lines = {
        f"Secret at {secret}": questions.one_hot_entropies(size, secret),
        "Average over all secrets": questions.average_one_hot_entropies(size),
    }
    table = pd.concat(
        pd.DataFrame({"x": range(size), "y": y * style.per_bit, "series": name}) for name, y in lines.items()
    )
    spec = _lines_spec("Cut before index i", style.titled("Entropy left"), False)
    return Chart(spec, table.reset_index(drop=True), "The entropy left by each cut")


@lru_cache
def _lines_spec(x_title: str, y_title: str, from_zero: bool) -> Spec:
    return finish(
        marks()
        .mark_line(strokeWidth=3, aria=False)
        .encode(
            alt.X("x:Q", title=x_title, axis=alt.Axis(tickMinStep=1, tickCount=10, format=",d")),
            alt.Y("y:Q", title=y_title, scale=alt.Scale(zero=from_zero), axis=alt.Axis(tickCount=5)),
            alt.Color("series:N", sort=None, scale=alt.Scale(range=[ACCENT, PALETTE[0]])),
        )
    )
