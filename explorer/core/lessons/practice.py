"""An exercise as a list of questions, in the order that a student meets them."""

from dataclasses import dataclass
from typing import Literal

from explorer.core.candidates import Candidate
from explorer.core.explain import Explanation
from explorer.core.tree.structure import Tree

from .fairness import contenders, splitting_nodes


@dataclass(frozen=True, eq=False)
class Question:
    kind: Literal["impurity", "score", "choice"]
    explanation: Explanation  # Of the node that it is about.
    candidate: Candidate | None = None  # Whose score it asks for.


def questions_on(tree: Tree) -> list[Question]:
    """At each node that splits: its impurity, each attribute's score, and then which attribute wins."""
    questions = []
    for node in splitting_nodes(tree):
        explanation = node.explain()
        questions.append(Question("impurity", explanation))
        questions += [Question("score", explanation, candidate) for candidate in contenders(explanation)]
        questions.append(Question("choice", explanation))
    return questions
