"""Small facts that triggers and surfaces remember, by topic and key: cursors, slots, items seen."""

from typing import Any

from sqlalchemy import Column, Table, bindparam, delete, select, text

from storage.schema import IndexedText, Json, metadata
from storage.transaction import Tx

RECORD, PRESENCE, TRIED = "record", "presence", "tried"
"""Topics that several modules share: the record's upkeep, the last start, and each worker's last trial."""

marks = Table(
    "marks",
    metadata,
    Column("topic", IndexedText, primary_key=True),
    Column("key", IndexedText, primary_key=True),
    Column("value", Json()),
    sqlite_with_rowid=False,
)

_of_topic = marks.c.topic == bindparam("topic")
_GET = select(marks.c.value).where(_of_topic, marks.c.key == bindparam("key"))
_ALL = select(marks.c.key, marks.c.value).where(_of_topic)
_REMOVE = delete(marks).where(_of_topic, marks.c.key == bindparam("key"))
_PUT = text(
    "INSERT INTO marks (topic, key, value) VALUES (:topic, :key, :value)"
    " ON CONFLICT (topic, key) DO UPDATE SET value = excluded.value"
).bindparams(
    bindparam("topic", type_=IndexedText),
    bindparam("key", type_=IndexedText),
    bindparam("value", type_=Json()),
)


def get(tx: Tx, topic: str, key: str) -> Any:
    return tx.value(_GET, topic=topic, key=key)


def of_topic(tx: Tx, topic: str) -> dict[str, Any]:
    return {row[0]: row[1] for row in tx.all(_ALL, topic=topic)}


def put(tx: Tx, topic: str, key: str, value: Any) -> None:
    tx.run(_PUT, topic=topic, key=key, value=value)


def remove(tx: Tx, topic: str, key: str) -> None:
    tx.run(_REMOVE, topic=topic, key=key)
