"""One action's story, from the signal to the outcome, told from its receipts."""

from collections.abc import Iterator
from datetime import tzinfo
from itertools import islice
from typing import Annotated

import typer

from bot.commands.caller import Caller, catch_up, visible_workers
from bot.commands.receipts import as_data
from bot.commands.reply import Listing, Refused, ReplySection, TextRow, table, when
from bot.reports import story as telling
from bot.reports.cards import SURFACES
from policy.budgets import dollars
from policy.clock import moment
from policy.receipts import ReceiptKind
from policy.rules import explain
from policy.text import counted, excerpt
from storage import receipt_search, receipts, runs
from storage.receipts import Filter, StoredReceipt
from storage.transaction import Tx

MOST_OTHERS = 5
_MORE = "For the receipts, ids and rules, add --full."
_STOPPED = (ReceiptKind.PROPOSED, ReceiptKind.ASKED, ReceiptKind.BLOCKED, ReceiptKind.EDITED)
_VERDICTS = (ReceiptKind.ALLOWED, *_STOPPED)
_ENDINGS: dict[str, str] = {
    ReceiptKind.EXECUTED: "done",
    ReceiptKind.KILLED: "cancelled",
    ReceiptKind.VOID: "withdrawn",
}
_SUMMED = (ReceiptKind.METERED, ReceiptKind.GROUPED)

What = Annotated[
    list[str],
    typer.Argument(metavar="WHAT", help="An action's id, a receipt's number, an address, or subject words."),
]


def why(
    caller: Caller,
    what: What,
    full: Annotated[bool, typer.Option("--full", help="With the receipts, ids and rules.")] = False,
) -> Listing:
    """Tell who wrote, what was drafted, who changed what, and when it went."""
    phrase = " ".join(what)
    catch_up(caller, "Indexing", receipt_search.batches_behind, receipt_search.next_batch, receipt_search.add)
    with caller.database.reading() as tx:
        stories = list(islice(filter(None, _stories(tx, caller, phrase)), 1 + MOST_OTHERS))
        if not stories:
            hint = "Try an id, an address or whole words."
            raise Refused(f"Nothing in the record matches {excerpt(phrase, 60)!r}. {hint}")
        entries, *others = stories
        told = [
            row
            for step in telling.story(tx, entries)
            for row in ((moment(step.at, tx.zone), step.text), *step.quotations)
        ]
        notes = list(telling.standing(tx, entries))
    zone = caller.database.zone
    return Listing(
        sections=[
            ReplySection("", (), told, " ".join([*notes, *([] if full else [_MORE])])),
            *(_record(caller, entries) if full else ()),
            *table(
                "Others that match",
                ("When", "Worker", "What", "To see it"),
                (_other(one, zone) for one in others),
                MOST_OTHERS,
            ),
        ],
        data=[as_data(entry, zone) for entry in entries],
    )


def _record(caller: Caller, entries: list[StoredReceipt]) -> Iterator[ReplySection]:
    zone = caller.database.zone
    steps = [_step(one, zone) for one in entries if one.receipt.kind not in _SUMMED or len(entries) == 1]
    yield ReplySection("The record", (), list(_summary(entries)))
    yield from table("Receipts", ("When", "Step", "Who", "What"), steps, caller.most_rows * 2)


def _stories(tx: Tx, caller: Caller, phrase: str) -> Iterator[list[StoredReceipt]]:
    """Best match first. A story that the caller may not see is empty."""
    if phrase.isascii() and phrase.isdecimal() and len(phrase) < 18:
        numbered = Filter(caller.workspaces, visible_workers(caller), facts={"id": int(phrase)})
        for entry in list(receipts.newest(tx, numbered)):
            yield _story(tx, caller, entry.receipt.run) if entry.receipt.run else [entry]
    found = filter(
        None, (_story(tx, caller, run) for run in list(receipt_search.runs_mentioning(tx, phrase)))
    )
    # One mail wakes several workers, and the one that only sorted it is seldom the one asked about.
    yield from sorted(islice(found, 1 + MOST_OTHERS), key=lambda story: _last_turn(story) is None)


def _last_turn(story: list[StoredReceipt]) -> StoredReceipt | None:
    """The newest receipt about an action that was held or blocked."""
    stopped = {entry.receipt.proposal for entry in story if entry.receipt.kind in _STOPPED}
    return next((entry for entry in reversed(story) if entry.receipt.proposal in stopped - {None}), None)


def _story(tx: Tx, caller: Caller, run_id: int) -> list[StoredReceipt]:
    """A delegate's story starts with the runs that handed it the work."""
    lineage = [run_id]
    while (run := runs.get(tx, lineage[-1])) and run.parent_id:
        lineage.append(run.parent_id)
    told = (receipts.newest(tx, Filter(caller.workspaces, facts={"run": number})) for number in lineage)
    return sorted((entry for entries in told for entry in entries), key=lambda entry: entry.id)


def _summary(story: list[StoredReceipt]) -> Iterator[TextRow]:
    first, last = story[0].receipt, story[-1].receipt
    if last.worker:
        yield "Worker", f"{last.worker}, in {last.workspace}" + (f" (run {last.run})" if last.run else "")
    if first.trigger:
        grouped = sum(entry.receipt.kind == ReceiptKind.GROUPED for entry in story)
        yield "Woken by", first.trigger + (f", and {counted(grouped, 'later signal')}" if grouped else "")
    if cost := sum(entry.receipt.cost for entry in story):
        yield "Model cost", dollars(cost)
    yield "Receipts", f"{story[0].id} to {story[-1].id}" if len(story) > 1 else str(story[0].id)


def _step(entry: StoredReceipt, zone: tzinfo) -> TextRow:
    receipt = entry.receipt
    lines = [excerpt(entry.text, 300)]
    if receipt.kind in _VERDICTS and receipt.rules and receipt.proposal:
        rules = receipt.rules.split(",")
        reasons = explain(rules)
        lines.append(f"{receipt.proposal}: {receipt.tool}, {receipt.risk}. Rules: {', '.join(rules)}.")
        lines += [] if reasons in entry.text else [reasons]
    who = f"{receipt.person} {SURFACES.get(receipt.surface or '', '')}" if receipt.person else ""
    return when(receipt.at, zone), receipt.kind, who, "\n".join(lines)


def _other(story: list[StoredReceipt], zone: tzinfo) -> TextRow:
    first, last, turn = story[0], story[-1], _last_turn(story)
    what = excerpt(first.text, 100) + (f" ({_ending(turn)})" if turn else "")
    return when(first.receipt.at, zone), last.receipt.worker or "", what, f"why {last.id}"


def _ending(turn: StoredReceipt) -> str:
    return _ENDINGS.get(turn.receipt.kind, turn.receipt.kind)
