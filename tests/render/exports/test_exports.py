import json
import re
import xml.etree.ElementTree as ET
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pygraphviz
import pytest
from pytest import approx

from explorer.core import PRESETS, grow
from explorer.render import to_svg
from explorer.render.exports import listings as exports
from explorer.render.exports import python_code, solution
from explorer.render.exports.dot import to_dot
from explorer.render.style import Style
from tests.helpers import AWKWARD, random_table, sample, table


def exported(tree):
    module = {}
    exec(python_code.to_python(tree), module)
    return module["predict"]


def svg_texts(svg):
    return [text.text.strip() for text in ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def drawn_by_graphviz(tree):
    return pygraphviz.AGraph(string=to_dot(tree, Style.of(tree))).draw(format="svg", prog="dot")


def awkward_table():
    return pd.DataFrame({AWKWARD[0]: AWKWARD * 2, AWKWARD[1]: AWKWARD[::-1] * 2})


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("seed", range(15))
def test_exported_python_predicts_what_the_tree_predicts(algorithm, seed):
    frame = random_table(seed, classes=0 if seed % 5 == 0 else None, missing=0.2 * (seed % 2), rows=80)
    frame.columns = [*AWKWARD[seed : seed + frame.shape[1] - 1], "y"]
    votes = ["first", "alphabetical", "parent"][seed % 3]
    tree = grow(frame, "y", algorithm, prune=False, vote_ties=votes)
    probes = [frame]
    for name, cells in frame.iloc[:, :-1].items():
        thresholds = tree.splits.threshold[tree.splits.column == tree.data.column_index(name)]
        odd = [np.nan, *(thresholds[np.isfinite(thresholds)] if cells.dtype == float else ["unseen"])]
        probes += [frame[:20].assign(**{name: value}) for value in odd]
    rows, predict = pd.concat(probes), exported(tree)
    assert [predict(row) for row in rows.to_dict("records")] == approx(list(tree.predict(rows)))


@pytest.mark.parametrize("algorithm", PRESETS)
def test_awkward_labels_stay_text_in_every_export(algorithm):
    frame = awkward_table()
    tree = grow(frame, AWKWARD[1], algorithm, prune=False)
    style = Style.of(tree)
    assert [exported(tree)(row) for row in frame.to_dict("records")] == list(frame[AWKWARD[1]])
    assert json.loads(exports.to_json(tree)) == tree.to_dict()
    assert set(AWKWARD) <= set(svg_texts(drawn_by_graphviz(tree)))
    assert all(f"= {label}  [" in exports.to_rules(tree, style) for label in AWKWARD)

    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(solution.to_solution(tree, frame, style, "ID3"))
    assert not tags & {"img", "script", "a", "link", "u"}


def test_unprintable_and_huge_labels_draw():
    frame = pd.DataFrame(
        {"\x00\n": ["", " ", "\x1b[0m\ufffe", "x" * 50_000, "\ud800"], "y": ["", "a", "b", "c", "\\"]},
        dtype=object,
    )
    tree = grow(frame, "y")
    assert max(map(len, svg_texts(to_svg(tree)) + svg_texts(drawn_by_graphviz(tree)))) < 130


def test_exported_python_takes_booleans_for_true_and_false():
    frame = sample("tennis")
    predict = exported(grow(frame, "play"))
    assert [predict(row) for row in frame.assign(windy=frame.windy == "true").to_dict("records")] == list(
        frame.play
    )


def test_a_threshold_is_the_same_everywhere():
    tree = grow(table("x,y / 10,lo / 20,hi"), "y")
    assert exported(tree)({"x": 15}) == "lo"
    assert "≤ 15" in svg_texts(tree._repr_svg_())
    assert exports.to_rules(tree, Style()).startswith("IF x <= 15 THEN y = lo")


def test_rules_merge_ranges_and_groups():
    tree = grow(table("x,y / 1,a / 2,b / 3,b / 4,a / 5,a / ,c"), "y")
    assert exports.to_rules(tree, Style()).splitlines() == [
        "IF x <= 1.5 THEN y = a  [1 row]",
        "IF 1.5 < x <= 3.5 THEN y = b  [2 rows]",
        "IF x > 3.5 THEN y = a  [2 rows]",
        "IF x is missing THEN y = c  [1 row]",
    ]
    tree = grow(table("k,y / p,a / q,a / r,b / s,c / ,c"), "y", "cart")
    assert sorted(exports.to_rules(tree, Style()).splitlines()) == [
        "IF (k = s or missing) THEN y = c  [2 rows]",
        "IF (k is one of p, q) THEN y = a  [2 rows]",
        "IF k = r THEN y = b  [1 row]",
    ]


def test_a_very_deep_tree_exports():
    frame = pd.DataFrame({"x": range(1100), "y": ["a", "b"] * 550})
    tree = grow(frame, "y")
    assert tree.depth > 1000
    assert exported(tree)({"x": 1099}) == "b"
    assert (
        exports.to_json(tree).count('"stopped"') == len(exports.to_rules(tree, Style()).splitlines()) == 1100
    )


def test_the_worked_solution_has_the_books_figures_and_needs_no_network():
    frame = sample("tennis")
    tree = grow(frame, "play")
    page = solution.to_solution(tree, frame, Style.of(tree, decimals=4), "ID3")
    assert all(f"<b>{figure}</b>" in page for figure in ("0.9403", "0.2467", "0.1518", "0.0481", "0.0292"))
    assert (page.count("<h2>Step"), page.count("<svg")) == (3, 1)
    assert not re.search(r"src=|href=|url\(|@import", page)


def test_exports_of_a_huge_tree_say_what_they_leave_out(monkeypatch):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"k": random.integers(0, 300, 5000).astype(str), "x": random.random(5000)})
    tree = grow(frame.assign(y=random.integers(0, 2, 5000)), "y")
    assert tree.nodes > 4000
    monkeypatch.setattr("explorer.render.exports.dot.MAX_DOT_NODES", 24)
    assert "276 more branches" in svg_texts(drawn_by_graphviz(tree))
    assert "more splits not worked" in solution.to_solution(tree, frame, Style.of(tree), "ID3")
