"""Owing the answers to a reply. They go to the person's configured address, never to one that mail names."""

from bot.email.commands import CommandResult
from connectors.email.message import Message
from connectors.email.tokens import REMOVED, strip_tokens
from policy.clock import HOUR
from policy.text import excerpt
from storage import counters, notices
from storage.notice_payloads import (
    AcknowledgementPayload,
    AskedForPayload,
    DoubtPayload,
    MailThread,
    MorePayload,
    OutcomePayload,
    ReplyPayload,
)
from storage.notices import Notice, NoticeKind
from storage.tokens import Doubt, Offer, Ticket
from storage.transaction import Tx

ANSWERS_AN_HOUR = 30
"""To replies in a row that decide nothing. It ends an exchange with a robot that passes for a person."""
WARNINGS_A_DAY = 5
"""About mail that could not be trusted, which anyone can send."""
OUTCOME_SECONDS = 2
"""Most actions are over by then, so that one letter can say both "accepted" and "done"."""


def answer(tx: Tx, ticket: Ticket, message: Message, results: list[CommandResult]) -> None:
    if any(result.kind == "decided" for result in results):
        counters.reset(tx, f"answers:{ticket.person}")
    elif _has_had_enough(tx, ticket):
        return
    due_at = tx.now + OUTCOME_SECONDS if any(result.awaits_outcome for result in results) else None
    reply, thread = f"reply:{message.key}", _thread(message)

    def owe(kind: NoticeKind, payload: ReplyPayload, about: str | None = None) -> None:
        notices.add(tx, Notice("email", ticket.person, ticket.workspace, kind, about, payload, due_at))

    if answers := [(r.number, r.text, r.action_id) for r in results if r.kind in ("decided", "told")]:
        is_bare = any(result.is_bare for result in results)
        # A digest's numbers keep their meaning all down its thread.
        offer = _carried(ticket) if ticket.offer.numbered else None
        if not (offer or any(result.action_id for result in results)):
            offer = Offer([], numbered=True)  # It shows no proposal, but "queue" and "back" can answer it.
        owe(
            NoticeKind.ACKNOWLEDGEMENT,
            AcknowledgementPayload(answers=answers, offer=offer, thread=thread, is_bare=is_bare),
            reply,
        )
    for result in results:
        if result.kind == "show":
            assert result.action_id
            owe(
                NoticeKind.ASKED_FOR,
                AskedForPayload(proposal=result.action_id, text=result.text, thread=thread),
            )
        elif result.kind == "more":
            owe(NoticeKind.MORE, MorePayload(after=result.after, thread=thread))
        elif result.awaits_outcome:
            owe(NoticeKind.OUTCOME, OutcomePayload(reply=reply, thread=thread), result.action_id)


def ask(tx: Tx, ticket: Ticket, message: Message, doubt: Doubt, lines: list[str]) -> None:
    if not _has_had_enough(tx, ticket):
        payload = DoubtPayload(offer=_carried(ticket, doubt), lines=lines, thread=_thread(message))
        notices.add(tx, Notice("email", ticket.person, ticket.workspace, NoticeKind.DOUBT, payload=payload))


def warn(tx: Tx, person: str, workspace: str, message: Message, why: str) -> None:
    if counters.bump(tx, f"warnings:{person}", tx.today) > WARNINGS_A_DAY:
        return
    sender = excerpt(strip_tokens(message.sender.address), 100)
    text = strip_tokens(
        f"Mail from {sender} changed nothing, because {why}. To decide, reply to the letter itself."
    )
    thread = _thread(message) | {"subject": ""}
    payload = AcknowledgementPayload(answers=[(None, text, None)], offer=None, thread=thread)
    notices.add(tx, Notice("email", person, workspace, NoticeKind.ACKNOWLEDGEMENT, payload=payload))


def _has_had_enough(tx: Tx, ticket: Ticket) -> bool:
    return counters.bump(tx, f"answers:{ticket.person}", str(int(tx.now // HOUR))) > ANSWERS_AN_HOUR


def _carried(ticket: Ticket, doubt: Doubt | None = None) -> Offer:
    """What the next letter of a thread offers too."""
    return ticket.offer._replace(wordings=(), vocabulary=(), doubt=doubt)


def _thread(message: Message) -> MailThread:
    subject = excerpt(message.subject.replace(f"[{REMOVED}]", ""), 150)
    return {"subject": subject, "message_id": strip_tokens(message.message_id)}
