"""Upkeep of what is stored: retention, grants that have ended, and the index behind `why`."""

import asyncio
from functools import partial

import structlog

from bot.governance import erasing, failures, trust
from bot.governance.node import Node, Services
from policy.clock import DAY, has_elapsed
from storage import marks, mentions
from storage.scrubbing import is_large, scrub

EVERY_SECONDS = 60

log = structlog.get_logger()


def services(node: Node) -> Services:
    return {"housekeeping": partial(node.alone, "housekeeping", partial(_serve, node))}


async def _serve(node: Node) -> None:
    async for _ in node.store.wakeups("housekeeping", EVERY_SECONDS):
        await tidy(node)


async def tidy(node: Node) -> None:
    store = node.store
    await store.write(trust.end_outdated, node.setup)
    await _apply_retention(node)
    for _ in range(await store.read(mentions.batches_behind)):
        await store.write(mentions.add, await store.read(mentions.next_batch))


async def _apply_retention(node: Node) -> None:
    """Daily, or more often where a day would stretch a short retention by more than a tenth."""
    store, retention = node.store, node.config.retention
    swept = await store.read(marks.get, marks.RECORD, "swept_at") or 0
    if not has_elapsed(min(DAY, retention.seconds / 10), swept, store.now()):
        return
    for step in await store.read(erasing.outlived, retention):
        await store.write(step)
    await store.write(failures.review_all, "The failed runs have passed the retention period.")
    await store.write(marks.put, marks.RECORD, "swept_at", store.now())
    rebuild = not await asyncio.to_thread(is_large, store.database)
    if swept and (problem := await asyncio.to_thread(scrub, store.database, rebuild=rebuild)):
        log.warning("erased content stays in the database's files until the next sweep", problem=problem)
