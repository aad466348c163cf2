"""What code, and never a model, knows of a received message, and what a worker is shown of it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from bot.config.schema import Config
from bot.tools.inbox.addressees import Relay, addressees
from connectors.email.message import Message
from connectors.email.places import Mail, MailLocation
from connectors.email.tokens import strip_tokens
from policy.hashing import fingerprint

LONGEST_TEXT = 20_000
"""Characters of a message that a worker is given."""
LONGEST_QUOTE = 5_000
"""Characters of a message that are quoted below a reply to it."""
LONGEST_SUBJECT = 500
MOST_RECIPIENTS = 50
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
    to: Sequence[str] = ()
    """With `cc`, the others whom a reply keeps."""
    cc: Sequence[str] = ()
    relay: Relay | None = None
    doubt: str = ""
    original_subject: str = ""
    """That of the mail which a colleague forwarded."""
    quote: str = ""
    """What stands below a reply."""

    @classmethod
    def of(cls, config: Config, mailbox: str, mail: Mail) -> Self:
        message, found = mail.message, addressees(config, mailbox, mail.message)
        original = message.passes_on if found.relay is Relay.COLLEAGUE else None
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
            reply_address=strip_tokens(found.writer),
            subject=message.subject[:LONGEST_SUBJECT],
            automation="" if found.relay else message.automation,
            to=[strip_tokens(each) for each in found.to[:MOST_RECIPIENTS]],
            cc=[strip_tokens(each) for each in found.cc[:MOST_RECIPIENTS]],
            relay=found.relay,
            doubt=found.doubt,
            original_subject=original.subject[:LONGEST_SUBJECT] if original else "",
            # What a colleague or a form put around the writer's words is not for the writer to read.
            quote="" if found.relay or message.automated else _quote(config, mail),
        )

    @classmethod
    def in_origin(cls, origin: Mapping[str, Any]) -> Self | None:
        is_mail = origin.keys() >= _REQUIRED
        return cls(**{name: origin[name] for name in cls._fields if name in origin}) if is_mail else None

    @property
    def place(self) -> MailLocation:
        return MailLocation(self.folder, self.validity, self.uid)

    @property
    def title(self) -> str:
        return f"“{self.subject}”" if self.subject else "with no subject"

    @property
    def description(self) -> str:
        return f"{self.title} from {self.sender or 'an unknown sender'}"


_REQUIRED = {*Envelope._fields} - {*Envelope._field_defaults}


def _quote(config: Config, mail: Mail) -> str:
    text, arrived = mail.message.text, datetime.fromtimestamp(mail.entry.arrived, config.zone)
    writer = strip_tokens(str(mail.message.sender))[:LONGEST_SUBJECT]
    cut = "\n[…]" * (len(text) > LONGEST_QUOTE)
    return text and f"On {arrived:%a, %d %b %Y at %H:%M}, {writer} wrote:\n{text[:LONGEST_QUOTE]}{cut}"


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
        "reply_to": envelope.reply_address,
        "date": datetime.fromtimestamp(envelope.arrived, config.zone).isoformat(),
        "subject": envelope.subject,
        "automated": bool(envelope.automation),
        "bulk": message.bulk and not envelope.relay,
        "attachments": [each._asdict() for each in message.attachments[:MOST_LISTED]],
        "truncated": len(message.text) > longest,
        "text": message.text[:longest],
    } | ({"charset_guessed": True} if message.charset_guessed else {})
