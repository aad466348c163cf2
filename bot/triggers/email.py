"""The `email` trigger: new mail becomes a signal, withdraws a draft, or notes a bounce on what was sent."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.config.schema import Config
from bot.governance import conversations, judge, receipts, restore, takeover, transitions
from bot.governance.controls import was_disabled
from bot.runtime.mail import MailAccess, follow
from bot.runtime.node import Node, Services
from bot.setup import Setup
from bot.tools.attachments import unopened_caveats
from bot.tools.inbox import earlier_mail, follow_ups, targets, threads
from bot.tools.inbox.accounts import shared_mailbox
from bot.tools.inbox.addressees import may_be_from_a_form
from bot.tools.inbox.envelope import LONGEST_TEXT, Envelope, shown
from bot.triggers import intake, watches
from bot.triggers.watches import Watch
from connectors.email.decoding import CUT
from connectors.email.message import CHARSET_GUESSED, Bounce, Message
from connectors.email.new_words import new_words
from connectors.email.places import ANSWERED, INBOX, Mail, MailLocation, Unread
from connectors.email.tokens import strip_tokens
from policy.clock import DAY
from policy.origins import AwaitingOrigin
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.signals import Signal
from policy.text import excerpt, listed
from storage import conversations as stored_conversations
from storage import mails as stored_mails
from storage import signals
from storage.mails import ThreadMail
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.email.mailbox import Mailbox

MOST_CORRESPONDENTS = 10
"""A mail to more people than this is kept only in the conversations of the first."""
LOOKS_BACK = 30 * DAY
"""Seconds after which an unanswered thread is no longer brought up."""

_DRAFTING_TOOLS = ("email.reply", "email.draft")


def services(node: Node) -> Services:
    """The services that follow each mailbox that workers may read.

    A mailbox that wakes nobody is watched too, for its bounces and for which threads are answered.
    """
    found: Services = {}
    for name in targets.readable(node.config):
        found |= follow(
            node,
            name,
            partial(received, mailbox=name),
            take_sent=partial(sent, mailbox=name),
            access=partial(_access, mailbox=name),
            prepare=partial(_read_earlier, node, name),
        )
    return found


def _access(tx: Tx, setup: Setup, mailbox: str) -> MailAccess:
    is_withheld = judge.may_watch(tx, setup) and judge.is_withheld(tx, setup, "inbox")
    if setup.admin.blocked or was_disabled(tx) or is_withheld:
        return MailAccess.WAIT
    may_read = judge.may_watch(tx, setup) and any(
        judge.is_usable(tx, setup, policy, "inbox")
        and policy.allows("connectors", "email")
        and policy.allows("accounts", mailbox)
        for policy in setup.policies.values()
    )
    return MailAccess.READ if may_read else MailAccess.PASS_OVER


def signal_of(config: Config, envelope: Envelope, message: Message, root: str) -> Signal:
    event = shown(config, envelope, message)
    caveats = [CHARSET_GUESSED] if message.charset_guessed else []
    if event["truncated"] and new_words(event["text"]) == event["text"]:  # Otherwise only a quote is cut.
        length = f"{'over ' * message.text.endswith(CUT)}{len(message.text.removesuffix(CUT)):,}"
        caveats.append(f"The worker saw only the first {LONGEST_TEXT:,} of {length} characters.")
    caveats += unopened_caveats(event["attachments"])
    return Signal(
        key=f"email:{envelope.id}",
        source="email",
        title=envelope.subject or "(no subject)",
        event=event,
        sender=f"{event['sender']} <{envelope.sender}>" if message.sender.name else envelope.sender,
        excerpt=excerpt(message.text, 500),
        origin=envelope._asdict(),
        thread=threads.thread_name(envelope.mailbox, root, envelope.reply_address),
        subject=envelope.reply_address if envelope.relay else envelope.sender,
        caveats=caveats,
    )


async def newest(node: Node, mailbox: str, count: int) -> list[Signal]:
    """The inbox's latest messages, oldest first. Nothing is stored, and no cursor moves."""
    client = await shared_mailbox(node, mailbox)
    found = [mail async for mail in client.search(INBOX, most=count)]
    return await node.store.read(_signals, node.config, mailbox, found[::-1])


async def unanswered(
    node: Node, mailbox: str, is_due: Callable[[ThreadMail], bool], limit: int
) -> list[Signal]:
    """The last message of each due thread that still waits, oldest first.

    One that a person has filed away, or that their client marked as answered, waits no longer.
    """
    waiting = await node.store.read(threads.unanswered, mailbox, node.store.now() - LOOKS_BACK)
    due = [
        (MailLocation(INBOX, turn.validity, turn.uid), turn.message_id) for turn in waiting if is_due(turn)
    ]
    client = await shared_mailbox(node, mailbox)
    found: list[Mail] = []
    async for mail in client.still_in(INBOX, due):
        if ANSWERED not in mail.entry.flags:
            found.append(mail)
        if len(found) == limit:
            break
    return await node.store.read(_signals, node.config, mailbox, found)


