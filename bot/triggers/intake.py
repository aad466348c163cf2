"""The one intake: store a signal once, and start a run for each worker that it wakes."""

from collections.abc import Iterable
from functools import partial

from bot.config.templates import TemplateError, evaluate, is_true, surroundings
from bot.governance import conversations, failed_runs, judge, questions, receipts, takeover, transitions
from bot.setup import Setup
from bot.triggers import watches
from bot.triggers.watches import TriggerMatch, Watch
from bot.workers import endings
from connectors import aside
from policy.actions import State
from policy.origins import SlackOrigin
from policy.receipts import ReceiptKind
from policy.runs import OPEN_RUNS, Cause, Run, RunState, SystemCall
from policy.scopes import channel_scope
from policy.secrets import redact
from policy.signals import Signal
from policy.text import excerpt
from storage import notices, runs, signals
from storage.transaction import Tx

_NOT_OPEN = "It closes a group that is not open."


def admit(
    tx: Tx, setup: Setup, signal: Signal, matching: Iterable[Watch], system_call: SystemCall | None = None
) -> Signal | None:
    """Store a signal once, and start the runs that it calls for.

    Returns the signal as stored, or None for one seen before.

    A worker wakes once, for the first of its watches that wants the signal. The run proposes any
    `system_call` first.
    """
    stored = signals.add(tx, signal)
    if stored is None:
        return None
    woken: set[str] = set()
    passed_over: list[tuple[Watch, str | TemplateError]] = []
    for watch in matching:
        if watch.worker in woken:
            continue
        if why := watches.why_not_eligible(tx, setup, watch) or _offer(tx, setup, stored, watch, system_call):
            passed_over.append((watch, why))
        else:
            woken.add(watch.worker)
    for watch, why in passed_over:
        if watch.worker not in woken and isinstance(why, TemplateError):
            _fail(tx, setup, stored, watch, system_call, why)
            woken.add(watch.worker)
        elif watch.worker not in woken:
            skip(tx, setup, watch, f"{_headline(stored)} · {why}", stored.id)
    if not woken and not passed_over:
        receipts.leave(tx, ReceiptKind.RECEIVED, _headline(stored), signal=stored.id, trigger=stored.source)
    return stored


def bring_to_person(
    tx: Tx, setup: Setup, signal: Signal, matching: Iterable[Watch], why: str
) -> Signal | None:
    """Store a signal that no worker can take, and put it before each workspace that it would have woken.

    Returns the signal as stored, or None for one seen before.
    """
    watching = list(matching)
    eligible = [watch for watch in watching if not watches.why_not_eligible(tx, setup, watch)]
    if not eligible:
        return admit(tx, setup, signal, watching)
    stored = signals.add(tx, signal)
    if stored is None:
        return None
    for watch in {setup.policies[watch.worker].workspace: watch for watch in reversed(eligible)}.values():
        run = _add(tx, _run_for(tx, setup, stored, watch, None, None), stored)
        runs.save(tx, run, questions.ask(tx, setup, run, stored, why))
    return stored


def offer_again(tx: Tx, setup: Setup, run: Run) -> str | None:
    """Offer an untested run's signal to its trigger as that now stands, and return what came of it.

    Returns None if the trigger is gone, or still cannot judge the signal.
    """
    signal, system_call = signals.get(tx, run.signal_id), run.cause.system_call
    system_call = system_call if system_call and system_call.only else None
    refusals = []
    for watch in watches.of_worker(tx, setup, run.worker):
        if watch.badge == run.cause.badge and watch.task == run.cause.task and not watch.flaw:
            if (why := _offer(tx, setup, signal, watch, system_call)) is None:
                return "Its trigger now takes the signal."
            refusals.append(why)
    if not refusals or any(isinstance(why, TemplateError) for why in refusals):
        return None
    return f"The signal is skipped. {refusals[0]}"


