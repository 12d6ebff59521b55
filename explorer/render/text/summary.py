"""What a finished tree says: the columns that matter, and its leaves as rules."""

from dataclasses import replace

import pandas as pd
from markupsafe import Markup

from explorer.core import Column, Node, Tree
from explorer.core.evaluation.rates import (
    ClassRate,
    compute_class_rate,
    compute_minority_rate,
    count_rows,
    has_dominant_class,
)
from explorer.core.tree.outline import answer_text
from explorer.render.markup import macros
from explorer.render.style import Style, listed, rows_text

MAX_BARS = 200
MIN_LOSS_INCREASE = 1e-9  # Relative to the largest. A smaller one is rounding error.
MAX_UNUSED_NAMES = 12
MAX_VALUES = 15  # In one condition. A rule is of little use unless it is whole.


def share_text(share: float) -> str:
    """Only none and all read as 0% and 100%.

    >>> [share_text(share) for share in (0, 0.0002, 0.4567, 0.9998, 1)]
    ['0%', '<0.1%', '45.7%', '>99.9%', '100%']
    """
    if share < 1e-12 or share > 1 - 1e-12:
        return f"{share:z.0%}"
    if share < 0.0005:
        return "<0.1%"
    return ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def importance_bars(tree: Tree, style: Style) -> Markup:
    shares = tree.importances.sort_values(ascending=False, kind="stable")
    shares = shares[shares > 0][:MAX_BARS]
    bars = [(style.attribute(str(name)), share, share_text(share)) for name, share in shares.items()]
    return macros("summary.html").bars(bars)


def importance_caption(tree: Tree, style: Style) -> str:
    shares = tree.importances
    if not shares.any():
        return f"No split removes any {style.noun}, so every importance is 0."
    sentences = [
        f"Each column's share of the {style.noun} that the splits remove from the training rows.",
        "Splits that fit noise count too.",
    ]
    if (used := int((shares > 0).sum())) > MAX_BARS:
        sentences.append(f"These are the first {MAX_BARS} of {used:,}.")
    if unused := [style.attribute(str(name), 24) for name in shares.index[shares == 0]]:
        sentences.append(f"At 0: {listed(unused, MAX_UNUSED_NAMES)}.")
        sentences.append("A column can be at 0 just because another says the same.")
    return " ".join(sentences)


def render_permutation_bars(importance: pd.DataFrame, style: Style) -> Markup:
    increases = importance["increase"].sort_values(ascending=False, kind="stable")
    bars = [
        (style.attribute(str(name)), increase, f"+{style.number(increase)}")
        for name, increase in increases[increases > MIN_LOSS_INCREASE * increases.abs().max()][
            :MAX_BARS
        ].items()
    ]
    return macros("summary.html").bars(bars)


def describe_permutation_importance(importance: pd.DataFrame, regression: bool, style: Style) -> str:
    ranked = importance.sort_values("increase", ascending=False, kind="stable")
    increases = ranked["increase"]
    is_positive = increases > MIN_LOSS_INCREASE * increases.abs().max()
    loss = "mean squared error" if regression else "Brier score"
    if not is_positive.any():
        return f"Shuffling any one column does not raise the {loss} on the test set."

    sentences = [f"How much the {loss} on the test set rises when a column is shuffled."]
    if is_positive.sum() > MAX_BARS:
        sentences.append(f"These are the first {MAX_BARS} of {is_positive.sum():,}.")
    groups = {
        "Within two standard errors of 0": is_positive & (increases <= 2 * ranked["standard_error"]),
        "No rise": ~is_positive,
    }
    for heading, is_member in groups.items():
        if names := [style.attribute(str(name), 24) for name in ranked.index[is_member]]:
            sentences.append(f"{heading}: {listed(names, MAX_UNUSED_NAMES)}.")
    return " ".join(sentences)


def describe_rate(rate: ClassRate, style: Style) -> str:
    return f"{share_text(rate.in_node)} {style.counted(rate.label, 24)} (overall {share_text(rate.overall)})"


def rule(leaf: Node, rated: int | None, style: Style) -> Markup:
    """`rated` is the class whose rate to give. None selects the most informative one."""

    def values(column: Column, names: tuple[str, ...]) -> str:
        text = ", ".join(style.value(column, name) for name in names[:MAX_VALUES])
        return text if len(names) <= MAX_VALUES else f"{text} and {len(names) - MAX_VALUES:,} more"

    tree, wording = leaf.tree, replace(style.wording(), values=values)
    rows, all_rows = (count_rows(node) for node in (leaf, tree.root))
    facts = [f"{rows_text(rows)} ({share_text(rows / all_rows)} of all)"]
    colour = None
    if not tree.regression:
        colour = style.colour(leaf.label)
        if rated is None and has_dominant_class(tree):
            rate = compute_minority_rate(leaf)
        else:
            rate = compute_class_rate(leaf, leaf.label if rated is None else rated)
        facts.append(describe_rate(rate, style))
    return macros("summary.html").rule(
        conditions=[condition.text(wording) for _, condition in leaf.way],
        answer=f"{style.attribute(tree.target)} = {style.class_name(answer_text(leaf))}",
        colour=colour,
        facts=", ".join(facts),
    )
