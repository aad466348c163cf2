"""The email surface's services: one that sends letters, and one for each review mailbox's replies."""

from functools import partial

from bot.runtime import outbox
from bot.runtime.mail import follow
from bot.runtime.node import Node, Services


def services(node: Node) -> Services:
    if not node.config.review_mailboxes:
        return {}
    from bot.email import (
        delivery,  # A bot without review mail is spared their libraries.
        replies,
    )

    found: Services = {"letters": partial(outbox.deliver, node, "email", partial(delivery.send, node))}
    for name in node.config.review_mailboxes:
        found |= follow(node, name, partial(replies.take, mailbox=name))
    return found
