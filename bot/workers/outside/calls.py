"""The transactions of an outside agent's call. Each call is a signal, with a run that holds its action."""

from typing import Any, NamedTuple
from uuid import uuid4

from bot.governance import controls, go_ahead, judge, receipts, transitions
from bot.governance.conversations import REPLY_ARGUMENT
from bot.governance.execute import Claim
from bot.governance.judge import Wait
from bot.governance.submit import CallRequest, submit
from bot.runtime import mcp
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.tool import Result, Stale, Tool
from bot.workers.outside.refusals import NotTaken, Objection, malformed
from connectors.errors import Rejected
from policy.actions import CLEARED_TO_RUN, DONE, NOT_STARTED, OPEN, STARTED, Action, State, describe_state
from policy.clock import HOUR
from policy.hashing import fingerprint
from policy.receipts import ReceiptKind
from policy.runs import OUTSIDE, Cause, Run, RunState
from policy.scopes import worker_scope, workspace_scope
from policy.secrets import redact
from policy.signals import Signal
from policy.text import excerpt
from policy.values import by_value
from storage import actions, runs, signals
from storage.receipts import Filter, newest
from storage.transaction import Tx

BADGE = "outside agent"
JOIN_SECONDS = HOUR
"""For how long after its end a call with no key is still the answer to an identical one."""
RETRY_SECONDS = 5
LONGEST_COMPLAINT = 2_000

_ANSWERS = (*DONE, State.FAILED, State.RESPONDED, State.IGNORED)


class OutsideCall(NamedTuple):
    tool: str
    args: dict[str, Any]
    reason: str = ""
    key: str | None = None
    """The caller's name for the call. The same key is the same action."""
    joins: bool = False
    """For a caller that cannot name its calls: an identical one that is open or just over is this one."""


class Standing(NamedTuple):
    """How an action stands, for the agent that asked for it."""

    action: Action
    waits_because: str | None = None
    """What holds up one that is approved."""
    go_ahead: bool = False
    """This very answer is the one go-ahead of an own tool."""
    was_over: bool = False
    """The call that was submitted is an earlier one, which had already ended."""

    @property
    def is_settled(self) -> bool:
        """Whether there is nothing to wait for: it is over, in doubt, or the agent's own turn."""
        state = self.action.state
        if state is State.PENDING or self.waits_because:
            return False
        return self.action.call.is_own or state not in CLEARED_TO_RUN

    @property
    def awaits_claim(self) -> bool:
        return self.action.call.is_own and self.action.state is State.APPROVED

    @property
    def message(self) -> str | None:
        """A Respond's words, why it did not run, or what it waits for."""
        if self.waits_because:
            return f"It waits: {self.waits_because}."
        return None if self.action.state in (State.RUNNING, State.EXECUTED) else self.action.outcome


def add(tx: Tx, setup: Setup, worker: str, call: OutsideCall, digest: str) -> Standing | NotTaken:
    """Put a call to the gate, unless it is one that is here already. `digest` is its `digest_of`."""
    name = None
    if call.key or call.joins:
        name = f"{OUTSIDE}:{fingerprint([worker, call.key]) if call.key else digest}"
    if name and (run := runs.latest_of_group(tx, name)) and (earlier := action_of(tx, run.id)):
        if call.key and not signals.outline(tx, run.signal_id).key.startswith(f"{OUTSIDE}:{digest}:"):
            why = "key: It already names a call with another tool or other arguments. Use a new key."
            return NotTaken(Objection.CONFLICT, why, field="key")
        if call.key or _answers_a_retry(tx, earlier):
            return _standing(tx, setup, earlier)._replace(was_over=earlier.state not in OPEN)
    return _no_room(tx, setup, worker, call) or _start(tx, setup, worker, call, digest, name)


