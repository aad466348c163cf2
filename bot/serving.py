"""Serving until told to stop. A reload, or waking from sleep, starts the bot afresh inside its process."""

import asyncio
import gc
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Literal, NamedTuple

import structlog

from bot import app, logs
from bot.config.errors import ConfigError
from bot.config.loading import load
from bot.governance import incidents, receipts
from bot.runtime.node import Node
from bot.setup import Setup, set_up
from policy.receipts import ReceiptKind
from policy.text import counted
from storage import controls
from storage.errors import StorageDown, StorageError
from storage.incidents import Incident
from storage.transaction import Tx

LOOK_SECONDS = 2
SLEEP_SECONDS = 60
"""After a gap this long the other ends have dropped our connections, though ours still look open."""

log = structlog.get_logger()


class Slept(NamedTuple):
    seconds: float


Order = Literal["stop", "reload"] | Slept


async def serve(path: Path, orders: asyncio.Queue[Order], clock: Callable[[], float] = time.time) -> None:
    """Run the bot, and carry out orders until one says to stop.

    Raises ConfigError or StorageError if the bot cannot start.
    """
    async with AsyncExitStack() as bot:
        node = await _start(bot, await asyncio.to_thread(_prepare, path))
        gc.freeze()  # Or each full collection would stop every thread to search the imported modules.
        await node.store.write(incidents.clear, "reload", "Signoff was restarted with a sound configuration.")
        while (order := await _next(orders, clock)) != "stop":
            try:
                await node.store.write(_acknowledge, order)
            except StorageDown:  # What is running now will recover, and a fresh start would fail.
                asyncio.get_running_loop().call_later(LOOK_SECONDS, orders.put_nowait, order)
                continue
            node = await (_reload(bot, node, path) if order == "reload" else _start(bot, node.setup))
        log.info("stopping")
    log.info("stopped")


def _prepare(path: Path) -> Setup:
    return set_up(load(path))


async def _start(bot: AsyncExitStack, setup: Setup) -> Node:
    await bot.aclose()
    logs.configure(setup.config.secrets)
    node = await bot.enter_async_context(app.running(setup))
    log.info("started", node=node.name, workers=list(setup.config.workers))
    if not (await node.store.read(controls.current)).enabled:
        log.warning("not enabled", advice="Nothing is watched or run until an admin says: signoff enable")
    return node


async def _next(orders: asyncio.Queue[Order], clock: Callable[[], float]) -> Order:
    """The event loop's clock stands still while the machine sleeps, and the wall clock does not."""
    while True:
        before = clock()
        try:
            async with asyncio.timeout(LOOK_SECONDS):
                return await orders.get()
        except TimeoutError:
            if (gap := clock() - before) > SLEEP_SECONDS:
                log.info("woke", seconds=round(gap))
                return Slept(gap)


async def _reload(bot: AsyncExitStack, node: Node, path: Path) -> Node:
    try:
        setup = await asyncio.to_thread(_prepare, path)
    except ConfigError as error:
        return await _keep(node, str(error))
    try:
        renewed = await _start(bot, setup)
    except (ConfigError, StorageError) as error:  # Such as a port that is taken, or a model with no price.
        why = str(error)
    else:
        await renewed.store.write(_reloaded)
        return renewed
    return await _keep(await _start(bot, node.setup), why)


async def _keep(node: Node, why: str) -> Node:
    log.error("reload failed", problem=why)
    await node.store.write(_not_reloaded, why)
    return node


def _acknowledge(tx: Tx, order: Order) -> None:
    if isinstance(order, Slept):
        gap = counted(round(order.seconds / 60), "minute")
        receipts.leave(
            tx, ReceiptKind.WOKE, f"The machine slept for {gap}. Signoff reconnects, and catches up."
        )
    else:
        receipts.leave(tx, ReceiptKind.RELOADING, "Signoff was asked to read its configuration again.")


def _reloaded(tx: Tx) -> None:
    text = "The new configuration is in force."
    receipts.leave(tx, ReceiptKind.RELOADED, text)
    incidents.clear(tx, "reload", text)


def _not_reloaded(tx: Tx, why: str) -> None:
    text = f"The configuration was not reloaded, so the old one stays in force. {why}"
    receipts.leave(tx, ReceiptKind.NOT_RELOADED, text)
    incidents.report(tx, Incident("reload", text, "Fix it and reload again: a restart would fail."))
