"""Every node of every tree can be brought into a view that fits its pane."""

import xml.etree.ElementTree as ET
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from explorer.core import grow
from explorer.render.picture.fitting import Pane
from explorer.render.picture.painter import STRIP_HEIGHT, Painter
from explorer.render.style import Style
from tests.helpers import AWKWARD, sample, table
from tests.picture import read_picture, with_class, words_in


def awkward_table(seed):
    """Long names, many values, many classes and gaps."""
    random = np.random.default_rng(seed)
    rows = int(random.choice([40, 60, 400]))
    names = [
        *AWKWARD,
        *(f"Wide {'WM' * n} name {n}" for n in range(1, 30)),
        "顧客の満足度についての長い質問" * 3,
    ]
    frame = pd.DataFrame({"number": random.normal(size=rows) * 10.0 ** random.integers(-8, 12)})
    for name in random.choice(names, 4, replace=False):
        frame[name] = random.choice(random.choice(names, random.choice([2, 5, 45]), replace=False), rows)
    frame = frame.mask(random.random(frame.shape) < 0.1)
    classes = random.choice(names, random.choice([2, 15]), replace=False)
    return frame.assign(y=random.choice(classes, rows) if seed % 4 else random.normal(size=rows) * 1e6)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("pane", [Pane(320, 400), Pane(640, 480), Pane(1300, 700)])
def test_each_node_has_a_view_that_holds_it_and_fits(seed, pane):
    tree = grow(awkward_table(seed), "y", ["id3", "cart", "c45"][seed % 3], prune=False)
    painter = Painter(tree, Style.of(tree), pane)
    for index in np.unique(np.linspace(0, tree.nodes - 1, 12).astype(int)):
        node = tree.node(index)
        view = painter.view_of(node)
        width, height = painter.size(view)
        assert width <= pane.width + 0.01
        assert height <= pane.height - (STRIP_HEIGHT if painter.strip else 0) + 0.01
        picture = read_picture(painter.drawing(view))
        assert node.is_leaf or any(drawn.parent == str(index) for drawn in picture.values())
        assert str(index) in picture
        for (one, (x, y)), (other, (other_x, other_y)) in combinations(view.layout.places.items(), 2):
            assert y != other_y or abs(x - other_x) >= (one.room + other.room) / 2


def crumbs(tree, node, pane):
    painter = Painter(tree, Style.of(tree), pane)
    return with_class(ET.fromstring(painter.drawing(painter.view_of(node)).strip()), "crumb")


def test_the_trail_gives_the_whole_way_with_ranges_merged():
    tree = grow(sample("titanic_passengers"), "survived")
    way = [("sex", "male"), ("age", "right"), ("ticket_class", "3rd"), ("age", "left")]
    top = tree.node_at(tuple(way))
    trail = crumbs(tree, next(child for child in top.children if not child.is_leaf), Pane(640, 420))
    words = ["All rows", "sex = male", "ticket_class = 3rd", f"9.5 < age ≤ {top.parent.split.value:g}"]
    assert list(map(words_in, trail)) == words
    assert [int(crumb.get("data-node")) for crumb in trail] == [0, 2, top.parent.index, top.index]


def test_a_trail_too_long_for_the_pane_still_describes_every_test():
    frame = pd.DataFrame(np.eye(30, dtype=int)).add_prefix("a rather long question ").assign(y=[*"ab" * 15])
    tree = grow(frame, "y")
    trail = crumbs(tree, tree.node(tree.nodes - 1), Pane(320, 400))
    assert "more tests" in words_in(trail[1])
    assert " ".join(crumb.get("data-about") for crumb in trail).count("question") >= tree.depth - 2


def test_a_very_deep_chain_draws_only_its_end():
    tree = grow(pd.DataFrame({"x": range(1500), "y": ["a", "b"] * 750}), "y")
    painter = Painter(tree, Style.of(tree), Pane(640, 500))
    drawing = painter.drawing(painter.view_of(tree.node(tree.nodes - 1)))
    assert len(read_picture(drawing)) < 10
    assert "1495.5" in drawing or "1496.5" in drawing


@pytest.mark.parametrize("rows", [4, 100])
def test_a_secret_node_looks_the_same_whatever_it_will_split_on(rows):
    by_number = "n,a very long attribute name,y" + " / 1,p,u / 2,p,v / 3,p,u / 3,p,u" * rows
    by_category = "n,a very long attribute name,y" + " / 1,p,u / 1,q,v / 1,r,u / 1,s,u" * rows
    drawings = set()
    for text in (by_number, by_category):
        tree = grow(table(text), "y")
        painter = Painter(tree, Style.of(tree), Pane(640, 500), is_secret=lambda node: True)
        drawings.add((painter.drawing(painter.view_of(tree.root)), len(painter.strip)))
    assert len(drawings) == 1
