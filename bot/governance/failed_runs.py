"""Failed runs: each stays on show until it is retried or dismissed, under one incident for its worker."""

from bot.governance import incidents, receipts
from policy.actions import Actor
from policy.receipts import ReceiptKind
from policy.runs import Run, RunState
from policy.scopes import worker_scope
from storage import incidents as stored_incidents
from storage import runs
from storage.incidents import Incident
from storage.transaction import Tx


def record(tx: Tx, run: Run, why: str) -> Run:
    """Store a run as failed, and as waiting for someone to deal with that."""
    receipts.leave(tx, ReceiptKind.FAILED, why, run)
    return runs.change(
        tx, run, state=RunState.FAILED, failed_at=tx.now, reason=why, due_at=None, node=None, action_id=None
    )


def report(tx: Tx, run: Run) -> None:
    """Open or update the incident of a failed run's worker.

    It is announced each time, so that an old failure that nobody dismissed does not hide a new one.
    Within a day, that only updates the notice that people have.
    """
    incident = incidents.report(tx, _incident(tx, run))
    if incident.announce_at is None:
        stored_incidents.change(tx, incident, announce_at=tx.now)


def close(tx: Tx, run: Run, ending: str, actor: Actor | None) -> None:
    """Record that a run's failure has been dealt with, and with it those of its delegates."""
    if run.failed_at is not None:
        runs.change(tx, run, failed_at=None)
        review(tx, run.worker, ending, actor)
    for delegate in runs.children(tx, run.id):
        close(tx, delegate, ending, actor)


def review(tx: Tx, worker: str, ending: str, actor: Actor | None = None) -> None:
    """Bring a worker's incident up to date after failures were dealt with. With none left, it ends."""
    if stored_incidents.get(tx, _key(worker)) is None:
        return
    if latest := runs.last_failure(tx, worker):
        incidents.report(tx, _incident(tx, latest))
    else:
        incidents.clear(tx, _key(worker), ending, actor)


def review_all(tx: Tx, ending: str) -> None:
    """Review every worker's incident, after runs were deleted."""
    for incident in stored_incidents.all_open(tx):
        if incident.worker and incident.key == _key(incident.worker):
            review(tx, incident.worker, ending)


def _incident(tx: Tx, latest: Run) -> Incident:
    worker, total = latest.worker, runs.count_failures(tx, latest.worker)
    reason = latest.reason or ""
    if reason[-1:].isalnum() or reason.endswith(")"):  # A validator's words have no full stop.
        reason += "."
    text = f"A run of {worker} failed. {reason}"
    leave = f"To leave it: dismiss {latest.id}."
    if total > 1:
        text = f"{total:,} runs of {worker} failed. The last: {reason}"
        leave = f"`status` lists each. To leave them all: dismiss {worker_scope(worker)}."
    advice = f"{leave} To go on once the cause is fixed: retry {latest.id}"
    return Incident(_key(worker), text, advice, latest.workspace, worker, capped=True)


def _key(worker: str) -> str:
    return f"{incidents.FAILING}worker:{worker}"
