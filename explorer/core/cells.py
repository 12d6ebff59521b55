"""Read one column of a DataFrame as numbers or as categories."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.core.errors import GrowError

from .measures import Array

LARGEST = np.finfo(float).max
EXACT_BELOW = 2**53  # From here on, a float cannot hold every integer.
INFERRED_NUMBER_TYPES = ("integer", "floating", "mixed-integer-float", "integer-na", "decimal")
# Text that a spreadsheet runs as a formula. In East Asian locales, so do the full-width signs.
FORMULA_START = r"[=+\-@＝＋－＠\t\r\n]"


def spell(value: Any) -> str:
    """A value as text, without the .0 that pandas gives whole numbers in a column with gaps."""
    if isinstance(value, float | np.floating):
        return str(value + 0).removesuffix(".0")
    return str(value)


def is_numeric(cells: pd.Series) -> bool:
    """Whether the cells are numbers, in any dtype but a categorical one."""
    if cells.dtype.kind == "O":
        return pd.api.types.infer_dtype(cells) in INFERRED_NUMBER_TYPES
    return cells.dtype.kind in "iuf"


def to_numeric_dtype(cells: pd.Series) -> pd.Series:
    """Convert Decimals and other Python numbers. Integers stay integers beside a missing value."""
    if cells.dtype.kind in "iuf":
        return cells
    objects = cells.astype(object)
    return pd.to_numeric(objects.where(objects.notna(), None), dtype_backend="numpy_nullable")


def as_floats(cells: pd.Series) -> Array:
    """An integer that no float holds is rounded up, which keeps it on its own side of every threshold."""
    cells = to_numeric_dtype(cells)
    floats = cells.to_numpy(dtype=float, na_value=np.nan).clip(-LARGEST, LARGEST)
    if cells.dtype.kind in "iu" and len(long := (np.abs(floats) >= EXACT_BELOW).nonzero()[0]):
        # Python compares a float with an integer exactly, and NumPy does not.
        too_low = long[floats[long].astype(object) < cells.iloc[long].to_numpy(dtype=object)]
        floats[too_low] = np.nextafter(floats[too_low], np.inf)
    return floats


def merges_as_floats(cells: pd.Series) -> bool:
    """Whether a column holds different integers that would become the same float."""
    if is_numeric(cells):
        cells = to_numeric_dtype(cells)
    if cells.dtype.kind not in "iu":
        return False
    long = np.abs(cells.to_numpy(dtype=float, na_value=np.nan)) >= EXACT_BELOW
    return bool(long.any()) and len(pd.unique(as_floats(cells[long]))) < cells[long].nunique()


def as_categories(cells: pd.Series) -> tuple[Array, Array, list[str]]:
    """Each cell's place (-1 if missing), the distinct values, and their names."""
    try:
        places, distinct = cells.array.factorize()
    except TypeError:
        raise GrowError(
            f"Column {cells.name} holds lists or the like. Each cell must be one value."
        ) from None
    values = np.asarray(distinct)
    names = [spell(value) for value in (values if values.dtype.kind in "Oiufb" else distinct)]
    if len(set(names)) < len(names):  # 1 and "1" look the same, so they are the same.
        return as_categories(cells.astype(object).map(spell, na_action="ignore"))
    return places, values, names
