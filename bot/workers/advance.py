"""Taking a claimed run as far as it can go inside one transaction: to a model call, an effect, or a stop."""

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from bot.governance import budgets, execute, judge, transitions
from bot.governance.budgets import NeverFits, Reservation
from bot.governance.execute import Claim
from bot.governance.judge import Wait, standstill
from bot.governance.submit import Request, submit
from bot.runtime import mcp
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Stale
from bot.workers import agent, concurrency, endings, playbook, prompt_size
from bot.workers.protocol import Ask, Finish, Halt, Progress, Situation, Way
from connectors.prompts import Prompt
from policy.actions import Action, State
from policy.clock import HOUR
from policy.runs import Run
from policy.signals import Signal
from policy.text import excerpt
from storage import counters, runs
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.models import Model

LONGEST_COMPLAINT = 2_000
LONGEST_SECONDS = 0.5
"""After this long a run goes on in another transaction, so that a stop can come between."""


class Crew(NamedTuple):
    """The workers of one node, with the model of each that needs one."""

    setup: Setup
    models: Mapping[str, "Model"]
    node: str
    leaving: bool = False
    """The node is shutting down, so it records what is under way and starts nothing."""


class Question(NamedTuple):
    """A model call that has been paid for in advance."""

    run: Run
    signal: Signal
    prompt: Prompt
    reservation: Reservation
    trimmed: bool


class Effect(NamedTuple):
    """An action whose claim is about to be committed."""

    run: Run
    signal: Signal
    claim: Claim
    claimed_at: float

    def job(self, node: Node) -> Job:
        action = self.claim.action
        return Job(
            call=action.call,
            key=action.key,
            worker=self.run.worker,
            signal=self.signal,
            config=node.config,
            connections=node.connections,
            store=node.store,
            tainted=self.run.tainted,
            approved_by=action.decided_by,
            undo=action.undo,
        )


Work = Question | Effect


def way_of(situation: Situation) -> Way:
    return playbook if situation.worker.steps else agent


def advance(
    tx: Tx, crew: Crew, stored: Run, run: Run, signal: Signal, action: Action | None = None
) -> Work | None:
    """`stored` is the run as its row stands, and `action` its current one, if the caller has it at hand."""
    step: Run | Work = run
    deadline = time.monotonic() + LONGEST_SECONDS
    while isinstance(step, Run) and step.node:
        situation = Situation(tx, crew.setup, step, signal)
        try:
            step, action = _step(crew, situation, action or transitions.current_action(tx, step))
        except (Halt, NeverFits) as halt:
            step = endings.fail(tx, crew.setup, situation.run, signal, str(halt))
        except Stale as stale:
            runs.save(tx, stored, situation.run)
            transitions.end_run(tx, situation.run, State.WITHDRAWN, str(stale))
            return None
        if isinstance(step, Run) and step.node and not action and time.monotonic() > deadline:
            step = endings.put_off(tx, step, Wait("other work has its turn", tx.now, brief=True))
            tx.wake("runs")
    runs.save(tx, stored, step if isinstance(step, Run) else step.run)
    return None if isinstance(step, Run) else step


def _step(crew: Crew, situation: Situation, action: Action | None) -> tuple[Run | Work, Action | None]:
    tx, setup, run, _ = situation
    if why := judge.why_orphaned(setup, run):
        raise Halt(why)
    if action and (action.state in (State.PENDING, State.UNKNOWN) or _awaits_delegate(action)):
        return endings.park(run), None
    if action and action.state is not State.APPROVED:
        return _learn(situation, action), None
    if crew.leaving:
        return endings.put_off(tx, run, Wait("its node is shutting down", tx.now, brief=True)), None
    if wait := standstill(tx, setup, run.cause.scopes) or _unheard_server(situation):
        return endings.put_off(tx, run, wait), None
    if action:
        return _claim(situation, action)
    return _begin(situation) if run.progress is None else _move(crew, situation, run.progress)


def _move(crew: Crew, situation: Situation, progress: Progress) -> tuple[Run | Work, Action | None]:
    progress, move = way_of(situation).next_move(situation, progress)
    situation = situation._replace(run=situation.run._replace(progress=progress))
    match move:
        case Finish():
            return endings.finish(situation, move), None
        case Request():
            return _request(situation, move)
        case Ask():
            return _reserve(crew, situation, move), None


