"""Every figure and mark on the Entropy page, against the plain formulas."""

import json
import math
import re

import pyarrow as pa
import pytest
from pytest import approx

from tests.ui.driver import App

BASES = {
    "2": (2, "bits", "log₂"),
    "2.718281828459045": (math.e, "nats", "ln"),
    "10": (10, "hartleys", "log₁₀"),
}


def entropy(*counts, base=2):
    return sum(-count / sum(counts) * math.log(count / sum(counts), base) for count in counts if count) + 0.0


def tab(name, **query):
    return App(**query).show("entropy", name)


def halving(**query):
    return tab("Twenty questions", **{"halving.shown": "true"}, **query)


def text(app):
    return " ".join(app.text.split())


def charts(app):
    """Each chart's layers and its table of marks."""
    protos = [element.proto for element in app.at.get("vega_lite_chart")]
    return [(json.loads(p.spec)["layer"], pa.ipc.open_stream(p.data.data).read_pandas()) for p in protos]


def drawn(layers, mark, *channels):
    """The fields that each layer of this kind of mark puts on these channels."""
    return [
        tuple(layer["encoding"].get(channel, {}).get("field") for channel in channels)
        for layer in layers
        if layer["mark"]["type"] == mark
    ]


def axis_titles(layers):
    return layers[0]["encoding"]["x"]["title"], layers[0]["encoding"]["y"]["title"]


@pytest.mark.parametrize("setting", BASES)
def test_the_curve(setting):
    base, unit, log = BASES[setting]
    [(layers, marks)] = charts(tab("The curve", base=setting))
    shares = [step / 100 for step in range(101)]
    lines = drawn(layers, "line", "x", "y")
    assert [list(marks[x]) for x, _ in lines] == [approx(shares)] * 3
    assert [list(marks[y]) for _, y in lines] == [
        approx([entropy(p, 1 - p, base=base) for p in shares]),
        approx([2 * p * (1 - p) for p in shares]),
        approx([min(p, 1 - p) for p in shares]),
    ]
    assert drawn(layers, "circle", "x", "y") == lines
    assert axis_titles(layers) == ("p", f"Entropy ({unit})")

    point = marks.iloc[25]
    first, second = -0.25 * math.log(0.25, base), -0.75 * math.log(0.75, base)
    assert [(point[low], point[high]) for low, high in drawn(layers, "rule", "y", "y2")] == [
        approx((0, first)),
        approx((first, first + second)),
    ]
    assert [point[field] for (field,) in drawn(layers, "text", "text")] == [
        f"H = −0.25 {log} 0.25 − 0.75 {log} 0.75 = {first + second:.3f} {unit}",
        f"−p {log} p = {first:.3f}",
        f"−(1 − p) {log} (1 − p) = {second:.3f}",
        "Gini 0.375",
        "Error 0.250",
    ]
    rules, keys = (
        [one["mark"]["color"] for one in layers if one["mark"]["type"] == kind] for kind in ("rule", "square")
    )
    assert rules == keys


def test_each_tick_box_shows_its_own_curve():
    spec = json.loads(tab("The curve").at.get("vega_lite_chart")[0].proto.spec)
    boxes = {param["name"]: param["bind"]["name"].strip() for param in spec["params"] if "bind" in param}
    _, gini, error = (layer for layer in spec["layer"] if layer["mark"]["type"] == "line")
    shown_by = [boxes[layer["transform"][0]["filter"]["param"]] for layer in (gini, error)]
    assert shown_by == ["Gini", "Classification error"]


def test_own_counts():
    app = tab("Calculator")
    assert "yes 9 0.643 0.410 no 5 0.357 0.531 Total 14 1.000 0.940" in text(app)
    assert "H(these) = − 9/14 log₂ 9/14 − 5/14 log₂ 5/14 = 0.940 bits" in text(app)
    [(_, marks)] = charts(app)
    assert marks[marks.kind == "node"][["x", "y"]].to_numpy().tolist() == [approx([9 / 14, entropy(9, 5)])]
    assert "p = share of yes" in list(marks.caption)

    [(_, marks)] = charts(app.set("Counts", "red red blue green"))
    assert "Total 4 1.000 1.500" in text(app)
    terms = marks[marks.kind == "term"]
    assert (list(terms.x), list(terms.y)) == (approx([0.5, 0.25, 0.25]), approx([0.5, 0.5, 0.5]))


