"""Packs of exercises, read back from their files and solved by the plain oracle."""

import html
import io
import math
import os
import re
import subprocess
import sys
import zipfile
from functools import cache
from hashlib import sha256

import pandas as pd
import pytest

from explorer.core import GrowError, grow
from explorer.core.lessons.fairness import is_the_only_answer
from explorer.core.lessons.stories import STORIES
from explorer.data import read_table
from explorer.render import exercise_pack
from explorer.workspace.session import Session
from tests.core import oracle
from tests.helpers import ROOT, sample
from tests.workspace.uploads import open_file

RULES = {"id3": ("entropy", False), "c45": ("gain_ratio", False), "cart": ("gini", True)}
LEAD = 0.02 - 1e-9
# Two hundred in all.
PACKS = [
    (60, "medium", "id3", False),
    (30, "small", "id3", False),
    (30, "medium", "id3", True),
    (15, "large", "id3", False),
    (25, "medium", "cart", False),
    (15, "small", "cart", True),
    (15, "medium", "c45", False),
    (10, "medium", "c45", True),
]


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def pack(students, size, algorithm, numeric):
    return unzipped(exercise_pack(students, seed=students, size=size, algorithm=algorithm, numeric=numeric))


def text(page):
    body = re.sub(r"<(style|svg|title).*?</\1>", "", page.decode(), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())


def rows_of(content):
    frame = pd.read_csv(io.BytesIO(content), true_values=[], keep_default_na=False)
    frame = frame.astype({name: str for name in frame if frame[name].dtype == bool})
    return oracle.records(frame.rename(columns={frame.columns[-1]: "y"}))


def solve(rows, algorithm):
    """Each split, level by level, as (attribute, rows, parts, scores). Any tie or near-tie fails."""
    criterion, binary = RULES[algorithm]
    splits, waiting = [], [rows]
    for here in waiting:
        votes = sorted([row["y"] for row in here].count(name) for name in {row["y"] for row in here})
        assert len(votes) == 1 or votes[-1] > votes[-2]
        scores = {name: oracle.best_score(here, name, criterion, binary) for name in here[0] if name != "y"}
        scores = {name: score for name, score in scores.items() if score is not None}
        if len(votes) == 1 or not scores:
            continue
        best = max(scores, key=scores.get)
        assert scores[best] - max([0, *(scores[name] for name in scores if name != best)]) >= LEAD
        ways = {}
        for parts in oracle.partitions(here, best, binary):
            parts = [part for part in parts if part]
            ways[frozenset(frozenset(map(id, part)) for part in parts)] = parts
        winner, *others = sorted(ways.values(), key=lambda parts: -oracle.gain(here, parts, criterion))
        for other in others:
            assert oracle.gain(here, winner, criterion) - oracle.gain(here, other, criterion) >= LEAD
        splits.append((best, here, winner, scores))
        waiting += winner
    return splits


def splits_to_score(splits, binary):
    count = 0
    for _, rows, _, scores in splits:
        for name in scores:
            ways = oracle.partitions(rows, name, binary)
            count += len({frozenset(frozenset(map(id, part)) for part in parts if part) for parts in ways})
    return count


def whole_tree(splits, rows):
    """The same for any order of the rows."""
    for name, here, parts, _ in splits:
        if here is rows:
            return name, frozenset(
                (frozenset(row[name] for row in part), whole_tree(splits, part)) for part in parts
            )
    return rows[0]["y"]


def numbered(files):
    return [name[6:-4] for name in files if re.fullmatch(r"table-\d+\.csv", name)]


def assert_keys_match_the_oracle(files, algorithm):
    answers = text(files["answers.html"])
    for number in numbered(files):
        rows = rows_of(files[f"table-{number}.csv"])
        splits = solve(rows, algorithm)
        steps = re.split(r"Step \d+: ", text(files[f"key-{number}.html"]))[1:]
        assert len(steps) == len(splits)
        for best, _, _, scores in splits:
            # C4.5 charges a number for its thresholds and limits its branches, which the oracle does not.
            plain = [name for name in scores if algorithm != "c45" or isinstance(rows[0][name], str)]
            asked = [name for name in plain if algorithm != "c45" or name == best]
            assert any(
                f"{best} has the highest" in step and all(prints(step, name, scores[name]) for name in asked)
                for step in steps
            )
        impurity = oracle.impurity(rows, RULES[algorithm][0])
        assert re.search(rf" {number} {impurity:.3f} {splits[0][0]} [\d.]+ ,", answers)


def prints(step, name, score):
    found = re.search(rf"\b{name}: gain (?:ratio )?([\d.e-]+)", step)
    return bool(found) and abs(float(found[1]) - score) < 0.00051


