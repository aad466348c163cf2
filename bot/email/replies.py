"""Whether mail in a review mailbox may decide anything. What may not only leaves a receipt."""

from collections.abc import Iterable
from dataclasses import replace

from bot.config.connections import MailboxSettings
from bot.config.schema import Config
from bot.email import answers, commands, confirmations, unknown_lines
from bot.email.commands import CommandResult
from bot.email.confirmations import Cleared
from bot.governance import incidents, receipts
from bot.setup import Setup
from connectors.email.authentication import authentication_problem, is_vouched_for
from connectors.email.automation import is_bulk
from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.message import Bounce, Message
from connectors.email.originals import added_to_subject
from connectors.email.places import Mail, Unread
from connectors.email.replies import Forwarded, Said, Unclear, read_reply
from connectors.email.tokens import first_token, strip_tokens
from policy.receipts import ReceiptKind
from policy.text import excerpt
from storage import counters, signatures, tokens
from storage.incidents import Incident
from storage.marks import Mark
from storage.tokens import Doubt, Ticket
from storage.transaction import Tx

_FORWARD = "it is a forward, not a reply"
_TAKEN_AT = Mark[float]("replies")


def take(tx: Tx, setup: Setup, mails: Iterable[Mail | Unread], mailbox: str) -> None:
    if counters.bump(tx, "replies pruned", tx.today) == 1:
        _forget_old_replies(tx)
    for mail in mails:
        key = mail.key if isinstance(mail, Unread) else mail.message.key
        if _TAKEN_AT.get(tx, key):
            continue
        _TAKEN_AT.put(tx, key, tx.now)
        if isinstance(mail, Unread):
            _refuse(tx, mail.sender, mail.reason)
        elif mail.message.bounce:
            _bounced(tx, mail.message, mail.message.bounce)
        else:
            _take(tx, setup, mailbox, mail.message)


def _forget_old_replies(tx: Tx) -> None:
    """By now their tokens have run out, so they could not decide a second time."""
    for key, taken_at in _TAKEN_AT.all(tx).items():
        if taken_at < tx.now - tokens.TOKEN_SECONDS:
            _TAKEN_AT.remove(tx, key)


def _take(tx: Tx, setup: Setup, mailbox: str, message: Message) -> None:
    config, sender = setup.config, message.sender.address
    ticket = tokens.find(tx, message.token) if message.token else None
    if message.automated or sender == config.mailboxes[mailbox].address.lower():
        _refuse(tx, sender, f"no person wrote it ({message.automation or 'it is our own'})", ticket)
    elif not ticket:
        why = "it does not answer a recent letter that asks for a decision"
        _refuse(tx, sender, why)
        if known := _approver_at(config, mailbox, sender):
            answers.warn(tx, *known, message, why)
    elif not _may_decide(config, ticket):
        _refuse(tx, sender, f"{ticket.person} no longer decides by email at this address", ticket)
    elif doubt := _doubt(message, ticket, config.mailboxes[mailbox].authserv_id):
        _distrust(tx, message, ticket, doubt)
    else:
        _read(tx, setup, message, ticket, config.mailboxes[mailbox])


def _read(tx: Tx, setup: Setup, message: Message, ticket: Ticket, mailbox: MailboxSettings) -> None:
    writer = confirmations.writer(tx, ticket, message)
    original = confirmations.original(tx, ticket, message, mailbox.name)
    reading = read_reply(message, writer, original, to_worker=confirmations.worker_asked(tx, ticket))
    if isinstance(reading, Forwarded):
        _distrust(tx, message, ticket, _FORWARD)
        return
    incidents.clear(tx, f"bouncing:{ticket.person}", f"Letters reach {ticket.person} again.")
    if added_to_subject(message.subject, original):
        # An answer that repeated those words would make them part of the subject to be kept unchanged.
        message = replace(message, subject="")
    if isinstance(reading, Unclear):
        answers.answer(tx, ticket, message, commands.carry_out(tx, setup, ticket, writer, reading))
    elif reading.commands == (ReplyCommand("forget"),):
        signatures.forget(tx, ticket.address)
        answers.answer(tx, ticket, message, [CommandResult("told", "Your signature is forgotten.")])
    else:
        is_proven = is_vouched_for(
            message.headers, message.sender.domain, mailbox.authserv_id, mailbox.provider
        )
        _weigh(tx, setup, message, ticket, writer, reading, is_proven)


def _weigh(
    tx: Tx, setup: Setup, message: Message, ticket: Ticket, writer: Replier, said: Said, is_proven: bool
) -> None:
    match confirmations.weigh(tx, ticket, said, is_proven=is_proven):
        case Doubt() as doubt:
            why = "it has lines that are not known" if doubt.lines else "nothing shows who sent it"
            commands.leave_refusal(tx, ticket, f"{why}, and it waits to be confirmed")
            answers.ask(tx, ticket, message, doubt, unknown_lines.quoted([*said.unknown.values()]))
        case Unclear() as unclear:
            answers.answer(tx, ticket, message, commands.carry_out(tx, setup, ticket, writer, unclear))
        case Cleared(cleared, remembered):
            first, *others = commands.carry_out(tx, setup, ticket, writer, cleared)
            if remembered:
                text = f"{first.text} {unknown_lines.remembered(remembered)}".strip()
                first = first._replace(text=text, is_bare=False)
            answers.answer(tx, ticket, message, [first, *others])


def _may_decide(config: Config, ticket: Ticket) -> bool:
    """Whether a proposal is theirs to decide is for governance to say."""
    person, workspace = config.people.get(ticket.person), config.workspaces.get(ticket.workspace)
    if not (person and workspace and workspace.review.email):
        return False
    return (
        person.email == ticket.address
        and "email" in person.via
        and ticket.person in config.deciders_and_covers(ticket.workspace)
    )


def _doubt(message: Message, ticket: Ticket, receiver: str | None) -> str | None:
    if [sender.address for sender in message.senders] != [ticket.address]:
        return "it does not come from the one address that the letter was sent to"
    if message.forwarded:
        return _FORWARD
    if is_bulk(message.headers):
        return "it came through a group"
    return authentication_problem(message.authentication_results, message.sender.domain, receiver)


def _approver_at(config: Config, mailbox: str, address: str) -> tuple[str, str] | None:
    found = (
        (name, workspace_name)
        for workspace_name, workspace in config.workspaces.items()
        for name in config.deciders_and_covers(workspace_name)
        if workspace.review.email == mailbox and config.people[name].email == address
    )
    return next(found, None)


def _bounced(tx: Tx, message: Message, bounce: Bounce) -> None:
    token = first_token([*bounce.message_ids, message.token or ""])
    ticket = tokens.find(tx, token) if token else None
    _refuse(tx, message.sender.address, "it is a bounce", ticket)
    if ticket:
        text = f"A letter to {ticket.person} bounced: {excerpt(strip_tokens(bounce.reason), 200)}"
        advice = "Check their address. This clears when they next answer a letter."
        incidents.report(tx, Incident(f"bouncing:{ticket.person}", text, advice, ticket.workspace))


def _distrust(tx: Tx, message: Message, ticket: Ticket, why: str) -> None:
    _refuse(tx, message.sender.address, why, ticket)
    answers.warn(tx, ticket.person, ticket.workspace, message, why)


def _refuse(tx: Tx, sender: str, why: str, ticket: Ticket | None = None) -> None:
    text = strip_tokens(f"Mail from {excerpt(strip_tokens(sender), 100) or 'nobody'} changed nothing: {why}.")
    receipts.leave(tx, ReceiptKind.REFUSED, text, workspace=ticket.workspace if ticket else None)
