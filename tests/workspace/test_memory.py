from types import SimpleNamespace

import pytest

from explorer.workspace import memory, workers


@pytest.mark.parametrize(("visitors", "expected"), [({"a"}, [0, 5, 19, 21]), ({"a", "b"}, [0, 21])])
def test_a_class_is_stopped_for_at_most_a_hundredth_of_the_time(visitors, expected, monkeypatch):
    clock, collections = SimpleNamespace(now=0.0), []

    def collect_slowly():
        collections.append(clock.now)
        clock.now += 0.2

    monkeypatch.setattr(memory, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(memory, "give_back", collect_slowly)
    monkeypatch.setattr(memory, "_not_before", 0.0)
    monkeypatch.setattr(workers, "visitors", visitors)
    for second in (0, 5, 19, 21):
        clock.now = second
        memory.give_back_if_due()
    assert collections == expected
