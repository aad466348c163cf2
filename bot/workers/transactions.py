"""The runner's transactions: claim what is due, and take in files, a plan, an answer or a result."""

import time
from functools import partial

import orjson

from bot.governance import budgets, execute, model_outages
from bot.governance.judge import Wait
from bot.tools.tool import Result
from bot.workers import attachments, concurrency, endings
from bot.workers.advance import ModelCall, ToolRun, Work, Workers, advance
from bot.workers.attachments import FileOpening, Opened
from bot.workers.model_calls import bill
from bot.workers.planning import Plan, Planning, way_of
from bot.workers.protocol import RunContext, RunFailed, UnusableAnswer
from connectors import aside
from connectors.backoff import backoff
from connectors.errors import Rejected, ServerFailed, Unavailable
from connectors.prompts import ModelAnswer
from policy.actions import CLEARED_TO_RUN, State
from policy.runs import Run, RunState
from policy.signals import Signal
from policy.values import DEEPEST_JSON, is_shallow
from storage import runs, signals
from storage.errors import is_outage
from storage.transaction import Tx

CLAIMS_AT_ONCE = 32
CLAIMING_SECONDS = 0.05
"""A run over a large event is slow to claim, so after this long other writes have their turn."""
LONGEST_EVENT_HELD = 100_000
"""Bytes of JSON. A longer event is read again at each turn, or the runs under way could fill memory."""
MOST_ANSWER_BYTES = 1_000_000


class Poisoned(Exception):
    """One run made the claiming transaction raise. It is failed alone, so that the others go on."""

    def __init__(self, run_id: int) -> None:
        self.run_id = run_id


def claim_due(tx: Tx, workers: Workers, room: int) -> list[Work]:
    if (most := workers.setup.admin.max_concurrent_runs) is not None:
        room = min(room, most - len(runs.working(tx)))
    due = runs.due(tx, min(room, CLAIMS_AT_ONCE)) if room > 0 else []
    claimed: list[Work | None] = []
    deadline = time.monotonic() + CLAIMING_SECONDS
    for run in due:
        if claimed and time.monotonic() > deadline:
            tx.wake("runs")
            break
        try:
            claimed.append(_claim(tx, workers, run))
            tx.flush()  # So that an error is laid to the run that caused it.
        except Exception as error:
            if is_outage(error):
                raise
            raise Poisoned(run.id) from error
    work = [each for each in claimed if each]
    if len(due) == CLAIMS_AT_ONCE or (len(due) == room and len(work) < room and due):
        tx.wake("runs")
    return work


def opened(tx: Tx, workers: Workers, opening: FileOpening, outcome: Opened | Exception) -> Work | None:
    """Files that cannot be fetched are tried for again, and then the run goes on without them."""
    concurrency.leave(tx, opening.run.bottleneck)
    stored = runs.at_turn(tx, opening.run)
    if stored is None or stored.state is not RunState.WORKING:
        return None
    run = stored._replace(turn=stored.turn + 1, bottleneck=None)
    if isinstance(outcome, Exception):
        if run.attempts < workers.setup.config.workers[run.worker].limits.retries:
            wait = Wait(str(outcome).rstrip("."), tx.now + backoff(run.attempts + 1, outcome))
            runs.save(tx, stored, endings.put_off(tx, run._replace(attempts=run.attempts + 1), wait))
            return None
        outcome = attachments.given_up(opening, outcome)
    attachments.keep(tx, outcome)
    run, signal = run._replace(attempts=0), signals.get(tx, run.signal_id)
    return _without_long_event(advance(tx, workers, stored, run, signal))


def planned(tx: Tx, workers: Workers, work: Planning, plan: Plan | None) -> Work | None:
    stored = runs.at_turn(tx, work.run)
    if stored is None or stored.state is not RunState.WORKING:
        return None
    run = stored._replace(turn=stored.turn + 1)
    return _without_long_event(advance(tx, workers, stored, run, _whole(tx, work.signal), plan=plan))


