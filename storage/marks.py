"""Small facts that triggers and surfaces remember, by topic and key: cursors, slots, items seen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar

from sqlalchemy import Column, Table, bindparam, delete, select, text

from storage.schema import IndexedText, Json, metadata
from storage.transaction import Tx

T = TypeVar("T")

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


def _unchanged(value: Any) -> Any:
    return value


@dataclass
class Mark(Generic[T]):
    """The marks of one topic, each a `T` under a key. `load` and `dump` are for a `T` that JSON lacks."""

    topic: str
    load: Callable[[Any], T] = _unchanged
    dump: Callable[[T], object] = _unchanged

    def get(self, tx: Tx, key: str) -> T | None:
        stored = tx.value(_GET, topic=self.topic, key=key)
        return None if stored is None else self.load(stored)

    def all(self, tx: Tx) -> dict[str, T]:
        return {row[0]: self.load(row[1]) for row in tx.all(_ALL, topic=self.topic)}

    def put(self, tx: Tx, key: str, value: T) -> None:
        tx.run(_PUT, topic=self.topic, key=key, value=self.dump(value))

    def remove(self, tx: Tx, key: str) -> None:
        tx.run(_REMOVE, topic=self.topic, key=key)


class SingleMark(Generic[T]):
    """The one mark under a fixed topic and key."""

    def __init__(self, topic: str, key: str) -> None:
        self._mark, self._key = Mark[T](topic), key

    def get(self, tx: Tx) -> T | None:
        return self._mark.get(tx, self._key)

    def put(self, tx: Tx, value: T) -> None:
        self._mark.put(tx, self._key, value)

    def remove(self, tx: Tx) -> None:
        self._mark.remove(tx, self._key)


class LastTrial(TypedDict):
    at: float
    definition: str


TRIALS = Mark[LastTrial]("tried")
"""By worker."""
STARTED_AT = SingleMark[float]("presence", "started")
STARTED_WITH = SingleMark[str]("presence", "configuration")
"""The fingerprint of the configuration that the bot last started with."""
ERASED_UPTO = SingleMark[int]("record", "erased")
"""The last receipt whose detail the retention has erased."""
SWEPT_AT = SingleMark[float]("record", "swept_at")
"""When the retention last looked for what to erase."""
