"""A person's decision on a proposal: who may make it, and each verb. Every surface ends here."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.governance import judge, questions, receipts, repeats, submit, transitions, trust
from bot.governance.judge import standstill
from bot.governance.shown import TOO_SOON, TYPED, Sight, why_unseen
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.tool import Stale
from policy.actions import Action, Actor, State, standing
from policy.approvals import awaited, describe, eligible, missing
from policy.calls import Call, Preview, idempotency_key
from policy.clock import HOUR, Duration
from policy.rules import Effect, explain
from policy.runs import REPLACED, Run
from policy.text import excerpt, listed
from storage import actions, notices, runs, signals
from storage.transaction import Tx

EXPIRED = "Nobody decided in time."

DEFAULT_SNOOZE = Duration(4 * HOUR)
LONGEST_RESPONSE = 20_000


class Answer(NamedTuple):
    ok: bool
    text: str
    """For the person who asked. It may quote untrusted text."""
    action: Action | None = None
    """As it now stands; after an edit, the revision. None for someone who may not decide on it."""
    errors: Mapping[str, str] = MappingProxyType({})
    """For a refused edit, what is wrong with each argument."""
    to_read: bool = False
    """The person must be shown the proposal as it now stands before they can go on."""


class Case(NamedTuple):
    run: Run
    action: Action


def take_up(
    tx: Tx, setup: Setup, actor: Actor, action_id: str, state: State = State.PENDING
) -> Case | Answer:
    """The action, if it is in this state and the person's to decide. Otherwise, why not."""
    action = actions.get(tx, action_id)
    run = runs.get(tx, action.run_id) if action else None
    if action is None or run is None:
        return Answer(False, f"There is no proposal {excerpt(action_id, 40)}. It may have been cleared.")
    if why := judge.why_orphaned(setup, run):
        return _without_worker(tx, setup, actor, Case(run, action), why, state)

    quorums = judge.quorums_for(setup, run, action, tx.now)
    if actor.name not in eligible(quorums):
        who = f"Only {describe(quorums)} can" if eligible(quorums) else "Nobody is configured to"
        text = f"{who} decide this. Nothing was changed."
        receipts.leave(tx, "refused", text, actor=actor, **receipts.of_action(action))
        return Answer(False, text)
    if action.state is State.PENDING and action.expires_at and action.expires_at <= tx.now:
        [action] = transitions.end_run(tx, run, State.EXPIRED, EXPIRED)
    if action.state is not state:
        return _too_late(action, state)
    return Case(run, action._replace(quorums=quorums))


def _too_late(action: Action, wanted: State) -> Answer:
    if wanted is not State.PENDING:
        return Answer(False, f"That does not apply: it was {standing(action)}.", action)
    decided = f"Already decided by {action.decided_by}" if action.decided_by else "No longer open"
    why = f" {action.outcome}" if action.outcome and not action.decided_by else ""
    return Answer(False, f"{decided}: it was {standing(action)}.{why}", action)


def _without_worker(tx: Tx, setup: Setup, actor: Actor, case: Case, why: str, state: State) -> Case | Answer:
    """Nothing more can run, but an admin can still say how an unknown outcome turned out."""
    if case.action.state is state is State.UNKNOWN and actor.name in setup.config.admins:
        return case
    transitions.end_run(tx, case.run, State.VOID, why)
    return Answer(False, why)


def accept(
    tx: Tx, setup: Setup, actor: Actor, action_id: str, *, sight: Sight = TYPED, again: bool = False
) -> Answer:
    """Vote for a proposal that the person has seen. One that is a repeat needs `again`."""
    case = take_up(tx, setup, actor, action_id)
    if isinstance(case, Answer):
        return case
    if case.action.is_question:
        return _nothing_to_run(case.action)
    if why := why_unseen(tx, actor, case.action, sight):
        return Answer(False, why, case.action, to_read=True)
    repeat = repeats.warning(tx, *case)
    if repeat and not again:
        notices.redraw(tx, action_id)
        return _ask_about_repeat("Nothing was accepted", repeat, case.action, sight)
    return _vote(tx, setup, actor, case, again=bool(repeat))


