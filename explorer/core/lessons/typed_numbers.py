"""The one reader of numbers that a person types, for the checker and the calculator."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

# A decimal point or a decimal comma, each with the marks that may group its thousands.
_WITH_POINT = re.compile(r"(\d*|[1-9]\d{0,2}([,'’ ]\d{3})+)(\.\d*)?")
_WITH_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+),\d+")
_NUMBER = re.compile(r"(?P<sign>[-+]?) ?(?P<digits>[\d.,][\d.,'’ ]*?)(?P<exponent>e[-+]?\d{1,3})?")
_UNIT = re.compile(r" ?(bits?|nats?|hartleys?)\.?$")
_LONGEST = 100  # Characters.


class AmbiguousError(ValueError):
    """The text can be read in two ways. The message asks which is meant."""


@dataclass(frozen=True)
class TypedNumber:
    value: float
    step: float  # The size of the last digit. A fraction is exact, and has 0.
    is_share: bool = False  # Typed as a fraction or a percentage.


def normalise(text: str) -> str:
    """Plain digits, spaces, slashes and minus signs."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞¹²³⁰-⁹])", " ", text)  # Else 1½ would become 11/2.
    text = unicodedata.normalize("NFKC", text)
    return " ".join(text.translate(str.maketrans("−–⁄", "--/")).split())


def readings(text: str) -> list[TypedNumber]:
    """Each number that the text may stand for: none, one, or two if a comma has two meanings.

    >>> [number.value for number in readings("1,500")]
    [1500.0, 1.5]
    >>> readings("H = 0,25 bits")
    [TypedNumber(value=0.25, step=0.01, is_share=False)]
    """
    text = re.split("[=≈]", normalise(text).lower())[-1].strip()
    text = _UNIT.sub("", text)
    if len(text) > _LONGEST:
        return []
    if "/" in text:
        found = _fractions(*text.split("/", 1))
    elif text.endswith("%"):
        found = [TypedNumber(part.value / 100, part.step / 100, True) for part in _decimals(text[:-1])]
    else:
        found = _decimals(text)
    return [number for number in found if math.isfinite(number.value + number.step)]


def read_number(text: str) -> TypedNumber:
    """The one number that the text stands for. Raises ValueError with a message to show."""
    found = readings(text)
    if not found:
        raise ValueError("Type a number, such as 0.247.")
    if len(found) > 1:
        raise AmbiguousError(
            f"Does {text.strip()} mean {found[0].value:.12g} or {found[1].value:.12g}? "
            "Type it without the comma, or with a decimal point."
        )
    return found[0]


def _fractions(top: str, bottom: str) -> list[TypedNumber]:
    return [
        TypedNumber(numerator.value / denominator.value, 0.0, True)
        for numerator in _decimals(top)
        for denominator in _decimals(bottom)
        if denominator.value
    ]


def _decimals(text: str) -> list[TypedNumber]:
    parts = _NUMBER.fullmatch(text.strip())
    if not parts or not re.search(r"\d", parts["digits"]):
        return []
    digits, spellings = parts["digits"], []
    if re.search(r"\.\d+\.$", digits):  # The full stop of a sentence.
        digits = digits[:-1]
    if _WITH_POINT.fullmatch(digits):
        spellings.append(re.sub("[,'’ ]", "", digits))
    if _WITH_COMMA.fullmatch(digits):
        spellings.append(re.sub("[.'’ ]", "", digits).replace(",", "."))
    numbers = [Decimal(parts["sign"] + spelling + (parts["exponent"] or "")) for spelling in spellings]
    return [TypedNumber(float(number), float(f"1e{number.as_tuple().exponent}")) for number in numbers]
