"""What the lesson says. No word is used before a scene has explained it, and the figures are real."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.core import Node, Tree, entropy
from explorer.render.style import Style, listed


class SceneText(NamedTuple):
    title: str
    story: str
    task: str


class Reply(NamedTuple):
    text: str
    is_right: bool | None  # None where any answer will do.


THE_ROWS = SceneText(
    "The rows",
    "Each row is one day: four facts about its weather, and whether people played tennis. "
    "We want a rule that tells, from the weather alone, whether they will play.",
    "Find the overcast days. How often did people play?",
)
A_QUESTION = SceneText(
    "A question sorts them",
    "Here all 14 days are in one box, called a node, and each mark is a day. "
    "Asking about one fact sorts the days into groups, with a node for each. "
    "A node is labelled with the commonest answer in it, or with no if they tie.",
    "Pick a fact to ask about. Try them all.",
)
HOW_MIXED = SceneText(
    "How mixed is a group?",
    "A group in which every day has the same answer is pure, and is easy to predict. "
    "The more evenly yes and no are mixed, the more a prediction is a coin toss.",
    "These days are sorted by temperature. Which group is the most mixed?",
)
ENTROPY = SceneText(
    "A number for mixing",
    "Entropy, written H, is a number for how mixed a group is, in units called bits. "
    "It depends only on p, the share of the group's days that say yes. "
    "The curve gives H for every p, and the slider under it moves p.",
    "Drag p from end to end. Where is H highest?",
)
GAIN = SceneText(
    "The best question",
    "A good question leaves groups that are less mixed than the node was. "
    "Its gain is the entropy before, less the average entropy of the groups after, with larger groups "
    "counting for more.",
    "Which question do you think has the highest gain?",
)
AGAIN_BELOW = SceneText(
    "Do it again below",
    "The overcast days are pure, so they need no more questions. "
    "The sunny days are still mixed, so we look for the best question for just those five.",
    "Look at the sunny days. Which fact sorts them best?",
)
A_NEW_DAY = SceneText(
    "Predict a new day",
    "Going on until every group is pure gives a decision tree. "
    "A node that asks nothing more is a leaf. "
    "To predict, start at the top and follow the answers down to a leaf.",
    "Tomorrow is sunny, cool and windy, with high humidity. Will people play?",
)
NOISE = SceneText(
    "A tree that learns noise",
    "Real tables have mistakes and flukes in them, called noise. "
    "Suppose that on a sunny, hot and windy day of normal humidity people played, but no was written down.",
    "What will the tree do when that day is added?",
)

HOW_OFTEN = ("Always", "Sometimes", "Never")
WHAT_IT_DOES = ("Ignore it", "Grow to fit it")


def _verdict(is_right: bool, text: str) -> Reply:
    return Reply(f"{'Right.' if is_right else 'Not quite.'} {text}", is_right)


def _value(node: Node) -> str:
    return str(node.path[-1][1])


def _mix(node: Node, style: Style) -> str:
    return " and ".join(style.counts(node.counts))


def on_the_rows(answer: str, plays: Sequence[str]) -> Reply:
    played = plays.count("yes")
    right = HOW_OFTEN[0] if played == len(plays) else HOW_OFTEN[1] if played else HOW_OFTEN[2]
    text = (
        f"They played on {played} of the {len(plays)} overcast days, so the weather does tell us something."
    )
    return _verdict(answer == right, text)


def on_a_question(node: Node, style: Style) -> Reply:
    groups = f"{node.attribute} sorts the days into {len(node.children)} groups."
    agreed = [_value(child) for child in node.children if child.impurity == 0]
    if agreed:
        return Reply(
            f"{groups} The {listed(agreed)} days all have the same answer, which is what we want.", None
        )
    return Reply(f"{groups} Each still holds both yes and no.", None)


def on_mixing(answer: str, node: Node, style: Style) -> Reply:
    most = max(node.children, key=lambda child: child.impurity)
    text = f"The {_value(most)} days are {_mix(most, style)}, and nothing is more mixed than half and half."
    if answer != _value(most):
        [chosen] = [child for child in node.children if _value(child) == answer]
        text = f"The {answer} days lean one way, with {_mix(chosen, style)}. {text}"
    return _verdict(answer == _value(most), text)


def on_entropy(answer: str, node: Node, style: Style) -> Reply:
    p = float(answer)
    text = f"At p = {answer}, H is {style.amount(entropy([p, 1 - p]))}."
    if p != 0.5:
        return _verdict(False, f"{text} Look for the top of the curve.")
    days = f"Our days, with {_mix(node, style)}, have {style.amount(node.impurity)}."
    return _verdict(True, f"{text} It falls to 0 at both ends, where a group is pure. {days}")


def _gain_sentence(node: Node, style: Style) -> tuple[str, bool]:
    """And whether no other question gains more."""
    explanation = node.explain()
    chosen = explanation[str(node.attribute)]
    before, after, gain = (
        style.figure(each) for each in (node.impurity, node.impurity - chosen.gain, chosen.gain)
    )
    text = f"{chosen.attribute} takes the entropy from {before} to {after}, a gain of {gain} bits."
    return text, chosen.gain == max(candidate.gain for candidate in explanation.ranked)


def on_gain(node: Node, style: Style) -> Reply:
    text, is_best = _gain_sentence(node, style)
    ending = (
        "No question gains more, so we ask it first." if is_best else "The bars show one that gains more."
    )
    return _verdict(is_best, f"{text} {ending}")


def on_going_on(node: Node, style: Style) -> Reply:
    text, is_best = _gain_sentence(node, style)
    ending = (
        "Its groups are pure. The rainy days are next." if is_best else "Another fact leaves no group mixed."
    )
    return _verdict(is_best, f"{text} {ending}")


def on_a_prediction(answer: str, leaf: Node) -> Reply:
    way = listed([f"{attribute} is {value}" for attribute, value in leaf.path])
    text = f"Tomorrow's {way}, which leads to a leaf that says {leaf.answer}. Nothing else is asked."
    return _verdict(answer == leaf.answer, text)


def on_noise(answer: str, clean: Tree, noisy: Tree) -> Reply:
    text = (
        f"It grows from {clean.leaves} leaves to {noisy.leaves} for the sake of one wrong day, "
        "and will repeat the mistake on new days. That is overfitting. "
        "Cutting such growth back is called pruning."
    )
    return _verdict((answer == WHAT_IT_DOES[1]) == (noisy.leaves > clean.leaves), text)
