"""Grow a tree again on samples of its own rows."""

from collections.abc import Iterable, Iterator
from itertools import batched

from explorer.core.measures import Array
from explorer.core.speed.together import can_grow_together, grow_together
from explorer.core.tree.structure import Tree

from .class_weights import convert_counts_to_weights
from .sampling import Grower

MAX_BATCH_TREES = 15  # Trees that are grown in one pass hold all their rows in memory at once.


def grow_on_samples(full: Tree, grower: Grower, samples: Iterable[Array]) -> Iterator[Tree]:
    """Yield a tree for each array of row counts. `grower` must use the settings of `full`.

    The trees serve only to predict, because they may share the data of `full`.
    """
    if not can_grow_together(full):
        yield from (grower(full.data.subset(counts)) for counts in samples)
        return
    for batch in batched(samples, MAX_BATCH_TREES, strict=False):
        yield from grow_together(full, [convert_counts_to_weights(full.data, counts) for counts in batch])
