"""Bounds that keep a small table from taking much memory. Each is checked before the memory is taken.

The fixed figures hold a job to about 1 GB. A large table is allowed more, in line with its size.
"""

import threading
from collections.abc import Iterable

from explorer.core.errors import GrowError

from .encoding.data import Data

MAX_DEPTH = 2000
MAX_FRACTIONAL_ROWS = 7_000_000  # At one depth.
MAX_PRUNED_ROWS = 27_000_000  # Over all depths.
MAX_TREE_BYTES = 250_000_000  # Building a tree takes about three times its size.
MAX_LISTED_BYTES = 700_000_000  # Of a tree written out node by node, as Python objects.
MAX_TEXT_BYTES = 300_000_000
MAX_PROBABILITIES = 60_000_000  # Rows times classes.


class RowAllowance:
    """The rows that one depth may hold once missing values have divided them. Threads can share it."""

    def __init__(self, data: Data) -> None:
        self._most = max(MAX_FRACTIONAL_ROWS, 2 * data.codes.size)
        self._claimed = 0
        self._lock = threading.Lock()

    def claim(self, rows: int, attribute: str) -> None:
        with self._lock:
            self._claimed += rows
            if self._claimed > self._most:
                raise GrowError(
                    f"Rows with no value for {attribute} go down every branch, which would make more than "
                    f"{self._most:,} fractional rows. Fill in or leave out that column, set a depth limit, "
                    "or use ID3 or CART."
                )


def check_growth(data: Data, depth: int, nodes: int, entries: int) -> None:
    """Before a tree gains a depth. Its entries are its nodes' class counts and its groups' values."""
    if depth > MAX_DEPTH:
        raise GrowError(
            f"The tree passed depth {MAX_DEPTH:,}, peeling off a few rows at a time. Set a depth limit."
        )
    node_bytes = 100 + len(data.columns)  # Each column has a mark for a tie.
    if nodes * node_bytes + 10 * entries > MAX_TREE_BYTES + 4 * len(data.target) * node_bytes:
        raise GrowError(
            f"By depth {depth:,} the tree is too large to hold in memory. Set a depth limit, or leave out "
            "columns with very many values."
        )


def check_pruning(data: Data, rows_held: int) -> None:
    if rows_held > max(MAX_PRUNED_ROWS, 10 * data.codes.size):
        raise GrowError(
            "The tree holds too many rows over all its depths to be pruned in memory. Set a depth limit, "
            "or turn pruning off."
        )


def check_probabilities(rows: int, classes: int) -> None:
    if rows * classes > max(MAX_PROBABILITIES, 20 * rows):
        raise GrowError(
            f"The probabilities of {classes:,} classes for {rows:,} rows are too many to hold in memory. "
            f"Ask for {MAX_PROBABILITIES // classes:,} rows at a time."
        )


def joined(pieces: Iterable[str]) -> str:
    """A tree's export as one text, given up as soon as it is too long."""
    kept, characters, bytes_each = [], 0, 1
    for piece in pieces:
        characters += len(piece)
        if not piece.isascii():  # One wide character widens all the others in a Python string.
            bytes_each = max(bytes_each, 2 if max(piece) <= "\uffff" else 4)
        if characters * bytes_each > MAX_TEXT_BYTES:
            raise GrowError(
                f"Written out, this tree would take over {MAX_TEXT_BYTES // 10**6} MB. "
                "Set a depth limit, or prune it."
            )
        kept.append(piece)
    return "".join(kept)
