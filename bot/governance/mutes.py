"""Mutes: what is ignored often enough in a row, such as replies to one sender, stops interrupting."""

from bot.config.schema import Config
from bot.governance import attention, deadlines, receipts
from policy.actions import Action, Actor
from policy.attention import IGNORES_TO_MUTE, MUTE_SECONDS, Route
from policy.clock import DAY
from policy.receipts import ReceiptKind
from policy.runs import Run
from policy.text import counted, excerpt
from storage import actions, mutes, queue, runs
from storage.mutes import Mute
from storage.transaction import Tx


def is_muted(tx: Tx, run: Run, action: Action) -> bool:
    """Whether proposals like this one are held back."""
    mute = of_action(tx, run, action)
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


def forget_ignores(tx: Tx, config: Config, run: Run, action: Action) -> None:
    """End the row of Ignores, and any mute, as someone has taken a proposal up."""
    if mute := of_action(tx, run, action):
        _end(tx, config, mute)


def of_action(tx: Tx, run: Run, action: Action) -> Mute | None:
    """The mute, or the row of Ignores, that proposals like this one have."""
    return mutes.get(tx, _mute_id(run, action)) if run.cause.subject else None


def describe(mute: Mute) -> str:
    """Say what a mute does, and how to undo it."""
    return (
        f"After {IGNORES_TO_MUTE} Ignores in a row, {mute.tool} from {mute.worker} about {mute.subject}"
        f" is muted for {MUTE_SECONDS // DAY} days. To undo that: unmute {mute.id}"
    )


def unmute(tx: Tx, config: Config, actor: Actor, mute: Mute) -> str:
    """End a mute, with a receipt, and say so."""
    text = f"Unmuted {mute.tool} about {excerpt(mute.subject, 80)}."
    if returned := _end(tx, config, mute):
        text += f" {counted(returned, 'proposal')} came back to the queue."
    receipts.leave(
        tx,
        ReceiptKind.UNMUTED,
        text,
        actor=actor,
        workspace=mute.workspace,
        worker=mute.worker,
        tool=mute.tool,
    )
    return text


def end_lapsed(tx: Tx, config: Config) -> None:
    """End the mutes whose time is over."""
    for mute in mutes.lapsed(tx):
        _end(tx, config, mute)


def _end(tx: Tx, config: Config, mute: Mute) -> int:
    """Remove a mute, and put what it held back in the queue. Returns how many proposals that is."""
    mutes.remove(tx, mute.id)
    if mute.until is None or mute.workspace not in config.workspaces:
        return 0
    muted = queue.pending(tx).on([Route.MUTED]).of_worker(mute.worker)
    held = [
        action
        for action in muted.oldest(tx, muted.total)
        if (run := runs.get(tx, action.run_id)) and _mute_id(run, action) == mute.id
    ]
    for action in held:
        due = deadlines.with_nudges(config, tx.now, action._replace(route=Route.QUEUE))
        actions.change(
            tx,
            action,
            route=due.route,
            remind_at=due.remind_at,
            escalate_at=due.escalate_at,
            wake_at=due.wake_at,
        )
    if held:
        attention.join_queue(tx, mute.workspace)
    return len(held)


def _mute_id(run: Run, action: Action) -> str:
    return mutes.id_for(action.worker, action.call.tool, run.cause.subject)
