import numpy as np
import pandas as pd
import pytest

from explorer.data import (
    Choices,
    Edits,
    count_column,
    default_target,
    giveaway_columns,
    identifier_columns,
    read_table,
)

SAMPLES = [
    "cars",
    "contact_lenses",
    "diabetes",
    "iris",
    "penguins",
    "restaurant",
    "tennis",
    "titanic_passengers",
]


def frame_of(text):
    return read_table(text.replace(" / ", "\n").encode()).frame


@pytest.mark.parametrize("name", [*SAMPLES, "tennis_numeric"])
def test_no_false_alarms_on_the_samples(name, sample_text):
    frame = frame_of(sample_text(name))
    assert (identifier_columns(frame), count_column(frame)) == ({}, None)
    assert default_target(frame) == frame.columns[-1]
    assert giveaway_columns(frame, frame.columns[-1]) == []


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("id,sky,y / r1,s,y / r2,s,y / r3,s,y / r4,s,n / r5,c,n / r6,c,n", ["id"]),
        ("slot,y / 9:30,R&D / 9:45,<5 / <b>,$$", []),
        ("gene,y / AA,t / Aa,t / aa,s", []),
        ("x,y / 1,a / 2,a / 3,b / 4,b", []),
    ],
)
def test_identifiers_in_tiny_tables(text, flagged):
    assert list(identifier_columns(frame_of(text))) == flagged


def test_identifiers_are_told_from_measurements():
    rng, days = np.random.default_rng(0), pd.date_range("2024-01-01", periods=14)
    identifiers = {
        "Day": [f"D{at}" for at in range(1, 15)],
        "No.": range(1, 15),
        "PassengerId": rng.permutation(900)[:14],
        "NIM": 20_110_000 + rng.permutation(99_999)[:14],
        "Matrikel": 40_001 + rng.permutation(14),
        "telefone": rng.integers(2 * 10**9, 10**10, 14),
        "Nama": list("ABCDEFGHIJKLMA"),
    }
    measurements = {
        "salary": rng.permutation(90_000)[:14],
        "height": rng.normal(size=14),
        "heat index": rng.permutation(40)[:14],
        "hours": range(1, 15),
        "store_id": [1, 2] * 7,
        "year": range(2001, 2015),
        "pascals": 101_000 + rng.permutation(900)[:14],
        "revenue": rng.integers(10**6, 10**7, 14),
        "population": 5_100_003 + np.arange(14) * 41_237,
        "rupiah": (1000 + rng.permutation(900)[:14]) * 10**6,
        "timestamp": 1_700_000_000 + np.arange(14) * 61,
        "date": days,
        "time": (days + pd.to_timedelta(range(14), unit="h")).time,
    }
    assert list(identifier_columns(pd.DataFrame(identifiers | measurements))) == list(identifiers)


def test_giveaways(sample_text):
    frame = frame_of(sample_text("iris"))
    frame["code"] = frame["species"].cat.codes
    frame["score"] = frame["code"] + np.linspace(0, 0.9, len(frame))
    frame["id"] = [f"r{at}" for at in range(len(frame))]
    assert giveaway_columns(frame, "species") == ["code", "score"]
    cars = frame_of(sample_text("cars"))
    assert giveaway_columns(cars.assign(litres=235 / cars["mpg"]), "mpg") == ["litres"]


def test_count_column_and_default_target():
    counted = frame_of("a,y,Count,note / p,yes,5, / p,no,40, / q,yes,0, / q,no,15,")
    assert (count_column(counted), default_target(counted)) == ("Count", "y")
    rentals = frame_of("temp,wind,count / 1,5,10 / 2,6,31 / 3,7,25 / 4,8,60 / 5,9,44")
    assert (count_column(rentals), default_target(rentals)) == (None, "count")


def test_free_text_is_neither_the_target_nor_an_attribute():
    frame = pd.DataFrame(
        {"y": ["a", "b"] * 50, "comment": ["fine"] * 55 + [f"call {n} later" for n in range(45)]}
    )
    assert (default_target(frame), list(identifier_columns(frame))) == ("y", ["comment"])


def test_a_textbook_count_is_found_beside_many_values():
    frame = pd.DataFrame(
        {"salary": list("abcdef"), "status": list("sjjjss"), "count": [30, 40, 40, 20, 5, 3]}
    )
    assert (count_column(frame), default_target(frame)) == ("count", "status")


@pytest.mark.parametrize("more", [[{}], [{}] * 4, [{"a": "p", "y": "yes"}], [{"a": "r", "y": "maybe"}]])
@pytest.mark.parametrize("last_count", ["15", ""])
def test_rows_without_a_count_do_not_hide_the_count_column(more, last_count):
    edits = Edits()
    for row in more:
        edits = edits.with_row(row)
    text = f"a,y,n\np,yes,5\np,no,{last_count}\n"
    assert count_column(read_table(text.encode(), Choices(edits=edits)).frame) == "n"


@pytest.mark.parametrize("name", ["编号", "№", "Día", "Hari"])
@pytest.mark.parametrize("numbers", [[1, 2, 3, 4, 5, 6], [0, 1, 2, 3, 5, 6], [101, 102, 103, 104, 105, 106]])
def test_a_counter_in_front_is_known_by_its_values(name, numbers):
    frame = pd.DataFrame({name: numbers, "a": list("ppqqpq"), "b": list("yynnyn")})
    assert identifier_columns(frame) == {name: "it numbers the rows"}
    assert identifier_columns(frame[[name, "b"]]) == {}
    assert identifier_columns(frame[["a", name, "b"]]) == {}


def test_names_in_front_are_known_by_their_values():
    frame = pd.DataFrame({"Rolle": list("abcdefgh"), "Stufe": range(1, 9), "Lohn": range(20, 100, 10)})
    assert (list(identifier_columns(frame)), default_target(frame)) == (["Rolle"], "Lohn")


def test_a_target_with_a_row_or_two_for_each_class_is_no_identifier():
    illnesses = [f"{letter}{other}itis" for letter in "abcdef" for other in "uvwxyz"]
    frame = pd.DataFrame({"tos": [0, 1] * 20, "fiebre": [0, 0, 1, 1] * 10, "mal": illnesses + illnesses[:4]})
    assert (identifier_columns(frame), default_target(frame)) == ({}, "mal")


@pytest.mark.parametrize(
    ("text", "count", "target"),
    [
        ("RID,a,y,count / 1,p,u,30 / 2,q,v,12 / 3,p,v,9 / 4,r,v,40 / 5,q,u,4", "count", "y"),
        ("sää,peli,kpl / p,u,30 / p,v,2 / q,u,9 / q,v,40", "kpl", "peli"),
        ("sää,peli,paino / p,u,30 / p,v,32 / q,u,39 / q,v,40", None, "paino"),
        ("a,b,profit / p,u,30 / p,v,2 / q,u,9 / q,v,40", None, "profit"),
        ("a,b,hours / p,u,30 / q,v,2 / r,u,9 / r,v,40", None, "hours"),
    ],
)
def test_a_count_is_known_beside_an_id_and_by_its_values(text, count, target):
    frame = frame_of(text)
    assert (count_column(frame), default_target(frame)) == (count, target)
