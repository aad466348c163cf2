"""Reading a table's rows, and updating one in the database. The source is never written."""

import re
from functools import partial
from itertools import islice
from typing import Any

from pydantic import Field

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import StoredChange
from bot.tools.tables.following import open_follower
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors.errors import Rejected
from connectors.sheets.names import column_name, keyword
from policy.calls import Risk
from policy.origins import TableOrigin
from policy.text import counted
from storage import rows
from storage.rows import Cells, Edits, TableRow
from storage.transaction import Tx

MOST_ROWS = 10_000

Value = bool | int | float | str | None


class RowsArguments(Arguments):
    table: str
    match: dict[str, Value] = Field(
        default_factory=dict, description="Only rows with these cells, by column."
    )
    limit: int | None = Field(default=None, ge=1, le=MOST_ROWS, description="Only the first so many.")


class UpdateArguments(Arguments):
    table: str | None = Field(default=None, description="Leave it out for the row that woke you.")
    key: str | None = Field(default=None, description="Leave it out for the row that woke you.")
    values: dict[str, Value] = Field(min_length=1, description="The new cells, by column.")


def _table(name: str, config: Config) -> str:
    if name not in config.tables:
        raise BadArguments({"table": unknown("table", name, config.tables)})
    return name


def _by_column(tx: Tx, table: str, argument: str, cells: Cells) -> Cells:
    columns = rows.heading(tx, table).columns
    for name in cells:
        if column_name(name) not in columns:
            raise BadArguments({argument: unknown("column", name, columns)})
    return {column_name(name): value for name, value in cells.items()}


def _resolve_rows(args: dict[str, Any], context: ResolveContext) -> Resolution:
    return Resolution(f"Read the table {args['table']}", destination=[_table(args["table"], context.config)])


async def _rows(job: Job) -> Result:
    args = job.call.args
    heading = await job.store.read(rows.heading, args["table"])
    if heading.emptied or not heading.loads:
        await (await job.connections.get(open_follower, args["table"])).catch_up(job.store)
    found = await job.store.read(_matching, args["table"], args["match"], args.get("limit", MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        raise Rejected(f"Over {MOST_ROWS:,} rows of {args['table']} match. Narrow `match`, or set `limit`.")
    return Result(found, f"Read {counted(len(found), 'row')}.")


def _matching(tx: Tx, table: str, match: Cells, limit: int) -> list[Cells]:
    wanted = {column: keyword(value) for column, value in _by_column(tx, table, "match", match).items()}
    every = (row.cells for row in rows.scan(tx, table))
    found = (
        cells for cells in every if all(keyword(cells.get(name)) == word for name, word in wanted.items())
    )
    return list(islice(found, limit))


def _row(context: ResolveContext, table: str, key: str) -> TableRow | None:
    """The row whose key is 000417 may be stored as 417: see `Heading.coded`."""
    if row := rows.get(context.tx, table, key):
        return row
    row = rows.get(context.tx, table, re.sub(r"\D", "", key).lstrip("0") or "0")
    return row if row and row.source.get(column_name(context.config.tables[table].key)) == key else None


def _resolve_update(args: dict[str, Any], context: ResolveContext) -> Resolution:
    origin = context.signal.origin_as(TableOrigin)
    woke = (origin["table"], origin["row"]) if origin else ("", "")
    table = _table(args.get("table", woke[0]), context.config)
    row = _row(context, table, args.get("key", woke[1] if table == woke[0] else ""))
    if row is None:
        raise BadArguments({"key": f"{table} has no row with this key."})
    values = _by_column(context.tx, table, "values", args["values"])
    if column_name(context.config.tables[table].key) in values:
        raise BadArguments({"values": "A row's key cannot be changed."})
    # Frozen with the call, so that it is void if a person changes one of these cells meanwhile.
    was = {column: row.cells.get(column) for column in values}
    return Resolution(
        f"Update {row.key} in {table}",
        facts={f"Now in {column}": "(blank)" if cell is None else str(cell) for column, cell in was.items()},
        destination=[table],
        affected=[f"{table} {row.key}"],
        bound={"table": table, "row": row.key, "values": values, "was": was},
        on_trigger=(table, row.key) == woke,
    )


async def _update(job: Job) -> Result:
    bound = job.call.bound
    edits = {
        column: {"value": value, "was": bound["was"][column], "signal": job.signal.id}
        for column, value in bound["values"].items()
    }
    change = StoredChange(partial(_edit, table=bound["table"], key=bound["row"], edits=edits))
    return Result(bound["values"], f"Updated {bound['row']}.", undo=bound["was"], side_effects=[change])


async def _undo(job: Job) -> Result:
    bound = job.call.bound
    row = await job.store.read(rows.get, bound["table"], bound["row"])
    if row is None or row.cells | bound["values"] != row.cells:
        raise Rejected(f"{bound['row']} has been changed again since.")
    edits = {
        column: {"value": was, "was": bound["values"][column], "signal": None}
        for column, was in bound["was"].items()
    }
    change = StoredChange(partial(_edit, table=bound["table"], key=row.key, edits=edits))
    return Result(None, f"{row.key} is as it was.", side_effects=[change])


def _edit(tx: Tx, table: str, key: str, edits: Edits) -> None:
    row = rows.get(tx, table, key)
    if row is None:
        return
    merged = dict(row.edits or {})
    for column, edit in edits.items():
        if row.cells.get(column) == edit["was"]:  # If not, the source has just changed it, and wins.
            again = column in merged and merged[column]["signal"] == edit["signal"]
            merged[column] = edit | {"was": merged[column]["was"]} if again else edit
    rows.put_edits(tx, table, key, merged)


def tools(config: Config) -> list[Tool]:
    if not config.tables:
        return []
    names = f"The tables are: {', '.join(config.tables)}."
    return [
        Tool(
            "table.rows",
            f"List rows of a table. {names}",
            Typed(RowsArguments),
            Risk.READ,
            _resolve_rows,
            _rows,
            "files",
        ),
        Tool(
            "table.update",
            f"Set cells in one row of a table. {names}",
            Typed(UpdateArguments),
            Risk.EXECUTE_LOW_RISK,
            _resolve_update,
            _update,
            "files",
            undo=_undo,
            internal=True,
        ),
    ]
