"""A message together with where it lies on the server."""

from dataclasses import dataclass
from typing import NamedTuple

from connectors.email.message import Message

INBOX = "INBOX"

ANSWERED = "\\Answered"
DRAFT = "\\Draft"
FLAGGED = "\\Flagged"
SEEN = "\\Seen"


class MailLocation(NamedTuple):
    """Where a message is. A UID means something only together with its folder's validity."""

    folder: str
    validity: int
    uid: int


class MailSummary(NamedTuple):
    """What the server knows of a message without opening it."""

    place: MailLocation
    size: int
    """0 where no content was asked for: to measure a message, a server may have to open it."""
    arrived: float
    flags: frozenset[str]


@dataclass(frozen=True, slots=True)
class Mail:
    entry: MailSummary
    message: Message


@dataclass(frozen=True, slots=True)
class Unread:
    """A message that could not be read, with what its headers say if even that much could be."""

    entry: MailSummary
    key: str
    reason: str
    sender: str = ""
    subject: str = ""


class Cursor(NamedTuple):
    """How far a folder has been read."""

    validity: int
    uid: int
    """The last one dealt with."""
    arrived: float
    """When the newest of those arrived, by the server's clock. It outlives a renumbering."""
    skipped: int = 0
    """How many that arrived in that very second were passed over unread."""
