"""What code, and never a model, knows of a received message, and what a worker is shown of it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple, Self

from bot.config.schema import Config
from connectors.email.message import Message
from connectors.email.places import Mail, MailLocation
from connectors.email.tokens import strip_tokens
from policy.hashing import fingerprint

LONGEST_TEXT = 20_000
"""Characters of a message that a worker is given."""
LONGEST_SUBJECT = 500
MOST_LISTED = 50
MOST_ANCESTORS = 20


class Envelope(NamedTuple):
    """What code knows of a received message.

    It is a mail signal's origin, and what replies and filing are bound to.
    """

    mailbox: str
    id: str
    """What workers call the message. It stays the same when the message is moved."""
    folder: str
    validity: int
    uid: int
    arrived: float
    message_id: str
    ancestors: list[str]
    sender: str
    reply_address: str
    subject: str
    automation: str

    @classmethod
    def of(cls, mailbox: str, mail: Mail) -> Self:
        message = mail.message
        ancestors = [strip_tokens(each) for each in message.ancestors]
        del ancestors[1:-MOST_ANCESTORS]
        return cls(
            mailbox,
            "m" + fingerprint([mailbox, message.key])[:19],
            *mail.entry.place,
            arrived=mail.entry.arrived,
            message_id=strip_tokens(message.message_id),
            ancestors=ancestors,
            sender=strip_tokens(message.sender.address),
            reply_address=strip_tokens(reply_address(message)),
            subject=message.subject[:LONGEST_SUBJECT],
            automation=message.automation,
        )

    @classmethod
    def in_origin(cls, origin: Mapping[str, Any]) -> Self | None:
        is_mail = origin.keys() >= {*cls._fields}
        return cls._make(origin[name] for name in cls._fields) if is_mail else None

    @property
    def place(self) -> MailLocation:
        return MailLocation(self.folder, self.validity, self.uid)

    @property
    def title(self) -> str:
        return f"“{self.subject}”" if self.subject else "with no subject"

    @property
    def description(self) -> str:
        return f"{self.title} from {self.sender or 'an unknown sender'}"


def reply_address(message: Message) -> str:
    """The address that a reply goes to. There is only one, so that a sender cannot make a reply fan out."""
    return (message.reply_to[0] if message.reply_to else message.sender).address


def shown(
    config: Config, envelope: Envelope, message: Message, longest: int = LONGEST_TEXT
) -> dict[str, Any]:
    """A message as templates and models see it."""
    return {
        "id": envelope.id,
        "mailbox": envelope.mailbox,
        "sender": message.sender.name[:LONGEST_SUBJECT] or envelope.sender,
        "address": envelope.sender,
        "domain": envelope.sender.rpartition("@")[2],
        "to": [strip_tokens(each) for each in message.recipients[:MOST_LISTED]],
        "date": datetime.fromtimestamp(envelope.arrived, config.zone).isoformat(),
        "subject": envelope.subject,
        "automated": message.automated,
        "bulk": message.bulk,
        "attachments": [each._asdict() for each in message.attachments[:MOST_LISTED]],
        "truncated": len(message.text) > longest,
        "text": message.text[:longest],
    }
