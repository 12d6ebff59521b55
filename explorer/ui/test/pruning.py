"""Overfitting made visible: error curves, controls that prune, and each decision's arithmetic."""

from functools import partial

import streamlit as st

from explorer.render.charts.error_charts import Errors, error_curves
from explorer.render.style import leaves_text
from explorer.render.text import size_sentences
from explorer.render.text.fit import error_text, size_text
from explorer.ui import outcomes, viewer
from explorer.ui.controls import control, segments
from explorer.ui.widgets import chart, page_path, say
from explorer.workspace import curves
from explorer.workspace.curves import TreeSize
from explorer.workspace.grown import Grown
from explorer.workspace.session import Session
from explorer.workspace.trials import Trial, described

from .trial import choose

UNSEEN_ROWS = {"hold_out": "Held-out rows", "folds": "Cross-validated", "file": "Your test file"}


def show(session: Session) -> None:
    if not (trial := choose(session)):
        return
    grown = session.grown()
    tree, errors = grown.tree, curves.errors_of_the_tree(grown, trial)

    left, right = st.columns([42, 58], gap="medium")
    with left, st.container(key="curve_panel"):
        _slider(session)
        segments(
            session.work.trial,
            "against",
            lambda against: session.change_part("trial", against=against),
        )
        _curve(session, trial, errors)
    with right, st.container(key="prune_panel"):
        sizes = ("full", "cv", "validation") if tree.regression else ("full", "cv", "cv_error", "validation")
        outcomes.size_buttons(session, "Size", sizes, session.choose_size)
        training, unseen = (error_text(error, tree.regression) for error in (errors.training, errors.unseen))
        say(f"{size_text(tree)}. Error: {training} on training rows, {unseen} on unseen rows.", "heading")
        viewer.finished(session, tree, "prune_tree")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        method = described(grown, trial, curves.by_leaves(grown, trial).rounds)
        say(f"This is the tree on Grow and in every download.{_how_it_was_sized(grown)} {method}")
        if st.button("See it on Grow", on_click=session.show_the_whole_tree):
            st.switch_page(page_path("Grow"))
    outcomes.pruning_decisions(grown.pruned.decisions(session.style(tree)))


def _curve(session: Session, trial: Trial, of_the_tree: Errors) -> None:
    grown, against = session.grown(), session.work.trial.against
    if against == "leaves":
        curve, across, marked = curves.by_leaves(grown, trial), "Leaves", of_the_tree
        caption = size_sentences.lowest_error_sentence(f"with {leaves_text(int(curve.lowest.x))}")
        if grown.pruned.choice and grown.pruned.choice.metric == "brier":
            caption += " Your tree's size follows the Brier score, so its dots can lie off the lines."
        elif grown.pruned.choice:
            caption += " Each tested tree chooses its own size, so the dots can lie off the lines."
        elif grown.recipe.options.size != "full":
            caption += " The dots are your tree's own errors, so they can lie off the lines."
    elif against == "depth":
        curve, across, marked = curves.by_depth(grown, trial), "Depth limit, with no pruning", None
        caption = size_sentences.lowest_error_sentence(f"at depth {curve.lowest.x:,}")
    else:
        curve, across = curves.by_rows(grown, trial), "Training rows"
        marked, caption = curve.points[-1], size_sentences.LEARNING_CURVE
    chart(
        error_curves(curve.points, marked, across, UNSEEN_ROWS[trial.method], grown.tree.regression), "sizes"
    )
    say(caption, "small")


def _how_it_was_sized(grown: Grown) -> str:
    if grown.pruned.choice:
        return f" {size_sentences.choice_sentence(grown.pruned.choice)}"
    if grown.pruned.reduced_error:
        return f" {size_sentences.reduced_error_sentence(grown.pruned.reduced_error)}"
    return ""


def _slider(session: Session) -> None:
    grown = session.grown()
    label_of = partial(_label, pessimistic=grown.recipe.pessimistic)
    sizes = {label_of(size): size for size in curves.sizes(grown)}
    if len(sizes) == 1:
        return
    leaves = {label: size.leaves for label, size in sizes.items()}
    if in_force := curves.size_on_the_path(grown):
        chosen = label_of(in_force)
    else:
        method = "Reduced-error" if grown.pruned.reduced_error else "Cross-validated"
        chosen = f"{method}: {leaves_text(grown.tree.leaves)}"
        leaves[chosen] = grown.tree.leaves
    control(
        st.select_slider,
        "Tree size: drag left to prune",
        "tree_size",
        chosen,
        lambda label: session.prune(sizes[label].strength),
        options=sorted(leaves, key=leaves.__getitem__),
    )


def _label(size: TreeSize, pessimistic: bool) -> str:
    leaves = leaves_text(size.leaves)
    if size.strength is None:
        return f"Unpruned: {leaves}"
    return f"Confidence {size.strength:g}: {leaves}" if pessimistic else leaves
