"""What must fit the screen or the paper, measured in Chromium."""

import numpy as np
import pandas as pd
import pytest

from explorer.core import grow
from explorer.render.exports.solution import to_solution
from explorer.render.style import Style
from tests.browser.harness import sentence, upload, wait_until_idle
from tests.helpers import sample

PRINTABLE_WIDTH = 673  # A4 within margins of 16 mm, in CSS pixels.
OVERFLOW = "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"
SMALLEST_POINTS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let smallest = Infinity;
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || element.tagName === "title") continue;
    const scale = element.getScreenCTM ? element.getScreenCTM().a : 1;
    smallest = Math.min(smallest, parseFloat(getComputedStyle(element).fontSize) * scale * 0.75);
  }
  return smallest;
}"""


def entropy_tab(visit, name, query=""):
    page = visit(f"entropy{query}", width=1280, height=720)
    page.get_by_role("tab", name=name).click()
    wait_until_idle(page)
    return page


def test_the_same_bar_can_be_asked_in_a_new_game(visit, expect):
    page = entropy_tab(visit, "Twenty questions")
    for _ in range(3):
        box = page.locator(".st-key-chart_questions .mark-rect path").nth(49).bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".sums tbody th")).to_have_text(["> 50?"], timeout=10_000)
        wait_until_idle(page)
        page.get_by_role("button", name="New game").click()
        expect(page.locator(".say.lead")).to_contain_text("I am thinking of a number")
        wait_until_idle(page)


@pytest.mark.parametrize("query", ["", "?decimals=8&base=10"])
def test_the_games_table_fits_at_1280(visit, expect, query):
    page = entropy_tab(visit, "Twenty questions", query)
    page.get_by_label("Numbers, n").fill("1048576")
    page.keyboard.press("Enter")
    expect(page.locator(".say.lead")).to_contain_text("1,048,576")
    page.get_by_label("Is it bigger than…").fill("524288")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator(".sums tbody tr")).to_have_count(1)
    assert page.locator(".sums").evaluate_all(OVERFLOW) == [0]


@pytest.mark.parametrize("query", ["", "?decimals=8&base=10"])
def test_a_splits_results_fit_at_1280(visit, expect, query):
    page = entropy_tab(visit, "Calculator", query)
    page.get_by_role("button", name="Example split").click()
    expect(page.locator(".sums")).to_contain_text("overcast")
    wait_until_idle(page)
    assert page.locator(".sums").evaluate_all(OVERFLOW) == [0]
    page.get_by_label("Counts or labels").fill("1200 300 450 7\n10 2000 33 80")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".sums")).to_contain_text("class 4")
    assert page.locator(".sums").evaluate_all(OVERFLOW) == [0]


@pytest.mark.parametrize(("width", "height"), [(390, 720), (320, 568), (844, 390), (1280, 600), (1366, 768)])
def test_the_paste_box_and_its_button_are_on_screen(visit, expect, width, height):
    page = visit(width=width, height=height)
    if (opener := page.get_by_test_id("stExpandSidebarButton")).is_visible():
        opener.click()
        wait_until_idle(page)
    page.get_by_role("button", name="Paste a table").click()
    box, button = page.get_by_label("From a spreadsheet"), page.get_by_role("button", name="Use this table")
    expect(box).to_be_attached()
    wait_until_idle(page)
    for part in (box, button):
        expect(part).to_be_in_viewport(ratio=0.99, timeout=2000)
    box.fill("sky,y\nsun,a\nfog,b\nsun,a")
    button.click()
    expect(sentence(page)).to_contain_text("sky has the highest gain, 0.918 bits")


def wide_table():
    random = np.random.default_rng(0)
    values = ["Married-spouse-absent", "Handlers-cleaners", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"]
    frame = pd.DataFrame({f"marital_status_{n}": random.choice(values, 40) for n in range(14)})
    return frame.assign(income=random.choice([f"a_very_long_class_name_{n}" for n in range(9)], 40))


@pytest.mark.parametrize(
    "name", ["tennis", "contact_lenses", "iris", "penguins", "titanic_passengers", "wide"]
)
def test_the_solution_fits_the_paper_and_is_legible(browser, name):
    frame = wide_table() if name == "wide" else sample(name)
    tree = grow(frame, frame.columns[-1])
    with browser.new_context(viewport={"width": PRINTABLE_WIDTH, "height": 1000}) as context:
        page = context.new_page()
        page.emulate_media(media="print")
        page.set_content(to_solution(tree, frame, Style.of(tree), "ID3"))
        assert page.evaluate("document.documentElement.scrollWidth") <= PRINTABLE_WIDTH
        assert page.evaluate(SMALLEST_POINTS) >= 8
        assert set(page.locator(".data thead th").all_inner_texts()) == {"Row", *frame.columns}


def test_homework_on_a_phone_is_legible(visit, expect):
    page = visit(width=390, height=844)
    page.get_by_test_id("stExpandSidebarButton").click()
    upload(page, b"sky walk\nsun yes\nlight rain no\nfog no\n")
    expect(page.get_by_text("Close this panel to see why")).to_be_visible()
    rows = zip("sswrrrwwws", "ynyynynnyn", "ctccicchct", strict=True)
    names = {"c": "Cinema", "t": "Tennis", "i": "Stay in", "h": "Shopping"}
    lines = ["Weather,Parents,Decision", *(f"{sky}ky,{parents}o,{names[y]}" for sky, parents, y in rows)]
    upload(page, "\n".join(lines).encode())
    note, formula = page.locator(".st-key-guessed_target .say"), page.locator(".sums td.wide").first
    expect(note).to_contain_text("Decision")
    expect(formula).to_contain_text("0.918")
    assert min(note.bounding_box()["width"], formula.bounding_box()["width"]) > 300