def tools_of(tx: Tx, setup: Setup, worker: str) -> list[Tool]:
    """The tools that Signoff runs for an agent, but for those that need a message to answer."""
    tools = setup.catalog.matching(tx, setup.config.workers[worker].tools)
    return [tool for tool in tools if not tool.needs_asker and tool.name not in REPLY_ARGUMENT]


def digest_of(worker: str, call: OutsideCall) -> str:
    return fingerprint([worker, call.tool, by_value(call.args)])


def look(tx: Tx, setup: Setup, worker: str, action_id: str) -> Standing | NotTaken:
    found = _find(tx, worker, action_id)
    return found if isinstance(found, NotTaken) else _standing(tx, setup, found[1])


def claim(tx: Tx, setup: Setup, worker: str, action_id: str, report_within: float) -> Standing | NotTaken:
    """Give an own tool's go-ahead if it is due. Otherwise the standing says why not."""
    if isinstance(found := _find(tx, worker, action_id), NotTaken):
        return found
    run, action = found
    if not Standing(action).awaits_claim:
        return _standing(tx, setup, action)
    match go_ahead.give(tx, setup, run, action, report_within):
        case Claim() as claimed:
            return Standing(claimed.action, go_ahead=True)
        case Wait() as wait:
            return Standing(action, wait.reason)
        case changed:
            return Standing(changed)


def add_and_claim(
    tx: Tx, setup: Setup, worker: str, call: OutsideCall, digest: str, report_within: float
) -> Standing | NotTaken:
    """Add a call. An own tool that needs nobody gets its go-ahead in the same commit."""
    added = add(tx, setup, worker, call, digest)
    if isinstance(added, Standing) and added.awaits_claim:
        return claim(tx, setup, worker, added.action.id, report_within)
    return added


def report(
    tx: Tx, setup: Setup, worker: str, action_id: str, outcome: Result | Rejected
) -> Standing | NotTaken:
    """Record how an own tool ended. Saying the same again changes nothing."""
    if isinstance(found := _find(tx, worker, action_id), NotTaken):
        return found
    run, action = found
    if action.call.is_own and action.state in STARTED:
        return Standing(go_ahead.record(tx, setup, run, action, outcome))
    if action.call.is_own and action.state is (
        State.EXECUTED if isinstance(outcome, Result) else State.FAILED
    ):
        return Standing(action)
    return too_late("Only an own tool that has its go-ahead can report a result", action)


def withdraw(tx: Tx, worker: str, action_id: str) -> Standing | NotTaken:
    if isinstance(found := _find(tx, worker, action_id), NotTaken):
        return found
    run, action = found
    if action.state in NOT_STARTED:
        [action] = transitions.end_run(tx, run, State.WITHDRAWN, f"{worker} withdrew it.")
    return Standing(action) if action.state is State.WITHDRAWN else too_late("It cannot be withdrawn", action)


def action_of(tx: Tx, run_id: int) -> Action | None:
    """The latest revision of the one action in a call's run."""
    return next((action for action in actions.of_run(tx, run_id) if not action.replaced_by), None)


def scopes_of(action: Action) -> tuple[str, ...]:
    """The scopes whose pause holds an action."""
    return (worker_scope(action.worker), workspace_scope(action.workspace), *action.call.scopes())


def too_late(what: str, action: Action) -> NotTaken:
    return NotTaken(Objection.CONFLICT, f"{what}: it was {describe_state(action)}.", action=action)


def why_full(tx: Tx, setup: Setup, worker: str) -> str | None:
    """Why an agent's new calls are refused, if it has as many open as it may."""
    most = setup.config.workers[worker].limits.open_proposals
    if actions.count_open(tx, setup.policies[worker].workspace, worker) < most:
        return None
    return f"{worker} has {most:,} calls open, its limit (`limits.open_proposals`)."


