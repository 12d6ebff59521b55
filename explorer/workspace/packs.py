"""For a class: the pack that the teacher's choices give."""

import io
import secrets
import zipfile
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from explorer.core import is_numeric
from explorer.core.lessons.exercises import MAX_SEED
from explorer.data import DataError, read_table
from explorer.data.kinds import values_kind
from explorer.render import exercise_pack
from explorer.render.names import short
from explorer.render.style import listed

from . import workers
from .columns import Columns
from .exercises import PackWork
from .options import changed_options
from .record import TableWork
from .results import busy
from .session import Session


@dataclass(frozen=True)
class Pack:
    made_for: object  # What `wishes` gave. Beside other wishes it is out of date.
    content: bytes
    note: str


def ensure_random_seed(session: Session) -> None:
    """Replace the placeholder seed, from which any student could rebuild the answer keys."""
    pack = session.work.pack
    if not pack.is_seeded:
        seed = secrets.randbelow(MAX_SEED) if pack.seed == PackWork().seed else pack.seed
        session.change_part("pack", seed=seed, is_seeded=True)


def wishes(session: Session) -> object:
    """All that a pack depends on."""
    work = session.work
    table = None
    if work.pack.source == "table":
        recipe = session.recipe()
        table = work.current, work.table.choices, recipe.columns, recipe.count
    return work.pack, work.conventions, work.notation, table


def make(session: Session) -> Pack:
    """Raises GrowError."""
    work = session.work
    options: dict[str, Any] = asdict(work.pack) | asdict(work.notation) | changed_options(work.conventions)
    del options["is_seeded"]
    from_table = options.pop("source") == "table"
    if from_table:
        recipe = session.recipe()
        options |= {"table": session.table.frame[recipe.columns], "weight": recipe.count}
    content = workers.run(partial(_exercises, options))
    return Pack(wishes(session), content, _misread_note(session, content) if from_table else "")


def _exercises(options: dict[str, Any]) -> bytes:
    with busy("Making the exercises") as report:
        return exercise_pack(**options, progress=report)


def _misread_note(session: Session, content: bytes) -> str:
    """A few rows of an own table can mislead the reader's guesses, as when two columns look like targets."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive, busy("Checking the tables") as report:
        names, misread = [name for name in archive.namelist() if name.endswith(".csv")], []
        for place, name in enumerate(names, 1):
            if not _is_read_as_meant(session, archive.read(name)):
                misread.append(name)
            report(place / len(names))
    if not misread:
        return ""
    return (
        f"Whoever uploads {listed(misread, 3)} here must choose {short(session.target)} as the target, "
        "and check the columns on the Data page."
    )


def _is_read_as_meant(session: Session, content: bytes) -> bool:
    try:
        columns = Columns(read_table(content))
    except DataError:
        return False
    read, source = columns.table.frame, session.table.frame
    work = TableWork("", "", columns.usual_target)
    *attributes, target = columns.names
    if not columns.usual_target == target == session.target or columns.is_regression(work, None):
        return False
    if columns.attributes(work) != attributes or read.isna().any(axis=None):
        return False
    # An exercise treats dates, times and ordered levels as categories.
    return all(
        name in source and values_kind(read[name]) == ("number" if is_numeric(source[name]) else "category")
        for name in attributes
    )
