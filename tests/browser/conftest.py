import importlib.util
import os

import pytest

from tests.browser.harness import CHROMIUM, QUIET, serve, wait_until_idle

FIREFOX = os.environ.get("FIREFOX")  # The path of one to test in, in place of Chromium.


def pytest_runtest_setup(item):
    if FIREFOX and item.get_closest_marker("chromium_only"):
        pytest.skip("Playwright cannot do this in Firefox.")


@pytest.fixture(scope="session")
def browser():
    if not ((CHROMIUM or FIREFOX) and importlib.util.find_spec("playwright")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium and Playwright.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        if FIREFOX:
            quiet = {"network.dns.disabled": True}
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=quiet
            )
        else:
            yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="session")
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture(scope="session")
def address(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def visit(browser, address):
    """Open a page as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def visit(path="", width=1366, height=768, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda r: (
                (r.url.startswith(("http://127.0.0.1", "data:", "blob:")) and "x.png" not in r.url)
                or faults.append(r.url)
            ),
        )
        page.goto(path if path.startswith("http") else f"{address}/{path}")
        page.wait_for_selector(
            "[data-testid=stMain] [data-testid=stTabs], [data-testid=stDataFrame]", timeout=60_000
        )
        wait_until_idle(page)
        return page

    yield visit
    for context in contexts:
        assert context.pages[0].locator("[data-testid=stException]").count() == 0
        context.close()
    assert not faults
