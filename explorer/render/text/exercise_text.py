"""What an exercise's sheet says, and its answer in one line. A sheet's words never depend on the answer."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.core import Node, Settings, Tree
from explorer.core.lessons.exercises import Exercise
from explorer.core.lessons.fairness import MARGIN, contenders
from explorer.render.measures import criterion_noun
from explorer.render.names import short
from explorer.render.style import Style, plural

from .feedback import LOG_NAMES

FEWEST_DECIMALS = 2  # With one, most gains would print alike.
THRESHOLDS = {
    "midpoint": "Write it as their midpoint.",
    "value": "Write it as the largest value in the whole table that is not above their midpoint.",
}


class ShortAnswer(NamedTuple):
    impurity: str
    scores: list[tuple[str, str]]  # At the root, the winner first.
    tree: str


def visible_margin(style: Style) -> float:
    """The lead that a winner needs to be seen to win, in the course's own unit and decimals."""
    return max(MARGIN, 10.0**-style.decimals / style.per_bit)


def setting(exercise: Exercise) -> str:
    if exercise.story:
        return exercise.story.setting
    return f"These rows are a sample of a larger table. What decides {short(exercise.tree.target)}?"


def score_name(settings: Settings) -> str:
    return criterion_noun(settings.criterion)


def tasks(tree: Tree, style: Style, algorithm: str) -> list[str]:
    return [
        f"Work out the {style.noun} of {short(tree.target)} over all the rows.",
        f"Work out each attribute's {score_name(tree.settings)}. Which does {algorithm} put at the root?",
        "Do the same in each branch, until its rows have one class or no attribute tells them apart.",
        "Draw the tree, with the answer at each leaf.",
    ]


def precision(style: Style) -> str:
    decimals = plural(style.decimals, "decimal")
    return f"Use {LOG_NAMES[style.base]}, and give {decimals}." if style.unit else f"Give {decimals}."


def rules(tree: Tree, style: Style) -> list[str]:
    """The conventions that can change an exercise's figures or its drawing. Those for ties never do."""
    settings, sentences = tree.settings, [precision(style)]
    has_numbers = any(column.numeric for column in tree.columns)
    if settings.binary:
        sentences.append("Every split has two branches. For a category, take the best two groups of values.")
    elif style.empty_branches:
        sentences.append(
            "A category has a branch for each value. One with no rows takes its parent's majority."
        )
    else:
        sentences.append("A category has a branch for each value that the node's rows have.")
    if has_numbers:
        sentences.append(
            "A number splits in two, at the threshold between neighbouring values that gains most. "
            + THRESHOLDS[settings.threshold]
        )
    if settings.two_large_branches:
        sentences.append(f"A split needs two branches with {settings.min_leaf:g} rows or more. Do not prune.")
    if has_numbers and settings.penalises_cuts:
        sentences.append(f"Take ({style.log} of the allowed thresholds) / rows off a number's gain.")
    return sentences


def short_answer(tree: Tree, style: Style) -> ShortAnswer:
    root = tree.root.explain()
    show = style.number if tree.settings.by_ratio else style.figure
    scores = [(style.attribute(one.attribute), show(one.score)) for one in root.by_score(contenders(root))]
    return ShortAnswer(style.figure(root.impurity), scores, _in_one_line(tree.root, style))


def _in_one_line(node: Node, style: Style) -> str:
    """Such as "wind (calm: yes; strong: load (small: yes; heavy: no))"."""
    branches = []
    for condition, child in node.branches(style.empty_branches):
        if child is None or child.is_leaf:
            below = style.class_name(str((child or node).answer))
        else:
            below = _in_one_line(child, style)
        branches.append(f"{condition.label(style.wording())}: {below}")
    return f"{style.attribute(node.attribute)} ({'; '.join(branches)})"


def likeness(exercises: Sequence[Exercise]) -> str:
    first, trees = exercises[0], len({exercise.shape for exercise in exercises})
    size = f"Each has {len(first.frame)} rows and one right tree, with {first.tree.step_count} splits."
    if trees == len(exercises):
        return f"{size} No two have the same tree or the same figures."
    return f"{size} There are {plural(trees, 'different tree')}, and no two exercises have the same figures."
