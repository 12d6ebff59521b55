"""The one selected node and attribute that drive every panel on Grow."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from explorer.core import Candidate, Explanation, Node, Reason, Tree
from explorer.render.style import Style, rows_text
from explorer.render.text.candidates import status_sentence
from explorer.render.text.fit import fit_text
from explorer.render.text.guesses import guess_sentence
from explorer.render.text.nodes import waiting_sentence, where
from explorer.render.text.splits import node_sentence
from explorer.render.text.steps import with_the_result

from .grown import Grown
from .session import Session
from .stepping import Position, Stepper

MAX_ROWS_SHOWN = 1000


@dataclass(frozen=True)
class Scene:
    session: Session
    grown: Grown
    tree: Tree
    style: Style
    stepper: Stepper
    explanation: Explanation

    @classmethod
    def of(cls, session: Session, stepper: Stepper | None = None) -> Scene:
        """Where the visitor is or, given a stepper, where they might go."""
        grown, stepper = session.grown(), stepper or session.stepper()
        return cls(
            session, grown, grown.tree, session.style(grown.tree), stepper, grown.explain(stepper.node)
        )

    @property
    def node(self) -> Node:
        return self.explanation.node

    @property
    def hidden(self) -> bool:
        """Whether the class has yet to guess here."""
        return self.stepper.asking

    @property
    def candidate(self) -> Candidate | None:
        explanation = self.explanation
        for candidate in explanation.candidates:
            if candidate.attribute == self.stepper.position.attribute:
                return candidate
        if self.hidden:  # Starting on the winner would give it away.
            return explanation.candidates[0]
        return explanation.chosen or next(iter(explanation.ranked), None)

    @property
    def split_on_show(self) -> Candidate | None:
        """The candidate whose branches are charted. A leaf shows none until an attribute is picked."""
        wanted = self.stepper.position.attribute or not self.node.is_leaf
        return self.candidate if wanted and self.explanation.impurity > 0 else None

    @property
    def guess(self) -> Candidate | None:
        return None if self.stepper.guessed is None else self.explanation[self.stepper.guessed]

    @property
    def place(self) -> str:
        return f"At {where(self.node, self.style)}"

    def move(self, move: Callable[..., Position], *arguments: object) -> None:
        """Make one of Stepper's moves, from wherever the visitor is by the time that the click arrives."""
        self.session.move(move(self.session.stepper(), *arguments))

    def sentence(self) -> str:
        """What to say of this step."""
        explanation, style, stepper = self.explanation, self.style, self.stepper
        if self.guess:
            return guess_sentence(self.guess, style)
        if self.hidden:
            return f"{waiting_sentence(self.node, style)} Which attribute should split it?"
        if stepper.is_waiting(self.node):
            return waiting_sentence(self.node, style)
        sentence = node_sentence(explanation, style)
        if self.node.reason in (Reason.PRUNED, Reason.COLLAPSED):
            sentence += " See Arithmetic below."
        if self.candidate and explanation.chosen and self.candidate is not explanation.chosen:
            return f"{status_sentence(self.candidate, style)} {sentence}"
        return self._with_the_result(sentence) if stepper.finished else sentence

    def _with_the_result(self, sentence: str) -> str:
        position = self.stepper.position
        if self.node.reason == Reason.BY_HAND:
            yours, greedy = fit_text(self.tree), fit_text(self.grown.greedy)
            each = "Your" if self.grown.recipe.options.size == "full" else "Each cut back by itself, your"
            return f"{sentence} {each} tree has {yours}; the greedy tree has {greedy}."
        if not self.stepper.total or position.path is not None:
            return sentence
        return with_the_result(sentence, self.tree, about_the_root=position.step is None)

    def rows(self, only: list[str] | None = None) -> tuple[str, pd.DataFrame]:
        """A heading, and the node's first rows. The target comes first, to be in view in a wide table."""
        recipe, (positions, shares) = self.grown.recipe, self.explanation.table_rows()
        first = positions[:MAX_ROWS_SHOWN]
        names = [name for name in recipe.columns[:-1] if only is None or name in (*only, recipe.count)]
        shown = self.grown.table.frame.iloc[first][[recipe.target, *names]].set_axis(first + 1)
        if (shares < 1 - 1e-12).any():
            shown.insert(1, "Share of the row here", shares[:MAX_ROWS_SHOWN], allow_duplicates=True)
        rows = rows_text(self.node.rows)
        if len(first) < len(positions):
            return f"{self.place}: {rows}, the first {len(first):,} listed", shown
        return f"{self.place}: {rows}", shown
