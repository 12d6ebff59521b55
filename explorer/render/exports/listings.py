"""A whole tree as JSON and as if-then rules."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from explorer.core import Node, Tree, Wording
from explorer.core.bounds import joined
from explorer.core.tree.conditions import Condition, format_value
from explorer.core.tree.nested import NodeFields, branch_fields, check_listing
from explorer.core.tree.outline import answer_text, depth_first, weight_text
from explorer.render.style import Style, rows_text


def to_json(tree: Tree) -> str:
    """One node to a line. Written without recursion, as a tree can be deeper than json.dumps allows."""
    check_listing(tree)
    return joined(_json_pieces(tree))


def _json_pieces(tree: Tree) -> Iterator[str]:
    fields, encode = NodeFields(tree), json.JSONEncoder(ensure_ascii=False).encode

    def opening(own: dict[str, Any]) -> str:
        return encode(own)[:-1] + ', "branches": ['

    if tree.root.is_leaf:
        yield encode(fields.of(tree.root)) + "\n"
        return
    yield opening(fields.of(tree.root))
    last_depth = -1
    for depth, test, parent, child in depth_first(tree):
        if depth <= last_depth:
            yield "]}}" * (last_depth - depth) + ","
        last_depth = depth
        own = fields.of_empty_branch(parent) if child is None else fields.of(child)
        yield f'\n{" " * min(depth + 1, 40)}{encode(branch_fields(test))[:-1]}, "node": '
        yield encode(own) + "}" if child is None or child.is_leaf else opening(own)
    yield "]}}" * last_depth + "]}\n"


def _clause(condition: Condition, wording: Wording) -> str:
    """In brackets if AND might seem to bind to only part of it."""
    text = condition.text(wording)
    return f"({text})" if condition.or_missing or len(condition.values) > 1 else text


def to_rules(tree: Tree, style: Style) -> str:
    """One rule for each leaf, with the tests on each column merged into one."""
    check_listing(tree, style.empty_branches)
    return joined(" ".join(rule.splitlines()) + "\n" for rule in _rules(tree, style))


def _rules(tree: Tree, style: Style) -> Iterator[str]:
    if tree.root.is_leaf:
        yield f"ALWAYS {_conclusion(tree.root)}"
    digits = lru_cache(format_value)  # Each threshold is met again on the branches just below it.
    every_digit = Wording(threshold=digits)
    trail: list[dict[str, tuple[Condition, str]]] = [{}]  # At each depth down to the present branch.
    for depth, test, parent, child in depth_first(tree, style.empty_branches):
        name = test.column.name
        allowed = trail[depth][name][0].narrowed(test) if name in trail[depth] else test
        trail[depth + 1 :] = [trail[depth] | {name: (allowed, _clause(allowed, every_digit))}]
        if child is None or child.is_leaf:
            tests = " AND ".join(text for _, text in trail[-1].values())
            conclusion = _conclusion(child) if child else f"{tree.target} = {answer_text(parent)}  [no rows]"
            yield f"IF {tests} THEN {conclusion}"


def _conclusion(leaf: Node) -> str:
    target, answer, rows = leaf.tree.target, answer_text(leaf), rows_text(leaf.rows)
    if leaf.tree.regression or leaf.errors < 1e-9:
        return f"{target} = {answer}  [{rows}]"
    return f"{target} = {answer}  [{rows}, {weight_text(leaf.errors)} wrong]"
