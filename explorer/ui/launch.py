"""The tree-explorer command: tree-explorer [PATH...] [Streamlit's options]."""

import os
import sys
import tomllib
from pathlib import Path
from typing import Any

from streamlit.web import cli

from explorer.workspace import course

from .server.startup import disable_address_lookups

SETTINGS = Path(".streamlit", "config.toml")
# The app depends on its own values for these, and the host's values may be meant for another app.
NEEDED_SECTIONS = ("global", "runner", "logger")


def main() -> None:
    paths, options = paths_and_options(sys.argv[1:])
    if absent := [path for path in paths if not Path(path).exists()]:
        sys.exit(f"There is no file or folder named {absent[0]}.")
    if paths:
        os.environ[course.VARIABLE] = os.pathsep.join(str(Path(path).absolute()) for path in paths)
    package = Path(__file__).parent.parent
    # A wheel has app.py in explorer/home; a checkout has it beside the package.
    app = next(path for path in (package / "home" / "app.py", package.parent / "app.py") if path.exists())
    disable_address_lookups()  # The welcome message, if a host turns it on, precedes the app's own start-up.
    overrides = {name.replace(".", "_"): value for name, value in hosts_overrides(app.parent).items()}
    cli.main(["run", str(app), *options], prog_name="streamlit", default_map={"run": overrides})


def paths_and_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Each of Streamlit's options takes one value, after a space or an equals sign."""
    paths, options = list[str](), list[str]()
    for before, argument in zip(["", *arguments], arguments, strict=False):
        is_a_value = before.startswith("--") and "=" not in before
        (options if argument.startswith("-") or is_a_value else paths).append(argument)
    return paths, options


def hosts_overrides(app_folder: Path) -> dict[str, Any]:
    """The host's own values for the app's settings. Streamlit would let the file beside the app win."""
    own = _settings_in(Path.home())
    if not app_folder.samefile(Path.cwd()):
        own |= _settings_in(Path.cwd())
    overrides = {}
    for name in _settings_in(app_folder):
        for_both_themes = name.replace(".light.", ".").replace(".dark.", ".")
        value = own.get(name, own.get(for_both_themes))
        if value is not None and not name.startswith(NEEDED_SECTIONS):
            overrides[name] = str(value).lower() if isinstance(value, bool) else value  # As it is typed.
    return overrides


def _settings_in(folder: Path) -> dict[str, Any]:
    file = folder / SETTINGS
    if not file.is_file():
        return {}
    try:
        return _by_dotted_name(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        sys.exit(f"The settings in {file} cannot be read: {error}")


def _by_dotted_name(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name, value in table.items():
        if isinstance(value, dict):
            settings |= _by_dotted_name(value, f"{prefix}{name}.")
        else:
            settings[f"{prefix}{name}"] = value
    return settings
