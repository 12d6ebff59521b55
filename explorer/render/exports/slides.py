"""Steps as still pictures, each the size of a slide."""

import io
import zipfile
from collections.abc import Callable
from numbers import Integral

from explorer.core import Node, Tree
from explorer.render.markup import TEMPLATES
from explorer.render.picture import frames
from explorer.render.picture.colours import SHADE_COLOURS
from explorer.render.picture.fitting import Pane
from explorer.render.picture.lettering import Font, wrapped
from explorer.render.picture.painter import Painter, View
from explorer.render.style import Style
from explorer.render.text.steps import step_sentence

MAX_STEPS = 60  # In a ZIP of slides, and in the page that steps.
WIDTH, HEIGHT, EDGE = 1024, 576, 20
SENTENCE, SMALL = Font(18), Font(14)
PICTURE_TOP = 84
PICTURE = Pane(WIDTH - 2 * EDGE, HEIGHT - PICTURE_TOP - 30)
LARGEST_ZOOM = 1.6


def waits_at(step: int | None) -> Callable[[Node], bool]:
    return lambda node: step is not None and not node.is_leaf and node.step >= step


def node_at_step(tree: Tree, step: int | None) -> Node:
    """The node that a step is about."""
    return tree.node_of_step(step - 1) if step else tree.root


def to_svg(tree: Tree, step: int | None = None, style: Style | None = None) -> str:
    """The tree after `step` splits, or the finished tree. Whatever does not fit a slide is folded."""
    if step is not None and (not isinstance(step, Integral) or not 0 <= step <= tree.step_count):
        raise ValueError(f"step must be a whole number from 0 to {tree.step_count}, not {step!r}.")
    return slide_of_step(slide_painter(tree, style or Style.of(tree)), step)


def to_slides(tree: Tree, style: Style) -> bytes:
    """A ZIP of an SVG for each of the first steps, and one of the finished tree."""
    painter, file = slide_painter(tree, style), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for step in [*range(min(tree.step_count, MAX_STEPS) + 1), None]:
            name = "tree.svg" if step is None else f"step-{step:02d}.svg"
            archive.writestr(name, slide_of_step(painter, step))
    return file.getvalue()


def slide_painter(tree: Tree, style: Style, is_secret: Callable[[Node], bool] | None = None) -> Painter:
    return Painter(tree, style, PICTURE, is_secret, strip=False)


def slide(
    painter: Painter, view: View, is_waiting: Callable[[Node], bool], sentence: str, selected: Node | None
) -> str:
    width, height = painter.size(view)
    zoom = min(PICTURE.width / width, PICTURE.height / height, LARGEST_ZOOM)
    font = SENTENCE if len(wrapped(sentence, SENTENCE, PICTURE.width - 30)) <= 2 else SMALL
    return TEMPLATES.get_template("slide.svg").render(
        size=(WIDTH, HEIGHT),
        edge=EDGE,
        heading=frames.heading(painter.tree),
        font=font,
        small=SMALL,
        sentence=sentence,
        lines=wrapped(sentence, font, PICTURE.width - 30),
        place=((WIDTH - width * zoom) / 2, PICTURE_TOP),
        zoom=zoom,
        drawing=painter.drawing(view, is_waiting, selected),
        legend=frames.legend(painter),
        shades=SHADE_COLOURS,
    )


def slide_of_step(painter: Painter, step: int | None) -> str:
    node = node_at_step(painter.tree, step)
    sentence = step_sentence(node.explain(), step, painter.style)
    return slide(painter, painter.view_of(node), waits_at(step), sentence, node if step else None)
