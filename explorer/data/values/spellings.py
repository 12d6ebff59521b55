"""Which spellings of a category are the same value."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..cells import mask_of

COMBINING_CHARACTER = r"[\pM\x{1100}-\x{11ff}]"
GENOTYPE = re.compile(r"(?:([a-z])\1)+")
# Yes and no, true and false, female and male. A column may have one more, for "maybe".
INITIALS = frozenset("yntfm")
MOST_INITIALS = 3
# Three digits after the mark may be thousands, as in 1,000.
DECIMAL = re.compile(r"(?![-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$)[-+]?[0-9]+([.,][0-9]+)?")


@dataclass
class SpellingGroups:
    """Groups of labels, by index, that differ only in case, spacing or a full stop."""

    same: list[list[int]] = field(default_factory=list)
    kept_apart: list[list[int]] = field(default_factory=list)


def spelling_groups(labels: pa.Array) -> SpellingGroups:
    """
    >>> spelling_groups(pa.array(["Sun", "Aa", "sun.", "aa", "fog"]))
    SpellingGroups(same=[[0, 2]], kept_apart=[[1, 3]])
    """
    groups = SpellingGroups()
    encoded = spelling_keys(labels).dictionary_encode()
    keys, codes = encoded.dictionary, encoded.indices.to_numpy()
    if len(keys) == len(labels):
        return groups
    members: dict[int, list[int]] = {}
    shares_its_key = np.bincount(codes)[codes] > 1
    for index in np.flatnonzero(shares_its_key).tolist():
        members.setdefault(codes[index], []).append(index)
    among_initials = are_initials(keys)
    for key, group in zip(keys.take(list(members)).to_pylist(), members.values(), strict=True):
        if case_matters(key, among_initials):
            groups.kept_apart.append(group)
        else:
            groups.same.append(group)
    return groups


def spelling_keys(labels: pa.Array) -> pa.Array:
    """In lower case, with single spaces, and with no full stop after a last letter.

    >>> spelling_keys(pa.array(["Light  Rain.", "1."])).to_pylist()
    ['light rain', '1.']
    """
    keys = pc.ascii_lower(labels) if _all_ascii(labels) else pc.utf8_lower(pc.utf8_normalize(labels, "NFKD"))
    keys = pc.replace_substring_regex(keys, r"\s\s+|[\t\r\n]", " ")
    return pc.replace_substring_regex(keys, r"([a-z]|[^ -~])\.$", r"\1")


def are_initials(keys: pa.Array) -> bool:
    """
    >>> are_initials(pa.array(["y", "n"])), are_initials(pa.array(["a", "b"]))
    (True, False)
    """
    return 1 < len(keys) <= MOST_INITIALS and INITIALS.issuperset(keys.to_pylist())


def case_matters(key: str, among_initials: bool) -> bool:
    """In AA, Aa and aa, or in A and a, letter case is the meaning. In Y, y, N and n it is not.

    >>> case_matters("aa", False), case_matters("a", False), case_matters("y", True)
    (True, True, False)
    """
    is_single_letter = len(key) == 1 and key.isascii()
    return bool(GENOTYPE.fullmatch(key)) or (is_single_letter and not among_initials)


def composed(labels: pa.Array) -> pa.Array:
    r"""Accents as single characters, whichever way the file stores them.

    >>> composed(pa.array(["e\u0301"])).to_pylist() == ["\u00e9"]
    True
    """
    if _all_ascii(labels):
        return labels
    is_loose = pc.match_substring_regex(labels, COMBINING_CHARACTER).fill_null(False)
    mended = [unicodedata.normalize("NFC", label) for label in labels.filter(is_loose).to_pylist()]
    return pc.replace_with_mask(labels, is_loose, pa.array(mended, labels.type))


def _all_ascii(labels: pa.Array) -> bool:
    return bool(mask_of(pc.string_is_ascii(labels), null=True).all())


def known_spellings(labels: Sequence[str], known: Sequence[str]) -> dict[str, str]:
    """Each label that is another spelling of exactly one known value, with that value.

    >>> known_spellings(["1.0", "true", "fog"], known=["1", "TRUE"])
    {'1.0': '1', 'true': 'TRUE'}
    """
    known = list(dict.fromkeys(known))
    new = sorted(set(labels).difference(known))
    if not new:
        return {}
    everything = [*known, *new]
    same_words = spelling_groups(pa.array(everything, pa.string())).same
    found = {}
    for group in [*equal_numbers(everything), *same_words]:
        known_values = [everything[index] for index in group if index < len(known)]
        new_labels = [everything[index] for index in group if index >= len(known)]
        if len(known_values) == 1:
            found.update(dict.fromkeys(new_labels, known_values[0]))
    return found


def equal_numbers(labels: Sequence[str]) -> list[list[int]]:
    """The labels that are numbers, by index, grouped by their value.

    >>> equal_numbers(["1", "2", "1,0", "1,000"])
    [[0, 2], [1]]
    """
    groups: dict[Decimal, list[int]] = {}
    for index, label in enumerate(labels):
        if DECIMAL.fullmatch(label):
            groups.setdefault(Decimal(label.replace(",", ".")), []).append(index)
    return list(groups.values())
