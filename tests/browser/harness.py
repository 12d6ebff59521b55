"""A real server on loopback, and a page in Chromium. The benchmarks use these too."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.helpers import ROOT, wait_until

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = [
    "--host-resolver-rules=MAP trees.test 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, folder):
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    try:
        wait_until(lambda: server.poll() is not None or is_port_open(port), timeout=120)
        assert server.poll() is None, f"{command} exited with status {server.returncode}."
        yield f"http://127.0.0.1:{port}", server
    finally:
        server.kill()
        server.wait()


def is_port_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serve(command=(sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")), folder=ROOT, **settings):
    options = {
        "server.port": free_port(),
        "server.headless": "true",
        "server.address": "127.0.0.1",
        "browser.gatherUsageStats": "false",
        **{f"server.{name}": value for name, value in settings.items()},
    }
    return listening([*command, *(f"--{k}={v}" for k, v in options.items())], options["server.port"], folder)


def wait_until_idle(page):
    """Wait for the page's own signal, from ui/activity.js."""
    page.wait_for_selector("html[data-activity=idle]", state="attached", timeout=120_000)


def upload(page, content, name="mine.csv"):
    page.locator("[data-testid=stSidebar] input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def sentence(page):
    return page.locator(".say.lead, .sentence:not([hidden]) p").first


def press(page, name):
    page.get_by_role("button", name=re.compile(rf"(^|\s){re.escape(name)}\s*$")).click()
    wait_until_idle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    wait_until_idle(page)


def click_on(page, element):
    wait_until_idle(page)
    box = element.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def go_to(page, name):
    page.get_by_test_id("stTopNavLink").filter(has_text=name).first.click()
    wait_until_idle(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def hold_messages(page):
    """Hold back everything that the page sends to the server, as a slow connection would."""
    page.evaluate("""() => {
      [window.realSend, window.held] = [WebSocket.prototype.send, []];
      WebSocket.prototype.send = function (message) { held.push(() => realSend.call(this, message)); };
    }""")


def release_messages(page, pause=0):
    page.evaluate(
        """async (pause) => {
          WebSocket.prototype.send = realSend;
          for (const send of held) {
            send();
            if (pause) await new Promise((done) => setTimeout(done, pause));
          }
        }""",
        pause,
    )
