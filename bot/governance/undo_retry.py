"""What a person can do after an action: settle it, undo it, or deal with its failed run."""

from collections.abc import Callable

from bot.governance import attention, cancelled_runs, failed_runs, incidents, receipts, transitions, trust
from bot.governance.decide import Decision, decidable
from bot.setup import Setup
from policy.actions import Actor, State
from policy.hashing import fingerprint
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Run, RunState, SystemCall
from policy.text import counted
from storage import actions, runs
from storage.actions import ActionChanges
from storage.transaction import Tx


def arrived(tx: Tx, setup: Setup, actor: Actor, action_id: str) -> Decision:
    """Settle an unknown outcome: it did happen."""
    text = f"{actor.name} confirmed that it happened."
    return _settle(tx, setup, actor, action_id, State.EXECUTED, text)


def send_again(tx: Tx, setup: Setup, actor: Actor, action_id: str) -> Decision:
    """Settle an unknown outcome: it did not happen, so run it. The claim checks its approvals anew."""
    return _settle(tx, setup, actor, action_id, State.APPROVED, f"{actor.name} asked for it to run again.")


def drop(tx: Tx, setup: Setup, actor: Actor, action_id: str) -> Decision:
    """Settle an unknown outcome: leave it be, and end the run."""
    return _settle(tx, setup, actor, action_id, State.IGNORED, f"{actor.name} chose to leave it.")


def undo(tx: Tx, setup: Setup, actor: Actor, action_id: str) -> Decision:
    """Reverse an executed action.

    The undo is an action in a run of its own, so that it too is gated, claimed once and recorded.
    """
    case = decidable(tx, setup, actor, action_id, State.EXECUTED)
    if isinstance(case, Decision):
        return case
    run, action = case
    if not action.can_be_undone:
        why = "It is being undone already." if action.call.reversible else "That cannot be undone."
        return Decision(False, why, action)
    undo_id = actions.new_id()
    cause = run.cause._replace(system_call=SystemCall(only=True), answers=False)
    own_run = Run(0, run.worker, run.workspace, run.signal_id, cause, RunState.READY, tx.now, 0, tainted=True)
    own_run = runs.add(tx, own_run._replace(action_id=undo_id))
    undoing = action._replace(
        id=undo_id,
        run_id=own_run.id,
        key=fingerprint(["undo", action.key]),
        preview=action.preview._replace(title=f"Undo: {action.preview.title}"),
        state=State.APPROVED,
        created_at=tx.now,
        route=None,
        votes=[actor.name],
        undoes=action.id,
        decided_by=actor.name,
        decided_on=actor.surface,
        decided_at=tx.now,
        outcome=None,
        attempts=0,
    )
    actions.add(tx, undoing)
    trust.undone(tx, setup, action, actor)
    action = actions.change(tx, action, undo=None)
    action = transitions.remark(tx, action, ReceiptKind.UNDOING, f"{actor.name} asked to undo it.", actor)
    return Decision(True, "It will be undone.", action)


def retry(
    tx: Tx,
    setup: Setup,
    actor: Actor,
    what: str,
    offer_again: Callable[[Tx, Setup, Run], str | None] = lambda *_: None,
) -> Decision:
    """Resume a failed or cancelled run, named by its number or an action; or run an unknown action again.

    A run whose trigger could not judge its signal ends instead, if `offer_again` says what became of that.
    """
    action = actions.get(tx, what)
    if action and action.state is State.UNKNOWN:
        return send_again(tx, setup, actor, action.id)
    named = _named_run(tx, setup, actor, what)
    if named and named.superseded:
        return Decision(
            False, f"Run {named.id} cannot go on: a later message has taken its conversation over."
        )
    if named and named.cancelled_at:
        return cancelled_runs.restart(tx, setup, actor, named)
    run = _failed_run(named, "retried")
    if isinstance(run, Decision):
        return run
    is_untested = run.cause.untested and not run.has_begun
    if is_untested and (outcome := offer_again(tx, setup, run)):
        receipts.leave(tx, ReceiptKind.RETRIED, outcome, run, actor=actor)
        failed_runs.close(tx, runs.change(tx, run, state=RunState.ENDED, reason=outcome), outcome, actor)
        return Decision(True, outcome)
    resume_failed(tx, run, actor)
    if is_untested:
        return Decision(True, f"Its trigger still cannot test the signal, so run {run.id} starts untested.")
    return Decision(True, f"Run {run.id} goes on from where it failed. Nothing that it did will be repeated.")


