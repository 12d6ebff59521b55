"""Opening, choosing and revising a visitor's tables. A refusal changes nothing, and says why."""

import secrets
from dataclasses import replace

from explorer.data import Choices, DataError, Edits, Kind, Table
from explorer.data.catalog import SAMPLES
from explorer.data.kinds import values_kind
from explorer.render.names import short

from . import room, versions
from .files import read_table, revise_table
from .opening import Opening
from .packing import can_open, unpack
from .record import OWN_PREFIX, FileUse, SecondFile, TableWork
from .results import busy
from .session import Session
from .shelf import new_work, sample_work
from .stepping import START

MAX_OWN_TABLES = 100
EMPTY_ROWS = 8


def own_tables(session: Session) -> dict[str, TableWork]:
    """Newest first."""
    return {key: work for key, work in reversed(list(session.work.tables.items())) if key not in SAMPLES}


def pick(session: Session, key: str) -> None:
    previous_key = session.work.current
    select(session, key)
    reopen(session)
    if session.work.guess_first and key != previous_key and session.is_ready:
        session.move(START)


def select(session: Session, key: str) -> None:
    """Make `key`, which is listed or names a sample, the current table without reading its file."""
    tables = session.work.tables
    session.dismiss_problem()
    session.work = replace(
        session.work, tables=tables if key in tables else {**tables, key: sample_work(key)}, current=key
    )


def reopen(session: Session) -> None:
    """Open the current table, if it is packed and its file is here."""
    key = session.work.current
    if not can_open(session, key):
        return
    settled = session.work.table.settled
    try:
        work = unpack(session, key)
    except DataError as error:
        session.problem = f"{short(session.work.table.title)} could not be opened. {error}"
        session.shelf.close(key)
        work = session.work.table
        if work.source in SAMPLES:
            work = sample_work(work.source)
    session.work = replace(session.work, tables={**session.work.tables, key: work})
    size = settled and settled.sizes.get(session.work.algorithm)
    if size and session.is_ready and session.recipe().options.size == "auto":
        session.keep_automatic_size(key, size)


def check_room(session: Session, more_tables: int) -> None:
    if more_tables and len(own_tables(session)) + more_tables > MAX_OWN_TABLES:
        raise DataError(f"You can have {MAX_OWN_TABLES} tables. Delete some under My work.")


def finish_opening(session: Session, opening: Opening) -> None:
    """Wait for a file to be read. One that is refused is kept, so that the visitor can say how to read it."""
    try:
        with busy("Reading the table") as report:
            table = opening.table(report)
        _add(session, opening.title, table)
    except DataError as error:
        session.problem = f"{short(opening.title, 60)} was not used. {error}"
        session.refused = opening if opening.is_text else None


def open_sheet(session: Session, sheet: str) -> None:
    """As a table of its own, since edits and settings belong to one sheet."""
    source = session.work.table.source
    same_file = {key: work for key, work in own_tables(session).items() if work.source == source}
    for key, work in same_file.items():
        if work.choices.sheet == sheet:
            return pick(session, key)
    file_name = list(same_file.values())[-1].title
    try:
        _add(session, f"{sheet} in {file_name}", revise_table(session.table, Choices(sheet=sheet)))
    except DataError as error:
        session.problem = f"The sheet {short(sheet)} was not used. {error}"


def start_empty(session: Session, names: str) -> None:
    try:
        table = read_table(names.encode(errors="replace"), Choices(edits=Edits(added=EMPTY_ROWS)))
        _add(session, "My table", table, EMPTY_ROWS)
    except DataError as error:
        session.problem = f"Type some column names, with commas between them. {error}"


def revise(session: Session, choices: Choices) -> None:
    """Read the current table with other choices."""
    before = session.table
    try:
        with busy("Reading the table"):
            table = revise_table(before, choices)
    except DataError as error:
        session.problem = f"That change was not made. {error}"
        return
    session.problem = ""
    session.shelf.put(session.work.current, table)
    work = _following_columns(session.work.table, before, table)
    session.change(tables={**session.work.tables, session.work.current: work})


def _following_columns(work: TableWork, before: Table, table: Table) -> TableWork:
    """The target and the columns' roles stay with their columns, whatever those are called now."""
    names = before.names_in(table)
    used = {names.get(name, name): use for name, use in work.used.items()}
    work = replace(work, choices=table.choices, used=used)
    if not names:
        guessed = new_work(work.title, work.source, table)
        return replace(work, target=guessed.target, count=guessed.count)
    count = work.count and names.get(work.count, work.count)
    return replace(work, target=names.get(work.target, work.target), count=count)


def set_kind(session: Session, name: str, kind: Kind) -> None:
    before = session.table
    kinds = dict(before.choices.kinds) | {name: kind}
    revise(session, replace(before.choices, kinds=tuple(kinds.items())))
    if before.frame[name].count() and not session.table.frame[name].count():
        revise(session, before.choices)
        old_kind = values_kind(before.frame[name]).replace("ordered", "category")
        session.problem = f"{short(name)} holds no {kind}s, so it stays a {old_kind}."


def set_levels(session: Session, name: str, levels: list[str]) -> None:
    """Put `levels` first, in this order, in the ordered column `name`."""
    choices = session.table.choices
    revise(
        session,
        replace(choices, level_orders=tuple((dict(choices.level_orders) | {name: tuple(levels)}).items())),
    )


def attach_file(session: Session, use: FileUse, name: str, content: bytes) -> None:
    file = SecondFile(session.shelf.add_file(content), name)
    session.change_table(files={**session.work.table.files, use: file})
    session.problem = room.too_large_note(session, name, file.key)


def revise_file(session: Session, use: FileUse, choices: Choices) -> None:
    files = session.work.table.files
    file = replace(files[use], choices=choices)
    try:
        session.shelf.second_table(file, session.table)
    except DataError as error:
        session.problem = f"That change was not made. {error}"
        return
    session.problem = ""
    session.change_table(files={**files, use: file})


def remove_file(session: Session, use: FileUse) -> None:
    session.change_table(
        files={other: file for other, file in session.work.table.files.items() if other != use}
    )


def _add(session: Session, title: str, table: Table, blank_rows: int = 0) -> None:
    check_room(session, 1)
    # The sheet is named, so that it is this one that opens again.
    table = replace(table, choices=replace(table.choices, sheet=table.sheet))
    # The key goes into the address, so it says nothing about the table.
    key, source = OWN_PREFIX + secrets.token_hex(4), session.shelf.add_file(table.content)
    versions.add_version(session, key, replace(new_work(title, source, table), blank_rows=blank_rows))
    session.shelf.put(key, table)
    pick(session, key)
    session.problem = room.too_large_note(session, title, source)
