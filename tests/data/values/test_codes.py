"""Codes stay codes, 125K is an amount, and the other reading is one undo away."""

import pytest

from explorer.data import Choices, read_like, read_table


def text_of(cells, name="x"):
    return (f"{name},y\n" + "".join(f'"{cell}",k\n' for cell in cells)).encode()


@pytest.mark.parametrize(
    ("cells", "first", "note", "other"),
    [
        (
            ["00202", "150"],
            ["00202", "150"],
            "“00202” in row 2 for a code and not the number 202",
            [202, 150],
        ),
        (["15", "2E1"], ["15", "2E1"], "“2E1” in row 3 for a code and not the number 20", [15, 20]),
        (["NA", "EU", "NA"], ["NA", "EU", "NA"], "“NA” as a place like “EU”", [None, "EU", None]),
        (["125K", "1.2M", "900"], [125_000, 1_200_000, 900], "“125K” in row 2 as 125,000", None),
        (["1.1k", "2bn"], [1100, 2_000_000_000], "“1.1k” in row 2 as 1,100", None),
    ],
)
def test_a_note_names_the_column_and_offers_the_other_reading(cells, first, note, other, values):
    table = read_table(text_of(cells))
    (change,) = table.changes
    assert values(table.frame)["x"] == first
    assert change.text.startswith("x: ")
    assert note in change.text
    undone = table.revise(Choices(undone=frozenset([change.key])))
    assert values(undone.frame)["x"] == (other or cells)


@pytest.mark.parametrize(
    "cells",
    [
        ["2E1", "3E2", "1E4", "4D1"],
        ["2e1", "3e2", "1e4", "4d1"],
        ["1,2", "3", "1,3", "2", "1,2,3"],
        ["12K", "14K", "3K", "12A"],
        ["25M", "31M", "40M", "28F"],
        ["<=50K", ">50K"],
    ],
)
def test_what_is_plainly_a_code_keeps_its_spelling(cells):
    table = read_table(text_of(cells))
    assert (table.frame["x"].tolist(), table.changes) == (cells, [])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1e3", "1e5"], [1000, 100_000]),
        (["2E+3", "1E-1"], [2000, 0.1]),
        (["2E3", "2.5E3"], [2000, 2500]),
        (["1,3", "2,7", "2"], [1.3, 2.7, 2]),
        (["300 K", "273 K"], [300, 273]),
        (["5km", "7km"], [5, 7]),
        (["$125K", "$1.5M"], [125_000, 1_500_000]),
    ],
)
def test_numbers_that_only_resemble_codes(cells, numbers):
    assert read_table(text_of(cells)).frame["x"].tolist() == numbers


@pytest.mark.parametrize(("name", "missing"), [("country", 0), ("state", 1)])
def test_na_among_other_codes_is_a_place_only_under_such_a_name(name, missing):
    assert read_table(text_of(["DE", "NA", "MT"], name)).frame[name].isna().sum() == missing


def test_the_region_na_survives_a_download_and_a_second_file():
    table = read_table(text_of(["NA", "EU"]))
    assert read_table(table.to_csv()).frame["x"].tolist() == ["NA", "EU"]
    assert read_like(text_of(["NA", "NA"]), table).frame["x"].tolist() == ["NA", "NA"]


@pytest.mark.parametrize("cell", ["{} кг", "{}岁", "{} 원"])
def test_a_unit_in_any_script(cell):
    rows = "".join(f"{cell.format(20 + at)},{'no' if at % 2 else 'yes'}\n" for at in range(4))
    assert read_table(f"x,y\n{rows}".encode()).frame["x"].tolist() == [20, 21, 22, 23]
