"""Any DataFrame as a CSV file that is safe to open in a spreadsheet."""

import codecs
import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from explorer.core.cells import FORMULA_START

from .cells import NEEDS_GUARD, matches
from .numerals import NUMERAL, POINT_OR_THOUSANDS
from .timestamps import format_iso

# In `frame.attrs`: the cells are a file's own text, so NA means there what it meant in the file.
AS_WRITTEN = "as written"
FORMULA = rf"^ *{FORMULA_START}"
ONLY_DASHES = r"^ *-+ *$"
USUAL_SEPARATORS = (",", ";", "\t", "|")


def csv_bytes(frame: pd.DataFrame, separator: str | None = ",", decimal_mark: str | None = "point") -> bytes:
    """The keywords take what `Table.read_as` gives. A file that had no usual separator gets a fitting one."""
    mark = "," if decimal_mark == "comma" else "."
    if separator not in USUAL_SEPARATORS:
        separator = ";" if mark == "," else ","
    names = _guarded(pa.array(map(str, frame.columns), pa.string())).to_pylist()
    as_written = frame.attrs.get(AS_WRITTEN, False)
    columns = [_cells(column, as_written, mark, separator) for _, column in frame.items()]
    stream = io.BytesIO()
    stream.write(codecs.BOM_UTF8)  # Without it Excel assumes a legacy encoding.
    arrow_csv.write_csv(pa.table(columns, names=names), stream, arrow_csv.WriteOptions(delimiter=separator))
    return stream.getvalue()


def _cells(column: pd.Series, as_written: bool, mark: str, separator: str) -> pa.Array:
    if _has_reader_date_type(column):
        return format_iso(column)
    if column.dtype.kind in "iuf":
        numbers = pa.array(column, from_pandas=True)
        if column.dtype.kind != "f" or mark == ".":
            return numbers
        text = numbers.cast(pa.string())
        if separator != ";":  # Only a semicolon tells a reader that 1,125 is not 1125. So it is 1,1250.
            text = pc.if_else(matches(text, POINT_OR_THOUSANDS), _append_zero_decimal(text), text)
        return pc.replace_substring(text, ".", mark)
    codes, values = pd.factorize(column)
    labels = pa.array([_label(value, mark) for value in values], pa.string())
    return _guarded(labels, as_written).take(pa.array(codes, mask=codes < 0))


def _has_reader_date_type(column: pd.Series) -> bool:
    return str(column.dtype) in ("datetime64[us]", "date32[day][pyarrow]", "time64[us][pyarrow]")


def _append_zero_decimal(text: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(text, r"\.([0-9]{3})", r".\10")


def _label(value: object, mark: str) -> str:
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace(".", mark)
    return str(value)


def _guarded(text: pa.Array, as_written: bool = False) -> pa.Array:
    return pc.if_else(needs_guard(text, as_written), pc.binary_join_element_wise("'", text, ""), text)


def needs_guard(text: pa.Array, as_written: bool) -> np.ndarray:
    """Text that a spreadsheet would run as a formula, or that would be read back as missing.

    >>> needs_guard(pa.array(["=1+1", "-1,5", "NA"]), as_written=False).tolist()
    [True, False, True]
    >>> needs_guard(pa.array(["=1+1", "-1,5", "NA"]), as_written=True).tolist()
    [True, False, False]
    """
    if as_written:
        risky = matches(text, FORMULA) & ~matches(text, ONLY_DASHES)
    else:
        risky = matches(text, rf"^ *{NEEDS_GUARD}")
    suspects = pc.utf8_trim(pc.utf8_normalize(text.filter(risky), "NFKC"), " ")
    risky[risky] = ~matches(suspects, NUMERAL)
    return risky
