"""Fill a count table for many columns and nodes at once, by one packed key for each table cell.

    key = segment | value | tag        (from the highest bits to the lowest)

Keys in order are the count table's entries in order. The tag is the row's class or, where rows differ
in more than their class, its position. Leaving the position out is 1.2x on continuous with 20 classes.
"""

from typing import NamedTuple

import numpy as np

from explorer.core.arrays import run_begins, run_lengths, run_starts, run_sums
from explorer.core.encoding.data import Data
from explorer.core.measures import Array
from explorer.core.search.counts import Block, CountTable

PLACES_PER_ROW = 2  # A table of every possible key is used if it is no larger than this.
MERGED_BELOW = 0.6  # The share of entries left. Not merging above it is 1.4x on continuous with 20 classes.


class _Entries(NamedTuple):
    keys: Array  # In order, each tagged with its class.
    weight: Array | None
    amount: Array | None


def count(data: Data, block: Block, columns: Array) -> CountTable:
    """`columns` lists columns to count at every node or, as one line of a matrix, a column for each node."""
    value_bits = int(data.sizes[columns].max() - 1).bit_length()
    class_bits = (block.labels - 1).bit_length()
    if len(block.weight) << (value_bits + class_bits) <= PLACES_PER_ROW * len(block.label):
        keys, weight, amount = _count_in_place(data, block, columns, value_bits, class_bits)
    else:
        entries = _count_by_sorting(data, block, columns, value_bits, class_bits)
        keys, weight, amount = _merged(entries, always=not data.numeric[columns.flat[0]])

    label = np.zeros(len(keys), dtype=np.uint8)
    if class_bits:
        label = keys.astype(block.label.dtype) & ((1 << class_bits) - 1)
        keys >>= class_bits
    segment = (keys >> value_bits).astype(np.intp, copy=False)
    keys &= (1 << value_bits) - 1
    return CountTable(
        segment=segment,
        starts=run_starts(segment),
        value=keys,
        label=label,
        weight=weight,
        amount=amount,
        classes=1 if data.classes is None else len(data.classes),
        measure=block.measure,
        needs_precision=block.needs_precision(len(columns)),
    )


def _count_in_place(data: Data, block: Block, columns: Array, value_bits: int, class_bits: int) -> _Entries:
    """Add each row to its key's place in a full table: 1.3x on counts with regression."""
    # Adding to one place again and again stalls the processor, so the columns take turns.
    keys = np.empty((len(block.label), len(columns)), dtype=np.intp)
    for column, its_keys in enumerate(_keys(data, block, columns, value_bits, class_bits, block.label)):
        keys[:, column] = its_keys
    places = (len(columns) * len(block.weight)) << (value_bits + class_bits)
    weight = _sum_by_key(keys, block.rows.weight, places)
    present = (weight > 0).nonzero()[0]
    amount = None if block.amount is None else _sum_by_key(keys, block.amount, places)[present]
    return _Entries(present, weight[present], amount)


def _sum_by_key(keys: Array, amounts: Array | None, places: int) -> Array:
    """For each key, the sum of its rows' amounts, or their number."""
    sums = np.zeros(places, dtype=np.intp if amounts is None else float)
    np.add.at(sums, keys.ravel(), 1 if amounts is None else amounts.repeat(keys.shape[1]))
    return sums


def _count_by_sorting(data: Data, block: Block, columns: Array, value_bits: int, class_bits: int) -> _Entries:
    """An entry for each table cell."""
    weight, amount = block.rows.weight, block.amount
    if weight is None and amount is None:
        keys = _keys(data, block, columns, value_bits, class_bits, block.label)
        keys.sort()
        return _Entries(keys.ravel(), None, None)

    position_bits = len(block.label).bit_length()
    keys = _keys(
        data, block, columns, value_bits, position_bits, np.arange(len(block.label), dtype=np.uint32)
    )
    keys.sort()
    keys = keys.ravel()
    position = (keys & ((1 << position_bits) - 1)).astype(np.intp, copy=False)
    keys >>= position_bits
    if class_bits:
        keys = (keys << class_bits) | block.label.take(position)
    return _Entries(
        keys,
        weight=None if weight is None else weight.take(position),
        amount=None if amount is None else amount.take(position),
    )


def _keys(data: Data, block: Block, columns: Array, value_bits: int, tag_bits: int, tag: Array) -> Array:
    """(column, row). Using 32 bits where they fit is 1.25x on continuous with 20 classes."""
    rows = block.rows
    node_step = 1 << (value_bits + tag_bits)
    column_step = len(block.weight) * node_step
    dtype = np.uint32 if len(columns) * column_step < 1 << 32 else np.int64
    if columns.ndim == 1:
        codes = data.codes_at(columns, rows.row)
    else:
        codes = data.codes.take(rows.per_row(columns[0] * len(data.target)) + rows.row)[None]
    keys: Array = codes.astype(dtype, copy=False)
    keys <<= tag_bits
    keys += rows.per_row(np.arange(0, column_step, node_step, dtype=dtype)) + tag
    keys += (np.arange(len(columns), dtype=dtype) * column_step)[:, None]
    return keys


def _merged(entries: _Entries, always: bool) -> _Entries:
    """Join equal entries. Thresholds do not need it, so there it is done only if it pays."""
    keys, weight, amount = entries
    begins = run_begins(keys)
    if not always and np.count_nonzero(begins) > MERGED_BELOW * len(keys):
        return entries
    starts = begins.nonzero()[0]
    return _Entries(
        keys[starts],
        weight=run_lengths(starts, len(keys)) if weight is None else run_sums(weight, starts),
        amount=None if amount is None else run_sums(amount, starts),
    )
