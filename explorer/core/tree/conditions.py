"""What a branch, or a whole path, asks of one column, and the one place where that is put into words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.core.cells import LARGEST, spell
from explorer.core.encoding.data import Column


def number_text(number: float) -> str:
    """Every digit, and no exponent unless the number is huge or minute."""
    if abs(number) == LARGEST:  # How infinity is stored.
        return "inf" if number > 0 else "-inf"
    if 1e-9 <= abs(number) < 1e16:
        return np.format_float_positional(number, trim="-")
    return spell(float(number))


def format_value(column: Column, number: float) -> str:
    """Format a number of a numeric column exactly, or as the level, date or time that it stands for."""
    return column.scale.format(number) if column.scale else number_text(number)


def threshold_text(column: Column, threshold: float) -> str:
    """A threshold in full if it is short, else in the fewest digits that divide the column the same way."""
    exact, numbers = format_value(column, threshold), column.numbers[1:]
    # A tree without its rows cannot tell how few would do.
    if column.scale or len(exact) <= 10 or not len(numbers):
        return exact
    place = numbers.searchsorted(threshold, side="right")
    rounded = (float(f"{threshold:.{digits}g}") for digits in range(6, 18))
    return number_text(next(near for near in rounded if numbers.searchsorted(near, side="right") == place))


@dataclass(frozen=True)
class Wording:
    """How a condition's parts are written. The default is plain ASCII, with every name whole."""

    at_most: str = "<="
    attribute: Callable[[str], str] = str
    values: Callable[[Column, tuple[str, ...]], str] = lambda column, values: ", ".join(values)
    threshold: Callable[[Column, float], str] = threshold_text
    flags_as_equals: bool = False  # A column of 0s and 1s reads "= 0" rather than "<= 0.5".


PLAIN = Wording()


@dataclass(frozen=True)
class Condition:
    column: Column
    values: tuple[str, ...] = ()
    grouped: bool = False  # The values are one of two groups, rather than a branch's own.
    above: float | None = None
    up_to: float | None = None
    known: bool = True  # Whether any known value passes.
    or_missing: bool = False  # Missing training rows passed too.

    @property
    def op(self) -> Literal["==", "in", "<=", ">", "known", "missing"]:
        if not self.known:
            return "missing"
        if self.values:
            return "in" if self.grouped else "=="
        if self.up_to is not None:
            return "<="
        return "known" if self.above is None else ">"

    @property
    def threshold(self) -> float | None:
        return self.above if self.up_to is None else self.up_to

    @property
    def flag(self) -> int | None:
        """The value that a threshold lets through, in a column that holds only 0 and 1."""
        numbers = self.column.numbers[1:]
        if self.threshold is None or self.column.scale or len(numbers) != 2 or numbers.tolist() != [0, 1]:
            return None
        return 1 if self.up_to is None else 0

    def narrowed(self, later: Condition) -> Condition:
        """This condition together with one on the same column further down the tree."""
        if not later.known:
            return later
        with_values = later if later.values else self  # A later group lies within an earlier one.
        lower_bounds = [bound for bound in (self.above, later.above) if bound is not None]
        upper_bounds = [bound for bound in (self.up_to, later.up_to) if bound is not None]
        return Condition(
            self.column,
            with_values.values,
            with_values.grouped,
            above=max(lower_bounds, default=None),
            up_to=min(upper_bounds, default=None),
            or_missing=self.or_missing and later.or_missing,
        )

    def label(self, wording: Wording = PLAIN) -> str:
        """Without the attribute, as on a branch: "sunny", "<= 75" or "(missing)"."""
        if self.op in ("known", "missing"):
            return f"({self.op})"
        if self.values:
            text = wording.values(self.column, self.values)
        elif wording.flags_as_equals and (flag := self.flag) is not None:
            text = f"= {flag}"
        elif self.up_to is not None:
            text = f"{wording.at_most} {wording.threshold(self.column, self.up_to)}"
        elif self.above is not None:
            text = f"> {wording.threshold(self.column, self.above)}"
        return f"{text} or missing" if self.or_missing else text

    def text(self, wording: Wording = PLAIN) -> str:
        """In full: "outlook = sunny", "70 < humidity <= 75" or "age is missing"."""
        name, label = wording.attribute(self.column.name), self.label(wording)
        if self.op in ("known", "missing"):
            return f"{name} is {self.op}"
        if self.values:
            return f"{name} = {label}" if len(self.values) == 1 else f"{name} is one of {label}"
        if self.above is not None and self.up_to is not None:
            return f"{wording.threshold(self.column, self.above)} < {name} {label}"
        return f"{name} {label}"

    def __str__(self) -> str:
        return self.text()
