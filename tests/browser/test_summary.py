"""From a noisy upload to its answer, with the scrolling and the room that this takes."""

from tests.benchmarks.tables import churn_table
from tests.browser.harness import go_to, hold_messages, open_tab, press, sentence, upload, wait_until_idle

# An identifier, a guessed target and a reading note each add a line above the tree.
NOISY = churn_table(2000).replace({"payment": {"Mailed check": "?"}}).to_csv(index=False).encode()


def test_a_noisy_upload_fits_the_screen_and_its_rules_lead_back_to_the_tree(visit, expect):
    page = visit()
    upload(page, NOISY)
    expect(sentence(page)).to_contain_text("The tree is finished")
    wait_until_idle(page)
    assert page.locator(".st-key-notes > *").count() == 4
    for part in (".st-key-tree", ".st-key-tree_size", ".vega-bind input", "[role=tab]"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)

    press(page, "See the summary")
    expect(page.get_by_text("Feature importance")).to_be_in_viewport()
    page.locator(".st-key-rules button").first.click()
    expect(sentence(page)).to_contain_text("This leaf answers No")
    expect(sentence(page)).to_be_in_viewport()


def test_the_nine_trees_stand_three_by_three_above_their_vote(visit, expect):
    page = visit()
    go_to(page, "Test")
    open_tab(page, "Stability")
    boxes = [tree.bounding_box() for tree in page.locator(".small-trees figure").all()]
    assert [len({box[edge] for box in boxes}) for edge in "xy"] == [3, 3]
    expect(page.locator(".st-key-chart_vote svg.marks")).to_be_in_viewport(ratio=0.9)


def test_confusion_matrix_follows_threshold_during_drag(visit, expect):
    page = visit()
    upload(page, b"a,count,y\np,900,u\np,100,v\nq,700,u\nq,300,v")
    go_to(page, "Test")
    page.get_by_role("radio", name="Cross-validation").click()
    chart = page.locator(".st-key-chart_score")
    counts = chart.locator("text[text-anchor=middle][font-size='20px']")
    expect(counts).to_have_text(["1,600", "0", "400", "0"])
    wait_until_idle(page)

    hold_messages(page)  # So the server cannot be what updates the matrix.
    slider = chart.locator("input[type=range]").bounding_box()
    middle = slider["y"] + slider["height"] / 2
    page.mouse.move(slider["x"] + slider["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"] * 0.2, middle, steps=4)
    expect(counts).to_have_text(["900", "700", "100", "300"])  # The button is still down.
    expect(chart).to_contain_text("Precision 30.0% · Recall 75.0% · F1 0.429")
