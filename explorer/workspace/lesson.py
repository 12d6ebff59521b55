"""The lesson for beginners: eight scenes on the tennis table, each with one thing to do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from explorer.core import Node, Split, Tree
from explorer.core.tree.paths import Path
from explorer.core.tree.prediction import trace
from explorer.data import Choices, Edits
from explorer.render.style import Style
from explorer.render.text import lesson_words as words
from explorer.render.text.lesson_words import Reply, SceneText

from .options import Notation, TreeOptions
from .record import TargetWork, Work
from .session import Session
from .shelf import sample_work

SAMPLE = "tennis"
QUESTIONS = ("outlook", "temp", "humidity", "windy")
SUNNY, RAINY = (("outlook", "sunny"),), (("outlook", "rainy"),)
NEW_DAY = {"outlook": "sunny", "temp": "cool", "humidity": "high", "windy": "true"}
WRONG_DAY = {"outlook": "sunny", "temp": "hot", "humidity": "normal", "windy": "true", "play": "no"}
# At two decimals each gain is the difference of the two entropies as they are printed.
NOTATION = Notation(decimals=2)


class Stage(Session):
    """The lesson's own table and tree, which leave the visitor's as they are."""

    knows_entropy = False

    def style(self, tree: Tree) -> Style:
        return replace(super().style(tree), shows_impurity=self.knows_entropy)

    def show(self, splits: Mapping[Path, str | None], depth: int | None, edits: Edits | None = None) -> Tree:
        own = tuple((path, Split(attribute)) for path, attribute in splits.items())
        table = replace(
            sample_work(SAMPLE),
            choices=Choices(edits=edits or Edits()),
            options=TreeOptions(max_depth=depth),
            targets={"play": TargetWork(history=(own,))},
        )
        self.work = Work(tables={SAMPLE: table}, current=SAMPLE, notation=NOTATION)
        return self.grown().tree


@dataclass(frozen=True)
class Shown:
    """What a scene shows beside its words, and its reply if the student has answered."""

    reply: Reply | None
    tree: Tree | None = None
    lit: tuple[Node, ...] = ()
    rows: pd.DataFrame | None = None
    curve_of: Node | None = None
    bars_of: Node | None = None


@dataclass(frozen=True)
class LessonScene:
    text: SceneText
    choices: tuple[str, ...]
    build: Callable[[Stage, str | None], Shown]


def _the_rows(stage: Stage, answer: str | None) -> Shown:
    stage.show({}, 0)
    days = _days(stage)
    overcast = days[days["outlook"] == "overcast"]["play"].tolist()
    return Shown(words.on_the_rows(answer, overcast) if answer else None, rows=days)


def _a_question(stage: Stage, answer: str | None) -> Shown:
    tree = stage.show({(): answer}, 1)
    return Shown(words.on_a_question(tree.root, stage.style(tree)) if answer else None, tree)


def _how_mixed(stage: Stage, answer: str | None) -> Shown:
    tree = stage.show({(): "temp"}, 1)
    return Shown(words.on_mixing(answer, tree.root, stage.style(tree)) if answer else None, tree)


def _entropy(stage: Stage, answer: str | None) -> Shown:
    tree = stage.show({}, 0)
    return Shown(
        words.on_entropy(answer, tree.root, stage.style(tree)) if answer else None, curve_of=tree.root
    )


def _gain(stage: Stage, answer: str | None) -> Shown:
    tree = stage.show({(): answer}, 1)
    if answer is None:
        return Shown(None, tree)
    return Shown(words.on_gain(tree.root, stage.style(tree)), tree, bars_of=tree.root)


def _again_below(stage: Stage, answer: str | None) -> Shown:
    tree = stage.show({(): "outlook", SUNNY: answer, RAINY: None}, 2)
    days = _days(stage)
    reply = words.on_going_on(tree.node_at(SUNNY), stage.style(tree)) if answer else None
    return Shown(reply, tree, rows=days[days["outlook"] == "sunny"].drop(columns="outlook"))


def _a_new_day(stage: Stage, answer: str | None) -> Shown:
    tree = stage.show({}, None)
    if answer is None:
        return Shown(None, tree)
    way = tuple(tree.node(visit.node) for visit in trace(tree, pd.DataFrame([NEW_DAY])))
    return Shown(words.on_a_prediction(answer, max(way, key=lambda node: node.depth)), tree, way)


def _noise(stage: Stage, answer: str | None) -> Shown:
    clean = stage.show({}, None)
    if answer is None:
        return Shown(None, clean)
    noisy = stage.show({}, None, Edits().with_row(WRONG_DAY))
    return Shown(words.on_noise(answer, clean, noisy), noisy)


def _days(stage: Stage) -> pd.DataFrame:
    frame = stage.table.frame
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1, name="day"))


SCENES = (
    LessonScene(words.THE_ROWS, words.HOW_OFTEN, _the_rows),
    LessonScene(words.A_QUESTION, QUESTIONS, _a_question),
    LessonScene(words.HOW_MIXED, ("hot", "mild", "cool"), _how_mixed),
    LessonScene(words.ENTROPY, ("0", "0.25", "0.5", "1"), _entropy),
    LessonScene(words.GAIN, QUESTIONS, _gain),
    LessonScene(words.AGAIN_BELOW, QUESTIONS[1:], _again_below),
    LessonScene(words.A_NEW_DAY, ("yes", "no"), _a_new_day),
    LessonScene(words.NOISE, words.WHAT_IT_DOES, _noise),
)
FIRST_WITH_ENTROPY = 4


@dataclass(frozen=True)
class Lesson:
    """Where one visitor is in it."""

    session: Session
    stage: Stage

    @property
    def number(self) -> int:
        return min(self.session.work.lesson.scene, len(SCENES))

    @property
    def scene(self) -> LessonScene:
        return SCENES[self.number - 1]

    @property
    def answer(self) -> str | None:
        answer = self.session.work.lesson.answer
        return answer if answer in self.scene.choices else None

    @cached_property
    def shown(self) -> Shown:
        self.stage.knows_entropy = self.number >= FIRST_WITH_ENTROPY
        return self.scene.build(self.stage, self.answer)

    def go_to(self, number: int) -> None:
        self.session.change_part("lesson", scene=number, answer=None)

    def give(self, answer: str) -> None:
        self.session.change_part("lesson", answer=answer)
