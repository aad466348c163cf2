"""The subjects of letters about an action, which name the customer and the matter."""

from bot.reports.cards import Card
from policy.text import excerpt


def matter(card: Card) -> str:
    """What the action is, and who wrote about what. Whatever its title has said is not said again."""
    title, name = excerpt(card.action.preview.title, 70), card.sender.partition(" <")[0]
    parts = [excerpt(name, 40), excerpt(card.subject, 50)] if card.sender else []
    source = ": ".join(part for part in parts if part.rstrip("…") not in title)
    return f"{title} · {source}" if source else title
