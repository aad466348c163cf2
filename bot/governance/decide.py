"""A person's decision on a proposal: who may make it, and each verb. Every surface ends here."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.governance import deadlines, judge, mutes, questions, receipts, repeats, submit, transitions, trust
from bot.governance.judge import wait_reason
from bot.governance.shown import TOO_SOON, TYPED, Shown, why_unseen
from bot.setup import Setup
from bot.tools.parameters import BadArguments, no_such_argument
from bot.tools.tool import Stale
from policy.actions import Action, Actor, State, describe_state
from policy.approvals import awaited, describe, eligible, missing
from policy.calls import Call, Preview, idempotency_key
from policy.clock import HOUR, Duration
from policy.receipts import ReceiptKind
from policy.rules import Effect, explain
from policy.runs import REPLACED, Run
from policy.text import excerpt, listed
from storage import actions, notices, runs, signals
from storage.actions import ActionChanges
from storage.transaction import Tx

EXPIRED = "Nobody decided in time."

DEFAULT_SNOOZE = Duration(4 * HOUR)
LONGEST_RESPONSE = 20_000


class Decision(NamedTuple):
    ok: bool
    text: str
    """For the person who asked. It may quote untrusted text."""
    action: Action | None = None
    """As it now stands; after an edit, the revision. None for someone who may not decide on it."""
    errors: Mapping[str, str] = MappingProxyType({})
    """For a refused edit, what is wrong with each argument."""
    to_read: bool = False
    """The person must be shown the proposal as it now stands before they can go on."""
    is_bare: bool = False
    """The text adds nothing to what the card now says."""


class Decidable(NamedTuple):
    run: Run
    action: Action


def decidable(
    tx: Tx, setup: Setup, actor: Actor, action_id: str, state: State = State.PENDING
) -> Decidable | Decision:
    """The action, if it is in this state and the person's to decide. Otherwise, why not."""
    action = actions.get(tx, action_id)
    run = runs.get(tx, action.run_id) if action else None
    if action is None or run is None:
        return Decision(False, f"There is no proposal {excerpt(action_id, 40)}. It may have been cleared.")
    if why := judge.why_orphaned(setup, run):
        return _without_worker(tx, setup, actor, Decidable(run, action), why, state)

    quorums = judge.quorums_of(tx, setup, run, action)
    if actor.name not in eligible(quorums):
        who = f"Only {describe(quorums)} can" if eligible(quorums) else "Nobody is configured to"
        text = f"{who} decide this. Nothing was changed."
        receipts.leave(tx, ReceiptKind.REFUSED, text, action, actor=actor)
        return Decision(False, text)
    if action.state is State.PENDING and action.expires_at and action.expires_at <= tx.now:
        [action] = transitions.end_run(tx, run, State.EXPIRED, EXPIRED)
    if action.state is not state:
        return _too_late(action, state)
    return Decidable(run, action._replace(quorums=quorums))


def _too_late(action: Action, wanted: State) -> Decision:
    if wanted is not State.PENDING:
        return Decision(False, f"That does not apply: it was {describe_state(action)}.", action)
    if not action.decided_by:
        return Decision(False, f"This is no longer open. {action.outcome or ''}".strip(), action)
    against = {
        State.RESPONDED: "answered it" if action.is_question else "sent it back to the worker",
        State.IGNORED: "ignored it",
        State.DISMISSED: "dealt with it",
        State.SUPERSEDED: f"edited it. The new version is {action.replaced_by}",
    }
    if action.state in against and not action.attempts:
        return Decision(
            False, f"Already decided by {action.decided_by}, who {against[action.state]}.", action
        )
    since = f" {action.outcome}" if action.outcome and action.state is not State.EXECUTED else ""
    return Decision(False, f"Already decided by {action.decided_by}, who accepted it.{since}", action)


def _without_worker(
    tx: Tx, setup: Setup, actor: Actor, case: Decidable, why: str, state: State
) -> Decidable | Decision:
    """Nothing more can run, but an admin can still say how an unknown outcome turned out."""
    if case.action.state is state is State.UNKNOWN and actor.name in setup.config.admins:
        return case
    transitions.end_run(tx, case.run, State.VOID, why)
    return Decision(False, why)


def accept(
    tx: Tx, setup: Setup, actor: Actor, action_id: str, *, shown: Shown = TYPED, again: bool = False
) -> Decision:
    """Vote for a proposal that the person has seen. One that is a repeat needs `again`."""
    case = decidable(tx, setup, actor, action_id)
    if isinstance(case, Decision):
        return case
    if case.action.is_question:
        return _nothing_to_run(case.action)
    if why := why_unseen(tx, actor, case.action, shown):
        return Decision(False, why, case.action, to_read=True)
    repeat = repeats.warning(tx, *case)
    if repeat and not again:
        notices.redraw(tx, action_id)
        return _ask_about_repeat("Nothing was accepted", repeat, case.action, shown)
    return _vote(tx, setup, actor, case, again=bool(repeat))


