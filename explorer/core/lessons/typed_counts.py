"""Typed lines as one table of class counts. Where the lines could mean two things, it asks."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from explorer.core.candidates import Working
from explorer.core.encoding.rows import Summary
from explorer.core.measures import ENTROPY, Array, Measure, ratio_of

from .typed_lines import Line, parse_line
from .typed_numbers import AmbiguousError

MAX_TYPED = 20_000  # Characters.
SHARES_TOLERANCE = 0.02  # Rounded shares, such as 33% three times, miss their total by a little.


class TypedCounts(NamedTuple):
    classes: list[str]
    branches: list[str]  # The name that each line was given, or else its number.
    counts: Array  # (class, line)

    @property
    def is_split(self) -> bool:
        return len(self.branches) > 1

    @property
    def split_information(self) -> float:
        return float(ENTROPY.impurity(self.counts.sum(axis=0)))

    @property
    def gain_ratio(self) -> float:
        return float(ratio_of(np.array(self.as_split(ENTROPY).fall), np.array(self.split_information)))

    def total(self, measure: Measure) -> Summary:
        return Summary.of_counts(self.counts.sum(axis=1, keepdims=True), measure)

    def as_split(self, measure: Measure) -> Working:
        """Each line that has rows is a branch."""
        filled = self.counts.sum(axis=0).nonzero()[0]
        branches = Summary.of_counts(self.counts[:, filled], measure)
        return Working(self.total(measure), branches, lambda place: self.branches[filled[place]])


def parse_counts(texts: list[str], as_labels: bool = False) -> TypedCounts:
    """Raises ValueError with a message to show.

    >>> parse_counts(["sunny: yes no no", "4 Yes"]).counts.tolist()
    [[1.0, 4.0], [2.0, 0.0]]
    """
    if sum(map(len, texts)) > MAX_TYPED:
        raise ValueError(f"That is more than {MAX_TYPED:,} characters. Upload it as a table instead.")
    texts = [text.strip() for text in texts if text.strip()]
    if len(texts) == 1 and re.fullmatch(r"0,\d+", texts[0]) and not as_labels:
        raise AmbiguousError(
            f"Is {texts[0][:30]} one share or two counts? Type every share, as in 0.25 0.75, "
            "or put a space between the counts."
        )
    lines = [line for text in texts if (line := parse_line(text, as_labels)).counts]
    if not any(count.value for line in lines for count in line.counts):
        raise ValueError(
            "Type at least one count above 0, such as 9 5, or some labels, such as red red blue."
        )
    _ask_about_bare_counts(lines)
    _ask_about_shares(lines)
    _ask_about_branch_names(lines)

    spelling = _class_spellings(lines)
    by_class: dict[str, Array] = defaultdict(lambda: np.zeros(len(lines)))
    for place, line in enumerate(lines):
        for position, count in enumerate(line.counts):
            name = spelling[line.labels[position].text] if line.labels else f"class {position + 1}"
            by_class[name][place] += count.value
    branches = [line.branch or f"branch {number}" for number, line in enumerate(lines, 1)]
    return TypedCounts(list(by_class), branches, np.array(list(by_class.values())))


def _ask_about_bare_counts(lines: list[Line]) -> None:
    bare = [line for line in lines if not line.labels]
    if bare and len(bare) < len(lines):
        raise AmbiguousError(
            "Which classes do the bare counts belong to? Name them on every line or on none."
        )
    if len({len(line.counts) for line in bare}) > 1:
        raise AmbiguousError(
            "Which class is missing from the shorter lines? Give each line a count for every class, even 0."
        )


def _ask_about_shares(lines: list[Line]) -> None:
    counts = [count for line in lines for count in line.counts]
    totals = np.array([sum(count.value for count in line.counts) for line in lines])
    if abs(totals.sum() - 1) <= SHARES_TOLERANCE:
        return
    fractional = any(count.is_share or count.value % 1 for count in counts)
    if fractional and (abs(totals - 1) <= SHARES_TOLERANCE).all():
        raise AmbiguousError(
            "How many rows has each branch? Shares of a branch do not say, so type its counts instead."
        )
    if any(count.is_share for count in counts) or (len(counts) == 1 and totals[0] < 1):
        raise AmbiguousError(
            f"Are these shares of one whole? They add up to {totals.sum():.4g}, not 1. "
            "Type every class's share, or counts with spaces between them."
        )


def _ask_about_branch_names(lines: list[Line]) -> None:
    """In "sunny yes no" and "rainy no no", the first words look like names that lack their colons."""
    uses = Counter(label.text for line in lines for label in line.labels)

    def begins_with_a_name(line: Line) -> bool:
        if line.branch or len(line.labels) < 2 or any(count.value != 1 for count in line.counts):
            return False
        return line.labels[0].kind == "label" and uses[line.labels[0].text] == 1

    if len(lines) > 1 and all(map(begins_with_a_name, lines)):
        raise AmbiguousError(
            f"Is {lines[0].labels[0].text[:30]} the name of a branch? If so, put a colon after each name. "
            "If it is a class, put it in quotes."
        )


def _class_spellings(lines: list[Line]) -> dict[str, str]:
    """Each label's class. "Yes" on one line is "yes" on another, but "Aa" need not be "aa"."""
    spelling = {label.text: label.text for line in lines for label in line.labels}
    lines_with: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for place, line in enumerate(lines):
        for label in line.labels:
            if label.kind != "quoted":
                lines_with[label.text.casefold()][label.text].add(place)
    for variants in lines_with.values():
        first, *others = variants
        if others and not _differ_only_in_style(variants):
            raise AmbiguousError(
                f"Are “{first[:30]}” and “{others[0][:30]}” one class? If so, spell them alike. "
                "If not, put each in quotes."
            )
        spelling |= dict.fromkeys(others, first)
    return spelling


def _differ_only_in_style(variants: dict[str, set[int]]) -> bool:
    """Whether these are one word, written in the ordinary ways, and in one way on each line."""
    word = next(iter(variants)).lower()
    places = [place for found in variants.values() for place in found]
    ordinary = variants.keys() <= {word, word.capitalize(), word.upper()}
    return ordinary and len(set(word)) > 1 and len(places) == len(set(places))
