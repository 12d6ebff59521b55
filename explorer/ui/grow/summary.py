"""The finished tree as an answer: its score, the columns that matter and its rules. Then its progress."""

from functools import partial

import streamlit as st

from explorer.core import GrowError, Path
from explorer.core.evaluation.outcome import impurity_after
from explorer.render.charts import line_charts
from explorer.render.style import leaves_text
from explorer.render.text import summary as wording
from explorer.render.text.score_sentences import interval_sentence
from explorer.ui import outcomes
from explorer.ui.controls import part_option, segments
from explorer.ui.widgets import chart, say, sums
from explorer.workspace import summary
from explorer.workspace.options import TrialOptions
from explorer.workspace.pictures import secrets_of
from explorer.workspace.scene import Scene
from explorer.workspace.second_files import about_seen_rows
from explorer.workspace.session import Session
from explorer.workspace.trials import Trial, described, estimate, measure_importance

METHOD_PHRASES = {"folds": "by cross-validation", "hold_out": "by a hold-out", "file": "by your test file"}
RANKINGS_OF_MEANS = {"rows": "Most rows", "highest": "Highest mean", "lowest": "Lowest mean"}


def show(scene: Scene) -> None:
    if secrets_of(scene.stepper):
        say("The score, the columns that matter and the rules appear once the tree is finished.", "note")
        _progress(scene)
        return
    left, right = st.columns([42, 58], gap="large")
    with left:
        _show_test_results(scene)
        _progress(scene)
    with right:
        _rules(scene)


def _show_test_results(scene: Scene) -> None:
    session, grown = scene.session, scene.grown
    trial = summary.select_trial(session)
    say(f"How the finished tree does on unseen rows, {METHOD_PHRASES[trial.method]}", "heading")
    try:
        result = estimate(grown, trial)
    except GrowError as error:
        say(str(error), "note")
        _show_importance(scene, None)
        return
    outcome = result.outcome
    outcomes.show_scores(session, outcome)
    interval = "" if outcome.regression else f" {interval_sentence(outcome)}"
    say(described(grown, trial, result.rounds) + interval, "small")
    if trial.file and (note := grown.unpruned.results.of(about_seen_rows, grown.unpruned, trial.file)):
        say(note, "problem")
    outcomes.cautions(grown, outcome)
    _show_importance(scene, trial)


def _show_importance(scene: Scene, trial: Trial | None) -> None:
    """With `trial` None there are no test rows, so only the impurity-based importance is available."""
    session, tree, style = scene.session, scene.tree, scene.style
    with st.container(key="importances", gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            say("Feature importance", "heading")
            if trial:
                segments(
                    session.work.trial,
                    "importance",
                    lambda kind: session.change_part("trial", importance=kind),
                    label_visibility="collapsed",
                )
        if trial and session.work.trial.importance == "permutation":
            importance = measure_importance(scene.grown, trial)
            sums(wording.render_permutation_bars(importance, style))
            say(wording.describe_permutation_importance(importance, tree.regression, style), "small")
        else:
            sums(wording.importance_bars(tree, style))
            say(wording.importance_caption(tree, style), "small")


def _progress(scene: Scene) -> None:
    left, style = impurity_after(scene.tree, scene.stepper.in_order, scene.stepper.ahead), scene.style
    start, now = style.amount(left[0]), style.amount(left[-1])
    say(f"{style.noun.capitalize()} left in the leaves: {start} at the start, {now} now.")
    chart(line_charts.progress_chart(left, scene.stepper.total, style), "progress")


def _rules(scene: Scene) -> None:
    session, tree = scene.session, scene.tree
    options = session.work.trial
    leaves = summary.leaves_to_list(tree, options)
    by_class = options.ranking != "rows" and not tree.regression
    which = "Its" if len(leaves) == tree.leaves else f"The first {len(leaves)} of its"
    say(f"{which} {leaves_text(tree.leaves)}, as rules", "heading")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices = {"choices": RANKINGS_OF_MEANS} if tree.regression else {}
        part_option(session, "trial", "ranking", width=170, **choices)
        if by_class:
            outcomes.class_menu(session, "Of the class", width=180)
        if tree.leaves > TrialOptions.rules:
            part_option(session, "trial", "rules", width=140)
    rated = summary.class_of_interest(tree, options) if by_class else None
    with st.container(key="rules", gap=None):
        for place, leaf in enumerate(leaves):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                sums(wording.rule(leaf, rated, scene.style))
                st.button("Show", key=f"rule {place}", on_click=partial(_reveal, session, leaf.path))


def _reveal(session: Session, path: Path) -> None:
    stepper = session.stepper()
    session.move(stepper.reveal(stepper.tree.node_at(path)))
