"""From a file's bytes to a drawn tree."""

import random

import pytest
from pytest import approx

from explorer.core import PRESETS, GrowError, grow
from explorer.data import DataError, default_target, read_table
from explorer.render import to_svg
from explorer.render.style import Style
from explorer.render.text.splits import node_sentence
from tests.helpers import SAMPLES, csv, sample


@pytest.mark.parametrize(
    ("text", "tree", "gain"),
    [
        (
            "pain,y / None,n / None,n / Mild,y / Severe,y",
            "pain = None: n (2) / pain = Mild: y (1) / pain = Severe: y (1)",
            1,
        ),
        ("a,y / p,0 / p,0 / q,1 / q,1", "a = p: 0 (2) / a = q: 1 (2)", 1),
        ("windy,y / TRUE,n / TRUE,n / FALSE,y / FALSE,y", "windy = TRUE: n (2) / windy = FALSE: y (2)", 1),
        ("t;y / 1,5;a / 2,5;b", "t <= 2: a (1) / t > 2: b (1)", 1),
        ("x,y / 0.000001,a / 0.000003,b", "x <= 0.000002: a (1) / x > 0.000002: b (1)", 1),
        ("w,y / Sunny,n / sunny ,n / Rain,y / rain,y", "w = Sunny: n (2) / w = Rain: y (2)", 1),
        ("gene,y / AA,t / Aa,t / aa,s", "gene = AA: t (1) / gene = Aa: t (1) / gene = aa: s (1)", 0.918296),
        (
            "slot,y / 9:30,R&D / 9:45,<5 / <b>,$$",
            "slot = 9:30: R&D (1) / slot = 9:45: <5 (1) / slot = <b>: $$ (1)",
            1.584963,
        ),
    ],
)
def test_small_files(text, tree, gain):
    grown = grow(read_table(csv(text)).frame, "y")
    assert (" / ".join(str(grown).splitlines()), grown.explain().best.gain) == (tree, approx(gain, abs=1e-6))


@pytest.mark.parametrize("name", ["tennis", "tennis_numeric", "penguins"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_european_export_grows_the_clean_files_tree(name, encoding):
    clean = sample(name)
    saved = "Export of 2 January\r\n\r\n" + clean.to_csv(
        sep=";", decimal=",", na_rep="n/a", lineterminator="\r\n"
    )
    target = clean.columns[-1]
    assert grow(read_table(saved.encode(encoding)).frame, target).to_dict() == grow(clean, target).to_dict()


def test_any_table_that_is_accepted_grows_and_draws():
    chance, drawn = random.Random(0), 0
    originals = [
        (SAMPLES / f"{name}.csv").read_bytes()[:600] for name in ("tennis_numeric", "cars", "greedy")
    ]
    pieces = [
        b"",
        b",",
        b'"',
        b"\n",
        b"\x00",
        b"\xff",
        b"1e308",
        b"-1e-320",
        b"<",
        b"\\",
        b";",
        b"inf",
        b"9" * 30,
    ]
    for _ in range(150):
        content = bytearray(chance.choice(originals))
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(content) + 1)
            content[at : at + chance.choice([0, 1, 9, 200])] = chance.choice([*pieces, chance.randbytes(3)])
        try:
            frame = read_table(bytes(content)).frame
        except DataError:
            continue
        try:
            tree = grow(frame, default_target(frame), chance.choice(list(PRESETS)))
        except GrowError as error:
            assert "too large to square" in str(error) or "nothing to learn from" in str(error)  # noqa: PT017
            continue
        assert to_svg(tree).count('class="node"') >= min(tree.nodes, 2)
        assert node_sentence(tree.explain(), Style.of(tree)).endswith(".")
        drawn += 1
    assert drawn > 75
