"""The writer: one thread that commits whatever is queued, together."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from policy.actions import Action
from storage.database import Database
from storage.errors import StorageDown
from storage.transaction import Tx

T = TypeVar("T")

LARGEST_BATCH = 64
SLOW_SECONDS = 0.05
"""A commit that has taken this long takes on no more of its batch."""
LONGEST_STRETCH = 1.0
REST_SECONDS = 0.11
"""SQLite has no queue for its lock: another process, such as `signoff kill`, tries for it ten times a second.
So after a stretch of slow commits, the lock is left free for long enough to be found."""


class QueuedWrite(NamedTuple):
    transaction: Callable[[Tx], Any]
    ticket: Any
    """Handed back with the outcome."""


class Commit(NamedTuple):
    tickets: list[Any]
    results: list[Any] | Exception
    topics: set[str]
    moved: Sequence[Action] = ()


class Portion(Generic[T]):
    """Yields as many items as one write has time for, and at least one."""

    def __init__(self, items: Sequence[T]) -> None:
        self._items = items
        self.left: Sequence[T] = ()

    def __iter__(self) -> Iterator[T]:
        slow_at = time.monotonic() + SLOW_SECONDS
        for taken, item in enumerate(self._items, 1):
            yield item
            if time.monotonic() > slow_at:
                self.left = self._items[taken:]
                return


class Writer:
    """The thread that commits queued writes together.

    `report` is called on the writer's thread, and only once a commit is on disk or has failed.
    """

    def __init__(self, database: Database, report: Callable[[Commit], object]) -> None:
        self._database = database
        self._report = report
        self._queue: SimpleQueue[QueuedWrite | str | None] = SimpleQueue()
        self._waiting: dict[str, QueuedWrite] = {}
        self._woken: set[str] = set()
        self._stretch = 0.0
        self._thread = threading.Thread(target=self._serve, name="writer", daemon=True)
        self._thread.start()

    def submit(self, write: QueuedWrite) -> None:
        self._queue.put(write)

    def submit_when_woken(self, topic: str, write: QueuedWrite) -> None:
        """Queue a write as the last part of the next commit that wakes the topic.

        The thread is roused only if that has happened already. It notes a wake before it looks for a waiting
        write, and this does the reverse, so one of the two sees the other.
        """
        self._waiting[topic] = write
        if topic in self._woken:
            self.wake(topic)

    def wake(self, topic: str) -> None:
        self._queue.put(topic)

    def close(self) -> None:
        """Commit what is queued, then stop."""
        self._queue.put(None)
        self._thread.join()

    def _serve(self) -> None:
        with self._database.keeping_a_connection():
            while True:
                taken = [self._queue.get()]
                while len(taken) < LARGEST_BATCH and not self._queue.empty():
                    taken.append(self._queue.get())
                batch = [item for item in taken if isinstance(item, QueuedWrite)]
                self._woken |= {item for item in taken if isinstance(item, str)}
                # A write that wakes itself, as a backlog's claim does, must not keep the queue waiting.
                while batch or (self._woken & self._waiting.keys() and self._queue.empty()):
                    batch = self._commit(batch)
                    self._rest_if_due()
                if None in taken:
                    return

    def _commit(self, writes: list[QueuedWrite], joinable: bool = True) -> list[QueuedWrite]:
        """Returns the writes that it left for the next commit."""
        batch, results = list(writes), []
        left: list[QueuedWrite] = []
        try:
            with self._database.writing() as tx, self._timed() as slow_at:
                for write in writes:
                    results.append(write.transaction(tx))
                    if time.monotonic() > slow_at:
                        batch, left = writes[: len(results)], writes[len(results) :]
                        break
                for topic in (tx.topics | self._woken) & self._waiting.keys() if joinable else ():
                    tx.topics.discard(topic)
                    batch.append(self._take(topic))
                    results.append(batch[-1].transaction(tx))
        except Exception as error:  # noqa: BLE001 - each caller is handed its own
            self._fail(batch, error)
        else:
            self._woken |= tx.topics
            self._report(Commit([write.ticket for write in batch], results, tx.topics, tx.moved))
        return left

    @contextmanager
    def _timed(self) -> Iterator[float]:
        """Gives the moment after which the block is slow, and then counts it towards the stretch."""
        began = time.monotonic()
        try:
            yield began + SLOW_SECONDS
        finally:
            if (took := time.monotonic() - began) > SLOW_SECONDS:
                self._stretch += took

    def _rest_if_due(self) -> None:
        if self._stretch > LONGEST_STRETCH and self._database.backend.file:
            self._stretch = 0
            time.sleep(REST_SECONDS)

    def _fail(self, batch: list[QueuedWrite], error: Exception) -> None:
        if isinstance(error, StorageDown):  # The commit may have landed, so it is never repeated here.
            batch += [self._take(topic) for topic in list(self._waiting)]
        elif len(batch) > 1:
            for write in batch:
                self._commit([write], joinable=False)
            return
        self._report(Commit([write.ticket for write in batch], error, set()))

    def _take(self, topic: str) -> QueuedWrite:
        self._woken.discard(topic)
        return self._waiting.pop(topic)
