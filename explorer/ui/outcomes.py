"""What both Grow and Test show of a tree's size and of its score on unseen rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from explorer.core.evaluation.outcome import Outcome
from explorer.core.evaluation.rates import is_imbalanced
from explorer.render.text.pruning_arithmetic import Decisions
from explorer.render.text.score_sentences import (
    describe_baseline,
    describe_class_scores,
    describe_imbalance,
    few_rows_warning,
    format_class_scores,
    guess_name,
    guessing_warning,
    metric_name,
    metric_text,
)
from explorer.workspace import summary
from explorer.workspace.grown import Grown
from explorer.workspace.options import SIZES
from explorer.workspace.session import Session

from .controls import control, menu
from .widgets import say, sums


def size_buttons(
    session: Session, label: str, sizes: tuple[str, ...], choose: Callable[[str], None], **options: Any
) -> None:
    """None of them is lit while the size in force is not among them."""
    grown = session.grown()
    names = {size: SIZES[size] for size in sizes}
    if grown.recipe.pessimistic:
        names["full"] = "As C4.5 prunes"
    by_name = {name: size for size, name in names.items()}
    control(
        partial(st.segmented_control, required=True),
        label,
        f"size {list(by_name)}",
        names.get(summary.find_selected_size(grown, sizes) or ""),
        lambda name: choose(by_name[name]),
        options=list(by_name),
        **options,
    )


def class_menu(session: Session, label: str, **options: Any) -> None:
    tree = session.grown().tree
    style = session.style(tree)
    menu(
        label,
        f"class_of_interest {hash(style.classes)}",
        {place: style.class_name(name) for place, name in enumerate(tree.classes)},
        summary.class_of_interest(tree, session.work.trial),
        lambda place: session.change_part("trial", class_of_interest=place),
        **options,
    )


def show_scores(session: Session, outcome: Outcome) -> None:
    """Show the test scores. With imbalanced classes, those that the majority cannot inflate come first."""
    tree = session.grown().tree
    scores, positive = summary.get_class_scores(session, outcome), summary.get_positive_class(session)
    with st.container(key="scores", gap="xsmall"):
        if scores and is_imbalanced(tree):
            figures = st.container(horizontal=True)
            for label, value in format_class_scores(scores, positive).items():
                figures.metric(label, value)
            say(f"{describe_baseline(outcome)} {describe_imbalance(tree, positive)}")
        else:
            _show_beside_baseline(outcome)
            if scores:
                say(describe_class_scores(scores, positive))
        if warning := guessing_warning(outcome, tree, scores):
            say(warning, "note")


def _show_beside_baseline(outcome: Outcome) -> None:
    figures = st.container(horizontal=True)
    figures.metric(f"The tree: {metric_name(outcome)}", metric_text(outcome.error, outcome))
    figures.metric(guess_name(outcome), metric_text(outcome.baseline_error, outcome))


def cautions(grown: Grown, outcome: Outcome) -> None:
    if warning := few_rows_warning(outcome):
        say(warning, "note")
    if grown.recipe.splits:
        say("Your own splits were chosen with all rows in view, so the score may flatter them.", "note")


def pruning_decisions(decisions: Decisions | None) -> None:
    if decisions:
        say(decisions.heading, "heading")
        sums(decisions.table)
        say(decisions.footnote, "small")
