"""The kinds of trigger, one to a row, and the service that keeps their loops going on one node."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, NamedTuple

from bot.config import triggers as models
from bot.governance import incidents
from bot.runtime.node import Node, Services
from bot.setup import Setup
from bot.triggers import change, condition, observe, row, schedule, tables, watches
from bot.triggers.trials import samples
from bot.triggers.watches import Watch
from storage import incidents as stored_incidents
from storage.incidents import Incident
from storage.transaction import Tx

REREAD_SECONDS = 3
"""How soon a trigger that another process created or removed is noticed."""


class TriggerKind(NamedTuple):
    model: type[models.TriggerSettings]
    """Its settings, which also give its badge, connector and capability to the layers below this one."""
    loop: Callable[[Node, Watch], Coroutine[Any, Any, None]] | None
    """None where its connector brings the signals."""
    sample: samples.Sample | None
    """None where there is nothing to look at."""


_KINDS = (
    TriggerKind(models.ScheduleTrigger, schedule.serve, samples.slot_now),
    TriggerKind(models.EmailTrigger, None, samples.newest_mails),
    TriggerKind(models.SlackTrigger, None, samples.newest_messages),
    TriggerKind(models.WebhookTrigger, None, None),
    TriggerKind(models.ChangeTrigger, change.serve, samples.polled_items),
    TriggerKind(models.ConditionTrigger, condition.serve, samples.polled_items),
    TriggerKind(models.RowTrigger, row.serve, samples.matching_rows),
    TriggerKind(models.ObserveTrigger, observe.serve, samples.loose_ends),
)
BY_MODEL = {kind.model: kind for kind in _KINDS}


def kind_of(watch: Watch) -> TriggerKind:
    return BY_MODEL[type(watch.trigger.settings)]


def services(node: Node) -> Services:
    return {"triggers": partial(node.alone, "triggers", partial(_serve, node))}


async def _serve(node: Node) -> None:
    serving: dict[str, asyncio.Task[None]] = {}
    await node.store.write(_close_incidents, node.setup)
    async with asyncio.TaskGroup() as group:
        for name in node.config.tables:
            group.create_task(tables.follow(node, name))
        async for _ in node.store.wakeups("triggers", REREAD_SECONDS):
            current = await node.store.read(_watches, node.setup)
            for name, watch in current.items():
                if name not in serving and (serve := _report_flaw if watch.flaw else kind_of(watch).loop):
                    serving[name] = group.create_task(serve(node, watch))
            for removed in serving.keys() - current.keys():
                serving.pop(removed).cancel()
                await node.store.write(_close_incidents, node.setup)


def _watches(tx: Tx, setup: Setup) -> dict[str, Watch]:
    every = watches.of_worker(tx, setup, None)
    return {watch.id: watch for watch in every if kind_of(watch).loop or watch.flaw}


async def _report_flaw(node: Node, watch: Watch) -> None:
    incident = Incident(
        incidents.POLL + watch.id,
        f"The trigger {watch.badge} of {watch.worker} is off. {watch.flaw}",
        f"Ask {watch.worker} to set it up again, and say: triggers remove {watch.id}",
        node.setup.policies[watch.worker].workspace,
        watch.worker,
    )
    await node.store.write(incidents.report, incident)


def _close_incidents(tx: Tx, setup: Setup) -> None:
    """Nothing else would end those of a trigger or a table that is gone."""
    polled = {incidents.POLL + watch for watch in _watches(tx, setup)}
    polled.update(map(tables.incident_key, setup.config.tables))
    for incident in stored_incidents.all_open(tx):
        if incident.key.startswith(incidents.POLL) and incident.key not in polled:
            incidents.clear(tx, incident.key, "It has been changed or removed.")