def match_of(setup: Setup, watch: Watch, signal: Signal, now: float) -> TriggerMatch | TemplateError:
    """Work out a trigger's expressions for a signal. It needs no transaction."""
    trigger = watch.trigger
    names = surroundings(setup.config, now) | signal.names() if trigger.when or trigger.group_by else {}
    try:
        if trigger.when and not is_true(trigger.when, names):
            return TriggerMatch(is_wanted=False)
        group = str(evaluate(trigger.group_by, names)) if trigger.group_by else None
        return TriggerMatch(group=group, closes=bool(trigger.until and is_true(trigger.until, names)))
    except TemplateError as error:
        return error


def skip(tx: Tx, setup: Setup, watch: Watch, text: str, signal_id: int | None = None) -> None:
    """Record that something did not wake a worker, and why."""
    workspace = setup.policies[watch.worker].workspace
    receipts.leave(
        tx,
        ReceiptKind.SKIPPED,
        text,
        workspace=workspace,
        worker=watch.worker,
        trigger=watch.badge,
        signal=signal_id,
    )


def _offer(
    tx: Tx, setup: Setup, signal: Signal, watch: Watch, system_call: SystemCall | None
) -> str | TemplateError | None:
    """Start a run, or join one. Returns why not, if neither."""
    matched = watch.matched or _match_in_write(tx, setup, watch, signal)
    if isinstance(matched, TemplateError):
        return matched
    is_wanted, group, closes = matched
    if not is_wanted:
        return "The trigger's `when` is false."
    latest = runs.latest_of_group(tx, _group_key(watch, group)) if group is not None else None
    if closes:
        return _close(tx, latest, signal)
    if latest and _gathers(latest, tx.now):
        join(tx, latest, signal)
    elif group is None and conversations.is_message(signal) and not setup.config.workers[watch.worker].steps:
        return _take_over(tx, setup, signal, watch, system_call)
    else:
        _start(tx, setup, signal, watch, system_call, group)
    return None


def _match_in_write(tx: Tx, setup: Setup, watch: Watch, signal: Signal) -> TriggerMatch | TemplateError:
    trigger = watch.trigger
    if not (trigger.when or trigger.group_by):
        return TriggerMatch()
    question = ["trigger", trigger.when, trigger.group_by, trigger.until, signal.names()]
    return aside.worked_out(question, partial(match_of, setup, watch, signal, tx.now))


def _take_over(
    tx: Tx, setup: Setup, signal: Signal, watch: Watch, system_call: SystemCall | None
) -> str | None:
    """Start an agent's one live run in a conversation. Returns why not, if the one that it has goes on."""
    earlier, sender = takeover.runs_of(tx, signal.thread, watch.worker), signal.sender
    if live := takeover.live(earlier):
        current = signals.get(tx, live.signal_id)
        is_late = conversations.written_at(signal) < conversations.written_at(current)
        is_noise = signal.event.get("automated") and not current.event.get("automated")
        if is_noise or signal.source == "observe" or (is_late and not live.has_begun):
            return f"Its conversation is being worked on already, in run {live.id}."
        if is_late:  # The newest message is still the one to answer, now with this one in view.
            signal = current
    takeover.supersede(tx, earlier, sender)
    _start(tx, setup, signal, watch, system_call, None)
    return None


def _start(
    tx: Tx, setup: Setup, signal: Signal, watch: Watch, system_call: SystemCall | None, group: str | None
) -> None:
    """Add a run. One that may not begin is added as waiting, which spares the runner in a pause."""
    run = _run_for(tx, setup, signal, watch, system_call, group)
    if group is None and (wait := judge.wait_reason(tx, setup, run.cause.scopes)):
        endings.note_wait(tx, _add(tx, endings.waiting(tx, run, wait), signal), wait)
    else:
        _add(tx, run, signal)


