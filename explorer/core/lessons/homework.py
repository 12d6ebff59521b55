"""Judge a student's figure against an answer key, and find every slip that gives it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.core.measures import Array

from .slips import AnswerKey, Slip
from .typed_numbers import TypedNumber, read_number, readings

# "coarse": the answer rounds or is cut off to the figure, which has too few digits to judge.
Verdict = Literal["right", "rounding", "coarse", "slip", "wrong"]

ENOUGH = 0.01  # Two decimals, or one part in a hundred of a large figure, are enough to judge.
BOOK_DRIFT = 0.0011  # Books subtract figures of three decimals, which can move the third by one.


@dataclass(frozen=True)
class Check:
    verdict: Verdict
    slips: list[Slip]  # Those that give the figure. Beside "right", the digits cannot rule them out.


def check(typed: str, key: AnswerKey, shown: str, decimals: int) -> Check:
    """`shown` is the answer as the page prints it, to `decimals`. Raises ValueError with a message."""
    page = readings(shown)[0]
    # The answer settles what a comma means, so that the page's own 123,457 needs no question.
    for number in readings(typed):
        if (result := _judge(number, key, page, decimals)).verdict == "right":
            return result
    return _judge(read_number(typed), key, page, decimals)


def _judge(number: TypedNumber, key: AnswerKey, page: TypedNumber, decimals: int) -> Check:
    # Nearly everything rounds to 0 or 1, so a figure that short is taken as if it went on with zeros.
    step = min(number.step, max(10.0**-decimals, page.step, ENOUGH, ENOUGH * abs(number.value)))
    miss = abs(number.value - key.exact)
    slips = _slips_where(key, lambda figures: abs(figures - number.value) <= step / 2 + key.noise)

    if miss <= step / 2 + key.noise:
        as_fine_as_the_page = number.step <= page.step or number.value == page.value
        return Check("right" if as_fine_as_the_page or not slips else "coarse", slips)
    if number.step < 1 and miss <= number.step / 2:
        return Check("coarse", slips)
    if slips:
        # Many cut a figure off rather than round it, and would then be blamed for a slip they never made.
        shortfall = key.exact - number.value
        is_cut_off = page.step < number.step and 0 < shortfall < min(number.step, number.value / 10)
        return Check("coarse" if is_cut_off else "slip", slips)

    # Rounding along the way moves a slip's figure just as it moves the right one.
    reach = min(_drift(number, number.value), abs(number.value) / 10, miss)
    if slips := _slips_where(key, lambda figures: abs(figures - number.value) <= reach):
        return Check("slip", slips)
    return Check("rounding" if miss <= _drift(number, key.exact) else "wrong", [])


def _drift(number: TypedNumber, figure: float) -> float:
    """How far from a figure the typed number may land through rounding along the way."""
    last_digit = min(number.step, max(ENOUGH, ENOUGH * abs(figure)))
    return min(max(1.5 * last_digit, BOOK_DRIFT * min(1, abs(figure) / ENOUGH)), abs(figure) / 2)


def _slips_where(key: AnswerKey, fits: Callable[[Array], Array]) -> list[Slip]:
    marked = [(slip, fits(slip.figures)) for slip in key.slips]
    return [slip.only(kept) for slip, kept in marked if np.count_nonzero(kept)]
