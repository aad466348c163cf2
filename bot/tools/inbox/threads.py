"""Where each exchange with a correspondent stands, and which action sent a message in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.config.schema import Config
from bot.tools.inbox.envelope import Envelope
from bot.tools.tool import Job
from connectors.email.message import Message
from connectors.email.new_words import squeezed
from policy.actions import Action
from policy.hashing import fingerprint
from storage import actions, conversations, mails, runs
from storage.mails import ThreadMail
from storage.marks import Mark
from storage.transaction import Tx

MOST_IN_COPY = 10
"""Of a mail's other recipients, those whose conversations it may join."""

_OURS = re.compile(r"<([0-9a-f]{32})\.(\d{1,18})@")
_MARKS = re.compile(r"^(?:\s*(?:[^\W\d]{1,5}(?:\[\d+])? ?[:\uff1a]|\[[^]]*]))+|\[[^]]*]\s*$")


def root_of(tx: Tx, envelope: Envelope, *, is_answer: bool = False) -> str:
    """The name of a mail's thread, which is on one subject.

    People start a new matter by replying to an old mail under a new subject. A colleague who changes the
    subject is still answering. Some clients name only the parent, so a known ancestor is asked first.
    """
    topic = topic_of(envelope.subject)
    own = mails.first_known(tx, envelope.mailbox, [envelope.message_id])
    parent = mails.first_known(tx, envelope.mailbox, envelope.ancestors[::-1])
    if own and (own.key == envelope.id or own.outgoing):
        return own.root
    if parent and (is_answer or not topic or parent.topic in ("", topic)):
        return parent.root
    return f"{topic} {next(iter(envelope.ancestors), envelope.message_id or envelope.id)}"


def topic_of(subject: str) -> str:
    """A hash of a subject, the same under any "Re:" or ticket's tag. Empty for a blank subject."""
    words = squeezed(_MARKS.sub("", subject))
    return words and fingerprint(words)


def is_on_topic(envelope: Envelope, reply: Message) -> bool:
    """Whether a reply to a mail goes on with its subject."""
    topics = {topic_of(envelope.subject), topic_of(reply.subject)}
    return len(topics) == 1 or "" in topics


def thread_name(mailbox: str, root: str, correspondent: str) -> str:
    """The name that the signals of one thread share.

    A thread is per correspondent: two customers who answer one newsletter share nothing.
    """
    return f"email:{fingerprint([mailbox, root, correspondent])}"


def answered_by(config: Config, mailbox: str, message: Message) -> list[str]:
    """Whom a message in the inbox answers, if it is a colleague's reply with the mailbox in copy."""
    ours = {config.mailboxes[mailbox].address.lower(), *(person.email for person in config.people.values())}
    if message.automated or not message.ancestors or message.sender.address not in ours:
        return []
    return [each for each in message.recipients if each not in ours]


def incoming(tx: Tx, envelope: Envelope) -> ThreadMail:
    root = root_of(tx, envelope)
    return outgoing(root, envelope, _correspondent(tx, root, envelope))._replace(outgoing=False)


def _correspondent(tx: Tx, root: str, envelope: Envelope) -> str:
    """Whose conversation a mail is in: its writer's, unless they were in copy and have replied to all.

    A reply may repeat anything in a conversation, so they join it only if they were sent all of it.
    """
    writer, others = envelope.reply_address, [*envelope.to, *envelope.cc][:MOST_IN_COPY]
    if not (envelope.ancestors and others) or envelope.automation:
        return writer
    for address in (writer, *others):
        exchange = mails.exchange(tx, envelope.mailbox, root, address)
        if any(each.key == envelope.id and not each.outgoing for each in exchange):
            return address
        if last_incoming(exchange) and (
            address == writer or _was_sent_all(tx, thread_name(envelope.mailbox, root, address), writer)
        ):
            return address
    return writer


def _was_sent_all(tx: Tx, thread: str, address: str) -> bool:
    """Our own replies count too, since an approver may have taken someone out of one."""
    stored = conversations.latest(tx, thread, conversations.MOST_MESSAGES)
    envelopes = (Envelope.in_origin(each.origin) for each in stored)
    readers = [[each.reply_address, *each.to, *each.cc] if each else [] for each in envelopes]
    ours = (call for call in conversations.calls_tried(tx, thread) if call.tool == "email.reply")
    return bool(stored) and all(address in each for each in (*readers, *(call.destination for call in ours)))


