"""Executing an action at most once: the claim is committed before the effect, and the result after it."""

from typing import NamedTuple

from bot.governance import (
    incidents,
    judge,
    lost_answers,
    repeats,
    side_effects,
    submit,
    transitions,
)
from bot.governance.judge import Wait, wait_reason
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.tool import Result, Stale, Tool
from connectors.errors import Rejected, Unavailable
from policy.actions import DONE, STARTED, Action, State
from policy.approvals import missing
from policy.clock import DAY
from policy.gate import Verdict
from policy.receipts import ReceiptKind
from policy.rules import Effect, explain
from policy.runs import OPEN_RUNS, Run
from policy.signals import Signal
from storage import actions, connectivity
from storage.actions import ActionChanges
from storage.incidents import Incident
from storage.transaction import Tx

PATIENCE_SECONDS = DAY
"""How long an action that a person approved waits for its connector to come back."""


class Claim(NamedTuple):
    tool: Tool
    action: Action
    is_asking_again: bool = False
    """An earlier attempt may have had the effect, so no failure of this one shows that there was none."""


def claim(tx: Tx, setup: Setup, run: Run, signal: Signal, action: Action) -> Claim | Wait | Action:
    """Claim an approved action, so that it may run once.

    The last check before an effect. Returns an Action if that is now blocked, void or pending again.
    One that is running already has lost its answer: it is claimed to ask again, or becomes unknown.

    Raises Stale.
    """
    if wait := wait_reason(tx, setup, action.call.scopes()):
        return wait
    tool = _unchanged_tool(tx, setup, signal, action)
    if action.state is State.RUNNING:
        return _claim_again(tx, setup, run, tool, action)
    if tool is None:
        return transitions.close(tx, action, State.VOID, judge.CHANGED)
    verdict = judge.judge(tx, setup, run, action.call, fixed=action.fixed)
    if verdict.effect is Effect.BLOCK:
        why = explain(verdict.rules)
        return transitions.move(tx, action, State.BLOCKED, why, outcome=why, rules=verdict.rules)
    if run.cause.delegators and _twin_has_started(tx, action):
        return transitions.close(tx, action, State.VOID, "Another run has already made this very call.")
    if _has_lapsed(tx, setup, action):
        why = "It waited so long that its approval has lapsed."
        return _propose_again(tx, setup, run, action._replace(votes=[], rules=verdict.rules), why)
    if action.route and repeats.was_overtaken(tx, run, action):
        why = "The same call was started elsewhere after this was accepted, so it has not run."
        return _propose_again(tx, setup, run, action._replace(votes=[], rules=verdict.rules), why)
    if _lacks_votes(tx, setup, run, action, verdict):
        why = "It lacks the approvals that it now needs."
        return _propose_again(tx, setup, run, action._replace(rules=verdict.rules), why)
    running = actions.move(tx, action, State.RUNNING, attempts=action.attempts + 1, started_at=tx.now)
    return Claim(tool, running)


def record(tx: Tx, setup: Setup, run: Run, claimed: Claim, outcome: Result | Exception) -> Action | None:
    """Commit how a claim turned out. A late word still settles an action that was given up as unknown."""
    action = actions.get(tx, claimed.action.id)
    if not action or action.attempts != claimed.action.attempts:
        return None
    spares_a_repeat = action.state is State.APPROVED and isinstance(outcome, Result)
    if action.state not in STARTED and not spares_a_repeat:
        return None
    if action.state is State.UNKNOWN:
        incidents.clear(tx, incidents.UNKNOWN + action.id, "The node that ran it has reported after all.")
    if claimed.is_asking_again and not isinstance(outcome, Result):
        is_final = isinstance(outcome, Stale | Rejected | BadArguments)
        return answer_lost(tx, None if is_final else claimed.tool, run, action, str(outcome))
    match outcome:
        case Result():
            return _executed(tx, setup, run, action, outcome)
        case Stale():
            transitions.end_run(tx, run, State.WITHDRAWN, str(outcome))
            return transitions.close(tx, action, State.WITHDRAWN, str(outcome))
        case Rejected() | BadArguments():
            return _failed(tx, action, str(outcome))
        case Unavailable():
            return try_again(tx, setup, run, action, str(outcome))
    if claimed.tool.repeatable:
        return try_again(tx, setup, run, action, str(outcome))
    return answer_lost(tx, claimed.tool, run, action, str(outcome))


def answer_lost(tx: Tx, tool: Tool | None, run: Run, action: Action, why: str, cause: str = "") -> Action:
    """Leave an action running, to be asked for again, if its tool allows that. Otherwise it is unknown."""
    if lost_answers.may_ask_again(tx, tool, run, action):
        return lost_answers.note(tx, action, why)
    return give_up_as_unknown(tx, action, why, cause or action.call.account or action.call.tool)


def stop_asking(tx: Tx, action: Action) -> Action:
    """Put an action whose answer was lost before a person, as it may not be asked for again."""
    return give_up_as_unknown(
        tx, action, f"{action.outcome} Signoff can no longer ask again.", action.call.tool
    )


