"""The Test page's charts."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from explorer.core.evaluation.classes import Roc
from explorer.core.evaluation.outcome import Outcome
from explorer.core.tree.outline import weight_text
from explorer.render.names import short
from explorer.render.style import ACCENT, MUTED

from .base import INK, Chart, Spec, finish, in_order, marks, name_axis

MAX_DOTS = 2000
MAX_MATRIX_CLASSES = 12


def dots(count: int) -> np.ndarray:
    """The rows that are plotted: all, or a seeded choice that the caller must mention."""
    return (
        np.arange(count)
        if count <= MAX_DOTS
        else np.sort(np.random.default_rng(0).choice(count, MAX_DOTS, False))
    )


def _confusion_cells(outcome: Outcome, classes: Sequence[str]) -> pd.DataFrame:
    """With many classes the rarer ones share a row, and two columns: those got right, and those not."""
    pairs = outcome.confusion()
    everyone = list(dict.fromkeys([*classes, *pairs["actual"]]))
    names = everyone
    if len(everyone) > MAX_MATRIX_CLASSES:
        names = pairs.groupby("actual")["rows"].sum().nlargest(MAX_MATRIX_CLASSES - 2).index.tolist()
    down = across = [short(name, 18, everyone) for name in names]
    if names is not everyone:
        down, across = [*down, "(all others)"], [*across, "(other, right)", "(other, wrong)"]
    place, others = {name: index for index, name in enumerate(names)}, len(names)
    counts = np.zeros((len(down), len(across)))
    for actual, predicted, rows in pairs.itertuples(index=False):
        column = place.get(predicted, others if actual == predicted else others + 1)
        counts[place.get(actual, others), column] += rows
    return pd.DataFrame(
        {
            "actual": in_order(row, down[row]),
            "predicted": in_order(column, across[column]),
            "rows": rows,
            "text": weight_text(rows),
            "right": row == column,
        }
        for (row, column), rows in np.ndenumerate(counts)
    )


def confusion_matrix(outcome: Outcome, classes: Sequence[str]) -> Chart:
    table = _confusion_cells(outcome, classes)
    layers = create_matrix_layers(marks(), table["predicted"].nunique())
    return Chart(finish(*layers), table, "Confusion matrix")


def create_matrix_layers(cells: alt.Chart, size: int) -> tuple[alt.Chart, alt.Chart]:
    """Return the shading and the counts of a confusion matrix with `size` columns."""
    cell = cells.encode(
        alt.X(
            "predicted:N", title="Predicted", axis=name_axis(orient="top", labelAngle=-40 if size > 5 else 0)
        ),
        alt.Y("actual:N", title="Actual", axis=name_axis()),
    )
    shade = cell.mark_rect(cornerRadius=3, aria=False).encode(
        color=alt.when(alt.datum.right).then(alt.value(ACCENT)).otherwise(alt.value(MUTED)),
        opacity=alt.Opacity("rows:Q", legend=None, scale=alt.Scale(range=[0.04, 0.6], zero=True)),
    )
    return shade, cell.mark_text(fontSize=20 if size <= 6 else 13).encode(text="text:N")


def residuals(outcome: Outcome) -> Chart:
    plotted = dots(len(outcome.actual))
    table = pd.DataFrame(
        {"x": outcome.predicted[plotted], "y": (outcome.actual - outcome.predicted)[plotted]}
    )
    x, y = (
        alt.X("x:Q", title="The tree said", scale=alt.Scale(zero=False)),
        alt.Y("y:Q", title="Real value less predicted"),
    )
    zero = marks().transform_aggregate(rows="count()").mark_rule(color=INK, aria=False).encode(y=alt.datum(0))
    spec = finish(marks().mark_circle(color=ACCENT, size=45, opacity=0.6, aria=False).encode(x, y), zero)
    return Chart(spec, table, "Residuals against predictions")


def roc_chart(roc: Roc, positive: str, colour: str) -> Chart:
    """`positive` names the class that is looked for."""
    last = len(roc.cut_off) - 1
    kept = np.unique(np.linspace(0, last, min(last + 1, MAX_DOTS)).round().astype(int))
    curve = {"kind": "curve", "x": roc.false_positive_rate[kept], "y": roc.true_positive_rate[kept]}
    chance = {"kind": "chance", "x": [0.0, 1.0], "y": [0.0, 1.0]}
    table = pd.concat([pd.DataFrame(curve), pd.DataFrame(chance)], ignore_index=True)
    share: Spec = {"scale": alt.Scale(domain=[0, 1]), "axis": alt.Axis(tickCount=5, format=".0%")}
    place = (
        alt.X("x:Q", title="False positive rate: other rows flagged", **share),
        alt.Y("y:Q", title=f"True positive rate: {positive} found", **share),
        alt.Order("order:Q"),
    )
    spec = finish(
        marks("chance").mark_line(color=MUTED, strokeDash=[4, 4], aria=False).encode(*place),
        marks("curve").mark_line(color=colour, strokeWidth=3, aria=False).encode(*place),
    )
    return Chart(spec, table.assign(order=table.index), "ROC curve")
