"""Finding the mail that a mailbox has sent and that has had no answer, for `observe`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bot.config.schema import Config
from bot.runtime.node import Node
from bot.tools.inbox import follow_ups, threads
from bot.tools.inbox.accounts import shared_mailbox
from bot.tools.inbox.envelope import Envelope
from bot.triggers.email import LOOKS_BACK, signal_of
from connectors.email.places import Mail, MailLocation
from connectors.email.tokens import strip_tokens
from policy.hashing import fingerprint
from policy.origins import AwaitingOrigin
from policy.signals import Signal
from storage import mails, signals
from storage.mails import ThreadMail
from storage.marks import Mark
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.email.mailbox import Mailbox

MOST_EARLIER = 100

_ANSWERED = Mark[bool]("answered unseen")
"""The mails whose answer only the server knew of, so that it is asked once."""


async def learn_earlier(node: Node, mailbox: str) -> None:
    """Note the latest mail that was sent while the mailbox was not watched."""
    client, since = await shared_mailbox(node, mailbox), node.store.now() - LOOKS_BACK
    if sent := await client.find_folder("sent"):
        found = [
            (Envelope.of(node.config, mailbox, mail), mail.message.original_id, mail.message.recipients)
            async for mail in client.search(sent, arrived_since=since, most=MOST_EARLIER)
            if not mail.message.automated
        ]
        await node.store.write(_note_sent, found[::-1])


async def find(
    node: Node, mailbox: str, has_waited: Callable[[float], bool], key_prefix: str, limit: int
) -> list[Signal]:
    """A signal for the last mail of each thread in which we have had the last word, oldest first.

    One that is stored with `key_prefix` before its key has been raised, and is not fetched again.
    """
    due = await node.store.read(_due, mailbox, has_waited, key_prefix)
    client = await shared_mailbox(node, mailbox)
    if not due or not (sent := await client.find_folder("sent")):
        return []
    found: list[Signal] = []
    for turn in due:
        if len(found) == limit:
            break
        mail = await _fetch(client, sent, turn)
        if mail is None or not has_waited(mail.entry.arrived):  # A reply is stored at its question's time.
            continue
        envelope = follow_ups.turned_around(Envelope.of(node.config, mailbox, mail), turn.correspondent)
        if await follow_ups.is_answered(client, envelope):
            await node.store.write(_ANSWERED.put, _key(turn), True)
        else:
            found.append(_signal(node.config, turn, envelope, mail))
    return found


def _note_sent(tx: Tx, found: Sequence[tuple[Envelope, str, Sequence[str]]]) -> None:
    for envelope, original_id, recipients in found:
        if not mails.first_known(tx, envelope.mailbox, [envelope.message_id, original_id]):
            root = threads.root_of(tx, envelope, is_answer=True)
            for recipient in recipients:
                threads.record(tx, threads.outgoing(root, envelope, strip_tokens(recipient)))


def _due(tx: Tx, mailbox: str, has_waited: Callable[[float], bool], key_prefix: str) -> list[ThreadMail]:
    last: dict[str, ThreadMail] = {}
    for turn in mails.since(tx, mailbox, tx.now - LOOKS_BACK):
        # A mail is stored once for each recipient, and the first of them is the one that it is meant for.
        if turn.root not in last or last[turn.root].key != turn.key:
            last[turn.root] = turn
    waiting = (turn for turn in last.values() if turn.outgoing and has_waited(turn.at))
    new = (turn for turn in waiting if not signals.exists(tx, key_prefix + _key(turn)))
    due = (turn for turn in new if not (_ANSWERED.get(tx, _key(turn)) or _is_follow_up(tx, turn)))
    return sorted(due, key=lambda turn: turn.at)


def _is_follow_up(tx: Tx, turn: ThreadMail) -> bool:
    """A worker's follow-up is not chased in turn, or a silence would be chased for ever."""
    action = threads.action_behind(tx, turn.key)
    return bool(action and signals.outline(tx, action.signal_id).origin_as(AwaitingOrigin))


async def _fetch(client: "Mailbox", sent: str, turn: ThreadMail) -> Mail | None:
    """None once a person has taken it out of Sent."""
    place = MailLocation(sent, turn.validity, turn.uid)
    found = [mail async for mail in client.still_in(sent, [(place, turn.message_id)])]
    same = (mail for mail in found if turn.message_id in (mail.message.message_id, mail.message.original_id))
    return next(same, None)


def _key(turn: ThreadMail) -> str:
    return fingerprint([turn.mailbox, turn.key])


def _signal(config: Config, turn: ThreadMail, envelope: Envelope, mail: Mail) -> Signal:
    signal = signal_of(config, envelope, mail.message, turn.root)
    return signal._replace(
        key=_key(turn),
        sender=f"No answer from {turn.correspondent}",
        event=signal.event | {"recipient": turn.correspondent},
        origin={**signal.origin, **AwaitingOrigin(mailbox=turn.mailbox, id=envelope.id, awaiting=True)},
    )
