"""ARFF and Orange files, whose headers declare the kinds and the class."""

import io

import pytest
from scipy.io import arff

from explorer.core import is_numeric
from explorer.data import Choices, DataError, read_like, read_table

HEAD = """% A comment, with 'quotes
@RELATION picnic

@ATTRIBUTE 'sky state' {clear, 'rain, light', "it's wet"}
@attribute class {0,1}
@attribute wet\tREAL [0, 100]
@DATA
"""
ROWS = {"sky state": ["clear", "rain, light", "it's wet"], "class": ["0", "1", "0"], "wet": [0, 2.5, None]}


def kinds(table):
    return ["number" if is_numeric(column) else "category" for _, column in table.frame.items()]


@pytest.mark.parametrize(
    "rows",
    [
        "clear,0,0\n'rain, light',1,2.5\n'it\\'s wet',0,?\n",
        "% first\r\nclear , 0 , 0 % dry\r\n\r\n 'rain, light' , '1', 2.5\r\n\"it's wet\",0,?\r\n%\r\n",
        "clear\t0\t0\n'rain, light' 1  2.5\n\"it's wet\" 0 ?",
        "{}\n{0 'rain, light', 1 1, 2 2.5}\n{0 \"it's wet\",2 ?}\n",
    ],
    ids=["plain", "comments and spaces", "no commas", "sparse"],
)
def test_arff(rows, values):
    table = read_table((HEAD + rows).encode())
    assert values(table.frame) == ROWS
    assert (table.declared_target, table.target) == ("class", "class")


def test_arff_reads_as_scipy_does(sample_text):
    header, _, rows = sample_text("iris").partition("\n")
    declarations = "".join(f"@attribute {name} numeric\n" for name in header.split(",")[:4])
    species = ",".join(dict.fromkeys(row.split(",")[4] for row in rows.splitlines()))
    text = f"@relation iris\n{declarations}@attribute kind {{{species}}}\n@data\n{rows}"
    theirs, _ = arff.loadarff(io.StringIO(text))
    table = read_table(text.encode())
    assert table.frame.to_numpy().tolist() == [[*row[:4], row[4].decode()] for row in theirs.tolist()]
    assert (table.target, table.row_ids[0]) == ("kind", 8)


def test_rows_of_a_declared_table_are_never_taken_for_totals():
    text = "@relation r\n@attribute a string\n@attribute n numeric\n@data\np,1\nq,2\nr,4\nTotal,7\n"
    assert len(read_table(text.encode()).frame) == 4


def test_a_second_arff_file_is_read_like_the_first():
    first = read_table(b"wet,class\n5,0\n7,1\n")
    assert read_like((HEAD + "clear,1,3\n").encode(), first).frame["class"].tolist() == [1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@relation r\n@attribute a numeric\n", "no @data line"),
        ("@relation r\n@data\n1\n", "declares no attributes"),
        ("@relation r\n@attribute bag relational\n@data\n1\n", "“bag” has the type “relational”"),
        (HEAD + "clear,0,0,{5}\n", "weights its rows"),
        (HEAD + "{7 x}\n", "names attribute 7"),
        (HEAD + "clear,0,0,4\n", "has 4 cells"),
    ],
)
def test_arff_refusals_name_the_cause(text, message):
    with pytest.raises(DataError, match=message):
        read_table(text.encode())


@pytest.mark.parametrize(
    "header",
    [
        "name\tlegs\tkind\tmass\nstring\td\td\tc\nmeta\t\tclass\t\n",
        "name\tlegs\tkind\tmass\ns\t2 4\tbird big\\ cat\tcontinuous\nm\t\tclass\tunit=kg\n",
        "mS#name\tD#legs\tcD#kind\tC#mass\n",
    ],
)
def test_orange(header):
    table = read_table(f"{header}hen\t2\tbird\t2\nlion\t4\tbig cat\t190\nwren\t2\tbird\t?\n".encode())
    assert list(table.frame.columns) == ["name", "legs", "kind", "mass"]
    assert kinds(table) == ["category", "category", "category", "number"]
    assert (table.target, list(table.declared_unused)) == ("kind", ["name"])
    assert table.row_ids.tolist() == [header.count("\n") + row for row in (1, 2, 3)]
    assert kinds(table.revise(Choices(kinds=(("legs", "number"),))))[1] == "number"


def test_letters_that_are_data_declare_nothing():
    table = read_table(b"cap,gill\nc,d\nm,c\nd,w\n")
    assert (len(table.frame), table.declared_target) == (3, None)
