"""How numbers, names and classes are shown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from explorer.core import Column, Tree, Wording
from explorer.core.measures import ENTROPY, Array, Measure
from explorer.core.scales import LevelScale
from explorer.core.tree.conditions import threshold_text
from explorer.core.tree.outline import weight_text

from .measures import MEASURES, MeasureDisplay
from .names import short

# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's. Classes are always named as well.
PALETTE = (
    *("#E69F00", "#2B83C6", "#009E73", "#CC79A7", "#D55E00", "#7CC7F0"),
    *("#D9CB2E", "#8C8C8C", "#AA4499", "#999933", "#44AA99", "#7566CC"),
)
ACCENT, MUTED = "#7C62E3", "#8A90A0"  # Neither is a class's colour; both show on light and dark.

MAX_VALUES = 4  # Named in one condition.

MOST_DECIMALS = 8
ROUNDING_ERROR = 1e-12  # Of an impurity or a gain, where the root's impurity is about 1.
UNITS = {2.0: "bits", math.e: "nats", 10.0: "hartleys"}
LOGS = {2.0: "log₂", math.e: "ln", 10.0: "log₁₀"}
ALGORITHMS = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}


@dataclass(frozen=True)
class Style:
    measure: Measure = ENTROPY
    classes: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # Of each class from A to Z, which decides its colour and shape.
    base: float = 2.0
    decimals: int = 3
    empty_branches: bool = True
    attributes: tuple[str, ...] = ()
    shows_impurity: bool = True  # A lesson keeps it out of the picture until it has been explained.
    rounding_error: float = ROUNDING_ERROR  # A number up to this size prints as 0.

    @classmethod
    def of(cls, tree: Tree, all_classes: Sequence[str] = (), **conventions: Any) -> Style:
        attributes = tuple(column.name for column in tree.columns)
        style = cls(tree.settings.measure, attributes=attributes, **conventions)
        if tree.regression:  # A variance has the target's scale, squared.
            style = replace(style, rounding_error=ROUNDING_ERROR * min(tree.root.impurity, 1))
        return style.with_classes(tree.classes, all_classes)

    def with_classes(self, names: Sequence[str], all_classes: Sequence[str] = ()) -> Style:
        """Colours go from A to Z over `all_classes`, so a tree grown on part of a table keeps them."""
        in_order = sorted({*all_classes, *names}, key=lambda name: (name.casefold(), name))
        place = {name: index for index, name in enumerate(in_order)}
        return replace(self, classes=tuple(names), places=tuple(place[name] for name in names))

    @property
    def display(self) -> MeasureDisplay:
        return MEASURES[self.measure.name]

    @property
    def noun(self) -> str:
        return self.display.noun

    @property
    def symbol(self) -> str:
        return self.display.symbol

    @property
    def log(self) -> str:
        return LOGS[self.base]

    @property
    def unit(self) -> str:
        return UNITS[self.base] if self.display.logarithmic else ""

    @property
    def per_bit(self) -> float:
        """Turns core's figures, which are in bits, into the course's unit."""
        return 1 / math.log2(self.base) if self.display.logarithmic else 1

    def attribute(self, name: str, width: int = 40) -> str:
        return short(name, width, self.attributes)

    def class_name(self, name: str, width: int = 40) -> str:
        return short(name, width, self.classes)

    def value(self, column: Column, name: str, width: int = 40) -> str:
        return short(name, width, column.names or ())

    def wording(self, width: int = 48) -> Wording:
        """Conditions for the page: with a proper sign, and with names cut to about `width` letters in all."""

        def values(column: Column, names: tuple[str, ...]) -> str:
            """Fewer whole names say more than many cut short."""
            shown = [self.value(column, name, max(width, 12)) for name in names[:MAX_VALUES]]
            while len(shown) > 1 and len(", ".join(shown)) > width:
                shown.pop()
            text, rest = ", ".join(shown), len(names) - len(shown)
            return f"{text} and {rest:,} more" if rest else text

        return Wording("≤", self.attribute, values, self.format_threshold, flags_as_equals=True)

    def format_threshold(self, column: Column, threshold: float) -> str:
        """A level is a user's text, so it is shortened as a category is."""
        text = threshold_text(column, threshold)
        return short(text, among=column.scale.level_names) if isinstance(column.scale, LevelScale) else text

    def place_of(self, label: int) -> int:
        return self.places[label] if self.places else label

    def colour(self, label: int) -> str:
        return PALETTE[self.place_of(label) % len(PALETTE)]

    def number(self, value: float) -> str:
        """A number with no unit. One too small for the decimals keeps two digits, so as not to pass for 0."""
        if self.rounding_error < abs(value) < 0.5 * 10**-self.decimals or abs(value) >= 1e15:
            return f"{value:.2g}".replace("-", "−")
        return f"{value:z,.{self.decimals if abs(value) < 1e5 else 0}f}".replace("-", "−")

    def operand(self, value: float) -> str:
        """A number that follows a sign in a formula, so in brackets if it shows as negative."""
        return (
            self.number(value) if self.number(value) == self.number(abs(value)) else f"({self.number(value)})"
        )

    def figure(self, impurity: float) -> str:
        return self.number(impurity * self.per_bit)

    def amount(self, impurity: float) -> str:
        return f"{self.figure(impurity)} {self.unit}".rstrip()

    def titled(self, title: str) -> str:
        return f"{title} ({self.unit})" if self.unit else title

    def counts(self, sums: Array, most: int = 3, width: int = 24) -> list[str]:
        """Such as ["5 no", "9 yes"], with the smallest classes lumped if there are many."""
        present = sums.nonzero()[0].tolist()
        shown = (
            present if len(present) <= most else sorted((-sums).argsort(kind="stable")[: most - 1].tolist())
        )
        parts = [f"{weight_text(sums.item(label))} {self.counted(label, width)}" for label in shown]
        if len(shown) < len(present):
            parts.append(f"{weight_text(sums.sum() - sums[shown].sum())} other")
        return parts

    def counted(self, label: int, width: int) -> str:
        name = self.class_name(self.classes[label], width)
        return name if name[0].isalpha() else f"“{name}”"  # "3 1" would not read.


def rows_text(weight: float) -> str:
    count = weight_text(weight)
    return "1 row" if count == "1" else f"{count} rows"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def leaves_text(leaves: int) -> str:
    return plural(leaves, "leaf", "leaves")


def listed(items: Sequence[str], most: int = 5) -> str:
    items = list(items) if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