def edit(
    tx: Tx,
    setup: Setup,
    actor: Actor,
    action_id: str,
    changes: dict[str, Any],
    *,
    shown: Shown = TYPED,
    vote: bool = True,
) -> Decision:
    """Revise some arguments; None removes one. Without `vote`, the revision waits to be confirmed."""
    case = decidable(tx, setup, actor, action_id)
    if isinstance(case, Decision):
        return case
    run, action = case
    if vote and (why := why_unseen(tx, actor, action, shown)):
        return Decision(False, why, action, to_read=True)
    try:
        call, preview = _revised_call(tx, setup, case, changes)
    except BadArguments as bad:
        return Decision(False, f"Nothing was changed. {bad}", action, bad.errors)
    except Stale as stale:
        [action] = transitions.end_run(tx, run, State.WITHDRAWN, str(stale))
        return Decision(False, f"It was withdrawn. {stale}", action)

    if call != action.call:
        verdict = judge.judge(tx, setup, run, call, fixed=False)
        if verdict.effect is Effect.BLOCK:
            why = explain(verdict.rules)
            judged = action._replace(rules=verdict.rules)
            receipts.leave(tx, ReceiptKind.BLOCKED, f"An edit was refused. {why}", judged, actor=actor)
            return Decision(False, f"Nothing was changed. {why}", action, {"": why})
        draft = action._replace(call=call, preview=preview, rules=verdict.rules)
        case = _supersede(tx, setup, actor, case, draft)
    if not vote:
        return Decision(True, "Edited. It runs once this version is accepted.", case.action)
    if actor.name not in (approvers := eligible(case.action.quorums)):
        return Decision(True, f"Edited. It now needs {listed(approvers, 'or')}.", case.action)
    if repeat := repeats.warning(tx, *case):
        lead = "Nothing was accepted" if call == action.call else "Edited, but not accepted"
        return _ask_about_repeat(lead, repeat, case.action, shown)
    return _vote(tx, setup, actor, case)


def respond(tx: Tx, setup: Setup, actor: Actor, action_id: str, words: str) -> Decision:
    case = decidable(tx, setup, actor, action_id)
    if isinstance(case, Decision):
        return case
    run, action = case
    words = words.strip()
    if not 0 < len(words) <= LONGEST_RESPONSE:
        return Decision(False, f"Say what should change, in up to {LONGEST_RESPONSE:,} characters.", action)
    if not action.redirectable:
        action = transitions.remark(tx, action, ReceiptKind.NOTED, f"{actor.name}: {words}", actor)
        if action.is_question:
            return Decision(
                True, "Noted. No worker can take this up, so it stays open until dealt with.", action
            )
        return Decision(
            True, f"Noted. {action.worker} cannot redraft this, so it stays open to edit or ignore.", action
        )
    if action.is_question:
        action = questions.answer(tx, run, action, actor, words)
        return Decision(True, f"{action.worker} has your answer, and goes on.", action)
    action = transitions.close(tx, action, State.RESPONDED, words, actor)
    mutes.forget_ignores(tx, setup.config, run, action)
    trust.responded(tx, setup, action, actor, words)
    runs.wake(tx, run.id, responds=run.responds + 1, steps=0, calls=run.calls_forgiven())
    return Decision(True, f"The worker {action.worker} has your words, and may propose again.", action)


def ignore(tx: Tx, setup: Setup, actor: Actor, action_id: str, *, shown: Shown = TYPED) -> Decision:
    case = decidable(tx, setup, actor, action_id)
    if isinstance(case, Decision):
        return case
    if shown.is_too_soon(tx.now):
        return Decision(False, TOO_SOON, case.action, to_read=True)
    if case.action.is_question:
        action = questions.dismiss(tx, case.run, actor)
        return Decision(True, f"Marked as dealt with. {action.worker} does no more about it.", action)
    [action] = transitions.end_run(tx, case.run, State.IGNORED, f"Ignored by {actor.name}.", actor)
    trust.ignored(tx, setup, action)
    if mute := mutes.count_ignore(tx, case.run, action):
        action = actions.change(tx, action, remarks=[*action.remarks, mutes.describe(mute)])
        return Decision(True, f"Ignored. {action.remarks[-1]}", action)
    return Decision(True, "Ignored. Nothing will run.", action)


def snooze(
    tx: Tx, setup: Setup, actor: Actor, action_id: str, duration: Duration = DEFAULT_SNOOZE
) -> Decision:
    case = decidable(tx, setup, actor, action_id)
    if isinstance(case, Decision):
        return case
    action, config = case.action, setup.config
    if duration.working and config.workspaces[action.workspace].working_hours is None:
        return Decision(False, "This workspace has no working hours. Give a time such as 4h or 1d.", action)
    until = config.after(action.workspace, tx.now, duration)
    if action.expires_at and until >= action.expires_at:
        return Decision(False, "It would expire before then. Snooze it for less.", action)
    text = f"Snoozed for {duration}."
    wake_at = deadlines.with_next_timer(action._replace(snoozed_until=until)).wake_at
    action = transitions.move(
        tx,
        action,
        State.PENDING,
        text,
        kind=ReceiptKind.SNOOZED,
        actor=actor,
        snoozed_until=until,
        wake_at=wake_at,
    )
    return Decision(True, text, action)


