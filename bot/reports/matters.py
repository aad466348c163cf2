"""A proposal in the few words of a letter's subject or a line of the queue. Its text is raw."""

from bot.reports.cards import Card
from policy.text import excerpt


def matter(card: Card) -> str:
    """What the action is, and who wrote about what, with nothing said twice.

    A phone shows only the start, so a reply, whose title is little more than an address, comes last.
    """
    title, (name, _, address) = excerpt(card.action.preview.title, 70), card.sender.partition(" <")
    parts = excerpt(name, 40), excerpt(card.subject, 50)
    source = ": ".join(part for part in parts if part.rstrip("…") not in title)
    is_reply = (address.rstrip(">") or name) in card.action.call.destination
    return " · ".join(filter(None, (source, title) if is_reply else (title, source)))
