"""Moving an action or a run to a new state, with the receipt and the notices that the move owes."""

from typing import Any, Unpack

from bot.governance import receipts
from policy.actions import CALLED_OFF, NOT_STARTED, OPEN, STARTED, THWARTED, Action, Actor, State
from policy.attention import Route
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Run, RunState
from storage import actions, notices, runs
from storage.actions import ActionChanges
from storage.runs import RunChanges
from storage.transaction import Tx

MOST_REMARKS = 10


def move(
    tx: Tx,
    action: Action,
    state: State,
    text: str,
    *,
    kind: ReceiptKind | None = None,
    actor: Actor | None = None,
    detail: dict[str, Any] | None = None,
    **changes: Unpack[ActionChanges],
) -> Action:
    """Move an action to a new state, and leave the receipt.

    The receipt's kind is the new state's name unless `kind` gives another.
    """
    if action.wake_at and state is not action.state:
        changes.setdefault("wake_at", None)
    if actor and action.state is State.PENDING and state is not State.PENDING:
        changes |= {"decided_by": actor.name, "decided_on": actor.surface, "decided_at": tx.now}
    if action.state is State.PENDING and action.route == Route.QUEUE:  # A snooze too changes its count.
        notices.redraw(tx, notices.queue_subject(action.workspace))
    if state is not action.state:
        for twin in actions.waiting_alike(tx, action):
            notices.redraw(tx, twin)
        if not _may_have_effect(action.state, state):
            changes["likeness"] = None
    moved = actions.move(tx, action, state, **changes)
    receipts.leave(tx, kind or ReceiptKind(state), text, moved, actor=actor, detail=detail)
    if moved.route:
        notices.redraw(tx, moved.id)
    if moved.undoes and state is not action.state and (original := actions.get(tx, moved.undoes)):
        _undo_moved(tx, moved, original)
    return moved


def close(tx: Tx, action: Action, state: State, outcome: str, actor: Actor | None = None) -> Action:
    return move(tx, action, state, outcome, actor=actor, outcome=outcome)


def remark(tx: Tx, action: Action, kind: ReceiptKind, text: str, actor: Actor | None = None) -> Action:
    """Add a line to an action's card and its record, and change nothing else."""
    remarks = [*action.remarks, text][-MOST_REMARKS:]
    return move(tx, action, action.state, text, kind=kind, actor=actor, remarks=remarks)


def current_action(tx: Tx, run: Run) -> Action | None:
    return actions.get(tx, run.action_id) if run.action_id else None


def end_run(tx: Tx, run: Run, state: State, why: str, actor: Actor | None = None) -> list[Action]:
    """End a run, its delegates, and the runs that wait on it. Returns the actions closed as `state`."""
    while run.parent_id and (parent := runs.get(tx, run.parent_id)):
        run = parent
    return _end_downward(tx, run, state, why, actor)


def withdraw(tx: Tx, thread: str, why: str) -> None:
    """Withdraw the runs of a row or an item, except those whose action has started."""
    for run in runs.in_thread(tx, thread):
        if run.cancelled_at:
            runs.change(tx, run, cancelled_at=None, progress=None)
        action = current_action(tx, run) if run.state in OPEN_RUNS else None
        if action and action.state in STARTED:
            continue
        end_run(tx, run, State.WITHDRAWN, why)


def _may_have_effect(before: State, after: State) -> bool:
    """An unknown outcome that a person leaves be may still have happened."""
    is_left = before is State.UNKNOWN and after is State.IGNORED
    return is_left or after in (*OPEN, State.EXECUTED)


def _end_downward(tx: Tx, run: Run, state: State, why: str, actor: Actor | None) -> list[Action]:
    closed = []
    if (current := runs.get(tx, run.id)) and current.state in OPEN_RUNS:
        if (action := current_action(tx, current)) and action.state in NOT_STARTED:
            closed.append(close(tx, action, state, why, actor))
        # Only an Ignore speaks for the rest of a storm. Otherwise its next signal must start a run.
        group_until = current.group_until if state is State.IGNORED else None
        # A killed run keeps its place, to go on from there. An undo or an outside call is asked for anew.
        may_restart = state is State.KILLED and not (current.is_outside_call or (action and action.undoes))
        changes = RunChanges(state=RunState.ENDED, due_at=None, reason=why, group_until=group_until)
        if may_restart:
            changes["cancelled_at"] = tx.now
        elif state is not State.EXPIRED:  # The clock may turn out to have been wrong.
            changes["progress"] = None
        runs.change(tx, current, **changes)
        receipts.leave(tx, ReceiptKind.ENDED, why, current)
        tx.wake("ended")
    for child in runs.children(tx, run.id):
        closed += _end_downward(tx, child, state, why, actor)
    return closed


def _undo_moved(tx: Tx, undo: Action, original: Action) -> None:
    """An undo that came to nothing, in whatever way, can be asked for again."""
    if undo.state is State.EXECUTED:
        close(tx, original, State.UNDONE, f"Undone by {undo.decided_by}. {undo.outcome}")
    elif undo.state in (*THWARTED, *CALLED_OFF):
        original = actions.change(tx, original, undo=undo.undo)
        remark(tx, original, ReceiptKind.NOTED, f"It could not be undone. {undo.outcome}")