def _signals(tx: Tx, config: Config, mailbox: str, mails: list[Mail]) -> list[Signal]:
    pairs = ((Envelope.of(config, mailbox, mail), mail.message) for mail in mails)
    return [
        _signal_in(threads.incoming(tx, envelope), config, envelope, message) for envelope, message in pairs
    ]


def _signal_in(turn: ThreadMail, config: Config, envelope: Envelope, message: Message) -> Signal:
    thread = threads.thread_name(turn.mailbox, turn.root, turn.correspondent)
    return signal_of(config, envelope, message, turn.root)._replace(thread=thread)


def received(tx: Tx, setup: Setup, mails: Iterable[Mail | Unread], mailbox: str) -> None:
    watching = _watching(tx, setup, mailbox)
    for mail in mails:
        if isinstance(mail, Unread):
            _bring_to_person(tx, setup, mail, mailbox, watching)
        else:
            _receive(tx, setup, mail, Envelope.of(setup.config, mailbox, mail), watching)


def sent(tx: Tx, setup: Setup, mails: Iterable[Mail | Unread], mailbox: str) -> None:
    for mail in mails:
        if isinstance(mail, Unread):
            continue
        envelope, message = Envelope.of(setup.config, mailbox, mail), mail.message
        if threads.action_behind(tx, message.original_id):
            # The tool has noted its own mail under this id, unless it never heard that the mail went out.
            envelope = envelope._replace(id=message.original_id)
        elif message.automated:
            continue
        else:
            _keep_answer(tx, setup, envelope, message, message.recipients)
        _answer(tx, envelope, message.recipients)


def _watching(tx: Tx, setup: Setup, mailbox: str) -> list[Watch]:
    return [
        watch
        for watch in watches.of_kind(tx, setup, "email")
        if watch.trigger.email and watch.trigger.email.mailbox == mailbox
    ]


def _receive(tx: Tx, setup: Setup, mail: Mail, envelope: Envelope, watching: list[Watch]) -> None:
    message = mail.message
    answered = threads.answered_by(setup.config, envelope.mailbox, message)
    if answered and _answer(tx, envelope, answered):
        _keep_answer(tx, setup, envelope, message, answered)
        return  # A colleague's answer with the mailbox in copy is nothing to work on.
    turn = threads.incoming(tx, envelope)
    is_news = not envelope.automation and _is_news(threads.record(tx, turn), turn)
    earlier = _runs_about(tx, turn) if is_news else []
    signal = _signal_in(turn, setup.config, envelope, message)
    why = threads.why_overtaken(answered=False, correspondent=envelope.reply_address)
    # A group's draft goes first, so that this mail joins no run that is about to end.
    takeover.outdate(tx, [run for run in earlier if run.group_key], why, signal.sender)
    if watching or message.bounce:
        signal = restore.doubted(tx, signal, mail.entry.arrived)
        is_new = intake.admit(tx, setup, signal, watching)
        if is_new and not envelope.automation:
            conversations.redraw_elsewhere(
                tx, signal, {setup.policies[each.worker].workspace for each in watching}
            )
        if is_new and message.bounce:
            _note_bounce(tx, message.bounce)
        if is_new and envelope.automation and may_be_from_a_form(message):
            _suggest_form(tx, setup, signal, envelope, watching)
    if earlier:
        before = [run for run in _runs_about(tx, turn) if run.id <= earlier[-1].id]
        takeover.outdate(tx, before, why, signal.sender)
    if not envelope.automation:
        _stop_chasing(tx, envelope, turn)


def _stop_chasing(tx: Tx, envelope: Envelope, turn: ThreadMail) -> None:
    """Withdraw the follow-up to a mail that is answered under a new subject, or by someone else."""
    ours = stored_mails.first_known(tx, envelope.mailbox, envelope.ancestors[-1:])
    if ours and ours.outgoing and (ours.root, ours.correspondent) != (turn.root, turn.correspondent):
        chasing = (
            run
            for run in _runs_about(tx, ours)
            if signals.outline(tx, run.signal_id).origin_as(AwaitingOrigin)
        )
        takeover.outdate(tx, chasing, follow_ups.ANSWERED, None)


def _suggest_form(tx: Tx, setup: Setup, signal: Signal, envelope: Envelope, watching: list[Watch]) -> None:
    """A visitor waits for an answer that no worker may give, so a person is told."""
    answering = [
        each for each in watching if not setup.policies[each.worker].tools.isdisjoint(_DRAFTING_TOOLS)
    ]
    why = (
        f"This looks like a contact form's mail for {envelope.reply_address}. It gets no reply, since "
        f"{envelope.automation}. Answer it yourself. To have such mail answered from now on, "
        f"add {envelope.sender} to mailboxes.{envelope.mailbox}.forms in the configuration."
    )
    if answering:
        intake.bring_to_person(
            tx, setup, signal._replace(key=f"{signal.key}:form", thread=""), answering, why
        )


def _is_news(before: Sequence[ThreadMail], turn: ThreadMail) -> bool:
    """Whether a mail follows others. An old one that someone moves back into the inbox does not."""
    is_last = all(each.key != turn.key and (each.outgoing or each.at <= turn.at) for each in before)
    return bool(before) and is_last


