"""Making a copy of the database safe to run: it cannot know what happened after it was made."""

from typing import NamedTuple

from bot.governance import controls, execute, receipts, transitions
from bot.governance.repeats import BLIND_UNTIL, NEXT_START, READ_AGAIN, RESTORED, was_blind_at
from policy.actions import CLEARED_TO_RUN, Action, Actor, State
from policy.calls import HARMLESS
from policy.receipts import ReceiptKind
from policy.scopes import EVERYTHING
from policy.signals import Signal
from storage import actions, leases, notices, tokens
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


def note_start(tx: Tx) -> None:
    """Note the first start after a restore.

    Nothing tells when a backup was put in place, but the bot that it replaced has stopped by now.
    """
    if BLIND_UNTIL.get(tx) == NEXT_START:
        BLIND_UNTIL.put(tx, tx.now)


def doubted(tx: Tx, signal: Signal, arrived: float) -> Signal:
    """The signal of a message, with a caveat if the database that was lost may have dealt with it."""
    if was_blind_at(tx, arrived):
        return signal._replace(caveats=[READ_AGAIN, *signal.caveats])
    return signal


def _warn(tx: Tx, action: Action) -> None:
    if RESTORED not in action.preview.warnings:
        preview = action.preview._replace(warnings=[RESTORED, *action.preview.warnings])
        transitions.move(tx, action, State.PENDING, RESTORED, kind=ReceiptKind.NOTED, preview=preview)
