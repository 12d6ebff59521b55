"""The address of what is on show. It carries nothing of a visitor's own table but a random key."""

import base64
import json
from typing import Any
from urllib.parse import urlencode

from pydantic import TypeAdapter

from explorer.data import Choices
from explorer.data.catalog import SAMPLES

from . import course, link_fields, versions
from .entropy_work import GameWork
from .options import changed_options
from .record import OWN_PREFIX, TableWork, TargetWork, Work
from .session import Session
from .settings_merge import drop_hidden_parts

CHOICES, GAME = TypeAdapter(Choices), TypeAdapter(GameWork)


def is_public(key: str) -> bool:
    """Whether every visitor has this table."""
    return key in SAMPLES or course.name_in(key) is not None


def query(session: Session, for_others: bool = False) -> str:
    """A link `for_others` names nothing that only this browser keeps."""
    work, values = drop_hidden_parts(session.work, session.page), dict[str, Any]()
    is_shown = is_public(work.current) and session.is_ready
    if is_shown:
        name = course.name_in(work.current)
        values = {"course": name} if name else {"sample": work.current}
        values["edited"] = (versions.is_edited(work.table) and not for_others) or None
        values["target"] = session.target
    elif not for_others:
        values = {"table": _get_table_parameter(work)}
    values["algorithm"] = work.algorithm
    values |= changed_options(work.conventions) | changed_options(work.notation)
    values["guess"] = work.guess_first or None
    if is_shown:
        values |= _view_of_the_table(session)
    if "course" in values:  # Without a size, such a link is taken to be from version 1.2.
        values["size"] = work.table.options.size
    if session.is_ready and (is_shown or not for_others):
        step = session.target_work.position.step
        values["step"] = "last" if step is None else step
    values |= link_fields.changed_fields(work, Work())
    if work.game != GameWork():
        # So that the secret is not there to be read.
        values["game"] = base64.urlsafe_b64encode(GAME.dump_json(work.game)).decode().rstrip("=")
    return urlencode({name: _spelled(value) for name, value in values.items() if value is not None})


def _get_table_parameter(work: Work) -> str:
    """Each session has its own keys for other versions, so a version is named by its id."""
    if work.current == versions.get_base_key(work.current):
        return work.current.removeprefix(OWN_PREFIX)
    return versions.make_version_key(work.current, versions.compute_version_id(work.table))


def _view_of_the_table(session: Session) -> dict[str, Any]:
    table, target_work = session.work.table, session.target_work
    reading = CHOICES.dump_python(
        table.choices, mode="json", exclude={"kinds", "edits"}, exclude_defaults=True
    )
    named = {
        "reading": reading or None,
        "count": session.columns.count(table),
        "regression": target_work.regression,
        "kinds": dict(table.choices.kinds) or None,
        "use": dict(table.used) or None,
        "splits": [[path, *split] for path, split in target_work.splits] or None,
        "node": target_work.position.path,
    }
    others = link_fields.changed_fields(table, TableWork("", "", ""))
    return (
        changed_options(table.options)
        | named
        | others
        | link_fields.changed_fields(target_work, TargetWork())
    )


def _spelled(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
