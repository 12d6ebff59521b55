import pytest
from pytest import approx

from explorer.core.lessons.typed_counts import parse_counts
from explorer.core.lessons.typed_numbers import AmbiguousError, read_number


@pytest.mark.parametrize(
    ("typed", "value", "step"),
    [
        ("5,929.885", 5929.885, 0.001),
        ("5.929,885", 5929.885, 0.001),
        ("5 929.9", 5929.9, 0.1),
        ("1,234,567", 1234567, 1),
        ("0,25", 0.25, 0.01),
        ("0,250", 0.25, 0.001),
        ("1,5", 1.5, 0.1),
        ("5.", 5, 1),
        ("0.94.", 0.94, 0.01),
        ("−1.2e−05 nats", -1.2e-5, 1e-6),
        ("1.1e+15", 1.1e15, 1e14),
        ("Gain ≈ .25 bits", 0.25, 0.01),
        ("45.9 %", 0.459, 0.001),
        ("3 / 4", 0.75, 0),
        ("½", 0.5, 0),
        ("０．５", 0.5, 0.1),
    ],
)
def test_a_number_and_its_last_digit(typed, value, step):
    number = read_number(typed)
    assert (number.value, number.step) == approx((value, step))


@pytest.mark.parametrize(
    "typed", ["", "abc", "1/0", "nan", "1e999", "1..2", "1½", "10²", "5k", "1 2", ".", "1/2/3", "9" * 5000]
)
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(ValueError, match="Type a number"):
        read_number(typed)


def test_a_comma_with_two_meanings_is_asked_about():
    with pytest.raises(AmbiguousError, match=r"Does 1,585 mean 1585 or 1\.585\?"):
        read_number("1,585")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("9 5", {"class 1": 9, "class 2": 5}),
        ("9 5.", {"class 1": 9, "class 2": 5}),
        ("9. 5.", {"class 1": 9, "class 2": 5}),
        ("9,5", {"class 1": 9, "class 2": 5}),
        ("9:5", {"class 1": 9, "class 2": 5}),
        ("1e3 500", {"class 1": 1000, "class 2": 500}),
        ("5,929.885 70", {"class 1": 5929.885, "class 2": 70}),
        ("[9+, 5-]", {"+": 9, "-": 5}),
        ("S = [9+,5−]", {"+": 9, "-": 5}),
        ("0.25, 3/4", {"class 1": 0.25, "class 2": 0.75}),
        ("0,25 0,75", {"class 1": 0.25, "class 2": 0.75}),
        ("25% 75%", {"class 1": 0.25, "class 2": 0.75}),
        ("25 % 75 %", {"class 1": 0.25, "class 2": 0.75}),
        ("1 / 4, 3 / 4", {"class 1": 0.25, "class 2": 0.75}),
        ("red red blue.", {"red": 2, "blue": 1}),
        ("1st 2nd 1st", {"1st": 2, "2nd": 1}),
        ("['not sure', 'yes', 'not sure']", {"not sure": 2, "yes": 1}),
        ("3 not sure, 5 yes", {"not sure": 3, "yes": 5}),
        ("yes: 9, no: 5", {"yes": 9, "no": 5}),
        ("yes=9 no=5", {"yes": 9, "no": 5}),
        ("{0: 9, 1: 5}", {"0": 9, "1": 5}),
        ("+ + -", {"+": 2, "-": 1}),
        ('"AA" "Aa" "aa" "aa"', {"AA": 1, "Aa": 1, "aa": 2}),
        ('"4k" "8k"', {"4k": 1, "8k": 1}),
        ("<=50K >50K <=50K", {"<=50K": 2, ">50K": 1}),
        ("30 <=50K, 10 >50K", {"<=50K": 30, ">50K": 10}),
    ],
)
def test_typed_counts(typed, expected):
    classes, _, counts = parse_counts([typed])
    assert dict(zip(classes, counts[:, 0], strict=True)) == expected


@pytest.mark.parametrize("typed", ["1 0 1 1", "1,0,1,1", "[1, 0, 1, 1]"])
def test_numbers_as_labels(typed):
    classes, _, counts = parse_counts([typed], as_labels=True)
    assert (classes, counts.tolist()) == (["1", "0"], [[3], [1]])


@pytest.mark.parametrize(
    "typed",
    [
        "2 3 / 4 0 / 3 2",
        "2,3 / 4,0 / 3,2",
        "2 Yes, 3 No / 4 yes / 3 yes, 2 no",
        "sunny: yes yes no no no / overcast: yes yes yes yes / rainy: yes yes yes no no",
        "sunny: 2 3 / overcast: 4 0 / rainy: 3 2",
        "1: 2 3 / 2: 4 0 / 3: 3 2",
        "outlook = sunny: 2 yes, 3 no / very dull: yes: 4 / x <= 5: yes 3 no 2",
        "yes: 2, no: 3 / yes: 4 / no: 2, yes: 3",
    ],
)
def test_ways_to_type_the_outlook_split(typed):
    assert parse_counts(typed.split(" / ")).counts.tolist() == [[2, 4, 3], [3, 0, 2]]


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("1,000 500", "mean 1000 or 1"),
        ("1,000 yes, 500 no", "mean 1000 or 1"),
        ("1,000", "one count or several"),
        ("5,929.885", "one count or several"),
        ("1 000 500", "part of a larger number"),
        ("9,5 3", "one count or two"),
        ("0,25", "one share or two counts"),
        ("0.25", "shares of one whole"),
        ("9/5", "shares of one whole"),
        ("25% 50%", "shares of one whole"),
        ("1 1/2", "shares of one whole"),
        ("9yes 5no", "a count and a label"),
        ("AA Aa aa", "one class"),
        ("Yes yes no", "one class"),
        ("3 Aa / 2 aa", "one class"),
        ("yes yes, no", "one label or several"),
        ("2 3 / 4 yes, 0 no", "bare counts"),
        ("2 3 / 4 / 3 2", "missing from the shorter lines"),
        ("40% 60% / 100% 0%", "How many rows"),
        ("0.4 0.6 / 1 0", "How many rows"),
        ("sunny yes no / rainy no no", "name of a branch"),
    ],
)
def test_ambiguous_counts_are_asked_about(typed, question):
    with pytest.raises(AmbiguousError, match=rf"{question}.*\?"):
        parse_counts(typed.split(" / "))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "at least one count"),
        ("0 0", "at least one count"),
        ("-1 2", "not a count"),
        ("1/0", "not a count"),
        ("1e99 1", "not a count"),
        ("9 yes no", "Type only counts"),
        ("a " * 20_000, "20,000 characters"),
    ],
    ids=range(7),
)
def test_bad_counts_are_refused(typed, message):
    with pytest.raises(ValueError, match=message):
        parse_counts([typed])
