"""The boxes into which a tree's thresholds cut one or two numeric columns."""

import heapq
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from explorer.core.cells import LARGEST as STORED_INFINITY
from explorer.core.measures import Array

from .conditions import Condition
from .node import Node

MAX_CUTS = 250
LARGEST = 1e300  # A range that reaches further could not be measured.


class Span(NamedTuple):
    low: float
    high: float


Box = Mapping[str, Span]  # By the column's name.


@dataclass(frozen=True)
class Partition:
    """Each node that was reached is in one of the four lists."""

    top: Node
    boxes: dict[Node, Box]
    cut: list[Node] = field(default_factory=list)
    whole: list[Node] = field(default_factory=list)  # Leaves, and nodes that have yet to split.
    split_elsewhere: list[Node] = field(default_factory=list)  # On a column that is not an axis.
    left_out: list[Node] = field(default_factory=list)  # Their cuts would be more than MAX_CUTS.


def padded_span(low: float, high: float) -> Span:
    """A range with a margin, so that no row lies on its edge."""
    low, high = np.clip([low, high], -LARGEST, LARGEST).tolist()
    margin = 0.04 * (high - low) or 0.04 * abs(low) or 0.5
    return Span(low - margin, high + margin)


def compute_finite_range(numbers: Array) -> Span:
    """Return the range of a column's numbers without NaN and infinity, which no axis can show."""
    finite = numbers[np.abs(numbers) < STORED_INFINITY]
    return Span(finite.min(), finite.max()) if len(finite) else Span(0, 0)


def box_of(node: Node, axes: Sequence[str]) -> Box:
    """As much of the columns' ranges as the way down to a node allows."""
    columns = map(node.tree.column, axes)
    box: Box = {column.name: padded_span(*compute_finite_range(column.numbers)) for column in columns}
    for step in node.lineage[1:]:
        box = _narrowed(box, step.condition)
    return box


def top_of(node: Node, axes: Sequence[str]) -> Node:
    """The highest node from which the way down to this one can be drawn on these axes."""
    while (parent := node.parent) and parent.attribute in axes and node.condition.known:
        node = parent
    return node


def partition(
    top: Node, axes: Sequence[str], is_waiting: Callable[[Node], bool], wanted: Iterable[Node] = ()
) -> Partition:
    """Cut the axes by the splits at and below `top`: the largest first, and always down to `wanted` nodes."""
    parts = Partition(top, {top: box_of(top, axes)})
    needed = {above for node in wanted for above in node.lineage}
    queue = [(-top.rows, top.index)]
    while queue:
        node = top.tree.node(heapq.heappop(queue)[1])
        if node.is_leaf or is_waiting(node):
            parts.whole.append(node)
        elif node.attribute not in axes:
            parts.split_elsewhere.append(node)
        elif len(parts.cut) >= MAX_CUTS and node not in needed:
            parts.left_out.append(node)
        else:
            parts.cut.append(node)
            for child in node.children:
                if (condition := child.condition).known:  # A branch for missing values has no box.
                    parts.boxes[child] = _narrowed(parts.boxes[node], condition)
                    heapq.heappush(queue, (-child.rows, child.index))
    return parts


def _narrowed(box: Box, condition: Condition) -> Box:
    name = condition.column.name
    if name not in box:
        return box
    low, high = box[name]
    if condition.above is not None:
        low = min(max(condition.above, low), high)
    if condition.up_to is not None:
        high = min(max(condition.up_to, low), high)
    return {**box, name: Span(low, high)}
