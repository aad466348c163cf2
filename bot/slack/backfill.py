"""Reading history for what Slack never delivered: during downtime, or on a connection that went deaf."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.governance import incidents
from bot.governance.controls import FIRST_CONSENT
from bot.runtime.node import Node
from bot.setup import Setup
from bot.slack import channels, messages
from bot.triggers import watches
from bot.triggers.slack import LEFT_UNREAD, covers, is_shut_out
from connectors.errors import ConnectorError, Rejected, Unauthorized
from connectors.slack import history
from connectors.slack.client import Channel, Slack
from connectors.slack.failures import NotInChannel, Throttled
from connectors.slack.messages import SlackMessage
from policy.clock import DAY, is_ahead
from policy.controls import Switch
from policy.scopes import EVERYTHING
from policy.text import counted
from storage import controls
from storage import incidents as stored_incidents
from storage.errors import StorageDown
from storage.incidents import Incident
from storage.marks import SingleMark
from storage.transaction import Tx

NAME = "slack channels"
DEAF = "slack_deaf"
OVERLAP = 120
"""Each sweep starts this long before the last one ended, since Slack's clock is not ours."""
RETRY_SECONDS = 5
ON_ITS_WAY = 30
"""A message younger than this may yet arrive by itself, and says nothing about the connection."""
SHALLOW, DEEP = 100, 5_000
"""Under how many of a channel's older messages replies are sought: as a routine, and after a gap."""
PATIENCE_SECONDS = 900
HEARD_AT_ONCE = 100
"""Messages in one commit, so that no run starts on one that the next supersedes."""

_CURSOR = SingleMark[float]("slack", "swept_until")
_UNREAD = "slack_history"
_REFUSED = "slack_history_refused"


async def serve(node: Node, slack: Slack, connected: asyncio.Event, poll: float) -> None:
    """Sweep whenever `connected` is set, every `poll` seconds, and soon after a failure or a block."""
    await node.store.write(_begin)
    watching = asyncio.create_task(_call_when_let_in(node, connected))
    try:
        await _keep_sweeping(node, slack, connected, poll)
    finally:
        watching.cancel()


async def _call_when_let_in(node: Node, sweep_now: asyncio.Event) -> None:
    async for _ in node.store.wakeups("controls", RETRY_SECONDS):
        with suppress(StorageDown):
            if await node.store.read(_may_read_what_was_left, node.setup):
                sweep_now.set()


def _may_read_what_was_left(tx: Tx, setup: Setup) -> bool:
    return bool(LEFT_UNREAD.get(tx)) and not is_shut_out(tx, setup)


def _begin_sweep(tx: Tx, setup: Setup) -> None:
    LEFT_UNREAD.put(tx, is_shut_out(tx, setup))


async def _keep_sweeping(node: Node, slack: Slack, connected: asyncio.Event, poll: float) -> None:
    listening_since, swept = node.store.now(), False
    while True:
        if after_gap := connected.is_set() or not swept:
            connected.clear()
            listening_since = node.store.now()
        try:
            swept = await _catch_up(node, slack, listening_since, DEEP if after_gap else SHALLOW)
        except ConnectorError as error:
            swept = False
            await _report_failure(node, error)
        with suppress(TimeoutError):
            async with asyncio.timeout(poll if swept else min(poll, RETRY_SECONDS)):
                await connected.wait()


def _begin(tx: Tx) -> None:
    """Nothing is read from before the bot first ran."""
    if _CURSOR.get(tx) is None:
        _CURSOR.put(tx, tx.now)


async def _catch_up(node: Node, slack: Slack, listening_since: float, depth: int) -> bool:
    """Whether history was read. Only a complete sweep moves the cursor."""
    joined, started = await _survey(node, slack), node.store.now()
    if node.setup.admin.blocked:
        return False
    await node.store.write(_begin_sweep, node.setup)
    missed = await _sweep(node, slack, joined, depth)
    if missed and depth < DEEP:
        missed += await _sweep(node, slack, joined, DEEP)
    if node.setup.admin.blocked:
        return False
    overdue = sum(listening_since < float(one.ts) < node.store.now() - ON_ITS_WAY for one in missed)
    await node.store.write(_finish, started, overdue)
    return True


