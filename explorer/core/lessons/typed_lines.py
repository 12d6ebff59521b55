"""One typed line of class counts: numbers ("9 5"), labels ("red red blue"), or both ("9 yes, 5 no")."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from .typed_numbers import AmbiguousError, TypedNumber, normalise, read_number, readings

MAX_COUNT = 1e15
ONE = TypedNumber(1.0, 1.0)

# A comma between two digits stays in its word, since it may belong to a number. So does the = of <=.
_TOKEN = re.compile(
    r"""["“](?P<double>[^"”]+)["”]|['‘](?P<single>[^'’]+)['’](?!\w)"""
    r"|(?P<word>(?:[^\s,;:=\[\](){}]|(?<=\d),(?=\d)|(?<=[<>])=)+)|(?P<mark>[,;:=])"
)
_COUNT_WITH_SIGN = re.compile(r"(?<![^\s,;:(\[{])([\d.]+)([-+])(?![^\s,;)\]}])")  # [9+, 5-]
_SPACE_IN_SHARE = re.compile(r"(?<=\d) (?=[%/])|(?<=/) (?=\d)")
_COUNT_JOINED_TO_LABEL = re.compile(r"(\d+)(?!(?:st|nd|rd|th)$)([^\W\d_]+)")


class Word(NamedTuple):
    text: str
    kind: Literal["number", "label", "quoted", "comma", "colon"]


@dataclass(frozen=True)
class Line:
    branch: str  # The name that it begins with, as in "sunny: 2 3", if any.
    labels: list[Word]  # One for each count, or none if the counts are bare.
    counts: list[TypedNumber]


def parse_line(text: str, as_labels: bool = False) -> Line:
    """With `as_labels`, numbers are labels too. Raises ValueError with a message to show."""
    text = normalise(text).removesuffix(".")
    text = _SPACE_IN_SHARE.sub("", text)
    text = text.replace(",", ", ") if as_labels else _COUNT_WITH_SIGN.sub(r"\1 \2", text)
    words = [_word(token, as_labels) for token in _TOKEN.finditer(text)]
    if _is_label_colon_count(words):
        named = [word for word in words if word.kind not in ("comma", "colon")]
        return Line("", named[::2], [_count(word.text) for word in named[1::2]])

    branch, words = _take_branch_name(words)
    _ask_about_joined_counts(words, as_labels)
    words = _join_phrases(_open_comma_list(words))
    numbers = [word.text for word in words if word.kind == "number"]
    labels = [word for word in words if word.kind != "number"]
    if not numbers:
        return Line(branch, labels, [ONE] * len(labels))
    if labels and not re.fullmatch("(nl)+|(ln)+", _shape(words)):
        raise ValueError(
            "Type only counts (9 5), only labels (red red blue), or a count with each label (9 yes, 5 no). "
            "A branch's name needs a colon after it (sunny: 2 3)."
        )
    return Line(branch, labels, [_count(number) for number in numbers])


def _word(token: re.Match[str], as_labels: bool) -> Word:
    if token["mark"]:
        return Word(token["mark"], "comma" if token["mark"] in ",;" else "colon")
    if not token["word"]:
        return Word(token["double"] or token["single"], "quoted")
    text = token["word"]
    digits_only = re.fullmatch(r"[-+]?[.,/%]*\d[\d.,/%]*(e[-+]?\d+)?", text.lower())
    is_number = not as_labels and (digits_only or (text[-1].isdigit() and readings(text)))
    return Word(text, "number" if is_number else "label")


def _shape(words: list[Word]) -> str:
    """One character for each word, so that a line's form can be matched as a pattern."""
    letters = {"number": "n", "label": "l", "quoted": "l", "comma": ",", "colon": ":"}
    return "".join(letters[word.kind] for word in words)


def _is_label_colon_count(words: list[Word]) -> bool:
    """Such as "yes: 9, no: 5" or "{0: 9, 1: 5}", but not the ratio "9:5"."""
    shape = _shape(words)
    return shape != "n:n" and bool(re.fullmatch("([ln]:n,?)+", shape))


def _take_branch_name(words: list[Word]) -> tuple[str, list[Word]]:
    shape = _shape(words)
    is_counts = re.fullmatch("n(:n)+|(n:l,?)+|(l+:n,?)+", shape)
    # The name runs to the first colon, and may itself hold an equals sign: "outlook = sunny: 2 3".
    colons = [place for place, word in enumerate(words) if word == Word(":", "colon")]
    signs = [place for place, word in enumerate(words) if word.kind == "colon"]
    if is_counts or not signs:
        return "", words
    end = (colons or signs)[0]
    return " ".join(word.text for word in words[:end]), words[end + 1 :]


def _ask_about_joined_counts(words: list[Word], as_labels: bool) -> None:
    for word in words:
        joined = _COUNT_JOINED_TO_LABEL.fullmatch(word.text)
        if joined and word.kind == "label" and not as_labels:
            raise AmbiguousError(
                f"Does {word.text[:30]} mean a count and a label? If so, put a space between them, "
                "as in 9 yes. If it is one label, put it in quotes."
            )


def _open_comma_list(words: list[Word]) -> list[Word]:
    """Alone on its line, 9,5 is two counts, as one count would say nothing."""
    if _shape(words) != "n":
        return words
    text = words[0].text
    if "," in text and any(number.value >= 1000 for number in readings(text)):
        raise AmbiguousError(
            f"Is {text[:30]} one count or several? Put spaces between counts, and no commas inside them."
        )
    return [Word(part, "number") for part in text.split(",")]


def _join_phrases(words: list[Word]) -> list[Word]:
    """Drop the punctuation. Where there are commas, a label may have several words."""
    has_commas, joined = "," in _shape(words), []
    for kind, group in groupby(words, key=lambda word: word.kind):
        run = list(group)
        if kind == "label" and has_commas:
            phrase = " ".join(word.text for word in run)
            if len(set(run)) < len(run):
                raise AmbiguousError(
                    f"Is “{phrase[:30]}” one label or several? Put commas between all the labels or none."
                )
            joined.append(Word(phrase, "label"))
        elif kind not in ("comma", "colon"):
            joined += run
    return joined


def _count(text: str) -> TypedNumber:
    shown, found = text[:30], readings(text)
    if len(found) == 1 and re.fullmatch(r"[1-9]\d*,\d+", text):
        raise AmbiguousError(
            f"Is {shown} one count or two? Use a decimal point for one, or a space between two."
        )
    if re.fullmatch(r"0\d\d", text):
        raise AmbiguousError(f"Is {shown} part of a larger number? Type each count without spaces or commas.")
    if not found or not 0 <= found[0].value <= MAX_COUNT:
        raise ValueError(f"{shown} is not a count: it must be a number from 0 to 10^15.")
    return read_number(text)
