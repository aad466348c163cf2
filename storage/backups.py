"""Bringing back, from a backup, what has since been erased from the database that it was made of."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, MetaData, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DatabaseError

from policy.receipts import ReceiptKind
from policy.runs import RunState
from storage import scores
from storage.copy import ROWS_AT_ONCE
from storage.errors import StorageError
from storage.marks import ERASED_UPTO, SWEPT_AT
from storage.receipt_search import INDEXED_UPTO
from storage.receipts import ERASED, Filter, links, newest, receipts
from storage.runs import runs
from storage.transaction import Tx

_ONLY_EVER_ERASED = ("runs", "members", "actions", "pictures", "mails", "sightings", "memories", "tallies")
"""A row that these lack has been cleared, or has outlived the retention."""


def last_shared(backup: Tx, live: Tx) -> int | None:
    """The last receipt that a backup has from this database, or None if it is of another history.

    The receipts of a backup's last commit are its own, written as it was made.
    """
    made_at = select(receipts.c.at).order_by(receipts.c.id.desc()).limit(1).scalar_subquery()
    own = backup.connection.scalar(select(func.min(receipts.c.id)).where(receipts.c.at == made_at))
    number = (own or 0) - 1
    link = select(links.c.hash).where(links.c.id == number)
    shared = backup.connection.scalar(link)
    return number if shared and shared == live.connection.scalar(link) else None


def unfinished_runs(tx: Tx) -> set[int]:
    """The runs that could go on, if only by a retry."""
    return set(tx.connection.scalars(select(runs.c.id).where(runs.c.state != RunState.DONE)))


def batches(backup: Tx, live: Tx, shared: int) -> Iterator[None]:
    """Bring back one batch at each step. Whatever has happened since stands."""
    clearings = list(newest(live, Filter(kinds=[ReceiptKind.CLEARED], after=shared)))
    if any(clearing.receipt.upto for clearing in clearings):
        scores.start_afresh(live, 0)
    schema = MetaData()
    try:
        schema.reflect(live.connection)
        tables = schema.tables
        record, signals, reminders = tables["receipts"], tables["signals"], tables["personal_reminders"]
        yield from _add(backup, live, record, record.c.id <= shared, over=record.c.detail.is_(None))
        yield from _add(backup, live, signals, over=(signals.c.title == ERASED) & signals.c.event.is_(None))
        for name in _ONLY_EVER_ERASED:
            yield from _add(backup, live, tables[name])
        if clearings:  # Otherwise those that are gone were done.
            yield from _add(backup, live, tables["tasks"])
            yield from _add(backup, live, reminders, reminders.c.due_at > live.now)
    except DatabaseError as error:
        raise StorageError(f"The database is damaged: {error.orig}.") from error
    # The index of receipts and the retention's sweep start again from the first receipt.
    for progress in (INDEXED_UPTO, ERASED_UPTO, SWEPT_AT):
        progress.remove(live)


def _add(
    backup: Tx, live: Tx, table: Table, *wanted: ColumnElement[bool], over: ColumnElement[bool] | None = None
) -> Iterator[None]:
    """Add the rows that a table lacks, and fill in those for which `over` holds. They keep their keys."""
    insert: Any = (sqlite if live.connection.dialect.name == "sqlite" else postgresql).insert(table)
    if over is None:
        statement = insert.on_conflict_do_nothing()
    else:
        content = {
            column.name: insert.excluded[column.name]
            for column in table.c
            if column.name not in ("id", "key")
        }
        statement = insert.on_conflict_do_update(index_elements=["id"], set_=content, where=over)
    options = {"yield_per": ROWS_AT_ONCE}
    with backup.connection.execute(select(table).where(*wanted), execution_options=options) as rows:
        for batch in rows.partitions():
            live.connection.execute(statement, [row._asdict() for row in batch])
            yield
