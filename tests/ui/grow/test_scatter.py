"""The rows' scatter on Grow, read as it is drawn and checked against the table with pandas."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core.tree import regions
from explorer.render.style import ACCENT
from tests.helpers import csv, sample
from tests.ui.driver import App


def rows_view(content=None, **query):
    app = App(**query)
    return (app.upload(content) if content else app).set("Show", "Rows")


def extent(chart, mark):
    """Left, right, bottom and top, by the axes."""
    across = sorted(chart.value("x", pixel) for pixel in (mark.x, mark.x2))
    up = sorted(chart.value("y", pixel) for pixel in (mark.y, mark.y2)) if chart.labels("y") else []
    return (*across, *up)


def tinted(chart):
    return chart.marks("rect", opacity=0.2)


def hatching(chart):
    return [line for line in chart.marks("rule") if line.x != line.x2 and line.y != line.y2]


def holds(region, x, y):
    return region.x - 0.01 <= x <= region.x2 + 0.01 and region.y - 0.01 <= y <= region.y2 + 0.01


def legend(app):
    return {one["name"]: (one["colour"], one["shape"]) for one in app.viewer()["legend"]["classes"]}


def test_each_row_is_a_dot_with_the_colour_and_shape_of_the_trees_legend():
    app, iris = rows_view(sample="iris"), sample("iris")
    chart = app.chart("rows")
    assert (chart.title("x"), chart.title("y")) == ("petal_length", "petal_width")
    names, dots = {look: name for name, look in legend(app).items()}, chart.marks("symbol")
    drawn = [
        (round(x, 1), round(y, 1), names[dot.colour, dot.style["shape"]])
        for dot, (x, y) in zip(dots, chart.points(dots), strict=True)
    ]
    assert sorted(drawn) == sorted(iris[["petal_length", "petal_width", "species"]].itertuples(index=False))
    assert "All 150 rows" in app.text


@pytest.mark.parametrize("step", range(4))
def test_each_step_cuts_one_more_region_tinted_by_its_commonest_class(step):
    chart = rows_view(sample="iris", step=str(step)).chart("rows")
    assert len(tinted(chart)) == step + 1
    counted = 0
    for region in tinted(chart):
        inside = pd.Series([dot.colour for dot in chart.marks("symbol") if holds(region, dot.x, dot.y)])
        assert region.colour in list(inside.mode())
        counted += len(inside)
    assert counted == 150


def test_the_selected_node_is_outlined_and_the_latest_cut_is_dashed():
    app = rows_view(sample="iris", step="3")
    for node, (left, top) in {None: (2.45, 1.75), 2: (2.45, 2.6)}.items():
        chart = (app.click_node(node) if node else app).chart("rows")
        [outline], [latest] = chart.marks("rect", stroke=ACCENT), chart.marks("rule", strokeDash=[6, 3])
        assert extent(chart, outline) == approx((left, 7.14, 0, top), abs=0.03)
        assert extent(chart, latest) == approx((4.95, 4.95, 0, 1.75), abs=0.03)
    cuts = [extent(chart, cut) for cut in chart.marks("rule", strokeWidth=1)]
    assert cuts == [approx((2.45, 2.45, 0, 2.6), abs=0.03), approx((2.45, 7.14, 1.75, 1.75), abs=0.03)]


def test_regression_is_a_step_at_the_mean_of_each_regions_rows():
    app, cars = rows_view(sample="cars").click("Grow on just this column"), sample("cars")
    chart = app.click("Next").click("Next").chart("rows")
    assert (chart.title("x"), chart.title("y")) == ("displacement", "mpg")
    steps = sorted(extent(chart, step) for step in chart.marks("rule", strokeWidth=3))
    assert len(steps) == 4
    for left, right, height, _ in steps:
        assert height == approx(cars.mpg[cars.displacement.between(left, right)].mean(), abs=0.3)
    dots, scale = sorted(chart.marks("symbol"), key=lambda dot: -dot.y), app.viewer()["legend"]["scale"]
    assert [y for _, y in chart.points(dots)] == approx(sorted(cars.mpg), abs=0.15)
    assert [dots[0].colour.upper(), dots[-1].colour.upper()] == [scale[0], scale[-1]]


def test_a_split_on_another_column_hatches_its_region_and_cuts_nothing():
    app = rows_view(sample="cars")
    assert not hatching(app.chart("rows"))
    assert "Hatched" not in app.text
    chart = app.click("Next").chart("rows")
    left, _ = sorted(tinted(chart), key=lambda region: region.x)
    assert chart.value("x", left.x2) == approx(190.5, abs=1)
    assert len(hatching(chart)) > 10
    assert all(holds(left, line.x, line.y) and holds(left, line.x2, line.y2) for line in hatching(chart))
    assert "Hatched: split on horsepower" in app.text


def test_below_such_a_split_only_that_branch_rows_are_drawn():
    app, people = rows_view(sample="titanic_passengers", step="3"), sample("titanic_passengers")
    men, chart = people[people.sex == "male"], app.chart("rows")
    assert "Rows where sex = male" in app.text
    assert f"Left out: {men.age.isna().sum()} rows lacking a value." in app.text
    lanes = sorted(chart.marks("text"), key=lambda name: name.y)
    for name, (colour, _) in legend(app).items():
        dots = chart.marks("symbol", fill=colour)
        ages = sorted(chart.value("x", dot.x) for dot in dots)
        assert ages == approx(sorted(men.age[men.survived == name].dropna()), abs=0.2)
        assert {[lane.text for lane in lanes if lane.y < dot.y][-1] for dot in dots} == {name}


def test_a_branch_regions_stop_where_a_split_above_it_does():
    app, cars = rows_view(sample="cars", step="4"), sample("cars")
    chart = app.chart("rows")
    assert "Rows where displacement ≤ 190.5 and horsepower ≤ 70.5." in app.text
    assert len(chart.marks("symbol")) == len(cars.query("displacement <= 190.5 and horsepower <= 70.5"))
    assert max(chart.value("x", region.x2) for region in tinted(chart)) == approx(190.5, abs=1)


def test_a_branch_for_missing_values_draws_no_row_and_says_so():
    app = rows_view(sample="penguins").click_node(3)
    assert "Rows where flipper_length_mm is missing" in app.text
    assert "Left out: 2 rows lacking a value." in app.text
    assert not app.chart("rows").marks("symbol")


def test_guessing_does_not_give_a_waiting_nodes_attribute_away():
    app = App(sample="iris", guess="true").click("Show the answer").set("Show", "Rows")
    chart = app.chart("rows")
    assert (chart.title("x"), chart.title("y")) == ("petal_length", "sepal_length")
    assert (len(tinted(chart)), hatching(chart)) == (2, [])
    assert app.click("Next").click("Show the answer").chart("rows").title("y") == "petal_width"


def test_one_click_grows_the_one_tree_on_the_axes_and_one_undoes_it():
    app = rows_view(sample="iris", use='{"petal_width":false}', step="last")
    app.set("Across", "sepal_width").set("Up", "sepal_length").click("Grow on just these two")
    assert "from 150 rows and 2 columns" in app.text
    assert "from 150 rows and 2 columns" in app.share().text
    assert (app.chart("rows").title("x"), hatching(app.chart("rows"))) == ("sepal_width", [])
    assert "and 1 column" in app.set("Up", "(the target)").click("Grow on just this column").text
    assert "from 150 rows and 3 columns" in app.click("Bring the other columns back").text
    assert app.session.work.table.used == {"petal_width": False}
    assert "Bring the other columns back" not in [button.label for button in app.at.button]


def test_choosing_the_other_axis_swaps_them():
    chart = rows_view(sample="iris").set("Across", "petal_width").chart("rows")
    assert (chart.title("x"), chart.title("y")) == ("petal_width", "petal_length")


def test_a_table_with_no_number_has_no_switch_and_keeps_its_curve():
    app = rows_view(sample="iris").set("Data set", "Play tennis")
    assert "Show" not in [group.label for group in app.at.button_group]
    assert app.chart("curve").marks("line")


@pytest.mark.parametrize("across", ["a.b", "constructor"])
def test_any_name_can_be_an_axis(across):
    chart = rows_view(csv(f"{across},z,y / 1.5,1.5,a / 2.5,9.5,a / 6.5,2.5,b / 7.5,8.5,b")).chart("rows")
    assert (chart.title("x"), chart.title("y")) == (across, "z")
    assert chart.value("x", min(region.x2 for region in tinted(chart))) == approx(4.5, abs=0.02)


def test_a_dots_area_follows_its_count():
    app = App().upload(csv("x,n,y / 1.5,2,a / 2.5,8,a / 6.5,4,b / 7.5,2,b"))
    app.session.change_table(count="n")
    dots = sorted(app.run().set("Show", "Rows").chart("rows").marks("symbol"), key=lambda dot: dot.x)
    assert [dot.style["size"] / dots[0].style["size"] for dot in dots] == approx([1, 4, 2, 1])
    assert "A larger dot counts for more." in app.text


def test_a_large_tree_is_drawn_in_part_and_says_so(monkeypatch):
    monkeypatch.setattr(regions, "MAX_CUTS", 20)
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((1500, 2)).round(4), columns=["a", "b"])
    content = frame.assign(y=random.choice(["no", "yes"], 1500)).to_csv(index=False).encode()
    app = rows_view(content)
    app.session.choose_size("full")  # Noise opens pruned to one leaf.
    app.run()
    chart, tree = app.chart("rows"), app.session.grown().tree
    assert len(chart.marks("symbol")) == 1000
    assert 20 < len(tinted(chart)) <= 21 + tree.depth < tree.leaves
    assert hatching(chart)
    assert len(chart.marks("rule", strokeDash=[6, 3])) == 1
    assert "too many cuts to draw" in app.text
    assert "1,000 random rows are shown." in app.text
