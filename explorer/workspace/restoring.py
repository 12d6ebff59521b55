"""Rebuild a session from a snapshot of the browser's storage."""

import base64
import gzip
import io
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ValidationError

from explorer.data import DataError
from explorer.data.catalog import SAMPLES
from explorer.data.formats.archives import DAMAGE, read_within
from explorer.render.names import short

from . import link, room, tables, versions
from .deletion import is_deleted
from .project import read_record
from .record import FIRST_SAMPLE, OWN_PREFIX, Deletion, TableWork, Work
from .session import Session
from .settings_merge import PERSONAL_PARTS, copy_parts
from .shelf import digest


class LoggedDeletion(BaseModel):
    id: int  # It increases through the log.
    deletion: Deletion


class TabState(BaseModel):
    """What this tab saved for itself, in sessionStorage."""

    record: str | None = None  # Its screen, with the open table only.
    primary_entries: list[str] = []  # The versions that it listed under their tables' own keys.
    deletion_id: int = 0  # Of the last logged deletion that `record` reflects.


class Snapshot(BaseModel):
    entries: dict[str, str] = {}  # Records with one table each, oldest first.
    views: dict[str, str] = {}  # "last" is the last screen of any tab. The others are personal parts.
    deletions: list[LoggedDeletion] = []
    tab: TabState = TabState()
    navigation: Literal["link", "reload", "history"] = "link"
    fragment: str = ""

    @classmethod
    def from_chunks(cls, chunks: list[tuple[str, str]]) -> tuple[Snapshot, dict[str, bytes]]:
        """Returns the snapshot and its intact files. A table whose file is damaged asks for it again."""
        slices = defaultdict[str, list[str]](list)
        for name, text in chunks:
            slices[name].append(text)
        try:
            snapshot = cls.model_validate_json("".join(slices.pop("", [])))
        except ValidationError:
            snapshot = cls()
        files, free_bytes = {}, 2 * room.MAX_KEPT_BYTES  # Two tabs may each have filled the quota.
        for name, file_slices in slices.items():
            content = _decode_file("".join(file_slices), free_bytes)
            if content is not None and digest(content) == name:
                files[name] = content
                free_bytes -= len(content)
        return snapshot, files


def get_entry_name(key: str, table: TableWork) -> str:
    return f"{versions.get_base_key(key)} {versions.compute_version_id(table)}"


def restore_session(
    session: Session, snapshot: Snapshot, files: Mapping[str, bytes], parameters: Mapping[str, str]
) -> list[str]:
    """Restore, then apply the URL's `parameters`. Returns the names of the entries that it may replace."""
    entries, notices = {}, []
    for name, text in snapshot.entries.items():
        try:
            entries[name] = read_record(text)
        except DataError as error:
            notices = [f"Some work in this browser was not opened, and is left as it is. {error}"]
    stored = {get_entry_name(entry.current, entry.table): entry for entry in entries.values()}
    entry_names = list(entries)
    view = _read_own_view(snapshot) or _read_last_view(snapshot, stored)
    if view.tables and _is_superseded(view, stored):
        # The newer version derives from it, so it is stored again only if this tab changes it.
        entry_names.append(get_entry_name(view.current, view.table))
        notices.append(f"Another tab has changed {short(view.table.title)}. Its version is under Data set.")

    # A table may have been uploaded before the snapshot arrived.
    uploads = {key: table for key, table in session.work.tables.items() if key.startswith(OWN_PREFIX)}
    restored = _assign_keys(stored, view, snapshot.tab.primary_entries)
    for key in session.work.tables.keys() - (uploads.keys() - restored.keys()):
        session.shelf.close(key)
    session.shelf.files.update(files)
    session.work = replace(view, tables=uploads | restored)
    candidates = (view.current, versions.get_base_key(view.current), FIRST_SAMPLE)
    tables.select(session, next(key for key in candidates if key in session.work.tables or key in SAMPLES))

    if snapshot.navigation == "link" or parameters.get("table") == link.IN_THE_LINK:
        link.restore(session, parameters, snapshot.fragment)
    elif snapshot.navigation == "history":
        link.select_table(session, parameters)
    tables.reopen(session)
    session.problem = " ".join(filter(None, [*notices, session.problem]))
    return entry_names


def _read_own_view(snapshot: Snapshot) -> Work | None:
    """The tab's own screen, less whatever has been deleted since."""
    view = _read_view(snapshot.tab.record)
    deletions = [each.deletion for each in snapshot.deletions if each.id > snapshot.tab.deletion_id]
    if view is None or Deletion() in deletions:
        return None
    return replace(view, tables={}) if is_deleted(view.current, view.table, deletions) else view


def _read_last_view(snapshot: Snapshot, stored: Mapping[str, Work]) -> Work:
    """The screen of the tab that was used last, with each personal part as any tab last changed it."""
    view = _read_view(snapshot.views.get("last")) or Work()
    if view.tables and get_entry_name(view.current, view.table) not in stored:
        view = replace(view, tables={})
    for name in snapshot.views.keys() & PERSONAL_PARTS:
        try:
            view = copy_parts(view, Work.from_json(snapshot.views[name]), [name])
        except ValidationError:
            continue
    return view


def _read_view(text: str | None) -> Work | None:
    try:
        return read_record(text) if text else None
    except DataError:
        return None


def _is_superseded(view: Work, stored: Mapping[str, Work]) -> bool:
    """Whether storage holds other changed versions of the view's table, and no longer the view's own."""
    base_key = versions.get_base_key(view.current)
    others = [entry.table for entry in stored.values() if entry.current == base_key]
    is_stored = get_entry_name(view.current, view.table) in stored
    return not is_stored and any(map(versions.has_user_changes, others))


def _assign_keys(stored: Mapping[str, Work], view: Work, primary_entries: list[str]) -> dict[str, TableWork]:
    """A table's key goes to the version that this tab had there, or else to the newest changed one."""
    keys_by_name = {get_entry_name(key, table): key for key, table in view.tables.items()}

    def rank_entry(name: str) -> tuple[bool, bool]:
        return name in primary_entries, versions.has_user_changes(stored[name].table)

    newest_first = [name for name in reversed(list(stored)) if name not in keys_by_name]
    for name in sorted(newest_first, key=rank_entry, reverse=True):
        entry = stored[name]
        if entry.current not in keys_by_name.values():
            keys_by_name[name] = entry.current
        elif versions.has_user_changes(entry.table):
            keys_by_name[name] = versions.make_version_key(entry.current)
    oldest_first = {keys_by_name[name]: entry.table for name, entry in stored.items() if name in keys_by_name}
    return oldest_first | dict(view.tables)


def _decode_file(text: str, max_bytes: int) -> bytes | None:
    try:
        with gzip.open(io.BytesIO(base64.b64decode(text))) as stream:
            return read_within(stream, max_bytes)
    except (*DAMAGE, ValueError):
        return None
