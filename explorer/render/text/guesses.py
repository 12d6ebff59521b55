"""The verdict on a guess at a node's split."""

from explorer.core import Candidate, Explanation, Reason
from explorer.render.style import Style

from .candidates import score_noun, score_text, split_name, status_sentence
from .splits import node_sentence


def guess_sentence(guess: Candidate, style: Style) -> str:
    """The verdict, and then what the node does. A guess is judged by the scores alone."""
    explanation, chosen = guess.explanation, guess.explanation.chosen
    verdict, reason = _verdict(guess, style), explanation.node.reason
    if reason == Reason.BEST:
        return f"{verdict} {node_sentence(explanation, style)}"
    sentences = [verdict, _best_sentence(explanation, style)]
    if chosen is not None and chosen is not explanation.best:
        name = split_name(chosen, style)
        if reason == Reason.BY_HAND:
            sentences.append(f"This node splits on {name} only because you chose it.")
        else:
            sentences.append(f"Pruning then moved the split on {name} up to this node.")
    return " ".join(sentences)


def _best_sentence(explanation: Explanation, style: Style) -> str:
    best = explanation.best
    if best is None:
        return "The algorithm would not split here."
    return f"{split_name(best, style)} has the highest {score_noun(explanation)}, {score_text(best, style)}."


def _verdict(guess: Candidate, style: Style) -> str:
    candidates = guess.explanation.candidates
    if guess.status in ("best", "tied"):
        return "Right! It ties for first." if guess.explanation.ties else "Right!"
    if guess.status != "lower":
        return status_sentence(guess, style)
    rank = 1 + sum(other.usable and other.score > guess.score * (1 + 1e-9) for other in candidates)
    name = style.attribute(guess.attribute)
    return f"{name} ranks {rank} of {len(candidates)}, with {score_text(guess, style)}."
