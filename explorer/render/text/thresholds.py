"""The gain at every threshold of one attribute, as a table."""

import numpy as np
import pandas as pd

from explorer.core import Candidate
from explorer.render.style import Style

MOST_LISTED = 2_000


def gain_heading(candidate: Candidate, style: Style) -> str:
    return style.titled("Gain before the penalty" if candidate.penalty else "Gain")


def threshold_table(candidate: Candidate, style: Style) -> tuple[pd.DataFrame, str]:
    """The rows, from the lowest threshold up, and a note if some are left out."""
    thresholds, gains = candidate.threshold_gains()
    listed = np.sort(np.argsort(-gains, kind="stable")[:MOST_LISTED])
    note = (
        f"These are the best {len(listed):,} of {len(gains):,} thresholds."
        if len(listed) < len(gains)
        else ""
    )
    scale = candidate.column.scale
    rows = {
        "Threshold": list(map(scale.format, thresholds[listed])) if scale else thresholds[listed],
        gain_heading(candidate, style): [style.figure(gain) for gain in gains[listed]],
        "Chosen": np.where(
            np.isclose(thresholds[listed], candidate.threshold or 0, rtol=1e-12, atol=0), "★", ""
        ),
    }
    return pd.DataFrame(rows), note
