"""Mutes: what is ignored often enough in a row, such as replies to one sender, stops interrupting."""

from bot.governance import receipts
from policy.actions import Action, Actor
from policy.attention import IGNORES_TO_MUTE, MUTE_SECONDS
from policy.clock import DAY
from policy.receipts import ReceiptKind
from policy.runs import Run
from storage import mutes
from storage.mutes import Mute
from storage.transaction import Tx


def is_muted(tx: Tx, run: Run, action: Action) -> bool:
    """Whether proposals like this one are only listed in the digest."""
    mute = mutes.get(tx, _mute_id(run, action)) if run.cause.subject else None
    return mute is not None and mute.until is not None and mute.until > tx.now


def count_ignore(tx: Tx, run: Run, action: Action) -> Mute | None:
    """Count an Ignore toward a mute, and return the mute that it starts, if it does."""
    if not run.cause.subject or is_muted(tx, run, action):
        return None
    mute_id = _mute_id(run, action)
    known = mutes.get(tx, mute_id)
    ignores = known.ignores + 1 if known and known.until is None else 1
    until = tx.now + MUTE_SECONDS if ignores >= IGNORES_TO_MUTE else None
    mute = Mute(mute_id, action.workspace, action.worker, action.call.tool, run.cause.subject, ignores, until)
    mutes.put(tx, mute)
    if until is None:
        return None
    receipts.leave(tx, ReceiptKind.MUTED, describe(mute), action)
    return mute


def forget_ignores(tx: Tx, run: Run, action: Action) -> None:
    """End the row of Ignores, and any mute, as someone has taken a proposal up."""
    if run.cause.subject:
        mutes.remove(tx, _mute_id(run, action))


def describe(mute: Mute) -> str:
    """Say what a mute does, and how to undo it."""
    return (
        f"After {IGNORES_TO_MUTE} Ignores in a row, {mute.tool} from {mute.worker} about {mute.subject}"
        f" is only listed in the digest for {MUTE_SECONDS // DAY} days. To undo that: unmute {mute.id}"
    )


def unmute(tx: Tx, actor: Actor, mute: Mute) -> None:
    """End a mute, with a receipt."""
    mutes.remove(tx, mute.id)
    text = f"Unmuted {mute.tool} about {mute.subject}."
    receipts.leave(
        tx,
        ReceiptKind.UNMUTED,
        text,
        actor=actor,
        workspace=mute.workspace,
        worker=mute.worker,
        tool=mute.tool,
    )


def _mute_id(run: Run, action: Action) -> str:
    return mutes.id_for(action.worker, action.call.tool, run.cause.subject)
