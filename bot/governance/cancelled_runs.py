"""Starting again what a kill cancelled. A run goes on from where it stopped, so no effect is repeated."""

from bot.governance import receipts, takeover, transitions
from bot.governance.decide import Decision
from bot.governance.judge import wait_reason
from bot.setup import Setup
from policy.actions import Actor, State
from policy.receipts import ReceiptKind
from policy.runs import Run, RunState
from storage import runs
from storage.transaction import Tx


def restart(tx: Tx, setup: Setup, actor: Actor, run: Run) -> Decision:
    """Let a cancelled run go on, with the runs that were cancelled along with it.

    What it had proposed is proposed anew, as an approval does not outlive a kill.
    """
    while run.parent_id and (parent := runs.get(tx, run.parent_id)):
        run = parent
    if run.superseded:
        return Decision(False, f"Run {run.id} cannot start again. {takeover.TAKEN_OVER}")
    family = with_delegates(tx, run)
    actions = [transitions.current_action(tx, each) for each in family]
    if any(action and action.state is State.RUNNING for action in actions):
        return Decision(False, f"An action of run {run.id} is still under way. Try again once it has ended.")
    for each, action in zip(family, actions, strict=True):
        runs.change(
            tx,
            each,
            state=RunState.READY,
            due_at=tx.now,
            reason=None,
            node=None,
            reserved=0,
            calls=each.calls_forgiven(),
            action_id=None if action and action.state is State.KILLED else each.action_id,
            cancelled_at=None,
        )
        receipts.leave(tx, ReceiptKind.RETRIED, "The run goes on from where it stopped.", each, actor=actor)
    tx.wake("runs")
    wait = wait_reason(tx, setup, run.cause.scopes)
    waits = f" For now it waits: {wait.reason}." if wait else ""
    return Decision(
        True, f"Run {run.id} goes on from where it stopped, and repeats nothing that it did.{waits}"
    )


def with_delegates(tx: Tx, run: Run) -> list[Run]:
    """A cancelled run, and then the delegates that were cancelled with it."""
    cancelled = (child for child in runs.children(tx, run.id) if child.cancelled_at)
    return [run, *(each for child in cancelled for each in with_delegates(tx, child))]
