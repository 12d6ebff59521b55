"""The project file: a ZIP of the record as JSON and of the files that it names. See docs/saving.md."""

import io
import json
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from pydantic import ValidationError

from explorer.data import MAX_BYTES, MAX_UNPACKED_BYTES, DataError
from explorer.data.catalog import SAMPLES
from explorer.data.formats.archives import DAMAGE, read_member
from explorer.data.formats.footprint import unpacked_limit
from explorer.render.names import short

from .packing import drop_original, export_table, packed
from .record import OWN_PREFIX, VERSION, TableWork, Work
from .session import Session
from .settings_merge import PERSONAL_PARTS, drop_hidden_parts, reset_parts
from .shelf import digest
from .versions import get_base_key, is_edited

SUFFIX = ".treeproject"
# It comes first and is found by its place, so that even a file that is cut short is known for a project.
RECORD = "tree-explorer-project.json"
FIRST_NAME_AT = 30
MAX_RECORD_BYTES = 20_000_000
QUICK_PACKING = 3
DAMAGED = "This project is damaged or cut short. Ask for it again, or use an earlier copy."
TOO_NEW = "This was saved by a newer Decision Tree Explorer. Upgrade this one to open it."


@dataclass(frozen=True)
class Project:
    work: Work
    files: Mapping[str, bytes]

    @classmethod
    def from_selection(
        cls,
        session: Session,
        keys: Collection[str],
        with_originals: bool = False,
        with_progress: bool = False,
    ) -> Project:
        """The tables `keys`, of which the open one, or else the last, opens first. It never holds the pack.

        Without `with_originals`, a file's other sheets and whatever was deleted or typed over stay out.
        """
        tables, current = dict[str, TableWork](), None
        for key in keys:
            table = packed(session, key)
            # The first selected version of a table takes its key, unless that key is selected too.
            base_key = get_base_key(key)
            saved_key = key if base_key in (*keys, *tables) else base_key
            tables[saved_key] = table if with_originals else _drop_original_if_possible(session, table)
            if key == session.work.current:
                current = saved_key
        work = reset_parts(session.work, ["pack"] if with_progress else PERSONAL_PARTS)
        return cls._with_files(replace(work, tables=tables, current=current or list(tables)[-1]), session)

    @classmethod
    def for_link(cls, session: Session) -> Project:
        """The open table as it is shown, with no other file."""
        table = replace(export_table(session, session.work.current), files={}, course_file=None)
        if session.work.table.source in SAMPLES and is_edited(session.work.table):
            table = replace(table, title=f"{table.title}, edited")
        key, work = OWN_PREFIX + table.source[:8], drop_hidden_parts(session.work, session.page)
        return cls._with_files(replace(work, tables={key: table}, current=key), session)

    @classmethod
    def _with_files(cls, work: Work, session: Session) -> Project:
        for key, table in work.tables.items():
            if table.settled and table.settled.key not in session.shelf.files:  # The browser had no room.
                work = replace(work, tables={**work.tables, key: replace(table, settled=None)})
        named = [name for table in work.tables.values() for name in table.files_named]
        return cls(work, {name: session.shelf.files[name] for name in named if name in session.shelf.files})

    def to_bytes(self) -> bytes:
        """Raises DataError rather than write a file that could not be opened."""
        stream, record = io.BytesIO(), self.work.to_json()
        with zipfile.ZipFile(stream, "w") as archive:
            for name, content in {RECORD: record, **self.files}.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, QUICK_PACKING)
        sizes = [len(content) for content in self.files.values()]
        is_too_large = max(stream.tell(), *sizes, 0) > MAX_BYTES or len(record) > MAX_RECORD_BYTES
        if is_too_large or sum(sizes) > unpacked_limit(stream.tell(), MAX_UNPACKED_BYTES):
            raise DataError("These tables are too large for one project. Select fewer, and save again.")
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Project:
        """Raises DataError."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                work = read_record(read_member(archive, RECORD, MAX_RECORD_BYTES))
                named = {name for table in work.tables.values() for name in table.files_named}
                if set(archive.namelist()) - named - {RECORD}:  # No checksum covers the members' names.
                    raise DataError(DAMAGED)
                room, files = unpacked_limit(len(data), MAX_UNPACKED_BYTES), {}
                for name in named.intersection(archive.namelist()):
                    files[name] = read_member(archive, name, min(room, MAX_BYTES))
                    room -= len(files[name])
        except DataError:
            raise
        except (*DAMAGE, KeyError, NotImplementedError, RuntimeError) as error:
            raise DataError(DAMAGED) from error
        lacks_cells = any(table.settled and table.settled.key not in files for table in work.tables.values())
        if lacks_cells or any(digest(content) != name for name, content in files.items()):
            raise DataError(DAMAGED)
        return cls(work, files)


def _drop_original_if_possible(session: Session, table: TableWork) -> TableWork:
    """Raises DataError if the settled cells that would replace the original file are absent."""
    if table.settled and table.settled.key in session.shelf.files:
        return drop_original(table)
    if table.source in session.shelf.files:
        raise DataError(f"Open {short(table.title)} once under Data set, then save the project again.")
    return table


def is_project(data: bytes) -> bool:
    return data.startswith(b"PK") and data.startswith(RECORD.encode(), FIRST_NAME_AT)


def read_record(text: bytes | str) -> Work:
    """A record of any version up to this one. Raises DataError."""
    try:
        version = json.loads(text)["version"]
        work = Work.from_json(text) if version <= VERSION else None
    except ValidationError as error:
        has_new_field = any(each["type"] == "unexpected_keyword_argument" for each in error.errors())
        raise DataError(TOO_NEW if has_new_field else DAMAGED) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise DataError(DAMAGED) from error
    if work is None:
        raise DataError(TOO_NEW)
    if work.current not in work.tables:
        raise DataError(DAMAGED)
    return work
