"""From the cells of the header to the names of the columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ..cells import NEEDS_GUARD, name_key
from ..changes import Log
from ..limits import DataError
from ..wording import amount_of, first_few, quoted

GUARD = re.compile(rf"^'(?={NEEDS_GUARD})")


def column_names(headings: dict[int, str], log: Log) -> list[str]:
    """Tidy names, each used once, from the heading at each place in the file.

    >>> column_names({0: "age", 1: "age", 2: ""}, Log())
    ['age', 'age (2)', 'column 3']
    """
    written = [tidy_name(heading) for heading in headings.values()]
    taken = set(written)
    uses = Counter[str]()
    names = []
    for place, name in zip(headings, written, strict=True):
        stem = unique = name or f"column {place + 1}"
        if not name or uses[name]:
            while unique in taken:
                uses[stem] += 1
                unique = f"{stem} ({uses[stem]})"
        uses[stem] = max(uses[stem], 1)
        taken.add(unique)
        names.append(unique)
    renamed = [quoted(new) for old, new in zip(written, names, strict=True) if old != new]
    if renamed and any(written):
        log.remarks.append(f"Empty or repeated column names became {first_few(renamed)}.")
    return names


def tidy_name(heading: str) -> str:
    r"""On one line, and without the apostrophe that guards a download.

    >>> tidy_name("wind\n  speed"), tidy_name("'=x")
    ('wind speed', '=x')
    """
    words = heading.replace("\0", "").split()
    return GUARD.sub("", unicodedata.normalize("NFC", " ".join(words)))


def matched_names(names: list[str], has_header: bool, expected: Sequence[str], log: Log) -> list[str]:
    """The names, spelled as in a first table.

    >>> matched_names(["Wind Speed", "id"], True, ["wind_speed"], Log())
    ['wind_speed', 'id']
    """
    if not has_header and lines_up_by_position(len(names), len(expected)):
        log.remarks.append("The columns are matched by position.")
        names = list(expected[: len(names)])
    unclaimed = {name_key(name): name for name in expected if name not in names}
    names = [name if name in expected else unclaimed.pop(name_key(name), name) for name in names]
    absent = [quoted(name) for name in expected if name not in names]
    shown = first_few(absent)
    if len(absent) == len(expected):
        raise DataError(f"The file has none of the columns {shown}. Its first row should name them.")
    if absent:
        log.remarks.append(f"The file lacks {amount_of(len(absent), 'column')}: {shown}.")
    return names


def lines_up_by_position(columns: int, expected_columns: int) -> bool:
    """Rows to predict may lack the last column, which is usually the target.

    >>> lines_up_by_position(4, 5), lines_up_by_position(3, 5)
    (True, False)
    """
    return columns in (expected_columns, expected_columns - 1)
