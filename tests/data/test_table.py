"""Editing, downloading, and reading a second file to match the first."""

import csv
import io
import random
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from explorer.data import (
    Choices,
    DataError,
    Edits,
    count_column,
    csv_bytes,
    default_target,
    giveaway_columns,
    identifier_columns,
    read_like,
    read_table,
)

MESSY = "Title\nsky;price;y\nSun;1.200,5 €;n\nsun;3 €;y\nRain;NA;y\nRain;1,250 €;n\n".encode()


def test_edits_are_typed_like_the_file_and_outlive_other_choices(values):
    table = read_table(MESSY)
    first, second = table.row_ids[:2]
    edits = Edits().with_cell(first, "price", "9").with_cell(first, "price", "7,5").without_rows([second])
    edits = edits.with_row({"sky": "RAIN", "price": "2"})
    edited = table.revise(Choices(edits=edits))
    assert values(edited.frame) == {
        "sky": ["Sun", "Rain", "Rain", "Rain"], "price": [7.5, None, 1.25, 2], "y": ["n", "y", "n", None],
    }  # fmt: skip
    choices = Choices(undone=frozenset(["merge:sky"]), kinds=(("price", "category"),), edits=edits)
    revised = values(edited.revise(choices).frame)
    assert (revised["sky"][-1], revised["price"][0]) == ("RAIN", "7,5")
    assert revised == values(read_table(MESSY, choices).frame)
    assert edited.revise(Choices()).frame.equals(table.frame)


def test_editor_text_reads_back_the_same():
    table, edits = read_table(MESSY), Edits()
    for row_id, (_, row) in zip(
        table.row_ids[1:], table.text(np.arange(1, len(table.frame))).iterrows(), strict=True
    ):
        for name, text in row.items():
            edits = edits.with_cell(row_id, name, text)
    assert table.text(np.array([2])).to_numpy().tolist() == [["Rain", "", "y"]]
    assert table.revise(Choices(edits=edits)).frame.equals(table.frame)


def test_changing_a_frame_does_not_reach_a_revision():
    table = read_table(b"x,y\n1.5,a\n2,b\n")
    table.frame.loc[0, "x"] = 9.0
    assert table.revise(Choices()).frame["x"].tolist() == [1.5, 2]


def test_starting_from_an_empty_table(values):
    edits = Edits().with_row({}).with_row({"a": "", "y": ""})
    table = read_table(b"a,b,y\n", Choices(edits=edits))
    assert values(table.frame) == {name: [None, None] for name in "aby"}
    edits = edits.with_cell(table.row_ids[1], "b", "3").without_rows(table.row_ids[:1])
    assert values(table.revise(Choices(edits=edits)).frame) == {"a": [None], "b": [3], "y": [None]}
    with pytest.raises(DataError, match="deleted"):
        table.revise(Choices(edits=edits.without_rows(table.row_ids)))


def test_forcing_numbers(values):
    table = read_table(b"x,y\n007,a\nlow,b\nhigh,a\n", Choices(kinds=(("x", "number"),)))
    assert values(table.frame)["x"] == [7, None, None]
    assert "“low” in row 3" in table.notes[0]


def test_download_runs_no_formula_and_reads_back(values):
    labels = ["=1+1", "+", "-", "@SUM(A1)", "'=x", "NA", 'é, "q"', "007", None]
    frame = pd.DataFrame({"=name": labels, "x": [-1.5, 2.0, None, 1e-7, 0.1 + 0.2, 6, 7, 8, 9]})
    rows = list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"))))
    assert not any(row[0].startswith(tuple("=+-@")) for row in rows)
    assert [row[1] for row in rows[1:4]] == ["-1.5", "2", ""]
    assert values(read_table(csv_bytes(frame)).frame) == values(frame)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Wind Speed,SKY,code\n3,sunny ,12", {"wind_speed": [3], "sky": ["Sunny"], "code": ["12"]}),
        ("gene,extra\nAa,1\nAA,2", {"gene": ["Aa", "AA"], "extra": [1, 2]}),
        ("sky\nFog\nRAIN", {"sky": ["Fog", "Rain"]}),
        ("wind speed\n3\n4", {"wind_speed": [3, 4]}),
        ("sky,wind_speed\nRain,calm", {"sky": ["Rain"], "wind_speed": [None]}),
        ("Rain,4,007", {"sky": ["Rain"], "wind_speed": [4], "code": ["007"]}),
    ],
)
def test_read_like(text, columns, values):
    training = read_table(b"sky,wind_speed,code,gene\nSunny,1,007,AA\nRain,2,12,aa\n").frame
    assert values(read_like(text.encode(), training).frame) == columns


def test_read_like_refuses_an_unrelated_file():
    with pytest.raises(DataError, match="none of the columns"):
        read_like(b"p,q\n1,2\n", pd.DataFrame({"a": [1], "b": [2], "y": ["n"]}))


@pytest.mark.parametrize("seed", range(4))
def test_any_bytes_give_a_table_or_a_data_error(seed, sample_text, workbook, values):
    rng = random.Random(seed)
    pieces = [
        *",,,;;\t| \"'\n\n\n\r\0-.%$#=\\",
        "```\n",
        "|---|",
        "sep=",
        "Total",
        "NA",
        "1",
        "2,5",
        "1e999",
        "é",
        "a",
        "b",
    ]
    starts = [sample_text("tennis_numeric").encode(), MESSY, workbook({"S": [["a", "y"], [1, "n"]]})]
    accepted = 0
    for _ in range(100):
        noise = [rng.choice(pieces).encode() for _ in range(rng.randrange(40))]
        damaged = bytearray(rng.choice(starts))
        for piece in noise[:6]:
            at = rng.randrange(len(damaged) + 1)
            damaged[at : at + rng.randrange(9)] = piece
        try:
            table = read_table(
                rng.choice([rng.randbytes(len(noise)), b"".join(noise), *[bytes(damaged)] * 2])
            )
        except DataError:
            continue
        accepted += 1
        frame = table.frame
        assert frame.columns.is_unique
        assert len(frame) == len(table.row_ids) == len(table.text(np.arange(len(frame)))) > 0
        assert all(dtype in ("int64", "float64", "category") for dtype in frame.dtypes)
        assert set(identifier_columns(frame)) <= set(frame)
        target = default_target(frame)
        assert target not in [*giveaway_columns(frame, target), count_column(frame)]
        # A download leaves out rows that are wholly empty.
        if len(filled := frame.dropna(how="all")):
            for like in (frame, table):
                assert values(read_like(table.to_csv(), like).frame) == values(filled)
        with suppress(DataError):  # With a title as its header, say, a file may hold no table.
            table.revise(Choices(undone=frozenset(change.key for change in table.changes)))
    assert accepted > 20
