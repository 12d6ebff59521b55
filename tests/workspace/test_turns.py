import threading

import pytest

from explorer.workspace import turns


@pytest.fixture
def click():
    """A click in a thread of its own."""

    def answer():
        with turns.in_turn():
            pass

    return threading.Thread(target=answer)


def test_a_click_waits_for_the_one_before(monkeypatch, click):
    monkeypatch.setattr(turns, "LONGEST_TURN", 600)
    with turns.in_turn():
        click.start()
        click.join(0.2)
        assert click.is_alive()
    click.join(30)
    assert not click.is_alive()


def test_a_long_page_is_not_waited_for(click):
    with turns.in_turn():
        click.start()
        click.join(30)
        assert not click.is_alive()


def test_a_page_that_is_cut_short_ends_its_turn(monkeypatch, click):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    with pytest.raises(InterruptedError), turns.in_turn():
        raise InterruptedError
    click.start()
    click.join(30)
    assert not click.is_alive()
