"""The rows' scatter on Grow: its axes, its marks, and growing the tree on just those columns."""

from dataclasses import replace
from typing import NamedTuple

from explorer.core import Node, Tree
from explorer.core.tree.node_rows import RowFinder
from explorer.core.tree.regions import Span, partition, top_of
from explorer.render.charts import scatter
from explorer.render.charts.base import Chart
from explorer.render.charts.scatter import Axes, Dots, Scatter
from explorer.render.charts.scatter_words import title_and_caption
from explorer.render.picture.colours import Colours
from explorer.render.style import Style

from .scene import Scene
from .session import Session
from .stepping import Stepper


class Plot(NamedTuple):
    axes: Axes
    title: str
    chart: Chart
    caption: str


def possible_axes(tree: Tree) -> list[str]:
    return [column.name for column in tree.columns if column.numeric and len(column.numbers) > 1]


def axes_of(scene: Scene) -> Axes:
    """The visitor's choice, or else the first numeric attributes that the tree asks about."""
    chosen, possible = scene.session.work.table.scatter, possible_axes(scene.tree)
    offered = [name for name in dict.fromkeys([*_asked_about(scene.stepper), *possible]) if name in possible]
    across = chosen.across if chosen.across in offered else offered[0]
    others = [name for name in offered if name != across]
    if chosen.up in others:
        return Axes(across, chosen.up)
    if chosen.up == "" or scene.tree.regression or not others:
        return Axes(across, None)
    return Axes(across, others[0])


def _asked_about(stepper: Stepper) -> list[str]:
    """Under Guess first only the splits on show count, as the others would give an answer away."""
    if not stepper.guessing:
        return stepper.tree.attributes
    shown = [*map(stepper.tree.node_of_step, range(stepper.in_order)), *stepper.ahead]
    return [node.attribute for node in shown]


def choose_axes(session: Session, axes: Axes) -> None:
    session.change_table(scatter=replace(session.work.table.scatter, across=axes.across, up=axes.up or ""))


def plot(scene: Scene) -> Plot:
    axes, results, latest = axes_of(scene), scene.grown.results, scene.stepper.latest
    top = top_of(scene.node, axes.names)
    parts = partition(top, axes.names, scene.stepper.is_waiting, [scene.node, latest or scene.node])
    finder = results.of(RowFinder, scene.tree)
    colours, target_span = results.of(_scales, finder, scene.tree, scene.style)
    dots = results.of(_dots, finder, top, axes, colours, keep=4)
    title, caption = title_and_caption(parts, dots, latest, scene.style)
    chart = Scatter(parts, axes, colours, target_span).chart(dots, scene.node, latest)
    return Plot(axes, title, chart, caption)


def _scales(finder: RowFinder, tree: Tree, style: Style) -> tuple[Colours, Span]:
    rows = finder.rows(tree.root)
    colours = Colours.for_values(style, rows.targets) if tree.regression else Colours(style)
    return colours, scatter.target_span(rows)


def _dots(finder: RowFinder, top: Node, axes: Axes, colours: Colours) -> Dots:
    return scatter.dots(finder.rows(top), axes, colours)


def other_columns(session: Session, axes: Axes) -> list[str]:
    return [name for name in session.recipe().attributes if name not in axes.names]


def is_narrowed(session: Session) -> bool:
    """Whether the columns in use are still as `grow_on` left them."""
    table = session.work.table
    return table.scatter.used_after == table.used


def grow_on(session: Session, axes: Axes) -> None:
    table = session.work.table
    before = table.scatter.used_before if is_narrowed(session) else table.used
    choose_axes(session, axes)  # The new tree may ask about them in another order.
    session.use_columns(other_columns(session, axes), False)
    table = session.work.table
    session.change_table(scatter=replace(table.scatter, used_before=before, used_after=table.used))


def restore_columns(session: Session) -> None:
    if is_narrowed(session):
        work = session.work.table.scatter
        session.change_table(used=work.used_before, scatter=replace(work, used_before={}, used_after=None))
