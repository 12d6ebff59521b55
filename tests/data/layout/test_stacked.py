"""Several tables in one file, and blank rows that only look like a break between tables."""

import csv
import random

import pytest

from explorer.data import Choices, read_like, read_table

NAMES = ["tennis", "tennis_numeric", "iris", "penguins", "restaurant", "contact_lenses"]
OTHERS = {
    "summary": [["outlook", "count"], ["sunny", "5"], ["rain", "5"], ["Total", "10"]],
    "titled": [["Summary"], ["group", "mean", "sd"], ["a", "1.5", "0.2"], ["b", "2.5", "0.3"]],
    "key": [["code", "meaning"], ["S", "it shines"], ["R", "it pours"]],
    "wider": [[f"q{at}" for at in range(12)], *([str(at * row) for at in range(12)] for row in (3, 7))],
}


def as_text(rows):
    return "\n".join(map(",".join, rows)).encode()


@pytest.fixture
def sample_rows(sample_text):
    return lambda name: list(csv.reader(sample_text(name).splitlines()))


@pytest.fixture(params=["text", "padded", "workbook"])
def save(request, workbook):
    def padded(rows):
        width = max(map(len, rows))
        return as_text(row + [""] * (width - len(row)) for row in rows)

    return {"text": as_text, "padded": padded, "workbook": lambda rows: workbook({"s": rows})}[request.param]


@pytest.mark.parametrize("other", OTHERS)
@pytest.mark.parametrize("name", NAMES)
def test_a_table_beside_another_reads_as_it_does_alone(name, other, save, sample_rows, values):
    rows = sample_rows(name)
    alone = values(read_table(save(rows)).frame)
    for stacked in ([*rows, [], *OTHERS[other]], [*OTHERS[other], [], [], *rows]):
        assert values(read_table(save(stacked)).frame) == alone


def test_other_tables_are_named_and_can_be_put_back(sample_rows):
    text = as_text([*sample_rows("tennis"), [], *OTHERS["summary"][:3], [], *OTHERS["titled"]])
    table = read_table(text)
    assert table.notes == ["Left out 2 other tables (rows 17 to 19, 21 to 24)."]
    assert len(table.revise(Choices(undone=frozenset(["other tables"]))).frame) == 14 + 3 + 4


def test_a_second_table_of_words_as_wide_as_the_first(sample_rows, expected, values):
    text = as_text([*sample_rows("contact_lenses"), [], *sample_rows("tennis")])
    assert values(read_table(text).frame) == expected("contact_lenses")


def test_two_markdown_tables(values):
    text = "|sky|y|\n|-|-|\n|sun|a|\n|sun|a|\n|fog|b|\n|fog|b|\n\n|sky|days|\n|---|---|\n|sun|2|\n|fog|2|"
    assert values(read_table(text.encode()).frame) == {"sky": ["sun", "sun", "fog", "fog"], "y": [*"aabb"]}


def test_a_test_file_gives_the_table_with_the_training_columns(sample_rows):
    tennis = sample_rows("tennis")
    like = read_table(as_text(tennis)).frame
    assert len(read_like(as_text([*tennis[:4], [], *sample_rows("iris")]), like).frame) == 3


@pytest.mark.parametrize("name", [*NAMES, "cars", "titanic_passengers", "id_column", "xor"])
def test_blank_rows_between_groups_lose_nothing(name, sample_rows, values):
    header, *rows = sample_rows(name)
    draw = random.Random(1)
    for column in range(len(header)):
        chosen = sorted(draw.sample(rows, min(len(rows), draw.choice([6, 40]))), key=lambda row: row[column])
        grouped = [header]
        for at, row in enumerate(chosen):
            grouped += [[], row] if row[column] != chosen[at - 1][column] else [row]
        assert values(read_table(as_text(grouped)).frame) == values(
            read_table(as_text([header, *chosen])).frame
        )


@pytest.mark.parametrize(
    "more",
    [
        [["dog", "bark", "no"], ["cow", "moo", "maybe"]],
        [["cat", "purr", ""], ["dog", "bark", ""]],
        [["dog", "unknown", "no"], ["cow", "7", "no"]],
    ],
)
def test_rows_with_new_words_after_a_blank_row_stay(more):
    rows = [["pet", "sound", "y"], *[["cat", "purr", "yes"]] * 4, [], *more]
    assert len(read_table(as_text(rows)).frame) == 6


@pytest.mark.parametrize("gaps", ["unknown,-", "unknown,?", "p,unknown"])
def test_a_row_of_gaps_after_a_blank_row_is_no_header(gaps):
    text = f"a,x\np,1\np,2\np,3\np,4\n\n{gaps}\n,5\n,6\n,7"
    assert len(read_table(text.encode()).frame) == 8
