"""The store of a running bot, whose writes set slow computations aside (`connectors/aside.py`)."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from connectors.aside import SetAside, Tries
from storage.database import Database
from storage.store import Store
from storage.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")


class HurriedStore(Store):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._turn = asyncio.Lock()
        self._retries: set[asyncio.Task[object]] = set()

    def write(
        self, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """As with any write, it goes on to its commit whether or not anyone waits for that."""
        tries, outcome = Tries(), asyncio.get_running_loop().create_future()
        queue = partial(super().write, partial(tries.run, lambda tx: transaction(tx, *args, **kwargs)))

        async def try_again() -> T:
            await self._catch_up(tries)
            return await queue()

        def settle(tried: asyncio.Future[T]) -> None:
            if tried.cancelled():
                outcome.cancel()
            elif isinstance(error := tried.exception(), SetAside):
                retry = asyncio.create_task(try_again())
                self._retries.add(retry)
                retry.add_done_callback(self._retries.discard)
                retry.add_done_callback(settle)
            elif not outcome.cancelled():
                outcome.set_exception(error) if error else outcome.set_result(tried.result())

        queue().add_done_callback(settle)
        return outcome

    async def write_when_woken(self, topic: str, transaction: Callable[[Tx], T]) -> T:
        tries = Tries()
        while True:
            try:
                return await super().write_when_woken(topic, partial(tries.run, transaction))
            except SetAside:
                await self._catch_up(tries)
                self.wake(topic)

    async def close(self) -> None:
        while self._retries:
            await asyncio.wait(self._retries)
        await super().close()

    async def _catch_up(self, tries: Tries) -> None:
        """One at a time, since each thread that computes competes with the writer for Python's lock."""
        if tries.is_behind:
            async with self._turn:
                await asyncio.to_thread(tries.catch_up)
