"""Listing what a kill cancelled, and starting it again."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import typer

from bot.commands.caller import Caller, write_step
from bot.commands.reply import Listing, Refused, iso, table, when
from bot.governance import cancelled_runs, transitions, undo_retry
from bot.reports.gists import gist
from policy.runs import Run
from policy.text import counted, excerpt
from storage import reports, signals
from storage.transaction import Tx

COLUMNS = ("Run", "Cancelled", "Worker", "What")
RUNS_AT_ONCE = 100


def cancelled(
    caller: Caller, retry: Annotated[bool, typer.Option("--retry", help="Start all of it again.")] = False
) -> Listing:
    """List what a kill cancelled, newest first."""
    if retry:
        return _retry_all(caller)
    zone = caller.database.zone
    rows = [
        (str(run.id), when(run.cancelled_at or 0, zone), run.worker, what)
        for run, what in islice(_read(caller), caller.most_rows + 1)
    ]
    note = "To start one again: retry RUN. To start them all: cancelled --retry"
    return Listing(
        "" if rows else "Nothing that a kill cancelled is left to start again.",
        sections=table("", COLUMNS, rows, caller.most_rows, note),
        data=(_as_data(caller, run, what) for run, what in _read(caller)),
    )


def _retry_all(caller: Caller) -> Listing:
    if caller.approves_in == frozenset():
        raise Refused(f"Only an approver can start work again, and {caller.actor.name} is not one.")
    with caller.database.reading() as tx:
        numbers = [run.id for run in reports.cancelled_runs(tx, caller.approves_in)][::-1]
    setup = caller.setup

    def restart(tx: Tx, some: list[int]) -> list[int]:
        return [one for one in some if undo_retry.retry(tx, setup, caller.actor, str(one)).ok]

    batches = (numbers[at : at + RUNS_AT_ONCE] for at in range(0, len(numbers), RUNS_AT_ONCE))
    started = [number for batch in batches for number in write_step(caller, restart, batch)]
    left = "" if started == numbers else " For each that is still listed, retry RUN says why."
    text = f"Started {counted(len(started), 'run')} again.{left}"
    return Listing(text, ok=not left, data=[{"run": number} for number in started])


def _read(caller: Caller) -> Iterator[tuple[Run, str]]:
    with caller.database.reading() as tx:
        for run in reports.cancelled_runs(tx, caller.workspaces):
            action = transitions.current_action(tx, cancelled_runs.with_delegates(tx, run)[-1])
            signal = signals.outline(tx, run.signal_id)
            is_shown = action and action.workspace == run.workspace
            yield run, gist(action, signal) if action and is_shown else excerpt(signal.public_headline, 150)


def _as_data(caller: Caller, run: Run, what: str) -> dict[str, Any]:
    return {
        "run": run.id,
        "workspace": run.workspace,
        "worker": run.worker,
        "what": what,
        "reason": run.reason,
        "cancelled_at": iso(run.cancelled_at, caller.database.zone),
    }
