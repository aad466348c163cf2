"""The database as the event loop uses it."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from policy.actions import Action
from storage import engines
from storage.database import Database
from storage.errors import StorageDown
from storage.probe import Probe
from storage.transaction import Tx
from storage.writer import Commit, Portion, QueuedWrite, Writer

P = ParamSpec("P")
T = TypeVar("T")

POLL_SECONDS = 1.0
"""Work is woken by commits. The poll finds what has come due, and what other processes wrote."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.probe = Probe(database)
        self.on_down: Callable[[StorageDown], None] = lambda _: None
        self.on_moved: Callable[[Sequence[Action]], None] = lambda _: None
        self._loop = asyncio.get_running_loop()
        self._waiters: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._writer = Writer(database, lambda commit: self._loop.call_soon_threadsafe(self._settle, commit))

    def now(self) -> float:
        return self.database.clock()

    def write(
        self, transaction: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Queue a transaction, and return a future that resolves once it is committed.

        The function may be run twice, so it must change only the database.
        """
        future: asyncio.Future[T] = self._loop.create_future()
        self._writer.submit(QueuedWrite(lambda tx: transaction(tx, *args, **kwargs), future))
        return future

    async def write_in_portions(
        self,
        items: Sequence[T],
        transaction: Callable[Concatenate[Tx, Iterable[T], P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Take the items through as many short writes as they need, so that a stop can come between."""

        def write_some(tx: Tx, waiting: Sequence[T]) -> Sequence[T]:
            portion = Portion(waiting)
            transaction(tx, portion, *args, **kwargs)
            return portion.left

        while items:
            items = await self.write(write_some, items)

    async def write_when_woken(self, topic: str, transaction: Callable[[Tx], T]) -> T:
        """Write as part of the next commit that wakes the topic, which saves a commit, or after one poll.

        A topic serves one such write at a time. It runs even if its caller is cancelled.
        """
        future: asyncio.Future[T] = self._loop.create_future()
        self._writer.submit_when_woken(topic, QueuedWrite(transaction, future))
        poll = self._loop.call_later(POLL_SECONDS, self.wake, topic)
        try:
            return await future
        finally:
            poll.cancel()

    async def read(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def snapshot() -> T:
            with self.database.reading() as tx:
                return query(tx, *args, **kwargs)

        return await asyncio.to_thread(snapshot)

    async def wakeups(self, topic: str, poll: float = POLL_SECONDS) -> AsyncIterator[None]:
        """Yields at once, after each commit that wakes the topic, and every `poll` seconds."""
        woken = asyncio.Event()
        self._waiters[topic].add(woken)
        try:
            while True:
                woken.clear()
                yield
                timer = self._loop.call_later(poll, woken.set)
                await woken.wait()
                timer.cancel()
        finally:
            self._waiters[topic].discard(woken)

    def wake(self, topic: str) -> None:
        """Wake whoever waits on the topic in this process."""
        self._writer.wake(topic)
        self._wake_waiters(topic)

    async def follow_other_processes(self) -> None:
        """Wake on the commits of other processes too.

        SQLite cannot say when those happen, so there the poll finds them.
        """
        if self.database.backend.file is None:
            await engines.listen(self.database.backend.engine, self.database.name, self.wake)

    async def close(self) -> None:
        await self.probe.close()
        await asyncio.to_thread(self._writer.close)
        self.database.close()

    def _settle(self, commit: Commit) -> None:
        if isinstance(commit.results, StorageDown):
            self.on_down(commit.results)
        for index, future in enumerate(commit.tickets):
            if future.cancelled():
                continue
            if isinstance(commit.results, Exception):
                future.set_exception(commit.results)
            else:
                future.set_result(commit.results[index])
        if commit.moved:
            self.on_moved(commit.moved)
        for topic in commit.topics:
            self._wake_waiters(topic)

    def _wake_waiters(self, topic: str) -> None:
        for waiter in self._waiters[topic]:
            waiter.set()
