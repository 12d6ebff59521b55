"""Practise and For a class, with the plain oracle as the student."""

import html
import random
import re

import pytest

from explorer.render import exercise_pack
from explorer.workspace import address, practising, viewer_messages
from explorer.workspace.exercises import PackWork, PracticeWork
from tests.core import oracle
from tests.helpers import sample
from tests.ui.driver import App
from tests.workspace.any_record import any_record


def learn(tab, **query):
    app = App(**query)
    app.open_boxes["learn_tab"] = tab
    return app.show("learn")


def rows_on_show(app):
    table = next(e.proto.body for e in app.at.get("html") if "<th>Row</th>" in e.proto.body)
    header, *lines = (re.findall("<t[dh]>(.*?)</t[dh]>", line)[1:] for line in table.split("<tr>")[1:])
    cells = [[int(cell) if cell.isdigit() else html.unescape(cell) for cell in line] for line in lines]
    return [dict(zip([*header[:-1], "y"], line, strict=True)) for line in cells]


def scores(rows, criterion="entropy", binary=False):
    found = {name: oracle.best_score(rows, name, criterion, binary) for name in rows[0] if name != "y"}
    return {name: score for name, score in found.items() if score is not None}


def answer(app, figure):
    app.widget("My answer").set_value(figure)
    return app.click("Check")


def answer_rightly(app, criterion="entropy", binary=False):
    rows = rows_on_show(app)
    found = scores(rows, criterion, binary)
    if app.sentence.startswith("Which"):
        return app.click(max(found, key=found.get))
    name = re.search(r" of (\w+)", app.sentence)[1]
    return answer(app, f"{oracle.impurity(rows, criterion) if name == 'these' else found[name]:.4f}")


@pytest.mark.parametrize(
    ("query", "criterion", "binary"),
    [
        ({}, "entropy", False),
        ({"practice.numeric": "true", "practice.seed": "4"}, "entropy", False),
        ({"practice.method": "cart"}, "gini", True),
        ({"practice.method": "c45"}, "gain_ratio", False),
    ],
)
def test_a_whole_run(query, criterion, binary):
    app = learn("Practise", **query)
    for _ in range(9):
        if not app.sentence.startswith("The tree is yours"):
            assert "Right" in answer_rightly(app, criterion, binary).text
    assert "You got everything right first time." in app.sentence
    assert app.frame["waiting"] == []
    assert f" {oracle.impurity(rows_on_show(app), criterion):.3f}</text>" in str(app.viewer())
    first = rows_on_show(app)
    assert rows_on_show(app.click("Try another table")) != first
    assert "Question 1." in app.text


def test_slips_are_named_and_only_right_answers_move_on():
    app = learn("Practise")
    rows = rows_on_show(app)
    assert "Gini, not its entropy" in answer(app, f"{oracle.impurity(rows, 'gini'):.3f}").text
    assert "Question 1." in answer(app, "no idea").text
    assert f"= {oracle.impurity(rows, 'entropy'):.3f} bits" in app.click("Show me").text
    for score in scores(rows).values():
        assert re.search(rf"Gain = .* {score:.3f} bits", app.click("Show me").text)
        assert not re.search("loses to|has the highest", app.text)
    worst = min(scores(rows), key=scores(rows).get)
    assert f"Not {worst}" in app.click(worst).text
    assert app.sentence == "Which attribute splits this node?"
    assert app.session.work.practice == PracticeWork(done=4, slips=2, shown=4)


def test_neither_the_picture_nor_the_address_tells():
    app = learn("Practise")
    names = list(scores(rows_on_show(app)))
    assert not [name for name in names if re.search(rf"\b{name}\b", str(app.viewer()))]
    entropy = f"{oracle.impurity(rows_on_show(app), 'entropy'):.3f}"
    assert f"H {entropy}" not in str(app.viewer())
    assert f"{entropy} bits" not in str(app.viewer())
    for _ in range(5):
        answer_rightly(app)
    assert [name for name in names if re.search(rf"\b{name}\b", str(app.viewer()))]
    query = address.query(app.session)
    assert re.findall(r"practice[^&]*", query) == ["practice.done=5"]
    assert rows_on_show(learn("Practise", **{"practice.done": "5"})) == rows_on_show(app)


