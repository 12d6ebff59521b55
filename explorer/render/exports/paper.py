"""Fit a table and a tree onto A4 or US Letter, with no text too small to read."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from explorer.core import Node, Tree, spell
from explorer.core.tree.outline import answer_text
from explorer.render.markup import TEMPLATES
from explorer.render.names import short
from explorer.render.picture.fitting import Pane
from explorer.render.picture.lettering import CAPTION
from explorer.render.picture.painter import Painter
from explorer.render.style import Style, listed, plural, rows_text

from .top_levels import TopLevels, top_levels

# The room that templates/solution.html leaves, and the smallest legible text, in points.
PAGE_WIDTH, PICTURE_HEIGHT, SMALLEST_TEXT = 504, 623, 8
LINE_LETTERS, CELL_PADDING, ROW_NUMBER_LETTERS = 100, 2, 7  # A line of the table, in letters.

MAX_OUTLINE_NODES, MAX_OUTLINE_DEPTH = 300, 20


@dataclass(frozen=True)
class TablePart:
    header: list[str]
    rows: list[tuple[str, ...]]


@dataclass(frozen=True)
class Listing:
    parts: list[TablePart]
    rows: int
    all_rows: int
    columns: int
    all_columns: int

    @property
    def is_partial(self) -> bool:
        return self.rows < self.all_rows or self.columns < self.all_columns


@dataclass(frozen=True)
class OutlineEntry:
    test: str
    contents: str = ""
    answer: str = ""  # Only at a leaf.
    leaves_left_out: int = 0
    below: list[OutlineEntry] = field(default_factory=list)


def listing(tree: Tree, frame: pd.DataFrame, max_rows: int, max_columns: int) -> Listing:
    """The top of the table, in parts as wide as the page. Each part ends with the target."""
    *others, target = sorted(frame.columns, key=lambda name: str(name) == tree.target)
    names = _listed_columns(tree, others, max_columns - 1)
    top = frame.iloc[:max_rows]
    # Each column as printed, its heading first.
    printed = {
        name: [short(str(name), among=map(str, frame.columns)), *map(_cell, top[name])]
        for name in [*names, target]
    }
    width = {name: max(map(len, texts)) + CELL_PADDING for name, texts in printed.items()}

    room = LINE_LETTERS - ROW_NUMBER_LETTERS - width[target]
    groups: list[list[str]] = [[]]
    for name in names:
        if groups[-1] and sum(width[other] for other in groups[-1]) + width[name] > room:
            groups.append([])
        groups[-1].append(name)
    parts = []
    for group in groups:
        header, *rows = zip(*(printed[name] for name in [*group, target]), strict=True)
        parts.append(TablePart(list(header), rows))
    return Listing(parts, len(top), len(frame), len(printed), frame.shape[1])


def _listed_columns(tree: Tree, names: list[str], most: int) -> list[str]:
    """In the table's order. If there are too many, those that the tree never asks about go first."""
    unused = {column.name for column in tree.columns} - set(tree.attributes)
    kept = set(sorted(names, key=lambda name: str(name) in unused)[:most])
    return [name for name in names if name in kept]


def _cell(value: Any) -> str:
    return "" if pd.isna(value) else short(spell(value))


def legible_picture(tree: Tree, style: Style) -> str | None:
    """The whole tree as SVG, unless fitting it to the page would make its text too small."""
    pixels = CAPTION.size / SMALLEST_TEXT  # To a point, at the smallest size that is legible.
    painter = Painter(tree, style, Pane(int(PAGE_WIDTH * pixels), int(PICTURE_HEIGHT * pixels)), strip=False)
    view = painter.view_of(tree.root)
    if not view.plan.is_whole:
        return None
    drawing = painter.drawing(view, lambda node: False)
    return TEMPLATES.get_template("printed_tree.svg").render(size=painter.size(view), drawing=drawing)


def outline(tree: Tree, style: Style) -> list[OutlineEntry]:
    """The root's branches, each with those below it, for the top levels of the tree."""
    if tree.root.is_leaf:
        return []
    return _entries(tree.root, style, top_levels(tree, MAX_OUTLINE_NODES, MAX_OUTLINE_NODES // 2))


def _entries(node: Node, style: Style, opened: TopLevels) -> list[OutlineEntry]:
    entries = []
    for child in opened[node]:
        test, contents = child.condition.text(style.wording()), _contents(child, style)
        if child.is_leaf:
            entries.append(OutlineEntry(test, contents, answer=style.class_name(answer_text(child))))
        elif child in opened and child.depth < MAX_OUTLINE_DEPTH:
            entries.append(OutlineEntry(test, contents, below=_entries(child, style, opened)))
        else:
            entries.append(OutlineEntry(test, contents, leaves_left_out=child.leaves))

    if rest := node.children[len(opened[node]) :]:
        more = plural(len(rest), "more branch", "more branches")
        entries.append(OutlineEntry(f"{more}:", leaves_left_out=sum(child.leaves for child in rest)))
    elif style.empty_branches:
        answer = style.class_name(answer_text(node))
        empty = [condition for condition, child in node.branches() if child is None]
        entries += [OutlineEntry(condition.text(style.wording()), "no rows", answer) for condition in empty]
    return entries


def _contents(node: Node, style: Style) -> str:
    return rows_text(node.rows) if node.tree.regression else listed(style.counts(node.counts))
