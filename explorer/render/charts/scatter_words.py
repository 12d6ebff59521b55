"""What the scatter says of the rows that it shows, and of all that it cannot show."""

from explorer.core import Node, Threshold
from explorer.core.tree.regions import Partition
from explorer.render.style import Style, listed, rows_text

from .scatter import MAX_DOTS, Dots

LONGEST_TITLE = 44
MAX_CONDITIONS = 4


def title_and_caption(parts: Partition, dots: Dots, latest: Node | None, style: Style) -> tuple[str, str]:
    top = parts.top
    sentences = [*_about_hatching(parts, style), *_about_dots(dots)] or _about_lines(parts, latest)
    if top.is_root:
        return f"All {rows_text(top.rows)}", " ".join(sentences)
    conditions = [condition for _, condition in top.way]
    texts = [condition.text(style.wording(24)) for condition in conditions]
    title = f"Rows where {listed(texts, MAX_CONDITIONS)}"
    if len(title) <= LONGEST_TITLE:
        return title, " ".join(sentences)
    return f"Only {rows_text(top.rows)}", " ".join([f"{title}.", *sentences])


def _about_lines(parts: Partition, latest: Node | None) -> list[str]:
    sentences = ["Outlined: the selected node."]
    if latest in parts.cut and isinstance(latest.split, Threshold):
        sentences.append("Dashed: the latest cut.")
    return sentences


def _about_hatching(parts: Partition, style: Style) -> list[str]:
    sentences = []
    if columns := dict.fromkeys(node.attribute for node in parts.split_elsewhere):
        names = listed([style.attribute(name, 24) for name in columns], 3)
        sentences.append(f"Hatched: split on {names}, not on these axes.")
    if parts.left_out:
        sentences.append("Small hatched parts have too many cuts to draw.")
    return sentences


def _about_dots(dots: Dots) -> list[str]:
    sentences = []
    if dots.sampled:
        sentences.append(f"{MAX_DOTS:,} random rows are shown.")
    if dots.lacking:
        sentences.append(f"Left out: {rows_text(dots.lacking)} lacking a value.")
    if dots.weighted:
        sentences.append("A larger dot counts for more.")
    return sentences
