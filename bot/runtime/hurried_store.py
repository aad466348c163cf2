"""The store of a running bot, whose writes set slow computations aside (`connectors/aside.py`)."""

import asyncio
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from connectors.aside import SetAside, Tries
from storage.database import Database
from storage.store import Store
from storage.transaction import Tx
from storage.writer import Commit, QueuedWrite

P = ParamSpec("P")
T = TypeVar("T")


class HurriedStore(Store):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._turn = asyncio.Lock()
        self._retries: set[asyncio.Task[None]] = set()

    def write(
        self, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        return super().write(Tries(lambda tx: transaction(tx, *args, **kwargs)).run)

    async def write_when_woken(self, topic: str, transaction: Callable[[Tx], T]) -> T:
        return await super().write_when_woken(topic, Tries(transaction).run)

    async def close(self) -> None:
        await asyncio.gather(*self._retries)
        await super().close()

    def _settle(self, commit: Commit) -> None:
        if isinstance(commit.results, SetAside):
            [ticket] = commit.tickets  # A write that raises is run again by itself.
            retry = asyncio.create_task(self._try_again(commit.results.tries, ticket))
            self._retries.add(retry)
            retry.add_done_callback(self._retries.discard)
        else:
            super()._settle(commit)

    async def _try_again(self, tries: Tries[Any], ticket: object) -> None:
        """One catches up at a time, since each such thread competes with the writer for Python's lock."""
        try:
            if tries.is_behind:
                async with self._turn:
                    await asyncio.to_thread(tries.catch_up)
        except Exception as error:  # noqa: BLE001 - it is handed to the write's caller
            self._settle(Commit([ticket], error, set()))
        else:
            self._writer.submit(QueuedWrite(tries.run, ticket))