@pytest.mark.parametrize("options", PACKS)
def test_each_has_one_right_tree_and_its_key_holds_it(options):
    files = pack(*options)
    assert len(numbered(files)) == options[0]
    assert len(files) == 3 * options[0] + 2
    assert_keys_match_the_oracle(files, options[2])


@pytest.mark.parametrize("options", PACKS)
def test_they_are_equally_hard_and_differ_in_their_answers(options):
    files = pack(*options)
    solved = [solve(rows_of(files[f"table-{number}.csv"]), options[2]) for number in numbered(files)]
    assert len({(len(splits), len(splits[0][1]), len(splits[0][3])) for splits in solved}) == 1
    if options[2] != "c45":  # It allows fewer thresholds than the oracle tries.
        work = [splits_to_score(splits, binary=options[2] == "cart") for splits in solved]
        assert max(work) - min(work) <= max(2, 0.28 * min(work))
    assert len({whole_tree(splits, splits[0][1]) for splits in solved}) == options[0]
    uses_a_number = {any(not isinstance(rows[0][name], str) for name, rows, *_ in one) for one in solved}
    assert uses_a_number == {options[3]}


@pytest.mark.parametrize("options", PACKS)
def test_an_uploaded_table_gives_the_oracles_tree(options):
    files = pack(*options)
    for number in numbered(files):
        content, session = files[f"table-{number}.csv"], Session()
        open_file(session, "table.csv", content)
        session.change(algorithm=options[2])
        tree = session.grown().tree
        assert [*session.recipe().attributes, tree.target] == content.decode().splitlines()[0].split(",")
        nodes = [tree.node_of_step(step) for step in range(tree.step_count)]
        grown = [(node.attribute, sorted(child.rows for child in node.children)) for node in nodes]
        right = [(name, sorted(map(len, parts))) for name, _, parts, _ in solve(rows_of(content), options[2])]
        assert sorted(grown) == sorted(right)


def test_a_better_value_never_makes_yes_less_likely():
    files = pack(*PACKS[0])
    for number in numbered(files):
        content = files[f"table-{number}.csv"]
        [story] = [one for one in STORIES if content.decode().splitlines()[0].endswith(f",{one.target}")]
        for name, _, parts, _ in solve(rows_of(content), "id3"):
            parts.sort(key=lambda part: story.attributes[name].index(part[0][name]))
            shares = [sum(row["y"] == "yes" for row in part) / len(part) for part in parts]
            assert shares == sorted(shares)


def test_sheets_differ_only_in_their_story_and_table():
    files, remainders = pack(*PACKS[0]), set()
    for number in numbered(files):
        sheet, lines = text(files[f"sheet-{number}.html"]), files[f"table-{number}.csv"].decode().splitlines()
        table = " ".join(f"{row or 'Row'} {line.replace(',', ' ')}" for row, line in enumerate(lines))
        assert table in sheet
        assert sheet in text(files["all-sheets.html"])
        remainders.add(sheet.partition(table)[2].replace(f" of {lines[0].split(',')[-1]} ", " of y "))
    [tasks] = remainders
    assert not re.search(r"\d\.\d|seed", tasks)


def test_the_same_seed_gives_the_same_bytes_in_another_process():
    code = (
        "import hashlib, explorer.render as r; "
        "print(hashlib.sha256(r.exercise_pack(students=4, seed=9, numeric=True)).hexdigest())"
    )
    other = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"TZ": "UTC-9"})
    assert other.decode().strip() == sha256(exercise_pack(students=4, seed=9, numeric=True)).hexdigest()


def test_a_late_student_changes_nobodys_sheet_and_another_seed_changes_all():
    three, four, other = (unzipped(exercise_pack(*given)) for given in [(3, 5), (4, 5), (3, 6)])
    for name in ("table-01.csv", "table-02.csv", "table-03.csv"):
        assert three[name] == four[name] != other[name]


def test_the_courses_notation_and_thresholds():
    files = unzipped(exercise_pack(2, 1, numeric=True, base=math.e, decimals=4, threshold="value"))
    rows = rows_of(files["table-01.csv"])
    assert "Use natural logs, and give 4 decimals." in text(files["sheet-01.html"])
    assert f"{oracle.impurity(rows, 'entropy') * math.log(2):.4f} nats" in text(files["key-01.html"])
    threshold = re.search(r"≤ ([\d.]+)", text(files["answers.html"]))[1]
    assert float(threshold) in {cell for row in rows for cell in row.values()}


def test_a_winner_shows_its_lead_even_in_a_coarse_notation():
    answers = text(unzipped(exercise_pack(10, 1, base=10, decimals=1))["answers.html"])
    leads = re.findall(r" \d\d \d\.\d\d \w+ (\d\.\d\d) , \w+ (\d\.\d+)", answers)
    assert len(leads) == 10
    assert all(float(first) > float(second) for first, second in leads)


