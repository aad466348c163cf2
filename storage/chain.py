"""Appending receipts to the chain, and counting them as they go in."""

from collections import Counter

from sqlalchemy import BigInteger, Column, Double, LargeBinary, Table, Text, insert, select, text

from policy.receipts import GENESIS, detail_hash, facts_hash, link_hash
from policy.secrets import redact
from policy.track_record import OWN, OWN_RULE
from storage.schema import Serial, metadata, required, sparse_index, to_json
from storage.transaction import Tx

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
_ADD_LINK = insert(links)
_ADD_RECEIPT = insert(receipts)
_TALLY = text(
    "INSERT INTO tallies (day, workspace, worker, kind, count)"
    " VALUES (:day, :workspace, :worker, :kind, :count)"
    " ON CONFLICT (day, workspace, worker, kind) DO UPDATE SET count = tallies.count + excluded.count"
)


def head(tx: Tx) -> tuple[int, bytes]:
    """The number and hash of the last committed receipt."""
    row = tx.one(_HEAD)
    return (row[0], row[1]) if row else (0, GENESIS)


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


def _tally(tx: Tx) -> None:
    counts = Counter((r.workspace or "", r.worker or "", r.kind) for r, _ in tx.receipts)
    own = (r for r, _ in tx.receipts if r.person and OWN_RULE in (r.rules or ""))
    counts.update((r.workspace or "", r.worker or "", OWN + r.kind) for r in own)
    rows = [
        {"day": tx.today, "workspace": workspace, "worker": worker, "kind": kind, "count": count}
        for (workspace, worker, kind), count in counts.items()
    ]
    tx.run_many(_TALLY, rows)
