"""A tree as plain Graphviz. Ids are made up, and users' text goes only into escaped labels."""

from explorer.core import Branch, Node, Tree
from explorer.core.tree.outline import answer_text
from explorer.render.names import short
from explorer.render.style import ACCENT, Style, leaves_text, listed, plural, rows_text

from .top_levels import top_levels

MAX_DOT_NODES = 20_000

_HEADER = """digraph tree {
graph [ordering=out];
node [shape=box, style="rounded,filled", fillcolor=white, color="#8A90A0", fontname="Arial"];
edge [color="#8A90A0", arrowhead=none, fontname="Arial"];"""


def to_dot(tree: Tree, style: Style) -> str:
    opened = top_levels(tree, MAX_DOT_NODES, MAX_DOT_NODES)
    lines = [_HEADER, _node(tree.root, style, folded=False)]
    for node, children in opened.items():
        hidden = len(node.children) - len(children)
        branches = (
            [Branch(child.condition, child) for child in children]
            if hidden
            else node.branches(style.empty_branches)
        )
        for place, (condition, child) in enumerate(branches):
            name = f"n{child.index}" if child else f"n{node.index}_{place}"
            if child:
                lines.append(_node(child, style, folded=not child.is_leaf and child not in opened))
            else:
                lines.append(f"{name} [style=dashed, label={_label(answer_text(node), 'no rows')}];")
            lines.append(f"n{node.index} -> {name} [label={_label(condition.label(style.wording(120)))}];")
        if hidden:
            more = _label(plural(hidden, "more branch", "more branches"))
            lines += [
                f"n{node.index}_more [style=dashed, label={more}];",
                f"n{node.index} -> n{node.index}_more;",
            ]
    return "\n".join([*lines, "}\n"])


def _node(node: Node, style: Style, folded: bool) -> str:
    lines = [
        style.class_name(answer_text(node), 60)
        if node.is_leaf
        else f"{style.attribute(node.attribute, 60)}?",
        f"{rows_text(node.rows)}, {style.symbol} {style.figure(node.impurity)}",
        f"mean {answer_text(node)}" if node.tree.regression else listed(style.counts(node.counts)),
    ]
    if folded:
        lines.append(f"+ {leaves_text(node.leaves)}")
    colour = ACCENT if node.tree.regression else style.colour(node.label)
    fill = f', fillcolor="{colour}38", color="{colour}"' if node.is_leaf else ""
    return f"n{node.index} [label={_label(*lines)}{fill}];"


def _label(*lines: str) -> str:
    """Graphviz reads both backslash codes and HTML entities in a quoted label."""
    escaped = (
        short(line, 160).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines
    )
    return '"' + "\\n".join(escaped) + '"'
