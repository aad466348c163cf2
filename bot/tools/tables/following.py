"""Keeping a table in step with its source, which is only ever read."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bot.config.schema import Config
from bot.config.systems import Table
from connectors import bulk, sources
from connectors.errors import ConnectorError, Rejected
from policy.values import same
from storage import rows
from storage.rows import Cells, TableHeader
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.sheets.reading import Sheet
    from storage.store import Store

ROWS_AT_ONCE = 500
"""A large sheet is written in parts, since a write holds up every other."""
READING = 2
"""Raise it when the same file comes to be read differently, so that stored tables are read again."""
SHRUNK_STILL_SECONDS = 3
"""A file with fewer rows than before may be part-way through a slow copy, so it is watched for longer."""


class Loaded(NamedTuple):
    rows: int
    changed: int
    removed: int


class Follower:
    def __init__(self, name: str, table: Table) -> None:
        self._name, self._table = name, table
        self._turn = asyncio.Lock()
        self._stamp: tuple[int, int] | None = None
        self._refusal: str | None = None

    async def catch_up(self, store: "Store") -> None:
        """Take in the source if it has changed. Raises a ConnectorError, and the last good table stays."""
        source = self._table.file or self._table.url
        try:
            async with self._turn:
                emptied = (await store.read(rows.heading, self._name)).emptied
                if source and (emptied or await self._may_have_changed(source)):
                    await self._take(store, source)
            if self._refusal:
                raise Rejected(self._refusal)
        except ConnectorError as error:
            raise type(error)(f"The table {self._name} cannot be read: {error}.") from error

    async def _may_have_changed(self, source: Path | str) -> bool:
        return isinstance(source, str) or await sources.stamp(source) != self._stamp

    async def _take(self, store: "Store", source: Path | str) -> None:
        stamp = await sources.stamp(source) if isinstance(source, Path) else None
        try:
            data = await sources.read(source)
            digest = await asyncio.to_thread(_digest, data, self._table)
            if digest != (await store.read(rows.heading, self._name)).digest:
                async with bulk.turn(len(data)):
                    await self._load(store, await parse(data, self._table), digest, stamp)
            self._stamp, self._refusal = stamp, None
        except Rejected as error:
            self._stamp, self._refusal = stamp, str(error)

    async def _load(self, store: "Store", sheet: "Sheet", digest: str, stamp: object) -> None:
        if self._table.file and len(sheet.rows) < await store.read(rows.count, self._name):
            await sources.keep_still(self._table.file, stamp, SHRUNK_STILL_SECONDS)
        await load(store, self._name, sheet, digest)


@asynccontextmanager
async def open_follower(config: Config, name: str) -> AsyncIterator[Follower]:
    yield Follower(name, config.tables[name])


async def parse(data: bytes, table: Table) -> "Sheet":
    """Read a source's bytes as a sheet, in a thread. Raises Rejected."""
    return await asyncio.to_thread(_parse, data, table)


async def load(
    store: "Store",
    name: str,
    sheet: "Sheet",
    digest: str | None = None,
    track: Callable[[range], Iterable[int]] = iter,
) -> Loaded:
    """Make the table hold the sheet's rows. With no `digest`, they stand until the source next changes."""
    heading = await store.read(rows.heading, name)
    if sheet.key_numbers and not _is_coded(heading):
        sheet = sheet.by_numbers()
    changed, gone = await store.read(_differences, name, sheet)
    await store.write(rows.forget_removed, name)
    for start in track(range(0, max(len(changed), len(gone)), ROWS_AT_ONCE)):
        part = slice(start, start + ROWS_AT_ONCE)
        await store.write(_write, name, {key: sheet.rows[key] for key in changed[part]}, gone[part])
    await store.write(_finish, name, sheet, digest, heading.loads)
    return Loaded(len(sheet.rows), len(changed), len(gone))


def _is_coded(heading: TableHeader) -> bool:
    """A row that took another name would fire again."""
    return heading.coded or not heading.loads


def _parse(data: bytes, table: Table) -> "Sheet":
    from connectors.sheets.reading import (
        SheetLayout,
        read_sheet,  # Slow to import.
    )

    return read_sheet(
        data, SheetLayout(table.key, table.sheet, table.encoding, table.decimal, table.dates, table.text)
    )


def _digest(data: bytes, table: Table) -> str:
    """It covers the table's settings and the way of reading, since they change what the same bytes mean."""
    return sha256(f"{READING}{table.model_dump_json()}".encode() + data).hexdigest()


def _differences(tx: Tx, name: str, sheet: "Sheet") -> tuple[list[str], list[str]]:
    """The keys of the rows that are new or changed, and of those that are gone."""
    _refuse_if_cut(tx, name, sheet)
    changed, gone = dict(sheet.rows), []
    for row in rows.scan(tx, name):
        if row.key not in changed:
            gone.append(row.key)
        elif changed[row.key] == row.source:
            del changed[row.key]
    return list(changed), gone


def _refuse_if_cut(tx: Tx, name: str, sheet: "Sheet") -> None:
    """Many whole files lack the last line break, so only a source that had one until now is doubted."""
    end = sheet.open_end
    if end and rows.heading(tx, name).ended and (row := rows.get(tx, name, end.key)):
        was = row.source.get(end.column)
        now = sheet.rows[end.key][end.column]
        if was is not None and not same(was, now) and str(was).lower().startswith(end.text.lower()):
            raise Rejected(
                f"row {end.row} stops at {end.text!r}, where it had {was!r}; the file seems half-written, "
                "so save it again with a line break at the end"
            )


def _write(tx: Tx, name: str, changed: dict[str, Cells], gone: list[str]) -> None:
    rows.put_sources(tx, name, changed)
    rows.remove(tx, name, gone)


def _finish(tx: Tx, name: str, sheet: "Sheet", digest: str | None, loads: int) -> None:
    before = rows.heading(tx, name)
    if before.emptied and before.loads != loads:  # It was cleared meanwhile, so it must be read again.
        return
    after = TableHeader(
        sheet.columns, before.loads + 1, before.version, digest or before.digest, not sheet.open_end
    )
    rows.put_heading(tx, name, after._replace(coded=_is_coded(before)))
