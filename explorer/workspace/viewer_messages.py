"""What the tree viewer's messages do. They come from a browser, so they may be late or damaged."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from annotated_types import Ge, Le, MaxLen
from pydantic import BaseModel, Field, Json, TypeAdapter, ValidationError

from explorer.core import Tree
from explorer.render.picture.fitting import Pane

from .pictures import LARGEST_PANE, SMALLEST_PANE, painter_for, secrets_of, subject_for, view_on
from .session import Session
from .stepping import Focus, Position, Stepper

StepMove = Literal["first", "back", "next", "last"]


class NodeMove(BaseModel):
    """A click: on a node (select), on the trail (open), on the strip (reveal), or on "n more" (page)."""

    how: Literal["select", "open", "reveal", "page"]
    node: Annotated[int, Ge(0)]
    first: Annotated[int, Ge(0)] = 0


class Message(BaseModel):
    """Where the visitor is: at a frame that the viewer holds, and then some moves that it could not make."""

    subject: str
    serial: Annotated[int, Le(2**53)]
    start: Json[Position] = Field(alias="from")
    moves: Annotated[list[StepMove | NodeMove], MaxLen(1000)]
    held: Annotated[frozenset[str], MaxLen(1000)] = frozenset()  # Parts that need not be sent again.


def set_pane(session: Session, key: str, size: Any) -> None:
    try:
        width, height = TypeAdapter(tuple[int, int]).validate_python(size)
    except ValidationError:
        return
    session.panes[key] = Pane(
        min(max(width, SMALLEST_PANE.width), LARGEST_PANE.width),
        min(max(height, SMALLEST_PANE.height), LARGEST_PANE.height),
    )


def receive(session: Session, key: str, raw: Any, tree: Tree | None = None) -> None:
    """Follow a viewer that steps or, given its tree, one that shows a finished tree."""
    try:
        message = Message.model_validate(raw)
    except ValidationError:
        return
    if message.serial <= session.answered.get(key, 0):
        return
    session.answered[key], session.held[key] = message.serial, message.held
    if message.subject != subject_for(session):
        return  # It is about a tree that has since been replaced.
    if tree:
        _open_folds(session, key, tree, message)
        return
    stepper = replace(session.stepper(), position=message.start)
    for move in message.moves:
        stepper = replace(stepper, position=_after(session, key, stepper, move))
    session.move(stepper.position)


def _open_folds(session: Session, key: str, tree: Tree, message: Message) -> None:
    focus = message.start.view or Focus()
    for move in message.moves:
        if isinstance(move, NodeMove) and move.node < tree.nodes:
            view = painter_for(session, key, tree).view_of(tree.node_at(focus.path), focus.first)
            if move.how != "select" or not view.plan.shows(tree.node(move.node)):
                focus = Focus(tree.node(move.node).path, move.first)
                session.change_table(opened={**session.work.table.opened, key: focus})


def _after(session: Session, key: str, stepper: Stepper, move: StepMove | NodeMove) -> Position:
    if isinstance(move, str):
        return stepper.moves().get(move, stepper.position)
    if move.node >= stepper.tree.nodes:
        return stepper.position
    node = stepper.tree.node(move.node)
    match move.how:
        case "select":
            _, focus = view_on(painter_for(session, key, stepper.tree, secrets_of(stepper)), stepper)
            return replace(stepper.select(node), view=focus)
        case "page":
            return replace(stepper.select(node), view=Focus(node.path, move.first))
        case "open":
            return stepper.select(node)
        case "reveal":
            return stepper.reveal(node)