def edit(
    tx: Tx,
    setup: Setup,
    actor: Actor,
    action_id: str,
    changes: dict[str, Any],
    *,
    sight: Sight = TYPED,
    vote: bool = True,
) -> Answer:
    """Revise some arguments; None removes one. Without `vote`, the revision waits to be confirmed."""
    case = take_up(tx, setup, actor, action_id)
    if isinstance(case, Answer):
        return case
    run, action = case
    if vote and (why := why_unseen(tx, actor, action, sight)):
        return Answer(False, why, action, to_read=True)
    try:
        call, preview = _revised_call(tx, setup, case, changes)
    except BadArguments as bad:
        return Answer(False, f"Nothing was changed. {bad}", action, bad.errors)
    except Stale as stale:
        [action] = transitions.end_run(tx, run, State.WITHDRAWN, str(stale))
        return Answer(False, f"It was withdrawn. {stale}", action)

    if call != action.call:
        verdict = judge.judge(tx, setup, run, call, fixed=False)
        if verdict.effect is Effect.BLOCK:
            why = explain(verdict.rules)
            facts: dict[str, Any] = receipts.of_action(action) | {"rules": verdict.rules}
            receipts.leave(tx, "blocked", f"An edit was refused. {why}", actor=actor, **facts)
            return Answer(False, f"Nothing was changed. {why}", action, {"": why})
        draft = action._replace(call=call, preview=preview, rules=verdict.rules)
        case = _supersede(tx, setup, actor, case, draft)
    if not vote:
        return Answer(True, "Edited. It runs once this version is accepted.", case.action)
    if actor.name not in (approvers := eligible(case.action.quorums)):
        return Answer(True, f"Edited. It now needs {listed(approvers, 'or')}.", case.action)
    if repeat := repeats.warning(tx, *case):
        lead = "Nothing was accepted" if call == action.call else "Edited, but not accepted"
        return _ask_about_repeat(lead, repeat, case.action, sight)
    return _vote(tx, setup, actor, case)


def respond(tx: Tx, setup: Setup, actor: Actor, action_id: str, words: str) -> Answer:
    case = take_up(tx, setup, actor, action_id)
    if isinstance(case, Answer):
        return case
    run, action = case
    words = words.strip()
    if not 0 < len(words) <= LONGEST_RESPONSE:
        return Answer(False, f"Say what should change, in up to {LONGEST_RESPONSE:,} characters.", action)
    if not action.redirectable:
        action = transitions.remark(tx, action, "noted", f"{actor.name}: {words}", actor)
        if action.is_question:
            return Answer(
                True, "Noted. No worker can take this up, so it stays open until dealt with.", action
            )
        return Answer(
            True, f"Noted. {action.worker} cannot redraft this, so it stays open to edit or ignore.", action
        )
    if action.is_question:
        action = questions.answer(tx, run, action, actor, words)
        return Answer(True, f"{action.worker} has your answer, and goes on.", action)
    action = transitions.close(tx, action, State.RESPONDED, words, actor)
    trust.responded(tx, setup, run, action, actor, words)
    runs.wake(tx, run.id, responds=run.responds + 1, steps=0, calls=run.calls_forgiven())
    return Answer(True, f"{action.worker} has your words, and may propose again.", action)


def ignore(tx: Tx, setup: Setup, actor: Actor, action_id: str, *, sight: Sight = TYPED) -> Answer:
    case = take_up(tx, setup, actor, action_id)
    if isinstance(case, Answer):
        return case
    if sight.is_too_soon(tx.now):
        return Answer(False, TOO_SOON, case.action, to_read=True)
    if case.action.is_question:
        action = questions.dismiss(tx, case.run, actor)
        return Answer(True, f"Marked as dealt with. {action.worker} does no more about it.", action)
    [action] = transitions.end_run(tx, case.run, State.IGNORED, f"Ignored by {actor.name}.", actor)
    if mute := trust.ignored(tx, setup, case.run, action):
        action = actions.change(tx, action, remarks=[*action.remarks, trust.describe_mute(mute)])
        return Answer(True, f"Ignored. {action.remarks[-1]}", action)
    return Answer(True, "Ignored. Nothing will run.", action)


def snooze(tx: Tx, setup: Setup, actor: Actor, action_id: str, duration: Duration = DEFAULT_SNOOZE) -> Answer:
    case = take_up(tx, setup, actor, action_id)
    if isinstance(case, Answer):
        return case
    action, config = case.action, setup.config
    if duration.working and config.workspaces[action.workspace].working_hours is None:
        return Answer(False, "This workspace has no working hours. Give a time such as 4h or 1d.", action)
    until = config.after(action.workspace, tx.now, duration)
    if action.expires_at and until >= action.expires_at:
        return Answer(False, "It would expire before then. Snooze it for less.", action)
    text = f"Snoozed for {duration}."
    wake_at = submit.with_next_timer(action._replace(snoozed_until=until)).wake_at
    action = transitions.move(
        tx, action, State.PENDING, text, kind="snoozed", actor=actor, snoozed_until=until, wake_at=wake_at
    )
    return Answer(True, text, action)


