"""What Check my number replies, in plain text. Callers must show it literally: it holds users' words."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from explorer.core import Candidate, Column, Explanation
from explorer.core.lessons import homework
from explorer.core.lessons.slips import AnswerKey, Slip, SlipKind, gain_key, impurity_key, ratio_key
from explorer.core.tree.conditions import format_value
from explorer.render.style import Style, listed

from .candidates import status_sentence

Quantity = Literal["impurity", "gain", "gain_ratio"]

LOG_NAMES = {2.0: "base-2 logs", math.e: "natural logs", 10.0: "base-10 logs"}
LEAST_DECIMALS = 5  # Of the exact answer, so that it shows where rounding went.

# By the verdict, and by how many slips give the figure: none, one or several.
VERDICTS: dict[tuple[homework.Verdict, int], str] = {
    ("right", 0): "Right: {subject} is {exact}.",
    ("right", 1): (
        "Right, as far as these digits show: {subject} is {exact}. "
        "A slip rounds to the same figure, so give more digits to rule it out."
    ),
    ("right", 2): (
        "Right, as far as these digits show: {subject} is {exact}. "
        "Several slips round to the same figure, so give more digits to rule them out."
    ),
    ("rounding", 0): (
        "Right apart from rounding: {subject} is {exact}. "
        "Rounding as you go, as many books do, moves the last digit."
    ),
    ("coarse", 0): "That has too few digits to check. Give more.",
    ("coarse", 1): "That has too few digits to tell {subject} from a slip. Give more.",
    ("coarse", 2): "That has too few digits to tell {subject} from several slips. Give more.",
    ("slip", 1): "Not quite. One common slip gives that figure.",
    ("slip", 2): "Not quite. Several common slips give that figure.",
    ("wrong", 0): "That is not {subject}, and it matches no common slip. Check your counts.",
}

SLIPS: dict[SlipKind, str] = {
    "sign": "A minus sign may have been lost or added.",
    "base": "It may use {wrong_logs}, not {logs}.",
    "count_ignored": "It may ignore the count column, and count each line of the table once.",
    "gini_instead": "It may be the node's Gini, not its {noun}.",
    "entropy_instead": "It may be the node's entropy, not its {noun}.",
    "one_term": "It may be only one class's term. Add them all.",
    "sample_variance": "It may divide by n − 1, where trees divide by n.",
    "standard_deviation": "It may be the standard deviation, not the variance.",
    "impurity_before": "It may be the node's {noun} before the split.",
    "impurity_after": "It may be the {noun} left after the split. Subtract that from the node's {noun}.",
    "unweighted_mean": "The branches may have been averaged without weighting them by their rows.",
    "unweighted_sum": "The branches may have been added up without their weights.",
    "added": "The {noun} left after the split may have been added, not subtracted.",
    "ratio_instead": "It may be the gain ratio, not the gain.",
    "other_threshold": "It may come from another threshold: {thresholds}.",
    "other_threshold_no_penalty": "It may come from another threshold, with no penalty: {thresholds}.",
    "other_attribute": "It may belong to another attribute: {attributes}.",
    "no_penalty": "It may leave out C4.5's threshold penalty.",
    "no_discount": "It may leave out C4.5's discount for missing values.",
    "no_discount_no_penalty": "It may leave out C4.5's missing-value discount and threshold penalty.",
    "gain_instead": "It may be the gain. Divide that by the split information.",
    "split_information_instead": "It may be the split information. Divide the gain by that.",
    "upside_down": "The ratio may be upside down.",
}


@dataclass(frozen=True)
class Reply:
    accepted: bool
    verdict: str
    notes: list[str]


def quantities(explanation: Explanation, style: Style) -> dict[Quantity, str]:
    """What can be checked at a node, each with its label."""
    labels: dict[Quantity, str] = {"impurity": style.noun.capitalize()}
    if explanation.candidates:
        labels["gain"] = "Gain"
        if explanation.settings.by_ratio:
            labels["gain_ratio"] = "Gain ratio"
    return labels


def on_impurity(typed: str, explanation: Explanation, style: Style) -> Reply:
    return _reply(typed, impurity_key(explanation, style.base), f"the node's {style.noun}", style.unit, style)


def on_split(typed: str, quantity: Quantity, candidate: Candidate, style: Style, hidden: bool) -> Reply:
    """While the answer is `hidden`, the reply depends on no other attribute."""
    name = style.attribute(candidate.attribute)
    if quantity == "gain_ratio":
        key, subject, unit = ratio_key(candidate, style.base), f"the gain ratio of {name}", ""
    else:
        key, subject, unit = gain_key(candidate, style.base), f"the gain of {name}", style.unit
    if hidden:
        return _reply(typed, key.without("other_attribute"), subject, unit, style, candidate.column)

    reply, ties = _reply(typed, key, subject, unit, style, candidate.column), candidate.explanation.ties
    if not candidate.usable:
        reply.notes.append(status_sentence(candidate, style))
    if reply.accepted and ties and candidate.status in ("best", "tied"):
        names = listed([style.attribute(name) for name in ties])
        reply.notes.append(f"{names} tie for first, so splitting on any of them is right.")
    return reply


def _reply(
    typed: str, key: AnswerKey, subject: str, unit: str, style: Style, column: Column | None = None
) -> Reply:
    try:
        check = homework.check(typed, key, style.number(key.exact), style.decimals)
    except ValueError as error:
        return Reply(False, str(error), [])
    exact = replace(style, decimals=max(style.decimals, LEAST_DECIMALS)).number(key.exact)
    verdict = VERDICTS[check.verdict, min(len(check.slips), 2)]
    return Reply(
        accepted=check.verdict in ("right", "rounding"),
        verdict=verdict.format(subject=subject, exact=f"{exact} {unit}".rstrip()),
        notes=[_slip_sentence(slip, style, column) for slip in check.slips],
    )


def _slip_sentence(slip: Slip, style: Style, column: Column | None) -> str:
    return SLIPS[slip.kind].format(
        noun=style.noun,
        logs=LOG_NAMES[style.base],
        wrong_logs=LOG_NAMES[slip.base],
        attributes=listed([style.attribute(name) for name in slip.attributes]),
        thresholds=listed(
            [format_value(column, threshold) for threshold in slip.thresholds] if column else []
        ),
    )
