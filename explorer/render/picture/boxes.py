"""What each node says, and how much room that takes."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from explorer.core import Branch, Condition, Node, Threshold, Tree
from explorer.core.evaluation.rates import compute_class_rate, find_minority_class
from explorer.core.tree.node_rows import RowFinder
from explorer.core.tree.outline import value_text, weight_text
from explorer.render.style import Style, leaves_text, plural
from explorer.render.text.summary import share_text

from .lettering import CAPTION, LABEL, TITLE, fitted, wrapped

# A folded node splits, but its children are not drawn. A secret one is waiting for a guess.
# The last two stand for a branch that no row took, and for the branches that there was no room for.
BoxKind = Literal["split", "leaf", "folded", "secret", "empty", "more"]
Body = Literal["dots", "bar", "histogram", "scatter", "mean", "none"]

PADDING = 5
NARROWEST, WIDEST = 54, 168
SPLIT_BONUS = 1.4  # A question may be this much wider than an answer.
PLOT_WIDTH = 104
DOT_PITCH = 12
BODY_HEIGHTS = {"bar": 12, "mean": 12, "histogram": 28, "scatter": 28, "none": 0}


@dataclass(frozen=True, eq=False)
class Box:
    kind: BoxKind
    node: Node  # For an empty branch or for "more", the parent.
    label: list[str]  # On the branch above it.
    title: list[str]
    caption: list[str]
    body: Body
    width: float
    body_height: float
    condition: Condition | None = None  # Of an empty branch.
    hidden: tuple[Node, ...] = ()  # The children that "more" stands for.
    next_page: int = 0  # The number of the first branch that a click on "more" brings.
    folded: tuple[str, ...] = ()  # Under a folded node's caption, so that it is not taken for a leaf.

    @property
    def body_top(self) -> float:
        return PADDING + len(self.title) * TITLE.line_height

    @property
    def height(self) -> float:
        lines = len(self.caption) + len(self.folded)
        return self.body_top + self.body_height + lines * CAPTION.line_height + PADDING - 1

    @property
    def room(self) -> float:
        """The width that it needs, with its label."""
        return max(self.width, LABEL.widest(self.label) + 6)


class Boxes:
    """Makes one tree's boxes, none wider than `widest`. Given `dots`, a node shows each of its rows."""

    def __init__(self, tree: Tree, style: Style, widest: float, dots: RowFinder | None) -> None:
        self._tree, self._style, self._dots = tree, style, dots
        self._widest, self._widest_split = min(widest, WIDEST), min(widest * SPLIT_BONUS, WIDEST)
        self._rate_label = find_minority_class(tree)
        self.of = cache(self._of)

    def _of(self, node: Node, kind: BoxKind, labelled: bool = True) -> Box:
        title, widest = self._title(node, kind), self._widest_split if kind == "split" else self._widest
        caption = wrapped(self._caption(node, kind), CAPTION, widest - 2 * PADDING)
        if self._rate_label is not None and kind in ("leaf", "folded"):
            rate = compute_class_rate(node, self._rate_label)
            comparison = f"{share_text(rate.in_node)} vs {share_text(rate.overall)}"
            caption = [*caption, *wrapped(comparison, CAPTION, widest - 2 * PADDING)]
        folded = []
        if kind == "folded":
            folded = wrapped(f"+{leaves_text(node.leaves)}", CAPTION, widest - PADDING)
        body = self._body(node, kind)
        width = max(NARROWEST, TITLE.widest(title) + 2 * PADDING + 2, CAPTION.widest(caption) + 2 * PADDING)
        width = max(width, CAPTION.widest(folded) + PADDING + 1)
        if body in ("histogram", "scatter"):
            width = max(width, PLOT_WIDTH)
        dots = len(self._dots.rows(node).ids) if self._dots else 0
        width = max(width, _dots_across(dots) * DOT_PITCH + 2 * PADDING)
        width = math.ceil(min(width, widest))
        label = self._label(node.condition) if labelled else []
        height = math.ceil(dots / dots_in_a_line(width)) * DOT_PITCH + 2 if dots else BODY_HEIGHTS[body]
        return Box(kind, node, label, title, caption, body, width, height, folded=tuple(folded))

    def of_empty_branch(self, parent: Node, branch: Branch) -> Box:
        title = self._answer(parent)
        width = max(NARROWEST, TITLE.widest(title) + 2 * PADDING + 2)
        return Box(
            "empty",
            parent,
            self._label(branch.condition),
            title,
            ["no rows"],
            "none",
            width,
            0,
            branch.condition,
        )

    def of_more(self, parent: Node, count: int, hidden: tuple[Node, ...], next_page: int) -> Box:
        title = wrapped(f"{count:,} more", TITLE, self._widest - 2 * PADDING)
        caption = [_rows_text(sum(node.rows for node in hidden))]
        width = max(TITLE.widest(title), CAPTION.widest(caption)) + 2 * PADDING + 2
        return Box("more", parent, [], title, caption, "none", width, 0, hidden=hidden, next_page=next_page)

    def _title(self, node: Node, kind: BoxKind) -> list[str]:
        if kind == "secret":
            return ["?"]
        if kind != "split":
            return self._answer(node)
        room = self._widest_split - 2 * PADDING - 2
        return fitted(lambda letters: f"{self._style.attribute(node.attribute, letters)}?", TITLE, room, 2)

    def _answer(self, node: Node) -> list[str]:
        room = self._widest - 2 * PADDING - 2
        if self._tree.regression:
            return wrapped(value_text(self._tree, node.mean), TITLE, room)
        return fitted(
            lambda letters: self._style.class_name(str(node.answer), letters), TITLE, min(room, 120), 2
        )

    def _label(self, condition: Condition) -> list[str]:
        room = min(self._widest - 6, 112)
        if condition.values:
            return fitted(lambda letters: condition.label(self._style.wording(letters)), LABEL, room, 3)
        text = condition.label(self._style.wording())
        known = replace(condition, or_missing=False).label(self._style.wording())
        lines = wrapped(known, LABEL, self._widest - 6)
        return [*lines, text.removeprefix(known).strip()] if condition.or_missing else lines

    def _caption(self, node: Node, kind: BoxKind) -> str:
        style = self._style
        if self._tree.regression:
            figure = f"mean {value_text(self._tree, node.mean)}"
        elif style.shows_impurity:
            figure = f"{style.symbol} {style.figure(node.impurity)}"
        else:
            return _rows_text(node.rows)
        if kind in ("split", "secret"):
            return figure if self._dots else f"{_count_text(node.rows)} · {figure}"
        return figure if self._dots and not self._tree.regression else _rows_text(node.rows)

    def _body(self, node: Node, kind: BoxKind) -> Body:
        if self._dots:
            return "dots"
        if kind == "split" and isinstance(node.split, Threshold) and node.children[0].condition.flag is None:
            return "scatter" if self._tree.regression else "histogram"
        return "mean" if self._tree.regression else "bar"


def dots_in_a_line(width: float) -> int:
    return int((width - 2 * PADDING) // DOT_PITCH)


def _dots_across(rows: int) -> int:
    """A block about three times as wide as it is high."""
    return math.ceil(math.sqrt(3.3 * rows)) if rows > 5 else rows


def _count_text(rows: float) -> str:
    """Fractions of a row matter only in a small node. The exact figure is in the node's description."""
    return f"{rows:,.0f}" if rows >= 20 else weight_text(rows)


def _rows_text(rows: float) -> str:
    return plural(1, "row") if rows == 1 else f"{_count_text(rows)} rows"
