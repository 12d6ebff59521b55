import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.browser.harness import click_on, open_tab, press, sentence, serve, upload, wait_until_idle
from tests.helpers import AWKWARD, REFERENCE, ROOT


def test_steps_show_nodes_without_moving_them(visit, expect):
    page = visit()
    shown = page.locator(".node:visible")
    expect(shown).to_have_count(4)
    expect(page.locator("#n1 .title")).to_have_text("?")
    before = page.locator("#n2 .frame").bounding_box()
    assert page.locator(".vega-bind input").bounding_box()["y"] < 740  # All on one screen.
    page.keyboard.press("ArrowRight")
    expect(shown).to_have_count(6)
    press(page, "Last")
    expect(shown).to_have_count(8)
    assert page.locator("#n2 .frame").bounding_box() == before
    press(page, "Play")
    expect(shown).to_have_count(1)
    expect(shown).to_have_count(8)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_nodes_and_bars_answer_to_mouse_and_keyboard(visit, expect):
    page = visit("?step=last")
    page.locator("#n1").click()
    expect(sentence(page)).to_contain_text("humidity has the highest gain, 0.971")
    for _ in range(2):  # The same bar must work again after the selection has moved on.
        click_on(page, page.locator(".st-key-chart_bars text", has_text="0.571"))
        expect(page.locator(".sums").last).to_contain_text("temp loses to humidity")
        page.locator("#n1").click()
        expect(page.locator(".sums").last).to_contain_text("humidity has the highest gain")
    wait_until_idle(page)
    page.locator("#n1").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("pure: all 3 rows are no")


@pytest.mark.skipif(not REFERENCE.exists(), reason="mushroom.csv is not bundled.")
def test_mushroom(visit, expect):
    page = visit()
    upload(page, (REFERENCE / "data" / "mushroom.csv").read_bytes())
    expect(sentence(page)).to_contain_text("odor has the highest gain, 0.906 bits")


def test_awkward_labels_stay_literal(visit, expect):
    page, labels = visit(), AWKWARD[:12]
    frame = pd.DataFrame({"![i](x.png)": labels * 2, "it's a.b": ["p"] * 24, "<u>y</u>": labels[::-1] * 2})
    upload(page, frame.to_csv(index=False).encode(), "**x**.csv")
    expect(sentence(page)).to_contain_text("![i](x.png) has the highest gain")
    wait_until_idle(page)
    drawn = {" ".join(label.locator("text").all_text_contents()) for label in page.locator(".label").all()}
    assert len(drawn) > 4
    assert drawn <= set(labels)
    expect(page.locator(".st-key-chart_bars")).to_contain_text("it's a.b")
    expect(page.locator(".sums tbody th")).to_contain_text(labels)
    assert set(labels) <= set(page.locator(".sums tbody th").all_text_contents())
    page.get_by_text("Guess first").click()
    expect(page.locator(".st-key-guesses")).to_contain_text("![i](x.png)")
    page.get_by_role("link", name="Test").first.click()
    open_tab(page, "Predict")
    expect(sentence(page)).to_contain_text("<u>y</u> = ")
    wait_until_idle(page)
    assert page.locator("[data-testid=stMain] :is(u, img)").count() == 0


def test_an_edit_reaches_the_tree_and_survives_a_page_switch(visit, expect):
    page = visit()
    upload(page, b"sky,y\nsun,a\nsun,a\nfog,b\nfog,b\n")
    expect(sentence(page)).to_contain_text("1.000 bits")
    page.get_by_role("link", name="Data").first.click()
    wait_until_idle(page)
    box = page.locator("[data-testid=stDataFrame]").first.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] * 0.8, box["y"] + 52, delay=80)
    page.locator("#portal textarea").select_text()
    page.keyboard.type("b")
    wait_until_idle(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo my edits")).to_be_visible()
    page.get_by_role("link", name="Grow").click()
    expect(sentence(page)).to_contain_text("0.311 bits")


def test_opening_a_tab_brings_it_into_view(visit, expect):
    page = visit()
    # Streamlit's own call, at the moment at which a slow browser may make it.
    page.evaluate("""addEventListener("click", ({ target }) => {
      target.closest("[role=tab]").scrollIntoView({ behavior: "smooth", block: "nearest" });
    })""")
    open_tab(page, "Compare criteria")
    expect(page.locator(".sums table")).to_be_in_viewport(ratio=1)


def test_guess_first(visit, expect):
    page = visit()
    page.get_by_text("Guess first").click()
    expect(sentence(page)).to_contain_text("Which attribute")
    wait_until_idle(page)
    assert "0.247" not in page.locator("[data-testid=stMain]").inner_text()
    expect(page.locator(".node text:visible", has_text="outlook")).to_have_count(0)
    press(page, "humidity")
    expect(sentence(page)).to_contain_text("humidity ranks 2 of 4")
    press(page, "Next")
    press(page, "humidity")
    expect(sentence(page)).to_contain_text("Right! humidity")


def test_a_forced_split_travels_by_link(visit, expect):
    page = visit()
    click_on(page, page.locator(".st-key-chart_bars text", has_text="0.152"))
    open_tab(page, "Split it yourself")
    press(page, "Split here")
    expect(page.locator("#n0")).to_contain_text("humidity?")
    page.get_by_role("button", name="Share").click()
    other = visit(page.locator("[data-testid=stPopoverBody] code").inner_text())
    expect(sentence(other)).to_contain_text("You chose humidity")


def test_a_game_of_twenty_questions(visit, expect):
    page = visit("entropy")
    open_tab(page, "Twenty questions")
    asked = 0
    while found := re.search(r"from (\d+) to (\d+)", sentence(page).inner_text()):
        page.get_by_label("Is it bigger than…").press_sequentially(str((int(found[1]) + int(found[2])) // 2))
        press(page, "Ask")
        expect(sentence(page)).not_to_contain_text(found[0] + ":")
        wait_until_idle(page)
        asked += 1
    assert asked in (6, 7)
    expect(sentence(page)).to_contain_text(f"You took {asked} questions")


def test_the_solution_downloads(visit):
    page = visit()
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        press(page, "Worked solution, to print")
    assert "Step 3: outlook = rainy" in Path(download.value.path()).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "scheme"), [("", "light"), ("", "dark"), ("entropy", "light"), ("test", "dark")]
)
def test_axe_finds_nothing_serious_in_what_we_draw(visit, path, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page = visit(path, color_scheme=scheme)
    violations = Axe().run(page, context="[data-testid=stMain]").response["violations"]
    assert not [
        (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
    ]


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit(width=390, height=844)
    assert page.locator("[data-testid=stMain]").evaluate("main => main.scrollWidth") <= 390
    assert page.locator("#n0").bounding_box()["y"] < 500


def test_the_wheel_runs_the_same_app_from_any_folder(visit, expect, tmp_path, monkeypatch):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", "tests", "docs", "build", ".*_cache")
    )
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True
    )
    monkeypatch.setenv("PYTHONPATH", str(site))
    with serve([next(site.glob("*/tree-explorer*"))], tmp_path) as (address, _):
        page = visit(f"{address}/?sample=iris")
        expect(page.locator("#n0")).to_contain_text("petal_length?")
        expect(page.locator("[data-move=next]")).to_have_css("background-color", "rgb(91, 63, 209)")
