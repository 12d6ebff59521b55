"""Packing a table to be kept, and opening it again as the same table with the same tree.

A packed table names two files: the one that was uploaded, and its cells as they were read. The first is
used while it still reads as the second, so that the reader's changes and the edits can be undone.
"""

from dataclasses import replace
from typing import Any

import pandas as pd

from explorer.data import Choices, DataError, Table
from explorer.data.catalog import SAMPLES
from explorer.data.formats.settled import settled_bytes
from explorer.data.kinds import values_kind
from explorer.render.names import short

from .columns import Columns
from .files import read_table
from .record import Settled, TableWork, TargetWork
from .results import busy
from .session import Session
from .shelf import digest


def packed(session: Session, key: str) -> TableWork:
    """The table's record, with what the program would otherwise have to guess again."""
    work = session.work.tables[key]
    return work if work.source in SAMPLES or not session.shelf.is_open(key) else _settle_table(session, key)


def export_table(session: Session, key: str) -> TableWork:
    """The packed table as it is shown, with no original file. It gives the same tree under any key."""
    work = session.work.tables[key]
    if work.source not in SAMPLES:
        return drop_original(packed(session, key))
    # A sample's automatic size is always the full tree, and an upload's is not.
    options = replace(work.options, size="full") if work.options.size == "auto" else work.options
    return drop_original(replace(_settle_table(session, key), options=options))


def drop_original(work: TableWork) -> TableWork:
    """Make the settled cells the table's source, if it has them, so that its edits are part of it."""
    return replace(work, source=work.settled.key, choices=Choices(), blank_rows=0) if work.settled else work


def _settle_table(session: Session, key: str) -> TableWork:
    work = session.work.tables[key]
    columns = session.shelf.columns(key, work)
    attributes, regression = tuple(columns.attributes(work)), columns.is_regression(work, None)
    size = session.automatic_size(key)
    sizes: dict[str, Any] = {session.work.algorithm: size} if size else {}
    return replace(work, settled=Settled(session.shelf.settled(key), attributes, regression, sizes))


def settled_file(session: Session, key: str) -> str | None:
    """The name of the file that holds a table's cells as they were read, if it has one."""
    if session.work.tables[key].source not in SAMPLES and session.shelf.is_open(key):
        session.shelf.columns(key, session.work.tables[key])  # The record may ask for another reading.
        return session.shelf.settled(key)
    settled = session.work.tables[key].settled
    return settled.key if settled else None


def can_open(session: Session, key: str) -> bool:
    work, files = session.work.tables[key], session.shelf.files
    has_cells = work.settled is not None and work.settled.key in files
    return work.source in SAMPLES or work.source in files or has_cells


def unpack(session: Session, key: str) -> TableWork:
    """Put a table on the shelf, and give its record as an open table. Raises DataError."""
    work, shelf = session.work.tables[key], session.shelf
    if work.source in SAMPLES or shelf.is_open(key):
        shelf.columns(key, work)
        return work
    settled = work.settled
    with busy("Reading the table"):
        if settled is None or settled.key not in shelf.files:
            shelf.put(key, read_table(shelf.files[work.source], work.choices))
        elif table := _as_it_was(session, work, settled.key):
            shelf.put(key, table, settled.key)
            work = replace(work, choices=table.choices)
        else:
            shelf.put(key, read_table(shelf.files[settled.key]), settled.key)
            if work.source in shelf.files:
                session.problem = (
                    f"{short(work.title)} is just as you saved it. Its file is now read differently, "
                    "so earlier edits and changes can no longer be undone."
                )
            work = drop_original(work)
    return _with_the_same_guesses(work, shelf.columns(key, work))


def _as_it_was(session: Session, work: TableWork, settled: str) -> Table | None:
    """The table from its original file, unless that is absent or now reads differently."""
    files = session.shelf.files
    if work.source not in files:
        return None
    try:
        table = read_table(files[work.source], work.choices)
    except DataError:
        return None
    if digest(settled_bytes(table.frame)) == settled:
        return table
    stored = read_table(files[settled]).frame
    table = _restore_kinds(table, stored)
    # The same cells may also have been spelled another way by an earlier writer.
    return table if settled_bytes(table.frame) == settled_bytes(stored) else None


def _restore_kinds(table: Table, stored: pd.DataFrame) -> Table:
    """Where a column would now be given another kind, the stored kind becomes the visitor's choice."""
    stored_kinds = {str(name): values_kind(values) for name, values in stored.items() if name in table.frame}
    changed = {name: kind for name, kind in stored_kinds.items() if kind != values_kind(table.frame[name])}
    kinds = dict(table.choices.kinds) | changed
    return table.revise(replace(table.choices, kinds=tuple(kinds.items()))) if changed else table


def _with_the_same_guesses(work: TableWork, columns: Columns) -> TableWork:
    """Where a guess would now differ, the earlier one becomes the visitor's choice."""
    settled, work = work.settled, replace(work, settled=None)
    if settled is None:
        return work
    if differing := set(columns.attributes(work)) ^ set(settled.attributes):
        work = replace(work, used={**work.used, **{name: name in settled.attributes for name in differing}})
    if columns.is_regression(work, None) != settled.regression:
        target = columns.target(work)
        chosen = replace(work.targets.get(target, TargetWork()), regression=settled.regression)
        work = replace(work, targets={**work.targets, target: chosen})
    return work
