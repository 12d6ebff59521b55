"""The bundled samples."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from .choices import Choices
from .limits import DataError
from .table import Table, read_table

OURS = "Made for this project"
TEXTBOOK = "The counts of a common textbook exercise"


@dataclass(frozen=True)
class Sample:
    title: str
    lesson: str
    credit: str
    options: tuple[tuple[str, object], ...] = ()  # The settings that the lesson needs.


SAMPLES = {
    "tennis": Sample("Play tennis", "Small enough to work out every gain by hand.", "J. R. Quinlan, 1986"),
    "tennis_numeric": Sample(
        "Play tennis, in numbers", "Choosing a threshold: 77.5 in ID3, 75 in C4.5.", "J. R. Quinlan, 1993"
    ),
    "restaurant": Sample(
        "Restaurant", "A useless question, a five-way tie and an empty branch.", "S. Russell and P. Norvig"
    ),
    "contact_lenses": Sample(
        "Contact lenses", "Three classes. ID3 needs 9 leaves, and C4.5 keeps 4.", "J. Cendrowska, 1987"
    ),
    "iris": Sample(
        "Iris",
        "Thresholds, decision regions and a tie at the root.",
        "R. A. Fisher, 1936; measured by E. Anderson",
    ),
    "penguins": Sample(
        "Penguins",
        "Numbers, categories and a few gaps in one table.",
        "K. Gorman and Palmer Station LTER; packaged by A. Horst, A. Hill and K. Gorman (CC0)",
    ),
    "titanic_passengers": Sample(
        "Titanic passengers",
        "Noisy, with 263 missing ages. Prune it on the Test page.",
        "Compiled by T. Cason",
    ),
    "cars": Sample("Cars", "A number as the target gives a regression tree.", "D. Donoho and E. Ramos, 1982"),
    "diabetes": Sample(
        "Diabetes",
        "Noisy regression, where a small tree beats a large one.",
        "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani, 2004",
    ),
    "xor": Sample("Surprise: XOR", "Neither switch gains anything alone. Together they decide.", OURS),
    "id_column": Sample(
        "Surprise: the ID column", "Put id back: it has the top gain and predicts nothing.", OURS
    ),
    "gain_or_gini": Sample(
        "Surprise: gain or Gini", "ID3 picks A and CART picks B, from the same rows.", TEXTBOOK
    ),
    "greedy": Sample(
        "Surprise: greedy is not best",
        "At depth 2, split on X yourself and beat the greedy tree.",
        TEXTBOOK,
        (("criterion", "error"), ("max_depth", 2)),
    ),
}


def sample_file(name: str) -> Path:
    if name not in SAMPLES:
        raise DataError(f"There is no sample named {name!r}.")
    return Path(__file__).parent / "samples" / f"{name}.csv"


def read_sample(name: str) -> Table:
    """A table of the caller's own. The file is parsed only once."""
    table = _parsed(name).revise(Choices())
    return replace(table, frame=table.frame.copy())


@cache
def _parsed(name: str) -> Table:
    return read_table(sample_file(name))
