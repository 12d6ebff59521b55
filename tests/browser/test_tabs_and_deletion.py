"""The main sequences of tests/workspace/test_sequences.py, through the real storage.js."""

import json
import re

import pytest

from tests.browser.harness import choose, go_to, open_tab, press, sentence, wait_until_idle
from tests.browser.test_kept_work import click_second_bar, titles, upload_picnic
from tests.browser.test_own_work import downloaded_table, edit_cell

READ_STORAGE = """async () => {
  const toPromise = (query) => new Promise((resolve) => (query.onsuccess = () => resolve(query.result)));
  const database = await toPromise(indexedDB.open("decision-tree-explorer"));
  const stores = { tab: { ...sessionStorage } };
  for (const name of database.objectStoreNames) {
    stores[name] = await toPromise(database.transaction(name).objectStore(name).getAll());
  }
  database.close();
  return stores;
}"""


def open_second_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    wait_until_idle(tab)
    return tab


def activate(tab):
    tab.bring_to_front()
    wait_until_idle(tab)
    return tab


def reload(tab):
    activate(tab).reload()
    wait_until_idle(tab)
    return tab


def force_split(page):
    go_to(page, "Grow")
    click_second_bar(page)
    open_tab(page, "Split it yourself")
    press(page, "Split here")


def edit_class(page, text):
    go_to(page, "Data")
    edit_cell(page, 0, text)


def read_first_class(page, title=None):
    if title:
        choose(page, "Data set", title)
        wait_until_idle(page)
    go_to(page, "Data")
    return downloaded_table(page).iloc[0, -1]


def assert_picnic_is_gone(page):
    assert not any("picnic" in title for title in titles(page))
    stores = page.evaluate(READ_STORAGE)
    assert ("picnic" in json.dumps(stores), stores["files"]) == (False, [])


def test_two_tabs_save_both_edits_and_one_version_can_be_deleted(visit, expect):
    first = visit()
    upload_picnic(first, expect)
    second = open_second_tab(first)
    edit_class(activate(first), "first")
    edit_class(activate(second), "second")
    assert [read_first_class(reload(tab)) for tab in (first, second)] == ["first", "second"]
    assert read_first_class(second, "picnic.csv, other version") == "first"

    press(second, "My work")
    press(second, "Delete")
    expect(activate(first).get_by_role("combobox", name="Data set")).to_have_value("Play tennis")
    assert [title for title in titles(reload(first)) if "picnic" in title] == ["picnic.csv"]
    assert read_first_class(first, "picnic.csv") == "second"


def test_older_version_is_saved_when_its_successor_is_deleted(visit, expect):
    first = visit()
    upload_picnic(first, expect)
    second = open_second_tab(first)
    edit_class(second, "second")
    second.close()
    expect(reload(first).get_by_role("alert")).to_contain_text("Another tab has changed picnic.csv")
    press(first, "My work")
    press(first, "Delete")
    assert read_first_class(open_second_tab(first)) == "no"


def test_deleted_table_does_not_return_as_a_closed_tabs_version(visit, expect):
    first = visit()
    upload_picnic(first, expect)
    second = open_second_tab(first)
    force_split(activate(first))
    edit_class(activate(second), "second")
    second.close()
    press(activate(first), "My work")
    press(first, "Delete")
    assert_picnic_is_gone(reload(first))


@pytest.mark.parametrize("action", ["broadcast", "change", "reload"])
def test_deleted_table_leaves_a_tab_that_has_it_open(visit, expect, action):
    first = visit()
    upload_picnic(first, expect)
    second = open_second_tab(first)
    second.get_by_text("Settings", exact=True).click()
    if action != "broadcast":  # As in a suspended tab.
        second.evaluate("workStorage.otherTabs.close()")
    press(activate(first), "My work")
    press(first, "Delete")
    if action == "change":
        activate(second).get_by_role("spinbutton", name="Depth limit").fill("1")
        second.keyboard.press("Enter")
    elif action == "reload":
        reload(second)
    expect(second.get_by_role("combobox", name="Data set")).to_have_value("Play tennis")
    assert_picnic_is_gone(activate(second))
    assert_picnic_is_gone(reload(first))


def test_delete_everything_asks_first_and_reaches_every_tab(visit, expect):
    first = visit()
    upload_picnic(first, expect)
    second = open_second_tab(first)
    press(second, "My work")
    press(second, "Delete everything…")
    assert len(second.evaluate(READ_STORAGE)["entries"]) == 1
    press(second, "Delete everything")
    for tab in (first, second):
        expect(tab.get_by_role("combobox", name="Data set")).to_have_value("Play tennis")
        assert_picnic_is_gone(reload(tab))


def test_reopening_a_link_never_overwrites_an_edited_version(visit, expect):
    teacher = visit()
    upload_picnic(teacher, expect)
    press(teacher, "Share")
    teacher.get_by_text("Put the table in the link").click()
    expect(teacher.locator("[data-testid=stPopoverBody] code")).to_contain_text("#")
    url = teacher.locator("[data-testid=stPopoverBody] code").inner_text()

    student = visit(url)
    for is_first_round in (True, False):
        force_split(student)
        student.goto(url)
        wait_until_idle(student)
        expect(student.get_by_role("alert")).to_contain_text("Your earlier work is saved as")
        if is_first_round:
            choose(student, "Data set", "picnic.csv, other version")
            edit_class(student, "mine")
            choose(student, "Data set", "picnic.csv")
    versions = [title for title in titles(student) if "picnic" in title]
    assert sorted(read_first_class(student, title) for title in versions) == ["mine", "no", "no"]


def test_reload_shows_the_tabs_own_screen_on_a_sample(visit, expect):
    first = visit("?sample=tennis&max_depth=1")
    second = open_second_tab(first)
    force_split(second)
    expect(sentence(second)).to_contain_text("You chose humidity")
    expect(reload(first).locator("#n0")).to_contain_text("outlook?")
    assert "max_depth=1" in first.url
    expect(reload(second).locator("#n0")).to_contain_text("humidity?")


def test_back_returns_to_the_edited_sample(visit, expect):
    page = visit()
    edit_class(page, "maybe")
    choose(page, "Data set", "Iris")
    wait_until_idle(page)
    page.go_back()
    expect(page.get_by_text("Predicting play from 14 rows")).to_be_visible()
    assert "maybe" in page.locator(".legend").inner_text()
    assert not any(re.search("other version", title) for title in titles(page))


def test_lesson_progress_outlasts_an_idle_tab_and_a_link(visit, expect, address):
    idle = visit()
    learner = open_second_tab(idle, f"{address}/learn")
    press(learner, "Next")
    assert "lesson.scene=2" in learner.url
    learner.close()
    press(activate(idle), "Next")
    later = open_second_tab(idle, f"{address}/?sample=iris&algorithm=cart")
    go_to(later, "Learn")
    assert "lesson.scene=2" in later.url
