"""One HTML file that steps through a tree, with no server and no network."""

import base64
import gzip
import json
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from explorer.core import Explanation, Node, Tree
from explorer.render.charts.bars import bar_rows, bars_title
from explorer.render.markup import TEMPLATES, macros, style_sheet
from explorer.render.picture import frames
from explorer.render.picture.fitting import Pane
from explorer.render.picture.painter import Painter
from explorer.render.style import Style
from explorer.render.text import arithmetic
from explorer.render.text.nodes import where
from explorer.render.text.steps import step_sentence

from .slides import MAX_STEPS, node_at_step, slide_of_step, to_svg, waits_at

PANES = (Pane(320, 440), Pane(640, 440))  # The page shows the widest that fits.
QUICK_PACKING = 5


def to_html(tree: Tree, style: Style | None = None) -> str:
    """It steps through the first 60 splits, says so if there are more, and ends on the finished tree."""
    style = style or Style.of(tree)
    shown = min(tree.step_count, MAX_STEPS)
    painters = [Painter(tree, style, pane) for pane in PANES]
    framed: dict[Painter, list[frames.Frame]] = {painter: [] for painter in painters}
    panels: dict[str, dict[str, str]] = {}
    explained = lru_cache(1)(Node.explain)  # The first two steps are both about the root.
    for step in [*range(shown + 1), None]:
        explanation = explained(node_at_step(tree, step))
        sentence = step_sentence(explanation, step, style)
        is_the_root_again = step is None and shown
        panels[_frame_id(step)] = panels["1"] if is_the_root_again else _panels(explanation, step, style)
        for painter in painters:
            framed[painter].append(frame := _frame(painter, step, sentence, shown))
            if step:
                framed[painter].append(_in_the_finished_tree(frame, shown))
    nodes = {tree.node_of_step(step - 1).index: step for step in range(1, shown + 1)}
    frames_of_nodes = {
        "growing": {node: _frame_id(step) for node, step in nodes.items()},
        "finished": {node: f"{_frame_id(step)} finished" for node, step in nodes.items()},
    }
    start = {"current": str(min(shown, 1)), "framesOfNodes": frames_of_nodes}
    content = {
        "sizes": [frames.viewer_data(framed[painter]) | start for painter in painters],
        "panels": panels,
    }
    return TEMPLATES.get_template("stepping_page.html").render(
        title=frames.heading(tree),
        assets={kind: Markup(text) for kind, text in frames.assets().items()},
        arithmetic_css=Markup(style_sheet()),
        # Views repeat each other, so this is about a tenth of the size. No user's text can close the script.
        content=base64.b64encode(
            gzip.compress(json.dumps(content).encode(), QUICK_PACKING, mtime=0)
        ).decode(),
        still=_as_address(slide_of_step(painters[-1], None)),
        shown=shown,
        total=tree.step_count,
    )


def notebook_html(tree: Tree) -> str:
    """The same page in a frame, which takes the place of a still picture wherever scripts may run."""
    return macros("notebook.html").frame(_as_address(to_svg(tree)), to_html(tree), frames.heading(tree))


def _as_address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _frame_id(step: int | None) -> str:
    return "last" if step is None else str(step)


def _frame(painter: Painter, step: int | None, sentence: str, shown: int) -> frames.Frame:
    tree = painter.tree
    node, count = node_at_step(tree, step), tree.step_count if step is None else step
    moves: dict[str, str | None] = {}
    if count:
        moves |= {"first": "0", "back": str(min(count - 1, shown))}
    if count < tree.step_count:
        moves |= {"next": _frame_id(count + 1 if count < shown else None), "last": "last"}
    view = painter.view_of(node)
    return frames.Frame(
        _frame_id(step), painter, view, waits_at(step), node, (), count, sentence, moves=moves
    )


def _in_the_finished_tree(frame: frames.Frame, shown: int) -> frames.Frame:
    """The same node selected, with every later split made too."""
    total = frame.painter.tree.step_count
    moves = {"first": "0", "back": str(min(total - 1, shown))}
    return replace(frame, id=f"{frame.id} finished", is_waiting=waits_at(None), step=total, moves=moves)


def _panels(explanation: Explanation, step: int | None, style: Style) -> dict[str, str]:
    """The bars and the arithmetic of a step. Those of its split come only once it is made."""
    chosen, panels = None if step == 0 else explanation.chosen, macros("stepping_panels.html")
    bars = bar_rows(explanation, chosen, style) if chosen else []
    return {
        "bars": panels.bars(bars_title(explanation, style), bars),
        "arithmetic": panels.arithmetic(
            where(explanation.node, style),
            arithmetic.node_arithmetic(explanation.summary, style),
            arithmetic.candidate_arithmetic(chosen, style) if chosen else "",
        ),
    }
