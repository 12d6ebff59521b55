"""An explanation as a notebook shows it."""

import html
import re

import pandas as pd
import pytest

from explorer.core import PRESETS, grow
from tests.helpers import AWKWARD, random_table, sample


def words(explanation):
    without_style = re.sub(r"(?s)<style>.*</style>", "", explanation._repr_html_())
    return html.unescape(re.sub(r"<[^>]+>", "", without_style))


def test_it_shows_quinlans_figures_with_the_winner_open():
    explanation = grow(sample("tennis"), "play").explain()
    assert "Gain = 0.940 − 0.694 = 0.247 bits" in words(explanation)
    assert re.findall(r"<details( open)?><summary>(.*?)<", explanation._repr_html_()) == [
        (" open", "outlook: gain 0.247 bits"),
        ("", "humidity: gain 0.152 bits"),
        ("", "windy: gain 0.048 bits"),
        ("", "temp: gain 0.029 bits"),
    ]


def test_another_criterion_has_its_own_formula():
    text = words(grow(sample("tennis"), "play").explain().under("gini"))
    assert "Gini(node) = 1 − (5/14)² − (9/14)² = 0.459" in text
    assert "bits" not in text


@pytest.mark.parametrize("name", [*AWKWARD, "<script>a()</script>", "</style><img src=x>"])
def test_users_text_stays_text_and_nothing_is_fetched(name):
    tree = grow(pd.DataFrame({name: [name, "other"], "y": [name, "no"]}), "y")
    assert f"At {name} = {name}" in words(tree.explain(1))
    for node in range(tree.nodes):
        shown = tree.explain(node)._repr_html_()
        tags = set(re.findall(r"</?(\w+)", shown)) - {"table", "thead", "tbody", "tr", "th", "td"}
        assert tags <= {"div", "style", "p", "b", "span", "details", "summary"}
        assert not re.search(r"url\(|@import|https?:", shown)


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("seed", range(6))
def test_every_node_lists_every_attribute(algorithm, seed):
    tree = grow(random_table(seed, classes=seed % 3, rows=20), "y", algorithm)
    for node in range(tree.nodes):
        assert tree.explain(node)._repr_html_().count("<details") == len(tree.columns)


def test_a_wide_table_lists_only_the_highest_scores():
    frame = pd.DataFrame({f"c{number}": [0, 1] for number in range(25)}).assign(y=["a", "b"])
    assert "Not listed: 5 attributes" in words(grow(frame, "y").explain())
