"""Work comes back after a reload, a long break and a restart, and can be handed on."""

import json
import random
import re
from contextlib import closing
from pathlib import Path

import pytest

from tests.browser.cable import Cable
from tests.browser.harness import (
    choose,
    click_on,
    go_to,
    open_tab,
    press,
    sentence,
    serve,
    upload,
    wait_until_idle,
)
from tests.browser.test_own_work import edit_cell
from tests.helpers import ROOT, SAMPLES

STORED = ROOT / "tests" / "workspace" / "stored"
PICNIC = (SAMPLES / "tennis.csv").read_bytes().replace(b"humidity", b"damp").replace(b"play", b"picnic")
SESSION_TIMEOUT = 2  # Seconds for which the server waits for a visitor to come back.

WRITE_VERSION_1 = """(stores) => new Promise((resolve) => {
  const request = indexedDB.open("decision-tree-explorer", 1);
  request.onupgradeneeded = () => {
    for (const [name, values] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of Object.entries(values)) store.put(value, key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""


def come_to_rest(page):
    page.wait_for_selector("[data-testid=stMain] [data-testid=stTabs]", timeout=60_000)
    wait_until_idle(page)


def upload_picnic(page, expect):
    upload(page, PICNIC, "picnic.csv")
    expect(page.get_by_text("Predicting picnic")).to_be_visible()
    wait_until_idle(page)


def click_second_bar(page):
    click_on(page, page.locator(".st-key-chart_bars text", has_text=re.compile(r"^0\.\d{3}$")).nth(1))


def work_on(page, expect):
    """An upload with its first class edited, and a split of the visitor's own."""
    upload_picnic(page, expect)
    go_to(page, "Data")
    edit_cell(page, 0, "maybe")
    go_to(page, "Grow")
    click_second_bar(page)
    open_tab(page, "Split it yourself")
    press(page, "Split here")
    expect(sentence(page)).to_contain_text("You chose damp")
    return screen(page)


def screen(page):
    wait_until_idle(page)
    tree = page.locator(".node").all_text_contents()
    tab = page.locator("[role=tab][aria-selected=true]").inner_text()
    return sentence(page).inner_text(), tree, tab, page.url.partition("?")[2]


def is_back_and_alive(page, expect, before):
    expect(page.locator("#n0")).to_contain_text("damp?")
    assert screen(page) == before
    assert "maybe" in page.locator(".legend").inner_text()
    press(page, "Undo")
    expect(page.locator("#n0")).to_contain_text("outlook?")


def titles(page):
    page.get_by_role("combobox", name="Data set").click()
    options = page.get_by_role("option").all_inner_texts()
    page.keyboard.press("Escape")
    return options


def test_a_reload_and_a_second_browser(visit, expect):
    page = visit()
    before = work_on(page, expect)
    assert not re.search("picnic|damp|maybe", page.url)
    page.reload()
    come_to_rest(page)
    stranger = visit(page.url)
    expect(stranger.get_by_text("not saved in this browser")).to_be_visible()
    assert "picnic.csv" not in titles(stranger)
    is_back_and_alive(page, expect, before)


def test_a_cut_connection_and_a_restart(visit, expect):
    with serve(disconnectedSessionTTL=SESSION_TIMEOUT) as (first, server), closing(Cable(first)) as cable:
        page = visit(cable.address)
        before = work_on(page, expect)
        with page.expect_event("load", timeout=90_000):
            cable.cut()
            page.wait_for_timeout(2_000 * SESSION_TIMEOUT)
            cable.plug_into(first)
        come_to_rest(page)
        is_back_and_alive(page, expect, before)

        choose(page, "Attribute", "damp")
        wait_until_idle(page)
        press(page, "Split here")
        before = screen(page)
        with serve() as (second, _):
            with page.expect_event("load", timeout=90_000):
                cable.plug_into(second)
                server.kill()
            come_to_rest(page)
            is_back_and_alive(page, expect, before)


