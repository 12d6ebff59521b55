"""The way from the root to the top of the picture, as lines of links."""

from typing import NamedTuple

from explorer.core import Condition, Node
from explorer.render.style import Style, plural

from .fitting import MARGIN
from .lettering import LABEL, fitted

LINE_HEIGHT = 22
CRUMB_PADDING = 6
ARROW = 14  # The room between two crumbs.


class Crumb(NamedTuple):
    node: Node  # Where a click leads.
    lines: list[str]
    description: str
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        return LABEL.widest(self.lines) + 2 * CRUMB_PADDING

    @property
    def height(self) -> float:
        return LINE_HEIGHT - 3 + (len(self.lines) - 1) * LABEL.line_height


def trail_to(top: Node, style: Style, width: float, most_height: float) -> list[Crumb]:
    """If even the merged way is too long for the pane, one crumb stands for its start and describes it."""
    if top.is_root:
        return []
    room = width - 2 * MARGIN
    home = Crumb(top.tree.root, ["All rows"], "Back to the top of the tree")
    crumbs = [_crumb(node, condition, style, room - ARROW) for node, condition in top.way]
    placed = _flowed([home, *crumbs], room)
    for skipped in range(1, len(crumbs) + 1):
        if trail_height(placed) <= most_height:
            break
        description = ", and ".join(crumb.description for crumb in crumbs[:skipped])
        start = Crumb(crumbs[skipped - 1].node, [plural(skipped, "more test")], description)
        placed = _flowed([home, start, *crumbs[skipped:]], room)
    return placed


def trail_height(crumbs: list[Crumb]) -> float:
    return max((crumb.y + crumb.height + 2 for crumb in crumbs), default=0)


def _crumb(node: Node, condition: Condition, style: Style, room: float) -> Crumb:
    lines = fitted(lambda letters: condition.text(style.wording(letters)), LABEL, room - 2 * CRUMB_PADDING, 2)
    return Crumb(node, lines, condition.text(style.wording(200)))


def _flowed(crumbs: list[Crumb], room: float) -> list[Crumb]:
    placed: list[Crumb] = []
    x, y = 0.0, 4.0
    for crumb in crumbs:
        if x + crumb.width > room:
            x, y = ARROW, trail_height(placed) + 1
        placed.append(crumb._replace(x=MARGIN + x, y=y))
        x += crumb.width + ARROW
    return placed
