"""The files that a visitor's record names, and those of its tables that are open."""

import hashlib
from functools import cache

from explorer.data import DataError, Table, count_column
from explorer.data.catalog import SAMPLES, read_sample
from explorer.data.formats.settled import settled_bytes

from .columns import Columns
from .files import read_like, revise_table
from .options import TreeOptions
from .record import SecondFile, TableWork, Work
from .results import Results, busy


def digest(content: bytes) -> str:
    """The name by which a record knows a file."""
    return hashlib.sha256(content).hexdigest()


def new_work(title: str, source: str, table: Table, options: TreeOptions | None = None) -> TableWork:
    """A table with its defaults. They are guessed once, so that no later edit moves them."""
    return TableWork(
        title,
        source,
        table.target,
        table.choices,
        count_column(table.frame),
        options=options or TreeOptions(),
        target_is_a_guess=source not in SAMPLES and table.declared_target is None,
    )


def sample_options(name: str) -> TreeOptions:
    """The settings that a sample's lesson needs. Any other table starts with none."""
    return TreeOptions(**dict(SAMPLES[name].options)) if name in SAMPLES else TreeOptions()  # type: ignore[arg-type]


@cache
def sample_work(name: str) -> TableWork:
    return new_work(SAMPLES[name].title, name, read_sample(name), sample_options(name))


class Shelf:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._tables: dict[str, Columns] = {}
        self._settled: dict[str, str] = {}  # The file that holds an open table as it is read now.
        self._results = Results()

    def add_file(self, content: bytes) -> str:
        name = digest(content)
        self.files.setdefault(name, content)
        return name

    def put(self, key: str, table: Table, settled: str | None = None) -> None:
        self._tables[key] = Columns(table)
        self._settled.pop(key, None)
        if settled:
            self._settled[key] = settled

    def is_open(self, key: str) -> bool:
        return key in self._tables

    def close(self, key: str) -> None:
        self._tables.pop(key, None)
        self._settled.pop(key, None)
        self._results = Results()

    def tidy(self, work: Work) -> None:
        """Let go of all that the record no longer names."""
        for key in self._tables.keys() - work.tables.keys():
            self.close(key)
        named = {name for table in work.tables.values() for name in table.files_named}
        for name in self.files.keys() - named - set(self._settled.values()):
            del self.files[name]

    def columns(self, key: str, work: TableWork) -> Columns:
        """An open table, or a sample, as the record says to read it."""
        if key not in self._tables:
            self.put(key, read_sample(work.source))
        if self._tables[key].table.choices != work.choices:
            self.put(key, revise_table(self._tables[key].table, work.choices))
        return self._tables[key]

    def settled(self, key: str) -> str:
        if key not in self._settled:
            self._settled[key] = self.add_file(settled_bytes(self._tables[key].table.frame))
        return self._settled[key]

    def second_table(self, file: SecondFile, first: Table) -> Table:
        """Raises DataError."""
        if file.key not in self.files:
            raise DataError("That file was too large to keep. Remove it, and upload it again.")
        return self._results.of(self._read_second, file, first, keep=2)

    def _read_second(self, file: SecondFile, first: Table) -> Table:
        with busy("Reading the file"):
            return read_like(self.files[file.key], first, file.choices)
