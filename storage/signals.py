"""Signals, each stored once however often it is delivered."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Column, Double, Table, Text, bindparam, func, insert, null, select, update

from policy.signals import Signal
from storage.schema import IndexedText, Json, Serial, Words, metadata, required, sparse_index
from storage.transaction import Row, Tx

signals = Table(
    "signals",
    metadata,
    required("key", IndexedText, unique=True),
    required("source", Text),
    required("title", Words),
    Column("event", Json()),
    required("sender", Words),
    required("excerpt", Words),
    required("origin", Json()),
    Column("thread", IndexedText),
    required("subject", IndexedText),
    required("caveats", Json()),
    Column("answer_to", Json()),
    Column("id", Serial, primary_key=True),
    required("at", Double),
    sparse_index("ix_signals_thread", "thread", "id", where="thread"),
    sparse_index("ix_signals_subject", "subject", "id", where="thread"),
    sqlite_autoincrement=True,
)

_FIND = select(signals.c.id).where(signals.c.key == bindparam("key"))
_ADD = insert(signals).returning(signals.c.id)
_GET = select(signals).where(signals.c.id == bindparam("id"))
_CHANGE = update(signals).where(signals.c.id == bindparam("signal"))
_OUTLINE = _GET.with_only_columns(*(null() if column.name == "event" else column for column in signals.c))
_LENGTH = _GET.with_only_columns(func.length(signals.c.event))
_NEWEST = select(signals).where(signals.c.id < bindparam("id")).order_by(signals.c.id.desc()).limit(100)


def as_signal(row: Row) -> Signal:
    signal = Signal._make(row)
    return signal if signal.thread else signal._replace(thread="")


def exists(tx: Tx, key: str) -> bool:
    return tx.one(_FIND, key=key) is not None


def id_of(tx: Tx, key: str) -> int:
    return int(tx.value(_FIND, key=key))


def add(tx: Tx, signal: Signal) -> Signal | None:
    """Store a signal, and return it as stored, or None if it was here already."""
    if exists(tx, signal.key):
        return None
    values = signal._asdict() | {"at": tx.now, "thread": signal.thread or None}
    del values["id"]
    return signal._replace(id=tx.value(_ADD, **values), at=tx.now)


def get(tx: Tx, signal_id: int) -> Signal:
    [row] = tx.all(_GET, id=signal_id)
    return as_signal(row)


def outline(tx: Tx, signal_id: int) -> Signal:
    """A signal without its event, which can take most of a second to parse."""
    [row] = tx.all(_OUTLINE, id=signal_id)
    return as_signal(row)


def event_length(tx: Tx, signal_id: int) -> int:
    """The length of a signal's event in characters of JSON, found without parsing it."""
    return tx.value(_LENGTH, id=signal_id) or 0


def set_event(tx: Tx, signal_id: int, event: Any) -> None:
    tx.run(_CHANGE, signal=signal_id, event=event)


def set_caveats(tx: Tx, signal_id: int, caveats: Sequence[str]) -> None:
    tx.run(_CHANGE, signal=signal_id, caveats=caveats)


def newest(tx: Tx) -> Iterator[Signal]:
    """Every signal, newest first, read a page at a time."""
    before = sys.maxsize
    while page := [as_signal(row) for row in tx.all(_NEWEST, id=before)]:
        yield from page
        before = page[-1].id
