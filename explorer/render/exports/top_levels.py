"""The bounded top of a huge tree, for exports that cannot hold all of it."""

from explorer.core import Node, Tree

TopLevels = dict[Node, list[Node]]  # Each open node, and the children listed under it.


def top_levels(tree: Tree, most_nodes: int, most_siblings: int) -> TopLevels:
    opened, listed = TopLevels(), [tree.root]
    for node in listed:
        if node.is_leaf:
            continue
        children = node.children[:most_siblings]
        if opened and len(listed) + len(children) > most_nodes:
            break
        opened[node] = children
        listed += children
    return opened