def test_the_address_follows_every_page_and_steps_leave_the_back_button_alone(visit, expect):
    page = visit("?sample=iris")
    entries = page.evaluate("history.length")
    for _ in range(3):
        press(page, "Next")
    assert ("step=4" in page.url, page.evaluate("history.length")) == (True, entries)
    assert screen(visit(page.url)) == screen(page)
    go_to(page, "Entropy")
    open_tab(page, "Twenty questions")
    other = visit(page.url)
    assert other.locator("[role=tab][aria-selected=true]").inner_text() == "Twenty questions"
    assert "sample=iris" in other.url


def test_back_returns_to_the_table_of_that_address(visit, expect):
    page = visit("?sample=iris")
    go_to(page, "Test")
    choose(page, "Data set", "Penguins")
    wait_until_idle(page)
    page.go_back()
    expect(page.get_by_text("Predicting species from 150 rows")).to_be_visible()


def test_a_project_and_a_link_hand_the_work_on(visit, expect):
    page = visit()
    before = work_on(page, expect)
    press(page, "Share")
    page.get_by_text("Put the table in the link").click()
    expect(page.get_by_text("only on this computer")).to_be_visible()
    expect(page.locator("[data-testid=stPopoverBody] code")).to_contain_text("#")
    by_link = visit(page.locator("[data-testid=stPopoverBody] code").inner_text())
    assert (screen(by_link)[:3], "#" in by_link.url) == (before[:3], False)

    page.keyboard.press("Escape")
    press(page, "My work")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a project").click()
    by_file = visit()
    upload(by_file, Path(download.value.path()).read_bytes(), download.value.suggested_filename)
    is_back_and_alive(by_file, expect, before)


def test_saved_work_larger_than_one_message_comes_back(visit, expect):
    """The message limit is lowered from 200 MB to 20, and the three tables' files take about 30."""
    chance = random.Random(2)
    with serve(maxMessageSize=20) as (address, _):
        page = visit(address)
        for row_count in (5_001, 5_002, 5_003):
            lines = [f"{chance.randbytes(700).hex()},{chance.choice('pq')},u\n" for _ in range(row_count)]
            upload(page, ("note,a,class\n" + "".join(lines)).encode(), f"{row_count}.csv")
            expect(page.get_by_text(f"from {row_count:,} rows")).to_be_visible(timeout=60_000)
            wait_until_idle(page)
        page.reload()
        expect(page.get_by_text("from 5,003 rows")).to_be_visible(timeout=90_000)
        for row_count in (5_001, 5_002):
            choose(page, "Data set", f"{row_count}.csv")
            expect(page.get_by_text(f"from {row_count:,} rows")).to_be_visible(timeout=60_000)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
            "does not let the page save",
        ),
        (
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
            "storage is full",
        ),
    ],
    ids=["blocked", "full"],
)
def test_storage_that_fails_gets_a_message(script, message, visit, expect):
    page = visit()
    page.add_init_script(script)
    page.reload()
    come_to_rest(page)
    assert message not in page.inner_text("body")
    upload(page, PICNIC)
    expect(page.get_by_role("alert").filter(has_text=message)).to_be_visible()
    expect(page.get_by_text("Not saved.")).to_be_visible()


def test_version_1_database_is_upgraded_and_opens(browser, expect, address):
    page = browser.new_page()
    page.goto(f"{address}/_stcore/health")  # The app's origin, without the app.
    page.evaluate(WRITE_VERSION_1, json.loads((STORED / "browser-1.json").read_text(encoding="utf-8")))
    page.goto(address)
    expect(sentence(page)).to_contain_text("You chose damp", timeout=60_000)
    assert "maybe" in page.locator(".legend").inner_text()
    page.close()


def test_a_course_folder(visit, expect, tmp_path, monkeypatch):
    (tmp_path / "week 1.csv").write_bytes(PICNIC)
    monkeypatch.setenv("TREE_EXPLORER_COURSE", str(tmp_path))
    with serve() as (address, _):
        page = visit(address)
        choose(page, "Data set", "Course: week 1.csv")
        expect(page.get_by_text("Predicting picnic")).to_be_visible()
        press(page, "Next")
        assert "course=week+1.csv" in page.url
        assert screen(visit(page.url)) == screen(page)
