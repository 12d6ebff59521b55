"""Every option that a visitor can set, declared once with its type, bounds, default and label.

The sidebar draws these declarations, links spell them, and pydantic checks every change against them.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Annotated, Any, Literal

from annotated_types import Ge, GroupedMetadata, Le, MaxLen, Predicate
from pydantic import Field
from pydantic.dataclasses import dataclass

from explorer.core import spell
from explorer.render.measures import CRITERION_NAMES
from explorer.render.style import LOGS, MOST_DECIMALS, UNITS

USUAL = "As the algorithm does"
SIZES = {
    "auto": "Automatic",
    "full": "Full",
    "cv": "Pruned by cross-validation",
    "cv_error": "Pruned by error rate",
    "validation": "Reduced-error pruning",
    "best": "Pruned by error rate, as saved",
    "reduced_error": "Reduced-error pruning, as saved",
}
# Saved work names these sizes, each with its successor. They use version 1.2's split of the rows, so that
# the work opens to the tree that was saved.
LEGACY_SIZES = {"best": "cv_error", "reduced_error": "validation"}
# The selection metric of each cross-validated size. None is the default for the task.
CROSS_VALIDATED_SIZES = {"cv": None, "cv_error": "error", "best": "error"}
REDUCED_ERROR_SIZES = ("validation", "reduced_error")
SIZES_FROM_UNSEEN_ROWS = (*CROSS_VALIDATED_SIZES, *REDUCED_ERROR_SIZES)
DECIMALS = {places: str(places) for places in range(1, MOST_DECIMALS + 1)}
TEST_METHODS = {"hold_out": "Hold-out", "folds": "Cross-validation", "file": "My test file"}


@dataclasses.dataclass(frozen=True, eq=False)
class Menu(GroupedMetadata):
    label: str
    choices: Mapping[Any, str]  # Each value, and its label.

    def __iter__(self) -> Iterator[object]:
        yield Predicate(lambda value: value in self.choices)
        yield Field(json_schema_extra={"enum": list(self.choices)})  # They are part of the stored format.


@dataclasses.dataclass(frozen=True)
class NumberBox(GroupedMetadata):
    label: str
    lowest: float
    highest: float
    step: float = 1
    if_empty: str | None = None  # What an empty box means, where it may be empty.

    def __iter__(self) -> Iterator[object]:
        yield Ge(self.lowest)
        yield Le(self.highest)


@dataclasses.dataclass(frozen=True)
class Switch:
    label: str


@dataclasses.dataclass(frozen=True)
class TextBox(GroupedMetadata):
    label: str
    longest: int

    def __iter__(self) -> Iterator[object]:
        yield MaxLen(self.longest)


Declaration = Menu | NumberBox | Switch | TextBox


@dataclass(frozen=True)
class TreeOptions:
    """One table's overrides of the algorithm's Settings, under the same names, and the tree's size."""

    criterion: Annotated[str | None, Menu("Criterion", {None: USUAL, **CRITERION_NAMES})] = None
    max_depth: Annotated[int | None, NumberBox("Depth limit", 0, 1000, if_empty="None")] = None
    min_leaf: Annotated[int | None, NumberBox("Fewest rows in a leaf", 1, 10**9, if_empty="Default")] = None
    min_split: Annotated[int | None, NumberBox("Fewest rows to split", 2, 10**9, if_empty="Default")] = None
    class_weight: Annotated[str | None, Menu("Class weights", {None: "Equal", "balanced": "Balanced"})] = None
    # A full tree is pruned only as the three options below say.
    size: Annotated[str, Menu("Size of the tree", SIZES)] = "auto"
    penalty: Annotated[float | None, NumberBox("Pruning penalty per leaf (α)", 0.0, 1e300, 0.005, "None")] = (
        None
    )
    confidence: Annotated[float | None, NumberBox("Pruning confidence", 0.001, 0.5, 0.05, "0.25")] = None
    prune: Annotated[bool, Switch("Prune")] = True


