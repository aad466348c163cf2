"""How a run leaves a node's hands: put off, parked, finished or failed."""

from bot.governance import (
    askers,
    attention,
    breakers,
    failed_runs,
    model_outages,
    questions,
    receipts,
    takeover,
    transitions,
)
from bot.governance.judge import Wait
from bot.setup import Setup
from bot.workers.protocol import Finish, RunContext
from connectors.errors import ServerFailed, Unavailable
from policy.actions import NOT_STARTED, State
from policy.clock import DAY
from policy.receipts import ReceiptKind
from policy.runs import Outcome, Run, RunState
from policy.secrets import redact
from policy.signals import Signal
from policy.text import excerpt
from storage import actions, notices, runs
from storage.notice_payloads import AnswerPayload, NotePayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx


def put_off(tx: Tx, run: Run, wait: Wait) -> Run:
    if not wait.brief and wait.reason != run.reason:
        note_wait(tx, run, wait)
    return waiting(tx, run, wait)


def note_wait(tx: Tx, run: Run, wait: Wait) -> None:
    receipts.leave(tx, ReceiptKind.DEFERRED, f"The run waits: {wait.reason}.", run)
    askers.tell_of_stop(tx, run)


def waiting(tx: Tx, run: Run, wait: Wait) -> Run:
    # With no time of its own, it looks again daily, in case nothing releases it.
    return run._replace(
        state=RunState.READY, due_at=wait.until or tx.now + DAY, reason=wait.reason, node=None
    )


def park(run: Run) -> Run:
    return run._replace(state=RunState.WAITING, due_at=None, reason=None, node=None)


def finish(context: RunContext, last: Finish) -> Run:
    """End a run in its outcome, and see that its last words reach someone.

    One that needs a person is parked on a question, unless a member is at hand to answer in their thread.
    """
    tx, setup, run, signal = context
    answer, outcome = last.answer, last.outcome
    breakers.end_streak(tx, run.worker)
    question = takeover.keep_question(tx, run, signal, outcome, redact(answer, tx.secrets))
    if not run.cause.delegators:
        takeover.withdraw_rest(tx, run, signal)
    if question:
        return park(run)._replace(action_id=question.id, answer=answer, outcome=Outcome.NEEDS_PERSON)
    if outcome is Outcome.NEEDS_PERSON and not _is_conversation(run, signal):
        return questions.ask(tx, setup, run, signal, answer)
    if outcome is Outcome.NOTHING_TO_DO:
        # The digest lists this, and a reason can quote the message.
        why = "It called for nothing." if signal.is_direct else answer or "No step applied to it."
        text = f"{excerpt(signal.public_headline, 100)} · {why}"
        receipts.leave(tx, ReceiptKind.NOTHING_TO_DO, text, run)
    else:
        is_private = answer and signal.is_direct and _is_conversation(run, signal)
        text = "It answered in the direct message." if is_private else answer
        receipts.leave(tx, ReceiptKind.FINISHED, text or "Nothing more to do.", run)
    _hand_back(tx, run, answer or "Done.", failed=False)
    if answer and _is_conversation(run, signal):
        _answer(tx, run, signal, answer)
    elif answer and outcome is Outcome.DONE and not run.parent_id:
        _pass_on(context, last)
    ended = park(run)._replace(state=RunState.DONE, progress=None, calls=None)
    return ended._replace(answer=answer, outcome=outcome)


def fail(
    tx: Tx,
    setup: Setup,
    run: Run,
    signal: Signal,
    why: str,
    model_fault: Unavailable | ServerFailed | None = None,
) -> Run:
    why = redact(why, tx.secrets)
    action = transitions.current_action(tx, run)
    if action and action.state in NOT_STARTED:
        transitions.close(tx, action, State.VOID, why)
    run = failed_runs.record(tx, run, why)
    if to_resume := model_outages.run_failed(tx, setup.config, run, why, model_fault):
        run = to_resume
    else:
        failed_runs.report(tx, run)
        if run.worker in setup.policies:
            breakers.run_failed(tx, setup, run, signal)
    _hand_back(tx, run, f"{run.worker} failed. {why}", failed=True)
    if _is_conversation(run, signal):
        _answer(tx, run, signal, f"I could not finish this. {why}{' I will try again.' * bool(to_resume)}")
    return run


def answer_meanwhile(context: RunContext, words: str) -> None:
    """Give a member the worker's words at once, although its run goes on waiting for a proposal."""
    tx, _, run, signal = context
    if words and _is_conversation(run, signal):
        runs.change(tx, run, answer=redact(words, tx.secrets))  # For the conversation's later runs to read.
        _answer(tx, run, signal, words)


def _hand_back(tx: Tx, run: Run, answer: str, failed: bool) -> None:
    """A delegate's answer becomes the result of the call that started it."""
    parent = runs.get(tx, run.parent_id) if run.parent_id else None
    if parent and (action := transitions.current_action(tx, parent)) and action.state is State.EXECUTED:
        if failed:
            transitions.close(tx, action, State.FAILED, answer)
        else:
            actions.change(tx, action, result=answer)
        runs.wake(tx, parent.id, spent=run.spent)


def _is_conversation(run: Run, signal: Signal) -> bool:
    return bool(signal.answer_to and run.cause.answers and not run.cause.delegators)


def _answer(tx: Tx, run: Run, signal: Signal, text: str) -> None:
    """A member who wrote to the worker hears back in their thread, whatever the cap."""
    assert signal.answer_to
    payload = AnswerPayload(worker=run.worker, text=text, thread_ts=signal.answer_to["thread_ts"])
    notices.add(
        tx, Notice("slack", signal.answer_to["channel"], run.workspace, NoticeKind.ANSWER, payload=payload)
    )


def _pass_on(context: RunContext, last: Finish) -> None:
    """Put last words in the digest, and send them to a created trigger's owner.

    A note that some work is done only repeats what people have seen already.
    """
    words = last.answer
    tx, _, run, signal = context
    calls = actions.calls_done(tx, run.id)
    if run.cause.kind == "schedule" or run.cause.owner:
        receipts.leave(tx, ReceiptKind.SAID, words, run)
    elif last.is_assumed or not any(call.has_effect for call in calls):
        receipts.leave(tx, ReceiptKind.SAID, f"{excerpt(signal.public_headline, 100)} · {words}", run)
        askers.tell_of_note(tx, run)
    if run.cause.owner and not any(call.tool == "notify" for call in calls):
        _tell_owner(context, words)


def _tell_owner(context: RunContext, words: str) -> None:
    """A trigger may fire at any rate, so this is an interruption. Without room, the digest has the words."""
    tx, setup, run, signal = context
    config, owner = setup.config, run.cause.owner
    if owner not in (*config.workspaces[run.workspace].people, *config.admins):
        return
    reach = attention.own_address(config, run.workspace, owner) or attention.addresses(config, run.workspace)
    _, place = attention.route(tx, config, run.workspace, deliver=attention.deliver_of(config, run))
    note = NotePayload(
        worker=run.worker, text=words, trigger=run.cause.badge, title=signal.title, urgent=False
    )
    for surface, address in reach if place else ():
        notices.add(
            tx, Notice(surface, address, run.workspace, NoticeKind.NOTE, payload=note, interruption=place)
        )
