"""The tree in a real browser: finding one's way, motion, and stepping without the server."""

import pytest

from tests.browser.fit import click, faults
from tests.browser.harness import (
    go_to,
    hold_messages,
    open_tab,
    press,
    release_messages,
    sentence,
    upload,
    wait_until_idle,
)


def test_the_strip_the_folds_and_the_trail_lead_anywhere_and_back(visit, expect):
    page = visit("?sample=titanic_passengers")
    strip = page.locator(".strip canvas")
    box = strip.bounding_box()
    strip.click(position={"x": box["width"] * 0.6, "y": box["height"] - 2})
    expect(page.locator(".crumb").nth(1)).to_have_text("sex = male")
    expect(page.locator(".count")).not_to_have_text("Step 1 of 180")
    assert faults(page) == []
    page.locator(".crumb").first.click()
    expect(sentence(page)).to_contain_text("sex has the highest gain")
    press(page, "Last")
    folded = page.locator(".node:has(.stack)").first.get_attribute("id")
    page.locator(f"#{folded}").click()
    expect(page.locator(f"[data-parent='{folded[1:]}']").first).to_be_visible()


@pytest.mark.parametrize("page_name", ["Grow", "Test"])
def test_more_pages_through_every_branch_of_a_wide_split(visit, expect, page_name):
    page, values, seen = visit(), [f"v{n}" for n in range(25)], set()
    rows = "".join(f"{value},{'ab'[n % 2]}\n" * (n + 2) for n, value in enumerate(values))
    upload(page, f"k,y\n{rows}".encode())
    expect(page.locator(".legend b")).to_contain_text("Predicting y")
    if page_name == "Test":
        go_to(page, "Test")
        open_tab(page, "Overfit and prune")
    for _ in range(5):
        wait_until_idle(page)
        seen.update(page.locator(".label").all_text_contents())
        page.locator(".node[data-next]").click()
    assert seen == set(values)


