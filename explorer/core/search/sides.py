"""The weight and cost on each side of every cut through a count table.

The left side's counts are running sums over a segment's entries, and the right side has the rest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from explorer.core.arrays import run_starts, run_sums, running_sums
from explorer.core.measures import Array, Measure
from explorer.core.speed.many_classes import terms_entry_by_entry

from .counts import CountTable
from .precise import precise_sides

FEW_CLASSES = 5  # A pass for each of two classes is 1.9x on continuous under ID3.
FEW_CUTS = 1 / 8  # Below this share, add up between the cuts first: 1.05x on 100,000 x 2.
NEARLY_ALL = 0.8  # Scoring every entry beyond this share is 1.25x on continuous with 20 classes.


class Side(NamedTuple):
    weight: Array
    cost: Array


class Cuts(NamedTuple):
    """Each cut follows an entry. A segment's last entry is always listed, so that none is empty."""

    entry: Array | slice  # A slice where every entry is listed.
    segment: Array
    last: Array  # The cuts that end their segment.
    unwanted: Array  # Those listed only because picking out the others would take longer.

    @classmethod
    def of(cls, table: CountTable, cut_after: Array) -> Cuts:
        last_entries = _ends(table.starts, len(cut_after))
        cut_after[last_entries] = True
        if np.count_nonzero(cut_after) > NEARLY_ALL * len(cut_after):
            return cls(slice(None), table.segment, last_entries, unwanted=(~cut_after).nonzero()[0])
        entry = cut_after.nonzero()[0]
        segment = table.segment.take(entry)
        return cls(entry, segment, _ends(run_starts(segment), len(entry)), unwanted=entry[:0])

    @property
    def first(self) -> Array:
        return np.concatenate([[0], self.last[:-1] + 1])

    def entries(self, cuts: Array) -> Array:
        return cuts if isinstance(self.entry, slice) else self.entry[cuts]

    def per_cut(self, per_segment: Array) -> Array:
        """Each cut's segment's value."""
        return per_segment.take(self.segment)


def _ends(starts: Array, total: int) -> Array:
    """The last place in each run."""
    return np.concatenate([starts[1:], [total]]) - 1


def sides(table: CountTable, cuts: Cuts, measure: Measure) -> list[Side]:
    """Left and right with missing rows on the left; then, if there are any, with them on the right."""
    many_classes = table.classes > FEW_CLASSES
    # A largest class cannot be kept as a running sum, and a pass for each of many classes is slow.
    if table.needs_precision or (many_classes and measure.combine is not np.add):
        return [
            Side(weight[cuts.entry], measure.cost(weight[cuts.entry], terms[cuts.entry]))
            for weight, terms in precise_sides(table, measure)
        ]
    measure, weights = table.measure, _sums_by_side(table, cuts, table.weight)
    if table.amount is not None:
        terms = [measure.term(sums) for sums in _sums_by_side(table, cuts, table.amount)]
    elif many_classes:
        terms = terms_entry_by_entry(table, cuts.entry, measure)
    else:
        terms = _terms_class_by_class(table, cuts, measure, weights)
    return [Side(weight, measure.cost(weight, term)) for weight, term in zip(weights, terms, strict=True)]


def _sums_by_side(table: CountTable, cuts: Cuts, amounts: Array | None) -> list[Array]:
    """The sum of the entries' amounts on each side. With no amounts, each entry counts 1."""
    if amounts is None:
        every_entry = isinstance(cuts.entry, slice)
        left = cuts.per_cut(1 - table.starts)
        left += np.arange(len(left)) if every_entry else cuts.entry
    elif amounts.dtype != bool and len(cuts.segment) < FEW_CUTS * len(amounts):
        after_each_cut = cuts.entries(np.arange(len(cuts.segment) - 1)) + 1
        left = running_sums(run_sums(amounts, np.append(0, after_each_cut)), cuts.first)
    else:
        left = running_sums(amounts, table.starts, cuts.entry)
    right = cuts.per_cut(left.take(cuts.last))
    right -= left
    if not len(table.missing):
        return [left, right]
    missing = cuts.per_cut(table.missing_sums(amounts))
    return [left, right, left - missing, np.add(right, missing, out=missing)]


def _terms_class_by_class(
    table: CountTable, cuts: Cuts, measure: Measure, weights: list[Array]
) -> list[Array]:
    """Each side's combined terms."""
    classes = _counts_of_each_class(table, cuts, weights)
    terms = [measure.term(counts) for counts in next(classes)]
    for counts_by_side in classes:
        for side, counts in enumerate(counts_by_side):
            terms[side] = measure.combine(terms[side], measure.term(counts))
    return terms


def _counts_of_each_class(table: CountTable, cuts: Cuts, weights: list[Array]) -> Iterator[list[Array]]:
    """For one class after another, its weight on each side. The first class is whatever is left."""
    rest = weights
    for label in range(1, table.classes):
        in_class = table.label == label
        counts = _sums_by_side(table, cuts, in_class if table.weight is None else in_class * table.weight)
        rest = [whole - part for whole, part in zip(rest, counts, strict=True)]
        yield counts
    yield rest
