"""All of a visitor's work as one frozen record. It names files, and does not hold them."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated, Any, Literal

from annotated_types import MinLen
from pydantic import ConfigDict, NonNegativeInt, PositiveInt, TypeAdapter
from pydantic.dataclasses import dataclass

from explorer.core import Split
from explorer.core.tree.paths import Path
from explorer.data import Choices
from explorer.render.style import ALGORITHMS

from .editing import RowSort
from .entropy_work import CalculatorWork, CheckWork, GameWork, HalvingWork
from .exercises import PackWork, PracticeWork
from .options import Conventions, Menu, Notation, TreeOptions, TrialOptions
from .stepping import Focus, Position

# Of all that is saved. Raise it only with a migration from the one before, in project.read_record.
VERSION = 1
FIRST_SAMPLE = "tennis"
OWN_PREFIX = "own "  # Of the key of a visitor's own table.

OwnSplits = tuple[tuple[Path, Split], ...]
FileUse = Literal["test", "predict"]


# A threshold that parts known rows from missing ones is infinite.
@dataclass(frozen=True, config=ConfigDict(ser_json_inf_nan="strings"))
class TargetWork:
    """What belongs to one target of one table."""

    position: Position = Position()
    # The splits made by hand, as they stood after each change.
    history: Annotated[tuple[OwnSplits, ...], MinLen(1)] = ((),)
    check: CheckWork = CheckWork()
    regression: bool | None = None  # The visitor's choice for a target of numbers. None leaves it to a guess.

    @property
    def splits(self) -> OwnSplits:
        return self.history[-1]

    def with_splits(self, splits: OwnSplits) -> TargetWork:
        return self if splits == self.splits else replace(self, history=(*self.history, splits))

    def with_split(self, path: Path, split: Split) -> TargetWork:
        """A new choice at a node, in place of any at or below it."""
        if (path, split) in self.splits:
            return self
        elsewhere = [(other, old) for other, old in self.splits if other[: len(path)] != path]
        return self.with_splits((*elsewhere, (path, split)))

    def undone(self) -> TargetWork:
        return replace(self, history=self.history[:-1] or self.history)


@dataclass(frozen=True)
class SecondFile:
    """Rows to test on or to predict."""

    key: str
    name: str
    choices: Choices = Choices()


@dataclass(frozen=True)
class PredictionWork:
    source: Annotated[
        str, Menu("Predict", {"new_row": "A new row", "table_row": "A table row", "file": "A file"})
    ] = "new_row"
    cells: Mapping[str, float | str | None] = field(default_factory=dict)  # Typed into the new row.
    row: PositiveInt = 1


@dataclass(frozen=True)
class ScatterWork:
    """The rows' scatter on Grow."""

    across: str | None = None  # None follows the tree.
    up: str | None = None  # None follows the tree, and "" takes no column.
    # The table's `used`, before and after the tree was grown on just these columns.
    used_before: Mapping[str, bool] = field(default_factory=dict)
    used_after: Mapping[str, bool] | None = None


@dataclass(frozen=True)
class Settled:
    """What the program made of a table, so that a later release need not guess the same."""

    key: str  # Of a file that holds the cells as they were read.
    attributes: tuple[str, ...]
    regression: bool
    # The automatic size, by the algorithm for which it was decided.
    sizes: Mapping[str, Literal["full", "best", "cv"]] = field(default_factory=dict)


@dataclass(frozen=True)
class TableWork:
    """One table, with everything that the visitor has decided about it."""

    title: str
    source: str  # A sample's name or a file's digest. The sheets of a workbook share one.
    target: str
    choices: Choices = Choices()
    count: str | None = None
    used: Mapping[str, bool] = field(default_factory=dict)  # Where the visitor overruled the default.
    options: TreeOptions = TreeOptions()
    targets: Mapping[str, TargetWork] = field(default_factory=dict)
    files: Mapping[FileUse, SecondFile] = field(default_factory=dict)
    prediction: PredictionWork = PredictionWork()
    scatter: ScatterWork = ScatterWork()
    opened: Mapping[str, Focus] = field(default_factory=dict)  # Where each picture of a whole tree is open.
    page: PositiveInt = 1  # Of the editor.
    sort: RowSort = RowSort()
    target_is_a_guess: bool = False  # Until the visitor chooses or accepts one.
    blank_rows: NonNegativeInt = 0  # That a new empty table began with. They are not the visitor's edits.
    course_file: str | None = None  # The digest of the course's file that it came from.
    received_version: str | None = None  # The version id that a link or a course file gave it.
    settled: Settled | None = None  # Only while the table is packed.

    @property
    def files_named(self) -> list[str]:
        settled = [self.settled.key] if self.settled else []
        return [self.source, *settled, *(file.key for file in self.files.values())]


@dataclass(frozen=True)
class Deletion:
    """An entry of the browser's deletion log. None matches every table, or every version of one."""

    key: str | None = None
    version_id: str | None = None


@dataclass(frozen=True)
class LessonWork:
    scene: PositiveInt = 1
    answer: str | None = None


@dataclass(frozen=True)
class Work:
    version: Literal[1] = 1
    tables: Mapping[str, TableWork] = field(default_factory=dict)
    current: str = FIRST_SAMPLE
    algorithm: Annotated[str, Menu("Algorithm", ALGORITHMS)] = "id3"
    conventions: Conventions = Conventions()
    notation: Notation = Notation()
    guess_first: bool = False
    panel: Literal["curve", "rows"] = "curve"  # What Grow shows under the bars.
    trial: TrialOptions = TrialOptions()
    calculator: CalculatorWork = CalculatorWork()
    game: GameWork = GameWork()
    halving: HalvingWork = HalvingWork()
    lesson: LessonWork = LessonWork()
    practice: PracticeWork = PracticeWork()
    pack: PackWork = PackWork()
    tabs: Mapping[str, str] = field(default_factory=dict)  # The id of each page's open tab.

    @property
    def table(self) -> TableWork:
        return self.tables[self.current]

    def with_table(self, **changes: Any) -> Work:
        return replace(self, tables={**self.tables, self.current: replace(self.table, **changes)})

    def to_json(self, include: set[str] | None = None) -> bytes:
        """With only the fields in `include`, if it is given."""
        return _WORK.dump_json(self, include=include)

    @staticmethod
    def from_json(text: bytes | str) -> Work:
        """Raises pydantic's ValidationError, also for an unknown field, whose value would be lost."""
        return _WORK.validate_json(text, extra="forbid")


_WORK = TypeAdapter(Work)
