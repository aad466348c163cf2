"""Whether a reply's commands stand, or wait for a word of confirmation of their lines or their sender."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.email.layout import hashed_subject
from bot.reports import cards
from bot.reports.digest import headline
from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.message import Message
from connectors.email.originals import Original
from connectors.email.replies import Said, Unclear
from policy.text import excerpt
from storage import actions, signatures
from storage.tokens import Doubt, Held, Ticket
from storage.transaction import Tx

_PREFIXES = ("Approve", "Urgent", "Reminder", "Escalated", "Outcome unknown")

_YES, _CONFIRM, _SIGNATURE, _REGARDLESS = (
    (ReplyCommand(verb),) for verb in ("accept", "confirm", "signature", "regardless")
)
_ONLY_SHOWING = ("show", "more", "queue")


def writer(tx: Tx, ticket: Ticket, message: Message) -> Replier:
    return Replier(ticket.person, message.sender, signatures.lines_of(tx, ticket.address))


def original(tx: Tx, ticket: Ticket, message: Message, sender_name: str) -> Original:
    offer = ticket.offer
    subjects = [offer.subject] if offer.subject else [*map(hashed_subject, _possible(tx, ticket, message))]
    return Original(
        subjects, offer.wordings, frozenset(offer.vocabulary), message.token or "", sender_name, offer.sent_at
    )


def worker_asked(tx: Tx, ticket: Ticket) -> bool:
    """Whether the letter is one question, whose worker waits for the answer."""
    offer = ticket.offer
    action = None if offer.numbered or offer.doubt else actions.get(tx, offer.entries[0].id)
    return action is not None and action.is_question and action.redirectable


def _possible(tx: Tx, ticket: Ticket, message: Message) -> Iterator[str]:
    """The subjects that a letter can have had, if version 0.1.0 sent it: that kept no hash of the subject."""
    if ticket.offer.numbered:
        count = re.search(r": (\d[\d,]{0,12}) proposal", message.subject)
        waiting = int(count[1].replace(",", "")) if count else 0
        yield f"Digest for {ticket.workspace}: {headline(waiting)}"
    elif action := actions.get(tx, ticket.offer.entries[0].id):
        card = cards.summary_of(tx, action)
        title = excerpt(card.action.preview.title, 90)
        yield from (f"{prefix}: {title}" for prefix in (*_PREFIXES, card.headline))


class Cleared(NamedTuple):
    commands: tuple[ReplyCommand, ...]
    remembered: tuple[str, ...] = ()
    """The lines that have just become part of the person's signature."""


def weigh(tx: Tx, ticket: Ticket, said: Said, *, is_proven: bool) -> Cleared | Doubt | Unclear:
    """Returns the commands to carry out, or what to ask first. Keeps the person's signature up to date.

    `is_proven` says that the mail server vouches for the sender. Anyone with a forwarded letter could have
    sent any other reply, but only its reader gets the letter that asks about it.
    """
    if asked := ticket.offer.doubt:
        held = tuple(ReplyCommand(**each._asdict()) for each in asked.held)
        if said.commands in (_SIGNATURE, _REGARDLESS):
            if not (is_proven or asked.unproven):
                return asked._replace(lines=list(said.unknown), unproven=True)
            return _excuse(tx, ticket, said, asked._replace(unproven=not is_proven), held)
        if said.commands == _YES and any(command.verb != "accept" for command in held):
            return Unclear("a yes could mean either to confirm your last reply or to accept")
        if said.commands in (_YES, _CONFIRM):
            said = replace(said, commands=held)
    if misplaced := {"signature", "regardless"}.intersection(command.verb for command in said.commands):
        return Unclear(f'"{misplaced.pop()}" only answers a letter that asks about your lines')
    commands = tuple(replace(one, verb="accept") if one.verb == "confirm" else one for one in said.commands)
    to_hold = [Held(one.verb, one.item, one.seconds, one.target, one.answer, one.words) for one in commands]
    is_theirs = is_proven or bool(asked and asked.unproven and commands == held)
    if (said.unknown or not is_theirs) and any(command.verb not in _ONLY_SHOWING for command in commands):
        return Doubt(to_hold, list(said.unknown), unproven=not is_proven)
    if is_theirs:
        signatures.note_use(tx, ticket.address, said.signed)
    return Cleared(commands)


def _excuse(
    tx: Tx, ticket: Ticket, said: Said, asked: Doubt, held: tuple[ReplyCommand, ...]
) -> Cleared | Doubt:
    """A new line may be a new condition or a banner that has changed. Only its writer can say which."""
    again = {key: line for key, line in said.unknown.items() if key in asked.lines}
    changing = any(key not in again and key not in said.signed for key in asked.lines)
    if said.commands == _REGARDLESS and (changing or again == said.unknown):
        return Cleared(held)
    if again != said.unknown:
        return asked._replace(lines=list(said.unknown), changing=changing)
    if again:
        signatures.remember(tx, ticket.address, said.signed.union(again))
    return Cleared(held, tuple(again.values()))
