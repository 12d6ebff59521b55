"""What a visitor did stays done."""

import io
import re
from pathlib import Path

import pandas as pd
import pytest

from tests.browser.harness import (
    choose,
    go_to,
    hold_messages,
    open_tab,
    press,
    release_messages,
    sentence,
    upload,
    wait_until_idle,
)
from tests.helpers import SAMPLES

ROW_HEIGHT = 35


def downloaded_table(page):
    with page.expect_download(timeout=20_000) as download:
        page.get_by_role("button", name="Download CSV").click()
    return pd.read_csv(io.BytesIO(Path(download.value.path()).read_bytes()))


def cell(page, row, across):
    box = page.locator("[data-testid=stDataFrame]").first.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + ROW_HEIGHT * (row + 1.5)


def type_in_cell(page, row, text):
    page.mouse.click(*cell(page, row + 2, 0.3), delay=80)  # A click on the selected cell would open it early.
    wait_until_idle(page)
    page.mouse.dblclick(*cell(page, row, 0.85), delay=80)
    page.locator("#portal textarea").select_text()
    page.keyboard.type(text)
    wait_until_idle(page)


def edit_cell(page, row, text):
    type_in_cell(page, row, text)
    page.keyboard.press("Enter")
    wait_until_idle(page)


def test_a_pruned_upload_keeps_its_target_and_size_on_every_page(visit, expect):
    page = visit()
    upload(page, (SAMPLES / "penguins.csv").read_bytes())
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("mine.csv")
    choose(page, "Target", "sex")
    go_to(page, "Test")
    open_tab(page, "Overfit and prune")
    page.get_by_role("slider", name="Tree size").press("Home")
    wait_until_idle(page)
    page.get_by_role("slider", name="Tree size").press("ArrowRight")
    expect(page.get_by_text("3 leaves, depth 2.")).to_be_visible()
    page.get_by_role("button", name="See it on Grow").click()
    expect(sentence(page)).to_contain_text("finished, with 3 leaves")
    go_to(page, "Test")
    expect(page.get_by_text("3 leaves, depth 2.")).to_be_visible()
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("mine.csv")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("sex")


def test_edits_on_the_last_page_land_on_the_rows_in_view(visit, expect):
    page = visit("data")
    upload(page, b"n,y\n" + b"".join(b"%d,%c\n" % (n * 3, b"ab"[n % 2]) for n in range(2500)))
    box = page.get_by_role("combobox", name="Rows shown")
    box.click()
    page.get_by_role("option", name="2,001").click()
    wait_until_idle(page)
    page.mouse.click(*cell(page, 0, 0.012), delay=80)
    page.get_by_role("button", name="Delete row").click()
    expect(page.get_by_text("2,499 rows.")).to_be_visible()
    wait_until_idle(page)
    edit_cell(page, 0, "first")
    edit_cell(page, 2, "second")
    expect(box).to_have_value(re.compile("2,001"))
    saved = downloaded_table(page).set_index("n").y
    assert saved[~saved.isin(["a", "b"])].to_dict() == {2001 * 3: "first", 2003 * 3: "second"}
    assert 2000 * 3 not in saved


def test_a_download_straight_after_typing_holds_what_was_typed(visit):
    page = visit("data")
    for row in range(4):
        type_in_cell(page, row, f"typed {row}")
        assert downloaded_table(page).play[row] == f"typed {row}"
        wait_until_idle(page)


@pytest.mark.chromium_only
@pytest.mark.parametrize("key", [None, "Enter"])
def test_download_after_an_edit_waits_for_it_on_a_busy_computer(visit, key):
    page = visit("data")
    type_in_cell(page, 0, "typed")
    # Each event blocks the page for longer than any fixed delay.
    page.evaluate("""() => ["pointerdown", "keyup"].forEach((type) => document.addEventListener(type, () => {
      for (const start = Date.now(); Date.now() - start < 700; );
    }, true))""")
    if key:
        page.keyboard.press(key)
    assert downloaded_table(page).play[0] == "typed"


@pytest.mark.parametrize("way_out", ["page", "tab", "sample"])
def test_an_edit_survives_leaving_the_editor_at_once(visit, way_out):
    page = visit("data")
    type_in_cell(page, 0, "typed")
    if way_out == "page":
        go_to(page, "Entropy")
        page.wait_for_url(re.compile("/entropy"))
        go_to(page, "Data")
    elif way_out == "tab":
        open_tab(page, "Columns")
    else:
        choose(page, "Data set", "Iris")
        wait_until_idle(page)
        choose(page, "Data set", "Play tennis")
    wait_until_idle(page)
    assert downloaded_table(page).play[0] == "typed"