async def _survey(node: Node, slack: Slack) -> list[Channel]:
    """The bot listens whether or not Slack describes its channels, so only a shared one is unhealthy."""
    try:
        return await channels.joined(node, slack)
    finally:
        try:
            await node.store.read(channels.refuse_shared, node.config.review_channels)
        except NotInChannel as refusal:
            await node.health.down(NAME, refusal)
        else:
            await node.health.up(NAME)


async def _sweep(node: Node, slack: Slack, joined: Sequence[Channel], depth: int) -> list[SlackMessage]:
    """Returns the messages that had been missed."""
    after, watched = await node.store.read(_unswept, node.setup, joined)
    missed = []
    for channel in watched:
        written = await _written_since(node, slack, channel, after, depth)
        for newest in {message.thread_ts: message for message in written}.values():
            await messages.read_thread(node, slack, newest)
        named = [(message, await messages.sender_of(node, slack, message)) for message in written]
        for start in range(0, len(named), HEARD_AT_ONCE):
            missed += await node.store.write(_hear, node.setup, named[start : start + HEARD_AT_ONCE])
    return missed


def _hear(tx: Tx, setup: Setup, named: Sequence[tuple[SlackMessage, str]]) -> list[SlackMessage]:
    return [message for message, sender in named if messages.hear(tx, setup, message, sender)]


def _unswept(tx: Tx, setup: Setup, joined: Sequence[Channel]) -> tuple[float, list[str]]:
    """From when to read, and where. Nothing from before the first consent is heard."""
    consent = controls.current(tx).get(Switch.CONSENT, EVERYTHING)
    if consent is None:
        return tx.now, []
    triggers = [
        watch.trigger.slack
        for watch in watches.of_kind(tx, setup, "slack")
        if watch.trigger.slack and not watches.why_not_eligible(tx, setup, watch)
    ]
    reviewed = setup.config.review_channels
    watched = [
        channel.id
        for channel in joined
        if channel.id in reviewed or any(covers(one, channel.id, bool(channel.user)) for one in triggers)
    ]
    swept_until = _CURSOR.get(tx) or tx.now
    if is_ahead(swept_until, tx.now):  # Sweeps on the wrong clock asked for the future, and found nothing.
        swept_until = tx.now - DAY
    return max(swept_until - OVERLAP, FIRST_CONSENT.get(tx) or consent.at), watched


async def _written_since(
    node: Node, slack: Slack, channel: str, after: float, depth: int
) -> list[SlackMessage]:
    key = f"{_REFUSED}:{channel}"
    while True:
        try:
            written = await history.since(slack, channel, after, depth)
        except (NotInChannel, Rejected) as error:  # Asking again would not help, and others are waiting.
            advice = "Look there yourself for messages that came while Signoff was not listening."
            refusal = Incident(key, f"A channel's history cannot be read. {error}", advice, cause=_REFUSED)
            await node.store.write(incidents.report, refusal)
            return []
        except Throttled as error:  # Starting afresh would never reach the last of many channels.
            await asyncio.sleep(error.retry_after or 1)
        else:
            if await node.store.read(stored_incidents.get, key):
                await node.store.write(incidents.clear, key, "The channel's history can be read again.")
            return [one for one in written if not one.ours]


def _finish(tx: Tx, swept_until: float, overdue: int) -> None:
    if not LEFT_UNREAD.get(tx):
        _CURSOR.put(tx, swept_until)
    incidents.clear(tx, _UNREAD, "Slack's history can be read again.")
    if overdue:
        text = f"Slack did not deliver {counted(overdue, 'message')}, which Signoff found in history."
        advice = "Check that the app's Event Subscriptions are on, and that no other program uses its tokens."
        incidents.report(tx, Incident(DEAF, text, advice))


async def _report_failure(node: Node, error: ConnectorError) -> None:
    if "slack" not in node.health.problems():  # An outage of all of Slack is one incident.
        advice = "Signoff keeps trying, and will then find any messages that it missed."
        incident = Incident(_UNREAD, f"Slack's history cannot be read. {error}", advice)
        grace = 0 if isinstance(error, Unauthorized) else PATIENCE_SECONDS
        await node.store.write(incidents.report, incident, grace)
