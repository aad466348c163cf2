"""The `change` trigger: a new or changed item fires once. The first poll only learns what is there."""

import asyncio
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, NotRequired, TypedDict

from bot.governance.judge import Wait
from bot.runtime.node import Node
from bot.setup import Setup
from bot.triggers import intake, items, polling
from bot.triggers.watches import Watch
from connectors import files
from policy.clock import DAY
from policy.hashing import fingerprint
from policy.origins import WorkerOrigin
from policy.signals import Signal
from storage.marks import Mark
from storage.transaction import Tx

REMEMBER_SECONDS = 30 * DAY
"""How long an item that has gone is still known, so that one short answer does not make the rest new."""
STILL_SECONDS = 1
"""A file written more recently than this may not be whole yet."""


class _Seen(TypedDict):
    version: str
    gone: NotRequired[float]
    """Since when the item has been missing."""


class _Update(NamedTuple):
    mark: str
    seen: _Seen | None
    """None forgets the item."""
    signal: Signal | None = None


async def serve(node: Node, watch: Watch) -> None:
    assert watch.trigger.change
    await polling.poll(node, watch, watch.trigger.change.every.seconds, look)


async def look(node: Node, watch: Watch) -> Wait | None:
    found = await current_items(node, watch)
    if isinstance(found, Wait):
        return found
    topic = polling.topic(watch)
    first = not await node.store.read(polling.BASELINES.get, topic)
    updates = await node.store.read(_updates, watch, found, first)
    await node.store.write_in_portions(updates, _commit, node.setup, watch)
    if first:
        await node.store.write(polling.BASELINES.put, topic, True)
    return None


async def current_items(node: Node, watch: Watch) -> dict[str, Any] | Wait:
    change = watch.trigger.change
    assert change
    if change.folder:
        return await asyncio.to_thread(_files, node, change.folder)
    result = await polling.result_of(node, watch, str(change.tool), change.args)
    return result if isinstance(result, Wait) else items.by_key(result, str(change.key))


def signal_of(watch: Watch, name: str, item: Any, now: float) -> Signal:
    thread = f"{polling.topic(watch)}:{name}"
    signal = items.signal_of(
        watch.trigger.kind, f"{thread}:{now}", item, name, WorkerOrigin(worker=watch.worker)
    )
    return signal._replace(thread=thread, subject=name)


def _files(node: Node, folder: Path) -> dict[str, Any]:
    zone = node.config.zone
    return {
        file.name: file._asdict() | {"modified": datetime.fromtimestamp(file.modified, zone).isoformat()}
        for file in files.files_under(folder)
        if abs(node.store.now() - file.modified) >= STILL_SECONDS
    }


def _updates(tx: Tx, watch: Watch, found: dict[str, Any], first: bool) -> list[_Update]:
    known = _known(watch).all(tx)
    updates = []
    for name, item in found.items():
        mark, seen = fingerprint(name), _Seen(version=fingerprint(item))
        if (before := known.pop(mark, None)) != seen:
            fires = not first and (not before or before["version"] != seen["version"])
            updates.append(_Update(mark, seen, signal_of(watch, name, item, tx.now) if fires else None))
    for mark, before in known.items():
        if "gone" not in before:
            updates.append(_Update(mark, before | {"gone": tx.now}))
        elif before["gone"] < tx.now - REMEMBER_SECONDS:
            updates.append(_Update(mark, None))
    return updates


def _commit(tx: Tx, updates: Iterable[_Update], setup: Setup, watch: Watch) -> None:
    known = _known(watch)
    for mark, seen, signal in updates:
        # Another node may have taken the trigger over since the marks were read.
        if signal and known.get(tx, mark) != seen:
            intake.admit(tx, setup, signal, [watch])
        if seen:
            known.put(tx, mark, seen)
        else:
            known.remove(tx, mark)


def _known(watch: Watch) -> Mark[_Seen]:
    return Mark(polling.topic(watch))
