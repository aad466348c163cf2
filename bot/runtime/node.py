"""A node: one running process of the bot, its heartbeat, and the services that it keeps going."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock
import structlog

from bot.config.schema import Config
from bot.governance import clock, incidents, receipts, restore
from bot.runtime import health
from bot.runtime.health import Health
from bot.setup import Setup
from bot.tools.connections import Connections
from connectors.backoff import backoff
from policy.receipts import ReceiptKind
from storage import incidents as stored_incidents
from storage import leases, marks, runs
from storage.errors import StorageDown, StorageError
from storage.incidents import Incident
from storage.store import Store
from storage.transaction import Tx

BEAT_SECONDS = 3.0

Service = Callable[[], Coroutine[Any, Any, None]]
"""Runs until it is cancelled. If it raises, it is reported and started again."""
Services = dict[str, Service]

RESTART_SECONDS = 1
STOP_SECONDS = 5
LONGEST_REST = 60

log = structlog.get_logger()


@dataclass
class Node:
    setup: Setup
    store: Store
    connections: Connections
    health: Health
    name: str = field(default_factory=lambda: f"node:{secrets.token_hex(6)}")
    answered_at: dict[str, float] = field(default_factory=dict)
    """When each worker's model last answered. It is kept in memory, so that an answer costs no query."""
    alive_until: float = 0
    """After this, other nodes may take its work over."""
    alive_since: float = 0
    """The end of the last gap between its heartbeats."""
    routes: dict[str, Callable[[Any], Coroutine[Any, Any, Any]]] = field(default_factory=dict)
    """Handlers of POST requests by path, which a surface adds as it starts and the web server serves."""

    @property
    def config(self) -> Config:
        return self.setup.config

    def has_been_alive_since(self, moment: float) -> bool:
        """Whether this node's lease has held without a break since a moment.

        If so, no other node can have taken over what this one claimed at that moment.
        """
        return self.alive_since <= moment and self.store.now() < self.alive_until - BEAT_SECONDS

    async def beat(self) -> None:
        until = await self.store.write(_beat, self.config, self.name)
        beaten_at = until - leases.LEASE_SECONDS
        if not self.alive_since <= beaten_at < self.alive_until:
            self.alive_since = beaten_at
        self.alive_until = until

    async def alone(self, job: str, work: Service) -> None:
        """Do `work` whenever this node is the one that holds the job's lease, and stop if it loses it."""
        while True:
            if await self.store.write(leases.take, job, self.name):
                await self._while_holding(job, asyncio.create_task(work()))
            else:
                self.health.elsewhere(job)
            await asyncio.sleep(BEAT_SECONDS)

    async def _while_holding(self, job: str, task: asyncio.Task[None]) -> None:
        try:
            while not (await asyncio.wait([task], timeout=BEAT_SECONDS))[0]:
                with suppress(StorageDown):
                    if not await self.store.write(leases.take, job, self.name):
                        return
            task.result()
        finally:
            task.cancel()
            await asyncio.wait([task])


@contextmanager
def sole_use(file: Path) -> Iterator[None]:
    """Lock a SQLite file against a second bot while the block lasts.

    The system frees the lock when its process dies, however it dies.
    """
    lock = filelock.FileLock(f"{file.resolve()}.lock", blocking=False, mode=0o600)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise StorageError(
            f"Another `signoff run` is already using {file}. Several nodes need PostgreSQL."
        ) from None
    except OSError as error:
        raise StorageError(f"Cannot write beside the database {file}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def present(node: Node, only_node: bool) -> AsyncIterator[None]:
    await node.store.write(_arrive, node.config, only_node, node.health.expected())
    await node.beat()
    try:
        yield
    finally:
        with suppress(StorageDown):
            await node.store.write(leases.release, node.name)


async def heartbeat(node: Node) -> None:
    while True:
        await node.beat()
        await node.health.regain_database()
        await asyncio.sleep(BEAT_SECONDS)


@asynccontextmanager
async def supervising(node: Node, services: Services) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_supervise(node, name, each), name=name) for name, each in services.items()]
    try:
        yield
    finally:
        # An error on a service's way out takes the place of its cancellation, so it may need another.
        while tasks := [task for task in tasks if task.cancel()]:
            await asyncio.wait(tasks, timeout=STOP_SECONDS)


def _beat(tx: Tx, config: Config, node: str) -> float:
    clock.watch(tx, config)
    return leases.beat(tx, node)


def _arrive(tx: Tx, config: Config, only_node: bool, connectors: Collection[str]) -> None:
    if only_node:  # Whatever an earlier one held is free at once.
        leases.release_all(tx)
    leases.forget_expired(tx)
    health.forget_all_but(tx, connectors)
    restore.note_start(tx, config.workspaces)
    for incident in stored_incidents.all_open(tx):
        if incident.key.startswith(incidents.FAULT):
            incidents.clear(tx, incident.key, "Signoff was restarted.")
    marks.STARTED_AT.put(tx, tx.now)
    marks.STARTED_WITH.put(tx, config.fingerprint)
    receipts.leave(tx, ReceiptKind.STARTED, "Signoff has started, and picks up whatever was waiting.")
    runs.release(tx)


async def _supervise(node: Node, name: str, service: Service) -> None:
    failures = 1
    while True:
        try:
            await service()
            return
        except* StorageDown as down:
            node.health.lose_database(down.exceptions[0])
            failures = 1
        except* Exception as faults:
            log.exception("service failed", service=name)
            failures += 1
            with suppress(Exception):  # What failed the service may fail this too, and it must start again.
                await node.store.write(_report, name, faults.exceptions[0])
        await asyncio.sleep(backoff(failures, first=RESTART_SECONDS, longest=LONGEST_REST))


def _report(tx: Tx, name: str, fault: BaseException) -> None:
    text = f"The part of Signoff called {name} hit a fault ({type(fault).__name__}), and was started again."
    advice = "The log has the details. A restart clears this."
    incidents.report(tx, Incident(incidents.FAULT + name, text, advice))
