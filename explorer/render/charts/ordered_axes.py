"""Axis ticks for a column of levels, dates or times, which is plotted by its numbers."""

import json
import math
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core import Column
from explorer.core.scales import DAY, MINUTE, SECOND, DateScale, LevelScale, TemporalScale
from explorer.render.names import short

# Each tick's position and label. Empty for an axis of plain numbers.
Ticks = tuple[tuple[float, str], ...]

MAX_LEVEL_TICKS = 12
MAX_LABEL_LENGTH = 14
FLUSH_PIXELS = 30  # A label this near an end of the axis is aligned inward, so that it is not cut off.
ROUND_INTERVALS = (SECOND, MINUTE, 15 * MINUTE, 60 * MINUTE, DAY)


def compute_ticks(
    column: Column, low: float, high: float, max_count: int = 4, are_thresholds: bool = False
) -> Ticks:
    """Return ticks from `low` to `high`. `max_count` limits those of dates and times, which are long."""
    scale = column.scale
    if isinstance(scale, LevelScale):
        return _compute_level_ticks(scale, low, high, are_thresholds)
    if not isinstance(scale, TemporalScale):
        return ()
    min_interval = max((high - low) / max_count, scale.resolution)
    unit = max([scale.resolution, *(interval for interval in ROUND_INTERVALS if interval <= min_interval)])
    interval = math.ceil(min_interval / unit) * unit
    if isinstance(scale, DateScale) and unit == DAY:
        scale = replace(scale, resolution=DAY)
    indices = range(math.ceil(low / interval), int(high // interval) + 1)
    positions = [float(index * interval) for index in indices]
    return tuple((position, scale.format(position)) for position in positions or [low])


def _compute_level_ticks(scale: LevelScale, low: float, high: float, are_thresholds: bool) -> Ticks:
    """A threshold lies halfway to the next level, and has the name of the level below it."""
    positions = np.arange(len(scale.level_names)) + (0.5 if are_thresholds else 0.0)
    visible = positions[(low <= positions) & (positions <= high)].tolist() or [low]
    stride = math.ceil(len(visible) / MAX_LEVEL_TICKS)
    return tuple(
        (position, short(scale.format(position), MAX_LABEL_LENGTH, scale.level_names))
        for position in visible[::stride]
    )


def build_axis_options(ticks: Ticks) -> dict[str, Any]:
    """Return keywords for `alt.Axis`. Labels enter the expression only as JSON string literals."""
    if not ticks:
        return {}
    positions, labels = zip(*ticks, strict=True)
    expression = f"{json.dumps(labels)}[indexof({json.dumps(positions)}, datum.value)]"
    return {
        "values": list(positions),
        "labelExpr": expression,
        "labelOverlap": "greedy",
        "labelSeparation": 8,
        "labelFlush": FLUSH_PIXELS,
    }
