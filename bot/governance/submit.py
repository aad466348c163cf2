"""Submitting an action: the one door through which a worker asks for anything."""

from typing import Any, NamedTuple

from bot.governance import judging, proposing, receipts
from bot.governance.setup import Setup
from bot.tools.parameters import BadArguments
from policy.actions import Call, Risk, idempotency_key
from policy.proposals import DONE, THWARTED, Action, State
from policy.rules import Effect, explain
from policy.runs import REPLACED, Run
from policy.signals import Signal
from policy.text import excerpt
from storage import actions
from storage.transaction import Tx


class Request(NamedTuple):
    tool: str
    args: dict[str, Any] | None
    """None when a model sent something that is no JSON object."""
    urgent: bool = False
    fixed: bool = False
    redirectable: bool = True


def submit(
    tx: Tx, setup: Setup, run: Run, signal: Signal, request: Request, edit: Action | None = None
) -> tuple[Run, Action]:
    """Returns the run, for the caller to save, and its action: pending, approved, blocked, or already done.

    Asking again for a call whose `edit` could not run asks for the edit, as that is what a person wanted.
    Raises BadArguments, having left a receipt, or Stale.
    """
    try:
        if request.args is None:
            raise BadArguments({"": "The arguments must be a JSON object."})
        call, preview = judging.requested_call(tx, setup, run, signal, request.tool, request.args)
    except BadArguments as bad:
        text = excerpt(f"{request.tool}: {bad}", 500)
        receipts.leave(tx, "blocked", text, rules=["invalid_call"], **receipts.of_run(run))
        raise

    key = idempotency_key(signal.key, run.worker, run.responds, call)
    calls, fingerprint = run.calls or {}, call.fingerprint()
    made = calls.get(fingerprint, 0)
    if made == REPLACED and not edit and (edit := _thwarted_edit(tx, run, call)):
        return submit(tx, setup, run, signal, request._replace(args=edit.call.args, fixed=False), edit)
    verdict = judging.judge(
        tx, setup, run, call, fixed=request.fixed, replaced=made == REPLACED, repeats=made
    )
    if made != REPLACED:
        run = run._replace(calls=calls | {fingerprint: made + 1})
    # An earlier delegate may have made the call before it failed.
    may_repeat = (fingerprint in calls or run.cause.delegators) and call.risk is not Risk.READ
    if may_repeat and verdict.effect is not Effect.BLOCK and (done := _already_done(tx, run, key)):
        return run._replace(action_id=done.id), done

    action = Action(
        id=actions.new_id(),
        run_id=run.id,
        signal_id=signal.id,
        worker=run.worker,
        workspace=run.workspace,
        trigger=run.cause.badge,
        key=key,
        call=call,
        preview=preview,
        state=State.APPROVED,
        rules=verdict.rules,
        created_at=tx.now,
        urgent=request.urgent or run.cause.urgent,
        fixed=request.fixed,
        redirectable=request.redirectable,
        edited_by=edit.edited_by if edit else None,
        earlier_args=edit.earlier_args if edit else (),
    )
    kind, text = "allowed", preview.title
    if verdict.effect is Effect.BLOCK:
        action = action._replace(state=State.BLOCKED, outcome=explain(verdict.rules))
        kind, text = "blocked", f"{preview.title}. {action.outcome}"
    elif verdict.effect is Effect.HOLD:
        action, kind = proposing.as_proposal(tx, setup, run, action), "proposed"
    detail = {"args": call.args, "destination": call.destination}
    receipts.leave(tx, kind, text, detail=detail, **receipts.of_action(action))
    return run._replace(action_id=action.id), actions.add(tx, action)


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
    return versions[-1] if versions and all(version.state in THWARTED for version in versions) else None
