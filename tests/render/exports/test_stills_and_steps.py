import io
import re
import xml.etree.ElementTree as ET
import zipfile

import numpy as np
import pandas as pd
import pytest

from explorer.core import grow
from explorer.data.catalog import SAMPLES
from explorer.render import to_html, to_svg
from explorer.render.exports.slides import to_slides
from explorer.render.style import Style
from tests.helpers import sample
from tests.picture import read_picture, with_class, words_in

TENNIS = grow(sample("tennis"), "play")


def titles(svg):
    return [node.title for node in read_picture(svg).values()]


@pytest.mark.parametrize(
    ("step", "expected", "sentence"),
    [
        (0, ["?"], "The tree starts as one node of 14 rows"),
        (1, ["outlook?", "?", "yes", "?"], "outlook has the highest gain, 0.247 bits"),
        (2, ["outlook?", "humidity?", "yes", "?", "no", "yes"], "humidity has the highest gain, 0.971 bits"),
        (
            None,
            ["outlook?", "humidity?", "yes", "windy?", "no", "yes", "yes", "no"],
            "finished, with 5 leaves",
        ),
    ],
)
def test_a_still_shows_its_step_and_no_more(step, expected, sentence):
    svg = to_svg(TENNIS, step)
    assert titles(svg) == expected
    assert sentence in words_in(ET.fromstring(svg))
    assert step is None or "windy" not in svg


@pytest.mark.parametrize("step", [-1, 4, 1.5, "2"])
def test_a_step_that_the_tree_lacks_is_refused(step):
    with pytest.raises(ValueError, match="from 0 to 3"):
        to_svg(TENNIS, step)


def test_the_slides_are_every_step_in_order():
    archive = zipfile.ZipFile(io.BytesIO(to_slides(TENNIS, Style.of(TENNIS))))
    assert archive.namelist() == ["step-00.svg", "step-01.svg", "step-02.svg", "step-03.svg", "tree.svg"]
    assert [len(titles(archive.read(name).decode())) for name in archive.namelist()] == [1, 4, 6, 8, 8]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_page_of_a_sample_is_small_and_needs_no_network(name):
    frame = sample(name)
    page = to_html(grow(frame, frame.columns[-1]))
    assert len(page.encode()) < 1_000_000
    assert set(re.findall(r"https?://[^\"' ]*", page)) == {"http://www.w3.org/2000/svg"}


def test_the_page_of_a_huge_tree_states_its_bound():
    random = np.random.default_rng(0)
    tree = grow(pd.DataFrame(random.normal(size=(3000, 3))).assign(y=random.choice(["a", "b"], 3000)), "y")
    assert f"the first 60 of {tree.step_count:,} splits" in to_html(tree)
    assert "steps through the first" not in to_html(TENNIS)


def test_a_still_outlines_the_node_that_its_sentence_is_about():
    nodes = with_class(ET.fromstring(to_svg(TENNIS, 3)), "node")
    assert [node.get("id") for node in nodes if with_class(node, "outline")] == ["n3"]
