"""What new mail sets off: a signal, a draft withdrawn, or a bounce noted on the proposal that sent it."""

from collections.abc import Sequence

from bot.governance import passed_over, receipts, restoring, transitions
from bot.governance.passed_over import Tally
from bot.governance.setup import Setup
from bot.tools.inbox import threads, tracing
from bot.tools.inbox.envelope import Envelope
from bot.triggers import intake, watches
from bot.triggers.email.signals import signal_of
from bot.triggers.watches import Watch
from connectors.email.message import Bounce
from connectors.email.places import Mail, Unread
from connectors.email.tokens import strip_tokens
from policy.signals import Signal
from policy.text import excerpt, listed
from storage import mails as stored_mails
from storage.mails import Turn
from storage.transaction import Tx

_DRAFTING_TOOLS = ("email.reply", "email.draft")


def received(tx: Tx, setup: Setup, mails: Sequence[Mail | Unread], mailbox: str) -> None:
    watching = _watching(tx, setup, mailbox)
    for mail in mails:
        if isinstance(mail, Unread):
            _bring_to_person(tx, setup, mail, mailbox, watching)
        else:
            _receive(tx, setup, mail, Envelope.of(mailbox, mail), watching)


def sent(tx: Tx, setup: Setup, mails: Sequence[Mail | Unread], mailbox: str) -> None:
    for mail in mails:
        if isinstance(mail, Unread):
            continue
        envelope, message = Envelope.of(mailbox, mail), mail.message
        if tracing.action_behind(tx, message.original_id):
            # The tool has noted its own mail under this id, unless it never heard that the mail went out.
            envelope = envelope._replace(id=message.original_id)
        elif message.automated:
            continue
        _answer(tx, envelope, message.recipients)


def missed(tx: Tx, setup: Setup, total: int, mailbox: str) -> None:
    for workspace in {setup.policies[watch.worker].workspace for watch in _watching(tx, setup, mailbox)}:
        passed_over.count(tx, setup, Tally("inbox", workspace, "mail", f"in the mailbox {mailbox}", total))


def _watching(tx: Tx, setup: Setup, mailbox: str) -> list[Watch]:
    return [
        watch
        for watch in watches.of_kind(tx, setup, "email")
        if watch.trigger.email and watch.trigger.email.mailbox == mailbox
    ]


def _receive(tx: Tx, setup: Setup, mail: Mail, envelope: Envelope, watching: list[Watch]) -> None:
    message, root = mail.message, threads.root_of(tx, envelope)
    answered = threads.answered_by(setup.config, envelope.mailbox, message)
    if answered and _answer(tx, envelope, answered):
        watching = []  # A colleague's answer with the mailbox in copy is nothing to work on.
    elif not message.automated:
        _write_again(tx, threads.incoming(root, envelope))
    if watching or message.bounce:
        signal = restoring.doubted(tx, signal_of(setup.config, envelope, message, root), mail.entry.arrived)
        is_new = intake.admit(tx, setup, signal, watching)
        if is_new and message.bounce:
            _note_bounce(tx, message.bounce)


def _write_again(tx: Tx, turn: Turn) -> None:
    before = threads.record(tx, turn)
    # An old message that someone moves back into the inbox is no news.
    if before and all(each.key != turn.key and (each.outgoing or each.at <= turn.at) for each in before):
        _withdraw(tx, turn)


def _answer(tx: Tx, envelope: Envelope, recipients: Sequence[str]) -> bool:
    """Returns whether any of them had written in this thread."""
    root, was_asked = threads.root_of(tx, envelope), False
    for recipient in map(strip_tokens, recipients):
        turn = threads.outgoing(root, envelope, recipient)
        threads.record(tx, turn)
        exchange = stored_mails.exchange(tx, turn.mailbox, root, recipient)
        if question := threads.last_incoming(exchange):
            was_asked = True
            # A run may follow its own reply with another, so drafts that one overtakes go at their claim.
            answers = any(each.key == turn.key for each in threads.overtaking(exchange, question))
            if answers and not tracing.action_behind(tx, turn.key):
                _withdraw(tx, turn)
    return was_asked


def _withdraw(tx: Tx, turn: Turn) -> None:
    thread = threads.thread_name(turn.mailbox, turn.root, turn.correspondent)
    why = threads.why_overtaken(answered=turn.outgoing, correspondent=turn.correspondent)
    transitions.withdraw(tx, thread, why, _DRAFTING_TOOLS)


def _note_bounce(tx: Tx, bounce: Bounce) -> None:
    sends = (tracing.action_behind(tx, message_id) for message_id in bounce.message_ids)
    if action := next(filter(None, sends), None):
        whom = listed(bounce.recipients or action.call.destination)
        text = strip_tokens(f"It bounced, so it did not reach {whom}: {bounce.reason}")
        transitions.remark(tx, action, "bounced", excerpt(text, 500))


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
        receipts.leave(tx, "skipped", f"{signal.headline}. {why}", trigger=f"email: {mailbox}")
