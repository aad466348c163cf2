"""Ignores in a row for one worker, tool and subject, and the mutes that they lead to."""

from typing import NamedTuple

from sqlalchemy import Column, Double, Integer, Table, Text, bindparam, delete, insert, select

from policy.hashing import fingerprint
from storage.schema import Words, metadata, required
from storage.transaction import Tx


class Mute(NamedTuple):
    id: str
    workspace: str
    worker: str
    tool: str
    subject: str
    ignores: int
    until: float | None


mutes = Table(
    "mutes",
    metadata,
    Column("id", Text, primary_key=True),
    required("workspace", Text),
    required("worker", Text),
    required("tool", Text),
    required("subject", Words),
    required("ignores", Integer),
    Column("until", Double),
)

_ADD = insert(mutes)
_GET = select(mutes).where(mutes.c.id == bindparam("id"))
_ACTIVE = select(mutes).where(mutes.c.until > bindparam("now")).order_by(mutes.c.until)
_LAPSED = select(mutes).where(mutes.c.until <= bindparam("now"))
_REMOVE = delete(mutes).where(mutes.c.id == bindparam("id"))


def id_for(worker: str, tool: str, subject: str) -> str:
    return f"m{fingerprint((worker, tool, subject))[:12]}"


def get(tx: Tx, mute_id: str) -> Mute | None:
    row = tx.one(_GET, id=mute_id)
    return Mute._make(row) if row else None


def active(tx: Tx) -> list[Mute]:
    return [Mute._make(row) for row in tx.all(_ACTIVE, now=tx.now)]


def lapsed(tx: Tx) -> list[Mute]:
    return [Mute._make(row) for row in tx.all(_LAPSED, now=tx.now)]


def put(tx: Tx, mute: Mute) -> None:
    remove(tx, mute.id)
    tx.run(_ADD, **mute._asdict())


def remove(tx: Tx, mute_id: str) -> None:
    tx.run(_REMOVE, id=mute_id)
