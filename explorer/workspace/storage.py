"""The server's side of the protocol with ui/storage.js, which saves work in the browser. See docs/saving.md.

Each version of a table is one storage entry, named by its key and its version id. A tab deletes only the
entries that it has replaced, so two tabs that change one table leave two entries. A deletion is appended
to a log, and a tab writes nothing until its session has applied the whole log.
"""

import base64
import gzip
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal
from urllib.parse import parse_qsl

from pydantic import BaseModel, ValidationError

from explorer.data.catalog import SAMPLES
from explorer.data.formats.archives import ZIP_START

from . import address, deletion, link, restoring, room, versions
from .packing import packed
from .record import Work
from .restoring import LoggedDeletion, Snapshot, get_entry_name
from .session import Session
from .settings_merge import PERSONAL_PARTS
from .shelf import sample_work

MAX_BYTES_PER_RUN = 60_000_000  # Of files sent to the browser. It asks for the rest.
MAX_SNAPSHOT_LENGTH = 3 * room.MAX_KEPT_BYTES  # Two tabs may each fill the quota, and Base64 adds a third.
NO_COMPRESSION, FAST_COMPRESSION = 0, 1
STORAGE_ERRORS = {
    "blocked": "This browser does not let the page save anything, so a reload loses your work.",
    "full": "This browser's storage is full, so a reload may lose your work.",
}
ADVICE = "To be safe, save a project under My work."
SERVER_COPY = "The server holds a copy in memory while you are here."


class Batch(BaseModel):
    """Part of the browser's snapshot, which as a whole may exceed the WebSocket's message limit."""

    index: int
    chunks: list[tuple[str, str]]  # A file's name, or "" for the Snapshot's JSON, and a slice of its text.
    is_last: bool


class Message(BaseModel):
    batch: Batch | None = None
    missing_files: list[str] = []
    deletions: list[LoggedDeletion] = []  # Made in other tabs.
    history_query: str | None = None  # The query string that Back or Forward has led to.
    error: Literal["blocked", "full"] | None = None


@dataclass
class Visit:
    """One tab's state in the protocol, from loading the page until leaving it."""

    parameters: Mapping[str, str] = field(default_factory=dict)  # Of the URL at which it began.
    token: str = field(default_factory=secrets.token_hex)
    batch_count: int = 0
    chunks: list[tuple[str, str]] = field(default_factory=list)
    is_restored: bool = False
    restored_entries: list[str] = field(default_factory=list)  # The names of those that it may replace.
    deletion_id: int = 0  # Of the last logged deletion that it has applied.
    sent_files: set[str] = field(default_factory=set)
    error: str | None = None
    reported_error: str | None = None
    run_count: int = 0
    full_run_count: int = 0

    @property
    def is_waiting(self) -> bool:
        """Whether the page must wait for the browser's snapshot, or for the rest of it."""
        return not self.is_restored and (self.batch_count > 0 or link.needs_the_browser(self.parameters))


def start_visit(session: Session, parameters: Mapping[str, str]) -> Visit:
    visit = Visit(parameters)
    if not visit.is_waiting:
        link.restore(session, parameters)
    return visit


def has_unique_work(session: Session) -> bool:
    """Whether it holds anything that a few clicks would not bring back."""
    tables = session.work.tables.values()
    return any(table.source not in SAMPLES or versions.has_manual_work(table) for table in tables)


def report_storage_error(session: Session, visit: Visit) -> None:
    """Once, as soon as there is something to lose."""
    if visit.error and visit.error != visit.reported_error and has_unique_work(session):
        visit.reported_error, session.problem = visit.error, f"{STORAGE_ERRORS[visit.error]} {ADVICE}"