@pytest.mark.parametrize(
    ("name", "target", "numeric"), [("tennis", "play", False), ("titanic_passengers", "survived", True)]
)
def test_a_teachers_own_table(name, target, numeric):
    table = sample(name)
    cells = pd.read_csv(io.StringIO(table.to_csv(index=False)))
    files = unzipped(exercise_pack(6, 1, table=table, target=target, numeric=numeric))
    assert_keys_match_the_oracle(files, "id3")
    drawn = set()
    for number in numbered(files):
        rows = pd.read_csv(io.BytesIO(files[f"table-{number}.csv"]))
        assert rows.columns[-1] == target
        assert set(rows.itertuples(index=False)) <= set(cells[rows.columns].itertuples(index=False))
        drawn.add(frozenset(rows.itertuples(index=False)))
    assert len(drawn) == 6


def test_a_count_of_zero_keeps_a_row_out():
    table = sample("tennis").assign(count=[0, *[5] * 13])
    files = unzipped(exercise_pack(3, 1, table=table, target="play", weight="count"))
    for number in numbered(files):
        rows = pd.read_csv(io.BytesIO(files[f"table-{number}.csv"]))
        assert list(rows.columns) == list(table.columns[:-1])
        assert tuple(map(str, table.iloc[0, :-1])) not in set(rows.astype(str).itertuples(index=False))


def test_a_teachers_text_stays_text():
    table = (
        sample("tennis")
        .rename(columns={"outlook": "<b>sky</b>"})
        .replace({"sunny": "=1+1", "mild": "mäßig", "rainy": "＠x"})
    )
    files = unzipped(exercise_pack(2, 1, table=table))
    assert not any(b"<b>sky" in content for name, content in files.items() if name.endswith(".html"))
    assert b"'=1+1" in files["table-01.csv"]
    assert "'＠x" in files["table-01.csv"].decode()
    assert {"=1+1", "mäßig"} <= set(read_table(files["table-01.csv"]).frame.to_numpy().ravel())


def test_progress_rises_to_the_end():
    shares = []
    exercise_pack(3, 1, progress=shares.append)
    assert shares == sorted(set(shares))
    assert (len(shares), shares[-1]) == (6, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"students": 0}, "from 1 to 500"),
        ({"students": 2.5}, "whole number"),
        ({"size": "huge"}, "small, medium, large"),
        ({"algorithm": "c50"}, "id3, c45, cart"),
        ({"base": 3}, "base must be"),
        ({"max_depth": 1}, "no setting called max_depth"),
        ({"criterion": "variance"}, "variance"),
        ({"target": "play"}, "give the table too"),
        ({"table": sample("xor")}, "too few"),
        ({"table": sample("iris")}, "Allow a numeric column"),
        ({"table": sample("tennis"), "numeric": True}, "no numeric column"),
        ({"table": sample("tennis"), "target": "nothing"}, "no column called nothing"),
        ({"table": sample("tennis"), "target": ["play"]}, "target"),
        ({"table": sample("cars"), "target": "mpg"}, "2 to 5 classes"),
        ({"table": sample("tennis").head(12), "size": "small", "students": 200}, r"Only \d+ of the 200"),
        ({"table": pd.DataFrame({"a": [*"pq"] * 9, "b": [*"pq"] * 9, "y": [*"uv"] * 9})}, "No sample"),
    ],
)
def test_a_request_that_cannot_be_met(options, message, monkeypatch):
    monkeypatch.setattr("explorer.core.lessons.exercises.MOST_DRAFTS", 100)
    with pytest.raises(GrowError, match=message):
        exercise_pack(**{"seed": 1} | options)


@pytest.mark.parametrize(
    ("columns", "algorithm", "is_fair"),
    [
        ({"a": [*"ppq"], "y": [*"uuv"]}, "id3", True),
        ({"a": [*"ppq"], "b": [*"rrs"], "y": [*"uuv"]}, "id3", False),  # Two attributes tie.
        ({"a": [*"ppqqq"], "y": [*"uvuuu"]}, "id3", False),  # A vote ties.
        ({"a": [1, 2, 3], "y": [*"uvu"]}, "id3", False),  # Two thresholds tie.
        ({"a": [*"pqqrrrr"], "y": [*"uvvwwww"]}, "cart", True),
        ({"a": [*"pppqqqrrr"], "y": [*"uuvuuwuux"]}, "cart", False),  # Two groupings tie.
    ],
)
def test_each_kind_of_tie_is_seen(columns, algorithm, is_fair):
    frame = pd.DataFrame(columns)
    assert is_the_only_answer(grow(frame, "y", algorithm), frame) == is_fair
