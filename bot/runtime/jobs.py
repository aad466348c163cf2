"""All periodic work, in one list, with APScheduler as its clock.

The scheduler only says when to look. What is due is read from the database, by Signoff's own clock. The
work runs as a service of the node, which reports its faults, holds its lease and stops it.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from bot.config.schema import Config
from bot.governance import mutes, timers, trust
from bot.reports import digest_schedule, scoring
from bot.runtime import retention
from bot.runtime.node import Node, Services
from policy.clock import is_ahead
from storage import receipt_search
from storage.store import Store

LATE_SECONDS = 2
"""A job that the scheduler has not woken this long after its time wakes itself."""


class PeriodicJob(NamedTuple):
    name: str
    """Also the topic by which a commit wakes it early."""
    seconds: float


TIMERS = PeriodicJob("timers", 1)
DIGEST = PeriodicJob("digest", 1)
HOUSEKEEPING = PeriodicJob("housekeeping", 60)
SLOTS_AND_POLLS = PeriodicJob("slots and polls", 1)
"""One job for every schedule, table, and `change`, `condition` or `observe` trigger: see `when_due`."""
JOBS = (TIMERS, DIGEST, HOUSEKEEPING, SLOTS_AND_POLLS)


def services(node: Node) -> Services:
    return {
        TIMERS.name: partial(_sweep_timers, node),
        DIGEST.name: partial(_send_digests, node),
        HOUSEKEEPING.name: partial(node.alone, HOUSEKEEPING.name, partial(_keep_house, node)),
    }


async def ticks(node: Node, job: PeriodicJob) -> AsyncIterator[None]:
    """Yields at once, and then each time that the job is woken."""
    scheduled = (await node.connections.get(_open_scheduler, node.store)).get_job(job.name)
    async for _ in node.store.wakeups(job.name, job.seconds + LATE_SECONDS):
        # The scheduler would wait for a clock that was set back to catch up.
        now = datetime.now(UTC)
        if scheduled.next_run_time > now + timedelta(seconds=job.seconds):
            scheduled.modify(next_run_time=now + timedelta(seconds=job.seconds))
        yield


async def when_due(node: Node, work: Callable[[], Awaitable[float]]) -> None:
    """Do `work` now, and again at each moment that it returns, or once the clock is set back."""
    scheduler = await node.connections.get(_open_scheduler, node.store)
    began = due = 0.0
    async for _ in ticks(node, SLOTS_AND_POLLS):
        if (now := node.store.now()) >= due or is_ahead(began, now):
            began, due = now, await work()
        if (left := due - node.store.now()) < SLOTS_AND_POLLS.seconds:
            scheduler.add_job(
                _waker(node.store, SLOTS_AND_POLLS),
                "date",
                run_date=datetime.now(UTC) + timedelta(seconds=left),
                id=str(id(work)),
                replace_existing=True,
            )


class _Every(BaseTrigger):  # type: ignore[misc]
    """An interval that counts from the present. APScheduler's own lists each time that a jump has skipped."""

    def __init__(self, seconds: float) -> None:
        self._interval = timedelta(seconds=seconds)

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self._interval


@asynccontextmanager
async def _open_scheduler(_config: Config, store: Store) -> AsyncIterator[AsyncIOScheduler]:
    terms = {"coalesce": True, "max_instances": 1, "misfire_grace_time": None}
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=terms)
    scheduler.start()
    for job in JOBS:
        scheduler.add_job(_waker(store, job), _Every(job.seconds), id=job.name)
    try:
        yield scheduler
    finally:
        scheduler.pause()
        await asyncio.sleep(0)  # A wake-up that is cancelled on its way would be logged as a fault.
        scheduler.shutdown()


def _waker(store: Store, job: PeriodicJob) -> Callable[[], Coroutine[Any, Any, None]]:
    async def wake() -> None:  # A plain function would be run on a thread.
        store.wake(job.name)

    return wake


async def _sweep_timers(node: Node) -> None:
    admin = None
    async for _ in ticks(node, TIMERS):
        admin = await node.store.write(timers.sweep, node.setup, admin)


async def _send_digests(node: Node) -> None:
    async for _ in ticks(node, DIGEST):
        if await node.store.read(digest_schedule.owed, node.config):
            await scoring.catch_up(node.store)
            await node.store.write(digest_schedule.send_due, node.setup)


async def _keep_house(node: Node) -> None:
    async for _ in ticks(node, HOUSEKEEPING):
        await tidy(node)


async def tidy(node: Node) -> None:
    store = node.store
    await store.write(trust.end_outdated, node.setup)
    await store.write(mutes.end_lapsed, node.config)
    await scoring.catch_up(store)  # First, while all that it reads is still there.
    await retention.apply(node)
    for _ in range(await store.read(receipt_search.batches_behind)):
        await store.write(receipt_search.add, await store.read(receipt_search.next_batch))
