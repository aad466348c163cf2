"""`signoff table import` and `export`, which take files and so exist only in the terminal."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import Terminal
from bot.commands.reply import Misused, Refused, Reply
from bot.commands.tables import cells_of, columns_of, settings_of
from bot.governance import receipts
from bot.tools.tables import following
from bot.tools.tables.following import Loaded
from connectors import sources
from connectors.errors import ConnectorError
from connectors.sheets.export import write_csv, write_xlsx
from policy.receipts import ReceiptKind
from policy.text import counted
from storage.store import Store

TableArgument = Annotated[str, typer.Argument(metavar="TABLE")]


def import_(
    terminal: Terminal,
    name: TableArgument,
    file: Annotated[Path | None, typer.Argument(help="CSV or XLSX. Default: the table's own source.")] = None,
) -> Reply:
    """Make a table hold the rows of a file."""
    settings = settings_of(terminal, name)
    own = settings.file or settings.url
    source = file or own
    if source is None:
        raise Misused(f"{name} has no `file` or `url`, so name one: signoff table import {name} FILE")
    try:
        loaded = asyncio.run(_load(terminal, name, source))
    except ConnectorError as error:
        raise Refused(f"{file or name} cannot be imported: {error}. The table is as it was.") from error
    changes = f"{loaded.changed:,} new or changed, {loaded.removed:,} removed"
    text = f"{name} has {counted(loaded.rows, 'row')}: {changes}."
    terminal.write(lambda tx: receipts.leave(tx, ReceiptKind.IMPORTED, text, actor=terminal.actor))
    return Reply(f"{text} They stand until its own source changes." if own and file else text)


def export(
    terminal: Terminal,
    name: TableArgument,
    file: Annotated[Path | None, typer.Argument(help="CSV or XLSX. Default: print CSV.")] = None,
) -> Reply:
    """Write a table, with its workers' updates, to a file."""
    columns = columns_of(terminal, name)
    lines = ([cells.get(column) for column in columns] for cells in cells_of(terminal, name))
    if file is None:
        write_csv(sys.stdout, columns, lines)
        return Reply()
    if any(
        other.file and other.file.resolve() == file.resolve()
        for other in terminal.setup.config.tables.values()
    ):
        raise Refused(f"{file} is a table's source, which Signoff never writes. Name another file.")
    try:
        if file.suffix.lower() == ".xlsx":
            write_xlsx(file, columns, lines)
        else:
            # Excel takes a file without the byte-order mark for a legacy encoding.
            with file.open("w", encoding="utf-8-sig", newline="") as stream:
                write_csv(stream, columns, lines)
    except OSError as error:
        raise Refused(f"{file} cannot be written: {error.strerror}.") from error
    return Reply(f"Wrote {name} to {file}.")


async def _load(terminal: Terminal, name: str, source: Path | str) -> Loaded:
    sheet = await following.parse(await sources.read(source), settings_of(terminal, name))
    store = Store(terminal.setup.open_database())
    try:
        return await following.load(
            store, name, sheet, track=lambda parts: terminal.track(parts, name, len(parts))
        )
    finally:
        await store.close()
