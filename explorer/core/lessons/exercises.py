"""Exercises that each have one right tree, are about equally hard, and differ in their answers.

Tables are drafted at random and grown by the real grower, and only those that pass every check are kept.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from statistics import median_low
from typing import Any

import pandas as pd

from explorer.core.criteria import REGRESSION_CRITERIA
from explorer.core.errors import GrowError
from explorer.core.growth import grow
from explorer.core.settings import preset
from explorer.core.tree.node import Node
from explorer.core.tree.structure import Tree

from .fairness import MARGIN, contenders, is_the_only_answer, splitting_nodes, workload
from .sources import SIZES, MadeUpRows, OwnRows, makes_sense
from .stories import STORIES, Story

MAX_SEED = 10**9
MAX_STUDENTS = 500
MOST_DRAFTS = 4_000  # For one exercise, before giving up.
PILOT = 9  # Exercises that are drawn first, only to learn how hard a usual one is.
WORKLOAD_SPREAD = 0.12  # Either side of the usual workload.
REPEATS_PASSED_OVER = 10  # Before an exercise may have another's tree, with other figures.


@dataclass(frozen=True, eq=False)
class Exercise:
    frame: pd.DataFrame
    tree: Tree
    story: Story | None

    @cached_property
    def workload(self) -> int:
        return workload(self.tree, self.frame)

    @cached_property
    def shape(self) -> Hashable:
        """Its tree, whatever the order of the rows."""
        return _shape(self.tree.root)

    @cached_property
    def figures(self) -> Hashable:
        """The root's answers, whatever the columns are called."""
        root = self.tree.root.explain()
        return round(root.impurity, 3), *sorted(round(candidate.score, 3) for candidate in contenders(root))


def _shape(node: Node) -> Hashable:
    if node.is_leaf:
        return node.answer
    branches = []
    for child in node.children:
        test = child.condition
        branches.append((frozenset(test.values or ()), test.above, test.up_to, _shape(child)))
    return node.attribute, frozenset(branches)


@dataclass(frozen=True, eq=False)
class Request:
    """What the exercises are to be like."""

    size: str = "medium"
    algorithm: str = "id3"
    numeric: bool = False
    conventions: Mapping[str, Any] = field(default_factory=dict)  # Keywords of `grow`.
    margin: float = MARGIN
    table: pd.DataFrame | None = None
    target: Hashable | None = None  # The table's last column, unless it is given.
    weight: Hashable | None = None

    @cached_property
    def source(self) -> MadeUpRows | OwnRows:
        if self.size not in SIZES:
            raise GrowError(f"size must be one of {', '.join(SIZES)}, not {self.size!r}.")
        settings = preset(self.algorithm, **self.conventions)
        if settings.criterion in REGRESSION_CRITERIA:
            raise GrowError(f"Exercises predict classes, so their criterion cannot be {settings.criterion}.")
        if self.table is None:
            return MadeUpRows(SIZES[self.size], self.numeric, settings)
        if not isinstance(self.table, pd.DataFrame) or self.table.empty:
            raise GrowError("table must be a DataFrame with some rows.")
        target = self.table.columns[-1] if self.target is None else self.target
        return OwnRows(self.table, target, self.weight, SIZES[self.size], self.numeric)


def practice_exercise(request: Request, seed: int) -> Exercise:
    """It is drawn apart from any pack's, so that practising shows nobody's homework."""
    found = _fair_exercises(request, Random(f"practice {seed}"), seed, {request.source.size.splits})
    if exercise := next(found, None):
        return exercise
    raise GrowError("No table with one right tree was found. Try another.")


def class_exercises(
    request: Request, students: int, seed: int, progress: Callable[[float], object] | None = None
) -> list[Exercise]:
    """A larger class with the same seed begins with the same exercises. Raises GrowError."""
    if not 1 <= students <= MAX_STUDENTS:
        raise GrowError(f"students must be from 1 to {MAX_STUDENTS}, not {students}.")
    chance = Random(f"class {seed}")
    first_story = chance.randrange(len(STORIES))
    splits, usual_work = _usual_difficulty(request, chance)
    spread = max(1, usual_work * WORKLOAD_SPREAD)
    chosen: list[Exercise] = []
    repeats: list[Exercise] = []
    while len(chosen) < students:
        if request.table is None:
            repeats.clear()  # Each story has trees of its own to run out of.
        fair = _fair_exercises(request, chance, first_story + len(chosen), {splits})
        as_hard = (exercise for exercise in fair if abs(exercise.workload - usual_work) <= spread)
        exercise = _most_different(as_hard, chosen, repeats)
        if exercise is None:
            raise GrowError(
                f"Only {len(chosen)} of the {students} exercises could be made, each with one right tree and "
                "answers of its own. Ask for fewer students, or try another size, algorithm or table."
            )
        chosen.append(exercise)
        if progress:
            progress(len(chosen) / students)
    return chosen


def _usual_difficulty(request: Request, chance: Random) -> tuple[int, int]:
    """The number of splits and the workload. An own table may seldom give as many splits as were wanted."""
    most = request.source.size.splits
    allowed = {most} if request.table is None else set(range(2, most + 1))
    pilot = list(islice(_fair_exercises(request, chance, 0, allowed), PILOT))
    if not pilot:
        raise GrowError(
            f"No sample of these rows gave exactly one right tree with {min(allowed)} or more splits. "
            "Try another size, algorithm or table."
        )
    [(splits, _)] = Counter(exercise.tree.step_count for exercise in pilot).most_common(1)
    return splits, median_low(one.workload for one in pilot if one.tree.step_count == splits)


def _fair_exercises(request: Request, chance: Random, number: int, splits: set[int]) -> Iterator[Exercise]:
    for _ in range(MOST_DRAFTS):
        draft = request.source.draft(chance, number)
        frame = draft.frame
        tree = grow(frame, frame.columns[-1], request.algorithm, **request.conventions)
        if tree.step_count not in splits:
            continue
        splits_a_number = any(tree.column(node.attribute).numeric for node in splitting_nodes(tree))
        if splits_a_number != request.numeric:
            continue
        if is_the_only_answer(tree, frame, request.margin) and makes_sense(tree, draft):
            yield Exercise(frame, tree, draft.story)


def _most_different(
    offered: Iterator[Exercise], chosen: list[Exercise], repeats: list[Exercise]
) -> Exercise | None:
    """One whose figures are new. Its tree is new too, unless such trees seem to have run out.

    Those passed over for their trees wait in `repeats`, as they are slow to find again.
    """
    shapes, figures = {one.shape for one in chosen}, {one.figures for one in chosen}
    repeats[:] = [exercise for exercise in repeats if exercise.figures not in figures]
    for exercise in offered:
        if exercise.figures in figures:
            continue
        if exercise.shape not in shapes:
            return exercise
        repeats.append(exercise)
        if len(repeats) >= REPEATS_PASSED_OVER:
            break
    return repeats[0] if repeats else None
