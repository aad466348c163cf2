"""Listing what wakes each worker, and removing what was set up by conversation."""

from typing import Annotated, Any

import typer

from bot.commands.caller import Caller, manages, visible_workers
from bot.commands.reply import Listing, Refused, Reply, TextRow, table
from bot.commands.workers import worded
from bot.config.triggers import Trigger
from bot.governance import receipts
from bot.tools import forecast
from bot.triggers import watches
from policy.receipts import ReceiptKind
from policy.text import excerpt
from storage import triggers as stored
from storage.transaction import Tx
from storage.triggers import CreatedTrigger

CreatedTriggerId = Annotated[str, typer.Argument(metavar="ID", help="As `triggers` lists it.")]


def triggers(caller: Caller) -> Listing:
    """List what wakes each worker."""
    setup, config = caller.setup, caller.setup.config
    with caller.database.reading() as tx:
        creators = {created.id: created.created_by for created in stored.all_created(tx)}
        data = [
            {
                "id": watch.id if watch.id in creators else None,
                "worker": worker,
                "kind": watch.trigger.kind,
                "when": forecast.describe(watch.trigger, config) if watch.id in creators else watch.badge,
                "task": watch.task,
                "created_by": creators.get(watch.id),
                "off": watches.why_not_eligible(tx, setup, watch),
            }
            for worker in visible_workers(caller)
            for watch in watches.of_worker(tx, setup, worker)
        ]
    note = "To end one that has an ID: triggers remove ID" if any(item["id"] for item in data) else ""
    sections = table(
        "", ("ID", "Worker", "When", "Task", "Set up by"), map(_row, data), caller.most_rows, note
    )
    return Listing("" if data else "No worker has a trigger.", sections=sections, data=data)


def remove(caller: Caller, trigger_id: CreatedTriggerId) -> Reply:
    """Remove a trigger that was set up by conversation."""

    def end(tx: Tx) -> str:
        created = _find(tx, caller, trigger_id)
        stored.remove(tx, created.id)
        worker = caller.setup.config.workers[created.worker]
        text = f"Removed the trigger {created.id} of {created.worker}."
        receipts.leave(
            tx,
            ReceiptKind.TRIGGER_REMOVED,
            text,
            actor=caller.actor,
            workspace=worker.workspace,
            worker=created.worker,
        )
        return text

    return Reply(caller.write(end))


def secret(caller: Caller, trigger_id: CreatedTriggerId) -> Reply:
    """Print a created webhook's address and secret."""
    with caller.database.reading() as tx:
        webhook = Trigger.model_validate(_find(tx, caller, trigger_id).definition).webhook
    if webhook is None:
        raise Refused("That trigger is not a webhook.")
    return Reply(forecast.how_to_call(webhook, caller.setup.config))


def _find(tx: Tx, caller: Caller, trigger_id: str) -> CreatedTrigger:
    policies = caller.setup.policies
    for created in stored.all_created(tx):
        policy = policies.get(created.worker)
        if created.id == trigger_id.lower() and policy and manages(caller, policy.workspace):
            return created
    raise Refused(
        f"There is no created trigger {excerpt(trigger_id, 40)} in your workspaces. "
        "One from the configuration is removed there."
    )


def _row(item: dict[str, Any]) -> TextRow:
    return (
        item["id"] or "",
        item["worker"],
        worded(item["when"], item["off"]),
        excerpt(item["task"], 200),
        item["created_by"] or "configuration",
    )
