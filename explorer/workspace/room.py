"""Which of a visitor's files the browser has room for, and which tables the server keeps open."""

from dataclasses import replace

from explorer.data.catalog import SAMPLES
from explorer.render.names import short

from . import memory
from .packing import packed, settled_file
from .session import Session

MAX_KEPT_FILE = 50_000_000
# Of all files, with each table counted both as uploaded and as read.
MAX_KEPT_BYTES = 300_000_000
MAX_OTHER_CELLS = 5_000_000


def kept_files(session: Session) -> set[str]:
    """The older tables come first, so that a new one never pushes out what was kept."""
    files, kept = session.shelf.files, set[str]()
    for key, work in session.work.tables.items():
        if len(files.get(work.source, b"")) > MAX_KEPT_FILE:
            continue
        groups = [[work.source, *filter(None, [settled_file(session, key)])]]
        groups += [
            [file.key] for file in work.files.values() if len(files.get(file.key, b"")) <= MAX_KEPT_FILE
        ]
        for group in groups:
            with_these = kept | files.keys() & group
            if sum(len(files[name]) for name in with_these) <= MAX_KEPT_BYTES:
                kept = with_these
    return kept


def too_large_note(session: Session, title: str, name: str) -> str:
    """Empty if the browser is to keep the file with this name."""
    if name in kept_files(session):
        return ""
    if len(session.shelf.files[name]) > MAX_KEPT_FILE:
        reason = f"is over {MAX_KEPT_FILE // 10**6} MB"
    else:
        reason = "does not fit beside your other tables"
    advice = "After a reload, upload it again."
    return f"{short(title)} {reason}, so this browser saves only your work on it. {advice}"


def make_room(session: Session) -> None:
    """Close the oldest of the other tables. They open again when chosen, or ask for their file."""
    shelf, cells, closed_bytes = session.shelf, 0, 0
    for key, work in reversed(list(session.work.tables.items())):
        if work.source in SAMPLES or key == session.work.current or not shelf.is_open(key):
            continue
        size = shelf.columns(key, work).table.frame.size
        if cells + size <= MAX_OTHER_CELLS:
            cells += size
            continue
        closed_bytes += len(shelf.files.get(work.source, b""))
        if work.source in kept_files(session):
            session.work = replace(session.work, tables={**session.work.tables, key: packed(session, key)})
        elif work.source != session.work.table.source:
            shelf.files.pop(work.source, None)
        shelf.close(key)
    shelf.tidy(session.work)
    if closed_bytes > memory.BYTES_WORTH_GIVING_BACK:
        memory.give_back_if_due()
