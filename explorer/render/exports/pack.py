"""A class's exercises as one ZIP file: a sheet, a key and a table for each student, and the answers."""

import csv
import io
import re
import secrets
import zipfile
from collections.abc import Callable, Hashable, Sequence
from numbers import Integral
from typing import Any

import pandas as pd

from explorer.core import GrowError, spell
from explorer.core.cells import FORMULA_START
from explorer.core.lessons.exercises import MAX_SEED, Exercise, Request, class_exercises
from explorer.core.settings import preset
from explorer.render.markup import TEMPLATES
from explorer.render.measures import CRITERION_NAMES
from explorer.render.style import ALGORITHMS, MOST_DECIMALS, UNITS, Style
from explorer.render.text import exercise_text

from . import paper
from .solution import to_solution

CONVENTIONS = ("criterion", "threshold", "attribute_ties", "vote_ties", "stop_at_zero_gain")
SHARE_FOR_DRAWING = 0.6  # Of the time. The rest goes on writing the files.
FORMULA = re.compile(rf"\s*'*{FORMULA_START}")

Progress = Callable[[float], object]


def exercise_pack(
    students: int = 30,
    seed: int | None = None,
    *,
    size: str = "medium",
    algorithm: str = "id3",
    numeric: bool = False,
    table: pd.DataFrame | None = None,
    target: Hashable | None = None,
    weight: Hashable | None = None,
    base: float = 2,
    decimals: int = 3,
    empty_branches: bool = True,
    progress: Progress | None = None,
    **conventions: Any,
) -> bytes:
    """A ZIP file with a different exercise for each student. The same arguments give the same bytes.

    `seed` is random unless it is given, so that students cannot rebuild the keys. answers.html prints it.
    `size` is "small", "medium" or "large". The rows are made up, unless they are to be drawn from
    `table`, with its `target` and its count column, `weight`. Other keywords are the course's conventions,
    as `grow` takes them. `progress` hears the share done. Raises GrowError if the pack cannot be made.
    """
    seed = secrets.randbelow(MAX_SEED) if seed is None else seed
    _check(students, seed, base, decimals, conventions)
    if table is None and (target is not None or weight is not None):
        raise GrowError("target and weight name columns of a table, so give the table too.")
    report = progress or (lambda share: None)
    decimals = max(decimals, exercise_text.FEWEST_DECIMALS)
    notation: dict[str, Any] = {"base": base, "decimals": decimals, "empty_branches": empty_branches}
    margin = exercise_text.visible_margin(Style(preset(algorithm, **conventions).measure, **notation))
    request = Request(size, algorithm, numeric, conventions, margin, table, target, weight)
    exercises = class_exercises(request, students, seed, lambda share: report(share * SHARE_FOR_DRAWING))

    def report_writing(share: float) -> None:
        report(SHARE_FOR_DRAWING + share * (1 - SHARE_FOR_DRAWING))

    return _zipped(_files(exercises, ALGORITHMS[algorithm], seed, notation, report_writing))


def _check(students: Any, seed: Any, base: float, decimals: Any, conventions: dict[str, Any]) -> None:
    for name, value in {"students": students, "seed": seed, "decimals": decimals}.items():
        if not isinstance(value, Integral) or isinstance(value, bool):
            raise GrowError(f"{name} must be a whole number, not {value!r}.")
    if base not in UNITS:
        raise GrowError(f"base must be 2, 10 or math.e, not {base!r}.")
    if not 1 <= decimals <= MOST_DECIMALS:
        raise GrowError(f"decimals must be from 1 to {MOST_DECIMALS}, not {decimals}.")
    if unknown := conventions.keys() - CONVENTIONS:
        raise GrowError(f"Exercises have no setting called {min(unknown)}.")


def _files(
    exercises: Sequence[Exercise], algorithm: str, seed: int, notation: dict[str, Any], report: Progress
) -> dict[str, str | bytes]:
    files: dict[str, str | bytes] = {}
    sheets, lines = [], []
    digits = max(2, len(str(len(exercises))))
    for place, exercise in enumerate(exercises, 1):
        number, tree, frame = f"{place:0{digits}}", exercise.tree, exercise.frame
        style = Style.of(tree, **notation)
        sheet = {
            "number": number,
            "setting": exercise_text.setting(exercise),
            "listing": paper.listing(tree, frame, *frame.shape),
            "tasks": exercise_text.tasks(tree, style, algorithm),
            "rules": exercise_text.rules(tree, style),
        }
        sheets.append(sheet)
        lines.append((number, exercise_text.short_answer(tree, style)))
        files[f"sheet-{number}.html"] = _sheets_page(f"Exercise {number}", [sheet])
        files[f"key-{number}.html"] = to_solution(tree, frame, style, algorithm, f"Key {number}")
        files[f"table-{number}.csv"] = _csv(frame)
        report(place / len(exercises))
    files["all-sheets.html"] = _sheets_page("Exercises", sheets)
    files["answers.html"] = TEMPLATES.get_template("exercise_answers.html").render(
        algorithm=algorithm,
        seed=seed,
        score=CRITERION_NAMES[tree.settings.criterion],
        lines=lines,
        style=style,
        likeness=exercise_text.likeness(exercises),
    )
    return files


def _sheets_page(title: str, sheets: list[dict[str, Any]]) -> str:
    return TEMPLATES.get_template("exercise_sheets.html").render(title=title, sheets=sheets)


def _csv(frame: pd.DataFrame) -> bytes:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(map(_cell, frame.columns))
    writer.writerows(map(_cell, row) for row in frame.itertuples(index=False))
    text = stream.getvalue()
    # Without a byte order mark, Excel reads accents in a legacy encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _cell(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula, and the app's reader takes it off."""
    is_formula = isinstance(value, str) and FORMULA.match(value)
    return f"'{value}" if is_formula else spell(value)


def _zipped(files: dict[str, str | bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(files):
            # An entry made this way has a fixed date, so the bytes do not depend on the clock.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return stream.getvalue()
