"""Delete tables from a session. Each deletion is also logged in the browser, for the other tabs."""

from collections.abc import Iterable
from dataclasses import replace

from explorer.data.catalog import SAMPLES

from . import tables, versions
from .record import FIRST_SAMPLE, Deletion, TableWork, Work
from .session import Session
from .shelf import sample_work


def delete_table(session: Session, key: str) -> None:
    """Delete every version of the table `key`. A sample returns to its initial state."""
    _log_deletion(session, Deletion(key=versions.get_base_key(key)))


def delete_version(session: Session, key: str) -> None:
    """Delete only the version listed under `key`."""
    version_id = versions.compute_version_id(session.work.tables[key])
    deletion = Deletion(key=versions.get_base_key(key), version_id=version_id)
    if _find_matching_keys(session, [deletion]) == [key]:
        _log_deletion(session, deletion)
    else:  # An equal version is listed too, and shares its storage entry.
        _remove_tables(session, [key])


def delete_everything(session: Session) -> None:
    _log_deletion(session, Deletion())


def apply_deletions(session: Session, deletions: list[Deletion]) -> None:
    _remove_tables(session, _find_matching_keys(session, deletions))
    if Deletion() in deletions:
        session.work = Work(tables={FIRST_SAMPLE: sample_work(FIRST_SAMPLE)})


def is_deleted(key: str, table: TableWork, deletions: Iterable[Deletion]) -> bool:
    return any(
        deletion.key in (None, versions.get_base_key(key))
        and deletion.version_id in (None, versions.compute_version_id(table))
        for deletion in deletions
    )


def _log_deletion(session: Session, deletion: Deletion) -> None:
    session.deletions.append(deletion)
    apply_deletions(session, [deletion])


def _find_matching_keys(session: Session, deletions: list[Deletion]) -> list[str]:
    return [key for key, table in session.work.tables.items() if is_deleted(key, table, deletions)]


def _remove_tables(session: Session, keys: list[str]) -> None:
    work = session.work
    session.work = replace(work, tables={key: work.tables[key] for key in work.tables if key not in keys})
    if work.current in keys:
        base_key = versions.get_base_key(work.current)
        is_available = base_key in SAMPLES or base_key in session.work.tables
        session.drop_tree()
        tables.pick(session, base_key if is_available else FIRST_SAMPLE)
    session.shelf.tidy(session.work)
