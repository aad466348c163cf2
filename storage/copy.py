"""Copying one database into another: every row for a backup, or only the settings for a trial."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import MetaData, Table, delete, func, insert, select, text

from policy.controls import STOPS
from policy.runs import RunState
from storage.controls import controls
from storage.grants import grants
from storage.marks import marks
from storage.memories import memories
from storage.rows import rows
from storage.runs import runs
from storage.tasks import tasks
from storage.transaction import Tx
from storage.triggers import triggers

ROWS_AT_ONCE = 1000

_SQLITE_LAST = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
_SQLITE_SET_LAST = text("UPDATE sqlite_sequence SET seq = :last WHERE name = :table")
_SQLITE_ADD_LAST = text("INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)")
_SEQUENCE = "pg_get_serial_sequence(:table, :column)"
_POSTGRESQL_LAST = text(f"SELECT pg_sequence_last_value({_SEQUENCE})")
_POSTGRESQL_SET_LAST = text(f"SELECT setval({_SEQUENCE}, :last)")

MOST_FAILED = 1000

_COPIED = (controls, grants, marks, memories, rows, tasks, triggers)


class Copy(NamedTuple):
    source: Tx
    target: Tx
    tables: list[Table]

    @classmethod
    def between(cls, source: Tx, target: Tx) -> "Copy":
        """Plan a copy of every table from one database to another.

        The tables are read from the target's schema, so none can be forgotten.
        """
        schema = MetaData()
        schema.reflect(target.connection)
        return cls(source, target, [t for t in schema.sorted_tables if t.name != "alembic_version"])

    def count_batches(self) -> int:
        counts = (self.source.connection.scalar(select(func.count()).select_from(t)) for t in self.tables)
        return sum(ceil((count or 0) / ROWS_AT_ONCE) for count in counts)

    def batches(self) -> Iterator[None]:
        """Copies one batch at each step. The target keeps no row of its own."""
        for table in self.tables:
            self.target.connection.execute(delete(table))
            options = {"yield_per": ROWS_AT_ONCE}
            with self.source.connection.execute(select(table), execution_options=options) as rows:
                for batch in rows.partitions():
                    self.target.connection.execute(insert(table), [row._asdict() for row in batch])
                    yield
            self._carry_numbering(table)

    def _carry_numbering(self, table: Table) -> None:
        """Receipts name runs and signals that have since been cleared, so no number may come round again."""
        column = table.autoincrement_column
        if column is None:
            return
        names: dict[str, Any] = {"table": table.name, "column": column.name}
        counted = self.source.connection.scalar(
            _SQLITE_LAST if _is_sqlite(self.source) else _POSTGRESQL_LAST, names
        )
        last = counted or self.source.connection.scalar(select(func.max(column)))
        execute, values = self.target.connection.execute, names | {"last": last}
        if last and not _is_sqlite(self.target):
            execute(_POSTGRESQL_SET_LAST, values)
        elif last and not execute(_SQLITE_SET_LAST, values).rowcount:
            execute(_SQLITE_ADD_LAST, values)


def fill(scratch: Tx, real: Tx) -> None:
    """Copy what a trial needs from the real database into a scratch one.

    Stops are left out, so that a paused worker can be tried before it is resumed.
    """
    for table in _COPIED:
        found = real.connection.execute(select(table), execution_options={"yield_per": 1000})
        for part in found.mappings().partitions():
            scratch.connection.execute(insert(table), [dict(row) for row in part])
    scratch.connection.execute(delete(controls).where(controls.c.switch.in_(STOPS)))
    # Failed runs are there to be proposed for a retry, and belong to none of the trial's signals or groups.
    failed = select(runs).where(runs.c.state == RunState.FAILED, runs.c.parent_id.is_(None))
    for run in real.connection.execute(failed.order_by(runs.c.id.desc()).limit(MOST_FAILED)).mappings():
        scratch.connection.execute(insert(runs), dict(run) | {"signal_id": 0, "group_key": None})


def _is_sqlite(tx: Tx) -> bool:
    return tx.connection.dialect.name == "sqlite"
