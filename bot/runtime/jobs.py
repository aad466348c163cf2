"""The work that a node does again and again: timers, digests, and the upkeep of what is stored."""

import asyncio
from functools import partial

import structlog

from bot.governance import erase, failed_runs, timers, trust
from bot.reports import digest
from bot.runtime.node import Node, Services
from policy.clock import DAY, has_elapsed
from storage import marks, receipt_search
from storage.erase import is_large, scrub

EVERY_SECONDS = 60

log = structlog.get_logger()


def services(node: Node) -> Services:
    return {
        "timers": partial(_sweep_timers, node),
        "digest": partial(_send_digests, node),
        "housekeeping": partial(node.alone, "housekeeping", partial(_keep_house, node)),
    }


async def _sweep_timers(node: Node) -> None:
    admin = None
    async for _ in node.store.wakeups("timers"):
        admin = await node.store.write(timers.sweep, node.setup, admin)


async def _send_digests(node: Node) -> None:
    async for _ in node.store.wakeups("digest"):
        if await node.store.read(digest.owed, node.config):
            await node.store.write(digest.send_due, node.setup)


async def _keep_house(node: Node) -> None:
    async for _ in node.store.wakeups("housekeeping", EVERY_SECONDS):
        await tidy(node)


async def tidy(node: Node) -> None:
    store = node.store
    await store.write(trust.end_outdated, node.setup)
    await _apply_retention(node)
    for _ in range(await store.read(receipt_search.batches_behind)):
        await store.write(receipt_search.add, await store.read(receipt_search.next_batch))


async def _apply_retention(node: Node) -> None:
    """Daily, or more often where a day would stretch a short retention by more than a tenth."""
    store, retention = node.store, node.config.retention
    swept = await store.read(marks.get, marks.RECORD, "swept_at") or 0
    if not has_elapsed(min(DAY, retention.seconds / 10), swept, store.now()):
        return
    for step in await store.read(erase.outlived, retention):
        await store.write(step)
    await store.write(failed_runs.review_all, "The failed runs have passed the retention period.")
    await store.write(marks.put, marks.RECORD, "swept_at", store.now())
    rebuild = not await asyncio.to_thread(is_large, store.database)
    if swept and (problem := await asyncio.to_thread(scrub, store.database, rebuild=rebuild)):
        log.warning("erased content stays in the database's files until the next sweep", problem=problem)
