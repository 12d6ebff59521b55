"""How much of the tree is chance: trees grown on resampled rows, and their vote."""

from dataclasses import replace

import streamlit as st

from explorer.render.charts.error_charts import vote_curve
from explorer.render.text.stability import root_bars, side_by_side, vote_sentence
from explorer.ui import outcomes
from explorer.ui.controls import option
from explorer.ui.widgets import chart, say, sums
from explorer.workspace import stability
from explorer.workspace.pictures import secrets_of
from explorer.workspace.session import Session
from explorer.workspace.trials import Trial, estimate

from .trial import choose


def show(session: Session) -> None:
    options = session.work.trial
    count = stability.tree_count(session.grown(), options)

    def count_box() -> None:
        shown = replace(options, trees=count)
        option(shown, "trees", lambda new: session.change_part("trial", trees=new.trees), width=150)

    trial = choose(session, beside=count_box)
    if secrets_of(session.stepper()):
        say("Guess first is on, so the resampled trees appear once the tree on Grow is finished.", "note")
    else:
        _tops(session, count)
    if trial:
        _vote(session, trial, count)


def _tops(session: Session, count: int) -> None:
    grown = session.grown()
    style = session.style(grown.unpruned.path.unpruned)
    tops = stability.tops(grown, count, session.work.trial.seed, style)
    left, right = st.columns([68, 32], gap="medium")
    with left, st.container(gap="xxsmall"):
        say("The first two questions of nine trees, each grown on resampled rows", "heading")
        sums(side_by_side(tops.shown))
    with right, st.container(gap="xxsmall"):
        say("How often each is the root", "heading")
        sums(root_bars(tops.roots, style))
        say(
            "A resample draws as many rows as the table has, at random, so some come twice and about a "
            "third not at all. What differs from tree to tree is down to chance.",
            "small",
        )
        if grown.recipe.splits:
            say("Your own splits are left out of these trees.", "note")


def _vote(session: Session, trial: Trial, count: int) -> None:
    grown = session.grown()
    outcome, errors = estimate(grown, trial).outcome, stability.errors_of_the_vote(grown, trial, count)
    left, right = st.columns([68, 32], gap="medium")
    with left:
        chart(vote_curve(errors, outcome.error, outcome.regression), "vote")
    with right, st.container(gap="xxsmall"):
        say("Let many trees vote", "heading")
        say(vote_sentence(errors, outcome.error, outcome.regression))
        say("This is bagging. Each voter is grown on a resample of the training rows alone.", "small")
        outcomes.cautions(grown, outcome)