def test_numbers_as_labels_in_nats():
    app = tab("Calculator", base="2.718281828459045").set("Counts", "1 0 1 1")
    assert f"= {entropy(1, 1, 1, base=math.e):.3f} nats" in text(app)
    app.at.checkbox[0].check()
    assert f"= {entropy(3, 1, base=math.e):.3f} nats" in text(app.run())


@pytest.mark.parametrize("typed", ["1,000 500", "9yes 5no", "0,25", "25% 50%"])
def test_ambiguous_counts_get_a_question_and_no_figure(typed):
    app = tab("Calculator").set("Counts", typed)
    assert "?" in text(app)
    assert "H(these)" not in text(app)
    assert not charts(app)


def test_a_full_stop_is_not_a_label():
    assert "= 0.940 bits" in text(tab("Calculator").set("Counts", "9 5."))


def test_a_split():
    app = tab("Calculator").click("Example split")
    assert "H(before) = − 9/14 log₂ 9/14 − 5/14 log₂ 5/14 = 0.940 bits" in text(app)
    assert "Branch yes no Rows H (bits) sunny 2 3 5 − 2/5 log₂ 2/5 − 3/5 log₂ 3/5 = 0.971" in text(app)
    assert "H(after) = 5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971 = 0.694" in text(app)
    assert "Gain = 0.940 − 0.694 = 0.247 bits" in text(app)
    [(_, marks)] = charts(app)
    gap = marks[marks.kind == "gap"].iloc[0]
    assert (gap.x, gap.y, gap.y2) == approx((9 / 14, entropy(9, 5), 10 / 14 * entropy(2, 3)))
    assert sorted(marks[marks.kind == "branch"].x) == approx([0.4, 0.6, 1])
    assert "gain 0.247" in list(marks.text)


@pytest.mark.parametrize(
    ("typed", "last_branch"),
    [
        ("2 Yes, 3 No\n4 yes, 0 no\n3 yes, 2 no", "branch 3"),
        ("sunny: yes yes no no no\novercast: yes yes yes yes\nrainy: yes yes yes no no", "rainy"),
        ("2 3\n0 0\n4 0\n3 2", "branch 4"),
    ],
)
def test_the_outlook_split_however_it_is_typed(typed, last_branch):
    shown = text(tab("Calculator").set("Counts", typed))
    assert "Gain = 0.940 − 0.694 = 0.247 bits" in shown
    assert f"{last_branch} 3 2 5 −" in shown


@pytest.mark.parametrize(
    ("measure", "node", "split"),
    [
        ("Gini", "Gini(these) = 1 − (9/14)² − (5/14)² = 0.459", "Gain = 0.459 − 0.343 = 0.116"),
        ("Error", "Error(these) = 1 − 9/14 = 0.357", "Gain = 0.357 − 0.286 = 0.071"),
        ("Gain ratio", "Only a split has a gain ratio.", "Gain ratio = 0.247/1.577 = 0.156"),
    ],
)
def test_tennis_by_each_measure(measure, node, split):
    app = tab("Calculator").set("Measure", measure)
    assert node in text(app)
    assert split in text(app.click("Example split"))


def test_there_are_three_tabs_and_the_first_says_what_p_is():
    app = tab("The curve")
    assert [one.label for one in app.at.main.tabs] == ["The curve", "Calculator", "Twenty questions"]
    assert "p is the share that is yes" in text(app)


def test_bare_counts_beside_named_ones_get_a_question():
    shown = text(tab("Calculator").set("Counts", "2 3\n4 yes, 0 no"))
    assert "Which classes do the bare counts belong to?" in shown
    assert "Gain" not in shown


def ask(app, k):
    app.widget("Is it bigger").set_value(k)
    return text(app.click("Ask"))


