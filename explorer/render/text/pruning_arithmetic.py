"""The arithmetic of each pruning decision, as a heading, an HTML table and a footnote."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from explorer.core import Node
from explorer.core.pruning.complexity import WeakestLinks
from explorer.core.pruning.pessimistic import ALLOWANCE, Verdicts
from explorer.core.pruning.reduced_error import Judgement, ReducedError
from explorer.core.tree.conditions import number_text
from explorer.core.tree.outline import weight_text
from explorer.render.markup import bold, html_table
from explorer.render.style import Style, plural, rows_text

from .nodes import where

MAX_DECISIONS = 25
DECISIONS = {"keep": "Keep", "leaf": bold("Make a leaf"), "raise": bold("Raise its largest branch")}
PESSIMISTIC_RULE = (
    "U(N, E) is the upper confidence limit on the errors of a leaf with N rows, E of them wrong. "
    "A subtree's figure is the sum over its leaves. "
    f"The simpler choice wins unless it is worse by more than {ALLOWANCE:.2g}."
)
REDUCED_ERROR_RULE = (
    "The tree did not grow on these rows. Pruning works upward, so a subtree is judged as already pruned. "
    "The leaf wins a tie."
)


class Decisions(NamedTuple):
    heading: str
    table: Markup
    footnote: str


def cost_decisions(links: WeakestLinks, penalty: float, style: Style) -> Decisions:
    cuts = links.cuts_at(penalty)
    listed = range(cuts)[::-1][:MAX_DECISIONS]
    return Decisions(
        f"The cuts so far, latest first. A penalty of {_alpha(penalty, style)} per leaf gives this tree.",
        _cost_table(links, listed, style),
        _with_count_left_out(_cost_rule(style), cuts - len(listed)),
    )


def cost_decision(links: WeakestLinks, cut: int, penalty: float, style: Style) -> Decisions:
    return Decisions(
        f"Pruned by cost: its subtree saved too little to pay {_alpha(penalty, style)} per leaf.",
        _cost_table(links, [cut], style),
        f"{_cost_rule(style)} Any weaker splits below it had gone already.",
    )


def _alpha(penalty: float, style: Style) -> str:
    """A penalty is in bits whatever the course's logarithm, as it is in links and in the API."""
    return f"α = {number_text(penalty)} bits" if style.unit else f"α = {number_text(penalty)}"


def _cost_table(links: WeakestLinks, cuts: Iterable[int], style: Style) -> Markup:
    rows = []
    for cut in cuts:
        node, leaves = links.tree.node(links.node[cut]), links.extra_leaves[cut] + 1
        as_leaf = node.cost
        as_subtree = max(as_leaf - links.saving[cut], 0)
        formula = Markup("({:.5g} − {:.5g}) / ({:,} − 1) = <b>{:.4g}</b>").format(
            as_leaf, as_subtree, leaves, links.penalty[cut]
        )
        rows.append([where(node, style), f"{as_leaf:.5g}", f"{as_subtree:.5g}", f"{leaves:,}", formula])
    header = ["Made a leaf", "Cost as a leaf", "Cost as a subtree", "Leaves", "Saving per extra leaf"]
    return html_table(header, rows, wide_last=True)


def _cost_rule(style: Style) -> str:
    return (
        f"Cost is {style.noun} times the share of all rows. "
        "A subtree goes once it saves no more than α for each extra leaf."
    )


def pessimistic_decisions(verdicts: Verdicts, style: Style) -> Decisions:
    latest_first = verdicts.table[::-1]
    changes_first = latest_first.sort_values("verdict", key=lambda verdict: verdict == "keep", kind="stable")
    listed = changes_first[:MAX_DECISIONS]
    return Decisions(
        "Errors expected on new rows, and what pruning decided",
        _pessimistic_table(verdicts, listed, style),
        _with_count_left_out(PESSIMISTIC_RULE, len(verdicts.table) - len(listed)),
    )


def pessimistic_decision(verdicts: Verdicts, decision: pd.DataFrame, style: Style) -> Decisions:
    return Decisions(
        "Pruned by C4.5: its subtree was not expected to do better on new rows.",
        _pessimistic_table(verdicts, decision, style),
        PESSIMISTIC_RULE,
    )


def _pessimistic_table(verdicts: Verdicts, decisions: pd.DataFrame, style: Style) -> Markup:
    rows = [
        [
            where(verdicts.grown.node(decision["node"]), style),
            f"U({weight_text(decision['weight'])}, {weight_text(decision['errors'])}) "
            f"= {decision['as_leaf']:,.2f}",
            f"{decision['as_subtree']:,.2f}",
            f"{decision['as_branch']:,.2f}" if np.isfinite(decision["as_branch"]) else "–",
            DECISIONS[decision["verdict"]],
        ]
        for decision in decisions.to_dict("records")
    ]
    header = ["Node", "As a leaf", "As a subtree", "As its largest branch", "Decision"]
    return html_table(header, rows, wide_last=True)


def collapse_decision(leaf: Node, style: Style) -> Decisions:
    """Splitting never adds training errors, so a subtree that did no better made just as many."""
    wrong = weight_text(leaf.errors)
    row = [where(leaf, style), weight_text(leaf.rows), wrong, wrong, DECISIONS["leaf"]]
    return Decisions(
        "Collapsed by C4.5: its subtree got no more training rows right.",
        html_table(["Node", "Rows", "Wrong as a leaf", "Wrong as a subtree", "Decision"], [row]),
        "C4.5 does this before it prunes, and even when pruning is off.",
    )


def reduced_error_decisions(pruning: ReducedError, style: Style) -> Decisions:
    listed = pruning.judgements(MAX_DECISIONS)
    return Decisions(
        f"Each split from the root down, judged on the {rows_text(pruning.pruning_rows)} kept for pruning",
        _reduced_error_table(listed, style),
        _with_count_left_out(REDUCED_ERROR_RULE, pruning.grown.step_count - len(listed)),
    )


def reduced_error_decision(judgement: Judgement, style: Style) -> Decisions:
    return Decisions(
        "Pruned by reduced error: its subtree did no better on the rows kept for pruning.",
        _reduced_error_table([judgement], style),
        REDUCED_ERROR_RULE,
    )


def _reduced_error_table(judgements: list[Judgement], style: Style) -> Markup:
    is_regression = not style.classes
    loss, loss_text = ("Squared error", "{:,.5g}".format) if is_regression else ("Wrong", weight_text)
    rows = [
        [
            where(judgement.node, style),
            weight_text(judgement.rows),
            loss_text(judgement.as_leaf),
            loss_text(judgement.as_subtree),
            DECISIONS["leaf" if judgement.is_cut else "keep"],
        ]
        for judgement in judgements
    ]
    header = ["Node", "Pruning rows", f"{loss} as a leaf", f"{loss} as a subtree", "Decision"]
    return html_table(header, rows, wide_last=True)


def _with_count_left_out(footnote: str, left_out: int) -> str:
    return f"{footnote} Not listed: {plural(left_out, 'more decision')}." if left_out else footnote
