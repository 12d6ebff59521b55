"""Each shortcut must give the tree that the plain way does. test_properties checks the plain way."""

import numpy as np
import pandas as pd
import pytest

from explorer.core import Reason, Split, grow
from explorer.core.search import counts, scan
from explorer.core.search.counts import Block
from explorer.core.speed import bands, gathering, jobs, screening, shortlist, tiles, two_rows
from explorer.core.speed.class_screen import ClassScreen
from explorer.core.speed.sorting import sorted_with_order
from explorer.core.speed.variance_screen import VarianceScreen
from tests.helpers import random_table, rounded


@pytest.mark.parametrize("seed", range(16))
def test_the_shortlist_changes_no_tree(seed, monkeypatch):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(3000, 3)).round(2 + seed % 3)).mask(
        random.random((3000, 3)) < seed % 2 / 8
    )
    y = frame[0].fillna(2) ** (seed % 3) + random.standard_t(2, 3000)
    frame = frame.assign(y=y if seed < 12 else y > 1, w=random.integers(1, 9, 3000) if seed % 4 == 0 else 1)
    options = {
        "algorithm": "cart" if seed % 5 else "id3",
        "weight": None if seed % 4 else "w",
        "max_depth": 5,
    }
    monkeypatch.setattr(shortlist, "LONG_SEGMENT", 1)
    quick = grow(frame, "y", **options).to_dict()
    monkeypatch.setattr(scan, "worth_scoring", lambda table, *_: scan.between_values(table))
    assert quick == rounded(grow(frame, "y", **options).to_dict())