def _answers_a_retry(tx: Tx, earlier: Action) -> bool:
    """A read that is over is made afresh, and so is a call that never had an answer."""
    if earlier.state in OPEN:
        return True
    if earlier.state not in _ANSWERS or not (earlier.route or earlier.call.has_effect):
        return False
    # A pause, or an outcome in doubt, can put a call's end long after its decision.
    last = list(newest(tx, Filter(facts={"run": earlier.run_id}), 1))
    return any(tx.now < stored.receipt.at + JOIN_SECONDS for stored in last)


def _no_room(tx: Tx, setup: Setup, worker: str, call: OutsideCall) -> NotTaken | None:
    if why := why_full(tx, setup, worker):
        return NotTaken(Objection.TOO_MANY, f"{why} Wait, or withdraw one.", retry_after=RETRY_SECONDS)
    if server := mcp.unheard(tx, setup, [call.tool]):
        why = f"The MCP server {server} has not connected yet. Send this again later."
        return NotTaken(Objection.UNAVAILABLE, why, retry_after=RETRY_SECONDS)
    return None


def _start(
    tx: Tx, setup: Setup, worker: str, call: OutsideCall, digest: str, name: str | None
) -> Standing | NotTaken:
    """The runner takes the run up in this same commit, so an allowed call is claimed in it too."""
    workspace = setup.policies[worker].workspace
    scopes = [worker_scope(worker), workspace_scope(workspace)]
    wait = judge.wait_reason(tx, setup, scopes)
    key, event = f"{OUTSIDE}:{digest}:{uuid4().hex}", {"tool": call.tool}
    signal = signals.add(tx, Signal(key, OUTSIDE, f"A call from {worker}", event))
    assert signal
    # An agent that is stopped can still call, but must not interrupt anyone.
    cause = Cause(OUTSIDE, BADGE, scopes, queued=wait is not None)
    stored = runs.add(
        tx, Run(0, worker, workspace, signal.id, cause, RunState.READY, tx.now, tx.now, True, progress={})
    )
    text = f"{signal.title}. Its reason: {call.reason}" if call.reason else signal.title
    receipts.leave(tx, ReceiptKind.RECEIVED, text, stored)
    try:
        run, action = submit(tx, setup, stored, signal, CallRequest(call.tool, call.args, reason=call.reason))
    except (BadArguments, Stale) as error:
        transitions.end_run(tx, stored, State.WITHDRAWN, "The call could not be made.")
        return _complaint(tx, setup, worker, call, error)
    runs.save(tx, stored, run._replace(group_key=name))
    if wait and action.state in NOT_STARTED and controls.is_killed(tx, scopes):
        [action] = transitions.end_run(tx, run, State.KILLED, f"Nothing runs now: {wait.reason}.")
    return Standing(action, wait.reason if wait and action.state is State.APPROVED else None)


def _complaint(tx: Tx, setup: Setup, worker: str, call: OutsideCall, error: BadArguments | Stale) -> NotTaken:
    why = excerpt(redact(str(error), tx.secrets), LONGEST_COMPLAINT)
    if isinstance(error, Stale):
        return NotTaken(Objection.CONFLICT, why)
    if argument := next(filter(None, error.errors), None):
        return NotTaken(Objection.MALFORMED, why, field=f"args.{excerpt(argument, 100)}")
    return malformed("args" if setup.catalog.find(tx, call.tool, worker) else "tool", why)


def _find(tx: Tx, worker: str, action_id: str) -> tuple[Run, Action] | NotTaken:
    """Another worker's action is answered like one that does not exist."""
    action = actions.latest(tx, action_id)
    run = runs.get(tx, action.run_id) if action and action.worker == worker else None
    if action and run and run.is_outside_call:
        return run, action
    return NotTaken(Objection.NO_SUCH_ACTION, f"{worker} has no such action.")


def _standing(tx: Tx, setup: Setup, action: Action) -> Standing:
    if action.state is not State.APPROVED:
        return Standing(action)
    wait = judge.wait_reason(tx, setup, scopes_of(action))
    return Standing(action, wait.reason if wait else None)
