"""An outside agent's own tool, once approved: its go-ahead, its report, and the end of waiting for either."""

from bot.governance import execute, judge, transitions
from bot.governance.execute import Claim
from bot.governance.judge import Wait
from bot.setup import Setup
from bot.tools.own import own_tool
from bot.tools.tool import Result
from connectors.errors import Rejected
from policy.actions import Action, State
from policy.calls import HARMLESS
from policy.runs import Run
from storage import actions, runs, signals
from storage.transaction import Tx


def expect_claim(tx: Tx, setup: Setup, action: Action) -> str | None:
    """Set the timer of a call if it is approved, and return what it then waits for.

    It waits for its agent as long as a proposal does for people.
    """
    if action.state is not State.APPROVED:
        return None
    if action.wake_at is None:
        lasts = setup.config.workspaces[action.workspace].expire_after
        actions.change(tx, action, wake_at=setup.config.after(action.workspace, tx.now, lasts))
    return f"{action.worker} runs this itself, and has yet to start"


def give(tx: Tx, setup: Setup, run: Run, action: Action, report_within: float) -> Claim | Wait | Action:
    """Claim an approved call for its agent, as `execute.claim` does for the runner.

    With no time to report in, the agent has said that it will not, and the go-ahead is all that is recorded.
    """
    if why := judge.why_orphaned(setup, run):
        return transitions.end_run(tx, run, State.VOID, why)[0]
    if wait := judge.wait_reason(tx, setup, run.cause.scopes):
        return wait
    claim = execute.claim(tx, setup, run, signals.outline(tx, run.signal_id), action)
    runs.wake(tx, run.id)
    if not isinstance(claim, Claim):
        return claim
    if report_within:
        text, due = f"{run.worker} has the go-ahead.", tx.now + report_within
        return claim._replace(action=transitions.move(tx, claim.action, State.RUNNING, text, wake_at=due))
    outcome = f"{run.worker} has the go-ahead. It runs this itself, and does not report how that ends."
    return claim._replace(action=record(tx, setup, run, claim.action, Result(None, outcome)))


def record(tx: Tx, setup: Setup, run: Run, action: Action, outcome: Result | Rejected) -> Action:
    """Commit how a call that had its go-ahead turned out."""
    claim = Claim(own_tool(action.call.tool, action.call.risk), action)
    runs.wake(tx, run.id)
    return execute.record(tx, setup, run, claim, outcome) or action


def give_up(tx: Tx, run: Run, action: Action) -> None:
    """Stop waiting for an agent that has not come for its go-ahead, or has not reported."""
    silent = f"{run.worker} had the go-ahead, and has not said how it ended."
    if action.state is State.APPROVED:
        transitions.end_run(tx, run, State.WITHDRAWN, f"{run.worker} never came for the go-ahead.")
    elif action.call.risk in HARMLESS:
        transitions.close(tx, action, State.FAILED, silent)
        runs.wake(tx, run.id)
    else:
        execute.give_up_as_unknown(tx, action, silent, cause=run.worker)
