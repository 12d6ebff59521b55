"""What to say of a step, wherever it is shown."""

from explorer.core import Explanation, Tree
from explorer.render.style import Style

from .fit import fit_text
from .nodes import waiting_sentence
from .splits import node_sentence


def with_the_result(sentence: str, tree: Tree, about_the_root: bool) -> str:
    """The last step's sentence. Whoever skips to the end is shown the root, rather than the last split."""
    finished = f"The tree is finished, with {fit_text(tree)}."
    return f"{finished} The root: {sentence}" if about_the_root else f"{sentence} {finished}"


def step_sentence(explanation: Explanation, step: int | None, style: Style) -> str:
    """`explanation` is of the step's node. A step of None is the finished tree, seen from its root."""
    tree = explanation.tree
    if step == 0 and tree.step_count:
        return waiting_sentence(tree.root, style)
    sentence = node_sentence(explanation, style)
    if tree.step_count and step in (None, tree.step_count):
        return with_the_result(sentence, tree, about_the_root=step is None)
    return sentence
