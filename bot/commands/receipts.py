"""Listing and exporting receipts."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import Annotated, Any

import typer

from bot.commands.caller import Caller, visible_workers
from bot.commands.parsing import TimeOption, time_of
from bot.commands.reply import Listing, TextRow, iso, table, when
from policy.budgets import MICRODOLLARS
from policy.text import excerpt
from storage import receipts as stored_receipts
from storage.receipts import Filter, StoredReceipt

COLUMNS = ("No.", "When", "Kind", "Worker", "Person", "Action", "What")
USUALLY_SHOWN = 20

Only = Annotated[str | None, typer.Option(metavar="NAME")]


def receipts(
    caller: Caller,
    limit: Annotated[
        int | None, typer.Option(min=1, max=10**12, metavar="N", help="Exports have none.")
    ] = None,
    kind: Annotated[str | None, typer.Option(metavar="KIND,...", help="Such as blocked,failed.")] = None,
    workspace: Only = None,
    worker: Only = None,
    person: Only = None,
    tool: Only = None,
    proposal: Annotated[str | None, typer.Option(metavar="ID")] = None,
    since: TimeOption = None,
    until: TimeOption = None,
) -> Listing:
    """List the record, newest first."""
    zone = caller.database.zone
    named = {"workspace": workspace, "worker": worker, "person": person, "tool": tool, "proposal": proposal}
    wanted = Filter(
        workspaces=caller.workspaces,
        workers=visible_workers(caller),
        kinds=kind.replace(",", " ").lower().split() if kind else (),
        facts={name: value for name, value in named.items() if value},
        since=None if since is None else time_of(caller, since),
        until=None if until is None else time_of(caller, until),
    )
    rows = (receipt_row(entry, zone) for entry in _read(caller, wanted, limit or USUALLY_SHOWN))
    return Listing(
        "" if any(_read(caller, wanted, 1)) else "There are no such receipts.",
        sections=table("", COLUMNS, rows, caller.most_rows, "The whole story of one action: why ID"),
        data=(as_data(entry, zone) for entry in _exported(caller, wanted, limit)),
    )


def _read(caller: Caller, wanted: Filter, limit: int | None) -> Iterator[StoredReceipt]:
    with caller.database.reading() as tx:
        yield from stored_receipts.newest(tx, wanted, limit)


def _exported(caller: Caller, wanted: Filter, limit: int | None) -> Iterator[StoredReceipt]:
    with caller.database.reading() as tx:
        total = limit or stored_receipts.count(tx, wanted)
        yield from caller.track(stored_receipts.newest(tx, wanted, limit), "Exporting", total)


def receipt_row(entry: StoredReceipt, zone: tzinfo) -> TextRow:
    receipt = entry.receipt
    who = (receipt.worker or "", receipt.person or "")
    text = excerpt(entry.text, 160)
    return str(entry.id), when(receipt.at, zone), receipt.kind, *who, receipt.proposal or "", text


def as_data(entry: StoredReceipt, zone: tzinfo) -> dict[str, Any]:
    receipt = entry.receipt
    facts = receipt._asdict()
    facts["idempotency_key"] = facts.pop("key")
    return {
        "id": entry.id,
        **facts,
        "at": iso(receipt.at, zone),
        "rules": receipt.rules.split(",") if receipt.rules else [],
        "cost": receipt.cost / MICRODOLLARS,
        "text": entry.text,
        "detail": {name: value for name, value in (entry.detail or {}).items() if name != "text"},
    }
