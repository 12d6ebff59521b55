"""Ribbons, dots, bars, histograms and scatters, against the rows as the plain oracle routes them."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import grow
from explorer.render.picture.colours import SHADE_COLOURS
from explorer.render.picture.fitting import Pane
from explorer.render.picture.frames import Frame, viewer_data
from explorer.render.picture.painter import Painter
from explorer.render.style import PALETTE, Style
from tests.core import oracle
from tests.helpers import sample, table
from tests.picture import read_picture, with_class

CASES = [
    ("tennis", "id3"),
    ("contact_lenses", "cart"),
    ("penguins", "id3"),
    ("penguins", "cart"),
    ("titanic_passengers", "id3"),
]


def drawn(frame, algorithm="id3", pane=(640, 500), **options):
    """The picture of the finished tree, and the rows at each node by its id."""
    frame = frame.rename(columns={frame.columns[-1]: "y"})
    tree = grow(frame, "y", algorithm, **options)
    painter = Painter(tree, Style.of(tree), Pane(*pane))
    routed = oracle.route(tree.to_dict(), [row | {"line": n} for n, row in enumerate(oracle.records(frame))])
    picture = read_picture(painter.drawing(painter.view_of(tree.root)))
    return picture, {str(index): pair for index, pair in enumerate(routed)}


def by_colour(rows, everyone):
    classes = sorted({row["y"] for row in everyone})
    return Counter(PALETTE[classes.index(row["y"])] for row in rows)


def size(mark, name):
    return float(mark.get(name))


@pytest.mark.parametrize(("name", "algorithm"), CASES)
def test_each_stripe_is_as_wide_as_its_rows(name, algorithm):
    picture, routed = drawn(sample(name), algorithm)
    everyone = routed["0"][1]
    leaving_the_root = [
        width for node in picture.values() if node.parent == "0" for _, width, _ in node.stripes
    ]
    per_row = sum(leaving_the_root) / len(everyone)
    assert sum(leaving_the_root) > 40
    for index in picture.keys() - {"0"}:
        expected = {colour: rows * per_row for colour, rows in by_colour(routed[index][1], everyone).items()}
        assert {colour: top for colour, top, _ in picture[index].stripes} == approx(expected, abs=0.04)
        assert {colour: end for colour, _, end in picture[index].stripes} == approx(expected, abs=0.04)


@pytest.mark.parametrize(("name", "algorithm"), CASES[:2])
def test_a_small_table_has_a_dot_for_each_row_in_its_classs_colour_and_shape(name, algorithm):
    picture, routed = drawn(sample(name), algorithm)
    shapes = set()
    for index, node in picture.items():
        rows, dots = routed[index][1], node.marks("dots")
        assert sorted(int(dot.get("data-row")) for dot in dots) == [row["line"] for row in rows]
        assert Counter(dot.get("fill") for dot in dots) == by_colour(rows, routed["0"][1])
        assert len({dot.get("transform") for dot in dots}) == len(dots)
        shapes |= {(dot.get("fill"), dot.get("d")) for dot in dots}
    assert (
        len(shapes) == len({shape for _, shape in shapes}) == len(by_colour(routed["0"][1], routed["0"][1]))
    )


def test_a_fraction_of_a_row_is_a_smaller_dot():
    tree = grow(table("a,y" + " / p,u" * 6 + " / q,v" * 2 + " / ,u"), "y", "c45")
    painter = Painter(tree, Style.of(tree), Pane(640, 500))
    dots = read_picture(painter.drawing(painter.view_of(tree.root)))["2"].marks("dots")
    areas = [float(re.search(r"scale\((.*)\)", dot.get("transform"))[1]) ** 2 for dot in dots]
    assert sorted(areas) == approx([0.25, 1, 1])


@pytest.mark.parametrize(("name", "algorithm"), CASES[2:])
def test_class_bars_and_histograms_hold_the_nodes_rows(name, algorithm):
    picture, routed = drawn(sample(name), algorithm)
    everyone, histograms = routed["0"][1], 0
    for index, node in picture.items():
        split, rows = routed[index]
        if bar := node.marks("bar"):
            whole = sum(size(block, "width") for block in bar)
            shares = {colour: count / len(rows) for colour, count in by_colour(rows, everyone).items()}
            assert {block.get("fill"): size(block, "width") / whole for block in bar} == approx(
                shares, abs=1e-3
            )
            continue
        *blocks, cut = node.marks("histogram")
        known = [row for row in rows if row[split["attribute"]] is not None]
        per_row, line = (
            sum(size(b, "height") for b in blocks) / len(known),
            float(cut.get("d")[1:].split()[0]),
        )
        for left in (True, False):
            heights = Counter()
            for block in (block for block in blocks if (size(block, "x") < line) == left):
                heights[block.get("fill")] += size(block, "height") / per_row
            side = [row for row in known if (row[split["attribute"]] <= split["threshold"]) == left]
            assert dict(heights) == approx(dict(by_colour(side, everyone)), abs=0.5)
        histograms += 1
    assert histograms >= 2


def test_a_histograms_bins_lie_where_their_values_do():
    frame = pd.DataFrame({"x": [0.5] * 40 + [5.5] * 10 + [10.5] * 20, "y": ["a"] * 50 + ["b"] * 20})
    *blocks, cut = drawn(frame)[0]["0"].marks("histogram")
    places = [size(block, "x") for block in blocks]
    assert [size(block, "height") / size(blocks[0], "height") for block in blocks] == approx(
        [1, 0.25, 0.5], abs=0.01
    )
    assert (places[1] - places[0]) / (places[2] - places[0]) == approx(0.5)
    assert places[1] < float(cut.get("d")[1:].split()[0]) < places[2]


def test_a_scatter_plots_the_target_against_the_attribute_on_a_colour_scale():
    x = np.arange(100.0)
    picture, _ = drawn(pd.DataFrame({"x": x, "y": np.where(x < 25, 0.5, 9.5) + x / 100}), max_depth=1)
    *paths, cut = picture["0"].marks("scatter")
    points = sorted(
        (float(across), float(down), SHADE_COLOURS.index(path.get("stroke")))
        for path in paths
        for across, down in re.findall(r"M([\d.]+) ([\d.]+)", path.get("d"))
    )
    across, down, shades = np.transpose(points)
    assert np.diff(across) == approx(np.ptp(across) / 99, abs=0.11)
    assert across[24] < float(cut.get("d")[1:].split()[0]) < across[25]
    assert down[:25].min() > down[25:].max() + 15  # Higher values are higher up.
    assert (shades[0], shades[-1]) == (0, len(SHADE_COLOURS) - 1)
    (low, left, _), (high, right, _) = (picture[index].stripes[0] for index in "12")
    assert (SHADE_COLOURS.index(low), SHADE_COLOURS.index(high) > 14, right / left) == (
        0,
        True,
        approx(3, 0.01),
    )
    assert size(picture["1"].marks("mean")[1], "x") < size(picture["2"].marks("mean")[1], "x")


def test_a_split_with_many_values_shows_its_largest_branches_and_counts_the_rest():
    rows = [(f"v{n}", "ab"[n % 2]) for n in range(40) for _ in range(n + 1)]
    picture, _ = drawn(pd.DataFrame(rows, columns=["k", "y"]))
    *shown, more = (node for node in picture.values() if node.parent)
    assert [node.label for node in shown] == [f"v{n}" for n in range(40 - len(shown), 40)]
    assert len(shown) >= 6
    rest = sum(range(1, 41 - len(shown)))
    assert (more.title, more.caption) == (f"{40 - len(shown)} more", f"{rest} rows")
    assert sum(top for _, top, _ in more.stripes) / shown[-1].stripes[0][1] == approx(rest / 40, 0.01)


def test_a_zero_or_one_column_reads_as_equals():
    picture, _ = drawn(table("flag,y / 0,a / 0,a / 1,b"))
    assert (picture["1"].label, picture["2"].label) == ("= 0", "= 1")
    assert picture["1"].about.startswith("flag = 0: 2 rows")


def test_the_most_telling_split_is_opened_first():
    # Both children split, but only one can be open in so narrow a pane. That of "b" removes more.
    rows = [("a", f"value {n % 2}", "uv"[n == 0]) for n in range(40)]
    rows += [("b", f"value {n % 2}", "wx"[n % 2]) for n in range(40)]
    picture, _ = drawn(pd.DataFrame(rows, columns=["one", "two", "y"]), pane=(240, 400))
    assert (picture["1"].title, picture["2"].title) == ("u", "two?")
    assert "2 leaves folded" in picture["1"].about
    assert len(with_class(picture["1"].face, "stack")) == 2


def test_the_strip_gives_each_node_its_share_of_the_rows():
    frame = sample("titanic_passengers").rename(columns={"survived": "y"})
    tree = grow(frame, "y", "cart")
    painter, routed = (
        Painter(tree, Style.of(tree), Pane(640, 500)),
        oracle.route(tree.to_dict(), oracle.records(frame)),
    )
    cells = {cell.node: cell for cell in painter.strip}
    assert len(cells) > 200
    for index, cell in cells.items():
        node, rows = routed[index]
        assert cell.width == approx(len(rows) / 1309, abs=1e-4)
        assert cell.colour == PALETTE[node["prediction"] == "yes"]
    assert (cells[1].left, cells[2].left, cells[4].depth) == (0, approx(466 / 1309, abs=1e-4), 2)

    deep = tree.node(max(cells))
    data = viewer_data([Frame("", painter, painter.view_of(deep))])
    view = data["parts"][data["frames"][""]["view"]]
    top = cells[int(next(iter(read_picture(view["svg"]))))]
    assert view["span"][:3] == approx([top.left, top.width, top.depth], abs=1e-4)


def test_a_group_names_fewer_values_whole_rather_than_all_cut_short():
    values = ["Not-in-family", "Own-child", "Unmarried", "Other-relative"]
    frame = pd.DataFrame({"k": [*values, "Wife"], "y": list("aaaab")})
    label = drawn(frame, "cart")[0]["1"].label.replace("- ", "-")
    named, more = re.fullmatch(r"(.*) and (\d) more", label).groups()
    assert named.split(", ") == values[: 4 - int(more)]
