"""A predicted row's way down the tree, in plain text. Callers must show it literally."""

from typing import Any

import pandas as pd

from explorer.core import Column, Tree, spell
from explorer.core.evaluation.outcome import blend
from explorer.core.tree.conditions import number_text
from explorer.core.tree.outline import answer_text, value_text
from explorer.core.tree.prediction import Visit
from explorer.render.names import short
from explorer.render.style import Style, listed, plural

from .nodes import contents
from .summary import share_text

MAX_SENTENCES = 40


def prediction_sentence(tree: Tree, row: pd.DataFrame, style: Style, is_training_row: bool = False) -> str:
    predicted = tree.predict(row)[0]
    answer = value_text(tree, predicted) if tree.regression else style.class_name(spell(predicted))
    sentence = f"The tree says {short(tree.target)} = {answer}."
    if tree.target in row and not pd.isna(actual := row[tree.target].iloc[0]):
        training = "has seen this row" if is_training_row else "was not grown on this row"
        return f"{sentence} The table says {style.class_name(spell(actual))}, and the tree {training}."
    return sentence


def probability_sentence(tree: Tree, row: pd.DataFrame, style: Style) -> str:
    shares = tree.predict_proba(row).to_numpy()[0]
    likeliest = [label for label in (-shares).argsort(kind="stable") if shares[label]]
    parts = [f"{style.class_name(style.classes[label])} {share_text(shares[label])}" for label in likeliest]
    return f"Probability, from the training rows that end where it does: {listed(parts)}."


def path_sentences(tree: Tree, row: pd.DataFrame, visits: list[Visit], style: Style) -> list[str]:
    reached = {visit.node for visit in visits}
    lines = []
    for visit in visits[:MAX_SENTENCES]:
        sentence = _visit_sentence(tree, row, visit, reached, style)
        lines.append(f"For {_percent(visit.share)} of the row: {sentence}" if visit.share < 1 else sentence)
    if len(visits) > MAX_SENTENCES:
        lines.append(f"… and {plural(len(visits) - MAX_SENTENCES, 'more step')}.")
    if sum(visit.stops for visit in visits) > 1:
        lines.append(_blend_sentence(tree, visits, style))
    return lines


def _percent(share: float) -> str:
    return f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{share:.2%}"


def _visit_sentence(tree: Tree, row: pd.DataFrame, visit: Visit, reached: set[int], style: Style) -> str:
    node = tree.node(visit.node)
    answer = style.class_name(answer_text(node))
    if node.split is None:
        return f"The leaf says {answer}. It holds {contents(node, style)}."
    column = node.split.column
    cell = row[column.key].iloc[0]
    fact = f"{style.attribute(column.name)} is {_cell_text(column, cell, style)}"
    if visit.stops:
        usual = "mean" if tree.regression else "majority"
        if not pd.isna(cell) and spell(cell) not in column.places:
            return f"{fact}, a value unseen in training, so the answer is this node's {usual}, {answer}."
        return f"{fact}, which no training row here was, so the answer is this node's {usual}, {answer}."
    taken = [child for child in node.children if child.index in reached]
    if len(taken) > 1:
        return f"{fact}, so the row goes down every branch, in proportion to their rows."
    test = taken[0].condition
    branch = test.text(style.wording())
    if test.op == "missing":
        return f"{fact}, so it takes the branch for missing values."
    if pd.isna(cell) and test.or_missing:
        return f"{fact}, so it takes the branch “{branch}”, as missing training rows did."
    if pd.isna(cell):
        return f"{fact}, so it takes the larger side, “{branch}”."
    return f"{fact}, so it takes the branch “{branch}”."


def _cell_text(column: Column, cell: Any, style: Style) -> str:
    if pd.isna(cell):
        return "missing"
    if column.scale:
        return short(spell(cell))
    return number_text(float(cell)) if column.numeric else style.value(column, spell(cell))


def _blend_sentence(tree: Tree, visits: list[Visit], style: Style) -> str:
    parts, mixed = sum(visit.stops for visit in visits), blend(tree, visits)
    if tree.regression:
        average = value_text(tree, mixed[0])
        return f"The average of the {parts:,} answers, weighted by those shares, is {average}."
    shares = [
        f"{style.class_name(style.classes[label])} {mixed[label]:.1%}"
        for label in (-mixed).argsort(kind="stable")
        if mixed[label]
    ]
    return f"Weighted by those shares, the classes at the {parts:,} ends add up to {listed(shares)}."
