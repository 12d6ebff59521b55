"""Each side's summed terms, in a time that does not grow with the classes: 2.3x on continuous with 20.

As a cut moves past an entry, only that entry's class changes its count, and so its term. So work out
that one change for every entry, and keep a running sum of the changes.
"""

import numpy as np

from explorer.core.arrays import run_begins, run_lengths, run_sums, running_sums
from explorer.core.measures import Array, Measure
from explorer.core.search.counts import CountTable


def terms_entry_by_entry(table: CountTable, cut_entries: Array | slice, measure: Measure) -> list[Array]:
    """The sides are in the order of `search.sides.sides`."""
    order = table.label.argsort(kind="stable")
    segment = table.segment[order]
    starts = (run_begins(segment) | run_begins(table.label[order])).nonzero()[0]
    lengths = run_lengths(starts, len(order))  # A run is one class in one segment.
    if table.weight is None:
        passed = np.arange(1, len(order) + 1)
        passed -= starts.repeat(lengths)
    else:
        passed = running_sums(table.weight[order], starts)
    total = passed[starts + lengths - 1]

    # Each side's count of a run's class before any entry, and whether entries join it or leave it.
    sides: list[tuple[Array, np.ufunc]] = [(np.zeros_like(total), np.add), (total, np.subtract)]
    if len(table.missing):
        missing = run_sums(((table.value == 0) * table.weights)[order], starts)
        sides += [(-missing, np.add), (total + missing, np.subtract)]

    terms, change = [], np.empty(len(order))
    for initial, move in sides:
        initial_term = measure.term(initial)
        term = measure.term(move(initial.repeat(lengths), passed))
        step = np.empty_like(term)
        np.subtract(term[1:], term[:-1], out=step[1:])
        step[starts] = term[starts] - initial_term
        change[order] = step
        change[table.starts] += np.bincount(segment[starts], initial_term)
        terms.append(running_sums(change, table.starts, cut_entries))
    return terms
