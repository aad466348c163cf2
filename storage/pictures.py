"""The pictures that came with signals, made small. They are erased with their signal's content."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Column, Integer, Table, Text, bindparam, insert, select

from policy.signals import Signal
from storage.schema import Serial, Words, metadata, required
from storage.signals import signals
from storage.transaction import Row, Tx

pictures = Table(
    "pictures",
    metadata,
    Column("signal_id", Serial, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    required("name", Words),
    required("jpeg", Text),
)

_ADD = insert(pictures)
_OF_SIGNAL = select(*pictures.c["position", "name", "jpeg"]).where(pictures.c.signal_id == bindparam("id"))
_NEWEST = (
    select(pictures.c.name, pictures.c.jpeg)
    .join_from(signals, pictures, pictures.c.signal_id == signals.c.id)
    .where(signals.c.thread == bindparam("thread"), signals.c.at >= bindparam("since"))
    .order_by((signals.c.id == bindparam("id")).desc(), signals.c.id.desc(), pictures.c.position)
    .limit(bindparam("most", type_=Integer))
)


def add(tx: Tx, signal_id: int, position: int, name: str, jpeg: str) -> None:
    """Store a picture, given in base64."""
    tx.run(_ADD, signal_id=signal_id, position=position, name=name, jpeg=jpeg)


def of_signals(tx: Tx, messages: Iterable[Signal]) -> dict[int, Sequence[Row]]:
    """By a signal's id, the position, name and content of each of its pictures."""
    return {message.id: tx.all(_OF_SIGNAL, id=message.id) for message in messages}


def newest(tx: Tx, signal: Signal, since: float, most: int) -> list[tuple[str, str]]:
    """The name and content of a signal's pictures, and then of the latest others in its thread."""
    rows = tx.all(_NEWEST, id=signal.id, thread=signal.thread, since=since, most=most)
    return [(row[0], row[1]) for row in rows]
