"""Giving up on work that others wait for, so that it can be done where nobody does.

Python cannot interrupt a thread, so work that may be long calls `check` as it goes.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Overdue(Exception):
    """Work that was hurried has used up its time."""


class TimeLimit:
    """So many seconds of this thread's own time, which a busy machine does not use up."""

    def __init__(self, seconds: float) -> None:
        self._end = time.thread_time() + seconds
        self._look_at = time.monotonic() + seconds

    def has_passed(self) -> bool:
        if time.monotonic() < self._look_at:  # The thread's clock is slow to read, and never runs faster.
            return False
        left = self._end - time.thread_time()
        self._look_at = time.monotonic() + left
        return left <= 0

    def seconds_left(self) -> float:
        return self._end - time.thread_time()


_limit: ContextVar[TimeLimit | None] = ContextVar("hurry", default=None)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Hurry the block, which must change nothing, since it may end in Overdue at any `check`."""
    token = _limit.set(TimeLimit(seconds))
    try:
        yield
    finally:
        _limit.reset(token)


def check() -> None:
    """Raise Overdue if this is part of a hurried block whose time is up."""
    if (limit := _limit.get()) and limit.has_passed():
        raise Overdue


def seconds_left() -> float:
    """For work that cannot call `check`, but takes a timeout."""
    return limit.seconds_left() if (limit := _limit.get()) else math.inf
