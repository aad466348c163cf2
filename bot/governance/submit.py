"""Submitting an action, which is how a worker asks for anything. One that is held becomes a proposal."""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from bot.governance import askers, attention, deadlines, judge, mutes, receipts, reminders, takeover
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from policy.actions import DONE, THWARTED, Action, State
from policy.approvals import asked
from policy.attention import Route
from policy.calls import Call, Risk, idempotency_key
from policy.receipts import ReceiptKind
from policy.rules import Effect, explain
from policy.runs import REPLACED, Run
from policy.secrets import kept_from_results, redact
from policy.signals import Signal
from policy.text import excerpt
from storage import actions, notices
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx

LONGEST_REASON = 300


class CallRequest(NamedTuple):
    tool: str
    args: dict[str, Any] | None
    """None when a model sent something that is no JSON object."""
    urgent: bool = False
    fixed: bool = False
    redirectable: bool = True
    reason: str = ""
    """The worker's own words on why. A card shows their start."""


def submit(
    tx: Tx, setup: Setup, run: Run, signal: Signal, request: CallRequest, edit: Action | None = None
) -> tuple[Run, Action]:
    """Put a run's call to the gate, and store the action.

    Returns the run, for the caller to save, and its action: pending, approved, blocked, or already done.

    Asking again for a call whose `edit` could not run asks for the edit, as that is what a person wanted.
    Raises BadArguments, having left a receipt, or Stale.
    """
    try:
        if request.args is None:
            raise BadArguments({"": "The arguments must be a JSON object."})
        call, preview = judge.requested_call(
            tx, setup, run, signal, request.tool, request.args, edit.call if edit else None
        )
    except BadArguments as bad:
        text = excerpt(f"{request.tool}: {bad}", 500)
        receipts.leave(tx, ReceiptKind.BLOCKED, text, run, rules=["invalid_call"])
        raise

    key = idempotency_key(signal.key, run.worker, run.responds, call)
    calls, fingerprint = run.calls or {}, call.fingerprint()
    made = calls.get(fingerprint, 0)
    if made == REPLACED and not edit and (edit := _thwarted_edit(tx, run, call)):
        return submit(tx, setup, run, signal, request._replace(args=edit.call.args, fixed=False), edit)
    verdict = judge.judge(tx, setup, run, call, fixed=request.fixed, replaced=made == REPLACED, repeats=made)
    if made != REPLACED:
        run = run._replace(calls=calls | {fingerprint: made + 1})
    # An earlier delegate may have made the call before it failed.
    may_repeat = (fingerprint in calls or run.cause.delegators) and call.risk is not Risk.READ
    if may_repeat and verdict.effect is not Effect.BLOCK and (done := _already_done(tx, run, key)):
        return run._replace(action_id=done.id), done

    if verdict.effect is not Effect.BLOCK and (kept := takeover.keep(tx, setup, run, signal, call)):
        return run._replace(action_id=kept.id), kept

    reason = request.reason and redact(request.reason, kept_from_results(tx.secrets, outbound=False))
    action = Action(
        id=actions.new_id(),
        run_id=run.id,
        signal_id=signal.id,
        worker=run.worker,
        workspace=run.workspace,
        trigger=run.cause.badge,
        key=key,
        call=call,
        preview=preview._replace(reason=excerpt(reason, LONGEST_REASON)),
        state=State.APPROVED,
        rules=verdict.rules,
        created_at=tx.now,
        urgent=request.urgent or run.cause.urgent,
        fixed=request.fixed,
        redirectable=request.redirectable,
        edited_by=edit.edited_by if edit else None,
        earlier_args=edit.earlier_args if edit else (),
    )
    kind, text = ReceiptKind.ALLOWED, preview.title
    if verdict.effect is Effect.BLOCK:
        action = action._replace(state=State.BLOCKED, outcome=explain(verdict.rules))
        kind, text = ReceiptKind.BLOCKED, f"{preview.title}. {action.outcome}"
    elif verdict.effect is Effect.HOLD:
        action, kind = as_proposal(tx, setup, run, action), ReceiptKind.PROPOSED
    detail = {
        "args": {} if _is_personal(tx, setup, signal, call) else call.args,
        "destination": call.destination,
    }
    receipts.leave(tx, kind, text, action, detail=detail)
    return run._replace(action_id=action.id), actions.add(tx, action)


