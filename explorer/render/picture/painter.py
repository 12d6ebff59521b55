"""Pictures of one tree in one pane."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from hashlib import blake2s
from typing import NamedTuple

from markupsafe import Markup

from explorer.core import Node, Tree
from explorer.core.tree.node_rows import RowFinder
from explorer.render.markup import TEMPLATES
from explorer.render.style import Style

from . import descriptions, lettering
from .bodies import Marks, marks_of
from .boxes import Box, Boxes, dots_in_a_line
from .colours import Colours
from .fitting import GAP, MARGIN, Fitter, Pane, Plan, least_height
from .layout import Layout, lay_out
from .overview import Cell, overview
from .ribbons import Ribbon, ribbons
from .trail import Crumb, trail_height, trail_to

MAX_DOTS = 60  # Rows in a table whose nodes show each one.
MAX_DOT_LINES = 5
LEAST_SHARE = 0.03  # Of the top node's rows. The ribbons of a smaller node would be hairs.
STRIP_HEIGHT = 52  # With its caption.


@dataclass(frozen=True, eq=False)
class View:
    """A part of the tree, laid out."""

    plan: Plan
    trail: list[Crumb]
    layout: Layout


class Item(NamedTuple):
    """One box, as the template needs it."""

    box: Box
    id: str
    parent: str
    key: str  # The same for the same rows in another view, or in another tree from this table.
    x: float
    y: float
    colour: str
    ribbon: Ribbon | None
    face: Marks | None  # Once its step has come.
    waiting_face: Marks | None  # Before that.
    contents: str
    outcome: str


class Painter:
    """`is_secret` marks the nodes whose splits must leave no trace, not even in the layout."""

    def __init__(
        self,
        tree: Tree,
        style: Style,
        pane: Pane,
        is_secret: Callable[[Node], bool] | None = None,
        strip: bool = True,
    ) -> None:
        self.tree, self.style, self.pane = tree, style, pane
        self._finder = RowFinder(tree)
        self._may_have_strip = strip and is_secret is None
        # Two branches and an "n more" always fit side by side.
        widest = (pane.width - 2 * MARGIN - 2 * GAP) / 3
        dots = self._finder.one_each and tree.root.rows <= min(
            MAX_DOTS, MAX_DOT_LINES * dots_in_a_line(widest)
        )
        boxes = Boxes(tree, style, widest, self._finder if dots else None)
        self._fitter = Fitter(boxes, is_secret or (lambda node: False), style.empty_branches)
        self._view = lru_cache(maxsize=64)(self._fit)
        self._marks = lru_cache(maxsize=256)(
            lambda box, body: marks_of(box, body, self._finder, self.colours)
        )
        self.for_the_viewer = lru_cache(maxsize=64)(self.drawing)

    @cached_property
    def colours(self) -> Colours:
        if self.tree.regression:
            return Colours.for_values(self.style, self._finder.rows(self.tree.root).targets)
        return Colours(self.style)

    @cached_property
    def strip(self) -> list[Cell]:
        """Empty where the whole tree is on view."""
        needed = self._may_have_strip and not self._fitter.plan(self.tree.root, self.pane).is_whole
        return overview(self.tree, self.colours) if needed else []

    @cached_property
    def strip_key(self) -> str:
        return short_key(repr(self.strip))

    def view_of(self, node: Node, first: int = 0) -> View:
        """A view that shows a node and its branches: from the root if that fits, and else from nearer.

        Where not all its branches fit, `first` says how many of the largest to pass over.
        """
        opened = node if self._fitter.can_open(node) else node.parent or node
        for top in (self.tree.root, opened.parent or opened):
            if not first and (usual := self._view(top, top)) and usual.plan.shows(node):
                return usual
            if opened.rows >= LEAST_SHARE * top.rows and (view := self._view(top, node, first)):
                return view
        return self._view(opened, node, first, must=True)  # type: ignore[return-value]

    def _fit(self, top: Node, focus: Node, first: int = 0, must: bool = False) -> View | None:
        height = self.pane.height - (STRIP_HEIGHT if self.strip else 0)
        if (focus.depth - top.depth) * 80 > height and not must:  # No level is shorter than that.
            return None
        trail = trail_to(top, self.style, self.pane.width, height / 4)
        pane = Pane(self.pane.width, int(height - trail_height(trail)))
        plan = self._fitter.plan(top, pane, focus, first)
        if least_height(plan.tiers) > pane.height:
            if not must:
                return None
            trail = trail_to(top, self.style, self.pane.width, height - least_height(plan.tiers))
        return View(plan, trail, lay_out(plan, pane))

    def size(self, view: View) -> tuple[float, float]:
        width = self.pane.width if view.trail else view.layout.width
        return width, trail_height(view.trail) + view.layout.height

    def drawing(
        self, view: View, is_waiting: Callable[[Node], bool] | None = None, selected: Node | None = None
    ) -> Markup:
        """SVG elements. With `is_waiting` they show one step, and without it they hold every step's faces."""
        width, _ = self.size(view)
        return Markup(
            TEMPLATES.get_template("tree.svg").render(
                items=self._items(view, is_waiting),
                trail=view.trail,
                selected=view.plan.boxes.get(selected) if selected else None,
                offset=((width - view.layout.width) / 2, trail_height(view.trail)),
                fonts=lettering,
                waiting_text=descriptions.WAITING,
            )
        )

    def _items(self, view: View, is_waiting: Callable[[Node], bool] | None) -> list[Item]:
        plan, into = view.plan, ribbons(view.plan, view.layout, self.colours)
        # The rows of another task are other rows.
        root_key = short_key(f"{self.tree.target} {self.tree.root.rows}")
        top_key = reduce(_key_below, plan.top.lineage[1:], root_key)
        items, queue = [], [(plan.boxes[plan.top], f"{plan.top.index}", "", top_key)]
        for box, name, parent, key in queue:
            can_wait = box.kind in ("split", "folded", "secret")
            waits = box.kind == "secret" or (can_wait and is_waiting is not None and is_waiting(box.node))
            may_wait = waits if is_waiting else can_wait
            # The picture of a threshold would give the attribute away before its step.
            plain_body = {"histogram": "bar", "scatter": "mean"}.get(box.body, box.body)
            items.append(
                Item(
                    box,
                    name,
                    parent,
                    key,
                    *view.layout.places[box],
                    colour=self.colours.of_answer(box.node),
                    ribbon=into.get(box),
                    face=None if waits else self._marks(box, box.body),
                    waiting_face=self._marks(box, plain_body) if may_wait else None,
                    contents=descriptions.contents(box, self.style),
                    outcome=descriptions.outcome(box, self.style),
                )
            )
            for place, child in enumerate([] if waits else plan.children(box)):
                if child.node == box.node:
                    queue.append((child, f"{name}_{place}", name, f"{key}_{place}"))
                else:
                    queue.append((child, f"{child.node.index}", name, _key_below(key, child.node)))
        return items


def _key_below(parents_key: str, node: Node) -> str:
    return short_key(f"{parents_key} {node.condition}")


def short_key(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=5).hexdigest()