def _ask_about_repeat(lead: str, repeat: str, action: Action, shown: Shown) -> Decision:
    """Someone who typed a command has no card before them to say what it repeats."""
    typed = f"{lead}. {repeat} To run it again: accept {action.id} --again"
    chosen = f'{lead}, as this would be a repeat. To go ahead all the same, choose "Run it again".'
    return Decision(False, typed if shown.whole is None else chosen, action, to_read=True)


def _nothing_to_run(question: Action) -> Decision:
    how = "Answer it in a sentence, or mark it" if question.redirectable else "Mark it"
    return Decision(False, f"This has nothing to accept. {how} as dealt with.", question, to_read=True)


def _vote(tx: Tx, setup: Setup, actor: Actor, case: Decidable, *, again: bool = False) -> Decision:
    run, action = case
    waiting_for = awaited(action.quorums, action.votes)
    if waiting_for and actor.name not in waiting_for:
        return Decision(
            False, f"It has the approval that you can give, and needs {listed(waiting_for, 'or')}.", action
        )
    votes = list(dict.fromkeys([*action.votes, actor.name]))
    changes: ActionChanges = {"votes": votes, "quorums": action.quorums, "again": again}
    if missing(action.quorums, votes):
        text = f"Approved, and it still needs {listed(awaited(action.quorums, votes), 'or')}."
        action = transitions.move(
            tx, action, State.PENDING, text, kind=ReceiptKind.VOTED, actor=actor, **changes
        )
        return Decision(True, text, action)

    title = action.preview.title
    action = transitions.move(
        tx, action, State.APPROVED, title, kind=ReceiptKind.ACCEPTED, actor=actor, **changes
    )
    mutes.forget_ignores(tx, setup.config, run, action)
    trust.accepted(tx, setup, action)
    runs.wake(tx, run.id)
    if wait := wait_reason(tx, setup, [*run.cause.scopes, *action.call.scopes()]):
        return Decision(True, f"Accepted, but it will wait: {wait.reason}.", action)
    call = action.call
    gone = [name for name in call.capabilities if judge.is_withheld(tx, setup, name)]
    if gone or not judge.is_usable(tx, setup, setup.policies[run.worker], call.capability):
        what = listed(gone or [call.capability])
        return Decision(True, f"Accepted, but it is blocked: {what} has been taken away.", action)
    return Decision(True, "Accepted.", action, is_bare=True)


def _revised_call(tx: Tx, setup: Setup, case: Decidable, changes: dict[str, Any]) -> tuple[Call, Preview]:
    run, action = case
    if run.progress is None or action.is_question:
        raise BadArguments({"": "This proposal has nothing to edit."})
    signal, old = signals.get(tx, run.signal_id), action.call
    # An edit is a vote on all the rest too, so that must still be what the editor was shown.
    tool, current, _ = judge.resolve_call(tx, setup, run.worker, signal, old.tool, old.args, old)
    if current != old:
        raise Stale(judge.CHANGED)
    schema, values = setup.catalog.editable(tx, old)
    names = [*values, *schema.get("properties", ())]
    if slip := next((name for name in changes if changes[name] is None and name not in names), None):
        raise BadArguments({slip: no_such_argument(slip, names)})
    if tool.for_approvers:  # Removing one of these would bring back what it was before any edit.
        changes = changes | {
            name: "" for name in tool.for_approvers.in_effect(old) if changes.get(name, "") is None
        }
    args = {name: value for name, value in (old.args | changes).items() if changes.get(name, ...) is not None}
    return judge.resolve_call(tx, setup, run.worker, signal, old.tool, args, old)[1:]


def _supersede(tx: Tx, setup: Setup, actor: Actor, case: Decidable, draft: Action) -> Decidable:
    run, old = case
    revision = draft._replace(
        id=actions.new_id(),
        key=idempotency_key(signals.outline(tx, run.signal_id).key, run.worker, run.responds, draft.call),
        earlier_args=[*old.earlier_args, old.call.args],
        edited_by=actor.name,
        votes=[],
        fixed=False,
        again=False,
        shown_to=[],
    )
    revision = actions.add(tx, revision._replace(quorums=judge.quorums_of(tx, setup, run, revision)))
    transitions.move(
        tx, old, State.SUPERSEDED, f"Replaced by {revision.id}.", actor=actor, replaced_by=revision.id
    )
    detail = {"args": revision.call.args, "destination": revision.call.destination, "replaces": old.id}
    receipts.leave(tx, ReceiptKind.EDITED, revision.preview.title, revision, actor=actor, detail=detail)
    notices.move(tx, old.id, revision.id)
    submit.call_in(tx, setup, revision, set(eligible(revision.quorums)) - set(eligible(old.quorums)))
    trust.edited(tx, setup, old, revision)
    calls = (run.calls or {}) | {old.call.fingerprint(): REPLACED, revision.call.fingerprint(): 1}
    return Decidable(runs.change(tx, run, action_id=revision.id, calls=calls), revision)
