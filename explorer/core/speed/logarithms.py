"""Two quicker forms of entropy, for sets in which every count is a number of rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.core.measures import ENTROPY, Array, Measure, entropy_cost, x_log_x


def for_counts_up_to(largest: int, measure: Measure) -> Measure:
    """The same measure, for integers. It looks n log₂ n up: 1.15x on three columns, and under C4.5."""
    if measure is not ENTROPY:
        return measure
    # A cut among the missing rows can ask for a count outside the table. Its cost is never used.
    return _entropy_with(partial(x_log_x(np.arange(largest + 1.0)).take, mode="wrap"))


def in_float32(measure: Measure) -> Measure:
    """The same measure, for whole numbers held as float32."""
    return _entropy_with(_term_in_float32) if measure is ENTROPY else measure


def _term_in_float32(counts: Array) -> Array:
    """No float32 is as small as TINY. This stand-in for 0 leaves every other count as it is."""
    terms = counts + 1e-30
    np.log2(terms, out=terms)
    terms *= counts
    return terms


def _entropy_with(term: Callable[[Array], Array]) -> Measure:
    return replace(ENTROPY, term=term, cost=partial(entropy_cost, term=term))
