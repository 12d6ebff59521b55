"""Outside core, code knows a tree only by its plain facts and its Nodes."""

import ast
import re

import pytest

from explorer.core import grow
from tests.helpers import ROOT, sample

PLAIN_FACTS = {
    *("root", "node", "node_at", "node_of_step", "step_count", "target", "classes", "columns", "column"),
    *("attributes", "regression", "settings", "leaves", "nodes", "depth", "verdicts"),
    *("predict", "predict_proba", "importances", "explain", "to_dict"),
}
# Harmless on a Node or on something else, so these count only where the object is plainly a tree.
SHARED_NAMES = {
    *("summary", "splits", "parent", "branch", "is_leaf", "cost", "cost_removed", "shares", "find", "cut"),
}
TREE_EXPRESSION = re.compile(r"(^|[._])(tree|greedy|path\.unpruned|verdicts\.grown)$")

OUTSIDE_CORE = [
    path for path in ROOT.glob("explorer/*/**/*.py") if ROOT / "explorer/core" not in path.parents
]


@pytest.fixture(scope="module")
def internals():
    """Found on a real tree, so that a new array is guarded from the start."""
    return {name for name in dir(grow(sample("tennis"), "play")) if not name.startswith("_")} - PLAIN_FACTS


def reads_of_internals(source, internals):
    reads = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr in internals:
            on_a_tree = TREE_EXPRESSION.search(ast.unparse(node.value))
            if on_a_tree or node.attr not in SHARED_NAMES:
                reads.append(ast.unparse(node))
    return reads


def test_nothing_outside_core_reads_a_trees_arrays(internals):
    assert len(OUTSIDE_CORE) > 50
    reads = {
        str(path): reads_of_internals(path.read_text(encoding="utf-8"), internals) for path in OUTSIDE_CORE
    }
    assert {path: found for path, found in reads.items() if found} == {}


@pytest.mark.parametrize(
    "source", ["tree.is_leaf[0]", "scene.tree.summary", "other.data.columns", "len(path.unpruned.steps)"]
)
def test_the_check_sees_a_read(source, internals):
    assert len(reads_of_internals(source, internals)) == 1


def test_the_check_allows_a_nodes_own_facts(internals):
    assert reads_of_internals("tree.root.is_leaf, node.cost, explanation.summary", internals) == []
