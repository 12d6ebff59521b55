"""What a started server contacts, shows and answers to. It listens on loopback only."""

import asyncio
import json
import os
import runpy
import subprocess
import sys

import pytest
import streamlit as st
import websockets

from explorer.ui.server import hosts
from tests.browser.harness import serve
from tests.helpers import ROOT
from tests.server.visitor import fetch, visit

# Starts on "0.0.0.0" with the socket and both of Streamlit's look-ups mocked, runs the app's start-up in
# place of serving, and checks a foreign Origin. Nothing listens, and nothing is sent.
MOCKED_SERVER = """
import asyncio, importlib, json, sys, uvicorn
from unittest import mock
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_server

lookups = []
net_util._make_blocking_http_get = lambda url, timeout: lookups.append(url)
net_util.get_internal_ip = lambda: lookups.append("internal address")
starlette_server._bind_server_socket = lambda address, *_: (mock.Mock(), address)

async def start_app():
    app = importlib.import_module("app").app
    async with app.lifespan()(None):
        is_allowed = server_util.is_url_from_allowed_origins("https://elsewhere.test")
    print(json.dumps({"lookups": lookups, "is_allowed": is_allowed}))

uvicorn.Server = lambda config: mock.Mock(run=lambda sockets: asyncio.run(start_app()))
options = ["--server.address=0.0.0.0", "--server.headless=true", "--browser.gatherUsageStats=false"]
if sys.argv[1] == "streamlit run":
    cli.main(["run", "app.py", *options])
else:
    sys.argv[1:] = options
    importlib.import_module("explorer.ui.launch").main()
"""
# As on macOS, and with the call that would open a browser recorded instead.
LOW_FILE_LIMIT = """
import pathlib, resource, sys, webbrowser
from streamlit.web import cli
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
webbrowser.open = lambda url: (pathlib.Path.home() / "opened").write_text(url)
cli.main(["run", "app.py", *sys.argv[1:]])
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Reads another process's limits.")


@pytest.fixture(scope="module")
def home_directory(tmp_path_factory):
    """With an AI editor's directory, for which Streamlit promotes its agent skills."""
    directory = tmp_path_factory.mktemp("home")
    (directory / ".cursor").mkdir()
    return directory


@pytest.fixture(scope="module")
def desktop_server(home_directory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home_directory))
        with serve([sys.executable, "-c", LOW_FILE_LIMIT], headless="false") as (address, process):
            asyncio.run(fetch(f"{address}/_stcore/health"))  # It answers once it has started.
            yield address, process


@pytest.mark.parametrize("command", ["tree-explorer", "streamlit run"])
def test_no_outside_host_is_contacted(command):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STREAMLIT_")}
    arguments = [sys.executable, "-c", MOCKED_SERVER, command]
    output = subprocess.check_output(arguments, cwd=ROOT, env=environment, text=True).splitlines()
    assert json.loads(output[-1]) == {"lookups": [], "is_allowed": False}
    assert [line.partition(" at http://")[0] for line in output[:-1]] == ["Decision Tree Explorer is running"]


@linux_only
def test_desktop_start_opens_the_browser_and_shows_no_promotion(desktop_server, home_directory):
    async def read_first_message():
        async with visit(desktop_server[0], "entropy", "") as visitor:
            return visitor.replies[0].new_session.initialize

    assert not asyncio.run(read_first_message()).recommend_skills_install
    assert (home_directory / "opened").read_text() == desktop_server[0]


@linux_only
def test_open_file_limit_is_raised_for_a_class(desktop_server):
    import resource

    soft_limit, hard_limit = resource.prlimit(desktop_server[1].pid, resource.RLIMIT_NOFILE)
    assert soft_limit >= min(hard_limit, 1_000)


@linux_only
def test_loopback_server_refuses_other_host_names(desktop_server):
    address = desktop_server[0]

    async def connect_as(host):
        port = int(address.rpartition(":")[2])
        stream = f"ws://{host}:{port}/_stcore/stream"
        async with websockets.connect(stream, host="127.0.0.1", port=port, proxy=None):
            return True

    refusal = asyncio.run(fetch(address, headers={"Host": "rebound.test"}))
    assert (refusal.status_code, "--server.allowedHosts" in refusal.text) == (403, True)
    assert asyncio.run(connect_as("localhost"))
    with pytest.raises(websockets.InvalidStatus, match="403"):
        asyncio.run(connect_as("rebound.test"))


@pytest.mark.parametrize(
    ("address", "allowed_hosts", "host", "expected"),
    [
        ("127.0.0.1", [], "[::1]:8501", True),
        ("127.0.0.1", [], "trees.localhost", True),
        ("127.0.0.1", [], "localhost.example.test", False),
        ("127.0.0.1", [], "[broken", False),
        ("localhost", [], "school.test", False),
        ("127.0.0.1", ["school.test"], "SCHOOL.test:443", True),
        ("127.0.0.1", ["school.test"], "other.test", False),
        ("0.0.0.0", [], "school.test:8501", True),
        ("0.0.0.0", ["school.test"], "other.test", False),
    ],
)
def test_accepted_hosts(monkeypatch, address, allowed_hosts, host, expected):
    options = {"server.address": address, "server.allowedHosts": allowed_hosts}
    monkeypatch.setattr(st, "get_option", options.get)
    monkeypatch.setattr(st.config, "get_option", options.get)
    assert hosts.is_accepted_host(host) == expected


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_glibc_is_probed_only_on_linux(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("platform.libc_ver", lambda: pytest.fail("It reads the whole executable."))
    assert not runpy.run_module("explorer.workspace.memory")["IS_GLIBC"]
