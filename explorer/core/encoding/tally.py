"""How much of each class some sets of rows hold. Absent classes need not be listed, so many cost little."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core.arrays import ranges, run_starts, run_sums
from explorer.core.measures import TINY, Array, Measure
from explorer.core.speed.sorting import stable_order


@dataclass(frozen=True, eq=False)
class Tally:
    """Entries in order of set, then class. Every set has at least one."""

    sizes: Array  # The number of entries in each set.
    label: Array
    amount: Array
    classes: int

    @classmethod
    def of_table(cls, table: Array) -> Tally:
        """From (class, set)."""
        classes, sets = table.shape
        label = np.tile(np.arange(classes, dtype=np.min_scalar_type(classes)), sets)
        return cls(np.full(sets, classes), label, table.T.ravel(), classes)

    @classmethod
    def of_entries(cls, owner: Array, label: Array, amount: Array, sets: int) -> Tally:
        """Add up amounts that come in any order, each with its set and class."""
        classes = int(label.max(initial=0)) + 1
        # Each set is given an amount of 0 too, so that none is left without an entry.
        key = np.concatenate([owner * classes + label, np.arange(sets) * classes])
        amount = np.append(amount, np.zeros(sets))
        order = stable_order(key)
        starts = run_starts(key[order])
        owner, label = np.divmod(key[order[starts]], classes)
        return cls(np.bincount(owner), label, run_sums(amount[order], starts), classes)

    @classmethod
    def concat(cls, parts: Sequence[Tally]) -> Tally:
        return cls(
            np.concatenate([part.sizes for part in parts]),
            np.concatenate([part.label for part in parts]),
            np.concatenate([part.amount for part in parts]),
            parts[0].classes,
        )

    @cached_property
    def starts(self) -> Array:
        return self.sizes.cumsum() - self.sizes

    @property
    def largest(self) -> Array:
        return np.maximum.reduceat(self.amount, self.starts)

    def take(self, sets: Array) -> Tally:
        sizes = self.sizes[sets]
        entries = ranges(self.starts[sets], sizes)
        return Tally(sizes, self.label[entries], self.amount[entries], self.classes)

    def span(self, index: int) -> slice:
        """One set's entries."""
        return slice(self.starts[index], self.starts[index] + self.sizes[index])

    def items(self, index: int) -> Iterator[tuple[int, float]]:
        """One set's classes, each with its amount."""
        span = self.span(index)
        return zip(self.label[span].tolist(), self.amount[span].tolist(), strict=True)

    def table(self) -> Array:
        """(class, set)"""
        table = np.zeros((self.classes, len(self.sizes)))
        table[self.label, np.arange(len(self.sizes)).repeat(self.sizes)] = self.amount
        return table

    def shares(self, weight: Array) -> Tally:
        """The amounts over their set's weight."""
        divisor = np.maximum(weight, TINY).repeat(self.sizes)
        return Tally(self.sizes, self.label, np.divide(self.amount, divisor, out=divisor), self.classes)

    def terms(self, measure: Measure) -> Array:
        """Each set's combined terms, from which a measure works out its cost."""
        return measure.combine.reduceat(measure.term(self.amount), self.starts)

    def first_of(self, marked: Array, preference: Array) -> Array:
        """Of each set's marked entries, the class that comes first in this order of the classes."""
        rank = preference.argsort().astype(np.uint16)[self.label]
        rank[~marked] = len(preference)
        return preference[np.minimum.reduceat(rank, self.starts)]
