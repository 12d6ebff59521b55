"""Small tables with known rows and columns. ` / ` separates rows."""

import pytest

from explorer.data import read_table


def read(text):
    return read_table(text.replace(" / ", "\n").encode())


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("pain,y / None,n / Mild,y", {"pain": ["None", "Mild"], "y": ["n", "y"]}),
        ("a,y / p,0 / q,1", {"a": ["p", "q"], "y": [0, 1]}),
        ("windy,y / TRUE,n / FALSE,y", {"windy": ["TRUE", "FALSE"], "y": ["n", "y"]}),
        ("k,a,y / k,p,y / k,p,y / k,q,n / k,q,n", {"k": [*"kkkk"], "a": [*"ppqq"], "y": [*"yynn"]}),
        ("a,b,y / 0,0,n / 0,1,y", {"a": [0, 0], "b": [0, 1], "y": ["n", "y"]}),
        ("x,y / a,y / b,n", {"x": ["a", "b"], "y": ["y", "n"]}),
        ("x,y / 0.000001,a", {"x": [0.000001], "y": ["a"]}),
        ("slot,y / 9:30,R&D / 9:45,<5 / <b>,$$", {"slot": ["9:30", "9:45", "<b>"], "y": ["R&D", "<5", "$$"]}),
        ("leaf.len,w [kg],y / 1,5,a / 2,6,b", {"leaf.len": [1, 2], "w [kg]": [5, 6], "y": ["a", "b"]}),
        ("t;y / 1,5;a / 2,5;b", {"t": [1.5, 2.5], "y": ["a", "b"]}),
        ("t;w / 1,5;1.250 / 2,5;980", {"t": [1.5, 2.5], "w": [1250, 980]}),
        ("t;w / 1.5;1.250 / 2.5;980", {"t": [1.5, 2.5], "w": [1.25, 980]}),
        ("1,5;2,5 / 3,5;4,5", {"column 1": [1.5, 3.5], "column 2": [2.5, 4.5]}),
        ("a,a,,y / 1,2,3,n", {"a": [1], "a (2)": [2], "column 3": [3], "y": ["n"]}),
        ("0,1,2 / 5,3,1 / 4,4,0", {"0": [5, 4], "1": [3, 4], "2": [1, 0]}),
        ("land,2019,2020 / A,5,3 / B,4,4", {"land": ["A", "B"], "2019": [5, 4], "2020": [3, 4]}),
        ("city / New York / Paris", {"city": ["New York", "Paris"]}),
        ("a,b,y / p,1 / q,2,n / r,3,n", {"a": [*"pqr"], "b": [1, 2, 3], "y": [None, "n", "n"]}),
        ("a,b,y / p,1 / q,2 / r,3,n", {"a": [*"pqr"], "b": [1, 2, 3], "y": [None, None, "n"]}),
        (
            "a,b,c,d,y / 1,,,, / 2,3,4,5,n",
            {"a": [1, 2], "b": [None, 3], "c": [None, 4], "d": [None, 5], "y": [None, "n"]},
        ),
        ("a,b,y / p,1,n / q,2,y / r,,", {"a": [*"pqr"], "b": [1, 2, None], "y": ["n", "y", None]}),
        ('a,y / "p, q",n / "r\n""s""",y', {"a": ["p, q", 'r\n"s"'], "y": ["n", "y"]}),
        ('size,y / 5" disk,n / 3" disk,y', {"size": ['5" disk', '3" disk'], "y": ["n", "y"]}),
        ("tags,y / a;b;c,n / d;e;f,y / g;h;i,y", {"tags": ["a;b;c", "d;e;f", "g;h;i"], "y": [*"nyy"]}),
        (
            "sky  play it / light rain  no / sun  yes",
            {"sky": ["light rain", "sun"], "play it": ["no", "yes"]},
        ),
        ("Sky Play Tennis / sun no / rain yes", {"Sky": ["sun", "rain"], "Play Tennis": ["no", "yes"]}),
        (
            '18.0   8\t"a b" / 15.0   6\t"c"',
            {"column 1": [18, 15], "column 2": [8, 6], "column 3": ["a b", "c"]},
        ),
        (r"**a** | y / ---|--- / p\|q | `n`", {"a": ["p|q"], "y": ["n"]}),
        ("|a|y| / |-|-| / |p|+| / |-|-|", {"a": ["p", "-"], "y": ["+", "-"]}),
        ("a,y,, / p,n,,check / q,y,, / r,y,,", {"a": [*"pqr"], "y": [*"nyy"]}),
        ("By,Ann / On,Monday /  / x,y / 1,a / 2,b / 3,a / 4,b", {"x": [1, 2, 3, 4], "y": [*"abab"]}),
        ("Table 1: Sky, wind / x y / 1,5 a / 2,5 b / 3 a", {"x": [1.5, 2.5, 3], "y": [*"aba"]}),
        ('"a,y" / "1,n" / "2,y"', {"a": [1, 2], "y": ["n", "y"]}),
        ("# x y / --- --- / 1 2 / 5 7", {"x": [1, 5], "y": [2, 7]}),
        ("My title / x,y / 1,a", {"x": [1], "y": ["a"]}),
        ("x,w,y / cm,kg, / 1,2,a / 3,4,b", {"x": [1, 3], "w": [2, 4], "y": ["a", "b"]}),
    ],
)
def test_small_tables(text, columns, values):
    assert values(read(text).frame) == columns


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("Total,100,", 4),
        ("TOTAL:,100,4 rows", 4),
        (",100,", 4),
        ("Average,25,", 4),
        ("Total,100, / Mean,25,", 4),
        ("Total,15,yes", 5),
        ("Average,25,yes", 5),
        ("Total Recall,15,", 5),
    ],
)
def test_totals_are_told_from_data(last, rows):
    assert len(read(f"a,x,y / p,10,no / q,20,yes / p,30,no / q,40,yes / {last}").frame) == rows