def dismiss(tx: Tx, setup: Setup, actor: Actor, what: str) -> Decision:
    """Take a failed run, named as for `retry`, out of the status. It can still be retried."""
    run = _failed_run(_named_run(tx, setup, actor, what), "dismissed")
    if isinstance(run, Decision):
        return run
    if run.failed_at is None:
        return Decision(False, f"Run {run.id} is dismissed already.")
    text = f"{actor.name} dismissed the failure of run {run.id}."
    receipts.leave(tx, ReceiptKind.DISMISSED, text, run, actor=actor)
    failed_runs.close(tx, run, text, actor)
    return Decision(True, f"Dismissed. To have it go on after all: retry {run.id}")


def dismiss_all(tx: Tx, setup: Setup, actor: Actor, worker: str) -> Decision:
    """Take all of a worker's failed runs out of the status."""
    latest = runs.last_failure(tx, worker)
    if latest is None or not _may_settle(tx, setup, actor, latest):
        return Decision(False, "That worker has no failed run to dismiss in your workspaces.")
    dismissed = counted(runs.count_failures(tx, worker), "failed run")
    text = f"{actor.name} dismissed {dismissed} of {worker}."
    runs.dismiss_failures(tx, worker)
    receipts.leave(tx, ReceiptKind.DISMISSED, text, actor=actor, workspace=latest.workspace, worker=worker)
    failed_runs.review(tx, worker, text, actor)
    return Decision(True, f"Dismissed {dismissed}.")


def resume_failed(tx: Tx, run: Run, actor: Actor | None) -> None:
    """Let a failed run go on from where it failed.

    A retried delegate finishes its task alone: the run that waited for it has long moved on.
    """
    if run.state is not RunState.FAILED:
        return
    runs.change(
        tx,
        run,
        state=RunState.READY,
        due_at=0,
        reason=None,
        attempts=0,
        steps=0,
        calls=run.calls_forgiven(),
        parent_id=None,
    )
    receipts.leave(tx, ReceiptKind.RETRIED, "The run goes on from where it failed.", run, actor=actor)
    failed_runs.close(tx, run, f"Run {run.id} is being tried again.", actor)
    tx.wake("runs")


def _named_run(tx: Tx, setup: Setup, actor: Actor, what: str) -> Run | None:
    action = actions.get(tx, what)
    is_number = what.isdecimal() and len(what) < 18
    run = runs.get(tx, action.run_id if action else int(what)) if action or is_number else None
    return run if run and _may_settle(tx, setup, actor, run) else None


def _failed_run(run: Run | None, done_to: str) -> Run | Decision:
    if run is None:
        return Decision(False, "There is no such run in your workspaces.")
    if run.state is not RunState.FAILED:
        return Decision(False, f"Run {run.id} is {run.state}, and only a failed run can be {done_to}.")
    return run


def _may_settle(tx: Tx, setup: Setup, actor: Actor, run: Run) -> bool:
    workspace = setup.config.workspaces.get(run.workspace)
    deciders = attention.with_covers(tx, setup.config, workspace.deciders) if workspace else ()
    return actor.name in (*deciders, *setup.config.admins)


def _settle(tx: Tx, setup: Setup, actor: Actor, action_id: str, state: State, text: str) -> Decision:
    case = decidable(tx, setup, actor, action_id, State.UNKNOWN)
    if isinstance(case, Decision):
        return case
    run, action = case
    if state is State.APPROVED and run.state not in OPEN_RUNS:
        return Decision(False, f"Its run has ended, so it cannot run again. {run.reason}", action)
    kind = ReceiptKind.RESENT if state is State.APPROVED else None
    changes: ActionChanges = {"decided_at": tx.now} if state is State.APPROVED else {"result": text}
    changes["outcome"] = text
    action = transitions.move(tx, action, state, text, kind=kind, actor=actor, **changes)
    incidents.clear(tx, incidents.UNKNOWN + action.id, text, actor)
    if state is State.IGNORED:
        transitions.end_run(tx, run, state, text, actor)
    else:
        runs.wake(tx, run.id)
    return Decision(True, text, action)
