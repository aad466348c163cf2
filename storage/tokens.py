"""What each letter's token lets one person do. The token itself is never stored, only its hash."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    LargeBinary,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
)

from policy.clock import DAY
from storage.queue import PageCursor
from storage.schema import Json, metadata, required
from storage.transaction import Tx

TOKEN_SECONDS = 60 * DAY
PROOF_SECONDS = DAY
"""For a letter whose answer shows that a reply was really its reader's."""


class DigestItem(NamedTuple):
    id: str
    kind: Literal["whole", "brief", "mute"]
    """A mute, or an action. Only one that the letter showed whole can be accepted from it."""


class Held(NamedTuple):
    """A command that waits for its writer's confirmation."""

    verb: Any
    item: int | None
    seconds: int | None
    target: str = ""
    answer: str = ""
    words: str = ""


class Doubt(NamedTuple):
    """What a letter asks its reader to confirm."""

    held: list[Held]
    lines: list[str]
    """Hashes of the unknown lines that came with those commands."""
    changing: bool = False
    """Whether other lines have already taken the place of some that were asked about."""
    unproven: bool = False
    """Nothing showed who had sent those commands. An answer to this letter does."""


class Offer(NamedTuple):
    """What a letter put before its reader, frozen when it was sent."""

    entries: list[DigestItem]
    numbered: bool = False
    """Whether a reply must name entries by number, from 1."""
    rest_before: PageCursor | None = None
    """Only in a digest of version 0.1.0, which listed the newest first: it had no room for some."""
    wordings: Sequence[str] = ()
    """Hashes of its text and of its HTML, by which a quote that was typed into is known."""
    vocabulary: Sequence[str] = ()
    """Hashes of its words, which cannot be tested without the token."""
    subject: str = ""
    """A hash of its subject."""
    doubt: Doubt | None = None
    rest_after: PageCursor | None = None
    """Where the proposals that it had no room for start."""
    sent_at: float | None = None
    """Its date, which a reply's "On DATE, NAME wrote:" repeats."""


class Ticket(NamedTuple):
    person: str
    address: str
    workspace: str
    offer: Offer


def as_offer(fields: dict[str, Any]) -> Offer:
    doubt = fields.get("doubt")
    return Offer(**fields)._replace(
        entries=[DigestItem(**entry) for entry in fields["entries"]],
        doubt=doubt and Doubt(**doubt)._replace(held=[Held(**each) for each in doubt["held"]]),
    )


tokens = Table(
    "tokens",
    metadata,
    required("person", Text),
    required("address", Text),
    required("workspace", Text),
    required("offer", Json(as_offer)),
    Column("hash", LargeBinary, primary_key=True),
    required("notice", BigInteger, index=True),
    required("expires_at", Double, index=True),
)

_ADD = insert(tokens)
_FIND = select(*tokens.c[Ticket._fields]).where(
    tokens.c.hash == bindparam("hash"), tokens.c.expires_at > bindparam("now")
)
_REVOKE_ALL = delete(tokens)
_PURGE = delete(tokens).where(tokens.c.expires_at <= bindparam("now"))


def issue(tx: Tx, token: str, ticket: Ticket, notice_id: int) -> None:
    tx.run(_PURGE, now=tx.now)
    doubt = ticket.offer.doubt
    expires_at = tx.now + (PROOF_SECONDS if doubt and doubt.unproven else TOKEN_SECONDS)
    tx.run(_ADD, **ticket._asdict(), hash=_hash(token), notice=notice_id, expires_at=expires_at)


def find(tx: Tx, token: str) -> Ticket | None:
    row = tx.one(_FIND, hash=_hash(token), now=tx.now)
    return Ticket._make(row) if row else None


def revoke_all(tx: Tx) -> None:
    tx.run(_REVOKE_ALL)


def _hash(token: str) -> bytes:
    return sha256(token.encode()).digest()
