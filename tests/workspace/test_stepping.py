"""The moves, on tennis: outlook splits first, then sunny by humidity, then rainy by windy."""

import pytest

from explorer.core import grow
from explorer.workspace.stepping import START, Stepper
from tests.helpers import sample

TREE = grow(sample("tennis"), "play")
ROOT, SUNNY, RAINY = (), (("outlook", "sunny"),), (("outlook", "rainy"),)


def after(moves, guessing=False):
    """A move is a method's name, or a path to select."""
    stepper = Stepper(TREE, START, guessing)
    for move in moves:
        if isinstance(move, tuple):
            position = stepper.select(TREE.node_at(move))
        elif move == "guess":
            position = stepper.guess("temp")
        else:
            position = getattr(stepper, move)()
        stepper = Stepper(TREE, position, guessing)
    return stepper


@pytest.mark.parametrize(
    ("moves", "step", "path"),
    [
        (["back"], 0, ROOT),
        (["next"], 1, ROOT),
        (["next", "next"], 2, SUNNY),
        (["next"] * 5, 3, RAINY),
        (["last"], 3, ROOT),
        (["last", "back"], 2, SUNNY),
        (["last", "first"], 0, ROOT),
        (["next", (*RAINY, ("windy", "true"))], 1, RAINY),  # That leaf is not on show yet.
        (["guess"], 0, ROOT),
    ],
)
def test_stepping(moves, step, path):
    stepper = after(moves)
    assert (stepper.step, stepper.node.path, stepper.finished) == (step, path, step == 3)


@pytest.mark.parametrize(
    ("moves", "step", "path", "asking"),
    [
        (["next"], 0, ROOT, True),
        (["guess"], 1, ROOT, False),
        (["guess", "next"], 1, SUNNY, True),
        (["guess", "next", "back"], 1, ROOT, False),
        (["guess", "next", "back", "back"], 0, ROOT, True),
        (["guess", RAINY, "guess"], 2, RAINY, False),
        (["guess", RAINY, "guess", "next"], 2, SUNNY, True),
    ],
)
def test_guessing(moves, step, path, asking):
    stepper = after(moves, guessing=True)
    assert (stepper.step, stepper.node.path, stepper.asking) == (step, path, asking)
    assert stepper.guessed == (None if asking else "temp")


def test_without_guesses_only_the_splits_in_the_trees_own_order_stay():
    position = after(["guess", RAINY, "guess"], guessing=True).without_guesses()
    assert (position.step, position.guesses) == (1, ())
