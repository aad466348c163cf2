"""Long scans take turns, and none can keep another waiting for good."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from storage import turns
from storage.turns import in_turns


@pytest.fixture(autouse=True)
def _short_turns(monkeypatch):
    monkeypatch.setattr(turns, "SHORT_SCAN", 2)
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)


def test_scans_at_once_each_get_all_their_items_in_order():
    with ThreadPoolExecutor(5) as threads:
        found = list(threads.map(lambda size: list(in_turns(iter(range(size)))), range(40)))
    assert found == [list(range(size)) for size in range(40)]


def test_a_scan_that_is_left_half_way_does_not_stop_another(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.001)
    first = in_turns(iter("abcdefg"))
    begun = [next(first) for _ in range(3)]
    assert "".join(in_turns(iter("hijklmn"))) == "hijklmn"
    assert "".join([*begun, *first]) == "abcdefg"
