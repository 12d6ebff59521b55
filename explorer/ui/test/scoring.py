"""A tree's score on unseen rows, and the three algorithms side by side."""

from functools import partial

import streamlit as st

from explorer.core.evaluation.classes import precision_and_recall
from explorer.core.evaluation.outcome import Outcome, training_error
from explorer.core.evaluation.rates import is_imbalanced
from explorer.core.tree.facts import splits_made_by_hand
from explorer.render.charts import score_charts
from explorer.render.charts.threshold_matrix import create_threshold_matrix
from explorer.render.markup import html_table
from explorer.render.names import short
from explorer.render.style import ALGORITHMS
from explorer.render.text.fit import size_text
from explorer.render.text.score_sentences import (
    class_table,
    class_table_caption,
    format_headline_score,
    guess_name,
    interval_sentence,
    metric_name,
    metric_text,
    training_sentence,
)
from explorer.ui import outcomes, viewer
from explorer.ui.downloads import download_button
from explorer.ui.widgets import chart, say, sums
from explorer.workspace.grown import Grown
from explorer.workspace.session import Session
from explorer.workspace.summary import class_of_interest, get_class_scores, get_positive_class
from explorer.workspace.trials import Estimate, described, estimate, tested_rows_file

from .trial import choose

DOWNLOADS = {
    "hold_out": "Download the held-out predictions",
    "folds": "Download the cross-validated predictions",
    "file": "Download the test file's predictions",
}


def score(session: Session) -> None:
    if not (trial := choose(session)):
        return
    grown = session.grown()
    result = estimate(grown, trial)
    outcome = result.outcome
    left, right = st.columns([45, 55], gap="large")
    with left:
        outcomes.show_scores(session, outcome)
        say(described(grown, trial, result.rounds))
        outcomes.cautions(grown, outcome)
        if not outcome.regression:
            say(interval_sentence(outcome))
        say(training_sentence(grown.tree, outcome, on_all_rows=not grown.pruned.reduced_error))
        build = partial(tested_rows_file, result, trial.file or grown.table)
        download_button(DOWNLOADS[trial.method], build, "tested_rows.csv")
    with right:
        _show_errors(session, outcome)
    if not outcome.regression:
        _each_class(session, result)


def _each_class(session: Session, result: Estimate) -> None:
    grown = session.grown()
    left, right = st.columns([45, 55], gap="large")
    with left:
        scores = grown.results.of(precision_and_recall, result.outcome)
        say("Each class", "heading")
        sums(class_table(scores))
        say(class_table_caption(scores), "small")
    if len(grown.tree.classes) == 2:
        with right:
            _roc(session, result)


def _roc(session: Session, result: Estimate) -> None:
    grown = session.grown()
    label, style = class_of_interest(grown.tree, session.work.trial), session.style(grown.tree)
    positive = grown.tree.classes[label]
    roc = grown.results.of(Estimate.roc, result, positive)
    if roc is None:
        say("A ROC curve needs test rows of both classes.", "note")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        say(f"ROC curve: the area under it is {roc.area:.3f}", "heading")
        outcomes.class_menu(session, "Positive class", width=180)
    chart(score_charts.roc_chart(roc, style.class_name(positive, 16), style.colour(label)), "roc")
    say(
        "Rows are flagged from the highest probability down. Guessing follows the dashes, with area 0.5.",
        "small",
    )


def _show_errors(session: Session, outcome: Outcome) -> None:
    if not outcome.regression:
        _show_confusion_matrix(session, outcome)
        return
    chart(score_charts.residuals(outcome), "score")
    if len(outcome.actual) > score_charts.MAX_DOTS:
        say(
            f"{score_charts.MAX_DOTS:,} test rows are plotted, chosen at random. The score uses all.", "small"
        )


def _show_confusion_matrix(session: Session, outcome: Outcome) -> None:
    grown, positive = session.grown(), get_positive_class(session)
    classes = tuple(grown.tree.classes)
    say("Confusion matrix", "heading")
    if positive is None or not grown.results.of(_has_only_classes, outcome, classes):
        chart(grown.results.of(score_charts.confusion_matrix, outcome, classes), "score")
        return
    chart(grown.results.of(create_threshold_matrix, outcome, classes, positive), "score")
    say("The slider changes only this matrix. The tree and its downloads use 0.5.", "small")


def _has_only_classes(outcome: Outcome, classes: tuple[str, ...]) -> bool:
    return set(outcome.actual) <= set(classes)


def _describe_pruning(grown: Grown) -> str:
    if grown.pruned.reduced_error:
        return ", reduced-error"
    return ", pruned" if grown.pruned.choice else ""


def _format_imbalance_scores(session: Session, outcome: Outcome) -> dict[str, str]:
    """Return the extra column that a comparison needs where accuracy would mislead."""
    if not is_imbalanced(session.grown().tree):
        return {}
    name, value = format_headline_score(outcome, get_class_scores(session, outcome))
    return {f"Held-out {name}": value}


def compare(session: Session) -> None:
    if not (trial := choose(session)):
        return
    variants = {key: session.grown().variant(session.recipe(key)) for key in ALGORITHMS}
    rows = []
    for key, grown in variants.items():
        result, tree = estimate(grown, trial), grown.tree
        outcome = result.outcome
        scores = metric_text(training_error(tree), outcome), metric_text(outcome.error, outcome)
        class_scores = _format_imbalance_scores(session, outcome)
        name = ALGORITHMS[key] + _describe_pruning(grown)
        if splits_made_by_hand(tree):
            name += ", with your splits"
        root = "" if tree.root.is_leaf else session.style(tree).attribute(tree.root.attribute, 20)
        rows.append([name, f"{tree.leaves:,}", str(tree.depth), *scores, *class_scores.values(), root])
    rows.append(
        [
            guess_name(outcome),
            "1",
            "0",
            "",
            metric_text(outcome.baseline_error, outcome),
            *[""] * len(class_scores),
            "",
        ]
    )
    left, right = st.columns([72, 28])
    with left:
        name = metric_name(outcome)
        sums(
            html_table(
                ["", "Leaves", "Depth", f"Training {name}", f"Held-out {name}", *class_scores, "Root"], rows
            )
        )
        say(
            "Each tree is the one that Grow shows for that algorithm, with your settings and conventions.",
            "small",
        )
    with right:
        say(described(session.grown(), trial, result.rounds))
        outcomes.cautions(session.grown(), outcome)
    with st.container(key="compare_trees"):
        for key, grown in variants.items():
            say(f"{ALGORITHMS[key]} for {short(session.target)}: {size_text(grown.tree)}", "heading")
            viewer.finished(session, grown.tree, f"tree_{key}")
