"""A received message, as a mail client shows it. Everything in it is its sender's claim."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

ORIGINAL_ID = "x-original-message-id"
CHARSET_GUESSED = "This mail names no character set, so its accents and currency signs may be wrong."


class Address(NamedTuple):
    name: str
    address: str
    """In lower case, so that addresses compare as people expect."""

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name else self.address


class Attachment(NamedTuple):
    name: str
    media_type: str
    size: int


class Enclosure(NamedTuple):
    """A file or a picture that came with a reply to a letter."""

    label: str
    digest: str


class ForwardedMail(NamedTuple):
    """What a forward says of the mail that it passes on. The forwarder can have typed any of it."""

    reply_address: str
    subject: str
    to: tuple[str, ...]
    cc: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Bounce:
    """A mail system's report that it gave up on a message."""

    message_ids: tuple[str, ...]
    """Every id that may name the message, the likeliest first: reports differ in where they put it."""
    recipients: tuple[str, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Message:
    key: str
    """The same for every delivery of this message, in any folder and under any UID."""
    message_id: str
    """With its angle brackets; empty if the message has none."""
    original_id: str
    """The id that it was composed with, which is another where a provider has replaced that."""
    in_reply_to: tuple[str, ...]
    references: tuple[str, ...]
    senders: tuple[Address, ...]
    """Every address in every From header. Honest mail has one."""
    reply_to: tuple[Address, ...]
    to: tuple[Address, ...]
    cc: tuple[Address, ...]
    subject: str
    date: float | None
    text: str
    """What a reader sees: the body with its links' addresses, and then any enclosed mail.

    Of a bounce, or of mail that carries a token, only the body as it was typed.
    """
    attachments: tuple[Attachment, ...]
    headers: Mapping[str, tuple[str, ...]]
    """Unfolded but not decoded, under lower-case names, the topmost first."""
    automation: str
    """What shows that no person wrote this, as a phrase; empty if nothing does."""
    bulk: bool
    """A newsletter or list mail. All of it is also automated."""
    forwarded: bool
    bounce: Bounce | None
    token: str | None = field(repr=False)
    """The approval token that it carries. Names and texts have it removed; addresses and ids do not."""
    versions: tuple[str, ...] = ()
    """If it carries a token and has both a plain and an HTML body, each as text. They need not agree."""
    enclosures: tuple[Enclosure, ...] = ()
    """Only if it carries a token."""
    passes_on: ForwardedMail | None = None
    charset_guessed: bool = False

    @property
    def sender(self) -> Address:
        return self.senders[0] if self.senders else Address("", "")

    @property
    def recipients(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.address for each in (*self.to, *self.cc)))

    @property
    def automated(self) -> bool:
        return bool(self.automation)

    @property
    def authentication_results(self) -> tuple[str, ...]:
        return self.headers.get("authentication-results", ())

    @property
    def ancestors(self) -> tuple[str, ...]:
        """The ids of the messages before this one in its thread, the oldest first."""
        return tuple(dict.fromkeys((*self.references, *self.in_reply_to)))


class Unreadable(Exception):
    """A message is beyond what can be read. The text says why, as a clause: "it is over 50 MB"."""
