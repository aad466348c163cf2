"""How often each question went unanswered by the help pages, by day.

No words are stored here. A row points at the receipt of a search, so a question is gone once that is erased.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import orjson
from sqlalchemy import BigInteger, Column, Table, Text, bindparam, func, select, text

from policy.signals import Signal
from storage.receipts import ERASED, receipts
from storage.schema import metadata, required
from storage.signals import signals
from storage.transaction import Tx

SEARCH = "docs.search"

help_gaps = Table(
    "help_gaps",
    metadata,
    Column("workspace", Text, primary_key=True),
    Column("worker", Text, primary_key=True),
    Column("day", Text, primary_key=True),
    Column("topic", BigInteger, primary_key=True, autoincrement=False),
    required("count", BigInteger),
    required("example", BigInteger),
    sqlite_with_rowid=False,
)


class GapCount(NamedTuple):
    topic: int
    """The receipt of the search that first asked it."""
    times: int
    example: int
    """The receipt of the latest."""


class HelpGap(NamedTuple):
    """One time that a question went unanswered."""

    workspace: str
    worker: str
    day: str
    example: int
    topic: int = 0


class HelpSearch(NamedTuple):
    """What was searched for, and the title of the signal that led to it. Both are untrusted."""

    query: str
    title: str


_column = help_gaps.c
_ADD = text(
    "INSERT INTO help_gaps (workspace, worker, day, topic, count, example)"
    " VALUES (:workspace, :worker, :day, :topic, 1, :example) ON CONFLICT (workspace, worker, day, topic)"
    " DO UPDATE SET count = help_gaps.count + 1, example = excluded.example"
)
_of_worker = _column.workspace == bindparam("workspace"), _column.worker == bindparam("worker")
_times, _latest = func.sum(_column["count"]), func.max(_column.example)
_COUNTS = (
    select(_column.topic, _times, _latest)
    .where(*_of_worker, _column.day.between(bindparam("first"), bindparam("last")))
    .group_by(_column.topic)
    .order_by(_times.desc(), _latest.desc())
    .limit(bindparam("most", type_=BigInteger))
)
_ON_DAY = select(func.count()).where(*_of_worker, _column.day == bindparam("day"))
_SEARCHES = select(receipts.c.id, receipts.c.detail, signals.c.title, signals.c.origin).join_from(
    receipts, signals, signals.c.id == receipts.c.signal
)


def add(tx: Tx, gaps: Iterable[HelpGap]) -> None:
    tx.run_many(_ADD, [gap._asdict() for gap in gaps])


def commonest(tx: Tx, workspace: str, worker: str, first: str, last: str, most: int) -> list[GapCount]:
    rows = tx.all(_COUNTS, workspace=workspace, worker=worker, first=first, last=last, most=most)
    return [GapCount(topic, int(times), example) for topic, times, example in rows]


def topics_on(tx: Tx, workspace: str, worker: str, day: str) -> int:
    return int(tx.value(_ON_DAY, workspace=workspace, worker=worker, day=day))


def searches(tx: Tx, ids: Collection[int]) -> Iterator[tuple[int, HelpSearch]]:
    """The searches with these receipts, except those that were erased or came from a direct message."""
    for number, detail, title, origin in tx.stream(_SEARCHES.where(receipts.c.id.in_(ids))):
        query = orjson.loads(detail).get("args", {}).get("query") if detail else None
        if query and title != ERASED and not Signal("", "", title, None, origin=origin).is_direct:
            yield number, HelpSearch(query, title)
