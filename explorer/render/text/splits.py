"""Why a node splits as it does."""

from explorer.core import Candidate, Explanation, Node, Reason, Threshold
from explorer.core.tree.outline import answer_text
from explorer.render.style import Style, listed, rows_text

from .candidates import ATTRIBUTE_TIES, score_noun, score_text, split_name
from .nodes import leaf_sentence

WAYS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}

# By how the split came to be here, and by whether the algorithm allows it.
IMPOSED_SPLITS = {
    (Reason.BY_HAND, True): "You chose {name}, with {noun} {score}, so {outcome}.",
    (Reason.BY_HAND, False): "You chose {name}, which the algorithm would rule out, so {outcome}.",
    (Reason.RAISED, True): "Pruning moved up the split on {name}, with {noun} {score}, so {outcome}.",
    (Reason.RAISED, False): (
        "Pruning moved up the split on {name}, which the algorithm would rule out, so {outcome}."
    ),
}


def node_sentence(explanation: Explanation, style: Style) -> str:
    """Why a node splits as it does, or why it is a leaf."""
    node, chosen = explanation.node, explanation.chosen
    if chosen is None:
        return leaf_sentence(node, style)
    if node.reason == Reason.IMPORTED:
        return _imported_split_sentence(chosen, style)
    if node.reason != Reason.BEST:
        return _imposed_split_sentence(chosen, style)
    sentence = _greedy_split_sentence(chosen, style)
    if chosen.gain != 0 and _leaves_agree(node):
        answer = style.class_name(answer_text(node.children[0]))
        return (
            f"{sentence} Every leaf still says {answer}: "
            "the split makes the tree surer, not more often right."
        )
    return sentence


def _greedy_split_sentence(chosen: Candidate, style: Style) -> str:
    explanation = chosen.explanation
    name, score, noun = (
        style.attribute(chosen.attribute, 60),
        score_text(chosen, style),
        score_noun(explanation),
    )
    outcome, rule = _outcome(explanation.node), ATTRIBUTE_TIES[explanation.settings.attribute_ties]
    if chosen.gain == 0:
        return (
            "No attribute gains anything by itself, "
            f"so {name} is tried as {rule} that can split, and {outcome}."
        )
    if explanation.ties:
        tied = listed([style.attribute(other, 32) for other in explanation.ties])
        return f"{tied} tie for the highest {noun}, {score}; {name} wins as {rule}, so {outcome}."
    if (top := explanation.ranked[0]).status == "below_average":
        return (
            f"{style.attribute(top.attribute)} has the highest ratio but below-average gain, "
            f"so C4.5 takes {name}, with gain ratio {score}, and {outcome}."
        )
    return f"{name} has the highest {noun}, {score}, so {outcome}."


def _imposed_split_sentence(chosen: Candidate, style: Style) -> str:
    explanation, best = chosen.explanation, chosen.explanation.best
    sentence = IMPOSED_SPLITS[explanation.node.reason, chosen.usable].format(
        name=style.attribute(chosen.attribute, 60),
        noun=score_noun(explanation),
        score=score_text(chosen, style),
        outcome=_outcome(explanation.node),
    )
    if best is None or best is chosen:
        return sentence
    return f"{sentence} Greedy takes {split_name(best, style)}, with {score_text(best, style)}."


def _imported_split_sentence(chosen: Candidate, style: Style) -> str:
    """The model's reasons are unknown, so this says only how its split compares."""
    explanation, best = chosen.explanation, chosen.explanation.best
    name, noun = style.attribute(chosen.attribute, 60), score_noun(explanation)
    sentence = (
        f"The imported model chose {name}, with {noun} {score_text(chosen, style)}, "
        f"so {_outcome(explanation.node)}."
    )
    if best is None:
        return sentence
    if chosen.status == "lower":
        return f"{sentence} The best split is on {split_name(best, style)}, with {score_text(best, style)}."
    if others := [style.attribute(other, 32) for other in explanation.ties if other != chosen.attribute]:
        return f"{sentence} It ties with {listed(others)} for the highest {noun}."
    return f"{sentence} No split scores higher."


def _outcome(node: Node) -> str:
    """What a node's split does to its rows, as a clause."""
    rows, ways = rows_text(node.rows), len(node.children)
    match node.split:
        case Threshold(text=threshold) if ways > 2:
            return f"the {rows} split at {threshold}, with the missing ones apart"
        case Threshold(text=threshold):
            return f"the {rows} split at {threshold}"
        case _:
            return f"the {rows} split {WAYS.get(ways, f'{ways:,}')} ways"


def _leaves_agree(node: Node) -> bool:
    """Whether its children are all leaves of one class."""
    if node.tree.regression:
        return False
    return all(child.is_leaf and child.label == node.children[0].label for child in node.children)
