"""Where a node is, what it holds, and why it is a leaf."""

from explorer.core import Node, Reason
from explorer.core.evaluation.rates import compute_minority_rate, has_dominant_class
from explorer.core.tree.facts import is_imported
from explorer.core.tree.outline import answer_text, weight_text
from explorer.render.names import short
from explorer.render.style import Style, listed, rows_text

from .summary import describe_rate

VOTE_TIES = {
    "first": "the class that appears first in the data",
    "alphabetical": "the first class from A to Z",
    "reverse_alphabetical": "the first class from Z to A",
    "parent": "the parent's answer if that is in the tie, else the class that appears first",
    "sorted": "the first class in sorted order",
}
STOPS = {
    Reason.BY_HAND: "It stops because you made it a leaf.",
    Reason.RAISED: "It stops because pruning moved its branch up, which sent more rows here.",
    Reason.MAX_DEPTH: "It stops because the depth limit is {max_depth}.",
    Reason.TOO_FEW_ROWS: "It stops because a split needs at least {fewest_rows} rows.",
    Reason.NO_SPLIT: "It stops because no attribute tells them apart.",
    Reason.ZERO_GAIN: "It stops because no attribute gains anything.",
    Reason.COLLAPSED: "It stops because splitting further got no more of them right.",
    Reason.PRUNED: "It stops because pruning judged the splits below not worth keeping.",
    Reason.IMPORTED: "It stops because the imported model has a leaf here.",
}


def where(node: Node, style: Style) -> str:
    if node.is_root:
        return "the root"
    return " → ".join(condition.text(style.wording()) for _, condition in node.way)


def contents(node: Node, style: Style) -> str:
    inside = f"mean {answer_text(node)}" if node.tree.regression else listed(style.counts(node.counts))
    return f"{rows_text(node.rows)} ({inside}) with {style.noun} {style.amount(node.impurity)}"


def waiting_sentence(node: Node, style: Style) -> str:
    if node.is_root:
        return f"The tree starts as one node of {contents(node, style)}."
    return f"This node holds {contents(node, style)}."


def leaf_sentence(leaf: Node, style: Style) -> str:
    rows, answer = rows_text(leaf.rows), style.class_name(answer_text(leaf))
    if leaf.reason == Reason.PURE:
        return _pure_sentence(leaf, answer)
    if leaf.tree.regression:
        return f"This leaf answers the mean, {answer}, for its {rows}. {_stop_sentence(leaf)}"
    rate = f": {describe_rate(compute_minority_rate(leaf), style)}" if has_dominant_class(leaf.tree) else ""
    sentences = [f"This leaf answers {answer} for its {rows}{rate}.", _stop_sentence(leaf)]
    if len(tied := leaf.leading_classes) > 1:
        names = listed([style.class_name(name) for name in tied])
        rule = "the model's own answer" if is_imported(leaf.tree) else VOTE_TIES[leaf.tree.settings.vote_ties]
        sentences.append(f"The vote is tied between {names}, and goes to {rule}.")
    return " ".join(sentences)


def _pure_sentence(leaf: Node, answer: str) -> str:
    if weight_text(leaf.rows) == "1":
        sentence = f"This leaf is pure: its one row is {answer}."
    else:
        sentence = f"This leaf is pure: all {rows_text(leaf.rows)} are {answer}."
    if leaf.is_root:
        return f"{sentence} {short(leaf.tree.target)} has only one value, so there is nothing to learn."
    return sentence


def _stop_sentence(leaf: Node) -> str:
    settings = leaf.tree.settings
    if leaf.reason == Reason.NO_SPLIT and settings.min_leaf:
        return "It stops because no split is allowed here."
    fewest_rows = weight_text(max(settings.min_split, 2 * settings.min_leaf))
    return STOPS[leaf.reason].format(max_depth=settings.max_depth, fewest_rows=fewest_rows)
