"""A node: one running process of the bot, and what all of its services share."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bot.config.schema import Config
from bot.governance import clock
from bot.governance.health import Health
from bot.governance.setup import Setup
from bot.tools.connections import Connections
from storage import leases
from storage.errors import StorageDown
from storage.store import Store
from storage.transaction import Tx

BEAT_SECONDS = 3.0

Service = Callable[[], Coroutine[Any, Any, None]]
"""Runs until it is cancelled. If it raises, it is reported and started again."""
Services = dict[str, Service]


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
        """If so, no other node can have taken over what this one claimed at that moment."""
        return self.alive_since <= moment and self.store.now() < self.alive_until - BEAT_SECONDS

    async def beat(self) -> None:
        until = await self.store.write(_beat, self.name)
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


def _beat(tx: Tx, node: str) -> float:
    clock.watch(tx)
    return leases.beat(tx, node)
