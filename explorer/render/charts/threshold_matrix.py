"""A two-class confusion matrix with a slider for the decision threshold.

The chart holds the counts at every threshold and filters them in the browser, so it follows a drag without
a request to the server.
"""

from collections.abc import Sequence
from functools import cache

import altair as alt
import numpy as np
import pandas as pd

from explorer.core.evaluation.outcome import Outcome
from explorer.core.evaluation.threshold import DEFAULT_THRESHOLD, sweep_thresholds
from explorer.core.tree.outline import weight_text
from explorer.render.names import short
from explorer.render.text.score_sentences import format_threshold_scores

from .base import Chart, Spec, finish, in_order, marks
from .score_charts import create_matrix_layers

# A leaf can be many times riskier than a rate this low, and still fall between two steps of 0.01.
FINE_STEPS_BELOW_RATE = 0.02
CELL_NAMES = {  # By whether the (actual, predicted) class is the positive one.
    (True, True): "true_positives",
    (True, False): "false_negatives",
    (False, True): "false_positives",
    (False, False): "true_negatives",
}
CAPTION_LINE_COUNT = 3


def create_threshold_matrix(outcome: Outcome, classes: Sequence[str], positive: str) -> Chart:
    positive_rate = outcome.weight[outcome.actual == positive].sum() / outcome.rows
    decimals = 3 if positive_rate < FINE_STEPS_BELOW_RATE else 2
    sweep = sweep_thresholds(outcome, positive, np.arange(10**decimals + 1) / 10**decimals)
    labels = {name: in_order(index, short(name, 18, classes)) for index, name in enumerate(classes)}

    cells = [
        pd.DataFrame(
            {
                "kind": "cell",
                "actual": labels[actual],
                "predicted": labels[predicted],
                "right": actual == predicted,
                "rows": sweep[CELL_NAMES[actual == positive, predicted == positive]],
            }
        ).assign(text=lambda cell: cell["rows"].map(weight_text))
        for actual in classes
        for predicted in classes
    ]
    name = short(positive, 18, classes)
    captions = [
        (f"Predict “{name}” if its probability ≥ {threshold:.{decimals}f}", *format_threshold_scores(scores))
        for threshold, scores in zip(sweep.index, sweep.to_dict("records"), strict=True)
    ]
    lines = [
        pd.DataFrame({"kind": f"line {index}", "text": texts}, index=sweep.index)
        for index, texts in enumerate(zip(*captions, strict=True))
    ]
    table = pd.concat([*cells, *lines]).reset_index(names="x")
    return Chart(_create_spec(step=10**-decimals), table, "Confusion matrix")


@cache
def _create_spec(step: float) -> Spec:
    at_threshold = f"abs(datum.x - threshold) < {step / 2}"
    captions = [
        marks(f"line {index}")
        .transform_filter(at_threshold)
        .mark_text(
            align="right",
            baseline="top",
            fontWeight="normal" if index else "bold",
            x=alt.ExprRef("width"),
            y=alt.ExprRef(f"height + textSize * {0.6 + 1.4 * index:g}"),
        )
        .encode(text="text:N")
        for index in range(CAPTION_LINE_COUNT)
    ]
    spec = finish(*create_matrix_layers(marks("cell").transform_filter(at_threshold), 2), *captions)
    slider = alt.binding_range(min=0, max=1, step=step, name="Decision threshold ")
    threshold = alt.param("threshold", value=DEFAULT_THRESHOLD, bind=slider)
    return spec | {"params": [*spec["params"], threshold.param.to_dict()]}
