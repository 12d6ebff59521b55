"""The part of the record that belongs to the Entropy page and to Check my number."""

import random
from dataclasses import replace
from typing import Annotated

from annotated_types import Ge, Interval, MaxLen
from pydantic.dataclasses import dataclass

from explorer.core import Path
from explorer.core.lessons.questions import Game
from explorer.core.lessons.typed_counts import MAX_TYPED
from explorer.render.text.feedback import Quantity

from .options import Menu, NumberBox, Switch, TextBox

MAX_GAME_SIZE = 1_048_576
MAX_QUESTION = 10**9
MAX_CELLS = 10_000
MAX_TEXT = 5 * MAX_TYPED  # More than the calculator reads, so that it can say why it refuses.

NODE_EXAMPLE, SPLIT_EXAMPLE = "9 yes, 5 no", "sunny: 2 yes, 3 no\novercast: 4 yes, 0 no\nrainy: 3 yes, 2 no"
MEASURE_NAMES = {"entropy": "Entropy", "gain_ratio": "Gain ratio", "gini": "Gini", "error": "Error"}


@dataclass(frozen=True)
class CalculatorWork:
    """One line is a node, and several are the branches of a split."""

    counts: Annotated[
        str, TextBox("Counts or labels: one line for a node, or one for each branch", MAX_TEXT)
    ] = NODE_EXAMPLE
    as_labels: Annotated[bool, Switch("My numbers are labels, not counts")] = False
    criterion: Annotated[str, Menu("Measure", MEASURE_NAMES)] = "entropy"


@dataclass(frozen=True)
class GameWork:
    """Twenty questions."""

    size: Annotated[int, NumberBox("Numbers, n", 2, MAX_GAME_SIZE)] = 100
    secret: Annotated[int, Ge(1)] = 1
    asked: tuple[Annotated[int, Interval(ge=-MAX_QUESTION, le=MAX_QUESTION)], ...] = ()
    games_started: Annotated[int, Ge(0)] = 0  # Until one is, the secret means nothing.

    def __post_init__(self) -> None:
        if self.secret > self.size:
            raise ValueError(f"The secret must be from 1 to {self.size:,}.")

    @property
    def state(self) -> Game:
        return Game(self.size, self.secret, self.asked)

    def restarted(self, size: int) -> GameWork:
        return GameWork(size, random.randint(1, size), (), self.games_started + 1)

    def after_asking(self, k: int) -> GameWork:
        return replace(self, asked=self.state.ask(k).asked)


@dataclass(frozen=True)
class HalvingWork:
    """Why halving wins."""

    shown: bool = False  # Whether it is unfolded.
    numbers: Annotated[int, NumberBox("Compare up to n", 2, MAX_GAME_SIZE)] = 100
    creep: Annotated[int, NumberBox("Creep up by", 1, MAX_GAME_SIZE)] = 1
    cells: Annotated[int, NumberBox("Cells, n", 2, MAX_CELLS)] = 10
    secret: Annotated[int, NumberBox("Index of the secret", 0, MAX_CELLS - 1)] = 3

    def within_the_cells(self) -> HalvingWork:
        return replace(self, secret=min(self.secret, self.cells - 1))


@dataclass(frozen=True)
class CheckWork:
    """Check my number. The answer belongs to the node at `path`, and shows at no other."""

    quantity: Quantity = "gain"
    answer: Annotated[str, MaxLen(MAX_TEXT)] = ""
    path: Path = ()
