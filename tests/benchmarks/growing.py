"""From DataFrame to finished tree, beside scikit-learn and YDF. Times are in seconds."""

import re
import statistics
import tracemalloc
from functools import partial
from importlib.metadata import PackageNotFoundError
from typing import NamedTuple

from explorer.core import grow
from tests.benchmarks.cases import FRESH, TUNED
from tests.benchmarks.peers import scikit_learn, ydf_cart
from tests.benchmarks.tables import make_table
from tests.benchmarks.timing import race, row
from tests.helpers import SAMPLES, sample

TARGET = 2  # Times the fastest peer.
LARGE = 50_000  # Rows.


class Method(NamedTuple):
    algorithm: str
    criterion: str
    peer_criterion: str  # scikit-learn's. It has no gain ratio or error, so those meet the nearest.
    needs_depth_limit: bool = False

    @property
    def name(self):
        return f"{self.algorithm} {self.criterion}"


METHODS = [
    Method("id3", "entropy", "entropy"),
    Method("c45", "gain_ratio", "entropy"),
    Method("cart", "gini", "gini"),
    Method("cart", "entropy", "entropy"),
    # Where no split lowers the error, it peels off a row at a time, until the tree is refused as too deep.
    Method("cart", "error", "gini", needs_depth_limit=True),
    Method("cart", "variance", "squared_error"),
]


class Result(NamedTuple):
    method: Method
    rows: int
    ratio: float


def growing(only=""):
    compare(TUNED, (6, None), only)


def fresh(only=""):
    compare(FRESH, (10, None), only)


def compare(cases, depths, only):
    """`only` is a regular expression, which is looked for in "case, method"."""
    row("Case", "Method", "Depth", "Ours", "scikit-learn", "YDF", "Ratio to the fastest")
    results = []
    for case in cases:
        methods = [
            method
            for method in METHODS
            if (method.criterion == "variance") == case.regression
            and re.search(only, f"{case.name}, {method.name}")
        ]
        if not methods:
            continue
        try:
            frame = case.table()
        except (FileNotFoundError, PackageNotFoundError) as error:
            print(f"Skipped {case.name}: {error}")
            continue
        for depth in depths:
            results += timed(case, frame, methods, depth)
    summarise(results)


def timed(case, frame, methods, depth):
    """One race for all the methods, so that they share the peers' slow runs."""
    methods = [method for method in methods if depth or not method.needs_depth_limit]
    if not methods:
        return
    runs = {"ydf": partial(ydf_cart, frame, case.regression, depth)}
    for method in methods:
        runs[method] = partial(
            grow, frame, frame.columns[-1], method.algorithm, criterion=method.criterion, max_depth=depth
        )
        runs[method.peer_criterion] = partial(scikit_learn, frame, depth, method.peer_criterion)
    times = dict(zip(runs, race(*runs.values(), budget=1.0, rounds=3), strict=True))
    for method in methods:
        peers = times[method.peer_criterion], times["ydf"]
        ratio = min(peers) / times[method]
        row(case.name, method.name, depth or "none", times[method], *peers, ratio)
        yield Result(method, len(frame), ratio)


def summarise(results):
    figures = ("lowest", "geometric mean", f"reach {TARGET}")
    print()
    row("Method", "Cases", *figures, f"Cases from {LARGE:,} rows", *figures)
    for method in METHODS:
        if own := [result for result in results if result.method == method]:
            large = [result for result in own if result.rows >= LARGE]
            row(method.name, *figures_of(own), *figures_of(large))


def figures_of(results):
    ratios = [result.ratio for result in results]
    if not ratios:
        return 0, "", "", ""
    return len(ratios), min(ratios), statistics.geometric_mean(ratios), sum(r >= TARGET for r in ratios)


def samples():
    row("Sample", "Ours, ms", "scikit-learn with encoding, ms", "Ratio")
    for path in sorted(SAMPLES.glob("*.csv")):
        frame = sample(path.stem)
        ours, theirs = race(
            partial(grow, frame, frame.columns[-1], "cart"), partial(scikit_learn, frame), rounds=20
        )
        row(path.stem, ours * 1000, theirs * 1000, theirs / ours)


def scaling():
    row("Ten times the rows, depth 6", "Time", "Memory")
    for kind in ("continuous", "mixed"):
        runs = [
            partial(grow, make_table(rows, kind=kind), "y", "cart", max_depth=6)
            for rows in (100_000, 1_000_000)
        ]
        times, peaks = race(*runs), []
        for run in runs:
            tracemalloc.start()
            run()
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        row(kind, times[1] / times[0], peaks[1] / peaks[0])