def test_labels_beside_numbers_alone():
    assert len(read("grade,x / Good,9 / Poor,1 / Good,8 / Average,5").frame) == 4
    assert len(read("grade,x / Good,9 / Poor,1 / Good,8 / Average,6").frame) == 3
    assert len(read("x,z / 1,9 / 2,1 / 3,8 / Total,18").frame) == 3


def test_subtotals():
    assert read("a,x,y / p,1,n / p,2,y / Subtotal,3, / q,4,n / Subtotal,4,").frame["x"].tolist() == [1, 2, 4]


def test_one_long_row_is_left_out_and_named():
    table = read("a,y / " + "p,n / q,y / " * 10 + "Smith, J,n")
    assert table.frame.shape == (20, 2)
    assert "row 22" in table.notes[0]


@pytest.mark.parametrize(
    "headings",
    [
        "ID,Age,Q1,Q2\nWho?,How old?,Car,Again?\n" + ",".join(['"{""ImportId"":""a""}"'] * 4),
        "ID,Age,,Q2\n,Open-Ended Response,Q1,Response",
    ],
)
def test_survey_headings_are_not_data(headings):
    frame = read_table(f"{headings}\n1,21,Car,No\n2,29,Car,Yes\n3,65,,Yes\n4,40,Car,No\n".encode()).frame
    assert (list(frame), list(frame.Q2)) == (["ID", "Age", "Q1", "Q2"], ["No", "Yes", "Yes", "No"])


@pytest.mark.parametrize("top", ["sunny,no\nsunny,no", "sunny,no\nfog,no", "sunny,no\nfog,no\nmist,maybe"])
def test_the_first_rows_of_a_sorted_table_are_not_export_details(top):
    frame = read_table(f"outlook,play\n{top}\n".encode() + b"rainy,yes\n" * 6).frame
    assert (list(frame.columns), len(frame)) == (["outlook", "play"], 7 + top.count("\n"))
