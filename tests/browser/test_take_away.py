"""Pictures and pages that leave the app."""

import io
import re
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from explorer.core import grow
from explorer.render import to_html, to_svg
from tests.browser.fit import FAULTS, assert_fits_at_every_width_and_several_steps
from tests.browser.harness import press, sentence
from tests.helpers import AWKWARD, sample


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return Path(download.value.path()).read_bytes()


def test_the_png_and_the_svg_are_of_the_step_on_screen(visit):
    page = visit()
    press(page, "Download")
    svg, first = (
        saved(page, "This step (SVG)").decode(),
        Image.open(io.BytesIO(saved(page, "This step (PNG)"))),
    )
    assert ("outlook?" in svg, "humidity" in svg, first.size) == (True, False, (2048, 1152))
    page.keyboard.press("Escape")
    press(page, "Last")
    press(page, "Download")
    last = Image.open(io.BytesIO(saved(page, "This step (PNG)")))
    bottom = (0, 850, 2048, 1070)  # Where the second level of splits puts its leaves.
    assert len(first.crop(bottom).getcolors(10**6)) == 1 < len(last.crop(bottom).getcolors(10**6))


@pytest.fixture
def open_file(browser, tmp_path):
    contexts, faults = [], []

    def open_file(text, name="tree.html", width=1366, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 768}, offline=True, **options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url),
        )
        page.goto((tmp_path / name).as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not faults


def test_the_html_file_steps_with_its_sentence_bars_and_arithmetic(open_file, expect):
    page = open_file(to_html(grow(sample("tennis"), "play")))
    expect(sentence(page)).to_contain_text("outlook has the highest gain, 0.247 bits")
    expect(page.locator("#bars tr")).to_contain_text(["0.247", "0.152", "0.048", "0.029"])
    lengths = [bar.bounding_box()["width"] for bar in page.locator("#bars i").all()]
    assert lengths[1] / lengths[0] == pytest.approx(0.1518 / 0.2467, abs=0.01)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".node")).to_have_count(6)
    expect(page.locator("#arithmetic")).to_contain_text("Gain = 0.971 − 0.000 = 0.971")
    page.locator("#n3").click()
    expect(sentence(page)).to_contain_text("windy has the highest gain")


@pytest.mark.parametrize("name", ["titanic_passengers", "cars"])
def test_the_html_file_fits(open_file, name):
    page = open_file(to_html(grow(sample(name), sample(name).columns[-1])), reduced_motion="reduce")
    page.wait_for_selector(".node")
    assert_fits_at_every_width_and_several_steps(page)


def test_opening_a_fold_in_the_html_file_keeps_the_tree_finished(open_file, expect):
    page = open_file(to_html(grow(sample("titanic_passengers"), "survived")))
    page.locator("[data-move=last]").click()
    folded = page.get_by_role("button", name="Select it to see them").first
    node = folded.get_attribute("data-node")
    folded.click()
    expect(page.locator(f"[data-parent='{node}']").first).to_be_visible()
    expect(page.locator(".count")).to_have_text("Step 180 of 180")


def test_users_text_stays_text_in_the_html_file(open_file, expect):
    labels = ["</script><img src=x.png>", *AWKWARD[:3]]
    frame = pd.DataFrame({"<u>x</u>": labels * 2, "</title><b>y": labels[::-1] * 2})
    page = open_file(to_html(grow(frame, "</title><b>y")))
    expect(sentence(page)).to_contain_text("<u>x</u> has the highest gain")
    expect(page.locator("#arithmetic")).to_contain_text("</script><img src=x.png>")
    assert (page.locator("u, img").count(), page.title().count("</title><b>y")) == (0, 1)


def test_a_notebook_steps_and_without_scripts_shows_a_still(open_file, expect):
    cell = grow(sample("tennis"), "play")._repr_html_()
    page = open_file(cell)
    page.frame_locator("iframe").get_by_role("button", name="Next").click()
    expect(page.frame_locator("iframe").locator(".count")).to_have_text("Step 2 of 3")
    expect(page.locator("img")).to_have_count(0)
    still = open_file(cell, java_script_enabled=False)
    expect(still.get_by_role("img", name=re.compile("Predicting play"))).to_be_visible()
    expect(still.locator("iframe")).to_be_hidden()


@pytest.mark.parametrize("name", ["restaurant", "penguins", "cars"])
def test_a_slide_fits(open_file, name):
    page = open_file(f"<body style='margin: 0'>{to_svg(grow(sample(name), sample(name).columns[-1]))}")
    assert page.locator("svg").evaluate(FAULTS) == []
