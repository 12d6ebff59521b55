"""Numbers as people write them: decimal commas, thousands separators, currency signs and units."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import contains, mask_of, matches

# What the rest of the file suggests about 1,234 and 1.234. Semicolons hint at a comma but prove nothing.
DecimalMark = Literal["point", "comma", "perhaps comma"]

UNIT = (
    r"%|‰|°[CF]?|[kcmμµn]?m[23]?|[kmμµ]?g|[mcd]?[lL]|m?s|h|min|lbs?|oz|ft|in|mi|mph|km/h|m/s|kWh?|k?Hz"
    r"|k?cal|[kKMGT]B|hp|yrs?|years|days"
)
CURRENCY = r"(?:US|[RAC])?\$|[€£¥₹₽₩₺]|USD|EUR|GBP|CHF"
# The exponent that each letter stands for, as in 125K and 1.2M. After a space, K is a unit.
MULTIPLES = {"k": "e3", "K": "e3", "M": "e6", "bn": "e9"}
MULTIPLE = rf"(?:{'|'.join(MULTIPLES)})\b"
# Any word after a space. Chinese, Japanese and Korean write one or two signs, often with no space.
WORD_UNIT = r" [A-Za-zÀ-ž°μΆ-ӿ][A-Za-zÀ-žΆ-ӿ/23]{0,11}| ?[一-鿿가-힣]{1,2}"
# What a wrong encoding makes of £, €, µ or °: a letter or sign outside ASCII, but none such as ≤ or ±.
UNKNOWN_SIGN = "[\x80-\x9f─-▟¡-¬®-°´-¸À-ÖØ-öø-˿Ͱ-๿†-•∞ァ-ー「」\ufffd]"
UNKNOWN_UNIT = rf" ?(?:{UNKNOWN_SIGN}|[一-鿿가-힣])[A-Za-z]{{0,2}}(?:/[A-Za-z]{{1,2}}[23]?)?"
INFINITY = r"(?i)^[-+−]?(inf|infinity|∞)$"
NOT_A_UNIT = r"(?i)^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m$|plus|or|and)"


def _build_numeral_pattern(prefix: str, suffix: str) -> str:
    return (
        rf"^(?P<open>\(?)(?P<sign>[-+−–]?) ?(?P<currency>{prefix}|) ?(?P<late_sign>[-−–]?)"
        r"(?P<digits>[0-9][0-9.,'’ ]*?|[.,][0-9]+)"
        rf"(?P<exponent>[eE][-+]?[0-9]+|{MULTIPLE}|)"
        rf"(?P<unit> ?(?:{UNIT}|{CURRENCY})|{suffix}|)(?P<close>\)?)$"
    )


NUMERAL = _build_numeral_pattern(CURRENCY, WORD_UNIT)
# One such cell may be a name or a code, so only a whole column is read with this pattern.
NUMERAL_WITH_ANY_UNIT = _build_numeral_pattern(f"{CURRENCY}|{UNKNOWN_SIGN}", f"{WORD_UNIT}|{UNKNOWN_UNIT}")
WITH_POINT = r"^([0-9]*|[1-9][0-9]{0,2}([,'’ ][0-9]{3})+|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3})(\.[0-9]*)?$"
WITH_COMMA = r"^([0-9]*|[1-9][0-9]{0,2}([.'’ ][0-9]{3})+)(,[0-9]+)?$"
PLAIN = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"
# Plain, but with a decimal comma it would be thousands, as 1.250 is.
POINT_OR_THOUSANDS = r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}([eE]|$)"

_numeral = re.compile(NUMERAL)
_digit_patterns: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(WITH_POINT),
    "comma": re.compile(WITH_COMMA),
}


@dataclass
class Numerals:
    """Each text read with a decimal point and with a decimal comma; NaN where it cannot be."""

    with_point: np.ndarray
    with_comma: np.ndarray
    # Each text's unit or currency, as an index into the names. Having none is the name "".
    unit: np.ndarray
    unit_names: list[str]


def read_numerals(text: pa.Array) -> Numerals:
    """
    >>> numerals = read_numerals(pa.array(["1.5", "1,250", "($3)"]))
    >>> numerals.with_point.tolist(), numerals.with_comma.tolist()
    ([1.5, 1250.0, -3.0], [nan, 1.25, -3.0])
    """
    plain = matches(text, PLAIN) & ~matches(text, POINT_OR_THOUSANDS)
    point = np.array(pc.if_else(plain, text, None).cast(pa.float64()))
    point[np.isinf(point)] = np.nan
    comma = np.where(contains(text, "."), np.nan, point)
    formatted = _read_formatted(text.filter(~plain))
    unit = np.full(len(text), len(formatted.unit_names))
    point[~plain] = formatted.with_point
    comma[~plain] = formatted.with_comma
    unit[~plain] = formatted.unit
    return Numerals(point, comma, unit, [*formatted.unit_names, ""])


def _read_formatted(text: pa.Array) -> Numerals:
    groups = pc.extract_regex(pc.utf8_normalize(text, "NFKC"), NUMERAL_WITH_ANY_UNIT)
    parts = {field.name: part for field, part in zip(groups.type, groups.flatten(), strict=True)}
    for letter, exponent in MULTIPLES.items():
        parts["exponent"] = pc.replace_substring(parts["exponent"], letter, exponent)
    unit = pc.binary_join_element_wise(parts["currency"], pc.utf8_ltrim(parts["unit"], " "), "")
    units = unit.fill_null("").dictionary_encode()
    unit_codes = units.indices.to_numpy()
    sign = _signs(parts)
    sign[matches(units.dictionary, NOT_A_UNIT)[unit_codes]] = np.nan
    with_point = sign * _magnitudes(parts, WITH_POINT, grouping_marks=",'’ ")
    with_comma = sign * _magnitudes(parts, WITH_COMMA, grouping_marks=".'’ ")
    is_infinite = matches(text, INFINITY)
    with_point[is_infinite] = np.where(matches(text.filter(is_infinite), "^[-−]"), -np.inf, np.inf)
    with_comma[is_infinite] = with_point[is_infinite]
    return Numerals(with_point, with_comma, unit_codes, units.dictionary.to_pylist())


def match_numerals(text: pa.Array, pattern: str) -> np.ndarray:
    """Return which texts have the shape of a numeral in `pattern`, or are infinity."""
    return matches(pc.utf8_normalize(text, "NFKC"), pattern) | matches(text, INFINITY)


def _signs(parts: dict[str, pa.Array]) -> np.ndarray:
    """Accountants write a negative amount in brackets. Half a pair of them is no number."""
    opened = mask_of(pc.not_equal(parts["open"], ""))
    closed = mask_of(pc.not_equal(parts["close"], ""))
    minus = matches(pc.binary_join_element_wise(parts["sign"], parts["late_sign"], ""), "[-−–]")
    signs = np.where(opened | minus, -1.0, 1.0)
    signs[opened != closed] = np.nan
    return signs


def _magnitudes(parts: dict[str, pa.Array], pattern: str, grouping_marks: str) -> np.ndarray:
    digits = pc.if_else(pc.match_substring_regex(parts["digits"], pattern), parts["digits"], None)
    for mark in grouping_marks:
        digits = pc.replace_substring(digits, mark, "")
    plain = pc.binary_join_element_wise(pc.replace_substring(digits, ",", "."), parts["exponent"], "")
    values = plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)


def possible_marks(cell: str) -> list[DecimalMark]:
    """The decimal marks with which one cell reads as a number.

    >>> possible_marks("1,5"), possible_marks("1,250"), possible_marks("1 Jan")
    (['comma'], ['point', 'comma'], [])
    """
    found = _numeral.match(unicodedata.normalize("NFKC", cell))
    if not found or re.match(NOT_A_UNIT, found["unit"].strip()):
        return []
    return [mark for mark, pattern in _digit_patterns.items() if pattern.match(found["digits"])]


def is_number(cell: str) -> bool:
    return bool(possible_marks(cell))


@dataclass(frozen=True)
class FileMarks:
    """A file's likeliest decimal mark, and every mark that one of its cells proves."""

    likeliest: DecimalMark = "point"
    proven: frozenset[DecimalMark] = frozenset()


def find_file_marks(columns: Iterable[list[str]], separator: str) -> FileMarks:
    """Each cell that reads only one way has a vote. The separator breaks a tie.

    >>> find_file_marks([["1,5", "2,5"], ["1.250"]], ",").likeliest
    'comma'
    >>> find_file_marks([["1.250"]], ";").likeliest
    'perhaps comma'
    """
    votes: list[DecimalMark] = []
    has_commas = False
    for cells in columns:
        readings = [possible_marks(cell) for cell in cells if "," in cell or "." in cell]
        # A column of lists or dates, such as 1,2 beside 1,2,3, says nothing about numbers.
        if all(readings):
            votes += [marks[0] for marks in readings if len(marks) == 1]
            has_commas |= any("," in cell for cell in cells)
    proven = frozenset(votes)
    if votes.count("comma") != votes.count("point"):
        return FileMarks(max(proven, key=votes.count), proven)
    if separator != ";":
        return FileMarks("point", proven)
    return FileMarks("comma" if has_commas else "perhaps comma", proven)