def test_a_click_opens_a_folded_node_but_never_one_still_to_be_found():
    def nodes_after_clicking_the_last(done):
        app = learn("Practise", **{"practice.size": "large", "practice.done": done})
        viewer_messages.set_pane(app.session, "practice_tree", [300, 260])
        last = practising.Practice(app.session).tree.nodes - 1
        assert str(last) not in app.run().picture()
        click = {"subject": "", "serial": 1, "from": "{}", "moves": [{"how": "select", "node": last}]}
        practising.follow_click(app.session, "practice_tree", click)
        return str(last), set(app.run().picture())

    last, shown = nodes_after_clicking_the_last("99")
    assert last in shown
    assert nodes_after_clicking_the_last("0")[1] == {"0"}


def test_an_option_starts_again():
    app = answer_rightly(learn("Practise")).set("Size", "14 rows, 4 attributes")
    assert app.sentence == "What is the entropy of these 14 rows?"
    assert "Right" not in app.text


@pytest.mark.parametrize("seed", range(6))
def test_any_record_can_be_shown(seed):
    app, chance = learn("Practise"), random.Random(seed)
    practice = any_record(PracticeWork, chance, done=chance.randint(0, 12), opened=chance.randint(0, 9))
    app.session.change(practice=practice, pack=any_record(PackWork, chance))
    assert re.match("What is|Which|The tree is yours", app.run().sentence)
    app.open_boxes["learn_tab"] = "For a class"
    assert app.run().widget("Students").value == app.session.work.pack.students


def test_the_download_is_the_pack_that_python_gives():
    app = (
        learn("For a class", base="10", decimals="4").set("Students", 3).set("Seed", 8).set("Grow by", "CART")
    )
    expected = exercise_pack(3, 8, algorithm="cart", base=10, decimals=4)
    assert app.download("Download the pack") == expected
    assert "ready, with 3 exercises" in app.text
    assert "ready, with" not in app.set("Seed", 9).text


def test_seed_typed_just_before_the_click_gives_the_downloaded_pack():
    app = learn("For a class").set("Students", 1).set("Seed", 8)
    app.download("Download the pack")
    app.widget("Seed").set_value(9)
    assert app.download("Download the pack") == exercise_pack(1, 9)


def test_default_seed_is_random_and_a_typed_one_is_unchanged():
    first, second = learn("For a class"), learn("For a class")
    seed = first.widget("Seed").value
    assert seed == first.run().widget("Seed").value != second.widget("Seed").value
    assert first.set("Seed", 1).run().widget("Seed").value == 1
    assert exercise_pack(1) != exercise_pack(1)


def from_the_open_table(students, **query):
    app = learn("For a class", **query)
    app.session.change_part("pack", source="table", students=students, seed=1, is_seeded=True)
    return app.run()


def test_the_open_table_as_the_source():
    app = from_the_open_table(3)
    app.download("Download the pack")
    assert ("other rows of Play tennis" in app.text, "Whoever" in app.text) == (True, False)
    app = from_the_open_table(3, sample="xor").click("Download the pack (ZIP)")
    assert "This table has 4 rows without gaps, which is too few" in app.text
    assert app.get_component_data("downloads") == []


def test_a_table_whose_target_would_be_misguessed_is_named():
    table = sample("tennis").rename(columns={"humidity": "class", "play": "sex"})
    table = table[["class", "outlook", "temp", "windy", "sex"]]
    app = from_the_open_table(2)
    app.upload(table.to_csv(index=False).encode()).set("Target", "sex")
    app.download("Download the pack")
    assert "table-02.csv here must choose sex as the target" in app.text