def near_ties(seed, rows=700):
    """Columns that tie or nearly tie, and targets that round badly."""
    random = np.random.default_rng(seed)
    x = random.normal(size=rows)
    columns = [
        x,
        -x,
        x + random.normal(size=rows) / 300,
        x.round(1),
        x.round(),
        random.normal(size=rows),
        0 * x,
    ]
    frame = pd.DataFrame(np.transpose(columns))
    frame = frame.mask(random.random(frame.shape) < [0, 0.03, 0.6][seed % 3] * (random.random(7) < 0.7))
    y = x * (seed % 2) + random.normal(size=rows)
    targets = [y, y + 1e9, np.where(np.arange(rows) % 97, y, 1e7), random.standard_cauchy(rows) * 1e-40]
    targets += [y > 0, y > 2.5, pd.qcut(y, 3, labels=False), pd.qcut(y, 9, labels=False)]
    return frame.assign(kind=random.choice(list("abc"), rows), y=targets[seed // 3 % 8])


@pytest.mark.parametrize("seed", range(48))
def test_screening_changes_no_tree(seed, monkeypatch):
    frame = near_ties(seed)
    options = {"algorithm": "cart" if seed < 24 or seed % 3 else "id3", "max_depth": 14}
    if seed // 3 % 8 > 3:
        options["criterion"] = "gini"
    check_screening(frame, options, monkeypatch)


@pytest.mark.parametrize(
    ("seed", "criterion"),
    [*((seed, "entropy") for seed in range(12, 24)), *((seed, "error") for seed in (12, 13, 19, 20, 21))],
)
def test_screening_by_class_changes_no_tree(seed, criterion, monkeypatch):
    frame = near_ties(seed)
    frame = frame.join(near_ties(seed - seed % 3)[[0, 1, 2, 3]].add_prefix("complete "))
    options = {"algorithm": ["id3", "cart"][seed % 2], "criterion": criterion, "max_depth": 10}
    monkeypatch.setattr(screening, "_class_screen_repays", lambda *_: True)
    check_screening(frame, options, monkeypatch)


def check_screening(frame, options, monkeypatch):
    plain, kept = grow(frame, "y", **options).to_dict(), []
    monkeypatch.setattr(screening, "FEWEST_COLUMNS", 3)
    monkeypatch.setattr(screening, "SCREENED_FROM", 0)
    monkeypatch.setattr(screening, "KEYS_AT_ONCE", 2000)
    monkeypatch.setattr(
        tiles, "might_win", lambda *given: kept.append(screening.might_win(*given)) or kept[-1]
    )
    assert grow(frame, "y", **options).to_dict() == rounded(plain)
    assert not all(marks.all() for marks in kept)


@pytest.mark.parametrize("classes", [0, 2])
def test_screening_holds_where_sums_pass_32_bits(classes, monkeypatch):
    random = np.random.default_rng(classes)
    x = random.normal(size=70_000)
    best, pure_tail = np.where(random.random(len(x)) < 0.1, -x, x), np.where(x > 1, x, random.random(len(x)))
    frame = pd.DataFrame({"best": best, "pure tail": pure_tail, "noise": random.random(len(x))})
    frame["y"] = x > 0 if classes else np.sign(x) + x / 100
    monkeypatch.setattr(screening, "FEWEST_COLUMNS", 3)
    quick = grow(frame, "y", "cart", max_depth=4).to_dict()
    monkeypatch.setattr(screening, "SCREENED_FROM", np.inf)
    assert quick == rounded(grow(frame, "y", "cart", max_depth=4).to_dict())


@pytest.mark.parametrize("seed", range(24))
def test_each_estimate_is_within_half_the_margin_of_the_exact_gain(seed):
    frame = near_ties(seed, rows=[12, 700, 40_000][seed // 2 % 3]).drop(columns="kind")
    root = grow(frame, "y", "cart", max_depth=0).explain()
    data, columns = root.tree.data, np.arange(7)
    block = Block.of(data, root.rows, root.summary, root.settings)
    screen = VarianceScreen.of(data, block, columns, root.settings)
    gains = np.array([candidate.gain for candidate in root.candidates])
    if root.tree.regression:
        steps_per_unit = (screen.top // 2 - 1) / np.abs(frame.y - frame.y.mean()).max()
    else:  # Of two classes, only one is summed.
        steps_per_unit = screen.top / np.sqrt(2 if block.labels == 2 else 1)
    errors = screen.estimates(columns)[:, 0] - np.sqrt(gains) * steps_per_unit
    assert np.abs(errors).max() <= screen.margin(tolerance=0)[0] / 2


@pytest.mark.parametrize("rows", [200, 40_000])
@pytest.mark.parametrize("seed", [12, 15, 18, 21])
def test_each_estimate_of_entropy_is_within_half_the_margin(seed, rows):
    root = grow(near_ties(seed, rows).drop(columns="kind"), "y", max_depth=0).explain()
    data, columns = root.tree.data, np.arange(7)
    screen = ClassScreen.of(
        data, Block.of(data, root.rows, root.summary, root.settings), columns, root.settings
    )
    gains = np.array([candidate.gain for candidate in root.candidates])
    errors = screen.estimates(columns)[:, 0] - gains * rows
    assert np.abs(errors).max() <= screen.margin(tolerance=0)[0] / 2


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("seed", range(12))
def test_scoring_two_rows_apart_changes_no_tree(seed, algorithm, monkeypatch):
    frame = random_table(seed, classes=[0, 0, 8][seed % 3], missing=seed % 2 / 3, rows=80)
    frame = frame.join(random_table(seed + 50, rows=80).drop(columns="y").add_prefix("more "))
    options = {"attribute_ties": ["first", "last"][seed // 6], "min_leaf": 0}
    monkeypatch.setattr(two_rows, "APART_FROM", 1)
    quick = grow(frame, "y", algorithm, **options).to_dict()
    monkeypatch.setattr(two_rows, "can_be_scored", lambda *_: False)
    assert quick == rounded(grow(frame, "y", algorithm, **options).to_dict())


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("seed", range(8))
def test_looking_logarithms_up_changes_no_tree(seed, algorithm, monkeypatch):
    frame = random_table(seed, classes=[2, 3, 8, 8][seed // 2], missing=seed % 2 / 3, rows=150)
    quick = grow(frame, "y", algorithm, criterion="entropy").to_dict()
    monkeypatch.setattr(counts, "for_counts_up_to", lambda _, measure: measure)
    assert quick == rounded(grow(frame, "y", algorithm, criterion="entropy").to_dict())


def test_close_values_are_merged_in_each_column_of_a_tile():
    """Only the last column parts the classes by more than C4.5's least gap."""
    y = np.arange(40) >= 20
    frame = pd.DataFrame({"close": 1 + y * 5e-6, "also close": 2 + y * 9e-6, "apart": 3 + y * 2e-5, "y": y})
    root = grow(frame, "y", "c45").to_dict()
    assert root["attribute"] == "apart"
    assert "tied_attributes" not in root


def share_everything_out(monkeypatch):
    monkeypatch.setattr(tiles, "TILE", 64)
    monkeypatch.setattr(jobs, "THREADS_FROM", 0)
    monkeypatch.setattr(bands, "BAND", 90)
    monkeypatch.setattr(bands, "BANDS_FROM", 0)
    monkeypatch.setattr(gathering, "GATHERED_FROM", 2)
    monkeypatch.setattr(gathering, "SCATTER", 1)


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("classes", [0, 2, 8])
@pytest.mark.parametrize("weight", [None, "w"])
def test_small_tiles_and_bands_on_threads_give_the_same_tree(algorithm, classes, weight, monkeypatch):
    frame = pd.concat(
        [random_table(seed, classes, 0.1, 500).add_prefix(f"{seed}") for seed in (1, 2, 3)], axis=1
    ).assign(w=np.arange(500) % 3 + 1)
    whole = grow(frame, "1y", algorithm, max_depth=6, weight=weight).to_dict()
    share_everything_out(monkeypatch)
    assert grow(frame, "1y", algorithm, max_depth=6, weight=weight).to_dict() == rounded(whole)


def test_a_split_by_hand_finds_its_node_in_a_later_band(monkeypatch):
    frame = near_ties(1)
    greedy = grow(frame, "y", "cart", max_depth=7)
    splits = {greedy.node(greedy.steps[-1]).path: Split()}
    whole = grow(frame, "y", "cart", max_depth=7, splits=splits).to_dict()
    share_everything_out(monkeypatch)
    tree = grow(frame, "y", "cart", max_depth=7, splits=splits)
    assert (tree.splits.reason == Reason.BY_HAND).nonzero()[0].tolist() == [greedy.steps[-1]]
    assert tree.to_dict() == rounded(whole)


@pytest.mark.parametrize("spread", [1, 1e-13, 1e300])
def test_the_quick_argsort_orders_near_neighbours_and_extremes(spread):
    numbers = 1 + np.random.default_rng(0).normal(size=5000) * spread
    numbers[:8] = [-np.inf, 0.0, -0.0, 5e-324, -5e-324, np.finfo(float).max, np.finfo(float).min, -np.inf]
    order, ordered = sorted_with_order(numbers)
    assert sorted(order) == list(range(5000))
    assert numbers[order].tolist() == ordered.tolist() == sorted(numbers)


@pytest.mark.parametrize("odd", [7, 0.5, -3, np.nan, 1e12, np.inf])
def test_whole_numbers_are_ranked_as_any_others(odd):
    numbers = np.random.default_rng(0).integers(0, 40, 6000) * 3.0
    numbers[1] = odd  # The sample that picks the method passes over this row.
    data = grow(pd.DataFrame({"x": numbers, "y": "a"}), "y").data
    known = pd.Series(numbers).clip(upper=np.finfo(float).max)
    assert data.codes[0].tolist() == known.rank(method="dense").fillna(0).tolist()
    assert data.columns[0].numbers[1:].tolist() == sorted(set(known.dropna()))


def test_many_rows_take_the_same_groups_as_one_row_does():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.choice(list("abcdefg"), 120) for name in "uvy"})
    tree = grow(frame, "y", "cart", max_depth=4)
    values = [*"abcdefg", "new", None]
    pairs = pd.DataFrame([(u, v) for u in values for v in values], columns=["u", "v"])
    alone = [tree.predict(pairs[row : row + 1])[0] for row in range(len(pairs))]
    assert tree.predict(pd.concat([pairs] * 50)).tolist() == alone * 50
