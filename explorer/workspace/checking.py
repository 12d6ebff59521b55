"""Check my number: what is being checked at the selected node, and the reply."""

from dataclasses import replace
from typing import Any

from explorer.render.text import feedback

from .entropy_work import MAX_TEXT, CheckWork
from .scene import Scene


def current(scene: Scene) -> CheckWork:
    """The visitor's choices, as far as they apply at this node."""
    check, path = scene.session.target_work.check, scene.node.path
    offered = feedback.quantities(scene.explanation, scene.style)
    usual: feedback.Quantity = "gain" if "gain" in offered else "impurity"
    quantity = check.quantity if check.quantity in offered else usual
    return CheckWork(quantity, check.answer if check.path == path else "", path)


def choose_quantity(scene: Scene, quantity: feedback.Quantity) -> None:
    _change(scene, quantity=quantity)


def type_answer(scene: Scene, typed: str) -> None:
    _change(scene, answer=typed[:MAX_TEXT], path=scene.node.path)


def reply(scene: Scene) -> feedback.Reply | None:
    check = current(scene)
    if not check.answer.strip():
        return None
    if check.quantity == "impurity" or scene.candidate is None:
        return feedback.on_impurity(check.answer, scene.explanation, scene.style)
    return feedback.on_split(check.answer, check.quantity, scene.candidate, scene.style, scene.hidden)


def _change(scene: Scene, **changes: Any) -> None:
    work = scene.session.target_work
    scene.session.change_target_work(replace(work, check=replace(work.check, **changes)))