def _begin(situation: Situation) -> tuple[Run, Action | None]:
    tx, _, run, _ = situation
    hour, most = int(tx.now // HOUR), situation.worker.limits.runs_per_hour
    if counters.bump(tx, f"runs:{run.worker}", str(hour)) > most:
        wait = Wait(f"{run.worker} has started its {most} runs for this hour", (hour + 1) * HOUR)
        return endings.put_off(tx, run, wait), None
    if errand := run.cause.errand:
        if "tool" not in errand:
            raise Halt("An undo cannot be retried. Ask for it again.")
        return _request(situation, Request(errand["tool"], errand["args"], redirectable=False))
    return run._replace(progress=way_of(situation).start(situation)), None


def _request(situation: Situation, request: Request) -> tuple[Run, Action | None]:
    tx, setup, run, signal = situation
    try:
        run, action = submit(tx, setup, run, signal, request)
    except BadArguments as bad:
        if run.progress is None:
            raise Halt(str(bad)) from bad
        why = excerpt(f"{request.tool}: {bad}", LONGEST_COMPLAINT)
        progress = way_of(situation).learn(situation, run.progress, why)
        if run.attempts > situation.worker.limits.retries:
            raise Halt(f"The model kept making calls that cannot run. The last: {why}") from bad
        return run._replace(progress=progress), None
    return run._replace(attempts=0), action


def _claim(situation: Situation, action: Action) -> tuple[Run | Work, Action | None]:
    tx, setup, run, signal = situation
    lane = concurrency.lane_of(action.call)
    match concurrency.wait_for(tx, lane) or execute.claim(tx, setup, run, signal, action):
        case Claim() as claim:
            return Effect(run._replace(reason=lane), signal, claim, tx.now), None
        case Wait() as wait:
            return endings.put_off(tx, run, wait), None
        case changed:
            return run, changed


def _learn(situation: Situation, action: Action) -> Run:
    tx, setup, run, _ = situation
    tool = setup.catalog.find(tx, action.call.tool)
    tainted = run.tainted or (action.attempts > 0 and not (tool and tool.trusted))
    run = run._replace(action_id=None, tainted=tainted)
    if run.progress is not None:
        return run._replace(progress=way_of(situation).learn(situation, run.progress, action))
    if action.state is not State.EXECUTED:
        raise Halt(f"{action.preview.title} ended as {action.state}. {action.outcome}")
    if run.cause.errand and run.cause.errand.get("only"):
        return endings.finish(situation._replace(run=run), Finish(""))
    return run._replace(progress=way_of(situation).start(situation))


def _reserve(crew: Crew, situation: Situation, ask: Ask) -> Run | Question:
    tx, setup, run, signal = situation
    worst_case, prompt = crew.models[run.worker].worst_case, prompt_size.whole(ask)
    in_force = budgets.in_force(tx, setup, run.worker, run.cause.delegators)
    room = min(budget.limit - (run.spent if budget.period == "run" else 0) for budget in in_force)
    if trimmed := (amount := worst_case(prompt)) > room:
        prompt = prompt_size.fitted(ask, lambda prompt: worst_case(prompt) <= room)
        amount = worst_case(prompt)
    reservation = budgets.reserve(tx, setup, run.worker, amount, run)
    if isinstance(reservation, Wait):
        return endings.put_off(tx, run, reservation)
    run = run._replace(reason=None, spent=run.spent + reservation.amount, reserved=reservation.amount)
    return Question(run, signal, prompt, reservation, trimmed)


def _awaits_delegate(action: Action) -> bool:
    return action.call.tool == "delegate" and action.state is State.EXECUTED and action.result is None


def _unheard_server(situation: Situation) -> Wait | None:
    """The longer a run has waited, the less often it looks."""
    tx, setup, run, _ = situation
    if server := mcp.unheard(tx, setup, situation.worker.tool_names):
        again_in = min(1 + (tx.now - run.created_at) / 10, 60)
        return Wait(f"the MCP server {server} has not connected yet", tx.now + again_in)
    return None
