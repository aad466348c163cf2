"""The rows of tables: what the source says, and over it what workers have changed since."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
    text,
    update,
)

from policy.clock import DAY
from policy.values import same
from storage.marks import Mark
from storage.schema import Json, metadata, required
from storage.transaction import Tx
from storage.turns import in_turns

MISSED_SECONDS = DAY
"""A row that is back this soon is the same row: a file that is cut between two rows looks whole."""

Cells = dict[str, Any]
Edits = dict[str, dict[str, Any]]
"""By column: the `value` that a worker set, what it `was`, and the `signal` that the worker was handling."""


class TableRow(NamedTuple):
    key: str
    source: Cells
    edits: Edits | None

    @property
    def cells(self) -> Cells:
        if not self.edits:
            return self.source
        return self.source | {column: edit["value"] for column, edit in self.edits.items()}

    def apart_from(self, signal_id: int) -> Cells:
        """Its cells without what the handling of one signal has changed."""
        edits = (self.edits or {}).items()
        return self.cells | {column: edit["was"] for column, edit in edits if edit["signal"] == signal_id}


class TableHeader(NamedTuple):
    columns: list[str]
    loads: int
    """How many times a whole sheet has been taken in."""
    version: int
    """How many times a worker has changed a row."""
    digest: str | None
    """Of the source, when it was last taken in."""
    ended: bool = False
    """Whether that sheet's last line had its line break."""
    emptied: bool = False
    """Its rows were cleared, so until the source is read again a missing row means nothing."""
    coded: bool = False
    """Whether a workbook's key 000417 names its row. In tables from version 0.1.0, that row is still 417."""


_HEADINGS = Mark[TableHeader]("tables", lambda fields: TableHeader(**fields))


rows = Table(
    "table_rows",
    metadata,
    Column("name", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    required("source", Json()),
    Column("edits", Json()),
    Column("version", BigInteger),
    Column("gone_at", Double),
    Index(None, "name", "version"),
)

_of_table = rows.c.name == bindparam("table")
_the_row = _of_table & (rows.c.key == bindparam("row"))
_ever = select(rows.c.key, rows.c.source, rows.c.edits)
_rows = _ever.where(rows.c.gone_at.is_(None))
_GET = _rows.where(_the_row)
_PAGE = (
    _rows.where(_of_table, rows.c.key > bindparam("after"))
    .order_by(rows.c.key)
    .limit(bindparam("most", type_=Integer))
)
_COUNT = select(func.count()).where(_of_table, rows.c.gone_at.is_(None))
_EDITED_SINCE = _rows.where(_of_table, rows.c.version > bindparam("since"))
_EDIT = update(rows).where(_the_row)
_FORGET = delete(rows).where(_of_table, rows.c.gone_at < bindparam("before"))
_EMPTY = delete(rows).where(_of_table, rows.c.edits.is_(None))
_PUT = text(
    "INSERT INTO table_rows (name, key, source) VALUES (:table, :row, :source)"
    " ON CONFLICT (name, key) DO UPDATE SET source = excluded.source, gone_at = NULL"
).bindparams(bindparam("source", type_=Json()))


def heading(tx: Tx, table: str) -> TableHeader:
    return _HEADINGS.get(tx, table) or TableHeader([], 0, 0, None)


def put_heading(tx: Tx, table: str, value: TableHeader) -> None:
    _HEADINGS.put(tx, table, value)
    tx.wake("rows")


def get(tx: Tx, table: str, key: str) -> TableRow | None:
    row = tx.one(_GET, table=table, row=key) if "\0" not in key else None
    return TableRow._make(row) if row else None


def count(tx: Tx, table: str) -> int:
    return int(tx.value(_COUNT, table=table))


def scan(tx: Tx, table: str) -> Iterator[TableRow]:
    """Every row in the order of the keys, read a page at a time."""
    return in_turns(_paged(tx, table))


def _paged(tx: Tx, table: str) -> Iterator[TableRow]:
    after = ""
    while page := tx.all(_PAGE, table=table, after=after, most=1000):
        yield from map(TableRow._make, page)
        after = page[-1][0]


def edited_since(tx: Tx, table: str, version: int) -> list[TableRow]:
    return [TableRow._make(row) for row in tx.all(_EDITED_SINCE, table=table, since=version)]


def put_edits(tx: Tx, table: str, key: str, edits: Edits) -> None:
    before = heading(tx, table)
    tx.run(_EDIT, table=table, row=key, edits=edits or None, version=before.version + 1)
    put_heading(tx, table, before._replace(version=before.version + 1))


def put_sources(tx: Tx, table: str, sources: Mapping[str, Cells]) -> None:
    """Store rows as their source now has them.

    A cell that the source has changed wins over a worker's update. The other updates stand.
    """
    stored = _ever.where(rows.c.name == table, rows.c.key.in_(sources), rows.c.edits.is_not(None))
    for key, before, edits in tx.connection.execute(stored).all():
        now = sources[key]
        kept = {
            name: edit for name, edit in edits.items() if name in now and same(now[name], before.get(name))
        }
        tx.run(_EDIT, table=table, row=key, edits=kept or None)
    tx.run_many(_PUT, [{"table": table, "row": key, "source": cells} for key, cells in sources.items()])


def remove(tx: Tx, table: str, keys: Iterable[str]) -> None:
    tx.run_many(_EDIT, [{"table": table, "row": key, "gone_at": tx.now} for key in keys])


def empty_copies(tx: Tx) -> None:
    """Delete the rows that a source can give again. Imported and updated ones may exist nowhere else."""
    for table in _HEADINGS.all(tx):
        if (before := heading(tx, table)).digest:
            tx.run(_EMPTY, table=table)
            put_heading(tx, table, before._replace(loads=before.loads + 1, digest=None, emptied=True))


def forget_removed(tx: Tx, table: str) -> None:
    tx.run(_FORGET, table=table, before=tx.now - MISSED_SECONDS)
