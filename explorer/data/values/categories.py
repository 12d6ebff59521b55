"""A column's labels as categories, with one spelling for each value."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..cells import NEEDS_GUARD, is_among, matches
from ..changes import CellChange
from ..wording import amount_of, first_few, quoted
from .labels import ColumnLabels
from .spellings import composed, known_spellings, spelling_groups


def read_categories(labels: ColumnLabels) -> pd.Categorical:
    text = composed(labels.written if labels.keeps_spaces else labels.text)
    text = _unguarded(labels, text)
    if labels.options.spellings:
        text = _spelled_as_in_first_table(labels, text)
        _report_unseen(labels, text)
    # Labels that cleaning has made equal become one spelling, and then spellings are merged.
    encoded = text.filter(~labels.missing).dictionary_encode()
    spellings = encoded.dictionary
    category_codes, used = pd.factorize(_merged(labels, spellings, encoded.indices.to_numpy()))
    smallest_signed_type = np.min_scalar_type(-len(used) - 1)
    category_of_label = np.full(len(text), -1, dtype=smallest_signed_type)
    category_of_label[~labels.missing] = category_codes
    categories = pd.Index(spellings.take(used).to_pandas(), dtype="str")
    return pd.Categorical.from_codes(category_of_label.take(labels.codes), categories, validate=False)


def _unguarded(labels: ColumnLabels, text: pa.Array) -> pa.Array:
    """Without the apostrophe that a download puts before a formula."""
    guarded = matches(text, f"^'{NEEDS_GUARD}")
    if not guarded.any():
        return text
    if not labels.allows(CellChange.GUARD, f"took a leading apostrophe off {labels.cells(guarded)}."):
        return text
    return pc.if_else(guarded, pc.utf8_slice_codeunits(text, 1), text)


def _spelled_as_in_first_table(labels: ColumnLabels, text: pa.Array) -> pa.Array:
    found = known_spellings(text.filter(~labels.missing).to_pylist(), labels.options.spellings)
    if not found:
        return text
    cells = labels.cells(is_among(text, list(found)) & ~labels.missing)
    pairs = first_few(f"{quoted(old)} as {quoted(new)}" for old, new in found.items())
    if not labels.allows(CellChange.MATCH, f"read {pairs} in {cells}, to match the first table."):
        return text
    return pa.array([found.get(label, label) for label in text.to_pylist()], pa.string())


def _report_unseen(labels: ColumnLabels, text: pa.Array) -> None:
    unseen = ~is_among(text, labels.options.spellings) & ~labels.missing
    if unseen.any():
        shown = first_few(map(quoted, text.filter(unseen).unique().to_pylist()))
        outcome = ", so it has no rank and is read as missing" if labels.options.kind == "ordered" else ""
        labels.remark(f"the first table never has {shown} ({labels.cells(unseen)}){outcome}.")


def _merged(labels: ColumnLabels, spellings: pa.Array, codes: np.ndarray) -> np.ndarray:
    """`codes` into `spellings`, each moved to the commonest spelling of its value."""
    groups = spelling_groups(spellings)
    known = set(labels.options.spellings)
    declared = set(labels.options.declared_values)
    if groups.kept_apart and not known and not declared:
        shown = first_few(map(quoted, spellings.take(groups.kept_apart[0]).to_pylist()))
        labels.remark(f"{shown} differ only in case and are kept apart.")
    same = groups.same
    if known:  # The first table has settled its own values.
        same = [group for group in same if known.isdisjoint(spellings.take(group).to_pylist())]
    if declared:  # Spellings that are declared separately are different values.
        same = [group for group in same if len(declared.intersection(spellings.take(group).to_pylist())) < 2]
    if not same:
        return codes
    rows = np.bincount(codes, labels.counts[~labels.missing], len(spellings))
    winners = commonest_spellings(same, rows)
    moved = np.flatnonzero(winners != np.arange(len(spellings)))
    moves = zip(spellings.take(moved).to_pylist(), spellings.take(winners[moved]).to_pylist(), strict=True)
    pairs = first_few(f"{quoted(old)} into {quoted(new)}" for old, new in moves)
    cells = amount_of(int(rows[moved].sum()), "cell")
    return winners[codes] if labels.allows(CellChange.MERGE, f"merged {pairs} in {cells}.") else codes


def commonest_spellings(groups: list[list[int]], rows: np.ndarray) -> np.ndarray:
    """For each spelling, the one in its group that most rows have. The first wins a tie.

    >>> commonest_spellings([[0, 2]], rows=np.array([1, 9, 5])).tolist()
    [2, 1, 2]
    """
    winners = np.arange(len(rows))
    for group in groups:
        winners[group] = max(group, key=lambda spelling: rows[spelling])
    return winners
