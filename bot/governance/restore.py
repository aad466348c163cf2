"""Making a restored database safe to run, where it cannot know what happened after its backup was made."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bot.governance import clock, controls, execute, receipts, transitions
from bot.governance.repeats import BLIND_UNTIL, NEXT_START, READ_AGAIN, RESTORED, was_blind_at
from policy.actions import CLEARED_TO_RUN, Action, Actor, State
from policy.calls import HARMLESS
from policy.controls import Control, Switch
from policy.receipts import ReceiptKind
from policy.scopes import EVERYTHING, workspace_scope
from policy.signals import Signal
from storage import actions, leases, marks, notices, runs, tokens
from storage import controls as switches
from storage.transaction import Tx

WHY_UNKNOWN = "Signoff was restored from a backup, in which it had not finished."


class Doubts(NamedTuple):
    unknown: int
    pending: int


def treat_as_restored(tx: Tx, actor: Actor, text: str) -> Doubts:
    """Pause everything, and put in doubt what may have happened since the copy was made.

    A backup gets this as it is made, so even one that is just copied into place opens paused.
    """
    receipts.leave(tx, ReceiptKind.RESTORED, text, actor=actor)
    controls.pause(tx, actor, EVERYTHING)
    leases.release_all(tx)
    BLIND_UNTIL.put(tx, NEXT_START)
    notices.doubt_all_owed(tx)
    # The mailbox will be read again from where the copy left it, and old replies must not decide twice.
    tokens.revoke_all(tx)
    for action in actions.in_states(tx, CLEARED_TO_RUN):
        if action.route or action.call.risk not in HARMLESS:
            execute.give_up_as_unknown(tx, action, WHY_UNKNOWN)
    pending = actions.in_states(tx, [State.PENDING])
    for action in pending:
        _warn(tx, action)
    return Doubts(len(actions.in_states(tx, [State.UNKNOWN])), len(pending))


def treat_as_latest(tx: Tx) -> Doubts:
    """Take back the doubt on what comes from now on, since nothing has happened after the copy was made."""
    BLIND_UNTIL.remove(tx)
    for action in actions.in_states(tx, [State.PENDING]):
        warnings = [warning for warning in action.preview.warnings if warning != RESTORED]
        actions.change(tx, action, preview=action.preview._replace(warnings=warnings))
    return Doubts(len(actions.in_states(tx, [State.UNKNOWN])), 0)


def treat_as_brought_back(tx: Tx, actor: Actor, text: str, run_ids: Iterable[int]) -> Doubts:
    """Pause everything, and put in doubt the runs that had been erased, since they may have gone further."""
    receipts.leave(tx, ReceiptKind.RESTORED, text, actor=actor)
    controls.pause(tx, actor, EVERYTHING)
    pending = 0
    for run in filter(None, (runs.get(tx, run_id) for run_id in run_ids)):
        runs.change(tx, run, cause=run.cause._replace(doubt=RESTORED))
        action = transitions.current_action(tx, run)
        pending += bool(action and action.state is State.PENDING)
    return Doubts(len(actions.in_states(tx, [State.UNKNOWN])), pending)


def note_start(tx: Tx, workspaces: Iterable[str]) -> None:
    """Note the first start after a restore, and the days whose spend is not known.

    Nothing tells when a backup was put in place, but the bot that it replaced has stopped by now.
    """
    if BLIND_UNTIL.get(tx) != NEXT_START:
        return
    BLIND_UNTIL.put(tx, tx.now)
    last_seen = clock.LAST_SEEN.get(tx) or marks.STARTED_AT.get(tx) or tx.now
    today = date.fromisoformat(tx.today)
    missed = min((today - datetime.fromtimestamp(last_seen, tx.zone).date()).days, today.day - 1)
    days = {str(today - timedelta(days=ago)) for ago in range(max(missed, 0) + 1)}
    for scope in map(workspace_scope, workspaces):
        lost = " ".join(sorted(days.union(switches.current(tx).unmetered_days(scope))))
        switches.put(tx, Control(Switch.UNMETERED, scope, "", tx.now, value=lost))


def doubted(tx: Tx, signal: Signal, arrived: float) -> Signal:
    """A signal that says when it arose, with a caveat if the lost database may have dealt with it."""
    if was_blind_at(tx, arrived):
        return signal._replace(caveats=[READ_AGAIN, *signal.caveats])
    return signal


def _warn(tx: Tx, action: Action) -> None:
    if RESTORED not in action.preview.warnings:
        preview = action.preview._replace(warnings=[RESTORED, *action.preview.warnings])
        transitions.move(tx, action, State.PENDING, RESTORED, kind=ReceiptKind.NOTED, preview=preview)