def _run_for(
    tx: Tx, setup: Setup, signal: Signal, watch: Watch, system_call: SystemCall | None, group: str | None
) -> Run:
    trigger, workspace = watch.trigger, setup.policies[watch.worker].workspace
    if not system_call and trigger.start == "propose":
        system_call = SystemCall("run.start", {})
    said = signal.origin_as(SlackOrigin)
    channel = said["channel"] if said else None
    cause = Cause(
        kind=trigger.kind,
        badge=watch.badge,
        scopes=watches.scopes(setup, watch) + ([channel_scope(channel)] if channel else []),
        subject=group or signal.subject,
        urgent=trigger.urgent,
        preapproved=trigger.preapproved or trigger.kind == "schedule",
        answers=_may_answer(setup, signal, workspace),
        task=watch.task,
        owner=watch.owner,
        system_call=system_call,
        queued=bool(said and said.get("chatter")) or bool(watch.doubt and group is None),
        doubt=watch.doubt,
        recurs=bool(trigger.row and trigger.row.repeat),
    )
    tainted = watch.tainted or trigger.kind != "schedule"
    run = Run(0, watch.worker, workspace, signal.id, cause, RunState.READY, tx.now, tx.now, tainted)
    if group is not None:
        run = run._replace(
            due_at=tx.now + trigger.group_wait.seconds,
            group_key=_group_key(watch, group),
            group_until=tx.now + trigger.group_for.seconds,
        )
    return run


def _add(tx: Tx, run: Run, signal: Signal) -> Run:
    # No call leads on from here. Adding a run calls `tx.wake("runs")`, which `workers/runner.py` waits for.
    run = runs.add(tx, run)
    receipts.leave(tx, ReceiptKind.RECEIVED, _headline(signal), run)
    return run


def _fail(
    tx: Tx, setup: Setup, signal: Signal, watch: Watch, system_call: SystemCall | None, error: TemplateError
) -> None:
    """Keep a signal that its trigger cannot judge as a failed run, which a retry offers to it again."""
    run = _add(tx, _run_for(tx, setup, signal, watch, system_call, None), signal)
    # What was preapproved is the signals that pass the test.
    run = runs.change(tx, run, cause=run.cause._replace(preapproved=False, untested=True))
    why = (
        f"The trigger {watch.badge} could not be evaluated, so it did not fire. {error}"
        " For a field that only some events have, use `is defined` or `| default(...)`."
        " A retry tests it again, and starts the worker if that still cannot be done."
    )
    failed_runs.report(tx, failed_runs.record(tx, run, redact(why, tx.secrets)))


def _group_key(watch: Watch, group: str) -> str:
    return f"{watch.id}:{group}"


def _gathers(run: Run, now: float) -> bool:
    """One that has yet to begin goes on gathering, so that a long pause ends in one run and not many."""
    if run.group_until is None or run.state is RunState.FAILED:
        return False
    return run.group_until > now or (run.state is RunState.READY and not run.has_begun)


def _close(tx: Tx, latest: Run | None, signal: Signal) -> str | None:
    """A storm that outlasted `group_for` has several runs, and it is over for all of them."""
    if latest is None or latest.group_key is None:
        return _NOT_OPEN
    still_open = runs.open_in_group(tx, latest.group_key)
    if latest.group_until is None and not still_open:
        return _NOT_OPEN
    join(tx, runs.change(tx, latest, group_until=None), signal)
    for run in still_open:
        transitions.end_run(tx, run, State.WITHDRAWN, "What it was about is over.")
    return None


def join(tx: Tx, run: Run, signal: Signal) -> None:
    run = runs.join(tx, run, signal)
    receipts.leave(tx, ReceiptKind.GROUPED, _headline(signal), run._replace(signal_id=signal.id))
    if run.state in OPEN_RUNS and run.action_id:
        notices.redraw(tx, run.action_id)


def _may_answer(setup: Setup, signal: Signal, workspace: str) -> bool:
    asked, space = signal.answer_to, setup.config.workspaces[workspace]
    if asked is None or asked["person"] not in (*space.people, *setup.config.admins):
        return False
    said = signal.origin_as(SlackOrigin)
    return bool(said and said["dm"]) or asked["channel"] == space.review.slack


def _headline(signal: Signal) -> str:
    return excerpt(signal.public_headline, 300)
