"""The worked solution, as its reader sees it."""

import html
import re

import numpy as np
import pandas as pd

from explorer.core import Split, grow
from explorer.render.exports.solution import to_solution
from explorer.render.style import Style
from tests.helpers import AWKWARD, sample, table


def solve(frame, target, algorithm="id3", notation=None, **options):
    tree = grow(frame, target, algorithm, **options)
    return to_solution(tree, frame, Style.of(tree, **notation or {}), algorithm.upper())


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", re.sub("</t[dh]>", " ", markup))).split())


def every(tag, page):
    return [words(inside) for inside in re.findall(rf"<{tag}>(.*?)</{tag}>", page, re.S)]


def data_tables(page):
    """Each as a list of rows, the heading first."""
    return [
        [every("t[dh]", row) for row in re.findall("<tr>(.*?)</tr>", part, re.S)]
        for part in re.findall(r'<table class="data">(.*?)</table>', page, re.S)
    ]


def outline(page):
    """(depth, text) for each line."""
    depth, lines = 0, []
    for tag, inside in re.findall(r"<(/?ul|li)>((?:(?!</?(?:ul|li)>).)*)", page.split('"outline">')[1], re.S):
        depth += {"ul": 1, "/ul": -1, "li": 0}[tag]
        if tag == "li":
            lines.append((depth, words(inside)))
    return lines


def test_tennis_is_worked_as_in_the_book():
    frame = sample("tennis")
    page = solve(frame, "play")
    assert every("h1", page) == ["ID3 tree for play: worked solution"]
    assert every("p", page)[0] == (
        "Grown on 14 rows. Information gain, in bits. A tie between attributes goes to the first column. "
        "A tied vote goes to the class that appears first in the data."
    )
    rows = [[str(number), *row] for number, row in enumerate(frame.to_numpy().tolist(), 1)]
    assert data_tables(page) == [[["Row", *frame.columns], *rows]]
    assert every("h2", page) == [
        "The data",
        "Step 1: the root",
        "Step 2: outlook = sunny",
        "Step 3: outlook = rainy",
        "The tree: 5 leaves, depth 2",
    ]
    gains = "outlook 0.247 temp 0.029 humidity 0.152 windy 0.048 temp 0.571 humidity 0.971 windy 0.020"
    gains += " temp 0.020 humidity 0.020 windy 0.971"
    assert every("h3", page) == [
        f"{name}: gain {gain} bits" for name, gain in re.findall(r"(\w+) (\S+)", gains)
    ]
    assert re.findall(r"H\(node\) = .*? = (\S+) bits", words(page)) == ["0.940", "0.971", "0.971"]
    assert "outlook has the highest gain, 0.247 bits, so the 14 rows split three ways." in every("p", page)
    assert every("li", page) == [
        "outlook = overcast. This leaf is pure: all 4 rows are yes.",
        "outlook = sunny → humidity = high. This leaf is pure: all 3 rows are no.",
        "outlook = sunny → humidity = normal. This leaf is pure: all 2 rows are yes.",
        "outlook = rainy → windy = false. This leaf is pure: all 3 rows are yes.",
        "outlook = rainy → windy = true. This leaf is pure: all 2 rows are no.",
    ]
    assert "not worked" not in page
    assert "are listed" not in page


def test_the_courses_conventions_are_followed():
    page = solve(sample("tennis"), "play", notation={"base": np.e, "decimals": 2}, attribute_ties="last")
    assert "Information gain, in nats. A tie between attributes goes to the last column." in words(page)
    assert every("h3", page)[0] == "outlook: gain 0.17 nats"


def test_an_attribute_that_c45_rules_out_is_given_no_ratio():
    headings = every("h3", solve(sample("tennis_numeric"), "play", "c45"))[:4]
    assert [heading.split(": ")[1] for heading in headings] == [
        "gain ratio 0.156",
        "ruled out",
        "ruled out",
        "gain ratio 0.049",
    ]


def test_an_empty_branch_a_forced_split_and_a_lone_leaf():
    frame = table("a,b,y / p,u,n / p,u,n / p,v,y / q,w,y / q,u,y / q,u,y / q,u,y")
    assert "No row has b = w, so that empty branch answers n." in every("li", solve(frame, "y"))
    page = solve(sample("tennis_numeric"), "play", splits={(): Split("humidity", 72.5)})
    assert every("h3", page)[4] == "humidity: gain 0.015 bits"
    page = solve(table("a,y / p,1.5 / p,4"), "y")
    assert every("h2", page)[1:] == ["Step 1: the root", "The tree: 1 leaf, depth 0"]
    assert "tied vote" not in page


def test_a_wide_table_is_listed_in_parts_that_each_end_with_the_target():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({f"a long column name {n}": random.choice(["p", "q"], 250) for n in range(25)})
    frame.insert(3, "y", frame["a long column name 24"] + "!")
    page = solve(frame, "y")
    parts = data_tables(page)
    assert len(parts) > 1
    names = [name for part in parts for name in part[0][1:-1]]
    assert names == [f"a long column name {n}" for n in [*range(18), 24]]
    for header, *rows in parts:
        assert header[-1] == "y"
        assert [row[1:] for row in rows] == frame[header[1:]][:200].to_numpy().tolist()
    assert "200 of 250 rows and 20 of 26 columns are listed." in every("p", page)
    assert "15 lower attributes not worked here." in every("p", page)
    assert len(every("h3", page)) == 10


def test_a_wide_tree_is_an_outline():
    rows = [(f"v{n}", "u", "yes") for n in range(30)] + [("last", "u", "no")] * 2 + [("last", "w", "yes")]
    page = solve(pd.DataFrame([*rows, ("v0", "z", "yes")], columns=["a", "b", "y"]), "y")
    assert "<svg" not in page
    assert outline(page) == [
        (0, "a = v0 → yes (2 yes)"),
        *((0, f"a = v{n} → yes (1 yes)") for n in range(1, 30)),
        (0, "a = last (1 yes and 2 no)"),
        (1, "b = u → no (2 no)"),
        (1, "b = w → yes (1 yes)"),
        (1, "b = z → no (no rows)"),
    ]


def test_an_outline_counts_the_leaves_that_it_leaves_out():
    chain = pd.DataFrame({"x": range(100), "y": ["a", "b"] * 50})
    fan = pd.DataFrame({"x": [f"v{n}" for n in range(400)], "y": ["a", "b"] * 200})
    for frame in (chain, fan):  # Each row gets a leaf to itself.
        lines = " ".join(line for _, line in outline(solve(frame, "y")))
        [left_out] = re.findall(r"(\d+) leaves not listed", lines)
        assert lines.count("→") + int(left_out) == len(frame)
    assert "69 more splits not worked here." in every("p", solve(chain, "y"))


def test_awkward_text_stays_text_in_the_table_and_the_outline():
    frame = pd.DataFrame({"<u>a</u>": AWKWARD, "<i>y": AWKWARD[::-1]})
    page = solve(frame, "<i>y")
    assert [row[1:] for row in data_tables(page)[0]] == [list(frame), *frame.to_numpy().tolist()]
    assert outline(page)[0][1].startswith("<u>a</u> = <u>x</u> → 50%_")
    assert "<u>" not in page
