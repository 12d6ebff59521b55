"""Random records, made from the fields' own declarations, so that a new field is covered from the start."""

import dataclasses
import types
import typing
from collections.abc import Mapping

from annotated_types import Ge, Gt, Interval, Le, MinLen

from explorer.workspace.options import Menu, NumberBox

AWKWARD_TEXT = ["", "12", "true", "null", "a&b=c #d", '"x"', "é ü 日本", "two\nlines", "a.b", "[1]"]


def any_value(kind, chance, words, notes=()):
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    for note in notes:
        if isinstance(note, Menu):
            return chance.choice(list(note.choices))
    if origin is typing.Annotated:
        return any_value(parts[0], chance, words, parts[1:])
    if origin is typing.Literal:
        return chance.choice(parts)
    if origin in (typing.Union, types.UnionType):
        return any_value(chance.choice(parts), chance, words, notes)
    if origin is not None:
        return _any_collection(origin, parts, chance, words, notes)
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        return any_record(kind, chance, words)
    if kind in (int, float):
        return _any_number(kind, chance, notes)
    return chance.choice({str: words, bool: [True, False], type(None): [None]}[kind])


def _any_collection(origin, parts, chance, words, notes):
    size = chance.randint(int(any(isinstance(note, MinLen) for note in notes)), 2)
    if origin is Mapping:
        return {any_value(parts[0], chance, words): any_value(parts[1], chance, words) for _ in range(size)}
    kinds = [parts[0]] * size if origin is frozenset or parts[-1] is ... else parts
    return origin(any_value(kind, chance, words) for kind in kinds)


def _any_number(kind, chance, notes):
    lowest, highest = 0, 60
    for note in notes:
        if isinstance(note, NumberBox):
            lowest, highest = note.lowest, min(note.highest, note.lowest + 60)
        elif isinstance(note, Ge | Interval):
            lowest = max(lowest, note.ge)
        elif isinstance(note, Gt):
            lowest = note.gt + 1
        elif isinstance(note, Le):
            highest = min(highest, note.le)
    return chance.randint(int(lowest), int(highest)) if kind is int else chance.uniform(lowest, highest)


def any_record(kind, chance, words=AWKWARD_TEXT, **given):
    hints = typing.get_type_hints(kind, include_extras=True)
    for _ in range(100):
        values = {name: any_value(hint, chance, words) for name, hint in hints.items() if name not in given}
        try:
            return kind(**values, **given)
        except ValueError:  # Its fields do not fit together.
            continue
    raise AssertionError(f"No {kind.__name__} could be made.")
