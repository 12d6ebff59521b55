"""The records that pass between the split finders and the choice of a winner."""

from typing import NamedTuple

import numpy as np

from explorer.core.measures import Array
from explorer.core.settings import WEIGHT_TOLERANCE, Settings
from explorer.core.tree.splits import NO_BRANCH

from .counts import Block, CountTable


class Scores(NamedTuple):
    """The best split in each segment."""

    gain: Array  # -inf where there is none.
    split_information: Array  # Only under gain ratio.
    low: Array  # The codes on either side of a threshold. A low of 0 parts missing from known.
    high: Array
    cuts: Array  # How many thresholds were allowed, where that is penalised.
    missing_side: Array  # 0 or 1 in a binary split, if any row here is missing.

    @classmethod
    def blank(cls, shape: int | tuple[int, int]) -> Scores:
        return cls(
            gain=np.full(shape, -np.inf),
            split_information=np.zeros(shape),
            low=np.zeros(shape, dtype=np.int32),
            high=np.zeros(shape, dtype=np.int32),
            cuts=np.zeros(shape, dtype=np.int32),
            missing_side=np.full(shape, NO_BRANCH, dtype=np.int8),
        )


class Totals(NamedTuple):
    """Each segment's node before it splits."""

    weight: Array
    cost: Array

    @classmethod
    def of(cls, block: Block, columns: int) -> Totals:
        return cls(np.concatenate([block.weight] * columns), np.concatenate([block.cost] * columns))

    def missing_cost(self, table: CountTable, settings: Settings) -> Array:
        """What the missing rows add to the cost after a split that sends them to no known branch."""
        measure = settings.measure
        if settings.missing == "fractional":
            # They are set aside, so only the known rows' cost can fall.
            return self.cost - table.class_costs(measure, (table.value > 0).nonzero()[0])
        weight = table.missing_sums(table.weight)
        too_few = (weight > 0) & (weight < settings.min_leaf - WEIGHT_TOLERANCE)
        return np.where(too_few, np.inf, table.class_costs(measure, table.missing))
