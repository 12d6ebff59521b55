"""Scores on unseen rows, in words."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd
from markupsafe import Markup

from explorer.core import Tree
from explorer.core.evaluation.class_weights import get_class_weights
from explorer.core.evaluation.classes import ClassScores
from explorer.core.evaluation.outcome import Outcome, training_error
from explorer.core.evaluation.rates import count_class_rows
from explorer.core.tree.outline import weight_text
from explorer.render.markup import html_table
from explorer.render.names import short
from explorer.render.style import listed, rows_text

from .fit import error_text, size_text

FEW_ROWS = 50
MAX_CLASSES_LISTED = 30
SMALLER_TREE_ADVICE = "A smaller one may do better: see Overfit and prune."


def metric_name(outcome: Outcome) -> str:
    return "error (RMSE)" if outcome.regression else "accuracy"


def metric_text(error: float, outcome: Outcome) -> str:
    return error_text(error if outcome.regression else 1 - error, outcome.regression)


def method_sentence(method: str, trees: int, training_rows: float, test_rows: float) -> str:
    grown_on, tested_on = rows_text(training_rows), rows_text(test_rows)
    if method == "folds":
        return (
            f"Each of {tested_on} was tested once, by one of {trees} trees "
            "grown with the same settings on the other rows."
        )
    if method == "file":
        return f"Grown on all {grown_on} of the table, and tested on {tested_on} of your file."
    return (
        f"A tree was grown with the same settings on {grown_on}, "
        f"and tested on {tested_on} held out at random."
    )


def describe_duplicates(distinct_count: int) -> str:
    return f"Only {distinct_count:,} rows are distinct, so copies of a row are never split across sets."


def describe_pruning_rows(tree_count: int, is_reduced_error: bool) -> str:
    """State that the test rows took no part in pruning."""
    whose = "its" if tree_count == 1 else "each tree's"
    if is_reduced_error:
        return f"A third of {whose} training rows was set aside to prune it."
    return f"Only {whose} training rows had a say in its size."


def guess_name(outcome: Outcome) -> str:
    return "Baseline (mean)" if outcome.regression else "Baseline (majority class)"


def format_class_scores(scores: ClassScores, positive: str | None) -> dict[str, str]:
    """Return each score by its label, with the most informative first."""
    auc = {} if scores.auc is None else {"AUC": f"{scores.auc:.3f}"}
    f1_label = "Macro F1" if positive is None else "F1"
    return auc | {"Balanced accuracy": _share(scores.balanced_accuracy), f1_label: f"{scores.f1:.3f}"}


def format_headline_score(outcome: Outcome, scores: ClassScores | None) -> tuple[str, str]:
    """Return the name and value of a single score. Pass `scores` where accuracy would mislead."""
    if scores is None:
        return metric_name(outcome), metric_text(outcome.error, outcome)
    if scores.auc is None:
        return "balanced accuracy", _share(scores.balanced_accuracy)
    return "AUC", f"{scores.auc:.3f}"


def describe_class_scores(scores: ClassScores, positive: str | None) -> str:
    figures = " · ".join(f"{label} {value}" for label, value in format_class_scores(scores, positive).items())
    return figures if positive is None else f"{figures} for “{short(positive, 20)}”"


def describe_baseline(outcome: Outcome) -> str:
    accuracy, baseline = (metric_text(error, outcome) for error in (outcome.error, outcome.baseline_error))
    return f"Accuracy is {accuracy}, against {baseline} for the baseline (majority class)."


def describe_imbalance(tree: Tree, positive: str | None) -> str:
    counts = count_class_rows(tree.root)
    majority = short(tree.classes[counts.argmax()], 20, tree.classes)
    sentence = f"The classes are imbalanced: {_share(counts.max() / counts.sum())} of rows are “{majority}”."
    return sentence if positive is None else f"{sentence} F1 is for “{short(positive, 20, tree.classes)}”."


def describe_class_weights(tree: Tree) -> str | None:
    if (class_weights := get_class_weights(tree)) is None:
        return None
    factors = [
        f"“{short(name, 16, tree.classes)}” × {weight:.3g}"
        for name, weight in zip(tree.classes, class_weights, strict=True)
    ]
    return f"Class weights: {listed(factors, 3)}. They scale the tree's counts, but not rates or scores."


def format_threshold_scores(scores: Mapping[Any, float]) -> tuple[str, str]:
    """Format one row of `sweep_thresholds` as two lines."""
    precision, recall = _share(scores["precision"]), _share(scores["recall"])
    return (
        f"Precision {precision} · Recall {recall} · F1 {_format_f1(scores['f1'])}",
        f"Accuracy {_share(scores['accuracy'])} · Balanced accuracy {_share(scores['balanced_accuracy'])}",
    )


def interval_sentence(outcome: Outcome) -> str:
    """In as few decimals as tell the two ends apart."""
    low, high = outcome.accuracy_interval()
    for decimals in range(10):
        ends = f"{low:z.{decimals}%}", f"{high:.{decimals}%}"
        if high - low > 2 * 10 ** -(decimals + 2):
            break
    return f"The true accuracy is likely between {ends[0]} and {ends[1]}."


def training_sentence(tree: Tree, outcome: Outcome, on_all_rows: bool = True) -> str:
    error = training_error(tree)
    name, figure = metric_name(outcome), metric_text(error, outcome)
    rows = "all rows" if on_all_rows else rows_text(tree.root.rows)
    size = f"Grown on {rows}, as on Grow, the tree has {size_text(tree)}."
    if error < outcome.error and figure != metric_text(outcome.error, outcome):
        return f"{size} On those same rows its {name} is {figure}, which flatters it."
    return f"{size} On those same rows its {name} is {figure}."


def guessing_warning(outcome: Outcome, tree: Tree, scores: ClassScores | None) -> str | None:
    if outcome.error < outcome.baseline_error:
        return None
    if scores and scores.auc_beats_chance:
        return f"Accuracy does not beat the baseline, but the AUC is above chance. {_advise(outcome, tree)}"
    if outcome.error == outcome.baseline_error:
        return "The tree does no better than guessing here."
    warning = "The tree does worse than guessing here."
    return f"{warning} {SMALLER_TREE_ADVICE}" if tree.step_count else warning


def _advise(outcome: Outcome, tree: Tree) -> str:
    """Explain an accuracy at or below the baseline, for a tree that ranks rows better than chance."""
    if get_class_weights(tree) is not None:
        return "Class weights give up accuracy to find more rows of the rarer classes."
    if outcome.error > outcome.baseline_error and not tree.settings.penalty:
        return SMALLER_TREE_ADVICE
    if len(tree.classes) == 2:
        return "To find more of the rarer class, lower the decision threshold on Test, or set class weights."
    return "To find more of the rarer classes, set class weights under Settings."


def few_rows_warning(outcome: Outcome) -> str | None:
    if outcome.rows >= FEW_ROWS:
        return None
    return f"Only {rows_text(outcome.rows)} to test on: too few for a score to mean much."


def class_table(scores: pd.DataFrame) -> Markup:
    """Precision, recall and F1. With many classes, those with the most test rows."""
    names = list(scores.index)
    listed = scores.nlargest(MAX_CLASSES_LISTED, "rows").sort_index(key=lambda index: index.str.casefold())
    rows = [
        [short(str(name), 30, names), weight_text(count), _share(precision), _share(recall), _format_f1(f1)]
        for name, count, precision, recall, f1 in listed.itertuples()
    ]
    return html_table(["Class", "Rows", "Precision", "Recall", "F1"], rows)


def class_table_caption(scores: pd.DataFrame) -> str:
    caption = (
        "Precision: of the rows said to be of a class, the share that are. "
        "Recall: of the rows of a class, the share that the tree finds. F1: their harmonic mean."
    )
    if scores.isna().to_numpy().any():
        caption += " A dash means that there were no such rows."
    if len(scores) > MAX_CLASSES_LISTED:
        caption += f" These are the largest {MAX_CLASSES_LISTED} of {len(scores):,} classes."
    return caption


def _share(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.1%}"


def _format_f1(f1: float) -> str:
    return "–" if math.isnan(f1) else f"{f1:.3f}"
