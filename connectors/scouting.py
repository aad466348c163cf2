"""Letting one call go ahead of a crowd, since a model's server may charge for each call that it fails."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from connectors.errors import ServerFailed, Unavailable

HEAD_START = 1.0
"""Seconds. A gateway with nothing behind it fails sooner."""
TRUSTED_SECONDS = 10.0
"""After an answer, calls go without a scout for this long."""


class Scouting:
    def __init__(self) -> None:
        self._trusted_until = self._head_start_ends = 0.0
        self._scout_failure: asyncio.Future[str] | None = None

    @asynccontextmanager
    async def call(self) -> AsyncIterator[None]:
        """Make a call in the block. Raises Unavailable, with nothing sent, if its scout has just failed."""
        now, own = time.monotonic(), None
        if self._scout_failure and not self._scout_failure.done():
            await self._follow(self._scout_failure, self._head_start_ends - now)
        elif now >= self._trusted_until:
            own = self._scout_failure = asyncio.get_running_loop().create_future()
            self._head_start_ends = now + HEAD_START
        failure = ""
        try:
            yield
            self._trusted_until = time.monotonic() + TRUSTED_SECONDS
        except ServerFailed as error:
            failure, self._trusted_until = str(error), 0.0
            raise
        finally:
            if own:
                own.set_result(failure)

    @staticmethod
    async def _follow(failure: asyncio.Future[str], seconds: float) -> None:
        await asyncio.wait([failure], timeout=max(seconds, 0))
        if failure.done() and failure.result():
            raise Unavailable(failure.result())
