"""What a box says in full, on hover, on focus and to a screen reader."""

from explorer.core import Node, Threshold
from explorer.core.tree.outline import value_text
from explorer.render.style import Style, leaves_text, listed, rows_text

from .boxes import Box

WAITING = "It has not split yet."


def contents(box: Box, style: Style) -> str:
    """Which rows it holds."""
    node, wording = box.node, style.wording(200)
    if box.kind == "more":
        rows = rows_text(sum(child.rows for child in box.hidden))
        return f"Other branches of {style.attribute(node.attribute, 80)}: {rows}."
    if box.condition:
        return f"{box.condition.text(wording)}: no rows."
    way = "The root" if node.is_root else node.condition.text(wording)
    inside = (
        f"mean {_answer(node, style)}"
        if node.tree.regression
        else listed(style.counts(node.counts, 8, 60), 8)
    )
    impurity = f", {style.noun} {style.amount(node.impurity)}" if style.shows_impurity else ""
    return f"{way}: {rows_text(node.rows)} ({inside}){impurity}."


def outcome(box: Box, style: Style) -> str:
    """What it does with them, once its step has come."""
    node = box.node
    match box.kind:
        case "split" if isinstance(node.split, Threshold) and node.children[0].condition.flag is None:
            return f"It splits on {style.attribute(node.attribute, 200)} at {node.split.text}."
        case "split":
            return f"It splits on {style.attribute(node.attribute, 200)}."
        case "leaf":
            return f"It answers {_answer(node, style)}."
        case "folded":
            answer, leaves = _answer(node, style), leaves_text(node.leaves)
            return f"It would answer {answer}, but has {leaves} folded under it."
        case "empty":
            return f"It gives its parent's answer, {_answer(node, style)}."
        case "more":
            return "There was no room for them."
    return WAITING


def _answer(node: Node, style: Style) -> str:
    return (
        value_text(node.tree, node.mean) if node.tree.regression else style.class_name(str(node.answer), 200)
    )
