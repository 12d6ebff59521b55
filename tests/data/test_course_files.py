"""Small files of the kinds that courses hand out, each opened with no setting touched."""

import json
from pathlib import Path

import pandas as pd
import pytest

from explorer.data.kinds import values_kind
from explorer.workspace.session import Session
from tests.workspace.uploads import open_file

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


def facts(session, cells):
    frame, recipe, tree = session.table.frame, session.recipe(), session.grown().tree
    return {
        "rows": len(frame),
        "columns": list(frame.columns),
        "kinds": [values_kind(column) for _, column in frame.items()],
        "missing": frame.isna().sum().sum(),
        "cells": [
            [row, name, None if pd.isna(frame[name][row]) else frame[name][row]] for row, name, _ in cells
        ],
        "target": recipe.target,
        "count": recipe.count,
        "left_out": [name for name in frame.columns if name not in recipe.columns],
        "task": "regression" if recipe.regression else "classification",
        "root": None if tree.root.is_leaf else tree.root.attribute,
        "leaves": tree.root.leaves,
        "weighted_rows": tree.root.rows,
        "classes": len(tree.classes or []),
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_file_opens_as_expected(name):
    session, expected = Session(), EXPECTED[name]
    open_file(session, name, (FILES / name).read_bytes())
    assert session.problem == ""
    found = facts(session, expected.get("cells", []))
    assert {fact: found[fact] for fact in expected} == expected
