"""Erasing what has outlived `retention`, and rewriting the database's files so that its bytes go too."""

import asyncio
from datetime import datetime

import structlog

from bot.config.schema import Config
from bot.governance import erase
from bot.runtime.node import Node
from policy.actions import State
from policy.clock import DAY, HOUR, WEEK, Duration, has_elapsed
from storage import actions
from storage.marks import SWEPT_AT, SingleMark
from storage.store import Store
from storage.traces import is_large, scrub
from storage.transaction import Tx

QUIET_HOUR = 3
RETRY_SECONDS = HOUR / 4

_LEAP = SingleMark[list[float]]("record", "leap")
"""The times of the sweeps before and after the clock last leapt ahead."""
_TRACES_SINCE = SingleMark[float]("record", "traces_since")
"""When the first sweep was that no rewrite has followed, or 0."""
_FAILED_AT = SingleMark[float]("record", "rewrite_failed_at")
"""When the last rewrite was if it failed, or 0."""

log = structlog.get_logger()


async def apply(node: Node) -> None:
    """Sweep and rewrite, if either is due."""
    store, retention = node.store, node.config.retention
    swept = await store.read(SWEPT_AT.get) or 0
    if has_elapsed(_interval(retention), swept, store.now()):
        present = await store.write(_trusted_time, retention, swept)
        for step in await store.read(erase.outlived, retention, present):
            await store.write(step)
        await store.write(_note_sweep)
        if swept:
            await _scrub(node, rewrite=not await asyncio.to_thread(is_large, store.database))
    elif await store.read(_is_time_for_large_rewrite, node.config) or await _is_time_to_try_again(store):
        await _scrub(node, rewrite=True)


def _interval(retention: Duration) -> float:
    """A day, or less where that would stretch a short retention by more than a tenth."""
    return min(DAY, retention.seconds / 10)


def _trusted_time(tx: Tx, retention: Duration, swept: float) -> float:
    """The time to count back from. After a leap it stands still, until the new time has held for a week.

    A clock that is wrong cannot be told from a long stop, and only erasing late can be made good.
    """
    before, after = _LEAP.get(tx) or (0, 0)
    if after <= tx.now < after + min(WEEK, retention.seconds):
        return before
    if swept and tx.now - swept > max(HOUR, 2 * _interval(retention)):
        _LEAP.put(tx, [swept, tx.now])
        return swept
    return tx.now


def _note_sweep(tx: Tx) -> None:
    SWEPT_AT.put(tx, tx.now)
    _TRACES_SINCE.put(tx, min(_TRACES_SINCE.get(tx) or tx.now, tx.now))


def _is_time_for_large_rewrite(tx: Tx, config: Config) -> bool:
    """It holds up writes, so it is weekly and at night. If the machine is off then, it comes later.

    One that failed waits for the next night.
    """
    since = _TRACES_SINCE.get(tx)
    is_night = datetime.fromtimestamp(tx.now, config.zone).hour == QUIET_HOUR
    if not since or tx.now - since < (WEEK - DAY if is_night else 2 * WEEK):
        return False
    has_rested = has_elapsed(DAY - HOUR, _FAILED_AT.get(tx) or 0, tx.now)
    return has_rested and not actions.in_states(tx, [State.RUNNING])


async def _is_time_to_try_again(store: Store) -> bool:
    failed_at = await store.read(_FAILED_AT.get)
    if not failed_at or not has_elapsed(RETRY_SECONDS, failed_at, store.now()):
        return False
    return not await asyncio.to_thread(is_large, store.database)


async def _scrub(node: Node, *, rewrite: bool) -> None:
    if problem := await asyncio.to_thread(scrub, node.store.database, rewrite=rewrite):
        log.warning("erased content stays in the database's files until the next rewrite", problem=problem)
    if rewrite:
        await node.store.write(_note_rewrite, has_failed=bool(problem))


def _note_rewrite(tx: Tx, *, has_failed: bool) -> None:
    _FAILED_AT.put(tx, tx.now if has_failed else 0)
    if not has_failed:
        _TRACES_SINCE.put(tx, 0)