def try_again(tx: Tx, setup: Setup, run: Run, action: Action, why: str) -> Action:
    """Put an action back for another attempt, or give it up.

    It is only for an attempt that surely had no effect.
    """
    if run.state not in OPEN_RUNS or run.worker not in setup.policies:
        return _failed(tx, action, why)
    retries = setup.config.workers[run.worker].limits.retries
    if action.attempts > retries:
        if not action.decided_at or tx.now > action.decided_at + PATIENCE_SECONDS:
            return _failed(tx, action, why)
        _report_outage(tx, action, why)
    text = f"Attempt {action.attempts} did nothing, so it will be tried again. {why}"
    return transitions.move(
        tx,
        action,
        State.APPROVED,
        text,
        kind=ReceiptKind.RETRYING,
        outcome=text,
        detail={"attempt": action.attempts},
    )


def give_up_as_unknown(tx: Tx, action: Action, why: str, cause: str = "signoff") -> Action:
    """Put an action before a person. `cause` is what hid its outcome: a service, or Signoff itself."""
    incident = Incident(
        incidents.UNKNOWN + action.id,
        f"It is not known whether this happened: {action.preview.title}. {why}",
        f"Check, then say either: arrived {action.id}, or to run it again: retry {action.id}",
        action.workspace,
        action.worker,
        action.id,
        cause=f"unknown in {action.workspace}: {cause}",
    )
    action = transitions.close(tx, action, State.UNKNOWN, why)
    incidents.report(tx, incident)
    return action


def _claim_again(tx: Tx, setup: Setup, run: Run, tool: Tool | None, action: Action) -> Claim | Action:
    """The first request may never have arrived, so this one too must pass the gate."""
    verdict = judge.judge(tx, setup, run, action.call, fixed=action.fixed)
    is_allowed = verdict.effect is not Effect.BLOCK and not _lacks_votes(tx, setup, run, action, verdict)
    if tool and is_allowed and lost_answers.may_ask_again(tx, tool, run, action):
        return Claim(tool, actions.change(tx, action, attempts=action.attempts + 1), is_asking_again=True)
    return stop_asking(tx, action)


def _lacks_votes(tx: Tx, setup: Setup, run: Run, action: Action, verdict: Verdict) -> bool:
    needs_votes = (verdict.effect is Effect.HOLD or action.route) and not action.undoes
    return bool(needs_votes and missing(judge.quorums_of(tx, setup, run, action), action.votes))


def _unchanged_tool(tx: Tx, setup: Setup, signal: Signal, action: Action) -> Tool | None:
    if action.undoes:  # The call has changed what it touched, so it would not resolve alike.
        return setup.catalog.find(tx, action.call.tool)
    try:
        tool, call, _ = judge.resolve_call(
            tx, setup, action.worker, signal, action.call.tool, action.call.args, action.call
        )
    except BadArguments:
        return None
    return tool if call == action.call else None


def _twin_has_started(tx: Tx, action: Action) -> bool:
    """A failed delegate and its delegator can both be retried, and then want the same thing."""
    twins = actions.with_key(tx, action.signal_id, action.key) if action.call.has_effect else []
    return any(twin.state in (*STARTED, *DONE) for twin in twins)


def _has_lapsed(tx: Tx, setup: Setup, action: Action) -> bool:
    """An approval lasts as long as a proposal does, so that the end of a long pause sends nothing stale."""
    if not (action.route and action.decided_at and action.expires_at and action.expires_at <= tx.now):
        return False
    lasts = setup.config.workspaces[action.workspace].expire_after
    return setup.config.after(action.workspace, action.decided_at, lasts) <= tx.now


def _propose_again(tx: Tx, setup: Setup, run: Run, action: Action, why: str) -> Action:
    proposal = submit.as_proposal(tx, setup, run, action._replace(decided_by=None, snoozed_until=None))
    changes = ActionChanges(
        decided_by=None,
        outcome=None,
        remarks=[*action.remarks, why],
        rules=action.rules,
        votes=action.votes,
        route=proposal.route,
        quorums=proposal.quorums,
        snoozed_until=None,
        remind_at=proposal.remind_at,
        escalate_at=proposal.escalate_at,
        expires_at=proposal.expires_at,
        wake_at=proposal.wake_at,
    )
    text = f"{action.preview.title}. {why}"
    return transitions.move(tx, action, State.PENDING, text, kind=ReceiptKind.PROPOSED, **changes)


def _executed(tx: Tx, setup: Setup, run: Run, action: Action, result: Result) -> Action:
    if action.attempts > 1:
        incidents.clear(tx, _outage(action), f"{action.call.tool} is getting through again.")
    action = transitions.move(
        tx,
        action,
        State.EXECUTED,
        result.outcome,
        detail={"external_ids": result.external_ids, "attempt": action.attempts, "approved_by": action.votes},
        outcome=result.outcome,
        result=result.value,
        undo=result.undo,
    )
    for side_effect in result.side_effects:
        side_effects.commit(tx, setup, run, action, side_effect)
    return action


def _failed(tx: Tx, action: Action, why: str) -> Action:
    incidents.clear(tx, _outage(action), f"{action.call.tool} was given up.")
    return transitions.close(tx, action, State.FAILED, why)


def _report_outage(tx: Tx, action: Action, why: str) -> None:
    """Unless its connector is known to be down, which is the same incident."""
    call = action.call
    watched = connectivity.of_mailbox(call.account) if call.connector == "email" else call.connector
    if not any(connectivity.is_down(tx, name) for name in (watched, connectivity.of_server(call.connector))):
        advice = "Approved actions keep trying for a day, and go out once it is back."
        incidents.report(tx, Incident(_outage(action), f"{call.tool} is not getting through. {why}", advice))


def _outage(action: Action) -> str:
    return f"outage:{action.call.connector or action.call.tool}:{action.call.account}"
