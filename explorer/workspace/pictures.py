"""What the tree viewer is given."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from explorer.core import Node, Tree
from explorer.render.picture.fitting import Pane
from explorer.render.picture.frames import Frame, viewer_data
from explorer.render.picture.painter import Painter, View, short_key
from explorer.render.style import Style

from .scene import Scene
from .session import Session
from .stepping import Focus, Position, Stepper

USUAL_PANE = Pane(630, 500)  # Until the browser says how large its own is.
SMALLEST_PANE, LARGEST_PANE = Pane(240, 260), Pane(2400, 1600)
PANE_LIMITS = {"smallestPane": SMALLEST_PANE, "largestPane": LARGEST_PANE}  # As the viewer names them.
STEPS_AHEAD, STEPS_BEHIND = 3, 2  # Sent in advance, so that a step need not wait for the server.

_POSITIONS = TypeAdapter(Position)


def stepping_data(session: Session, key: str) -> dict[str, Any]:
    """The present step, and those within a few moves of it."""
    here = session.stepper()
    steppers = {here.position: here}
    for move, count in (("next", STEPS_AHEAD), ("back", STEPS_BEHIND), ("first", 1), ("last", 1)):
        stepper = here
        for _ in range(count):
            if position := _moves_in_advance(stepper).get(move):
                stepper = steppers.setdefault(position, replace(stepper, position=position))
    frames = [_frame(Scene.of(session, stepper), key) for stepper in steppers.values()]
    return _addressed(session, key, viewer_data(frames) | {"guessing": here.guessing})


def finished_data(session: Session, tree: Tree, key: str, lit: Sequence[Node] = ()) -> dict[str, Any]:
    """A whole tree, opened where the visitor last clicked, or else where a predicted row ends."""
    painter = painter_for(session, key, tree)
    end_of_the_row = max(lit, key=lambda node: node.index, default=tree.root)
    focus = session.work.table.opened.get(key) or Focus(end_of_the_row.path)
    view = painter.view_of(tree.node_at(focus.path), focus.first)
    frame = Frame(_frame_id(Position(step=None, view=focus)), painter, view, lit=lit)
    return _addressed(session, key, viewer_data([frame]))


def view_on(painter: Painter, stepper: Stepper) -> tuple[View, Focus]:
    """The view of the selected node, and what it was fitted to. A click within a view keeps it."""
    node, focus = stepper.node, stepper.position.view
    if focus is not None:
        anchor = stepper.tree.node_at(focus.path)
        view = painter.view_of(next(filter(stepper.is_waiting, anchor.lineage), anchor), focus.first)
        if view.plan.shows(node) or (node in view.plan.boxes and stepper.is_waiting(node)):
            return view, focus
    return painter.view_of(node), Focus(node.path)


def secrets_of(stepper: Stepper) -> Stepper | None:
    """While guessing, a stepper that stands for which nodes are still waiting and for nothing else."""
    if not stepper.guessing or stepper.finished:
        return None
    return replace(stepper, position=Position(stepper.position.step, stepper.position.guesses))


def _moves_in_advance(stepper: Stepper) -> dict[str, Position | None]:
    """While guessing, the finished tree is sent only when it is asked for."""
    moves = stepper.moves()
    return {
        move: None if stepper.guessing and move == "last" else position for move, position in moves.items()
    }


def _frame(scene: Scene, key: str) -> Frame:
    stepper = scene.stepper
    painter = painter_for(scene.session, key, scene.tree, secrets_of(stepper))
    tone = ""
    if scene.guess:
        tone = "good" if scene.guess.status in ("best", "tied") else "problem"
    return Frame(
        id=_frame_id(stepper.position),
        painter=painter,
        view=view_on(painter, stepper)[0],
        is_waiting=stepper.is_waiting,
        selected=stepper.node,
        step=stepper.step,
        sentence=scene.sentence(),
        tone=tone,
        moves={
            move: _frame_id(position) if position else None
            for move, position in _moves_in_advance(stepper).items()
        },
    )


def _frame_id(position: Position) -> str:
    return _POSITIONS.dump_json(position).decode()


def painter_for(session: Session, key: str, tree: Tree, secrets: Stepper | None = None) -> Painter:
    pane = session.panes.get(key, USUAL_PANE)
    return session.grown().results.of(_new_painter, tree, session.style(tree), pane, secrets, keep=6)


def _new_painter(tree: Tree, style: Style, pane: Pane, secrets: Stepper | None) -> Painter:
    return Painter(tree, style, pane, secrets.is_waiting if secrets else None)


def subject_for(session: Session) -> str:
    """Changes whenever frames that the viewer holds would no longer be right."""
    work = session.work
    return short_key(
        repr((work.current, hash(work.table.choices), session.recipe(), work.notation, work.guess_first))
    )


def _addressed(session: Session, key: str, data: dict[str, Any]) -> dict[str, Any]:
    held = session.held.pop(key, frozenset())
    data["parts"] = {name: part for name, part in data["parts"].items() if name not in held}
    return data | PANE_LIMITS | {"subject": subject_for(session), "answers": session.answered.get(key, 0)}
