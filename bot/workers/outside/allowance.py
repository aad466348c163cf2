"""One outside agent's share of a node, so that its flood delays nothing else."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.workers.outside.refusals import NotTaken, Objection

TRANSACTIONS_AT_ONCE = 2
"""Others' reads and writes queue behind no more than this many of one agent's."""
MOST_WAITING = 2_000
BYTES_A_CALL = 64 * 1024


class Allowance:
    def __init__(self, worker: str, calls_per_minute: int) -> None:
        self.turn = asyncio.Semaphore(TRANSACTIONS_AT_ONCE)
        self._worker = worker
        self._per_minute = calls_per_minute
        self._left = float(calls_per_minute)
        self._counted_at = time.monotonic()
        self._waiting = 0

    def spend(self, calls: float) -> None:
        """Count some calls against the rate. Raises NotTaken if it is used up."""
        now, per_second = time.monotonic(), self._per_minute / 60
        self._left = min(self._per_minute, self._left + (now - self._counted_at) * per_second)
        self._counted_at = now
        if (short := min(calls, 1) - self._left) > 0:
            why = f"{self._worker} is over {self._per_minute:,} calls a minute (`limits.calls_per_minute`)."
            raise NotTaken(Objection.TOO_MANY, why, retry_after=math.ceil(short / per_second))
        self._left -= calls

    def pay_for(self, size: int) -> None:
        """Count a large body as several calls, but never so many that its own call could not follow."""
        self.spend(min(size // BYTES_A_CALL, self._per_minute - 1))

    def check_room_to_wait(self) -> None:
        if self._waiting >= MOST_WAITING:
            why = f"{self._worker} has {MOST_WAITING:,} requests waiting, which is the limit."
            raise NotTaken(Objection.TOO_MANY, why, retry_after=5)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
