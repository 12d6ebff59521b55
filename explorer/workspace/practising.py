"""Practise: the student's table, the question that they have reached, and what an answer does."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd
from markupsafe import Markup
from pydantic import ValidationError

from explorer.core import PRESETS, Node
from explorer.core.lessons.exercises import Exercise, Request, practice_exercise
from explorer.core.lessons.practice import Question, questions_on
from explorer.core.lessons.typed_numbers import readings
from explorer.render.picture.frames import Frame, viewer_data
from explorer.render.picture.painter import Painter
from explorer.render.style import Style
from explorer.render.text import practice_text
from explorer.render.text.exercise_text import FEWEST_DECIMALS, visible_margin
from explorer.render.text.feedback import Reply

from .entropy_work import MAX_TEXT
from .exercises import MAX_SEED, PracticeWork
from .pictures import PANE_LIMITS, USUAL_PANE
from .results import busy
from .session import Session
from .viewer_messages import Message, NodeMove


@dataclass(frozen=True)
class Response:
    """To the student's last move. It holds answers, so it is never saved."""

    to: PracticeWork  # The record just after that move. Beside any other it is out of date.
    text: str
    tone: str
    working: Markup | None = None


@lru_cache(maxsize=128)
def _exercise(work: PracticeWork, threshold: str | None, margin: float) -> Exercise:
    """Made-up tables hold nothing of a visitor's, so all may share them."""
    request = Request(work.size, work.method, work.numeric, {"threshold": threshold}, margin)
    return practice_exercise(request, work.seed)


class Practice:
    """The present state of one visitor's practice. Raises GrowError."""

    def __init__(self, session: Session) -> None:
        self.session, self.work = session, session.work.practice
        notation = session.work.notation
        self._notation = asdict(replace(notation, decimals=max(notation.decimals, FEWEST_DECIMALS)))
        margin = visible_margin(Style(PRESETS[self.work.method].measure, **self._notation))
        with busy("Making a table"):
            self.exercise = _exercise(self.work.restarted(), session.work.conventions.threshold, margin)
        self.tree = self.exercise.tree
        self.style = Style.of(self.tree, **self._notation)
        self.questions = questions_on(self.tree)

    @property
    def question(self) -> Question | None:
        """None once the tree is finished."""
        return self.questions[self.work.done] if self.work.done < len(self.questions) else None

    @cached_property
    def node(self) -> Node:
        return self.question.explanation.node if self.question else self.tree.root

    @property
    def settled_here(self) -> list[Question]:
        return [one for one in self.questions[: self.work.done] if one.explanation.node == self.node]

    @property
    def rows(self) -> pd.DataFrame:
        """Those at the present node, under their numbers in the whole table."""
        positions, _ = self.node.explain().table_rows()
        return self.exercise.frame.iloc[positions].set_axis(positions + 1)

    def is_waiting(self, node: Node) -> bool:
        return self.question is not None and not node.is_leaf and node.step >= self.node.step

    def answer(self, typed: str) -> Response | None:
        if self.question is None or self.question.kind == "choice":
            return None
        typed = typed.strip()[:MAX_TEXT]
        reply = practice_text.on_figure(typed, self.question, self.style)
        if not readings(typed):
            return Response(self.work, reply.verdict, "problem")
        if not reply.accepted:
            reply = replace(reply, verdict=f"You gave {typed[:30]}. {reply.verdict}")
        return self._after(reply)

    def choose(self, attribute: str) -> Response | None:
        if self.question is None or self.question.kind != "choice":
            return None
        return self._after(practice_text.on_choice(self.question.explanation[attribute], self.style))

    def give_up(self) -> Response | None:
        """Show how the present figure is worked out, and go on."""
        if self.question is None or self.question.kind == "choice":
            return None
        work = self._record(done=self.work.done + 1, shown=self.work.shown + 1)
        text = practice_text.shown(self.question, self.style)
        return Response(work, text, "note", practice_text.working(self.question, self.style))

    def _after(self, reply: Reply) -> Response:
        text = " ".join([reply.verdict, *reply.notes])
        if reply.accepted:
            return Response(self._record(done=self.work.done + 1), text, "good")
        return Response(self._record(slips=self.work.slips + 1), text, "problem")

    def _record(self, **changes: Any) -> PracticeWork:
        self.session.change_part("practice", opened=None, **changes)
        return self.session.work.practice

    def picture(self, key: str) -> dict[str, Any]:
        """What the tree viewer is given. Splits still to be found leave no trace in it."""
        pane = self.session.panes.get(key, USUAL_PANE)
        if self.question:
            style = practice_text.SecretiveStyle.of(self.tree, **self._notation)
            painter = Painter(self.tree, style, pane, self.is_waiting)
        else:
            painter = Painter(self.tree, self.style, pane, strip=False)
        focus, opened = self.node, self.work.opened
        if opened is not None and opened < self.tree.nodes:
            clicked = self.tree.node(opened)
            focus = next(filter(self.is_waiting, clicked.lineage), clicked)
        selected = self.node if self.question else None
        frame = Frame("{}", painter, painter.view_of(focus), self.is_waiting, selected)
        return viewer_data([frame]) | {
            "total": 0,
            **PANE_LIMITS,
            "subject": repr((self.work.restarted(), self.node.index, self.question is None)),
            "answers": self.session.answered.get(key, 0),
        }


def start(session: Session, work: PracticeWork) -> None:
    session.change(practice=work.restarted())


def next_table(session: Session) -> None:
    work = session.work.practice
    start(session, replace(work, seed=work.seed % MAX_SEED + 1))


def follow_click(session: Session, key: str, raw: Any) -> None:
    """A click in the picture only opens what is folded."""
    try:
        message = Message.model_validate(raw)
    except ValidationError:
        return
    session.answered[key] = message.serial
    for move in message.moves:
        if isinstance(move, NodeMove):
            session.change_part("practice", opened=move.node)
