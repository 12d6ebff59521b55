"""The record holds all of a visitor's work, and only values within their bounds."""

import json
import random
from dataclasses import replace

import pytest
from pydantic import ValidationError

from explorer.core import Split
from explorer.workspace import address, checking, tables
from explorer.workspace.entropy_work import CalculatorWork, CheckWork, GameWork, HalvingWork
from explorer.workspace.options import Conventions, Notation, TreeOptions, TrialOptions
from explorer.workspace.record import PredictionWork, Work
from explorer.workspace.scene import Scene
from explorer.workspace.session import Session


def act(session, chance):
    stepper = session.stepper()
    tree, choices = stepper.tree, session.work.table.choices
    attribute = chance.choice(tree.columns).name
    actions = [
        lambda: tables.pick(session, chance.choice(["tennis", "tennis_numeric", "iris"])),
        lambda: tables.revise(
            session, replace(choices, edits=choices.edits.without_rows([chance.randint(1, 5)]))
        ),
        lambda: session.change(algorithm=chance.choice(["id3", "c45", "cart"])),
        lambda: session.change_table(options=TreeOptions(max_depth=chance.randint(1, 4))),
        lambda: session.change_part("conventions", attribute_ties=chance.choice(["first", "last"])),
        lambda: session.change_part("notation", decimals=chance.randint(1, 8)),
        lambda: session.set_guess_first(not session.work.guess_first),
        lambda: session.move(stepper.next()),
        lambda: session.move(stepper.back()),
        lambda: session.move(stepper.guess(attribute)),
        lambda: session.move(stepper.select(tree.node(chance.randrange(tree.nodes)))),
        lambda: session.split_by_hand((), Split(attribute)),
        lambda: session.change_target_work(session.target_work.undone()),
        lambda: session.change(game=session.work.game.restarted(64).after_asking(32)),
        lambda: session.change_part("calculator", counts=f"{chance.randint(1, 9)} 5"),
        lambda: session.change_part("halving", creep=chance.randint(1, 9)),
        lambda: checking.type_answer(Scene.of(session), "0.247"),
    ]
    chance.choice(actions)()


@pytest.mark.parametrize("seed", range(10))
def test_the_record_survives_json_and_gives_the_same_tree_position_and_link(seed):
    chance, session = random.Random(seed), Session()
    for _ in range(30):
        act(session, chance)
    copy = Session(Work.from_json(session.work.to_json()))
    assert copy.work == session.work != Session().work
    assert copy.grown().tree.to_dict() == session.grown().tree.to_dict()
    assert (copy.stepper().step, copy.stepper().node.path) == (
        session.stepper().step,
        session.stepper().node.path,
    )
    assert address.query(copy) == address.query(session)
    assert checking.reply(Scene.of(copy)) == checking.reply(Scene.of(session))


@pytest.mark.parametrize(
    ("record", "field", "allowed", "refused"),
    [
        (TreeOptions, "max_depth", 0, -1),
        (TreeOptions, "confidence", 0.5, 0.51),
        (TreeOptions, "criterion", "gini", "Gini gain"),
        (Conventions, "vote_ties", "parent", "last"),
        (Notation, "decimals", 8, 9),
        (TrialOptions, "folds", 2, 1),
        (PredictionWork, "row", 1, 0),
        (GameWork, "size", 2, 1),
        (GameWork, "secret", 100, 101),
        (HalvingWork, "cells", 10_000, 10_001),
        pytest.param(CalculatorWork, "counts", "1" * 100_000, "1" * 100_001, id="long counts"),
        (CheckWork, "quantity", "gain_ratio", "Gain ratio"),
    ],
)
def test_a_value_out_of_bounds_is_refused(record, field, allowed, refused):
    assert getattr(record(**{field: allowed}), field) == allowed
    with pytest.raises(ValidationError):
        record(**{field: refused})


def test_a_value_out_of_bounds_is_refused_in_json_too():
    written = json.loads(Session().work.to_json())
    written["tables"]["tennis"]["options"]["min_leaf"] = 0
    with pytest.raises(ValidationError, match="min_leaf"):
        Work.from_json(json.dumps(written))


def test_a_typed_answer_shows_only_at_its_own_node():
    session = Session()
    checking.type_answer(Scene.of(session), "0.247")
    assert checking.reply(Scene.of(session)).verdict == "Right: the gain of outlook is 0.24675 bits."
    session.move(session.stepper().next())
    assert checking.reply(Scene.of(session)) is None
