"""One visitor's record, the files that it names, and the one tree that follows from them."""

from dataclasses import asdict, replace
from typing import Any, NamedTuple

from explorer.core import Split, Tree
from explorer.core.pruning.path import Strength
from explorer.core.tree.paths import Path
from explorer.data import Choices, Table
from explorer.data.catalog import SAMPLES
from explorer.render.picture.fitting import Pane
from explorer.render.style import Style

from . import memory
from .columns import Columns
from .grown import Grown, Unpruned
from .opening import Opening
from .recipe import NO_PRUNING_OPTIONS, Recipe
from .record import FIRST_SAMPLE, Deletion, TargetWork, Work
from .shelf import Shelf, sample_work
from .stepping import START, Position, Stepper

LARGE_TABLE = 500_000  # Cells.


class AutomaticSize(NamedTuple):
    """The size that was decided on for one table, which holds while its rows and recipe stay the same."""

    choices: Choices
    recipe: Recipe
    size: str


class Session:
    def __init__(self, work: Work | None = None, shelf: Shelf | None = None) -> None:
        self.shelf = shelf or Shelf()
        self.work = work or Work(tables={FIRST_SAMPLE: sample_work(FIRST_SAMPLE)})
        # Of each tree viewer: its size, its last message's serial, and the parts that it holds.
        self.panes: dict[str, Pane] = {}
        self.answered: dict[str, int] = {}
        self.held: dict[str, frozenset[str]] = {}
        self.problem = ""  # Shown until the visitor moves on.
        self.refused: Opening | None = None  # The file that the problem is about, if it may yet be read.
        self.page = "Grow"  # The title of the open page.
        self.deletions: list[Deletion] = []  # Those made in this session, for the browser to log.
        self._grown: Grown | None = None
        self._automatic_sizes: dict[str, AutomaticSize] = {}

    def dismiss_problem(self) -> None:
        self.problem, self.refused = "", None

    def update(self, work: Work) -> None:
        """Make a change. One that gives another tree takes Guess first back to its first question."""
        before, self.work = self.work, work
        if work.guess_first and self.is_ready and not self._gives_the_same_tree(before):
            self.move(START)

    def change(self, **changes: Any) -> None:
        self.update(replace(self.work, **changes))

    def change_part(self, part: str, **changes: Any) -> None:
        """Change fields of one of the record's parts, such as its calculator."""
        self.change(**{part: replace(getattr(self.work, part), **changes)})

    def change_table(self, **changes: Any) -> None:
        self.update(self.work.with_table(**changes))

    def change_target_work(self, work: TargetWork) -> None:
        self.change_table(targets={**self.work.table.targets, self.target: work})

    def open_tab(self, tabs: str, tab: str) -> None:
        self.change(tabs={**self.work.tabs, tabs: tab})

    def choose_target(self, name: str) -> None:
        self.change_table(target=name, target_is_a_guess=False)

    def choose_task(self, regression: bool) -> None:
        """A criterion belongs to one task, so any that was set gives way."""
        self.change_table(options=replace(self.work.table.options, criterion=None))
        self.change_target_work(replace(self.target_work, regression=regression))

    def move(self, position: Position) -> None:
        self.change_target_work(replace(self.target_work, position=position))

    def set_guess_first(self, on: bool) -> None:
        position = START if on else self.stepper().without_guesses()
        tables = {
            key: replace(table, targets={name: _unguessed(work) for name, work in table.targets.items()})
            for key, table in self.work.tables.items()
        }
        self.change(guess_first=on, tables=tables)
        self.move(position)

    def split_by_hand(self, path: Path, split: Split) -> None:
        position = self.target_work.position.showing_own_split(path, self.work.guess_first)
        self.change_target_work(self.target_work.with_split(path, split))
        self.move(position)

    def prune(self, strength: Strength) -> None:
        self.change_table(options=self.recipe().options_pruned_at(self.work.table.options, strength))
        self.show_the_whole_tree()

    def choose_size(self, size: str) -> None:
        """Any pruning by hand gives way."""
        self.change_table(options=replace(self.work.table.options, size=size, **NO_PRUNING_OPTIONS))
        self.show_the_whole_tree()

    def show_the_whole_tree(self) -> None:
        if not self.work.guess_first:
            self.move(Position(step=None))

    def use_columns(self, names: list[str], used: bool) -> None:
        self.change_table(used={**self.work.table.used, **dict.fromkeys(names, used)})

    @property
    def is_ready(self) -> bool:
        """Whether the current table can be shown. If not, the visitor is asked for its file."""
        return self.work.table.source in SAMPLES or self.shelf.is_open(self.work.current)

    @property
    def columns(self) -> Columns:
        return self.shelf.columns(self.work.current, self.work.table)

    @property
    def table(self) -> Table:
        return self.columns.table

    @property
    def target(self) -> str:
        return self.columns.target(self.work.table)

    @property
    def target_work(self) -> TargetWork:
        return self.work.table.targets.get(self.target) or TargetWork()

    def recipe(self, algorithm: str | None = None) -> Recipe:
        """The recipe in force or, given an algorithm, the one that choosing it would put in force."""
        return Recipe.of(replace(self.work, algorithm=algorithm) if algorithm else self.work, self.columns)

    def grown(self) -> Grown:
        """Raises GrowError."""
        table, recipe = self.table, self.recipe()
        if self._grown and (
            self._grown.table is not table or self._grown.unpruned.recipe != recipe.unpruned()
        ):
            self.drop_tree()
        if self._grown is None or self._grown.asked_for != recipe:
            unpruned = self._grown.unpruned if self._grown else Unpruned.of(table, recipe)
            self._grown = Grown.of(unpruned, recipe, self.automatic_size(self.work.current))
            if recipe.options.size == "auto":
                self.keep_automatic_size(self.work.current, self._grown.recipe.options.size)
        return self._grown

    def automatic_size(self, key: str) -> str | None:
        """Of an open table, if it has been decided."""
        decided = self._automatic_sizes.get(key)
        return decided.size if decided and decided == self._with_size(key, decided.size) else None

    def keep_automatic_size(self, key: str, size: str) -> None:
        self._automatic_sizes[key] = self._with_size(key, size)

    def _with_size(self, key: str, size: str) -> AutomaticSize:
        table = self.work.tables[key]
        recipe = Recipe.of(replace(self.work, current=key), self.shelf.columns(key, table))
        return AutomaticSize(table.choices, recipe, size)

    def stepper(self) -> Stepper:
        grown = self.grown()
        is_first_sight = self.target not in self.work.table.targets
        if is_first_sight and grown.recipe.options.size != "full" and grown.asked_for.options.size == "auto":
            self.show_the_whole_tree()  # Whoever brings such a table has come for an answer.
        return Stepper(grown.tree, self.target_work.position, self.work.guess_first)

    def style(self, tree: Tree) -> Style:
        return Style.of(tree, self.grown().tree.classes, **asdict(self.work.notation))

    def lesson_style(self) -> Style:
        """For figures that belong to no tree."""
        return Style(**asdict(self.work.notation))

    def _gives_the_same_tree(self, other: Work) -> bool:
        same_rows = other.current == self.work.current and other.table.choices == self.work.table.choices
        return same_rows and Recipe.of(other, self.columns) == self.recipe()

    def drop_tree(self) -> None:
        large = self._grown is not None and self._grown.table.frame.size > LARGE_TABLE
        self._grown = None
        if large:
            memory.give_back_if_due()  # Results and their tree refer to each other, so they would linger.


def _unguessed(work: TargetWork) -> TargetWork:
    return replace(work, position=replace(work.position, guesses=()))
