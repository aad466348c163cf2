"""Mail as signals: as it arrives, and on request for a trial or for a scan of unanswered threads."""

from collections.abc import Callable

from bot.config.schema import Config
from bot.governance.node import Node
from bot.tools.inbox import threads
from bot.tools.inbox.accounts import shared_mailbox
from bot.tools.inbox.envelope import LONGEST_TEXT, Envelope, shown
from connectors.email.decoding import CUT
from connectors.email.message import Message
from connectors.email.places import ANSWERED, INBOX, Mail, Place
from policy.clock import DAY
from policy.signals import Signal
from policy.text import counted, excerpt
from storage.mails import Turn
from storage.transaction import Tx

LOOKS_BACK = 30 * DAY
"""Seconds after which an unanswered thread is no longer brought up."""


def signal_of(config: Config, envelope: Envelope, message: Message, root: str) -> Signal:
    event = shown(config, envelope, message)
    caveats = []
    if event["truncated"]:
        length = f"{'over ' * message.text.endswith(CUT)}{len(message.text.removesuffix(CUT)):,}"
        caveats.append(f"The worker saw only the first {LONGEST_TEXT:,} of {length} characters.")
    if message.attachments:
        caveats.append(
            f"The worker did not open the mail's {counted(len(message.attachments), 'attachment')}."
        )
    return Signal(
        key=f"email:{envelope.id}",
        source="email",
        title=envelope.subject or "(no subject)",
        event=event,
        sender=f"{event['sender']} <{envelope.sender}>" if message.sender.name else envelope.sender,
        excerpt=excerpt(message.text, 500),
        origin=envelope._asdict(),
        thread=threads.thread_name(envelope.mailbox, root, envelope.reply_address),
        subject=envelope.sender,
        caveats=caveats,
    )


async def newest(node: Node, mailbox: str, count: int) -> list[Signal]:
    """The inbox's latest messages, oldest first. Nothing is stored, and no cursor moves."""
    client = await shared_mailbox(node, mailbox)
    found = [mail async for mail in client.search(INBOX, most=count)]
    return await node.store.read(_signals, node.config, mailbox, found[::-1])


async def unanswered(node: Node, mailbox: str, is_due: Callable[[Turn], bool], limit: int) -> list[Signal]:
    """The last message of each due thread that still waits, oldest first.

    One that a person has filed away, or that their client marked as answered, waits no longer.
    """
    waiting = await node.store.read(threads.unanswered, mailbox, node.store.now() - LOOKS_BACK)
    due = [(Place(INBOX, turn.validity, turn.uid), turn.message_id) for turn in waiting if is_due(turn)]
    client = await shared_mailbox(node, mailbox)
    found: list[Mail] = []
    async for mail in client.still_in(INBOX, due):
        if ANSWERED not in mail.entry.flags:
            found.append(mail)
        if len(found) == limit:
            break
    return await node.store.read(_signals, node.config, mailbox, found)


def _signals(tx: Tx, config: Config, mailbox: str, mails: list[Mail]) -> list[Signal]:
    pairs = ((Envelope.of(mailbox, mail), mail.message) for mail in mails)
    return [
        signal_of(config, envelope, message, threads.root_of(tx, envelope)) for envelope, message in pairs
    ]