def _answer(tx: Tx, envelope: Envelope, recipients: Sequence[str]) -> bool:
    """Returns whether any of them had written in this thread."""
    root, was_asked = threads.root_of(tx, envelope, is_answer=True), False
    for recipient in map(strip_tokens, recipients):
        turn = threads.outgoing(root, envelope, recipient)
        threads.record(tx, turn)
        exchange = stored_mails.exchange(tx, turn.mailbox, root, recipient)
        if question := threads.last_incoming(exchange):
            was_asked = True
            # A run may follow its own reply with another, so drafts that one overtakes go at their claim.
            answers = any(each.key == turn.key for each in threads.overtaking(exchange, question))
            if answers and not threads.action_behind(tx, turn.key):
                why = threads.why_overtaken(answered=True, correspondent=recipient)
                takeover.outdate(tx, earlier := _runs_about(tx, turn), why, None)
                takeover.close_questions(tx, earlier, why)
    return was_asked


def _runs_about(tx: Tx, turn: ThreadMail) -> list[Run]:
    thread = threads.thread_name(turn.mailbox, turn.root, turn.correspondent)
    return stored_conversations.unsettled_runs(tx, thread)


def _keep_answer(tx: Tx, setup: Setup, envelope: Envelope, message: Message, to: Sequence[str]) -> None:
    """Store what a person has sent in each recipient's conversation, if a worker may come to read it."""
    if _watching(tx, setup, envelope.mailbox) or watches.of_kind(tx, setup, "observe"):
        root = threads.root_of(tx, envelope, is_answer=True)
        signal = signal_of(setup.config, envelope, message, root)
        for recipient in map(strip_tokens, to[:MOST_CORRESPONDENTS]):
            addressed = envelope._replace(reply_address=recipient)
            conversations.keep(tx, _in_thread_of(signal, addressed, root))


def _in_thread_of(signal: Signal, envelope: Envelope, root: str) -> Signal:
    return signal._replace(thread=threads.thread_name(envelope.mailbox, root, envelope.reply_address))


async def _read_earlier(node: Node, name: str, mailbox: "Mailbox", mails: Sequence[Mail | Unread]) -> None:
    """Fetch the past of each thread that Signoff meets in the middle. Without it, the quotes are read."""
    batch = [mail for mail in mails if isinstance(mail, Mail)]
    if not any(mail.message.ancestors for mail in batch):
        return
    envelopes = [Envelope.of(node.config, name, mail) for mail in batch]
    if replies := await node.store.read(_met_midway, node.setup, envelopes):
        found = await earlier_mail.threads_of(mailbox, replies, batch)
        await node.store.write_in_portions(found, _keep_earlier, node.config)


def _met_midway(tx: Tx, setup: Setup, envelopes: Sequence[Envelope]) -> list[Envelope]:
    """Those of a batch that are replies, and the first that their writers have in their conversations."""
    firsts: dict[tuple[str, str], Envelope] = {}
    for envelope in envelopes if _watching(tx, setup, envelopes[0].mailbox) else ():
        turn = threads.incoming(tx, envelope)
        key = turn.root, turn.correspondent
        if not envelope.automation and not threads.last_incoming(
            stored_mails.exchange(tx, envelope.mailbox, *key)
        ):
            firsts.setdefault(key, envelope)
    return [envelope for envelope in firsts.values() if envelope.ancestors]


def _keep_earlier(tx: Tx, found: Iterable[tuple[Envelope, Mail]], config: Config) -> None:
    """Only what its writer has sent or been sent is kept: anyone can name another's mail as a parent."""
    for later, mail in found:
        envelope, message = Envelope.of(config, later.mailbox, mail), mail.message
        is_theirs = later.reply_address in (envelope.reply_address, *message.recipients)
        if is_theirs and (envelope.message_id in later.ancestors or threads.is_on_topic(later, message)):
            root = threads.root_of(tx, later)
            conversations.keep(tx, _in_thread_of(signal_of(config, envelope, message, root), later, root))


def _note_bounce(tx: Tx, bounce: Bounce) -> None:
    sends = (threads.action_behind(tx, message_id) for message_id in bounce.message_ids)
    if action := next(filter(None, sends), None):
        whom = listed(bounce.recipients or action.call.destination)
        text = strip_tokens(f"It bounced, so it did not reach {whom}: {bounce.reason}")
        transitions.remark(tx, action, ReceiptKind.BOUNCED, excerpt(text, 500))


def _bring_to_person(tx: Tx, setup: Setup, mail: Unread, mailbox: str, watching: list[Watch]) -> None:
    signal = Signal(
        key=f"email:{mailbox}:unread:{mail.key}",
        source="email",
        title=excerpt(mail.subject, 300) or "(no subject)",
        event=None,
        sender=excerpt(strip_tokens(mail.sender), 300) or "An unknown sender",
    )
    why = f"This mail was not read, since {mail.reason}. It is still in the mailbox {mailbox}."
    if watching:
        intake.bring_to_person(tx, setup, signal, watching, why)
    else:
        receipts.leave(tx, ReceiptKind.SKIPPED, f"{signal.headline}. {why}", trigger=f"email: {mailbox}")
