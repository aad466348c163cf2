"""Picking up runs that were let go midway: by a crash, a dead node, or a fault in Signoff itself."""

from collections.abc import Collection
from contextlib import suppress

from bot.governance import execute, lost_answers, receipts, transitions
from bot.runtime.node import Node
from bot.setup import Setup
from bot.workers import endings
from connectors.errors import Unavailable
from policy.actions import Action, State
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Run, RunState
from storage import actions, leases, runs, signals
from storage.errors import StorageDown
from storage.transaction import Tx


def take_over(tx: Tx, setup: Setup, node: str, held: Collection[int]) -> None:
    """Free each run that neither this node (`held`) nor another live one is working on."""
    if leases.lapsed_at(tx, node):  # Having been cut off itself, it cannot tell who else is alive.
        return
    others = leases.live_nodes(tx) - {node}
    # A killed run is no longer working, yet its action may have been in flight.
    ours = (action for action in actions.in_states(tx, [State.RUNNING]) if not action.call.is_own)
    suspects = {*runs.working(tx), *(action.run_id for action in ours)}
    for run_id in suspects - set(held):
        run = runs.get(tx, run_id)
        if run and run.node not in others:
            _interrupted(tx, setup, run, "Signoff stopped while it was running.")
            if run.state is RunState.WORKING:
                text = "The run was interrupted, and goes on from its last commit."
                receipts.leave(tx, ReceiptKind.INTERRUPTED, text, run, cost=run.reserved)
                runs.change(tx, run, state=RunState.READY, due_at=0, node=None, reserved=0, turn=run.turn + 1)
                tx.wake("runs")


async def confirm_claim(node: Node, claimed: Action) -> None:
    """For a node that has stalled since it claimed an action. Raises Unavailable unless it still has it."""
    with suppress(StorageDown):
        await node.beat()
        action = await node.store.read(actions.get, claimed.id)
        if action and action.state is State.RUNNING and action.attempts == claimed.attempts:
            return
    raise Unavailable("This node had stalled, so it did not start the action.")


def crashed(tx: Tx, setup: Setup, run_id: int, error: BaseException) -> None:
    run = runs.get(tx, run_id)
    if run is None:
        return
    why = f"Signoff hit a fault of its own ({type(error).__name__}); the log has the details."
    action = _interrupted(tx, setup, run, why)
    if run.state in OPEN_RUNS:
        if action and action.state is State.UNKNOWN:
            ended = endings.park(run)
        else:
            ended = endings.fail(tx, setup, run, signals.get(tx, run.signal_id), why)
        runs.save(tx, run, ended._replace(reserved=0, turn=run.turn + 1))


def _interrupted(tx: Tx, setup: Setup, run: Run, why: str) -> Action | None:
    action = transitions.current_action(tx, run)
    if action is None or action.state is not State.RUNNING:
        return action
    tool = setup.catalog.find(tx, action.call.tool)
    if tool and tool.repeatable:
        return execute.try_again(tx, setup, run, action, why)
    if run.node is None and action.outcome:  # It is between two attempts.
        may_go_on = lost_answers.may_ask_again(tx, tool, run, action)
        return action if may_go_on else execute.stop_asking(tx, action)
    return execute.answer_lost(tx, tool, run, action, why, cause="signoff")
