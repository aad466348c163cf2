"""Leases: which node does a job that only one may do, and which nodes are alive."""

from sqlalchemy import Column, Double, Table, Text, bindparam, delete, select, text, update

from storage.schema import metadata, required
from storage.transaction import Tx

LEASE_SECONDS = 15.0

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    required("node", Text),
    required("until", Double),
)

_live = leases.c.until > bindparam("now")
_TAKE = text(
    "INSERT INTO leases (name, node, until) VALUES (:name, :node, :until) ON CONFLICT (name) DO UPDATE"
    " SET node = excluded.node, until = excluded.until"
    " WHERE leases.node = excluded.node OR leases.until <= :now"
)
_RENEW = update(leases).where(leases.c.node == bindparam("holder"))
_UNTIL = select(leases.c.until).where(leases.c.name == bindparam("name"))
_SPARE = update(leases).where(leases.c.until > bindparam("since"), leases.c.until < bindparam("grace"))
_NODES = select(leases.c.node).where(leases.c.name == leases.c.node, _live)
_RELEASE = delete(leases).where(leases.c.node == bindparam("node"))
_RELEASE_ALL = delete(leases)
_FORGET = delete(leases).where(~_live)


def take(tx: Tx, name: str, node: str) -> bool:
    """Try to take a lease, and return whether the node now holds it: it was free, had run out, or was its
    own.
    """
    return bool(tx.changed(_TAKE, name=name, node=node, until=tx.now + LEASE_SECONDS, now=tx.now))


def beat(tx: Tx, node: str) -> float:
    """Say that the node is alive, which renews what it still holds. Returns until when."""
    if lapsed := lapsed_at(tx, node):
        # The database itself may have been away, so those who were alive with this node get time to return.
        grace = tx.now + LEASE_SECONDS
        tx.run(_SPARE, since=lapsed - LEASE_SECONDS / 2, grace=grace, until=grace)
    take(tx, node, node)
    tx.run(_RENEW, holder=node, until=tx.now + LEASE_SECONDS)
    return tx.now + LEASE_SECONDS


def lapsed_at(tx: Tx, node: str) -> float | None:
    """When the node's own lease ran out, if it has."""
    until: float | None = tx.value(_UNTIL, name=node)
    return until if until and until <= tx.now else None


def has_beaten_within(tx: Tx, node: str, seconds: float) -> bool:
    until: float | None = tx.value(_UNTIL, name=node)
    return until is not None and tx.now < until - LEASE_SECONDS + seconds


def live_nodes(tx: Tx) -> set[str]:
    return {row[0] for row in tx.all(_NODES, now=tx.now)}


def release(tx: Tx, node: str) -> None:
    tx.run(_RELEASE, node=node)


def forget_expired(tx: Tx) -> None:
    tx.run(_FORGET, now=tx.now)


def release_all(tx: Tx) -> None:
    """Free every lease. It is for a node that knows it is the only one."""
    tx.run(_RELEASE_ALL)
