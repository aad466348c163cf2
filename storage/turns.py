"""Long scans taking turns. At once they would be no faster, and would keep Python's lock from the writer."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

SHORT_SCAN = 500
"""So many items need no turn."""
TURN_SECONDS = 0.02
PATIENCE_SECONDS = 0.5
"""How long the next in line waits. Whoever has the turn may be slow over an item, or left half-way."""

_scanning, _next_in_line = threading.Lock(), threading.Lock()


def in_turns(items: Iterator[T]) -> Iterator[T]:
    """The same items. A turn covers both fetching them and what the caller does with each."""
    yield from islice(items, SHORT_SCAN)
    for first in items:
        with _turn() as ends_at:
            yield first
            for item in items:
                yield item
                if time.monotonic() > ends_at:
                    break


@contextmanager
def _turn() -> Iterator[float]:
    with _next_in_line:  # A lock has no queue, so without this a scan would take its own turn back.
        has_turn = _scanning.acquire(timeout=PATIENCE_SECONDS)
    try:
        yield time.monotonic() + TURN_SECONDS
    finally:
        if has_turn:
            _scanning.release()
