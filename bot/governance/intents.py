"""Committing the effects that tools have inside Signoff."""

from bot.governance import aftermath, attention, receipts
from bot.governance.setup import Setup
from bot.tools.intents import Delegate, Intent, Notify, Retry, Whisper, Write
from policy.attention import Route
from policy.proposals import Action
from policy.runs import OPEN_RUNS, Run, RunState
from storage import runs, signals
from storage.transaction import Tx


def commit(tx: Tx, setup: Setup, run: Run, action: Action, intent: Intent) -> None:
    match intent:
        case Notify(text):
            _notify(tx, setup, run, action, text)
        case Whisper(person, text):
            attention.whisper(tx, setup.config, run.workspace, person, text)
        case Delegate() if run.state in OPEN_RUNS:
            _delegate(tx, setup, run, intent)
        case Retry(run_id) if failed := runs.get(tx, run_id):
            aftermath.resume_failed(tx, failed, None)
        case Write(change):
            change(tx)


def _notify(tx: Tx, setup: Setup, run: Run, action: Action, text: str) -> None:
    """What may not interrupt is read in the queue, and in the digest that is built from this receipt."""
    config = setup.config
    route, place = attention.route(
        tx, config, action.workspace, deliver=attention.deliver_of(config, run), urgent=action.urgent
    )
    receipts.leave(tx, "noticed", text, detail={"route": route}, **receipts.of_action(action))
    if route is Route.NOW:
        payload = {
            "worker": action.worker,
            "text": text,
            "trigger": action.trigger,
            "title": signals.outline(tx, action.signal_id).title,
            "urgent": action.urgent,
        }
        attention.tell(tx, config, action.workspace, "note", payload=payload, interruption=place)
    elif route is Route.QUEUE:
        attention.hold_note(tx, action.workspace, action.id)


def _delegate(tx: Tx, setup: Setup, parent: Run, intent: Delegate) -> None:
    """The child inherits the taint, the pauses and what has been spent of the run budget."""
    workspace = setup.policies[intent.worker].workspace
    cause = parent.cause._replace(
        badge=f"{parent.cause.badge}, through {parent.worker}",
        scopes=[*parent.cause.scopes, f"worker:{intent.worker}", f"workspace:{workspace}"],
        task=intent.task,
        delegators=[parent.worker, *parent.cause.delegators],
        errand=None,
    )
    child = Run(
        id=0,
        worker=intent.worker,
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
    receipts.leave(tx, "delegated", intent.task, **receipts.of_run(runs.add(tx, child)))
