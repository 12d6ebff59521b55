"""The hosting guide's own nginx settings, in front of tree-explorer on loopback."""

import os
import re
import shutil
import sys

import pytest

from tests.browser.harness import free_port, go_to, listening, press, serve, upload, wait_until_idle
from tests.browser.test_own_work import cell, downloaded_table
from tests.helpers import ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TREE_EXPLORER = [sys.executable, "-c", "from explorer.ui.launch import main; main()"]
TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxied(browser, tmp_path):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs nginx.")
    guide = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx(.*?)```", guide, re.DOTALL)[1]
    port = free_port()
    assert "--server.allowedHosts trees.example.edu" in guide
    with serve(TREE_EXPLORER, allowedHosts="trees.test") as (app, _):
        site = site.replace("listen 80", f"listen 127.0.0.1:{port}").replace("http://127.0.0.1:8501", app)
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
        alone = "daemon off; master_process off; pid pid; events {}"
        settings = f"{alone} http {{ access_log off; {folders} {site} }}"
        (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
        command = [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        with listening(command, port, tmp_path):
            yield port


@pytest.mark.chromium_only
def test_a_large_upload_grows_and_comes_back_through_the_proxy(proxied, browser, expect):
    page = browser.new_page()
    page.goto(f"http://trees.test:{proxied}/test")
    expect(page.get_by_role("tab", name="Score")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="Grow").click()
    wait_until_idle(page)
    upload(page, b"sky,walk\n" + b"sunny,yes\nstormy,no\n" * 100_000)  # Twice nginx's usual limit.
    for _ in range(2):
        expect(page.locator(".legend b")).to_contain_text("Predicting walk from 200,000 rows")
        expect(page.locator("#n0")).to_contain_text("sky?")
        wait_until_idle(page)
        page.reload()
    go_to(page, "Data")
    assert len(downloaded_table(page)) == 200_000
    page.close()


@pytest.mark.chromium_only
def test_copying_a_link_and_pasting_cells_work_over_plain_http(proxied, browser, expect):
    page = browser.new_page()
    page.goto(f"http://trees.test:{proxied}/data")
    wait_until_idle(page)
    assert not page.evaluate("isSecureContext")
    press(page, "Share")
    url = page.locator("[data-testid=stPopoverBody] code").inner_text()
    page.get_by_role("button", name="Copy to clipboard").click()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    wait_until_idle(page)
    for row in (2, 0):  # Without a pointer movement before it, the first click only focuses the grid.
        page.mouse.click(*cell(page, row, 0.85), delay=80)
        wait_until_idle(page)
    page.keyboard.press("ControlOrMeta+V")
    assert downloaded_table(page).play[0] == url
    page.close()
