"""A column of a settled table, whose cells are already its values."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..kinds import TEMPORAL_KINDS
from .levels import order_categories
from .options import ColumnOptions


def read_verbatim(text: pa.ChunkedArray, options: ColumnOptions) -> pd.Series | None:
    """None if it is to hold dates or times, or is to hold numbers and does not.

    >>> read_verbatim(pa.chunked_array([["NA", " na"]]), ColumnOptions("x", kind="category")).tolist()
    ['NA', ' na']
    """
    if options.kind in TEMPORAL_KINDS:
        return None
    if not options.must_be_numbers:
        codes, spellings = pd.factorize(pd.Series(text, dtype="str"))
        categories = pd.Categorical.from_codes(codes, spellings)
        return pd.Series(order_categories(categories, options) if options.kind == "ordered" else categories)
    for number_type in (pa.int64(), pa.float64()):
        try:
            numbers = text.cast(number_type)
        except pa.ArrowInvalid:
            continue
        if not pc.any(pc.is_nan(numbers)).as_py():
            return pd.Series(numbers.to_numpy())
    return None
