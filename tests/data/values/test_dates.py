"""Dates, times and ordered levels in files."""

import datetime

import pandas as pd
import pytest

from explorer.data import Choices, Edits, read_like, read_table
from explorer.data.formats.settled import settled_bytes
from explorer.data.kinds import values_kind

MOMENTS = pd.to_datetime(["2024-03-04 00:05:09", "1999-12-31 12:00:00", "2024-01-02 21:30:59"])
NO_CHOICES = Choices()


def build_csv(cells):
    return ("x,y\n" + "".join(f'"{cell}",{"ab"[index % 2]}\n' for index, cell in enumerate(cells))).encode()


def read_cells(cells, choices=NO_CHOICES):
    return read_table(build_csv(cells), choices)


def list_values(table):
    return [None if pd.isna(value) else str(value) for value in table.frame["x"]]


@pytest.mark.parametrize(
    "date_format",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y"),
        *("%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%A, %B %dth %Y", "%d%b%Y", "%Y年%m月%d日"),
    ],
)
def test_dates_in_any_format(date_format):
    table = read_cells(MOMENTS.strftime(date_format))
    assert table.frame["x"].tolist() == list(MOMENTS.date)
    assert not any("either way" in note for note in table.notes)


@pytest.mark.parametrize("time_format", ["%H:%M:%S", "%I:%M:%S %p", "%I:%M:%S\u202f%p", "%H:%M:%S.%f"])
def test_times_alone_and_after_dates(time_format):
    assert read_cells(MOMENTS.strftime(time_format)).frame["x"].tolist() == list(MOMENTS.time)
    for date_format in ("%Y-%m-%dT", "%d/%m/%Y ", "%b %d, %Y, "):
        assert read_cells(MOMENTS.strftime(date_format + time_format)).frame["x"].tolist() == list(MOMENTS)


def test_utc_offsets_and_the_end_of_a_day():
    table = read_cells(
        ["2024-01-01T10:00+02:00", "2024-01-01 10:00Z", "2024-01-01 10:00-0530", "2024-01-01 24:00"]
    )
    assert table.frame["x"].dt.strftime("%d %H:%M").tolist() == [
        "01 08:00",
        "01 10:00",
        "01 15:30",
        "02 00:00",
    ]
    assert "to UTC" in table.notes[0]


@pytest.mark.parametrize(
    "cells",
    [["18:30", "45:10", "12:00", "13:00"], ["1.2.10", "1.2.11"], ["2011-12", "2012-13"], ["9:30", "late"]],
)
def test_other_text_stays_categories(cells):
    assert read_cells(cells).frame["x"].tolist() == cells


@pytest.mark.parametrize(("mark", "months", "other_months"), [("/", [1, 3], [2, 4]), (".", [2, 4], [1, 3])])
def test_ambiguous_day_and_month_are_reported_and_can_be_swapped(mark, months, other_months):
    table = read_cells([cell.replace("/", mark) for cell in ["01/02/2024", "03/04/2024"]])
    assert table.frame["x"].dt.month.tolist() == months
    assert "day and month could be either way round" in table.notes[0]
    swapped = table.revise(Choices(undone=frozenset(["day and month:x"])))
    assert swapped.frame["x"].dt.month.tolist() == other_months
    assert read_like(table.content, swapped).frame["x"].dt.month.tolist() == other_months


def test_second_file_and_typed_text_follow_the_order_that_the_first_table_proved():
    first = read_cells(["13/02/2024", "01/03/2024"])
    assert list_values(read_like(build_csv(["01/02/2024"]), first)) == ["2024-02-01"]
    assert first.normalize_timestamp("x", "1/2/2024") == "2024-02-01"
    assert first.normalize_timestamp("x", "30/2/2024") is None


def test_invalid_date_is_missing_and_named_and_never_swapped():
    table = read_cells(["13/02/2024", "14/02/2024", "01/03/2024", "02/15/2024", "NA"])
    assert list_values(table) == ["2024-02-13", "2024-02-14", "2024-03-01", None, None]
    assert any("“02/15/2024” in row 5" in note for note in table.notes)


def test_dates_can_be_edited_undone_and_chosen():
    table = read_cells(["13.02.2024", "01.03.2024"])
    edited = table.revise(Choices(edits=Edits().with_cell(2, "x", "2025-01-02")))
    assert list_values(edited) == ["2025-01-02", "2024-03-01"]
    assert list_values(table.revise(Choices(undone=frozenset(["dates:x"])))) == ["13.02.2024", "01.03.2024"]
    assert list_values(read_cells([20240213, 20240301], Choices(kinds=(("x", "date"),)))) == list_values(
        table
    )


def test_workbook_dates_and_times(workbook):
    rows = [["at", "time", "y"], *([moment, moment.time(), "a"] for moment in MOMENTS.to_pydatetime())]
    frame = read_table(workbook({"log": [*rows, [datetime.date(2020, 1, 1), datetime.time(), "b"]]})).frame
    assert frame["at"].tolist() == [*MOMENTS, pd.Timestamp("2020-01-01")]
    assert frame["time"].tolist() == [*MOMENTS.time, datetime.time()]


def test_a_date_is_not_the_default_target():
    assert read_table(b"x,y,day\n1,a,2024-01-01\n5,b,2024-01-02\n3,a,2024-01-02\n").target == "y"


def test_levels_are_ordered_by_their_numbers_or_as_chosen():
    table = read_cells([">40", "<=30", "31-40", "9"], Choices(kinds=(("x", "ordered"),)))
    assert list(table.frame["x"].cat.categories) == ["9", "<=30", "31-40", ">40"]
    chosen = table.revise(
        Choices(kinds=table.choices.kinds, level_orders=(("x", (">40", "absent", "31-40")),))
    )
    assert list(chosen.frame["x"].cat.categories) == [">40", "31-40", "9", "<=30"]


def test_second_file_has_the_levels_of_the_first():
    first = read_cells(
        ["mid", "low", "high"], Choices(kinds=(("x", "ordered"),), level_orders=(("x", ("low", "mid")),))
    )
    second = read_like(build_csv(["High", "huge"]), first)
    assert second.frame["x"].dtype == first.frame["x"].dtype
    assert list_values(second) == ["high", None]
    assert any("“huge”" in note and "missing" in note for note in second.notes)


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["13/02/2024", "", "01/03/0999"], "date"),
        (["13/02/2024 9:30", "", "01/03/2024 10:00:00.25"], "date"),
        (["9:30", "", "10:00:01"], "time"),
        (["1", "inf", "-Infinity", ""], "number"),
        (["mid", "", "'NA", "low"], "ordered"),
    ],
)
def test_settled_cells_and_downloads_keep_the_values(cells, kind):
    choices = Choices(kinds=(("x", kind),), level_orders=(("x", ("mid",)),))
    table = read_cells(cells, choices)
    assert (values_kind(table.frame["x"]), table.frame["x"].isna().sum()) == (kind, 1)
    pd.testing.assert_frame_equal(read_table(settled_bytes(table.frame)).frame, table.frame)
    assert list_values(read_table(table.to_csv())) == list_values(table)
