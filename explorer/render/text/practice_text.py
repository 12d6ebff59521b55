"""What Practise asks and replies, in plain text."""

from markupsafe import Markup

from explorer.core import Candidate, Explanation, Tree
from explorer.core.lessons.fairness import contenders
from explorer.core.lessons.practice import Question
from explorer.render.style import Style, plural, rows_text

from . import arithmetic, feedback
from .candidates import score_text, status_sentence
from .exercise_text import precision, score_name
from .nodes import where
from .splits import node_sentence

IMPURITY_HINTS = {
    "entropy": "Find each class's share p of these rows, and add up −p {log} p.",
    "gini": "Find each class's share p of these rows, and take the sum of the p² from 1.",
}
GAIN_HINT = "Sort the rows by {name}. Take the branches' {noun}, weighted by their rows, from the node's."


class SecretiveStyle(Style):
    """For the picture, which would otherwise print the very figures that are being asked for."""

    @property
    def symbol(self) -> str:
        return ""

    def figure(self, impurity: float) -> str:
        return "mixed" if impurity else "pure"

    def amount(self, impurity: float) -> str:
        return "above 0" if impurity else "0"


def prompt(question: Question, style: Style) -> str:
    explanation, candidate = question.explanation, question.candidate
    score = score_name(explanation.settings)
    if question.kind == "choice":
        return "Which attribute splits this node?"
    if candidate is None:
        return f"What is the {style.noun} of these {rows_text(explanation.node.rows)}?"
    name = style.attribute(candidate.attribute)
    if candidate.column.numeric:
        return f"What is the {score} of {name}, at its best threshold?"
    if explanation.settings.binary:
        return f"What is the {score} of {name}, split into its best two groups?"
    return f"What is the {score} of {name}?"


def hint(question: Question, style: Style) -> str:
    settings, candidate = question.explanation.settings, question.candidate
    if question.kind == "choice":
        return " ".join(
            [f"The highest {score_name(settings)} wins.", *_ruled_out(question.explanation, style)]
        )
    if candidate is None:
        return f"{IMPURITY_HINTS[style.measure.name].format(log=style.log)} {precision(style)}"
    sentences = [GAIN_HINT.format(name=style.attribute(candidate.attribute), noun=style.noun)]
    if candidate.column.numeric:
        sentences.append("Try a threshold between each two neighbouring values, and keep the highest gain.")
    if candidate.column.numeric and settings.penalises_cuts:
        sentences.append(
            f"Each side needs {settings.min_leaf:g} rows. "
            f"Then take off ({style.log} of the allowed thresholds) / rows."
        )
    if settings.by_ratio:
        sentences.append("Divide that gain by the entropy of the branches' sizes.")
    return " ".join(sentences)


def place(question: Question, style: Style) -> str:
    node = question.explanation.node
    return "All the rows" if node.is_root else f"The rows with {where(node, style)}"


def found(question: Question, style: Style) -> str:
    """A figure that has been settled, for the student's notes."""
    if question.candidate is None:
        return f"{style.noun} {style.figure(question.explanation.impurity)}"
    return f"{style.attribute(question.candidate.attribute)} {score_text(question.candidate, style)}"


def shown(question: Question, style: Style) -> str:
    if question.candidate is None:
        return f"The {style.noun} of that node is {style.amount(question.explanation.impurity)}."
    name, score = style.attribute(question.candidate.attribute), score_name(question.explanation.settings)
    return f"The {score} of {name} is {score_text(question.candidate, style)}."


def on_figure(typed: str, question: Question, style: Style) -> feedback.Reply:
    if question.candidate is None:
        return feedback.on_impurity(typed, question.explanation, style)
    quantity: feedback.Quantity = "gain_ratio" if question.explanation.settings.by_ratio else "gain"
    return feedback.on_split(typed, quantity, question.candidate, style, hidden=True)


def on_choice(choice: Candidate, style: Style) -> feedback.Reply:
    explanation = choice.explanation
    if choice.status == "best":
        return feedback.Reply(True, "Right:", [node_sentence(explanation, style)])
    name, score = style.attribute(choice.attribute), score_name(explanation.settings)
    return feedback.Reply(False, f"Not {name}: another attribute has a higher {score}.", [])


def working(question: Question, style: Style) -> Markup:
    """The arithmetic of one figure, with no word on which attribute wins."""
    if question.candidate is None:
        return arithmetic.node_arithmetic(question.explanation.summary, style)
    # The last paragraph is the attribute's rank.
    figures, _, _ = arithmetic.candidate_arithmetic(question.candidate, style).rpartition("<p>")
    return figures


def _ruled_out(explanation: Explanation, style: Style) -> list[str]:
    """Why an attribute that still varies here is not asked about."""
    asked = contenders(explanation)
    left_out = [one for one in explanation.candidates if one not in asked and one.status != "one_value"]
    return [status_sentence(candidate, style) for candidate in left_out]


def closing(tree: Tree, slips: int, shown: int) -> str:
    done = f"The tree is yours: every one of its {tree.leaves} leaves holds one class."
    if not slips and not shown:
        return f"{done} You got everything right first time."
    missed = plural(slips, "wrong answer") if slips else "no wrong answers"
    return f"{done} You gave {missed}, and were shown {plural(shown, 'figure') if shown else 'nothing'}."
