"""Carrying out the effects inside Signoff that a tool returns with its result."""

from bot.governance import askers, attention, receipts, undo_retry
from bot.setup import Setup
from bot.tools.side_effects import Delegate, Notify, PrivateNote, Retry, SideEffect, StoredChange
from policy.actions import Action
from policy.attention import Route
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Run, RunState
from policy.scopes import worker_scope, workspace_scope
from storage import runs, signals
from storage.notice_payloads import NotePayload
from storage.notices import NoticeKind
from storage.transaction import Tx


def commit(tx: Tx, setup: Setup, run: Run, action: Action, side_effect: SideEffect) -> None:
    """Carry out one side effect, in the transaction that records its action as executed."""
    match side_effect:
        case Notify(text):
            _notify(tx, setup, run, action, text)
        case PrivateNote(person, text):
            attention.tell_privately(tx, setup.config, run.workspace, person, text)
        case Delegate() if run.state in OPEN_RUNS:
            _delegate(tx, setup, run, side_effect)
        case Retry(run_id) if failed := runs.get(tx, run_id):
            undo_retry.resume_failed(tx, failed, None)
        case StoredChange(change):
            change(tx)


def _notify(tx: Tx, setup: Setup, run: Run, action: Action, text: str) -> None:
    """What may not interrupt is read in the queue, and in the digest that is built from this receipt."""
    config = setup.config
    route, place = attention.route(
        tx, config, action.workspace, deliver=attention.deliver_of(config, run), urgent=action.urgent
    )
    receipts.leave(tx, ReceiptKind.NOTICED, text, action, detail={"route": route})
    askers.tell_of_note(tx, run)
    if route is Route.NOW:
        signal = signals.outline(tx, action.signal_id)
        title = signal.public_headline if signal.is_direct else signal.title
        payload = NotePayload(
            worker=action.worker, text=text, trigger=action.trigger, title=title, urgent=action.urgent
        )
        attention.tell(tx, config, action.workspace, NoticeKind.NOTE, payload=payload, interruption=place)
    elif route is Route.QUEUE:
        attention.hold_note(tx, action.workspace, action.id)


def _delegate(tx: Tx, setup: Setup, parent: Run, side_effect: Delegate) -> None:
    """The child inherits the taint, the pauses and what has been spent of the run budget."""
    workspace = setup.policies[side_effect.worker].workspace
    cause = parent.cause._replace(
        badge=f"{parent.cause.badge}, through {parent.worker}",
        scopes=[*parent.cause.scopes, worker_scope(side_effect.worker), workspace_scope(workspace)],
        task=side_effect.task,
        delegators=[parent.worker, *parent.cause.delegators],
        system_call=None,
    )
    child = Run(
        id=0,
        worker=side_effect.worker,
        workspace=workspace,
        signal_id=parent.signal_id,
        cause=cause,
        state=RunState.READY,
        created_at=tx.now,
        due_at=0,
        tainted=parent.tainted,
        spent=parent.spent,
        parent_id=parent.id,
    )
    receipts.leave(tx, ReceiptKind.DELEGATED, side_effect.task, runs.add(tx, child))
