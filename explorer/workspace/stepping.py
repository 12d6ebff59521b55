"""Stepping through a tree, and guessing its splits: one small state machine.

The state is a Position. A Stepper reads it against a tree, and each move returns the next Position.
"""

import dataclasses
from dataclasses import replace
from functools import cached_property
from typing import Annotated, NamedTuple

from annotated_types import Ge, Le
from pydantic.dataclasses import dataclass

from explorer.core import Node, Tree
from explorer.core.tree.paths import Path


class Guess(NamedTuple):
    path: Path
    attribute: str | None  # None if the answer was shown with no guess.


class Focus(NamedTuple):
    """What a picture is fitted to: a node, and how many of its largest branches to pass over."""

    path: Path = ()
    first: Annotated[int, Ge(0)] = 0


@dataclass(frozen=True)
class Position:
    """It outlives any one tree, so it names nodes by their paths."""

    step: Annotated[int | None, Ge(0), Le(10**9)] = 1  # How many splits are shown. None is all of them.
    guesses: tuple[Guess, ...] = ()  # Further splits, shown in the order in which they were guessed.
    path: Path | None = None  # The selected node. None follows the latest split.
    attribute: str | None = None  # The selected attribute. None follows the node's own split.
    view: Focus | None = None  # None follows the selected node.

    def showing_own_split(self, path: Path, guessing: bool) -> Position:
        """Where to stand once the node at `path` has been split by hand."""
        if not guessing:
            return Position(step=None, path=path)  # The finished tree shows what the choice led to.
        way_down = [Guess(path[:depth], None) for depth in range(len(path) + 1)]
        known = {guess.path: guess for guess in way_down}
        known |= {guess.path: guess for guess in self.guesses if guess.path[: len(path)] != path}
        return Position(step=0, guesses=tuple(known.values()), path=path)


START = Position(step=0)


@dataclasses.dataclass(frozen=True)
class Stepper:
    tree: Tree
    position: Position
    guessing: bool = False

    @property
    def total(self) -> int:
        return self.tree.step_count

    @cached_property
    def in_order(self) -> int:
        """How many splits are shown in the tree's own order, before any guessed ones."""
        return self.total if self.position.step is None else min(self.position.step, self.total)

    @cached_property
    def _guessed(self) -> dict[Node, str | None]:
        guessed = {self.tree.node_at(path): attribute for path, attribute in self.position.guesses}
        return {node: attribute for node, attribute in guessed.items() if not node.is_leaf}

    @cached_property
    def ahead(self) -> list[Node]:
        """The guessed nodes that the tree's own order has not reached, in the order of guessing."""
        return [node for node in self._guessed if node.step >= self.in_order]

    @property
    def step(self) -> int:
        return self.in_order + len(self.ahead)

    @property
    def finished(self) -> bool:
        return self.step == self.total

    def is_waiting(self, node: Node) -> bool:
        """Whether a node splits at a later step."""
        return not node.is_leaf and node not in self._guessed and node.step >= self.in_order

    @property
    def latest(self) -> Node | None:
        """The node that split last."""
        if self.ahead:
            return self.ahead[-1]
        return self.tree.node_of_step(self.in_order - 1) if self.in_order else None

    @property
    def _first_waiting(self) -> int:
        """Its place among the tree's steps, or their number if none is waiting."""
        later = range(self.in_order, self.total)
        return next((step for step in later if self.is_waiting(self.tree.node_of_step(step))), self.total)

    @cached_property
    def node(self) -> Node:
        """The selected node or, if that is not on show yet, the waiting node above it."""
        if self.position.path is not None:
            selected = self.tree.node_at(self.position.path)
            return next(filter(self.is_waiting, selected.lineage), selected)
        # Whoever skips to the end wants the tree from its top, not its deepest twig.
        return self.latest if self.latest and self.position.step is not None else self.tree.root

    @property
    def asking(self) -> bool:
        """Whether the selected node's split is being kept back for a guess."""
        return self.guessing and self.is_waiting(self.node)

    @property
    def guessed(self) -> str | None:
        """The attribute that was guessed at the selected node."""
        return self._guessed.get(self.node)

    def moves(self) -> dict[str, Position]:
        """The steps that can be taken from here, and where each leads."""
        moves = {"first": self.first(), "back": self.back()} if self.step else {}
        if not self.finished:
            moves["last"] = self.last()
        if not (self.finished or self.asking):
            moves["next"] = self.next()
        return moves

    def first(self) -> Position:
        return START

    def last(self) -> Position:
        return Position(step=None)

    def next(self) -> Position:
        """One more split or, when guessing, the next question. It never answers a question."""
        if self.finished or self.asking:
            return self.position
        if self.guessing:
            return self.select(self.tree.node_of_step(self._first_waiting))
        return Position(step=self.step + 1)

    def back(self) -> Position:
        """One split fewer. When guessing: from a question to the last answer, then to its question."""
        latest = self.latest
        if latest is None:
            return START
        if not self.guessing:
            return Position(step=self.step - 1)
        if self.asking:
            return self.select(latest)
        guesses = tuple(guess for guess in self.position.guesses if self.tree.node_at(guess.path) != latest)
        return Position(min(self.in_order, self.step - 1), guesses, latest.path)

    def select(self, node: Node) -> Position:
        return replace(self.position, path=node.path, attribute=None, view=None)

    def reveal(self, node: Node) -> Position:
        """Select a node, going on to the step that shows it if need be. It answers no question."""
        split = node.parent if node.is_leaf else node
        if self.guessing or split is None or not self.is_waiting(split):
            return self.select(node)
        return Position(step=split.step + 1, path=node.path)

    def select_attribute(self, attribute: str | None) -> Position:
        return replace(self.position, attribute=attribute)

    def guess(self, attribute: str | None) -> Position:
        """Answer the question, which splits the selected node and no other."""
        if not self.asking:
            return self.position
        guesses = (*self.position.guesses, Guess(self.node.path, attribute))
        return Position(self.in_order, guesses, None, attribute)

    def without_guesses(self) -> Position:
        """As many of the splits on show as follow the tree's own order."""
        if self.position.step is None:
            return self.position
        return replace(self.position, step=self._first_waiting, guesses=())