def _ask_about_repeat(lead: str, repeat: str, action: Action, sight: Sight) -> Answer:
    """Someone who typed a command has no card before them to say what it repeats."""
    typed = f"{lead}. {repeat} To run it again: accept {action.id} --again"
    chosen = f'{lead}, as this would be a repeat. To go ahead all the same, choose "Run it again".'
    return Answer(False, typed if sight.whole is None else chosen, action, to_read=True)


def _nothing_to_run(question: Action) -> Answer:
    how = "Answer it in a sentence, or mark it" if question.redirectable else "Mark it"
    return Answer(False, f"This has nothing to accept. {how} as dealt with.", question, to_read=True)


def _vote(tx: Tx, setup: Setup, actor: Actor, case: Case, *, again: bool = False) -> Answer:
    run, action = case
    waiting_for = awaited(action.quorums, action.votes)
    if waiting_for and actor.name not in waiting_for:
        return Answer(
            False, f"It has the approval that you can give, and needs {listed(waiting_for, 'or')}.", action
        )
    votes = list(dict.fromkeys([*action.votes, actor.name]))
    changes: dict[str, Any] = {"votes": votes, "quorums": action.quorums, "again": again}
    if missing(action.quorums, votes):
        text = f"Approved, and it still needs {listed(awaited(action.quorums, votes), 'or')}."
        action = transitions.move(tx, action, State.PENDING, text, kind="voted", actor=actor, **changes)
        return Answer(True, text, action)

    title = action.preview.title
    action = transitions.move(tx, action, State.APPROVED, title, kind="accepted", actor=actor, **changes)
    trust.accepted(tx, setup, run, action)
    runs.wake(tx, run.id)
    if wait := standstill(tx, setup, [*run.cause.scopes, *action.call.scopes()]):
        return Answer(True, f"Accepted, but it will wait: {wait.reason}.", action)
    call = action.call
    gone = [name for name in call.capabilities if judge.is_withheld(tx, setup, name)]
    if gone or not judge.is_usable(tx, setup, setup.policies[run.worker], call.capability):
        what = listed(gone or [call.capability])
        return Answer(True, f"Accepted, but it is blocked: {what} has been taken away.", action)
    return Answer(True, "Accepted.", action)


def _revised_call(tx: Tx, setup: Setup, case: Case, changes: dict[str, Any]) -> tuple[Call, Preview]:
    run, action = case
    if run.progress is None or action.is_question:
        raise BadArguments({"": "This proposal has nothing to edit."})
    signal, old = signals.get(tx, run.signal_id), action.call
    # An edit is a vote on all the rest too, so that must still be what the editor was shown.
    if judge.resolve_call(tx, setup, run.worker, signal, old.tool, old.args)[1] != old:
        raise Stale(judge.CHANGED)
    args = {name: value for name, value in (old.args | changes).items() if changes.get(name, ...) is not None}
    return judge.resolve_call(tx, setup, run.worker, signal, old.tool, args)[1:]


def _supersede(tx: Tx, setup: Setup, actor: Actor, case: Case, draft: Action) -> Case:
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
    revision = actions.add(tx, revision._replace(quorums=judge.quorums_for(setup, run, revision, tx.now)))
    transitions.move(
        tx, old, State.SUPERSEDED, f"Replaced by {revision.id}.", actor=actor, replaced_by=revision.id
    )
    detail = {"args": revision.call.args, "destination": revision.call.destination, "replaces": old.id}
    receipts.leave(
        tx, "edited", revision.preview.title, actor=actor, detail=detail, **receipts.of_action(revision)
    )
    notices.move(tx, old.id, revision.id)
    submit.call_in(tx, setup, revision, set(eligible(revision.quorums)) - set(eligible(old.quorums)))
    trust.edited(tx, setup, old, revision)
    calls = (run.calls or {}) | {old.call.fingerprint(): REPLACED, revision.call.fingerprint(): 1}
    return Case(runs.change(tx, run, action_id=revision.id, calls=calls), revision)
