"""The tree-explorer command, up to the moment at which the server would listen."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import streamlit

from explorer.ui.launch import paths_and_options
from tests.helpers import ROOT

# In place of the server: print its settings.
WITHOUT_A_SERVER = """
import json
from streamlit import config
from streamlit.web import bootstrap
from explorer.ui import launch

def print_settings(*_):
    settings = {name: option.value for name, option in config.get_config_options().items()}
    print(json.dumps(settings, default=str))

bootstrap.run_asgi_app = print_settings
launch.main()
"""


@pytest.fixture
def start(tmp_path):
    def start(*options, home="", here="", **variables):
        for folder, settings in (("home", home), ("here", here)):
            (tmp_path / folder / ".streamlit").mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / ".streamlit" / "config.toml").write_text(settings, encoding="utf-8")
        places = dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path / "home")) | {"PYTHONPATH": str(ROOT)}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("STREAMLIT_")}
        done = subprocess.run(
            [sys.executable, "-c", WITHOUT_A_SERVER, *options],
            cwd=tmp_path / "here",
            env=inherited | places | variables,
            capture_output=True,
            text=True,
        )
        return done.stderr if done.returncode else json.loads(done.stdout.splitlines()[-1])

    return start


def test_the_command_tells_paths_from_options():
    arguments = ["week1", "--server.port", "8502", "a.csv", "--server.headless=true", "b.csv"]
    options = ["--server.port", "8502", "--server.headless=true"]
    assert paths_and_options(arguments) == (["week1", "a.csv", "b.csv"], options)


def test_by_default_it_is_private(start):
    started = start()
    assert (started["server.address"], started["browser.gatherUsageStats"]) == ("127.0.0.1", False)


def test_the_hosts_own_settings_win_in_streamlits_order(start):
    started = start(
        "--client.toolbarMode=minimal",
        home="""
            server = { maxUploadSize = 1, address = "127.0.0.2" }
            theme.primaryColor = "#AA0000"
            runner.fastReruns = true
        """,
        here="""
            server = { maxUploadSize = 2, maxWidgetStateSize = 2 }
            theme.dark.primaryColor = "#00AA00"
            client = { toolbarMode = "developer", showErrorLinks = true }
            browser.gatherUsageStats = false
        """,
        STREAMLIT_SERVER_MAX_WIDGET_STATE_SIZE="3",
    )
    expected = {
        "server.address": "127.0.0.2",
        "server.maxUploadSize": 2,
        "server.maxWidgetStateSize": 3,
        "client.toolbarMode": "minimal",
        "client.showErrorLinks": "true",
        "browser.gatherUsageStats": False,
        "theme.light.primaryColor": "#AA0000",
        "theme.dark.primaryColor": "#00AA00",
        "runner.fastReruns": False,
    }
    assert {name: started[name] for name in expected} == expected


def test_damaged_settings_are_named(start):
    message = start(here="[server")
    assert "config.toml cannot be read" in message
    assert "Traceback" not in message


def test_streamlit_still_has_every_undocumented_name_that_the_page_uses():
    ours = "".join(
        path.read_text(encoding="utf-8")
        for path in (ROOT / "explorer" / "ui").rglob("*")
        if path.suffix in (".css", ".js")
    )
    names = set(re.findall(r'data-testid="?(\w+)', ours)) | set(re.findall(r"data-test-[a-z-]+", ours))
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    theirs = set(re.findall(r"[\w-]+", "".join(path.read_text(encoding="utf-8") for path in scripts)))
    assert len(names) > 10
    assert names - theirs == set()