def describe_location(session: Session, visit: Visit) -> str:
    """Where the open table is held, if it is not a sample."""
    if not session.is_ready:
        return "Your work on it is saved in this browser, but not the file."
    if visit.error:
        return f"Not saved. Save a project under My work. {SERVER_COPY}"
    if session.work.table.source in room.kept_files(session):
        return f"Saved in this browser. {SERVER_COPY}"
    return f"Your work on it is saved in this browser, but not the file. {SERVER_COPY}"


def build_update(session: Session, visit: Visit) -> dict[str, Any]:
    """All that the browser should hold after this run."""
    visit.run_count += 1
    work, file_names, entries, view = session.work, room.kept_files(session), {}, ""
    primary_entries = []
    for key, table in work.tables.items():
        if table.source in file_names:
            table = packed(session, key)
        if key == work.current:
            view = replace(work, tables={key: table}).to_json().decode()
        if key not in SAMPLES or table != sample_work(key):
            base_key, name = versions.get_base_key(key), get_entry_name(key, table)
            record = Work(tables={base_key: table}, current=base_key).to_json().decode()
            entries[name] = {"record": record, "files": table.files_named}
            if key == base_key:
                primary_entries.append(name)
    uploaded_files = {table.source for table in work.tables.values()} & session.shelf.files.keys()
    return {
        "run": visit.run_count,
        "visit": visit.token,
        "isRestored": visit.is_restored,
        "restoredEntries": visit.restored_entries,
        "query": address.query(session),
        "view": view,
        "parts": {name: work.to_json({"version", name}).decode() for name in PERSONAL_PARTS},
        "entries": entries,
        "primaryEntries": primary_entries,
        "deletions": [asdict(each) for each in session.deletions],
        "deletionId": visit.deletion_id,
        "fileNames": sorted(file_names),
        "files": _take_unsent_files(session, visit, file_names),
        "hasUniqueWork": has_unique_work(session),
        "hasUnsavedFiles": bool(uploaded_files - file_names),
    }


def handle_message(session: Session, visit: Visit, raw_message: Any) -> None:
    """A run can be interrupted here, so handling one message twice is the same as handling it once."""
    try:
        message = Message.model_validate(raw_message)
    except ValidationError:
        return
    visit.error = message.error
    visit.sent_files.difference_update(message.missing_files)
    if message.batch and not visit.is_restored:
        _receive_batch(session, visit, message.batch)
    if new_deletions := [each for each in message.deletions if each.id > visit.deletion_id]:
        deletion.apply_deletions(session, [each.deletion for each in new_deletions])
        visit.deletion_id = max(each.id for each in new_deletions)
    if message.history_query is not None:
        link.select_table(session, dict(parse_qsl(message.history_query)))


def _receive_batch(session: Session, visit: Visit, batch: Batch) -> None:
    if batch.index == visit.batch_count:
        visit.batch_count += 1
        if sum(len(text) for _, text in visit.chunks) < MAX_SNAPSHOT_LENGTH:
            visit.chunks += batch.chunks
    if batch.is_last and batch.index + 1 == visit.batch_count:
        snapshot, files = Snapshot.from_chunks(visit.chunks)
        visit.restored_entries = restoring.restore_session(session, snapshot, files, visit.parameters)
        visit.deletion_id = max((each.id for each in snapshot.deletions), default=0)
        visit.sent_files, visit.chunks, visit.is_restored = set(files), [], True


def _take_unsent_files(session: Session, visit: Visit, file_names: set[str]) -> dict[str, bytes]:
    if visit.error == "blocked":
        return {}
    files, byte_count = dict[str, bytes](), 0
    for name in sorted(file_names - visit.sent_files):
        content = session.shelf.files[name]
        if not files or byte_count + len(content) <= MAX_BYTES_PER_RUN:
            byte_count += len(content)
            files[name] = _encode_file(content)
    visit.sent_files.update(files)
    return files


def _encode_file(content: bytes) -> bytes:
    level = NO_COMPRESSION if ZIP_START.match(content) else FAST_COMPRESSION  # A workbook is compressed.
    return base64.b64encode(gzip.compress(content, level))
