"""Receipts: appending them to the chain, counting them as they go in, and reading them back in batches."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Double,
    LargeBinary,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
    text,
)

from policy.receipts import GENESIS, Receipt, ReceiptKind, detail_hash, facts_hash, link_hash
from policy.secrets import redact
from policy.trust import OWN, OWN_RULE
from storage.schema import Serial, metadata, required, sparse_index, to_json
from storage.transaction import Row, Tx

links = Table(
    "links",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    required("facts_hash", LargeBinary),
    required("detail_hash", LargeBinary),
    required("hash", LargeBinary),
    comment="The chain itself. It holds only hashes, so it outlives clearing and retention.",
)

receipts = Table(
    "receipts",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    required("at", Double),
    required("kind", Text),
    Column("workspace", Text),
    Column("worker", Text),
    Column("run", BigInteger),
    Column("signal", BigInteger),
    Column("trigger", Text),
    Column("proposal", Text),
    Column("tool", Text),
    Column("capability", Text),
    Column("risk", Text),
    Column("rules", Text),
    Column("person", Text),
    Column("surface", Text),
    Column("key", Text),
    required("cost", BigInteger),
    Column("upto", BigInteger),
    Column("detail", Text, comment="JSON with `text`, a sentence for people. Null once erased."),
    sparse_index("ix_receipts_run", "run", where="run"),
)

tallies = Table(
    "tallies",
    metadata,
    Column("day", Text, primary_key=True),
    Column("workspace", Text, primary_key=True),
    Column("worker", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    required("count", BigInteger),
    sqlite_with_rowid=False,
    comment="Receipts counted by local day, so that no summary has to read them.",
)

_HEAD = select(links.c.id, links.c.hash).order_by(links.c.id.desc()).limit(1)
_RUNS_SINCE = select(receipts.c.run).where(receipts.c.id > bindparam("after"))
_ADD_LINK = insert(links)
_ADD_RECEIPT = insert(receipts)
_TALLY = text(
    "INSERT INTO tallies (day, workspace, worker, kind, count)"
    " VALUES (:day, :workspace, :worker, :kind, :count)"
    " ON CONFLICT (day, workspace, worker, kind) DO UPDATE SET count = tallies.count + excluded.count"
)

ERASED = "(content erased)"

SHARED_KINDS = (
    ReceiptKind.ENABLED,
    ReceiptKind.DISABLED,
    ReceiptKind.PAUSED,
    ReceiptKind.KILLED,
    ReceiptKind.RESUMED,
    ReceiptKind.REVOKED,
    ReceiptKind.REINSTATED,
    ReceiptKind.CLEARED,
    ReceiptKind.ERASED,
    ReceiptKind.INCIDENT,
    ReceiptKind.RECOVERED,
    ReceiptKind.POLICY_CHANGED,
    ReceiptKind.STARTED,
)
"""Kinds that everyone may see when they concern no one workspace or worker."""


class StoredReceipt(NamedTuple):
    id: int
    receipt: Receipt
    detail: dict[str, Any] | None

    @property
    def text(self) -> str:
        return str(self.detail["text"]) if self.detail else ERASED


class Filter(NamedTuple):
    workspaces: Collection[str] | None = None
    """Those that the reader may see."""
    workers: Collection[str] = ()
    """The workers in those. A stop is recorded without the configuration, so it names only the worker."""
    kinds: Collection[str] = ()
    facts: Mapping[str, str | int] = MappingProxyType({})
    """Values that the receipt's fields must have."""
    since: float | None = None
    until: float | None = None
    after: int = 0
    upto: int | None = None
    """With `after`, a range of receipts' numbers."""

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        column = receipts.c
        yield from (column[name] == value for name, value in self.facts.items())
        if self.workspaces is not None:
            shared = column.worker.is_(None) & column.kind.in_(SHARED_KINDS)
            unplaced = column.workspace.is_(None) & (shared | column.worker.in_(self.workers))
            yield column.workspace.in_(self.workspaces) | unplaced
        if self.kinds:
            yield column.kind.in_(self.kinds)
        if self.since is not None:
            yield column.at >= self.since
        if self.until is not None:
            yield column.at < self.until
        if self.after:
            yield column.id > self.after
        if self.upto is not None:
            yield column.id <= self.upto


def head(tx: Tx) -> tuple[int, bytes]:
    """The number and hash of the last committed receipt."""
    row = tx.one(_HEAD)
    return (row[0], row[1]) if row else (0, GENESIS)


def runs_since(tx: Tx, after: int | None) -> tuple[int, set[int] | None]:
    """The last receipt's number, and the runs that have had one since an earlier number, if one is given."""
    touched = None if after is None else {row[0] for row in tx.all(_RUNS_SINCE, after=after) if row[0]}
    return head(tx)[0], touched


def append(tx: Tx) -> None:
    if not tx.receipts:
        return
    number, previous = head(tx)
    new_links, new_receipts = [], []
    for receipt, detail in tx.receipts:
        number += 1
        stored = to_json(redact(detail, tx.secrets))
        hashes = facts_hash(receipt), detail_hash(stored)
        previous = link_hash(previous, number, *hashes)
        new_links.append({"id": number, "facts_hash": hashes[0], "detail_hash": hashes[1], "hash": previous})
        new_receipts.append({"id": number, **receipt._asdict(), "detail": stored})
    tx.run_many(_ADD_LINK, new_links)
    tx.run_many(_ADD_RECEIPT, new_receipts)
    _tally(tx)
    tx.wake("receipts")


def newest(tx: Tx, wanted: Filter, limit: int | None = None) -> Iterator[StoredReceipt]:
    query = select(receipts).where(*wanted.conditions()).order_by(receipts.c.id.desc()).limit(limit)
    return map(_as_stored, tx.stream(query))


def count(tx: Tx, wanted: Filter) -> int:
    [[total]] = tx.stream(select(func.count()).select_from(receipts).where(*wanted.conditions()))
    return int(total)


def tally(tx: Tx, worker: str, since_day: str) -> dict[str, int]:
    """How many receipts of each kind a worker has had."""
    query = select(tallies.c.kind, func.sum(tallies.c["count"])).group_by(tallies.c.kind)
    rows = tx.stream(query.where(tallies.c.day >= since_day, tallies.c.worker == worker))
    return {row[0]: int(row[1]) for row in rows}


def _tally(tx: Tx) -> None:
    counts = Counter((r.workspace or "", r.worker or "", r.kind) for r, _ in tx.receipts)
    own = (r for r, _ in tx.receipts if r.person and OWN_RULE in (r.rules or ""))
    counts.update((r.workspace or "", r.worker or "", OWN + r.kind) for r in own)
    rows = [
        {"day": tx.today, "workspace": workspace, "worker": worker, "kind": kind, "count": count}
        for (workspace, worker, kind), count in counts.items()
    ]
    tx.run_many(_TALLY, rows)


def _as_stored(row: Row) -> StoredReceipt:
    return StoredReceipt(row[0], Receipt._make(row[1:-1]), orjson.loads(row[-1]) if row[-1] else None)
