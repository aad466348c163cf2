"""Copying one database into another: every row for a backup, or what a trial needs."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from math import ceil
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import MetaData, Table, delete, func, insert, select, text

from policy.actions import Action
from policy.controls import STOPS
from policy.runs import Run, RunState
from policy.signals import Signal
from storage import pictures
from storage.actions import actions
from storage.controls import controls
from storage.grants import grants
from storage.mails import seen_mails
from storage.marks import marks
from storage.memories import memories
from storage.receipts import links, receipts, tallies
from storage.rows import rows
from storage.runs import runs
from storage.schema import metadata
from storage.signals import signals
from storage.tasks import tasks
from storage.transaction import Row, Tx
from storage.triggers import triggers

ROWS_AT_ONCE = 1000

_SQLITE_LAST = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
_SQLITE_SET_LAST = text("UPDATE sqlite_sequence SET seq = :last WHERE name = :table")
_SQLITE_ADD_LAST = text("INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)")
_SEQUENCE = "pg_get_serial_sequence(:table, :column)"
_POSTGRESQL_LAST = text(f"SELECT pg_sequence_last_value({_SEQUENCE})")
_POSTGRESQL_SET_LAST = text(f"SELECT setval({_SEQUENCE}, :last)")

MOST_FAILED = 1000

_COPIED = (controls, grants, marks, memories, rows, seen_mails, tasks, triggers)
_RENEWED = (controls, memories)
"""Those that one scene could change for the next, and that are small enough to put back each time."""
_LASTING = {*_COPIED, links, receipts, tallies} - {*_RENEWED}

Bookmark = dict[Table, list[dict[str, Any]]]


class Scene(NamedTuple):
    """Rows of the real database, as they were at some moment."""

    signals: Sequence[Signal] = ()
    runs: Sequence[Run] = ()
    actions: Sequence[Action] = ()
    pictures: Mapping[int, Sequence[Row]] = MappingProxyType({})
    """By the id of a signal, here or yet to be played."""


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


def duplicate(scratch: Path, twin: Path) -> None:
    """Make a second scratch database like the first."""
    with closing(sqlite3.connect(scratch)) as source, closing(sqlite3.connect(twin)) as target:
        source.backup(target)


def bookmark(scratch: Tx) -> Bookmark:
    """What `set_scene` puts back."""
    execute = scratch.connection.execute
    return {table: [dict(row) for row in execute(select(table)).mappings()] for table in _RENEWED}


def set_scene(scratch: Tx, start: Bookmark, scene: Scene) -> None:
    """Forget what was played on a scratch database, and have it hold a scene as of its clock.

    A later memory is left out, since it may have been learned from the very reply that is to be drafted.
    """
    execute = scratch.connection.execute
    for table in metadata.tables.values():
        if table not in _LASTING:
            execute(delete(table))
    staged = {
        signals: [signal._asdict() for signal in scene.signals],
        runs: [run._asdict() for run in scene.runs],
        actions: [action._asdict() for action in scene.actions],
    }
    for table, found in (start | staged).items():
        if found:
            execute(insert(table), found)
    execute(delete(memories).where(memories.c.created_at > scratch.now))
    for signal in scene.signals:
        for picture in scene.pictures.get(signal.id, ()):
            pictures.add(scratch, signal.id, *picture)


def _is_sqlite(tx: Tx) -> bool:
    return tx.connection.dialect.name == "sqlite"
