"""What each of a link's parameters does to the open table. One that cannot apply raises ValueError."""

import base64
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from explorer.core import Split
from explorer.core.tree.paths import spelled
from explorer.data import Kind

from . import link_fields, tables
from .address import CHOICES, GAME
from .options import Conventions, Notation, TreeOptions, declarations
from .record import TableWork, Work
from .session import Session

# A step of a path may be written as a number or a Boolean.
WrittenPath = list[tuple[Any, Any]]


def _require(names: Iterable[str | None], known: Iterable[str | None]) -> None:
    if unknown := set(names) - set(known):
        raise ValueError(f"Unknown column names {sorted(map(str, unknown))!r}.")


def set_field(name: str, session: Session, text: str) -> None:
    work, kind = session.work, link_fields.record_with(name)
    if kind is Work:
        session.work = link_fields.with_field(work, name, text)
    elif kind is TableWork:
        session.work = replace(
            work, tables={**work.tables, work.current: link_fields.with_field(work.table, name, text)}
        )
    else:
        session.change_target_work(link_fields.with_field(session.target_work, name, text))


def _reading(session: Session, text: str) -> None:
    choices = replace(CHOICES.validate_json(text), edits=session.work.table.choices.edits)
    tables.revise(session, choices)
    if session.work.table.choices != choices:
        raise ValueError("The table cannot be read in that way.")


def _game(session: Session, text: str) -> None:
    session.change(game=GAME.validate_json(base64.urlsafe_b64decode(text + "==")))


def _kinds(session: Session, text: str) -> None:
    kinds = TypeAdapter(dict[str, Kind]).validate_json(text)
    _require(kinds, session.columns.names)
    tables.revise(session, replace(session.work.table.choices, kinds=tuple(kinds.items())))


def _target(session: Session, text: str) -> None:
    _require([text], session.columns.names)
    # A full link lists every setting, so the table's own give way.
    table = session.work.table
    plain = TableWork(table.title, table.source, text, table.choices, course_file=table.course_file)
    session.change(tables={**session.work.tables, session.work.current: plain})


def _regression(session: Session, text: str) -> None:
    session.choose_task(TypeAdapter(bool).validate_python(text))


def _count(session: Session, text: str) -> None:
    _require([text], filter(session.columns.can_count, session.columns.names))
    session.change_table(count=text)


def _use(session: Session, text: str) -> None:
    used = TypeAdapter(dict[str, bool]).validate_json(text)
    _require(used, session.columns.names)
    session.change_table(used=used)


def _splits(session: Session, text: str) -> None:
    splits = TypeAdapter(list[tuple[WrittenPath, str | None, float | None]]).validate_json(text)
    _require([attribute for _, attribute, _ in splits], [None, *session.columns.names])
    for path, attribute, threshold in splits:
        session.change_target_work(session.target_work.with_split(spelled(path), Split(attribute, threshold)))


def _guess(session: Session, text: str) -> None:
    if TypeAdapter(bool).validate_python(text) and session.is_ready:
        session.set_guess_first(True)


def _step(session: Session, text: str) -> None:
    step: Any = None if text == "last" else text
    session.move(replace(session.target_work.position, step=step))


def _node(session: Session, text: str) -> None:
    path = spelled(TypeAdapter(WrittenPath).validate_json(text))
    session.move(replace(session.target_work.position, path=path))


def _tree_option(name: str, session: Session, text: Any) -> None:
    session.change_table(options=replace(session.work.table.options, **{name: text}))


def _course_option(group: str, name: str, session: Session, text: str) -> None:
    session.change_part(group, **{name: text})


# In the order in which they are applied. The record checks and converts each option's text.
READERS: dict[str, Callable[[Session, str], None]] = {
    "reading": _reading,
    "kinds": _kinds,
    "target": _target,
    "regression": _regression,
    "count": _count,
    "use": _use,
    "algorithm": lambda session, text: session.change(algorithm=text),
    **{name: partial(_tree_option, name) for name in declarations(TreeOptions)},
    **{name: partial(_course_option, "conventions", name) for name in declarations(Conventions)},
    **{name: partial(_course_option, "notation", name) for name in declarations(Notation)},
    "splits": _splits,
    "guess": _guess,
    "step": _step,
    "node": _node,
    "game": _game,
}
# Those that change the open table's record.
TABLE_READERS = READERS.keys() - {
    "algorithm",
    "guess",
    "game",
    *declarations(Conventions),
    *declarations(Notation),
}
