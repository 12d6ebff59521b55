"""Tables written by Python's csv module in each dialect come back cell for cell."""

import csv
import io
import random

import pytest

from explorer.data import DataError, limits, read_table
from explorer.data.formats import splitting

WORDS = """it was far too long and I would go again, but room cold; it's "great" 5' O'Neil 3/4 a|b""".split()  # noqa: SIM905


def random_rows(chance, most_lines, words=WORDS):
    def sentence():
        return " ".join(chance.choices(words, k=chance.randint(1, 9)))

    makers = [
        lambda: str(chance.randint(1, 99)),
        lambda: chance.choice(["red", "dark blue", "green"]),
        lambda: "\n".join(sentence() for _ in range(chance.randint(1, most_lines))),
    ]
    columns = [*chance.choices(makers, k=chance.randint(1, 5)), lambda: chance.choice(["yes", "no"])]
    header = [chance.choice(["col", "my col "]) + "abcdef"[place] for place in range(len(columns))]
    return [header, *([make() for make in columns] for _ in range(chance.choice([4, 12, 60])))]


def cells(data):
    written = read_table(data).written()
    return [list(written.columns), *written.to_numpy().tolist()]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    ("dialect", "most_lines", "words"),
    [
        ({}, 5, WORDS),
        ({"quoting": csv.QUOTE_ALL}, 5, WORDS),
        ({"quoting": csv.QUOTE_ALL, "doublequote": False, "escapechar": "\\"}, 5, WORDS),
        ({"quotechar": "'"}, 1, [word for word in WORDS if "'" not in word and '"' not in word]),
    ],
    ids=["usual", "all quoted", "backslashes", "single quotes"],
)
def test_any_dialect_comes_back(separator, dialect, most_lines, words):
    chance = random.Random(5)
    for _ in range(12):
        rows, text = random_rows(chance, most_lines, words), io.StringIO()
        csv.writer(text, delimiter=separator, **dialect).writerows(rows)
        assert cells(text.getvalue().encode()) == rows


@pytest.mark.parametrize(
    ("text", "second_row"),
    [
        ("a,y\nC:\\x\\,no\nC:\\y\\,yes\n", ["C:\\x\\", "no"]),
        ('a,y\n"C:\\x\\",no\n"C:\\y\\",yes\n', ["C:\\x\\", "no"]),
        ("a,b,y\nO'Neil,it's,no\nD'Arcy,x,yes\n", ["O'Neil", "it's", "no"]),
        ("a,y\n'quoted',no\n's Gravenhage,yes\nthe dogs',no\n", ["'quoted'", "no"]),
        ('a,y\n30" wide,no\n40" wide,yes\n', ['30" wide', "no"]),
        (
            'mpg\tcyl size\tname\n18.0   8   307.0\t"ford pinto"\n15.0   6   350.0\t"a b c"\n',
            ["18.0", "8", "307.0", "ford pinto"],
        ),
        ("full name\tage\nAnn Lee\t31\nBo Li\t45\n", ["Ann Lee", "31"]),
        ("day of the year,y\nin the late May,no\non the first June,yes\n", ["in the late May", "no"]),
        (
            '18.0   8   307.0\t"ford pinto"\n15.0   6   350.0\t"buick le sabre"\n',
            ["18.0", "8", "307.0", "ford pinto"],
        ),
    ],
)
def test_marks_that_only_look_like_a_dialect(text, second_row):
    assert cells(text.encode())[1] == second_row


def test_quotes_and_escapes_far_down():
    read = read_table(b"a,y\n" + b"p,no\n" * 5_000 + b'"30\\" wide, pine",yes\n\\N,no\n')
    assert read.frame["a"].iloc[-2] == '30" wide, pine'
    assert read.frame["a"].isna().sum() == 1


def test_a_stray_quote_is_text_and_is_noted():
    read = read_table(b'a,y\np,no\n"q,yes\nr,no\n')
    assert read.frame["a"].tolist() == ["p", '"q', "r"]
    assert "never closed" in read.notes[0]


@pytest.mark.parametrize("row", [b'"one\ntwo\nthree, and a long fourth line",no\n', b"p,no\r\r\n"])
def test_limits_count_rows_and_not_lines(row, monkeypatch):
    for module in (limits, splitting):
        monkeypatch.setattr(module, "MAX_ROWS", 1_000)
    assert len(read_table(b"a,y\n" + row * 1_100).frame) == 1_100
    with pytest.raises(DataError, match="has 3,001 rows"):
        read_table(b"a,y\n" + row * 3_000)


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ann,\n\nThank you for the book, which came today.\nI have read half of it.\n\nYours,\nBob\n",
        "Trees are grown from the root, one split at a time, until the leaves are pure.\n"
        "Each split is the one that, of all those on offer, gains most.\nThat is greedy.\n"
        "It is also quick, and for most tables, most of the time, it is good enough.\n",
        "We met at noon\nand walked along the river until it grew dark\nThen we went home again\nto sleep\n",
        "import os\nimport sys\n\n\ndef main(a, b):\n    total = a + b\n    return total\n\n\nmain(1, 2)\n",
        'library(rpart)\nfit <- rpart(y ~ ., data = d)\nd <- read.csv("a.csv")\nprint(fit)\n',
    ],
    ids=["letter", "essay", "no commas", "Python", "R"],
)
def test_text_that_is_no_table(text):
    with pytest.raises(DataError, match="not a table"):
        read_table(text.encode())


@pytest.mark.parametrize(
    ("encoding", "cell", "town"),
    [("cp1252", "{},50 €", "Köln"), ("cp1252", "£{}", "Leeds"), ("mac-roman", "{} €", "München")],
)
def test_money_from_a_european_spreadsheet(encoding, cell, town):
    rows = "".join(f"{town};{cell.format(900 + at)};{'ja' if at % 2 else 'nein'}\n" for at in range(14))
    frame = read_table(f"Stadt;Lohn;Kauf\n{rows}".encode(encoding)).frame
    assert (frame["Stadt"][0], int(frame["Lohn"][13])) == (town, 913)


@pytest.mark.parametrize("header", [b'"sep="', b'"SEP="'])
def test_closing_quote_of_header_is_not_a_declared_separator(header):
    frame = read_table(header + b'\n"red"\n"blue"\n"red"\n').frame
    assert frame.to_dict("list") == {header.decode().strip('"'): ["red", "blue", "red"]}
