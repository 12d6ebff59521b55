"""Small columns with known answers. ` / ` separates rows."""

import csv

import pytest

from explorer.data import Choices, read_table


def read(text):
    return read_table(text.replace(" / ", "\n").encode())


def read_column(cells):
    return read("x\ty / " + " / ".join(f"{cell}\tk" for cell in cells))


@pytest.mark.parametrize(
    ("cells", "result"),
    [
        (["1", "", "?", "NA", "n/a", "#DIV/0!", "-", "2"], [1, *[None] * 6, 2]),
        (["$1,200.50", "-$3", "($4)", "5"], [1200.5, -3, -4, 5]),
        (["1.200,5 €", "3\xa0000 €", "1.250 €"], [1200.5, 3000, 1250]),
        (["45%", "7.5 %"], [45, 7.5]),
        (
            ["1,234", "12,34,567", "1'000", "−2", "１２", "1e3", ".5"],
            [1234, 1234567, 1000, -2, 12, 1000, 0.5],
        ),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1", "2", "oops", "4"], [1, 2, None, 4]),
        (["9007199254740991", "1"], [9007199254740991, 1]),
        (["20000000000000000", "1.2345678901234567e18"], [2e16, 1.2345678901234567e18]),
        (["Sunny", "sunny ", "Rain", "rain", "rain."], ["Sunny", "Sunny", "Rain", "Rain", "Rain"]),
        (["Y", "Y", "y", "N"], ["Y", "Y", "Y", "N"]),
        (["é", "e\u0301"], ["é", "é"]),
    ],
)
def test_cleaned_cells(cells, result, values):
    assert values(read_column(cells).frame)["x"] == result


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "12"],
        ["AA", "Aa", "aa"],
        ["+", "-", "+"],
        ["1st", "2nd", "3rd"],
        ["2", "3", "4", "5more"] * 3,
        ["5 kg", "500 g", "7 kg", "20 g"],
        ["0-10", "10-30", ">60"],
        ["1 Jan", "2 Jan"],
        ["1.2.3", "10.0.1"],
        ["12345678901234567890123", "12345678901234567890124"],
    ],
)
def test_categories_keep_their_spelling(cells):
    assert read_column(cells).frame["x"].tolist() == cells


@pytest.mark.parametrize(
    ("cells", "note", "undone"),
    [
        (["TX", "NA", "NA"], "“NA” as missing in 2 cells", ["TX", "NA", "NA"]),
        (["1", "2", "oops", "4"], "“oops” in row 4", ["1", "2", "oops", "4"]),
        (["Rain", "Rain", "rain"], "“rain” into “Rain”", ["Rain", "Rain", "rain"]),
        (["p ", "q"], "spaces in 1 cell", ["p ", "q"]),
        (["1,234", "5"], "as 1234, not 1.234", [1.234, 5]),
        (["5%", "6%"], "“%”", ["5%", "6%"]),
    ],
)
def test_a_change_is_listed_and_can_be_undone(cells, note, undone):
    first = read_column(cells)
    (change,) = first.changes
    assert note in change.text
    assert change.text in first.notes
    second = first.revise(Choices(undone=frozenset([change.key])))
    assert second.frame["x"].tolist() == undone
    assert second.changes[0].undone
    assert change.text not in second.notes


@pytest.mark.parametrize(("bare", "meant"), [("0.5", 50), ("50", 50), ("0", 0)])
def test_a_bare_number_among_percentages(bare, meant):
    assert list(read_table(f"x,y\n45%,a\n{bare},b\n7%,a\n".encode()).frame.x) == [45, meant, 7]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('pay,pick\n"26,660","1,2,3"\n"48,677","1,3"\n"35,039","1,2"\n', [26660, 48677, 35039]),
        ("pay;height\n$26,660;1,5\n$48,677;1,75\n", [26660, 48677]),
        ("Preis;Gewicht\n4.744;7,212\n87.590;5,657\n", [4744, 87590]),
        ('name  n  last\n"a b"  1  "c d"\n"e f"  2  "g h"\n', ["a b", "e f"]),
    ],
)
def test_other_columns_do_not_mislead(text, first):
    frame = read_table(text.encode()).frame
    assert list(frame.iloc[:, 0]) == first
    assert "\t" not in frame.to_csv()


@pytest.mark.parametrize(
    "cells",
    [
        ["100000000000000001", "100000000000000002"],
        ["100000000000000001", "100000000000000002", ""],
        ["9007199254740993", "1.5"],
        ["-1000000000000000000001", "-1000000000000000000002"],
        ["1000000000000000000001", "1000000000000000000002"],
        ["100,000,000,000,000,001", "100,000,000,000,000,002"],
    ],
)
def test_long_integers_stay_apart_and_are_never_rounded_in_a_download(cells, values):
    table = read_column(cells)
    assert values(table.frame)["x"] == [cell or None for cell in cells]
    assert any("too many digits" in note for note in table.notes)
    forced = table.revise(Choices(kinds=(("x", "number"),)))
    assert any("rounded" in note for note in forced.notes)
    for download in (table.to_csv(), forced.to_csv()):
        assert [row[0] for row in csv.reader(download.decode().splitlines()[1:])] == cells


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('y,"""Best"" or ""worst"""', '"Best" or "worst"'),
        ('y,"Best" or "worst"', '"Best" or "worst"'),
        ('y, "Best" or "worst"', '"Best" or "worst"'),
        ('y,"""Best"""', '"Best"'),
        ('y, "Best"', "Best"),
        ("y,می\u200cروم", "می\u200cروم"),
    ],
)
def test_names_and_cells_keep_their_quotes_and_joiners(written, meant, values):
    cell = written.removeprefix("y,")
    assert list(read(f"{written} / a,1 / b,2").frame) == ["y", meant]
    assert values(read(f"x,y / 1,{cell} / 2,میروم").frame)["y"] == [meant, "میروم"]
