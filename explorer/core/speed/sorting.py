"""Argsorts done as plain sorts, which NumPy does several times as fast.

Each item's position is packed into the low bits of its key, and read back once the keys are sorted.
The first two together are 1.2x on continuous at depth 6. The third is 1.2x on categorical.
"""

import numpy as np

from explorer.core.measures import Array

MOST_VALUE_BITS = 42  # Values that differ only beyond these differ by rounding, and should tie.


def stable_order(keys: Array) -> Array:
    """A stable argsort of integers from 0 up."""
    position_bits = len(keys).bit_length()
    bits = int(keys.max(initial=0)).bit_length() + position_bits
    if bits > 63:  # No room for the positions.
        return keys.argsort(kind="stable")
    packed: Array = keys.astype(np.uint32 if bits <= 32 else np.int64)  # 32 bits: 1.02x on 100,000 x 2.
    packed <<= position_bits
    packed |= np.arange(len(keys), dtype=packed.dtype)
    packed.sort()
    packed &= (1 << position_bits) - 1
    return packed.astype(np.intp, copy=False)


def sorted_with_order(numbers: Array) -> tuple[Array, Array]:
    """Floats' argsort, and the floats in that order. Positions overwrite their last bits for the sort."""
    position_mask = (1 << len(numbers).bit_length()) - 1
    order = np.maximum(numbers, np.finfo(float).min).view(np.int64)  # An infinity would turn to NaN.
    order &= ~position_mask
    order |= np.arange(len(numbers))
    order.view(float).sort()
    order &= position_mask
    ordered = numbers.take(order)
    if (ordered[1:] < ordered[:-1]).any():  # Some differed only in those last bits.
        again = ordered.argsort(kind="stable")
        return order[again], ordered[again]
    return order, ordered


def order_within(run: Array, starts: Array, values: Array) -> Array:
    """A stable argsort within each run. A key is the run, then the rounded value, then the place in the run.

    The value gets the bits that the other two leave: all 42, unless runs × longest run passes about 2^19.
    """
    place = np.arange(len(run)) - starts[run]
    place_bits = int(place.max()).bit_length()
    value_bits = min(62 - len(starts).bit_length() - place_bits, MOST_VALUE_BITS)
    from_0_to_2 = values / (np.abs(values).max() or 1) + 1
    rounded = np.rint(from_0_to_2 * 2.0 ** (value_bits - 1)).astype(np.int64)
    keys = (((run << (value_bits + 1)) + rounded) << place_bits) + place
    keys.sort()
    return starts[run] + (keys & ((1 << place_bits) - 1))
