"""What is known of the letter that a reply answers, and of the person who writes."""

import re
from collections.abc import Iterator

from bot.email.layout import hashed_subject
from bot.governance import cards
from bot.governance.summary import headline
from connectors.email.courtesies import Writer
from connectors.email.message import Message
from connectors.email.originals import Original
from policy.text import excerpt
from storage import signatures
from storage.tokens import Ticket
from storage.transaction import Tx

_PREFIXES = ("Approve", "Urgent", "Reminder", "Escalated", "Outcome unknown")


def writer(tx: Tx, ticket: Ticket, message: Message) -> Writer:
    return Writer(ticket.person, message.sender, signatures.lines_of(tx, ticket.address))


def original(tx: Tx, ticket: Ticket, message: Message) -> Original:
    offer = ticket.offer
    subjects = [offer.subject] if offer.subject else [*map(hashed_subject, _possible(tx, ticket, message))]
    return Original(subjects, offer.wordings, frozenset(offer.vocabulary), message.token or "")


def _possible(tx: Tx, ticket: Ticket, message: Message) -> Iterator[str]:
    """The subjects that a letter can have had, if version 0.1.0 sent it: that kept no hash of the subject."""
    if ticket.offer.numbered:
        count = re.search(r": (\d[\d,]{0,12}) proposal", message.subject)
        waiting = int(count[1].replace(",", "")) if count else 0
        yield f"Digest for {ticket.workspace}: {headline(waiting)}"
    elif card := cards.card(tx, ticket.offer.entries[0].id):
        title = excerpt(card.action.preview.title, 90)
        yield from (f"{prefix}: {title}" for prefix in (*_PREFIXES, card.headline))