@pytest.mark.parametrize("setting", ["2", "10"])
def test_a_game_of_twenty_questions(setting, monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: 30)
    base, unit, _ = BASES[setting]
    app = tab("Twenty questions", base=setting)
    assert f"from 1 to 100: 100 candidates, {math.log(100, base):.3f} {unit} left to find." in text(app)

    rows = f"Question Answer Expected gain Numbers left {unit.capitalize()} left"
    for k, answer, sizes, low, high in [
        (25, "yes", (25, 75), 26, 100),
        (30, "no", (5, 70), 26, 30),
        (90, "no", (5, 0), 26, 30),
    ]:
        shown, left = ask(app, k), high - low + 1
        rows += f" > {k}? {answer} {entropy(*sizes, base=base):.3f} {left} {math.log(left, base):.3f}"
        assert f"{answer.capitalize()}. It is from {low} to {high}: {left} candidates" in shown
        assert rows in shown

    [(layers, marks)] = charts(app)
    [(x, y, colour)] = drawn(layers, "bar", "x", "y", "color")
    assert axis_titles(layers) == ("Is it bigger than k?", f"Expected gain ({unit})")
    gains = [entropy(size, 5 - size, base=base) for size in (1, 2, 3, 4)]
    assert (list(marks[x]), list(marks[y])) == ([26, 27, 28, 29], approx(gains))
    assert layers[0]["encoding"]["y"]["scale"]["domain"] == approx([0, math.log(2, base)])
    assert list(marks[layers[0]["encoding"]["tooltip"][1]["field"]]) == [f"{g:.3f} {unit}" for g in gains]
    grey, purple = "#8A90A0", "#7C62E3"
    assert list(marks[colour]) == [grey, purple, purple, grey]

    assert "It is 30! You took 4 questions. Halving never takes more than 7." in ask(app, 29)
    assert not charts(app)
    assert "from 1 to 100" in text(app.click("New game"))
    assert "Question" not in text(app)
    assert "from 1 to 64: 64 candidates" in text(app.set("Numbers, n", 64))


def questions_asked(size, next_question):
    """How many questions each secret takes."""
    lengths = []
    for secret in range(1, size + 1):
        low, high, asked = 1, size, 0
        while low < high:
            k, asked = next_question(low, high), asked + 1
            low, high = (k + 1, high) if secret > k else (low, k)
        lengths.append(asked)
    return lengths


def test_halving_against_creeping():
    app = halving().set("Compare up to", 30).set("Creep up by", 4)
    strategies = {
        "Halving": lambda low, high: (low + high) // 2,
        "Creeping up by 4": lambda low, high: low + 3 if high - low > 3 else low,
    }
    layers, marks = charts(app)[1]
    [(x, y, series)] = drawn(layers, "line", "x", "y", "color")
    assert axis_titles(layers) == ("How many numbers, n", "Average questions")
    assert "Questions On average At most" in text(app)
    for name, strategy in strategies.items():
        lengths = questions_asked(30, strategy)
        assert f"{name.split()[0]} {sum(lengths) / 30:.1f} {max(lengths)}" in text(app)
        line = marks[marks[series] == name]
        assert list(line[x]) == list(range(2, 31))
        assert list(line[y]) == approx([sum(questions_asked(n, strategy)) / n for n in range(2, 31)])


@pytest.mark.parametrize(("setting", "cells", "secret"), [("2", 10, 3), ("10", 8, 6)])
def test_where_to_cut_a_row_of_cells(setting, cells, secret):
    def left(secret, cut):
        row = [place == secret for place in range(cells)]
        parts = (row[:cut], row[cut:])
        return sum(len(p) / cells * entropy(p.count(True), p.count(False), base=int(setting)) for p in parts)

    own = [left(secret, cut) for cut in range(cells)]
    average = [sum(left(other, cut) for other in range(cells)) / cells for cut in range(cells)]
    app = halving(base=setting).set("Cells, n", cells).set("Index of the secret", secret)
    layers, marks = charts(app)[2]
    assert axis_titles(layers) == ("Cut before index i", f"Entropy left ({BASES[setting][1]})")
    [(x, y, series)] = drawn(layers, "line", "x", "y", "color")
    for name, expected in {f"Secret at {secret}": own, "Average over all secrets": average}.items():
        line = marks[marks[series] == name]
        assert (list(line[x]), list(line[y])) == (list(range(cells)), approx(expected))
    assert app.at.dataframe[0].value.to_dict("list") == {
        "Cut i": list(range(cells)),
        "This secret": [f"{figure:.3f}" for figure in own],
        "Average over all secrets": [f"{figure:.3f}" for figure in average],
    }
    assert re.findall(r"i = (\d+)", text(app)) == [str(own.index(min(own))), str(cells // 2)]