def answered(tx: Tx, workers: Workers, question: ModelCall, outcome: ModelAnswer | Exception) -> Work | None:
    setup = workers.setup
    stored = runs.at_turn(tx, question.run)
    if stored is None:
        return None
    billed = bill(question.reservation, outcome)
    if question.trimmed:
        billed = billed._replace(text=f"{billed.text} Its prompt was trimmed to fit the budget.")
    budgets.settle(tx, setup, question.reservation, billed, stored)
    if stored.state is not RunState.WORKING:
        return None
    run = stored._replace(
        turn=stored.turn + 1, spent=stored.spent - stored.reserved + billed.cost, reserved=0
    )
    signal = _whole(tx, question.signal)
    context = RunContext(tx, setup, run, signal)
    try:
        if isinstance(outcome, Exception):
            raise UnusableAnswer(str(outcome))
        _check_storable(outcome)
        progress = way_of(context).hear(context, run.progress or {}, outcome)
    except (UnusableAnswer, RunFailed) as error:
        if run.attempts >= _retries(context, outcome):
            run = endings.fail(
                tx,
                setup,
                run,
                signal,
                str(error),
                outcome if isinstance(outcome, Unavailable | ServerFailed) else None,
            )
            if isinstance(outcome, ServerFailed) and billed.cost:
                model_outages.count_charge(tx, setup.config, run.worker)
        else:
            again_at = tx.now + backoff(run.attempts + 1, outcome)
            wait = Wait(str(error).rstrip("."), again_at)
            run = endings.put_off(tx, run._replace(attempts=run.attempts + 1), wait)
        runs.save(tx, stored, run)
        return None
    run = run._replace(progress=progress, steps=run.steps + 1, attempts=0)
    return _without_long_event(advance(tx, workers, stored, run, signal))


def executed(tx: Tx, workers: Workers, effect: ToolRun, outcome: Result | Exception) -> Work | None:
    concurrency.leave(tx, effect.run.bottleneck)
    held = runs.at_turn(tx, effect.run)
    stored = held or runs.get(tx, effect.run.id)
    action = execute.record(tx, workers.setup, stored, effect.claim, outcome) if stored else None
    if stored is None or action is None or action.state is State.WITHDRAWN:
        return None
    if held is None or held.state is not RunState.WORKING:
        runs.wake(tx, stored.id)
        return None
    run = stored._replace(turn=stored.turn + 1, bottleneck=None)
    if action.state in CLEARED_TO_RUN:
        wait = Wait(
            f"{action.call.tool} is to be tried again",
            tx.now + backoff(action.attempts, outcome),
            brief=True,
        )
        runs.save(tx, stored, endings.put_off(tx, run, wait))
        return None
    return _without_long_event(advance(tx, workers, stored, run, _whole(tx, effect.signal), action))


def _retries(context: RunContext, outcome: ModelAnswer | Exception) -> int:
    """A failing server may bill each try, so a tiny probe finds out when to try again."""
    return 0 if isinstance(outcome, Rejected | ServerFailed) else context.worker.limits.retries


def _without_long_event(work: Work | None) -> Work | None:
    """The work as the runner holds it. `_whole` brings the event back."""
    if work and len(orjson.dumps(work.signal.event)) > LONGEST_EVENT_HELD:
        return work._replace(signal=work.signal._replace(event=None))
    return work


def _whole(tx: Tx, signal: Signal) -> Signal:
    return signals.get(tx, signal.id) if signal.event is None else signal


def _check_storable(reply: ModelAnswer) -> None:
    try:
        size = len(orjson.dumps(reply.turn))
        orjson.dumps(reply)
    except orjson.JSONEncodeError as error:
        raise UnusableAnswer(f"The model's answer is not usable JSON: {error}.") from error
    if size > MOST_ANSWER_BYTES:
        raise UnusableAnswer(f"The model's answer is over the limit of {MOST_ANSWER_BYTES:,} bytes.")
    if not is_shallow([reply.turn, *(call.args for call in reply.calls)], DEEPEST_JSON):
        raise UnusableAnswer(f"The model's answer is nested more than {DEEPEST_JSON} deep.")


def _claim(tx: Tx, workers: Workers, stored: Run) -> Work | None:
    run = stored._replace(
        state=RunState.WORKING, node=workers.node, turn=stored.turn + 1, due_at=None, bottleneck=None
    )
    signal = signals.get(tx, run.signal_id)
    work = aside.unless_slow(
        run.id,
        partial(advance, tx, workers, stored, run, signal),
        instead=partial(_by_itself, tx, stored, run, signal),
    )
    if not isinstance(work, ToolRun | FileOpening):
        concurrency.pass_on(tx, stored.bottleneck)
    return _without_long_event(work)


def _by_itself(tx: Tx, stored: Run, run: Run, signal: Signal) -> Work | None:
    """Hold a run without advancing it. It goes on in a write of its own, for which no claim waits."""
    runs.save(tx, stored, run)
    return Planning(run, signal)