def test_a_guess_brings_its_verdict_into_view_and_the_focus_to_next(visit, expect):
    page = visit("?guess=true", width=390, height=720)
    press(page, "temp")
    expect(sentence(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Next")).to_be_focused()


def test_a_click_within_the_view_moves_nothing(visit, expect):
    page = visit("?sample=titanic_passengers&step=last")
    press(page, "Back")
    boxes = [node.bounding_box() for node in page.locator(".caption").all()]
    page.locator(".node").first.click()
    wait_until_idle(page)
    assert [node.bounding_box() for node in page.locator(".caption").all()] == boxes
    expect(page.locator(".node").first).to_have_attribute("aria-current", "true")


def test_hover_and_focus_give_the_exact_counts(visit, expect):
    page = visit("?sample=titanic_passengers")
    page.locator("#n1").hover()
    expect(page.locator(".tip")).to_contain_text("sex = female: 466 rows (339 yes and 127 no)")
    page.locator(".sentence .term").last.focus()  # The last stop before the tree.
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tip")).to_contain_text("sex = male: 843 rows")
    expect(page.get_by_role("button", name="sex = male: 843 rows")).to_be_focused()


def drops(page, selector):
    """Click, and count what is in flight in the next frame."""
    return page.locator(selector).evaluate(
        """async (button) => {
          button.click();
          await new Promise(requestAnimationFrame);
          return [...button.getRootNode().querySelectorAll(".drop")].map((drop) =>
            [drop.getAttribute("fill"), drop.getAnimations()[0].effect.getTiming().direction]);
        }"""
    )


def test_a_step_pours_the_nodes_rows_down_and_back_pours_them_up(visit, expect):
    page = visit()
    sunny = [["#2B83C6", "normal"]] * 2 + [["#E69F00", "normal"]] * 3
    assert sorted(drops(page, "[data-move=next]")) == sunny
    assert [direction for _, direction in drops(page, "[data-move=back]")] == [
        "reverse"
    ] * 5  # It interrupts.
    expect(page.locator(".drop, .ghost")).to_have_count(0)
    expect(page.locator(".node")).to_have_count(4)


@pytest.mark.chromium_only
def test_nothing_moves_for_those_who_ask_for_less_motion(visit, expect):
    page = visit(reduced_motion="reduce")
    assert drops(page, "[data-move=next]") == []
    assert page.locator(".viewer").evaluate("viewer => viewer.getAnimations({subtree: true}).length") == 0
    expect(page.locator(".node")).to_have_count(6)


def test_pruning_folds_branches_away_and_a_predicted_row_travels(visit, expect):
    page = visit("test?sample=contact_lenses")
    open_tab(page, "Overfit and prune")
    page.get_by_role("slider", name="Tree size").press("Home")
    page.wait_for_selector(".ghost", state="attached")
    expect(page.locator(".node")).to_have_count(1)
    page = visit("test")
    page.get_by_role("tab", name="Predict").click()
    page.wait_for_selector(".drop", state="attached")
    expect(page.locator(".node.lit")).to_have_count(3)


def test_stepping_out_and_back_on_a_slow_connection_leaves_the_page_alive(visit, expect):
    """Each message lists the charts that the browser has cached, and it drops them while it waits."""
    page = visit("?sample=titanic_passengers", reduced_motion="reduce")
    bars = page.locator(".st-key-chart_bars").inner_text()
    hold_messages(page)
    for move in ["next"] * 4 + ["back"] * 4:
        click(page, f"[data-move={move}]")
        page.wait_for_timeout(50)
    release_messages(page, pause=400)
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
    wait_until_idle(page)
    expect(page.locator(".count")).to_contain_text("Step 1 of")
    assert page.locator(".st-key-chart_bars").inner_text() == bars


def test_a_picture_is_refitted_while_a_step_is_still_on_its_way(visit):
    page = visit("?algorithm=cart", reduced_motion="reduce")
    hold_messages(page)
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function("held.length > 0")
    page.wait_for_timeout(500)
    page.evaluate("window.resizes = held.splice(0)")
    click(page, "[data-move=first]")
    page.evaluate("resizes.forEach((send) => send())")
    assert faults(page) == []


def test_steps_are_shown_while_the_server_has_heard_nothing(visit, expect):
    page = visit("?sample=penguins")
    bars = page.locator(".st-key-chart_bars").inner_text()
    hold_messages(page)
    shown = page.locator("[data-move=next]").evaluate(
        """async (button) => {
          const root = button.getRootNode(), seen = [];
          for (let click = 0; click < 3; click++) {
            button.click();
            await new Promise(requestAnimationFrame);
            seen.push([".count", ".sentence"].map((part) => root.querySelector(part).textContent));
          }
          return seen;
        }"""
    )
    assert [count.split()[1] for count, _ in shown] == ["2", "3", "4"]
    assert shown[0][1].startswith("bill_length_mm has the highest gain")
    assert page.locator(".st-key-chart_bars").inner_text() == bars
    for _ in range(2):  # These go beyond what the viewer holds, so they wait, and are not lost.
        click(page, "[data-move=next]")
    release_messages(page)
    wait_until_idle(page)
    expect(page.locator(".count")).to_contain_text("Step 6 of")
    assert page.locator(".st-key-chart_bars").inner_text() != bars


def test_present_gives_the_stage_the_window_in_larger_type(visit, expect):
    page = visit("?sample=penguins&step=last")
    size = page.locator("#n0 .title").bounding_box()["height"]
    press(page, "Present")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    box = page.locator(".viewer").bounding_box()
    assert (box["x"] < 30, box["y"] < 30, 730 < box["y"] + box["height"] <= 768) == (True, True, True)
    assert page.locator("#n0 .title").bounding_box()["height"] > 1.2 * size
    assert faults(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    go_to(page, "Test")


@pytest.mark.chromium_only
def test_a_swipe_on_the_tree_scrolls_a_phone(visit):
    page = visit(
        "?sample=titanic_passengers&step=last", width=390, height=844, has_touch=True, is_mobile=True
    )
    finger = page.context.new_cdp_session(page)
    for kind, heights in (("touchStart", [520]), ("touchMove", range(500, 200, -20))):
        for y in heights:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 190, "y": y}]})
    wait_until_idle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") > 200
