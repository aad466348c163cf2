"""Who wrote to whom in each mail thread, and where the messages that workers saw lie. It holds no content."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from policy.clock import DAY
from storage.schema import IndexedText, Json, Serial, metadata, required
from storage.transaction import Tx

mails = Table(
    "mails",
    metadata,
    required("mailbox", Text),
    required("root", IndexedText),
    required("correspondent", IndexedText),
    required("outgoing", Boolean),
    required("key", IndexedText),
    required("message_id", IndexedText),
    required("parent", IndexedText),
    required("at", Double),
    required("validity", BigInteger),
    required("uid", BigInteger),
    Column("id", Serial, primary_key=True),
    required("topic", Text, server_default=""),
    Index(None, "root", "correspondent", "at", "id"),
    Index(None, "message_id"),
)

KEPT_SECONDS = 30 * DAY
LONGEST_EXCHANGE = 50

seen_mails = Table(
    "sightings",
    metadata,
    Column("id", IndexedText, primary_key=True),
    required("envelope", Json()),
    required("at", Double, index=True),
)

_ADD_SEEN = insert(seen_mails)
_GET_SEEN = select(seen_mails.c.envelope).where(seen_mails.c.id == bindparam("id"))
_REMOVE_SEEN = delete(seen_mails).where(seen_mails.c.id == bindparam("id"))
_EXPIRE_SEEN = delete(seen_mails).where(seen_mails.c.at < bindparam("before"))


class ThreadMail(NamedTuple):
    """One message in the exchange with one correspondent."""

    mailbox: str
    root: str
    """Names the thread, by its subject and the id of its first message."""
    correspondent: str
    outgoing: bool
    key: str
    message_id: str
    parent: str
    at: float
    validity: int = 0
    uid: int = 0
    topic: str = ""
    """A hash of its subject. Empty if that is blank or not known."""


_ADD = insert(mails)

_RELOCATE = update(mails).where(
    mails.c.root == bindparam("of_root"),
    mails.c.mailbox == bindparam("of_mailbox"),
    mails.c.key == bindparam("of_key"),
)


_turns = select(*(mails.c[name] for name in ThreadMail._fields)).where(
    mails.c.mailbox == bindparam("mailbox")
)

_EXCHANGE = (
    _turns.where(mails.c.root == bindparam("root"), mails.c.correspondent == bindparam("correspondent"))
    .order_by(mails.c.at.desc(), mails.c.id.desc())
    .limit(LONGEST_EXCHANGE)
)
_WITH_ID = _turns.where(mails.c.message_id == bindparam("message_id")).limit(1)
_SINCE = _turns.where(mails.c.at >= bindparam("since")).order_by(mails.c.at, mails.c.id)


def add(tx: Tx, turn: ThreadMail) -> None:
    tx.run(_ADD, **turn._asdict())


def relocate(tx: Tx, turn: ThreadMail) -> None:
    where = {"of_root": turn.root, "of_mailbox": turn.mailbox, "of_key": turn.key}
    tx.run(_RELOCATE, **where, validity=turn.validity, uid=turn.uid)


def first_known(tx: Tx, mailbox: str, message_ids: Sequence[str]) -> ThreadMail | None:
    """The first of these messages that is known."""
    rows = (tx.one(_WITH_ID, mailbox=mailbox, message_id=each) for each in message_ids if each)
    return next((ThreadMail._make(row) for row in rows if row), None)


def exchange(tx: Tx, mailbox: str, root: str, correspondent: str) -> list[ThreadMail]:
    """The latest mails of a thread with one correspondent, oldest first."""
    rows = tx.all(_EXCHANGE, mailbox=mailbox, root=root, correspondent=correspondent)
    return list(map(ThreadMail._make, reversed(rows)))


def since(tx: Tx, mailbox: str, moment: float) -> list[ThreadMail]:
    """A mailbox's mails from a moment on, oldest first."""
    return list(map(ThreadMail._make, tx.all(_SINCE, mailbox=mailbox, since=moment)))


def note_seen(tx: Tx, envelopes: Mapping[str, Any]) -> None:
    tx.run(_EXPIRE_SEEN, before=tx.now - KEPT_SECONDS)
    tx.run_many(_REMOVE_SEEN, [{"id": each} for each in envelopes])
    tx.run_many(
        _ADD_SEEN, [{"id": each, "envelope": value, "at": tx.now} for each, value in envelopes.items()]
    )


def last_seen(tx: Tx, message: str) -> Any:
    return tx.value(_GET_SEEN, id=message)