def _is_personal(tx: Tx, setup: Setup, signal: Signal, call: Call) -> bool:
    """Whether a call's arguments are its asker's own words, and go to nobody else."""
    if signal.is_direct and call.risk is Risk.READ and not call.outbound:
        return True
    return bool(signal.answer_to and (tool := setup.catalog.find(tx, call.tool)) and tool.needs_asker)


def _already_done(tx: Tx, run: Run, key: str) -> Action | None:
    twins = actions.with_key(tx, run.signal_id, key)
    done = (twin for twin in twins if twin.state in DONE and (twin.run_id == run.id or twin.call.has_effect))
    return next(done, None)


def _thwarted_edit(tx: Tx, run: Run, call: Call) -> Action | None:
    """The last version of a call that a person edited, unless some version ran or was sent back."""
    versions = [
        action
        for action in actions.of_run(tx, run.id)
        if action.call.tool == call.tool and call.args in action.earlier_args and not action.replaced_by
    ]
    never_ran = all(version.state in (*THWARTED, State.KILLED) for version in versions)
    return versions[-1] if versions and never_ran else None


def as_proposal(tx: Tx, setup: Setup, run: Run, action: Action) -> Action:
    """The action as it must now be stored. The people who can approve it are owed their notices."""
    config, space = setup.config, setup.config.workspaces[action.workspace]
    quorums = judge.quorums_of(tx, setup, run, action)
    route = _tell(tx, setup, run, action, asked(quorums, ()))
    if not action.route:  # One that is proposed again has its notice, which is redrawn.
        askers.tell_of_proposal(tx, run, action, route)
        askers.tell_aside(tx, config, run, action)
    expires_at = None if action.is_question else config.after(action.workspace, tx.now, space.expire_after)
    held = action._replace(state=State.PENDING, route=route, quorums=quorums, expires_at=expires_at)
    return deadlines.with_nudges(config, tx.now, held)


def call_in(tx: Tx, setup: Setup, action: Action, people: Collection[str]) -> None:
    """Write to those who have only now become able to approve, once the cap allows. The card is up."""
    letters = [
        name
        for surface, name in attention.addresses(setup.config, action.workspace, people)
        if surface == "email"
    ]
    if not letters:
        return
    if place := attention.interrupt(tx, setup.config, action.workspace, urgent=action.urgent):
        for name in letters:
            notices.add(
                tx,
                Notice("email", name, action.workspace, NoticeKind.PROPOSAL, action.id, interruption=place),
            )
    else:
        reminders.hold(tx, action, letters)


def _tell(tx: Tx, setup: Setup, run: Run, action: Action, people: Collection[str]) -> Route:
    """Owe a new proposal's notices. A redraft is no interruption to the person who asked for it."""
    config, workspace = setup.config, action.workspace
    tell = partial(attention.tell, tx, config, workspace, NoticeKind.PROPOSAL, about=action.id)
    if asker := _who_responded(tx, run, action):
        tell(people=[name for name in people if name == asker])
        call_in(tx, setup, action, [name for name in people if name != asker])
        return Route.NOW
    deliver, muted = attention.deliver_of(config, run), mutes.is_muted(tx, run, action)
    route, place = attention.route(tx, config, workspace, deliver=deliver, urgent=action.urgent, muted=muted)
    if route is Route.NOW:
        tell(people=people, interruption=place)
    elif route is Route.QUEUE:
        attention.join_queue(tx, workspace)
    return route


def _who_responded(tx: Tx, run: Run, action: Action) -> str | None:
    """Whose Respond this proposal answers, if it is the run's first since one."""
    if not run.responds or action.route:
        return None
    proposals = [
        earlier for earlier in actions.of_run(tx, run.id) if earlier.route and not earlier.replaced_by
    ]
    return proposals[-1].decided_by if proposals and proposals[-1].state is State.RESPONDED else None
