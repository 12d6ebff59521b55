"""A link or a project can set any field, so every page must draw any record."""

import pytest

from explorer.workspace import address
from tests.ui.driver import TABS, App
from tests.workspace.test_encodings import any_session


@pytest.mark.parametrize("seed", range(6))
def test_every_page_draws_and_keeps_the_record(seed):
    app, session = App(), any_session(seed, own=seed % 2 == 0)
    app.at.session_state["session"] = session
    for page, (_, tabs) in TABS.items():
        for tab in tabs:
            assert app.show(page, tab).text.strip(), (page, tab)
    assert f"algorithm={any_session(seed, own=seed % 2 == 0).work.algorithm}" in address.query(session)