def outgoing(root: str, envelope: Envelope, recipient: str) -> ThreadMail:
    parent = envelope.ancestors[-1] if envelope.ancestors else ""
    return ThreadMail(
        envelope.mailbox, root, recipient, True, envelope.id, envelope.message_id, parent,
        envelope.arrived, envelope.validity, envelope.uid, topic_of(envelope.subject),
    )  # fmt: skip


def record(tx: Tx, turn: ThreadMail) -> list[ThreadMail]:
    """Store a turn once. Returns the exchange as it was before."""
    before = mails.exchange(tx, turn.mailbox, turn.root, turn.correspondent)
    if not any(each.key == turn.key for each in before):
        mails.add(tx, turn)
    elif turn.uid:
        mails.relocate(tx, turn)
    if turn.outgoing:
        note_written_to(tx, turn.mailbox, [turn.correspondent])
    return before


def overtaking(exchange: Sequence[ThreadMail], turn: ThreadMail) -> list[ThreadMail]:
    """The answers to a message, and what its writer has sent since."""
    is_cut_off = len(exchange) == mails.LONGEST_EXCHANGE and turn.at <= exchange[0].at
    unlisted = -1 if is_cut_off else len(exchange)
    position = next((at for at, each in enumerate(exchange) if each.key == turn.key), unlisted)
    return [
        each
        for at, each in enumerate(exchange)
        # Servers tell time in whole seconds, so within one only the order or the parent can decide.
        if each.at > turn.at
        or (each.parent == (turn.message_id or turn.key) if each.outgoing else at > position)
    ]


def why_outdated(tx: Tx, envelope: Envelope) -> str | None:
    """Why a first reply to a mail would come too late, if it would."""
    turn = incoming(tx, envelope)
    later = overtaking(mails.exchange(tx, turn.mailbox, turn.root, turn.correspondent), turn)
    return why_overtaken(answered=later[0].outgoing, correspondent=turn.correspondent) if later else None


def why_overtaken(*, answered: bool, correspondent: str) -> str:
    return f"A colleague has answered {correspondent}." if answered else f"{correspondent} has written again."


def unanswered(tx: Tx, mailbox: str, since: float) -> list[ThreadMail]:
    """The last message of each correspondent who is still waiting, oldest first."""
    exchanges = defaultdict(list)
    for turn in mails.since(tx, mailbox, since):
        exchanges[turn.root, turn.correspondent].append(turn)
    latest = ((each, last_incoming(each)) for each in exchanges.values())
    waiting = [turn for exchange, turn in latest if turn and not overtaking(exchange, turn)]
    return sorted(waiting, key=lambda turn: turn.at)


def last_incoming(exchange: Sequence[ThreadMail]) -> ThreadMail | None:
    return next((turn for turn in reversed(exchange) if not turn.outgoing), None)


def note_written_to(tx: Tx, mailbox: str, addresses: Iterable[str]) -> None:
    """Remember that the mailbox has written to these addresses.

    Only a hash is kept, since this outlasts the clearing of data.
    """
    for address in addresses:
        _written_to(mailbox).put(tx, fingerprint(address), True)


def was_written_to(tx: Tx, mailbox: str, address: str) -> bool:
    return _written_to(mailbox).get(tx, fingerprint(address)) is not None


def local_id(job: Job) -> str:
    """The part of a Message-ID before the @.

    It is the same for every attempt, so that a recipient's server can drop a second copy.
    """
    return f"{job.key}.{job.signal.id}"


def action_behind(tx: Tx, message_id: str) -> Action | None:
    if (ours := _OURS.match(message_id)) is None:
        return None
    candidates = (action for run in runs.of_signal(tx, int(ours[2])) for action in actions.of_run(tx, run.id))
    return next((action for action in candidates if action.attempts and action.key == ours[1]), None)


def _written_to(mailbox: str) -> Mark[bool]:
    return Mark(f"written:{mailbox}")
