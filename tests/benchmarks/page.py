"""The page in Chromium, beside a plain Streamlit page. Times are in milliseconds."""

import os
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from explorer.core import grow
from explorer.render.exports.dot import to_dot
from explorer.render.style import Style
from tests.benchmarks.tables import make_table
from tests.benchmarks.timing import row
from tests.browser.harness import CHROMIUM, QUIET, serve, upload, wait_until_idle
from tests.helpers import sample

# From a click until everything watched has changed and the next frame has been painted.
CLICK_TO_PAINT = """async (target, watched) => {
  const read = () => watched.map((selector) => {
    const element = document.querySelector(selector) ?? target.getRootNode().querySelector(selector);
    return (element?.textContent ?? "") + (element?.getAttribute("aria-label") ?? "");
  });
  const frame = () => new Promise(requestAnimationFrame);
  const before = read(), start = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true, composed: true }));
  const stale = () => read().some((now, i) => !now || now === before[i]);
  do await frame(); while (stale() && performance.now() - start < 20000);
  await new Promise((done) => setTimeout(done));
  return performance.now() - start;
}"""
DRAG_FRAMES = """async (slider) => {
  const text = () => document.querySelector(".st-key-chart_curve svg.marks").textContent, before = text();
  slider.value = 0.2;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  let frames = 0;
  do { await new Promise(requestAnimationFrame); frames++; } while (text() === before && frames < 99);
  return frames;
}"""
OURS = [".sentence p", ".st-key-chart_bars svg.marks", ".st-key-chart_curve svg.marks"]
PLAIN = ["[data-testid=stGraphVizChart] svg", "[data-testid=stVegaLiteChart] svg.marks"]


def clicks(page, targets, watched):
    times = []
    for target in targets:
        times.append(page.locator(target).first.evaluate(CLICK_TO_PAINT, watched))
        wait_until_idle(page)
    return statistics.median(times)


def until_idle(page, act):
    start = time.perf_counter()
    act()
    page.wait_for_timeout(100)
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=300_000)
    return f"{(time.perf_counter() - start) * 1000:,.0f}"


def tour(page):
    times = {}
    for link, tabs in {
        "Grow": ["Rows", "Summary", "Compare criteria", "Split it yourself", "Check my number", "Arithmetic"],
        "Test": ["Overfit and prune", "Stability", "Compare algorithms", "Predict", "Score"],
        "Data": ["Columns", "Rows"],
        "Learn": ["Practise", "For a class", "Lesson"],
        "Entropy": ["Calculator", "Twenty questions", "The curve"],
    }.items():
        times[f"{link} page"] = until_idle(page, page.get_by_role("link", name=link).first.click)
        for tab in tabs:
            wait_until_idle(page)
            times[f"{link}: {tab}"] = until_idle(page, page.get_by_role("tab", name=tab).click)
    page.get_by_role("link", name="Grow").click()
    for button in ["Download", "Share", "My work"]:
        wait_until_idle(page)
        times[button] = until_idle(page, page.get_by_role("button", name=button).first.click)
        page.keyboard.press("Escape")
    for panel in ["Rows", "Curve"]:
        wait_until_idle(page)
        button = page.locator(".st-key-panel_heading button", has_text=panel)
        times[f"The panel of the {panel.lower()}"] = until_idle(page, button.click)
    return times


def page():
    clicking()
    print()
    opening()


def clicking():
    diabetes = sample("diabetes")
    tree = grow(diabetes, diabetes.columns[-1], "cart", max_depth=4)  # 31 nodes.
    os.environ["SAME_PICTURE"] = to_dot(tree, Style.of(tree))
    plain_command = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("plain_page.py"))]
    with sync_playwright() as playwright, serve(plain_command, Path(__file__).parent) as (plain_address, _):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        ours, plain = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2))
        start = time.perf_counter()
        with serve() as (address, _):
            ours.goto(f"{address}/?sample=penguins")
            ours.wait_for_selector(".st-key-chart_curve svg.marks")
            print(f"From the command to the first tree: {time.perf_counter() - start:.1f} s")
            wait_until_idle(ours)
            print(f"Drag p: painted in frame {ours.locator('.vega-bind input').evaluate(DRAG_FRAMES)}")
            steps, nodes = ["[data-move=next]"] * 5, ["#n1", "#n2", "#n0"] * 3
            row(
                "Click to paint", "ms", "Share of the plain page, same picture", "Share of it with bare boxes"
            )
            yardsticks = []
            for name, query in [("same picture", "?same_picture"), ("bare boxes", "")]:
                plain.goto(f"{plain_address}/{query}")
                plain.wait_for_selector(PLAIN[0])
                wait_until_idle(plain)
                yardsticks.append(clicks(plain, [".st-key-next button"] * 9, PLAIN))
                row(f"Plain page, {name}", yardsticks[-1], "", "")
            for name, content in [
                ("penguins", None),
                ("100,000 rows", make_table(kind="mixed").to_csv(index=False)),
            ]:
                if content:
                    upload(ours, content.encode())
                    start = time.perf_counter()  # Playwright takes seconds to hand the file over.
                    ours.get_by_text("from 100,000 rows").wait_for()
                    print(
                        f"From the upload to the tree at its best size: {time.perf_counter() - start:.1f} s"
                    )
                    wait_until_idle(ours)
                    ours.locator("[data-move=first]").click()  # It opens finished.
                    wait_until_idle(ours)
                for action, targets, watched in [
                    ("Step: the tree and the sentence", steps, OURS[:1]),
                    ("Step: the bars and the curve too", steps, OURS),
                    ("Click a node", ["[data-move=last]", *nodes], OURS),
                ]:
                    taken = clicks(ours, targets, watched)
                    row(f"{action}, {name}", taken, *(taken / yardstick for yardstick in yardsticks))


def opening():
    with sync_playwright() as playwright, serve() as (address, _):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        ours = browser.new_page(viewport={"width": 1366, "height": 768})
        ours.goto(f"{address}/?sample=penguins")
        wait_until_idle(ours)
        small = tour(ours)
        upload(ours, make_table(kind="mixed").to_csv(index=False).encode())
        ours.get_by_text("from 100,000 rows").wait_for()
        wait_until_idle(ours)
        large = tour(ours)
    row("Open", "Penguins", "100,000 rows")
    for name in small:
        row(name, small[name], large[name])
