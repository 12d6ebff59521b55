"""The part of the record that belongs to the exercises on the Learn page.

It shows in the address, so it holds no answer, and nothing from a visitor's own table.
"""

from typing import Annotated

from pydantic import NonNegativeInt
from pydantic.dataclasses import dataclass

from explorer.core.lessons.exercises import MAX_SEED, MAX_STUDENTS
from explorer.core.lessons.sources import SIZES
from explorer.render.style import ALGORITHMS

from .options import Menu, NumberBox, Switch

SIZE = Menu("Size", {name: f"{size.rows} rows, {size.attributes} attributes" for name, size in SIZES.items()})
ALGORITHM = Menu("Grow by", ALGORITHMS)
NUMERIC = Switch("A numeric column")


@dataclass(frozen=True)
class PracticeWork:
    seed: Annotated[int, NumberBox("Table number", 1, MAX_SEED)] = 1
    size: Annotated[str, SIZE] = "small"
    method: Annotated[str, ALGORITHM] = "id3"
    numeric: Annotated[bool, NUMERIC] = False
    done: NonNegativeInt = 0  # Questions.
    slips: NonNegativeInt = 0  # Wrong answers.
    shown: NonNegativeInt = 0  # Figures that the student asked to be told.
    opened: NonNegativeInt | None = None  # The node that was clicked, in a picture too small for the tree.

    def restarted(self) -> PracticeWork:
        return PracticeWork(self.seed, self.size, self.method, self.numeric)


@dataclass(frozen=True)
class PackWork:
    students: Annotated[int, NumberBox("Students", 1, MAX_STUDENTS)] = 30
    seed: Annotated[int, NumberBox("Seed", 0, MAX_SEED)] = 1
    size: Annotated[str, SIZE] = "medium"
    algorithm: Annotated[str, ALGORITHM] = "id3"
    numeric: Annotated[bool, NUMERIC] = False
    source: Annotated[str, Menu("Rows", {"stories": "Made up", "table": "From the open table"})] = "stories"
    is_seeded: bool = False  # Whether `seed` is the teacher's or a random one, and not the placeholder 1.
