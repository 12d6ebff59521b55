"""A column as its distinct texts, or labels. Cleaning each label once is what keeps long tables quick."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..cells import MISSING_WORDS, QUOTED_AFTER_SPACE, is_among, mask_of, trimmed
from ..changes import CellChange
from ..wording import amount_of, first_few, quoted, row_name
from .options import ColumnOptions


class ColumnLabels:
    """Wherever labels are chosen, it is by a mask with one entry for each label."""

    def __init__(
        self,
        text: pa.ChunkedArray,
        row_ids: np.ndarray,
        options: ColumnOptions,
        short_row_ids: Collection[int] = (),
    ) -> None:
        self.short_row_ids = short_row_ids
        self.row_ids = row_ids
        self.options = options
        self.log = options.new_log()
        encoded = text.dictionary_encode(null_encoding="encode").combine_chunks()
        # Each row's label, as an index.
        self.codes = encoded.indices.to_numpy()
        self.written = encoded.dictionary.fill_null("")
        self.text = trimmed(self.written)
        self.missing = mask_of(pc.equal(self.text, ""))
        self.keeps_spaces = False

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows have each label."""
        return np.bincount(self.codes, minlength=len(self.text))

    def rows_with(self, chosen: np.ndarray) -> int:
        return int(self.counts[chosen].sum())

    def count_full_rows(self, chosen: np.ndarray) -> int:
        """Leave out short rows, whose cells may have moved into the wrong column."""
        is_short = np.isin(self.row_ids, list(self.short_row_ids))
        return self.rows_with(chosen) - int(chosen[self.codes[is_short]].sum())

    def cells(self, chosen: np.ndarray) -> str:
        """For a note, as in: 3 cells."""
        return amount_of(self.rows_with(chosen), "cell")

    def example(self, chosen: np.ndarray) -> str:
        """For a note, as in: “oops” in row 4."""
        row = int(np.argmax(chosen[self.codes]))
        label = self.text[self.codes[row]].as_py()
        return f"{quoted(label)} in {row_name(self.row_ids[row])}"

    def first(self, chosen: np.ndarray) -> int:
        """The label that `example` shows."""
        return int(self.codes[np.argmax(chosen[self.codes])])

    def allows(self, change: CellChange, text: str) -> bool:
        """List a change under the column's name, and say whether to make it."""
        name = self.options.name
        return self.log.allows(change.key(name), f"{name}: {text}")

    def remark(self, text: str) -> None:
        self.log.remarks.append(f"{self.options.name}: {text}")

    def trim(self) -> None:
        """Numbers are always read from trimmed text. Categories keep their spaces if this is undone."""
        padded = mask_of(pc.not_equal(self.text, self.written)) & ~self.missing
        if padded.any():
            self.keeps_spaces = not self.allows(CellChange.SPACES, f"trimmed spaces in {self.cells(padded)}.")
            self.text = trimmed(pc.replace_substring_regex(self.written, QUOTED_AFTER_SPACE, r"\1"))
            self.missing = mask_of(pc.equal(self.text, ""))

    def missing_words(self) -> np.ndarray:
        """NA and the like, unless a first table has the word as a category or the file declares it."""
        values = {*self.options.spellings, *self.options.declared_values}
        words = [word for word in MISSING_WORDS if word not in values]
        return is_among(self.text, words)

    def read_as_missing(self, change: CellChange, chosen: np.ndarray) -> bool:
        """False if the change is undone, so that the labels stay."""
        if not chosen.any():
            return True
        shown = first_few(map(quoted, self.text.filter(chosen).unique().to_pylist()))
        if not self.allows(change, f"read {shown} as missing in {self.cells(chosen)}."):
            return False
        self.missing = self.missing | chosen
        return True
