"""The fields of the record that have no name of their own in a link, written as in trial.method=folds.

They are found by walking the record, so a new field is in the address with no further work.
"""

import json
from dataclasses import fields, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from .record import TableWork, TargetWork, Work

type Record = Work | TableWork | TargetWork

# Those with a name of their own, and those that are not for a link.
ELSEWHERE: dict[type, set[str]] = {
    Work: {
        *("version", "tables", "current", "algorithm", "conventions", "notation", "guess_first", "game"),
        "pack",  # Its seed gives every student's key.
    },
    TableWork: {
        *("target", "choices", "count", "used", "options", "targets"),
        *("title", "source", "files", "settled", "blank_rows", "course_file", "target_is_a_guess"),
        "received_version",
    },
    TargetWork: {"history", "regression"},
}
NAMED_PARTS = ("position.step", "position.path")
# Servers and mail programs refuse a long address. Only typed text can come to more than this.
LONGEST_VALUE = 1_000


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def spelled(value: Any) -> str:
    """JSON, but text goes without quotes unless it could be taken for something else."""
    if isinstance(value, str) and _parsed(value) == value:
        return value
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return text


def _fields(record: Record) -> dict[str, Any]:
    kind: Any = type(record)
    return _adapter(kind).dump_python(record, mode="json", exclude=ELSEWHERE[kind])


def changed_fields(record: Record, usual: Record) -> dict[str, str]:
    changed, defaults = dict[str, str](), _fields(usual)
    for name, value in _fields(record).items():
        if isinstance(value, dict):
            parts = {part: each for part, each in value.items() if each != defaults[name].get(part, ...)}
            changed |= {f"{name}.{part}": spelled(each) for part, each in parts.items()}
        elif value != defaults[name]:
            changed[name] = spelled(value)
    return {
        name: text for name, text in changed.items() if name not in NAMED_PARTS and len(text) <= LONGEST_VALUE
    }


def record_with(parameter: str) -> type | None:
    """The kind of record that has this field, if any does."""
    name = parameter.partition(".")[0]
    for kind, elsewhere in ELSEWHERE.items():
        if name in {field.name for field in fields(kind)} - elsewhere:
            return kind
    return None


def with_field[R: (Work, TableWork, TargetWork)](record: R, parameter: str, text: str) -> R:
    """Raises ValueError."""
    name, dot, part = parameter.partition(".")
    value, present = _parsed(text), _fields(record)[name]
    if dot and not isinstance(present, dict):
        raise ValueError("That field has no parts.")
    kind: Any = next(field.type for field in fields(record) if field.name == name)
    written = json.dumps({**present, part: value} if dot else value)
    return replace(record, **{name: _adapter(kind).validate_json(written, extra="forbid")})