def test_the_only_download_of_a_table_is_the_whole_one(visit, expect):
    page = visit("data")
    page.mouse.move(*cell(page, 1, 0.5))
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.get_by_role("button", name="Download")).to_have_count(1)
    assert list(downloaded_table(page).columns) == ["outlook", "temp", "humidity", "windy", "play"]


def test_a_typed_value_is_read_as_a_files_would_be(visit, expect):
    page = visit("test?sample=titanic_passengers&max_depth=1")
    open_tab(page, "Predict")
    box = page.locator(".st-key-row_form input")
    box.click()
    box.press_sequentially("Female")
    page.get_by_role("option", name="Add: Female").click()
    expect(sentence(page)).to_contain_text("survived = yes")
    expect(box).to_have_value("female")


@pytest.mark.parametrize("control", ["algorithm", "target", "number", "toggle"])
def test_the_arrow_keys_step_after_the_sidebar_is_used(visit, expect, control):
    page = visit("?sample=penguins&algorithm=c45")
    page.get_by_text("Settings").click()
    if control == "algorithm":
        page.get_by_role("radio", name="CART").click()
    elif control == "target":
        choose(page, "Target", "sex")
    elif control == "number":
        page.get_by_role("spinbutton", name="Depth limit").fill("5")
        page.keyboard.press("Enter")
    else:
        page.get_by_text("Prune", exact=True).click()
    wait_until_idle(page)
    for step in (2, 3):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text(f"Step {step} of")).to_be_visible()


def test_two_quick_clicks_on_next_leave_a_question(visit, expect):
    page = visit("?sample=gain_or_gini")
    page.get_by_text("Guess first").click()
    expect(page.locator("[data-testid=stSidebar]")).not_to_contain_text("ID3 picks A")
    press(page, "B")
    page.get_by_role("button", name="Next").dblclick(force=True)
    wait_until_idle(page)
    expect(sentence(page)).to_contain_text("Which attribute")


def test_a_column_called_constructor_draws(visit, expect):
    page = visit()
    upload(page, b"constructor,z,y\n1.5,1.5,a\n2.5,9.5,a\n6.5,2.5,constructor\n7.5,8.5,constructor\n")
    page.get_by_role("radio", name="Rows", exact=True).click()
    expect(page.locator(".st-key-chart_rows")).to_contain_text("constructor")


def test_a_late_message_does_not_bring_an_old_choice_back(visit, expect):
    page = visit()
    press(page, "Paste a table")
    page.get_by_role("textbox").fill("sky,y\nsun,a\nfog,b")
    hold_messages(page)
    page.get_by_role("button", name="Use this table").click()
    page.set_viewport_size({"width": 1300, "height": 700})  # The viewer's message still says "Play tennis".
    page.wait_for_function("held.length >= 2")
    release_messages(page, pause=1500)
    wait_until_idle(page)
    expect(page.locator(".legend b")).to_contain_text("Predicting y")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("Pasted table")


def test_a_link_holds_in_a_browser_that_loads_its_controls_late(visit, expect, address):
    page = visit()
    late = []
    controls = re.compile(r"/static/js/(ButtonGroup|Selectbox|NumberInput|Checkbox)")
    page.route(controls, lambda route: late.append(route))
    page.goto(f"{address}/?sample=penguins&target=island&algorithm=cart&max_depth=3&guess=true")
    page.get_by_text("Settings", exact=True).click()
    for _ in range(2):  # Whole runs, which replace the first one before the controls can read it.
        page.get_by_role("button", name="Share").click()
        page.wait_for_timeout(1000)
    assert len(late) == 4
    for route in late:
        route.continue_()
    wait_until_idle(page)
    open_tab(page, "Rows")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("island")
    expect(page.get_by_role("radio", name="CART")).to_be_checked()
    expect(page.get_by_role("switch", name="Guess first")).to_be_checked()
    expect(page.get_by_role("spinbutton", name="Depth limit")).to_have_value("3")
    assert {"sample=penguins", "target=island", "max_depth=3"} <= set(re.split("[?&]", page.url))
