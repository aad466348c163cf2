"""Signals to try a worker on: made from a file, or from what its trigger would find now. None is stored."""

from collections.abc import Awaitable, Callable
from email.message import EmailMessage
from itertools import islice
from typing import Any

from bot.config.schema import Config
from bot.config.templates import TemplateError, surroundings
from bot.governance.judge import Wait
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools import attachments
from bot.tools.inbox.envelope import Envelope
from bot.tools.messages import open_slack
from bot.triggers import change, condition, items, observe, row, schedule, slack, tables, webhook
from bot.triggers import email as mail
from bot.triggers.row_checks import matches
from bot.triggers.watches import Watch
from connectors import deliveries
from connectors.email import parsing
from connectors.email.places import INBOX, Mail, MailLocation, MailSummary
from connectors.errors import Rejected
from connectors.sheets.names import column_name
from connectors.slack import history
from connectors.slack.messages import SlackMessage
from policy.signals import Signal
from storage import rows
from storage.transaction import Tx

SLACK_MESSAGES_READ = 200

Sample = Callable[[Node, Watch, int, list[str]], Awaitable[list[Signal]]]
"""Finds at most so many signals as the trigger would now. Raises a ConnectorError or a TemplateError.

The list gets a sentence for each row of which it cannot be told whether it matches.
"""


def from_mail(config: Config, mailbox: str, raw: bytes, now: float) -> Signal:
    """The signal that a mail's bytes would make. Raises Unreadable."""
    found = Mail(MailSummary(MailLocation(INBOX, 0, 0), len(raw), now, frozenset()), parsing.parse(raw))
    envelope = Envelope.of(config, mailbox, found)
    return mail.signal_of(config, envelope, found.message, envelope.id)


async def with_files_opened(node: Node, signal: Signal, raw: bytes) -> Signal:
    """A saved mail is in no mailbox from which its run could fetch its attachments."""
    files = signal.event["attachments"]
    opened = attachments.as_text(files, await attachments.of_saved_mail(node, raw, files))
    return attachments.with_opened(signal, opened)


def from_text(config: Config, watch: Watch, text: str, now: float) -> Signal:
    """A message with these words, for an `email` or `slack` trigger."""
    if heard := watch.trigger.slack:
        place, direct = heard.channel or "C0SAMPLE", heard.on == "dm"
        message = SlackMessage(place, str(now), str(now), "U0SAMPLE", text, direct, True, False, False, False)
        return slack.signal_of(config, message, "Someone")
    assert watch.trigger.email
    letter = EmailMessage()
    letter["From"], letter["Subject"] = "someone@example.com", "A sample"
    letter.set_content(text)
    return from_mail(config, watch.trigger.email.mailbox, bytes(letter), now)


def from_event(setup: Setup, watch: Watch, event: Any, now: float) -> Signal:
    config, trigger = setup.config, watch.trigger
    if (trigger.email or trigger.slack) and isinstance(event, dict):
        message = from_text(config, watch, str(event.get("text", "")), now)
        blank = {"name": "", "media_type": "", "size": 0, "text": "", "problem": ""}
        files = [blank | each for each in event.get("attachments") or () if isinstance(each, dict)]
        whole = message.event | event | {"attachments": files}
        return message._replace(event=whole, title=str(event.get("subject", message.title)))
    if trigger.row and isinstance(event, dict):
        cells = {column_name(name): cell for name, cell in event.items()}
        key = cells.get(column_name(config.tables[trigger.row.table].key))
        return row.signal_of(setup, watch, str(key), cells)
    match event:
        case {"headers": dict(headers), "body": body, **others} if trigger.webhook and not others:
            described = deliveries.event_headers({name: str(value) for name, value in headers.items()})
            return webhook.signal_of(trigger.webhook, "sample", body, described)
    return items.signal_of(trigger.kind, "sample", event, "A sample", {})


async def newest_mails(node: Node, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    assert watch.trigger.email
    return await mail.newest(node, watch.trigger.email.mailbox, count)


async def slot_now(node: Node, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    return [schedule.signal_of(node.setup, watch, int(node.store.now()))]


async def matching_rows(node: Node, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    assert watch.trigger.row
    await tables.catch_up(node, watch.trigger.row.table)
    return await node.store.read(_matching_rows, node.setup, watch, count, passed_over)


async def loose_ends(node: Node, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    await observe.learn_backlog(node, watch)
    return (await observe.current_signals(node, watch))[:count]


async def newest_messages(node: Node, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    trigger = watch.trigger.slack
    assert trigger
    client = await node.connections.get(open_slack)
    wanted = [
        message
        for channel in await client.channels()
        if slack.covers(trigger, channel.id, bool(channel.user))
        for message in await history.latest(client, channel.id, SLACK_MESSAGES_READ)
        if slack.wants(trigger, message)
    ]
    newest = sorted(wanted, key=lambda message: float(message.ts))[-count:]
    return [slack.signal_of(node.config, message, await client.sender_of(message)) for message in newest]


def _matching_rows(tx: Tx, setup: Setup, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    settings, around = watch.trigger.row, surroundings(setup.config, tx.now)
    assert settings
    found: list[Signal] = []
    for each in rows.scan(tx, settings.table):
        try:
            if matches(settings, each.cells, around) and len(found) < count:
                found.append(row.signal_of(setup, watch, each.key, each.cells))
        except TemplateError as error:
            passed_over.append(f"In the row {each.key}, {error}")
    return found


async def polled_items(node: Node, watch: Watch, count: int, passed_over: list[str]) -> list[Signal]:
    """The signals for what a poll finds now, as if each item were new.

    A condition's question is put when the signal is played.
    """
    kind = condition if watch.trigger.condition else change
    found = await kind.current_items(node, watch)
    if isinstance(found, Wait):
        raise Rejected(f"{watch.badge} cannot look now: {found.reason}.")
    tested = watch.trigger.condition and watch.trigger.condition.if_
    fitting = (
        (name, item) for name, item in found.items() if not tested or condition.holds(node, watch, item)
    )
    return [kind.signal_of(watch, name, item, node.store.now()) for name, item in islice(fitting, count)]
