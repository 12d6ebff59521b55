"""What further trees are grown from, and which of those are worth a worker."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import pandas as pd

from explorer.core.pruning.path import PruningPath

from . import workers
from .recipe import Recipe

# A tree's time is counted in cells. This many take about 60 ms, and each depth adds as much as 5,000.
LONG_JOB, CELLS_PER_DEPTH = 500_000, 5_000


@dataclass(frozen=True, eq=False)
class Training:
    """It holds neither the file nor any result, so it is cheap to send to a worker."""

    frame: pd.DataFrame
    recipe: Recipe  # With no pruning.
    path: PruningPath

    @classmethod
    def of(cls, frame: pd.DataFrame, recipe: Recipe) -> Training:
        path = workers.run(partial(recipe.pruning_path, frame), frame.size > LONG_JOB)
        return cls(frame, recipe.unpruned(), path)

    def is_long(self, trees: int) -> bool:
        """Whether growing this many more trees is a long job."""
        return trees * (self.frame.size + CELLS_PER_DEPTH * self.path.unpruned.depth) > LONG_JOB


@cache
def as_a_job[Result](function: Callable[..., Result]) -> Callable[..., Result]:
    """Always the same wrapper for one function, since results are kept by their function."""

    def job(is_long: bool, *arguments: Any) -> Result:
        return workers.run(partial(function, *arguments), is_long)

    return job
