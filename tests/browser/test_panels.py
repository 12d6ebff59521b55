"""Grow's right-hand column and the Entropy page's curves, measured in Chromium."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.browser.harness import open_tab, upload, wait_until_idle

SLIDER = ".vega-bind input[type=range]"
WINDOWS = [(390, 844), (1024, 768), (1366, 768), (1920, 1080)]
VIEWS = ["", "?sample=penguins&step=3", "?sample=cars&step=9", "?sample=titanic_passengers&step=3"]

# A line's box is taller than its letters, so only the middle em of it counts.
TEXT_FAULTS = """() => [...document.querySelectorAll(
  ".st-key-node_panels svg.marks, .st-key-chart_lab svg.marks")]
  .flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const room = svg.closest("[class*=st-key-chart_]").getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")]
      .filter((text) => text.textContent.trim() && getComputedStyle(text).opacity !== "0")
      .map((text) => {
        const box = text.getBoundingClientRect(), size = parseFloat(getComputedStyle(text).fontSize);
        const turned = text.getAttribute("transform").includes("rotate");
        const [dx, dy] = turned ? [(box.width - size) / 2, 0] : [0, (box.height - size) / 2];
        return { words: text.textContent, size,
          left: box.left + dx, right: box.right - dx, top: box.top + dy, bottom: box.bottom - dy };
      });
    const within = (a, b) =>
      a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
    const meet = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return texts.flatMap((text, place) => [
      ...(text.size < 12 ? [`small: ${text.words}`] : []),
      ...(within(text, frame) && within(text, room) ? [] : [`clipped: ${text.words}`]),
      ...texts.slice(0, place).filter((other) => meet(text, other))
        .map((other) => `${other.words} / ${text.words}`),
    ]);
  })"""


def readout(page):
    return page.locator("svg text", has_text="H = −")


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    wait_until_idle(page)


def click(page, name):
    page.get_by_role("button", name=name).first.click()
    wait_until_idle(page)


def show_rows(page):
    page.locator(".st-key-panel_heading button", has_text="Rows").click()
    page.wait_for_selector(".st-key-chart_rows svg.marks")
    wait_until_idle(page)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


@pytest.mark.parametrize(("path", "start"), [("", "= 0.940"), ("entropy", "= 1.000")])
@pytest.mark.chromium_only
def test_the_readout_follows_a_drag_with_no_server_traffic(visit, expect, path, start):
    page, sent = visit(path), []
    expect(readout(page)).to_contain_text(start)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameSent", sent.append)
    box = page.locator(SLIDER).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 8 + (box["width"] - 16) / 4, box["y"] + box["height"] / 2, steps=4)
    expect(readout(page)).to_contain_text("−0.25 log₂ 0.25 − 0.75 log₂ 0.75 = 0.811")
    page.mouse.up()
    assert not sent


def test_the_slider_goes_back_to_each_nodes_p_in_the_same_chart(visit, expect):
    page = visit()
    slider = page.locator(SLIDER)
    expect(slider).to_have_value("0.64")
    slider.evaluate("(slider) => (slider.dataset.seen = true)")
    for yes_of_five in ("0.4", "0.6"):  # The sunny days, then the rainy ones.
        slider.fill("0.25")
        expect(page.locator(".st-key-chart_curve")).to_contain_text("What if p were 0.25?")
        click(page, "Next")
        expect(slider).to_have_value(yes_of_five)
        expect(readout(page)).to_contain_text("= 0.971")
    expect(slider).to_have_attribute("data-seen", "true")


def test_the_calculators_slider_starts_at_the_typed_counts(visit, expect):
    page = visit("entropy")
    open_tab(page, "Calculator")
    expect(readout(page)).to_contain_text("= 0.940")
    page.locator(SLIDER).fill("0.1")
    page.get_by_role("textbox", name="Counts").fill("1 yes, 3 no")
    page.keyboard.press("Control+Enter")
    expect(page.locator(SLIDER)).to_have_value("0.25")
    expect(readout(page)).to_contain_text("= 0.811")


@pytest.mark.parametrize(
    ("path", "marker"),
    [("", "path[stroke=currentColor]"), ("entropy", "path[fill=currentColor]")],
)
def test_the_thumb_is_under_the_marker_at_both_ends(visit, path, marker):
    page = visit(path)
    slider = page.locator(SLIDER)
    for window in WINDOWS:
        resize(page, *window)
        thumb = page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")
        for p in (0, 1):
            slider.fill(str(p))
            wait_until_idle(page)
            box = slider.bounding_box()
            centre = box["x"] + thumb / 2 + p * (box["width"] - thumb)
            assert centre == approx(middle(page.locator(f".mark-symbol {marker}")), abs=1.5), (window, p)


def text_faults(page):
    """At every size of window, and when presenting."""
    faults = []
    for window in WINDOWS:
        resize(page, *window)
        faults += [(window, fault) for fault in page.evaluate(TEXT_FAULTS)]
    if page.locator(".present").count():
        click(page, "Present")
        faults += [("presenting", fault) for fault in page.evaluate(TEXT_FAULTS)]
        click(page, "Leave")
    return faults


@pytest.mark.parametrize("path", [*VIEWS, "entropy"])
def test_no_text_is_small_clipped_or_overlapping(visit, path):
    page = visit(path)
    assert text_faults(page) == []
    if "sample" in path:
        show_rows(page)
        assert text_faults(page) == []


@pytest.mark.parametrize("regression", [False, True])
def test_long_names_and_large_numbers_fit_too(visit, expect, regression):
    random = np.random.default_rng(0)
    names = [f"Monthly charges of household number {n} in dollars" for n in range(11)]
    frame = pd.DataFrame(random.normal(5e6, 2e6, (400, 11)).round(1), columns=names)
    kind = random.integers(0, 8, 400)
    frame["How the customer chose to pay"] = [f"{'ABCDEFGH'[n]} month-to-month bank transfer" for n in kind]
    score = kind + random.normal(0, 1.5, 400)
    answers = np.where(score > 4, "Will leave within the next twelve months", "Stays with the company")
    frame["target"] = (score * 1e4).round(1) if regression else answers
    page = visit()
    upload(page, frame.to_csv(index=False).encode())
    expect(page.locator(".st-key-chart_bars")).to_contain_text("Monthly")
    assert text_faults(page) == []
    show_rows(page)
    assert text_faults(page) == []


def test_chart_text_grows_when_presenting(visit):
    def sizes_in_rem():
        return page.locator(".st-key-node_panels svg.marks").evaluate_all(
            """(charts) => {
                const size = (element) => parseFloat(getComputedStyle(element).fontSize);
                const rem = size(document.documentElement);
                return charts.map((chart) => size(chart.querySelector("text")) / rem);
            }"""
        )

    page = visit("?sample=iris")
    click(page, "Present")
    assert sizes_in_rem() == approx([0.875, 0.875], abs=0.06)
    show_rows(page)
    resize(page, 1920, 1080)
    assert sizes_in_rem() == approx([0.875, 0.875], abs=0.06)


def test_the_column_ends_level_with_the_tree_on_the_first_screen(visit):
    def bottom(selector):
        box = page.locator(selector).bounding_box()
        return box["y"] + box["height"]

    page = visit("?sample=penguins&step=3")
    assert bottom(".stage") < 768
    assert bottom(SLIDER) == approx(bottom(".stage"), abs=4)
    show_rows(page)
    assert bottom(".st-key-scatter_tools") == approx(bottom(".stage"), abs=4)


def test_a_step_redraws_the_scatters_marks_in_the_same_chart(visit, expect):
    page = visit("?sample=iris")
    show_rows(page)
    chart = page.locator(".st-key-chart_rows svg.marks")
    chart.evaluate("(chart) => (chart.dataset.seen = true)")
    click(page, "Next")
    expect(chart.locator(".mark-rect path[opacity='0.2']")).to_have_count(3)
    expect(chart).to_have_attribute("data-seen", "true")
