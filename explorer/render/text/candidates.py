"""An attribute's score at a node, and why it won or lost."""

from explorer.core import Candidate, Explanation, Reason
from explorer.core.tree.conditions import format_value
from explorer.render.measures import CRITERION_DISPLAYS
from explorer.render.style import Style, rows_text

ATTRIBUTE_TIES = {
    "first": "the first column",
    "last": "the last column",
    "alphabetical": "the first from A to Z",
}


def score_noun(explanation: Explanation) -> str:
    return CRITERION_DISPLAYS[explanation.settings.criterion].score_noun


def score_text(candidate: Candidate, style: Style) -> str:
    if candidate.explanation.settings.by_ratio:
        return style.number(candidate.score)
    return style.amount(candidate.gain)


def split_name(candidate: Candidate, style: Style) -> str:
    """Its attribute, and its threshold if the tree splits that attribute at another."""
    name, chosen = style.attribute(candidate.attribute), candidate.explanation.chosen
    if chosen and chosen.given and chosen.index == candidate.index and candidate.threshold is not None:
        return f"{name} at {style.format_threshold(candidate.column, candidate.threshold)}"
    return name


def status_sentence(candidate: Candidate, style: Style) -> str:
    """Why an attribute won or lost."""
    name = split_name(candidate, style)
    match candidate.status:
        case "best" | "tied":
            return _top_score_sentence(candidate, name, style)
        case "lower":
            return _lower_score_sentence(candidate, name, style)
        case "pure":
            return f"{name} gains nothing, as these rows are pure already."
        case "one_value":
            return f"{name} has only one value in these rows, so it cannot split them."
        case "too_small":
            return _too_small_sentence(candidate, name)
        case "penalised":
            return f"{name} is ruled out: no gain is left after C4.5's penalty for choosing among thresholds."
        case "below_average":
            return _below_average_sentence(candidate, name, style)


def _top_score_sentence(candidate: Candidate, name: str, style: Style) -> str:
    explanation, best = candidate.explanation, candidate.explanation.best
    noun, rule = score_noun(explanation), ATTRIBUTE_TIES[explanation.settings.attribute_ties]
    if explanation.chosen is None:
        return f"No attribute scores higher than {name}, but this node is a leaf, so none is used."
    is_imported_tie = explanation.ties and explanation.node.reason == Reason.IMPORTED  # Not by our rule.
    if explanation.chosen is not best or is_imported_tie:
        return f"No attribute scores higher than {name}."
    if candidate.status == "tied":
        winner = style.attribute(explanation.chosen.attribute)
        return f"{name} ties with {winner}, so it is just as right. The tie goes to {rule}."
    if explanation.ties:
        return f"{name} ties for the highest {noun}, and wins as {rule}."
    return f"{name} has the highest {noun} here."


def _lower_score_sentence(candidate: Candidate, name: str, style: Style) -> str:
    best = candidate.explanation.best
    if candidate.given:
        return f"This is the tree's own split, on {name}."
    if best is None:
        return f"{name} has the highest {score_noun(candidate.explanation)} here."
    winner = style.attribute(best.attribute)
    return f"{name} loses to {winner}: {score_text(candidate, style)} against {score_text(best, style)}."


def _too_small_sentence(candidate: Candidate, name: str) -> str:
    settings = candidate.explanation.settings
    rows = rows_text(settings.min_leaf)
    if not settings.two_large_branches:
        return f"{name} is ruled out: every branch must hold {rows} or more."
    if candidate.column.numeric and settings.wide_threshold_sides:
        return (
            f"{name} is ruled out: at least two branches must hold {rows} or more, "
            "more on a large node's threshold."
        )
    return f"{name} is ruled out: at least two branches must hold {rows} or more."


def _below_average_sentence(candidate: Candidate, name: str, style: Style) -> str:
    average = candidate.explanation.average_gain
    if not average:
        return f"{name} is ruled out: C4.5 distrusts a column with this many values when no other can split."
    return (
        f"{name} is ruled out: C4.5 compares ratios only among attributes with at least the average gain, "
        f"{style.amount(average)}, and it gains {style.amount(candidate.gain)}."
    )


def threshold_objection(candidate: Candidate, threshold: float | None) -> str | None:
    """Why a visitor's own threshold cannot split these rows, if it cannot."""
    if threshold is None:
        return None
    low, high = candidate.value_range
    if low <= threshold < high:
        return None
    lowest, highest = (format_value(candidate.column, value) for value in (low, high))
    return f"That threshold sends every row one way. Here the values run from {lowest} to {highest}."
