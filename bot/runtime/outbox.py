"""Delivering a surface's notices: one at a time for each address, until each has arrived as it now stands."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any

import structlog

from bot.config.schema import Config
from bot.governance import count_when_sent, incidents, receipts
from bot.runtime import health
from bot.runtime.node import Node
from connectors.backoff import backoff
from connectors.errors import ConnectorError, Rejected, Unauthorized, Unavailable
from policy.receipts import ReceiptKind
from policy.secrets import redact
from storage import connectivity, leases, notices
from storage import incidents as stored_incidents
from storage.errors import StorageDown
from storage.incidents import Incident
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx

Ref = dict[str, Any]
Send = Callable[[Notice], Awaitable[Ref | None]]
"""Draws a notice from stored state and delivers it. Returns what an update needs, or None to keep that."""

MOST_REJECTIONS = 300
"""About a day of trying: long enough for someone to invite the bot to the channel."""
LONGEST_WAIT = 60

log = structlog.get_logger()


async def deliver(node: Node, surface: str, send: Send) -> None:
    sending: dict[asyncio.Task[None], int] = {}
    async with asyncio.TaskGroup() as tasks:
        async for _ in node.store.wakeups("notices"):
            with suppress(StorageDown):
                due = await node.store.write(claim, node.config, surface, node.name, set(sending.values()))
                for notice in due:
                    task = tasks.create_task(_send(node, notice, send))
                    sending[task] = notice.id
                    task.add_done_callback(sending.pop)


def claim(tx: Tx, config: Config, surface: str, node: str, sending: Collection[int]) -> list[Notice]:
    due = notices.first_due(tx, surface)
    if not due:
        return []
    others = leases.live_nodes(tx) - {node}
    busy = {n.address for n in notices.claimed(tx, surface) if n.node in others or n.id in sending}
    # One that is still claimed was being sent when its node died.
    return [
        notices.change(tx, notice, node=node, unsure=notice.unsure or notice.node is not None)
        for notice in due
        if notice.address not in busy and count_when_sent.may_go(tx, config, notice)
    ]


async def _send(node: Node, notice: Notice, send: Send) -> None:
    with suppress(StorageDown):
        try:
            ref = await send(notice)
        except Exception as error:
            if not isinstance(error, ConnectorError | StorageDown):
                log.exception("notice failed", notice=notice.id, kind=notice.kind)
            await node.store.write(_failed, notice, error, health.carrier_of(node.config, notice))
        else:
            await node.store.write(_delivered, notice, ref)


def _delivered(tx: Tx, sent: Notice, ref: Ref | None) -> None:
    tx.wake("notices")
    if notice := notices.get(tx, sent.id):
        notices.change(
            tx,
            notice,
            ref=ref or notice.ref,
            due_at=None if notice.revision == sent.revision else tx.now,
            payload=None if notice.kind == NoticeKind.PRIVATE else notice.payload,
            node=None,
            unsure=False,
            attempts=0,
            error=None,
        )
    if sent.error:
        incidents.clear(tx, f"undelivered:{sent.surface}", f"Notices go out by {sent.surface} again.")
    key = _incident_key(sent)
    if stored_incidents.get(tx, key) and not notices.is_failing(tx, sent.surface, sent.address):
        incidents.clear(tx, key, f"Notices reach {sent.address} again.")


def _failed(tx: Tx, sent: Notice, error: Exception, carrier: str) -> None:
    tx.wake("notices")
    why, attempts = redact(str(error) or type(error).__name__, tx.secrets), sent.attempts + 1
    passing = isinstance(error, Unavailable | StorageDown)
    wait = backoff(attempts, error, longest=LONGEST_WAIT) if passing else backoff(attempts)
    given_up = not passing and attempts >= MOST_REJECTIONS
    unsure = sent.unsure or not isinstance(error, Unavailable | Rejected)
    due_at = None if given_up else tx.now + wait
    notices.change(tx, sent, node=None, attempts=attempts, error=why, unsure=unsure, due_at=due_at)
    if given_up and sent.kind == NoticeKind.PRIVATE:
        notices.change(tx, sent, payload=None)
    if given_up:
        receipts.leave(
            tx,
            ReceiptKind.UNDELIVERED,
            f"A {sent.kind} never reached {sent.address}. {why}",
            workspace=sent.workspace,
        )
    # An outage of the whole surface is one incident, and not one more for each address.
    if not (passing and connectivity.is_down(tx, carrier)):
        _report(tx, sent._replace(attempts=attempts, error=why), error, connectivity.incident_key(carrier))


def _report(tx: Tx, failed: Notice, error: Exception, outage: str) -> None:
    """What may be the start of its carrier's outage shares that one's notice."""
    advice = "Proposals can still be decided from any other surface, and from the terminal."
    text = f"Notices are not reaching {failed.address} by {failed.surface}. {failed.error}"
    incident = Incident(_incident_key(failed), text, advice, failed.workspace)
    if isinstance(error, Unauthorized):
        text = f"Notices are not going out by {failed.surface}. {failed.error}"
        incidents.report(tx, Incident(f"undelivered:{failed.surface}", text, advice, cause=outage))
    elif isinstance(error, Rejected):
        incidents.report(tx, incident)
    elif failed.attempts > 3:
        incidents.report(tx, incident._replace(cause=outage), health.GRACE_SECONDS)


def _incident_key(notice: Notice) -> str:
    return f"undelivered:{notice.surface}:{notice.address}"
