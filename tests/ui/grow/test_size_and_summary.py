"""An own table's first tree, the Summary tab, and the arithmetic of a pruned leaf."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier

from explorer.core import Reason, Split, grow
from explorer.render.style import Style
from tests.benchmarks.tables import churn_table, make_table
from tests.helpers import AWKWARD, REFERENCE, csv, sample
from tests.ui.driver import App
from tests.ui.test.test_one_tree import leaves_in
from tests.ui.test.test_scores_and_pruning import upper_limit

CHURN = churn_table(1500).drop(columns="customer")
CUT_BACK = r"Pruned to (\d+) leaves: its test (?:accuracy|AUC) is (\S+), against (\S+) with all (\S+) leaves"


def uploaded(frame, **query):
    return App(**query).upload(frame.to_csv(index=False).encode())


def size(app):
    return next(buttons for buttons in app.at.button_group if buttons.label == "Size")


def choose_size(app, label):
    size(app).set_value(label)
    return app.run()


def leaves_downloaded(app):
    return leaves_in(json.loads(app.unfold("download").download("JSON")))


def rules(app):
    return [line.strip() for line in app.text.splitlines() if line.startswith(("If ", "Always "))]


def select(app, node):
    app.session.move(app.session.stepper().reveal(node))
    return app.run()


def pruned_leaves(app, reason=Reason.PRUNED):
    tree = app.session.grown().tree
    return [node for node in map(tree.node, range(tree.nodes)) if node.reason == reason]


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_a_noisy_table_opens_at_its_best_size_with_both_scores(algorithm):
    app = uploaded(CHURN, algorithm=algorithm)
    leaves, best, full, full_leaves = re.search(CUT_BACK, app.text).groups()
    assert size(app).value == "Pruned by cross-validation"
    assert app.sentence.startswith(f"The tree is finished, with {leaves} leaves")
    assert int(leaves) == leaves_downloaded(app) == grow(CHURN, "churn", algorithm, penalty="cv").leaves
    assert float(best[:-1]) > float(full[:-1]) + 2
    assert app.click("See the summary").metrics[0] == best
    assert app.show("test", "Score").metrics[0] == best

    choose_size(app.show("grow"), "Full")
    assert "Pruned to" not in app.text
    assert int(full_leaves) == leaves_downloaded(app) == grow(CHURN, "churn", algorithm).leaves
    assert app.show("test", "Score").metrics[0] == full


def test_a_small_tables_scores_are_cross_validated():
    app = uploaded(CHURN[:600])
    best = re.search(CUT_BACK, app.text)[2]
    assert "Each of 600 rows was tested once" in app.click("See the summary").text
    assert app.show("test", "Score").set("Test on", "Cross-validation").metrics[0] == best


def test_c45_at_its_best_size_is_the_tree_that_grow_gives():
    app = choose_size(uploaded(CHURN, algorithm="c45"), "Pruned by cross-validation")
    assert leaves_downloaded(app) == grow(CHURN, "churn", "c45", penalty="cv").leaves
    assert leaves_downloaded(choose_size(app, "As C4.5 prunes")) == grow(CHURN, "churn", "c45").leaves


def test_small_exercises_clean_tables_and_samples_stay_full():
    clean = CHURN.assign(churn=np.where((CHURN.tenure < 20) & (CHURN.internet != "No"), "Yes", "No"))
    for app, frame in [
        (uploaded(CHURN[:199]), CHURN[:199]),
        (uploaded(clean), clean),
        (App(sample="diabetes", target="progression"), sample("diabetes")),
    ]:
        assert (size(app).value, app.frame["step"]) == ("Full", 1)
        assert leaves_downloaded(app) == grow(frame, frame.columns[-1]).leaves


def test_a_table_of_noise_says_that_no_split_helps():
    noise = CHURN.assign(churn=np.random.default_rng(0).permutation(CHURN.churn.tolist()))
    assert "Pruned to one leaf, as no split clearly helps" in uploaded(noise).text


def test_a_penalty_typed_in_prevails_until_a_size_is_chosen():
    app = uploaded(CHURN).unfold("settings").set("Pruning penalty", 0.002)
    assert size(app).value is None
    assert leaves_downloaded(app) == grow(CHURN, "churn", penalty=0.002).leaves
    assert leaves_downloaded(choose_size(app, "Full")) == grow(CHURN, "churn").leaves


def test_a_link_carries_the_size_of_a_sample():
    app = choose_size(App(sample="cars", target="mpg"), "Pruned by cross-validation")
    assert "its test error (RMSE) is" in app.text
    assert leaves_downloaded(app.share()) == grow(sample("cars"), "mpg", penalty="cv").leaves


def test_an_own_split_outlasts_the_choice_of_size():
    app = uploaded(CHURN)
    app.session.split_by_hand((), Split("movies"))
    assert app.run().sentence.startswith("You chose movies")
    assert size(app).value == "Pruned by cross-validation"
    assert "the score may flatter them" in app.show("grow", "Summary").text


@pytest.mark.skipif(not (REFERENCE / "data" / "adult.csv").exists(), reason="Needs the reference data.")
def test_adult_gives_an_answer_with_no_setting_touched():
    app = App().upload((REFERENCE / "data" / "adult.csv").read_bytes()).click("See the summary")
    assert int(re.search(CUT_BACK, app.text)[1]) < 100
    accuracy, baseline = map(float, re.search(r"Accuracy is (\S+)%, against (\S+)%", app.text).groups())
    assert 81 < accuracy < 86  # The data set's own notes give 84% to 86% for trees on all its rows.
    assert baseline == approx(76.2, abs=0.1)
    assert re.search(
        r"importance\nrelationship +\S+ (education|capital-gain) ", app.set("Importance", "By impurity").text
    )


def test_the_summary_of_tennis_is_the_books():
    app = App().show("grow", "Summary").set("Importance", "By impurity")
    assert re.search(r"humidity +36.9% windy +36.9% outlook +26.2%", app.text)  # 0.347 and 0.247 of 0.940.
    assert "At 0: temp." in app.text
    assert (
        rules(app)[0]
        == "If outlook = overcast then play = yes 4 rows (28.6% of all), 100% yes (overall 64.3%)"
    )
    assert [int(re.search(r"(\d) rows", rule)[1]) for rule in rules(app)] == [4, 3, 3, 2, 2]
    assert "Only 14 rows to test on" in app.text


def test_the_importances_shown_are_scikit_learns():
    frame = CHURN[["tenure", "monthly charges", "churn"]]
    app = uploaded(frame, algorithm="cart").unfold("settings").set("Depth limit", 3)
    text = choose_size(app, "Full").show("grow", "Summary").set("Importance", "By impurity").text
    peer = DecisionTreeClassifier(max_depth=3).fit(frame.iloc[:, :2], frame.churn)
    for name, importance in zip(frame, peer.feature_importances_, strict=False):
        assert f"{name}  {importance:.1%}" in text


def test_rules_are_ranked_by_a_classs_rate_and_lead_to_their_leaves():
    content = csv("a,count,y / p,9,u / p,1,v / q,1,u / q,3,v / r,10,u / r,6,v")
    app = App().upload(content).show("grow", "Summary")
    assert [rule[7] for rule in rules(app)] == ["r", "p", "q"]
    assert rules(app.set("Rank by", "Highest rate")) == [
        "If a = q then y = v 4 rows (13.3% of all), 75.0% v (overall 33.3%)",
        "If a = r then y = u 16 rows (53.3% of all), 37.5% v (overall 33.3%)",
        "If a = p then y = u 10 rows (33.3% of all), 10.0% v (overall 33.3%)",
    ]
    assert [rule[7] for rule in rules(app.set("Of the class", "u"))] == ["p", "r", "q"]
    assert [rule[7] for rule in rules(app.set("Rank by", "Lowest rate"))] == ["q", "r", "p"]


def test_a_rule_shows_its_leaf_even_if_the_steps_had_not_reached_it():
    app = App().show("grow", "Summary")
    place = rules(app).index(
        "If outlook = rainy and windy = true then play = no 2 rows (14.3% of all), 100% no (overall 35.7%)"
    )
    app.at.button(key=f"rule {place}").click()
    assert app.run().sentence.startswith("This leaf is pure: all 2 rows are no.")
    assert "At outlook = rainy → windy = true" in app.show("grow", "Arithmetic").text


def test_a_regressions_rules_are_ranked_by_their_means_and_more_can_be_listed():
    app = App(sample="cars", target="mpg").show("grow", "Summary").set("Rank by", "Highest mean")
    means = [float(re.search(r"then mpg = (\S+)", rule)[1]) for rule in rules(app.set("List", "30 rules"))]
    assert (len(means), means[0]) == (30, sample("cars").mpg.max())
    assert means == sorted(means, reverse=True)


def test_guess_first_keeps_the_summary_back_until_the_tree_is_finished():
    app = App(guess="true").show("grow", "Summary")
    for _ in range(2):  # At the question, and at its answer.
        assert not rules(app)
        assert "36.9%" not in app.text
        assert "appear once the tree is finished" in app.text
        if "Pick an attribute" in app.text:
            app.click("outlook")
    assert len(rules(app.click("Last"))) == 5


def test_a_noisy_table_starts_at_its_first_question_under_guess_first():
    app = uploaded(CHURN, guess="true")
    assert app.sentence.endswith("Which attribute should split it?")


def test_a_table_of_one_row_has_a_summary():
    app = App().upload(csv("a,y / p,u")).show("grow", "Summary")
    assert "One row cannot be both learned from and tested on." in app.text
    assert rules(app) == ["Always y = u 1 row (100% of all), 100% u (overall 100%)"]


def test_users_text_stays_text_in_rules_bars_and_small_trees():
    app = uploaded(pd.DataFrame({"<u>x</u>": AWKWARD[:2] * 5, "y": ["<b>", "R&D"] * 5}))
    assert rules(app.show("grow", "Summary"))[0].startswith("If <u>x</u> = <u>x</u> then y = <b> 5 rows")
    assert "<u>x</u>  +0." in app.text
    assert "<u>x</u>  100%" in app.set("Importance", "By impurity").text
    app.session.change_part("trial", method="hold_out")
    assert "<u>x</u>  30 of 30" in app.show("test", "Stability").text


def test_a_leaf_pruned_by_cost_shows_its_saving():
    app = App(penalty="0.3")
    assert app.sentence.endswith("See Arithmetic below.")
    assert "saved too little to pay α = 0.3 bits per leaf" in app.text
    assert "the root 0.94029 0 5 (0.94029 − 0) / (5 − 1) = 0.2351" in app.text
    assert "Pruned by" not in App(penalty="0.1").text


def test_every_leaf_that_c45_pruned_or_collapsed_shows_its_own_figures():
    app = choose_size(uploaded(CHURN, algorithm="c45"), "As C4.5 prunes")
    checked = 0
    for leaf in pruned_leaves(app)[:6]:
        rows, wrong, as_leaf = re.search(r"U\((\S+), (\S+)\) = (\S+) ", select(app, leaf).text).groups()
        assert (float(rows), float(wrong)) == approx((leaf.rows, leaf.errors), abs=0.01)
        assert float(as_leaf) == approx(upper_limit(leaf.rows, leaf.errors), abs=0.011) or leaf.errors < 1
        checked += 1
    assert checked > 1
    app = App(algorithm="c45").upload(csv("a,y" + " / p,u" * 4 + " / q,u / q,u / q,v"))
    assert "the root 7 1 1 Make a leaf" in app.text


@pytest.mark.parametrize(
    ("size", "expected"),
    [("full", {"C4.5"}), ("cv", {"cost"}), ("cv_error", {"cost", "C4.5"}), ("validation", {"reduced error"})],
)
def test_no_pruned_leaf_lacks_its_arithmetic(size, expected):
    app = App(algorithm="c45").upload(make_table(2500, 8, "mixed", classes=3).to_csv(index=False).encode())
    app.session.choose_size(size)
    grown = app.session.grown()
    decisions = [grown.pruned.decision_at(leaf, Style.of(grown.tree)) for leaf in pruned_leaves(app)]
    assert {re.match("Pruned by (.*?):", decision.heading)[1] for decision in decisions} == expected


def test_a_leaf_pruned_by_reduced_error_shows_the_rows_that_each_choice_gets_wrong():
    # However the rows are shuffled, both branches say u, and a third of the 9 v are kept for pruning.
    app = App().upload(csv("a,count,y / p,60,u / p,3,v / q,30,u / q,6,v")).unfold("settings")
    app.set("Size of the tree", "Reduced-error pruning")
    assert "Grown to 2 leaves on 66 rows. Reduced-error pruning on the other 33 rows left 1 leaf." in app.text
    assert "the root 33 3 3 Make a leaf" in app.text
    solution = re.sub("<[^>]+>", " ", app.unfold("download").download("Worked solution").decode())
    assert sum(map(int, re.findall(r" [pq] +(\d+) +[uv] ", solution))) == 66
