"""Noticing that the machine's clock has been set back, while Signoff ran or while it was stopped."""

from bot.config.schema import Config
from bot.governance import attention, deadlines, receipts, transitions
from policy.actions import Action, State
from policy.attention import Route
from policy.clock import MINUTE, Duration, is_ahead
from policy.receipts import ReceiptKind
from policy.runs import RunState
from policy.text import counted
from storage import actions, clock, runs
from storage.marks import SingleMark
from storage.notice_payloads import IncidentPayload
from storage.notices import NoticeKind
from storage.transaction import Tx

LAST_SEEN = SingleMark[float]("presence", "clock")


def watch(tx: Tx, config: Config) -> None:
    """Note the time. If it was later before, bring back the timers that were set then."""
    last = LAST_SEEN.get(tx)
    LAST_SEEN.put(tx, tx.now)
    if last and is_ahead(last, tx.now):
        clock.rewind(tx, last - tx.now)
        step = Duration(round((last - tx.now) / MINUTE) * MINUTE)
        receipts.leave(
            tx, ReceiptKind.CLOCK, f"The clock went back by {step}. Schedules and timers go on from now."
        )
        _undo_early_expiries(tx, config)


def _undo_early_expiries(tx: Tx, config: Config) -> None:
    early = [action for action in actions.expired_early(tx) if action.created_at <= tx.now]
    for workspace in config.workspaces:
        theirs = (action for action in early if action.workspace == workspace)
        if reopened := sum(_reopen(tx, config, action) for action in theirs):
            text = f"While the clock was ahead, {counted(reopened, 'proposal')} expired too early."
            advice = "That is undone. To see what waits: proposals"
            payload = IncidentPayload(text=text, advice=advice, proposal=None)
            attention.tell(tx, config, workspace, NoticeKind.INCIDENT, payload=payload)


def _reopen(tx: Tx, config: Config, action: Action) -> bool:
    """Have a proposal wait again, with its run and those above it. Returns whether it could.

    An outside agent has had its answer and moved on, and a run that was cleared has lost its place.
    """
    run = runs.get(tx, action.run_id)
    if run is None or run.is_outside_call or (run.progress is None and not run.cause.system_call):
        return False
    while run:
        runs.change(tx, run, state=RunState.WAITING, reason=None)
        run = runs.get(tx, run.parent_id) if run.parent_id else None
    timed = deadlines.with_nudges(config, tx.now, action)
    transitions.move(
        tx,
        action,
        State.PENDING,
        "It expired while the clock was ahead, and now waits again.",
        kind=ReceiptKind.NOTED,
        outcome=None,
        likeness=action.call.likeness(),
        remind_at=timed.remind_at,
        escalate_at=timed.escalate_at,
        wake_at=timed.wake_at,
    )
    if action.route == Route.QUEUE:
        attention.join_queue(tx, action.workspace)
    return True
