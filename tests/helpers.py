import io
import time
from pathlib import Path

import numpy as np
import pandas as pd
from pytest import approx

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "explorer" / "data" / "samples"
REFERENCE = ROOT.parent / "shared" / "reference"


def wait_until(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"The condition was still false after {timeout} s."
        time.sleep(0.02)


def read_plain(source):
    """A clean CSV, read without the product's reader."""
    frame = pd.read_csv(source, dtype=str, keep_default_na=False, na_values=[""])
    for name in frame:
        numbers = pd.to_numeric(frame[name], errors="coerce")
        if numbers.count() == frame[name].count():
            frame[name] = numbers
    return frame


def sample(name):
    return read_plain(SAMPLES / f"{name}.csv")


def csv(text):
    """A table written on one line, with " / " between rows."""
    return text.replace(" / ", "\n").encode()


def table(text):
    return read_plain(io.BytesIO(csv(text)))


def random_table(seed, classes=None, missing=None, rows=None):
    """Small and awkward: ties, repeats, constants and gaps. `classes=0` is regression."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.integers(2, 70))
    classes = int(random.choice([2, 2, 3, 8])) if classes is None else classes
    missing = random.choice([0, 0.2]) if missing is None else missing
    frame = pd.DataFrame(index=range(rows))
    for index in range(random.integers(1, 5)):
        values = pd.Series(random.integers(0, random.integers(1, 7), rows))
        cells = [values.map("v{}".format), values * 0.1, pd.Series(random.normal(size=rows))][
            random.integers(3)
        ]
        frame[f"a{index}"] = cells.mask(random.random(rows) < missing)
    frame["y"] = [f"c{n}" for n in random.integers(0, classes, rows)] if classes else random.normal(size=rows)
    return frame


AWKWARD = [
    *("<u>x</u>", "it's a.b", "R&D", "9:30", "<5", "$$", "w [kg]", '"q"', "a\\Nb\\", "**b**", "![i](x.png)"),
    *("{a|b}", "=1+1", "漢字 é", "`x`", "a->b", "&amp;", "]]>", "'''", "50%_"),
]


def rounded(node):
    """A to_dict() without the last digits, which depend on the order of additions."""
    if isinstance(node, dict):
        return {key: rounded(value) for key, value in node.items()}
    if isinstance(node, list):
        return [rounded(value) for value in node]
    return approx(node, abs=1e-7, rel=1e-12) if isinstance(node, float) else node


def list_nodes(tree):
    """Each node's attribute and row count, which do not depend on how a tree is worded."""
    return [[node.attribute, round(float(node.rows), 6)] for node in map(tree.node, range(tree.nodes))]
