"""One practice run by keyboard alone, with the plain oracle as the student, and a class's download."""

import re
import zipfile

import pytest

from tests.browser.harness import wait_until_idle
from tests.core import oracle

OVERFLOW = "(boxes) => Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth))"


def rows_on_show(page):
    lines = page.locator(".st-key-practice table").first.locator("tr").all()
    header, *cells = (line.locator("th, td").all_inner_texts()[1:] for line in lines)
    return [dict(zip([*header[:-1], "y"], line, strict=True)) for line in cells]


def tab_to(page, element, most):
    for _ in range(most):
        if element.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{most} presses of Tab do not reach it.")


@pytest.mark.parametrize("width", [1366, 390])
def test_a_run_by_keyboard(visit, expect, width):
    page = visit("learn?tabs.learn_tab=practise", width=width)
    prompt, box = page.locator(".st-key-practice_task .lead"), page.get_by_role("textbox", name="My answer")
    tab_to(page, box, 60)
    for number in range(1, 10):
        expect(page.locator(".st-key-practice_task")).to_contain_text(f"Question {number}.")
        wait_until_idle(page)
        rows, asked = rows_on_show(page), prompt.inner_text()
        gains = {name: oracle.best_score(rows, name, "entropy", False) or 0 for name in list(rows[0])[:-1]}
        if asked.startswith("Which"):
            tab_to(page, page.get_by_role("button", name=max(gains, key=gains.get), exact=True), 8)
        else:
            tab_to(page, box, 5)
            name = re.search(r" of (\w+)", asked)[1]
            page.keyboard.type(f"{gains.get(name, oracle.impurity(rows, 'entropy')):.3f}")
        page.keyboard.press("Enter")
    expect(prompt).to_contain_text("You got everything right first time.")
    wait_until_idle(page)
    assert page.locator(".st-key-practice_tree .node").count() >= 5
    assert page.locator(".sums, [data-testid=stMain]").evaluate_all(OVERFLOW) == 0


def test_a_pack_downloads(visit):
    page = visit("learn?tabs.learn_tab=class")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the pack").click()
    assert {"table-02.csv", "answers.html"} < set(zipfile.ZipFile(download.value.path()).namelist())
