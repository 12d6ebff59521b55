"""Small tables that could take gigabytes. Each case runs in a process of its own, to measure its peak."""

import json
import multiprocessing
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.core import GrowError, Split, bounds, grow
from explorer.core.speed import bands, jobs
from explorer.core.tree import prediction
from explorer.render.exports import listings as exports
from explorer.render.exports import python_code
from explorer.render.style import Style
from tests.helpers import ROOT, random_table, rounded, sample

ROWS = 100_000
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's fork and memory figures.")

RUN_CASE = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
from tests.core import test_memory
getattr(test_memory, sys.argv[1])(*sys.argv[2:])
# The peak that getrusage gives can be the parent's.
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def categories(values, seed=0, rows=ROWS):
    return pd.Series(np.random.default_rng(seed).integers(0, values, rows)).map("v{}".format)


def many_values():
    """A column of 2,000 values that settles the class, and the same table with half of them missing."""
    frame = pd.DataFrame({"kind": categories(2000)})
    frame["y"] = np.where(frame.kind.str.endswith(("0", "1", "2")), "rare", "common")
    return frame, frame.assign(kind=frame.kind.mask(frame.index % 2 == 0))


def growing_with_gaps():
    for splits in ({}, {(): Split("kind")}):
        with pytest.raises(GrowError, match="no value for kind"):
            grow(many_values()[1], "y", "c45", splits=splits)


def gaps_in_many_bands():
    frame = many_values()[1].assign(group=categories(16, seed=1))
    with pytest.raises(GrowError, match="no value for kind"):
        grow(
            frame,
            "y",
            "c45",
            splits={(): Split("group")} | {(("group", f"v{n}"),): Split("kind") for n in range(16)},
        )


def predicting_with_gaps():
    frame, gappy = many_values()
    expected = frame.y.where(gappy.kind.notna(), "common")
    assert grow(frame, "y", "c45").predict(gappy).tolist() == expected.tolist()


def predicting_unlike_rows_with_gaps():
    frame = many_values()[0].assign(x=np.arange(ROWS))
    tree = grow(frame, "y", "c45", splits={(): Split("x", ROWS / 2)})
    assert set(tree.predict(frame[::10].assign(kind=None))) == {"common"}


def pruning_a_deep_chain():
    with pytest.raises(GrowError, match="turn pruning off"):
        grow(pd.DataFrame({"x": range(ROWS), "y": np.arange(ROWS) // 100 % 2}), "y", "c45")


def many_classes(algorithm):
    x = np.random.default_rng(0).normal(size=ROWS)
    frame = pd.DataFrame({"x": x, "a": categories(12, 1), "b": categories(300, 2), "y": categories(1000, 3)})
    frame.loc[::50, "x"] = np.nan
    tree = grow(frame, "y", algorithm)
    assert tree.nodes > 40_000
    right = np.mean(tree.predict(frame) == frame.y)
    assert right == approx(1 - tree.summary.errors[tree.is_leaf].sum() / ROWS, abs=0.02)
    assert tree.to_dict()["counts"] == approx(frame.y.value_counts().to_dict())
    assert exports.to_json(tree).count('"impurity"') == tree.nodes
    assert exports.to_rules(tree, Style()).count("\n") == tree.leaves
    assert python_code.to_python(tree).count("def node_") == len(tree.steps)


def many_empty_branches():
    """Every pair of rows ends in a split of 50 branches."""
    pair = pd.Series(np.arange(ROWS) // 2)
    frame = pd.DataFrame({"pair": pair.astype(str), "kind": categories(50), "y": np.arange(ROWS) % 2})
    tree = grow(frame, "y", splits={(): Split("pair")})
    for export in (tree.to_dict, lambda: exports.to_json(tree), lambda: exports.to_rules(tree, Style())):
        with pytest.raises(GrowError, match="too large to write out"):
            export()
    assert exports.to_rules(tree, Style(empty_branches=False)).count("\n") == tree.leaves


def long_rules():
    frame = pd.DataFrame({"x" * 200_000: categories(20_000, rows=20_000), "y": np.arange(20_000) % 2})
    with pytest.raises(GrowError, match="would take over"):
        exports.to_rules(grow(frame, "y"), Style())


def predicting_a_wide_frame():
    frame = pd.DataFrame(np.eye(301, 300, dtype=np.int8)).assign(y=np.arange(301) ** 2)
    tree = grow(frame, "y", "cart")
    rows = np.zeros((500_000, 300), dtype=np.int8)
    rows[:, 299] = 1
    assert len(tree.attributes) == 300
    assert set(tree.predict(pd.DataFrame(rows, copy=False))) == {299**2}


@on_linux
@pytest.mark.parametrize(
    "case",
    [
        "growing_with_gaps",
        "gaps_in_many_bands",
        "predicting_with_gaps",
        "predicting_unlike_rows_with_gaps",
        "pruning_a_deep_chain",
        "many_classes id3",
        "many_classes c45",
        "many_classes cart",
        "many_empty_branches",
        "long_rules",
        "predicting_a_wide_frame",
    ],
)
def test_a_result_or_a_plain_refusal_within_a_gigabyte(case):
    done = subprocess.run(
        [sys.executable, "-c", RUN_CASE, *case.split()], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-1000:]
    assert int(done.stdout) < 1_000_000  # In kB.


def test_a_tree_too_large_to_hold_is_refused(monkeypatch):
    """A column of ids is listed again at every depth."""
    frame = pd.DataFrame({"id": map(str, range(3000)), "y": categories(300, rows=3000)})
    monkeypatch.setattr(bounds, "MAX_TREE_BYTES", 1000)
    with pytest.raises(GrowError, match="too large to hold"):
        grow(frame, "y", "cart")
    assert grow(frame, "y", "cart", max_depth=5).depth == 5


@pytest.mark.parametrize("classes", [0, 2, 8])
def test_small_batches_predict_what_the_exported_code_does(classes, monkeypatch):
    frame = pd.concat(
        [random_table(seed, classes, 0.3, 200).add_prefix(f"{seed}") for seed in (1, 2)], axis=1
    )
    tree, module = grow(frame, "1y", "c45", prune=False, max_depth=5), {}
    exec(python_code.to_python(tree), module)
    monkeypatch.setattr(prediction, "CELLS_AT_ONCE", 500)
    monkeypatch.setattr(prediction, "FRACTIONS_AT_ONCE", 7)
    assert list(tree.predict(frame)) == approx([module["predict"](row) for row in frame.to_dict("records")])
    assert len(tree.predict(frame[:0])) == 0


@pytest.mark.parametrize("name", ["iris", "penguins"])
def test_pruning_in_small_bands_gives_the_same_tree(name, monkeypatch):
    frame = sample(name)
    whole = grow(frame, frame.columns[-1], "c45").to_dict()
    monkeypatch.setattr(bands, "BAND", 20)
    assert json.loads(exports.to_json(grow(frame, frame.columns[-1], "c45"))) == rounded(whole)


@on_linux
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_grows_after_its_parent_has(monkeypatch):
    monkeypatch.setattr(jobs, "THREADS", 2)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 8)))
    expected = grow(frame, 7, "cart", max_depth=3).to_dict()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        tree = pool.apply_async(grow, (frame, 7, "cart"), {"max_depth": 3}).get(timeout=30)
    assert tree.to_dict() == expected
