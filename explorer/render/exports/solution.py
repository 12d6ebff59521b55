"""A worked solution: one printable HTML file that needs no network."""

from dataclasses import dataclass

import pandas as pd
from markupsafe import Markup

from explorer.core import Candidate, Explanation, Tree
from explorer.core.tree.outline import answer_text
from explorer.render.markup import TEMPLATES
from explorer.render.measures import CRITERION_NAMES
from explorer.render.names import short
from explorer.render.style import Style, rows_text
from explorer.render.text import arithmetic
from explorer.render.text.candidates import ATTRIBUTE_TIES, score_noun, score_text
from explorer.render.text.fit import size_text
from explorer.render.text.nodes import VOTE_TIES, leaf_sentence, where
from explorer.render.text.splits import node_sentence

from . import paper

MAX_ROWS, MAX_COLUMNS, MAX_SPLITS, MAX_ATTRIBUTES = 200, 20, 30, 10
BOUND = (
    f"It lists up to {MAX_ROWS} rows and {MAX_COLUMNS} columns, and works through up to {MAX_SPLITS} splits "
    f"with the top {MAX_ATTRIBUTES} attributes at each."
)


@dataclass(frozen=True)
class WorkedAttribute:
    name: str
    score: str  # Empty if it is ruled out.
    arithmetic: Markup


@dataclass(frozen=True)
class WorkedStep:
    place: str
    impurity: Markup
    score_noun: str
    attributes: list[WorkedAttribute]
    attributes_left_out: int
    conclusion: str
    leaves: list[tuple[str, str]]  # Where each is, and why it stops.
    empty_branches: list[str]
    answer: str  # Of the empty branches.


def to_solution(tree: Tree, frame: pd.DataFrame, style: Style, algorithm: str, label: str = "") -> str:
    nodes = [tree.node_of_step(step) for step in range(min(tree.step_count, MAX_SPLITS))] or [tree.root]
    picture = paper.legible_picture(tree, style)
    return TEMPLATES.get_template("solution.html").render(
        label=label,
        algorithm=algorithm,
        target=short(tree.target),
        rows=rows_text(tree.root.rows),
        criterion=CRITERION_NAMES[tree.settings.criterion],
        unit=style.unit,
        attribute_ties=ATTRIBUTE_TIES[tree.settings.attribute_ties],
        vote_ties=None if tree.regression else VOTE_TIES[tree.settings.vote_ties],
        listing=paper.listing(tree, frame, MAX_ROWS, MAX_COLUMNS),
        steps=[_step(node.explain(), style) for node in nodes],
        steps_left_out=max(tree.step_count - MAX_SPLITS, 0),
        size=size_text(tree),
        picture=picture,
        outline=[] if picture else paper.outline(tree, style),
    )


def _step(explanation: Explanation, style: Style) -> WorkedStep:
    node, chosen = explanation.node, explanation.chosen
    ranked = [candidate for candidate in explanation.ranked if candidate.status != "one_value"]
    worked = sorted(ranked[:MAX_ATTRIBUTES], key=lambda candidate: candidate.index)
    if chosen and chosen not in worked:
        worked.append(chosen)
    leaves = [child for child in node.children[: arithmetic.MAX_BRANCHES] if child.is_leaf]
    branches = node.branches(style.empty_branches)
    return WorkedStep(
        place=where(node, style),
        impurity=arithmetic.node_arithmetic(explanation.summary, style),
        score_noun=score_noun(explanation),
        attributes=[_worked(candidate, style) for candidate in worked],
        attributes_left_out=len({other.index for other in ranked} - {other.index for other in worked}),
        conclusion=node_sentence(explanation, style),
        leaves=[(where(leaf, style), leaf_sentence(leaf, style)) for leaf in leaves],
        empty_branches=[test.text(style.wording()) for test, child in branches if child is None],
        answer=style.class_name(answer_text(node)),
    )


def _worked(candidate: Candidate, style: Style) -> WorkedAttribute:
    score = score_text(candidate, style) if candidate.usable else ""
    working = arithmetic.candidate_arithmetic(candidate, style)
    return WorkedAttribute(style.attribute(candidate.attribute), score, working)
