"""Codes that look like numbers or like a missing value: 00202, 2E1, "1,2" and the region NA."""

import re

import numpy as np
import pyarrow as pa

from ..cells import contains, is_among, matches
from ..changes import CellChange
from ..wording import quoted
from .labels import ColumnLabels

ZERO_PADDED = r"^0[0-9]+$"
# Programs write an exponent with a sign, a point or a small e. A room or a part number has none of them.
EXPONENT_OR_CODE = r"^[0-9]+E[0-9]+$"
LETTER_AMONG_DIGITS = r"^[0-9]+[A-Za-df-z][0-9]+$"
TICKED_OPTIONS = r"^[0-9]{1,2}(, ?[0-9]{1,2})*$"
THREE_OPTIONS = r",.*,"

WORLD_REGIONS = ("EU", "EMEA", "APAC", "LATAM", "OCE", "EUW")
REGION_NAME = re.compile(r"(?i)region|continent|country")
REGION_CODE = r"^[A-Z]{2,5}$"


def perhaps_codes(text: pa.Array) -> np.ndarray:
    """The labels that read as numbers, but are more often codes.

    >>> perhaps_codes(pa.array(["007", "2E1", "12"])).tolist()
    [True, True, False]
    >>> perhaps_codes(pa.array(["2E1", "0.5"])).tolist()
    [False, False]
    """
    exponents = matches(text, EXPONENT_OR_CODE)
    if exponents.any() and contains(text, ".").any():
        exponents = np.zeros_like(exponents)
    return matches(text, ZERO_PADDED) | exponents


def keeps_codes(labels: ColumnLabels, values: np.ndarray, strays: np.ndarray) -> bool:
    """Whether codes make the column categories. If it could as well be numbers, that can be undone."""
    codes = perhaps_codes(labels.text) & ~np.isnan(values)
    if strays.any() and (codes.any() or _are_codes_with_an_e(labels.text)):
        return True
    if not codes.any():
        return False
    number = values[labels.first(codes)]
    text = f"read as categories, taking {labels.example(codes)} for a code and not the number {number:.12g}."
    return labels.allows(CellChange.CODES, text)


def _are_codes_with_an_e(text: pa.Array) -> bool:
    """Beside 4d1, 2e1 is no exponent."""
    return bool(matches(text, LETTER_AMONG_DIGITS).any() and matches(text, r"^[0-9]+e[0-9]+$").any())


def are_ticked_options(labels: ColumnLabels, present: np.ndarray) -> bool:
    """Beside 1,2,3, the answer 1,2 is a list too, and has no decimal comma."""
    long_lists = present & matches(labels.text, THREE_OPTIONS)
    if not long_lists.any() or not matches(labels.text, TICKED_OPTIONS)[present].all():
        return False
    labels.remark(f"read as categories, because {labels.example(long_lists)} is a list.")
    return True


def without_the_region_na(labels: ColumnLabels, missing_words: np.ndarray) -> np.ndarray:
    """The missing words, less an NA that stands for North America or Namibia."""
    is_na = missing_words & is_among(labels.text, ["NA"])
    # A first table has settled what NA means.
    if not is_na.any() or labels.options.precedent or labels.options.must_be_numbers:
        return missing_words
    others = labels.text.filter(~missing_words & ~labels.missing)
    if not are_regions(labels.options.name, others):
        return missing_words
    text = f"read “NA” as a place like {quoted(others[0].as_py())}, not as missing, in {labels.cells(is_na)}."
    return missing_words & ~is_na if labels.allows(CellChange.REGION, text) else missing_words


def are_regions(name: str, labels: pa.Array) -> bool:
    """
    >>> are_regions("server", pa.array(["EU", "Asia"])), are_regions("smoker", pa.array(["YES", "NO"]))
    (True, False)
    """
    if is_among(labels, WORLD_REGIONS).any():
        return True
    return bool(len(labels) and REGION_NAME.search(name) and matches(labels, REGION_CODE).all())
