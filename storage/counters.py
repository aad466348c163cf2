"""Counts that start afresh each period: interruptions a day, runs an hour."""

from sqlalchemy import Column, Integer, Table, Text, bindparam, case, delete, select, text

from storage.schema import IndexedText, metadata, required
from storage.transaction import Tx

counters = Table(
    "counters",
    metadata,
    Column("name", IndexedText, primary_key=True),
    required("period", Text),
    required("count", Integer),
    # The period before, for a clock that was set ahead and comes back to it.
    Column("earlier_period", Text),
    Column("earlier_count", Integer),
    sqlite_with_rowid=False,
)

_GET = select(
    case(
        (counters.c.period == bindparam("period"), counters.c.count),
        (counters.c.earlier_period == bindparam("period"), counters.c.earlier_count),
    )
).where(counters.c.name == bindparam("name"))
_BUMP = text(
    "INSERT INTO counters (name, period, count) VALUES (:name, :period, 1) ON CONFLICT (name) DO UPDATE"
    " SET count = 1 + CASE excluded.period WHEN counters.period THEN counters.count"
    " WHEN counters.earlier_period THEN counters.earlier_count ELSE 0 END,"
    " earlier_period = CASE excluded.period WHEN counters.period THEN counters.earlier_period"
    " ELSE counters.period END,"
    " earlier_count = CASE excluded.period WHEN counters.period THEN counters.earlier_count"
    " ELSE counters.count END,"
    " period = excluded.period RETURNING count"
).bindparams(bindparam("name", type_=IndexedText))
_RESET = delete(counters).where(counters.c.name == bindparam("name"))


def get(tx: Tx, name: str, period: str) -> int:
    return tx.value(_GET, name=name, period=period) or 0


def bump(tx: Tx, name: str, period: str) -> int:
    """Add one, and return the period's count."""
    return int(tx.value(_BUMP, name=name, period=period))


def reset(tx: Tx, name: str) -> None:
    tx.run(_RESET, name=name)
