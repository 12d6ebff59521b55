"""The tables and projects that a teacher has put beside the samples. A visitor can name only these."""

import os
import time
from functools import lru_cache
from pathlib import Path

from explorer.data import MAX_BYTES, DataError
from explorer.data.formats.archives import TABLE_SUFFIXES
from explorer.data.limits import check_limit

from .project import SUFFIX

# Files and folders, separated as in PATH.
VARIABLE = "TREE_EXPLORER_COURSE"
KEY_PREFIX = "course "
LISTED_SUFFIXES = (*TABLE_SUFFIXES, SUFFIX)
MOST_FILES = 200
SECONDS_BETWEEN_LOOKS = 5


def files() -> dict[str, Path]:
    """By name. A file that is added while the server runs is listed within seconds."""
    return _files(os.environ.get(VARIABLE, ""), time.monotonic() // SECONDS_BETWEEN_LOOKS)


def content(name: str) -> bytes:
    """Raises DataError, whose message never holds the file's path."""
    try:
        path = files()[name]
        check_limit(path.stat().st_size, MAX_BYTES, "bytes")
        return path.read_bytes()
    except (KeyError, OSError) as error:
        raise DataError("It is no longer among the course's files.") from error


def name_in(key: str) -> str | None:
    """The file's name, if this is the key of a table that the course still lists."""
    name = key.removeprefix(KEY_PREFIX)
    return name if key.startswith(KEY_PREFIX) and name in files() else None


@lru_cache(1)
def _files(paths: str, _period: float) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in map(Path, filter(None, paths.split(os.pathsep))):
        for file in _tables_in(path) if path.is_dir() else [path]:
            name = file.name if file.name not in found else f"{file.absolute().parent.name}/{file.name}"
            if file.is_file() and len(found) < MOST_FILES:
                found.setdefault(name, file)
    return found


def _tables_in(folder: Path) -> list[Path]:
    """Not those in its subfolders, where the marks may be, nor links that lead elsewhere."""
    listed = (path for path in folder.glob("*") if path.suffix.lower() in LISTED_SUFFIXES)
    return sorted(path for path in listed if not path.is_symlink() and not path.name.startswith((".", "~$")))
