"""The kinds of column."""

from typing import Literal, get_args

import pandas as pd

from explorer.core import is_numeric
from explorer.core.scales import DateScale, LevelScale, TimeScale, infer_scale_type

Kind = Literal["category", "ordered", "number", "date", "time"]
KINDS: tuple[Kind, ...] = get_args(Kind)
TEXT_KINDS = ("category", "ordered")
TEMPORAL_KINDS = ("date", "time")

_KIND_BY_SCALE: dict[type | None, Kind] = {LevelScale: "ordered", DateScale: "date", TimeScale: "time"}


def values_kind(values: pd.Series) -> Kind:
    if is_numeric(values):
        return "number"
    return _KIND_BY_SCALE.get(infer_scale_type(values), "category")
