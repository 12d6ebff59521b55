"""No node is cut off, no text overlaps and none is under 12 px, on any table at any width."""

import numpy as np
import pandas as pd
import pytest

from explorer.core import PRESETS
from explorer.data.catalog import SAMPLES
from tests.browser.fit import assert_fits_at_every_width_and_several_steps, faults
from tests.browser.harness import open_tab, upload, wait_until_idle
from tests.helpers import REFERENCE


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_fits(visit, name, algorithm):
    assert_fits_at_every_width_and_several_steps(
        visit(f"?sample={name}&algorithm={algorithm}", reduced_motion="reduce")
    )


def long_names():
    random = np.random.default_rng(0)
    answers = [
        "Strongly agree with most of this",
        "Neither agree nor disagree",
        "WWWWWWWWWWWWWWWWWWWW",
        "पूरी तरह असहमत",
    ]
    questions = [
        f"How satisfied were you with {thing}, on the whole?"
        for thing in ("delivery", "price", "顧客サービス")
    ]
    frame = pd.DataFrame({question: random.choice(answers, 900) for question in questions})
    frame["total_amount_spent_in_the_last_twelve_months"] = random.lognormal(12, 1, 900).round(4)
    frame["Would you recommend us to a friend or a colleague?"] = random.choice(answers[:3], 900)
    return frame.to_csv(index=False).encode()


@pytest.mark.parametrize("algorithm", PRESETS)
@pytest.mark.parametrize("name", ["long names", "adult.csv", "mushroom.csv"])
def test_uploads_fit(visit, expect, name, algorithm):
    if name != "long names" and not REFERENCE.exists():
        pytest.skip(f"{name} is not bundled.")
    page = visit(f"?algorithm={algorithm}", reduced_motion="reduce")
    upload(page, long_names() if name == "long names" else (REFERENCE / "data" / name).read_bytes())
    expect(page.locator(".legend b")).not_to_contain_text("play")
    if name == "long names":  # It is all noise, so its best size is one leaf.
        page.locator(".st-key-tree_size button").first.click()
        wait_until_idle(page)
    assert_fits_at_every_width_and_several_steps(page)


def test_the_check_of_the_fit_sees_faults(visit):
    page = visit("?step=last")
    page.locator("#n1").evaluate("node => node.setAttribute('transform', 'translate(-90 5) scale(0.5)')")
    place = page.locator("#n3").get_attribute("transform")
    page.locator("#n2").evaluate("(node, place) => node.setAttribute('transform', place)", place)
    assert {fault.split(":")[0] for fault in faults(page)} >= {"cut off", "small", "overlapped"}


@pytest.mark.parametrize("tab", ["Overfit and prune", "Compare algorithms", "Predict"])
def test_the_test_pages_trees_fit(visit, tab):
    page = visit("test?sample=titanic_passengers")
    open_tab(page, tab)
    assert faults(page) == []