@dataclass(frozen=True)
class Conventions:
    """A course's rules, for every table. These override Settings too."""

    attribute_ties: Annotated[
        str,
        Menu("Tied attributes", {"first": "First column", "last": "Last column", "alphabetical": "A to Z"}),
    ] = "first"
    vote_ties: Annotated[
        str,
        Menu(
            "Tied votes",
            {
                "first": "First class in the data",
                "alphabetical": "A to Z",
                "reverse_alphabetical": "Z to A",
                "parent": "Parent's answer",
            },
        ),
    ] = "first"
    stop_at_zero_gain: Annotated[
        bool | None, Menu("When the best gain is 0", {None: USUAL, True: "Stop", False: "Go on"})
    ] = None
    threshold: Annotated[
        str | None,
        Menu("Thresholds", {None: USUAL, "midpoint": "At the midpoint", "value": "At a data value"}),
    ] = None


@dataclass(frozen=True)
class Notation:
    """How a course writes its figures. These are fields of Style."""

    base: Annotated[float, Menu("Logarithm", {base: f"{LOGS[base]}, in {UNITS[base]}" for base in LOGS})] = (
        2.0
    )
    decimals: Annotated[int, Menu("Decimals", DECIMALS)] = 3
    empty_branches: Annotated[bool, Menu("Empty branches", {True: "Show", False: "Hide"})] = True


Method = Literal["hold_out", "folds", "file"]


@dataclass(frozen=True)
class TrialOptions:
    """Which rows a tree is tested on, and what is shown of the results."""

    # None chooses by the size of the table.
    method: Annotated[Method | None, Menu("Test on", {None: "Automatic", **TEST_METHODS})] = None
    percent: Annotated[int, NumberBox("Percent held out", 5, 90, 5)] = 30
    folds: Annotated[int, NumberBox("Folds", 2, 50)] = 10
    seed: Annotated[int, NumberBox("Shuffle number", 0, 10**6)] = 1

    against: Annotated[
        str, Menu("Error against", {"leaves": "Leaves", "depth": "Depth", "rows": "Training rows"})
    ] = "leaves"
    trees: Annotated[int | None, NumberBox("Trees", 9, 200, if_empty="Automatic")] = None
    ranking: Annotated[
        str, Menu("Rank by", {"rows": "Most rows", "highest": "Highest rate", "lowest": "Lowest rate"})
    ] = "rows"
    importance: Annotated[
        str, Menu("Importance", {"permutation": "On the test set", "impurity": "By impurity"})
    ] = "permutation"
    rules: Annotated[int, Menu("List", {count: f"{count} rules" for count in (10, 30, 100)})] = 10
    # By its place among the tree's classes, so that no link holds a name from a visitor's table.
    class_of_interest: Annotated[int | None, NumberBox("Class", 0, 1000, if_empty="The rarest")] = None


def declarations(options: Any) -> dict[str, Declaration]:
    """A record's declared options, by name."""
    notes = {field.name: getattr(field.type, "__metadata__", [None])[0] for field in fields(options)}
    return {name: note for name, note in notes.items() if isinstance(note, Declaration)}


def changed_options(options: Any) -> dict[str, Any]:
    """The options that are not at their defaults."""
    values = {field: getattr(options, field.name) for field in fields(options)}
    return {field.name: value for field, value in values.items() if value != field.default}


def changed_settings_text(options: TreeOptions) -> str:
    """So that a folded setting never shapes the tree unseen."""
    changed = [CRITERION_NAMES[options.criterion]] if options.criterion else []
    if options.class_weight:
        changed.append("Balanced class weights")
    if options.size in SIZES_FROM_UNSEEN_ROWS:
        changed.append(SIZES[options.size])
    for name, value in changed_options(options).items():
        if isinstance(declared := declarations(options)[name], NumberBox):
            changed.append(f"{declared.label} {spell(value)}")
    return " · ".join(changed if options.prune else [*changed, "Unpruned"])
