"""Node, the kinds of split and their conditions, against Quinlan's tennis tree and the plain oracle."""

from collections import Counter

import pytest
from pytest import approx

from explorer.core import BranchPerValue, KnownOrMissing, Reason, Split, Threshold, TwoGroups, Wording, grow
from explorer.core.tree.outline import depth_first
from tests.core import oracle
from tests.helpers import random_table, sample, table


@pytest.fixture(scope="module")
def tennis():
    return grow(sample("tennis"), "play")


def texts(node, empty=True):
    return [branch.condition.text() for branch in node.branches(empty)]


def path_conditions(node):
    return [condition for _, condition in node.way]


def test_the_tennis_root(tennis):
    root = tennis.root
    assert (root.is_root, root.parent, root.depth, root.path, root.step) == (True, None, 0, (), 0)
    assert dict(zip(tennis.classes, root.counts, strict=True)) == {"yes": 9, "no": 5}
    assert (root.rows, root.errors, root.answer, root.leaves) == (14, 5, "yes", 5)
    assert (root.attribute, root.reason) == ("outlook", Reason.BEST)
    assert [root.impurity, root.cost, root.cost_removed] == approx([0.940, 0.940, 0.247], abs=5e-4)
    with pytest.raises(ValueError, match="No branch leads to the root"):
        _ = root.condition


def test_a_tennis_leaf(tennis):
    path = (("outlook", "rainy"), ("windy", "true"))
    leaf = tennis.node_at(path)
    assert (leaf.path, leaf.depth, leaf.rows, leaf.answer, leaf.reason) == (path, 2, 2, "no", Reason.PURE)
    assert (leaf.is_leaf, leaf.split, leaf.children, leaf.branches()) == (True, None, [], [])
    assert (leaf.leaves, leaf.cost_removed) == (1, 0)
    assert [node.rows for node in leaf.lineage] == [14, 5, 2]
    assert leaf.parent.cost == approx(5 / 14 * 0.971, abs=5e-4)
    assert leaf.parent == tennis.node_of_step(2)
    assert leaf.parent.explain().best.attribute == "windy"


def test_a_path_is_followed_as_far_as_the_tree_goes(tennis):
    assert tennis.node_at((("outlook", "overcast"), ("windy", "true"))).path == (("outlook", "overcast"),)
    assert tennis.node_at((("windy", "true"),)).is_root


def test_a_walk_reads_as_the_book_prints_the_tree(tennis):
    assert [(depth, str(condition)) for depth, condition, _, _ in depth_first(tennis)] == [
        (0, "outlook = sunny"),
        (1, "humidity = high"),
        (1, "humidity = normal"),
        (0, "outlook = overcast"),
        (0, "outlook = rainy"),
        (1, "windy = false"),
        (1, "windy = true"),
    ]


def test_a_branch_per_value_lists_empty_and_missing_branches():
    frame = table("a,b,y / p,r,u / p,s,v / p,,w / q,t,u")
    node = grow(frame, "y", splits={(): Split("a")}).root.children[0]
    assert isinstance(node.split, BranchPerValue)
    assert texts(node) == ["b = r", "b = s", "b = t", "b is missing"]
    assert texts(node, empty=False) == ["b = r", "b = s", "b is missing"]
    assert node.branches()[2].node is None
    assert (node.child_for_missing.path[-1], node.child_for_missing.answer) == (("b", None), "w")
    assert node.leading_classes == ["u", "v", "w"]


def test_two_groups():
    root = grow(sample("tennis"), "play", "cart").root
    assert isinstance(root.split, TwoGroups)
    assert root.split.groups == (("sunny", "rainy"), ("overcast",))
    assert texts(root) == ["outlook is one of sunny, rainy", "outlook = overcast"]
    assert [child.path for child in root.children] == [(("outlook", "left"),), (("outlook", "right"),)]
    assert root.child_for_missing.rows == 10  # None was missing in training, so it is the larger side.


def test_the_books_humidity_threshold():
    sunny = grow(sample("tennis_numeric"), "play", "c45").node_at([("outlook", "sunny")])
    assert isinstance(sunny.split, Threshold)
    assert (sunny.split.value, sunny.split.text) == (75, "75")
    assert texts(sunny) == ["humidity <= 75", "humidity > 75"]
    assert (sunny.divides_missing_rows, sunny.child_for_missing) == (True, None)


def test_known_or_missing():
    root = grow(table("x,y / 1,u / 2,u / ,v"), "y", "cart").root
    assert isinstance(root.split, KnownOrMissing)
    assert texts(root) == ["x is known", "x is missing"]
    assert [child.condition.label() for child in root.children] == ["(known)", "(missing)"]


def test_a_regression_node_answers_with_its_mean():
    root = grow(table("x,y / 1,1.5 / 2,2.5 / ,2 / 3,10"), "y", "cart").root
    assert texts(root) == ["x <= 2.5 or missing", "x > 2.5"]
    assert [node.answer for node in (root, *root.children)] == approx([4, 2, 10])
    assert root.leading_classes == []


def test_two_thresholds_on_one_column_become_a_range():
    tree = grow(table("x,y / 1,u / 2,u / 3,v / 4,u"), "y")
    [between] = path_conditions(tree.node_at([("x", "right"), ("x", "left")]))
    assert between.text() == "2.5 < x <= 3.5"
    wording = Wording(at_most="≤", attribute=str.upper, threshold=lambda column, value: f"{value:.2f}")
    assert between.text(wording) == "2.50 < X ≤ 3.50"


def test_narrowing_keeps_the_tighter_bound_and_lets_missing_pass_only_if_both_do():
    root = grow(table("x,y / 1,u / ,u / 2,v / 3,w / 4,w / 5,w"), "y", "cart").root
    wide, (low, high) = root.children[0].condition, (child.condition for child in root.children[0].children)
    assert wide.text() == "x <= 2.5 or missing"
    assert wide.narrowed(low).text() == "x <= 1.5 or missing"
    assert wide.narrowed(high).text() == "1.5 < x <= 2.5"


def passes(condition, cell):
    if cell is None:
        return condition.or_missing or not condition.known
    if not condition.known:
        return False
    if condition.values:
        return cell in condition.values
    is_above = condition.above is None or cell > condition.above
    return is_above and (condition.up_to is None or cell <= condition.up_to)


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize("seed", range(25))
def test_a_nodes_merged_conditions_pick_out_the_rows_that_it_holds(algorithm, seed):
    frame = random_table(seed)
    tree, records = grow(frame, "y", algorithm), oracle.records(frame)
    for index, (_, routed) in enumerate(oracle.route(tree.to_dict(), records)):
        node = tree.node(index)
        conditions = path_conditions(node)
        rows = [row for row in records if all(passes(test, row[test.column.name]) for test in conditions)]
        assert rows == routed
        assert len(conditions) == len({attribute for attribute, _ in node.path})

        counts = Counter(row["y"] for row in rows)
        leading = [name for name in tree.classes if counts[name] == max(counts.values())]
        assert node.counts.tolist() == [counts[name] for name in tree.classes]
        assert (node.leading_classes, node.answer) == (leading, leading[0])
        assert node.errors == len(rows) - max(counts.values())
        assert node.impurity == approx(oracle.impurity(rows, tree.settings.criterion), abs=1e-12)
        assert tree.node_at(node.path) == node
