"""Versions of one table, from two tabs, a link or a project. See docs/saving.md.

One rule settles every conflict: the version being opened takes the table's key, and each other version
that holds user changes is listed under a version key of its own. No version is overwritten.
"""

import json
import re
import secrets
from dataclasses import replace
from itertools import count

from pydantic import TypeAdapter

from explorer.data import Edits
from explorer.data.catalog import SAMPLES

from .packing import drop_original, packed
from .record import TableWork, TargetWork, Work
from .session import Session
from .shelf import digest, sample_work

VERSION_KEY = re.compile(r"version ([0-9a-f]{16}) (.+)", re.DOTALL)
# The fields that determine the rows and the tree, besides each target's splits and task.
VERSIONED_FIELDS = {"source", "choices", "target", "count", "used", "options", "files"}

_TABLE_ADAPTER = TypeAdapter(TableWork)


def make_version_key(key: str, version_id: str | None = None) -> str:
    """A key for another version of the table `key`. Without a `version_id`, it is a new random one."""
    return f"version {version_id or secrets.token_hex(8)} {get_base_key(key)}"


def get_base_key(key: str) -> str:
    """The key that all versions of a table share."""
    match = VERSION_KEY.fullmatch(key)
    return match[2] if match else key


def get_version_keys(work: Work, key: str) -> list[str]:
    """The keys of all listed versions of the table `key`, oldest first."""
    return [other for other in work.tables if get_base_key(other) == get_base_key(key)]


def compute_version_id(table: TableWork) -> str:
    """A digest that ignores the view, such as the step, and fields at their defaults, such as new ones."""
    fields = _TABLE_ADAPTER.dump_python(table, include=VERSIONED_FIELDS, exclude_defaults=True)
    fields["targets"] = {
        name: [work.splits, work.regression]
        for name, work in table.targets.items()
        if work.splits or work.regression is not None
    }
    return digest(json.dumps(fields, sort_keys=True, default=sorted).encode())[:16]


def get_initial_edits(table: TableWork) -> Edits:
    """None, except for the blank rows that a new empty table starts with."""
    return Edits(added=table.blank_rows)


def is_edited(table: TableWork) -> bool:
    return table.choices.edits != get_initial_edits(table)


def has_manual_work(table: TableWork) -> bool:
    """Whether it has edits, manual splits or files to test or predict."""
    return is_edited(table) or bool(table.files) or any(work.splits for work in table.targets.values())


def has_user_changes(table: TableWork) -> bool:
    """False only for the settings that a sample, a link or a course file came with."""
    initial_ids = [table.received_version]
    if table.source in SAMPLES:
        initial_ids.append(compute_version_id(sample_work(table.source)))
    return has_manual_work(table) or compute_version_id(table) not in initial_ids


def get_titles(work: Work) -> dict[str, str]:
    """A distinct title for each key."""
    titles = {name: sample.title for name, sample in SAMPLES.items()}
    for key, table in work.tables.items():
        if key not in SAMPLES:
            title = table.title if key == get_base_key(key) else f"{table.title}, other version"
            candidates = (title if number == 1 else f"{title} ({number})" for number in count(1))
            titles[key] = next(candidate for candidate in candidates if candidate not in titles.values())
    return titles


def add_version(session: Session, key: str, table: TableWork) -> str | None:
    """List the packed `table` under `key`. Returns the new key of the version that it displaces, if any."""
    tables, displaced_key = {}, None
    for other_key, other in session.work.tables.items():
        if other_key != key:
            tables[other_key] = other
        elif has_user_changes(other):
            displaced_key = make_version_key(key)
            tables[displaced_key] = packed(session, key)
    session.shelf.close(key)
    session.work = replace(session.work, tables={**tables, key: table})
    return displaced_key


def merge_equal_versions(session: Session, key: str) -> None:
    """Fold into `key` each other listed version with the same rows, settings and splits."""
    for other_key in get_version_keys(session.work, key):
        table, other = session.work.tables[key], packed(session, other_key)
        if other_key != key and _are_equal(table, other):
            tables = {each: work for each, work in session.work.tables.items() if each != other_key}
            session.shelf.close(other_key)
            session.work = replace(session.work, tables=tables | {key: _restore_history(table, other)})


def _are_equal(first: TableWork, second: TableWork) -> bool:
    """A project may hold the same cells without their original file."""
    if first.settled and second.settled:
        first, second = drop_original(first), drop_original(second)
    return compute_version_id(first) == compute_version_id(second)


def _restore_history(table: TableWork, own: TableWork) -> TableWork:
    """`table`'s view, with the original file and the undo history of the equal version `own`."""
    targets = dict(own.targets)
    for name, work in table.targets.items():
        targets[name] = replace(work, history=own.targets.get(name, TargetWork()).history)
    return replace(
        table,
        source=own.source,
        choices=own.choices,
        blank_rows=own.blank_rows,
        targets=targets,
        received_version=own.received_version,
    )
