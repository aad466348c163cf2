"""Taking a claimed run as far as it can go inside one transaction: to work outside it, or a stop."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from bot.governance import breakers, budgets, execute, go_ahead, judge, model_outages, takeover, transitions
from bot.governance.budgets import NeverFits, Reservation
from bot.governance.execute import Claim
from bot.governance.judge import Wait, wait_reason
from bot.governance.submit import CallRequest, submit
from bot.runtime import mcp
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Stale
from bot.workers import agent, attachments, concurrency, endings, outdated, planning, prompt_size
from bot.workers.attachments import FileOpening
from bot.workers.planning import Plan, Planning, way_of
from bot.workers.protocol import Ask, Finish, RunContext, RunFailed
from connectors.hurry import TimeLimit
from connectors.prompts import Prompt
from policy.actions import AWAITS_PERSON, CLEARED_TO_RUN, OPEN, Action, State
from policy.clock import HOUR
from policy.runs import Run
from policy.signals import Signal
from policy.text import excerpt
from storage import counters, runs
from storage.transaction import Tx

if TYPE_CHECKING:
    from connectors.models import Model

LONGEST_COMPLAINT = 2_000
LONGEST_SECONDS = 0.05
"""After this long a run goes on in another transaction, so that a stop can come between."""


class Workers(NamedTuple):
    """The workers of one node, with the model of each that needs one."""

    setup: Setup
    models: Mapping[str, "Model"]
    node: str
    leaving: bool = False
    """The node is shutting down, so it records what is under way and starts nothing."""


class ModelCall(NamedTuple):
    """A model call that has been paid for in advance."""

    run: Run
    signal: Signal
    prompt: Prompt
    reservation: Reservation
    trimmed: bool


class ToolRun(NamedTuple):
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
            is_asking_again=self.claim.is_asking_again,
        )


Work = ModelCall | ToolRun | FileOpening | Planning


def advance(
    tx: Tx,
    workers: Workers,
    stored: Run,
    run: Run,
    signal: Signal,
    action: Action | None = None,
    plan: Plan | None = None,
) -> Work | None:
    """Take a claimed run as far as it can go, and return the work that it then waits for.

    `stored` is the run as its row stands, and `action` its current one, if the caller has it at hand.
    `plan` is what a `Planning` found for it.
    """
    step: Run | Work = run
    limit = TimeLimit(LONGEST_SECONDS)
    while isinstance(step, Run) and step.node:
        context = RunContext(tx, workers.setup, step, signal)
        try:
            step, action = _step(workers, context, action or transitions.current_action(tx, step), plan)
        except (RunFailed, NeverFits) as halt:
            step = endings.fail(tx, workers.setup, context.run, signal, str(halt))
        except Stale as stale:
            runs.save(tx, stored, context.run)
            transitions.end_run(tx, context.run, State.WITHDRAWN, str(stale))
            return None
        plan = None
        if isinstance(step, Run) and step.node and not action and limit.has_passed():
            step = endings.put_off(tx, step, Wait("other work has its turn", tx.now, brief=True))
            tx.wake("runs")
    runs.save(tx, stored, step if isinstance(step, Run) else step.run)
    return None if isinstance(step, Run) else step


def _step(
    workers: Workers, context: RunContext, action: Action | None, plan: Plan | None
) -> tuple[Run | Work, Action | None]:
    tx, setup, run, _ = context
    if why := judge.why_orphaned(setup, run):
        raise RunFailed(why)
    if run.is_outside_call and not (action and action.state in OPEN):
        return endings.finish(context, Finish("")), None
    if action and action.call.is_own:
        return endings.park(run)._replace(reason=go_ahead.expect_claim(tx, setup, action)), None
    if action and (action.state in AWAITS_PERSON or _awaits_delegate(action)):
        return _park_on(context, action), None
    if run.superseded and not (action and action.state in CLEARED_TO_RUN):
        raise Stale(takeover.TAKEN_OVER)
    if action and action.state not in CLEARED_TO_RUN:
        return _learn(context, action), None
    return _go_on(workers, context, action, plan)


def _park_on(context: RunContext, action: Action) -> Run:
    tx, _, run, signal = context
    if not context.worker.steps:  # An agent has done its part. A playbook can still fail by this call.
        breakers.end_streak(tx, run.worker)
    if action.state is State.PENDING and not run.superseded:
        takeover.withdraw_rest(tx, run, signal, agent.yet_to_repeat(tx, run))
    return endings.park(run)


def _go_on(
    workers: Workers, context: RunContext, action: Action | None, plan: Plan | None
) -> tuple[Run | Work, Action | None]:
    tx, setup, run, _ = context
    if workers.leaving:
        return endings.put_off(tx, run, Wait("its node is shutting down", tx.now, brief=True)), None
    if wait := wait_reason(tx, setup, run.cause.scopes) or _unheard_server(context):
        return endings.put_off(tx, run, wait), None
    if action:
        return _claim(context, action)
    if wait := outdated.wait_for_news(context):
        return endings.put_off(tx, run, wait), None
    if run.progress is None:
        return _begin(context)
    if plan := plan or planning.at_once(context, run.progress):
        return _move(workers, context, plan)
    return Planning(run._replace(reason=None), context.signal), None


def _move(workers: Workers, context: RunContext, plan: Plan) -> tuple[Run | Work, Action | None]:
    if isinstance(plan, RunFailed):
        raise plan
    progress, move = plan
    context = context._replace(run=context.run._replace(progress=progress))
    match move:
        case Finish():
            return endings.finish(context, move), None
        case CallRequest():
            return _request(context, move)
        case Ask():
            return _reserve(workers, context, move), None


def _begin(context: RunContext) -> tuple[Run | Work, Action | None]:
    tx, _, run, _ = context
    outdated.check(context)
    with_files = attachments.in_view(context)
    if unopened := list(filter(attachments.is_unopened, with_files)):
        return _open(context, unopened), None
    attachments.note_problems(context, with_files)
    hour, most = int(tx.now // HOUR), context.worker.limits.runs_per_hour
    if counters.bump(tx, f"runs:{run.worker}", str(hour)) > most:
        wait = Wait(f"{run.worker} has started its {most} runs for this hour", (hour + 1) * HOUR)
        return endings.put_off(tx, run, wait), None
    if call := run.cause.system_call:
        if call.tool is None:
            raise RunFailed("An undo cannot be retried. Ask for it again.")
        return _request(context, CallRequest(call.tool, call.args or {}, redirectable=False))
    return run._replace(progress=planning.start(context)), None


def _open(context: RunContext, messages: list[Signal]) -> Run | FileOpening:
    run = context.run._replace(bottleneck=attachments.BOTTLENECK)
    if in_line := concurrency.wait_for(context.tx, run.bottleneck):
        return endings.put_off(context.tx, run, in_line)
    return FileOpening(run._replace(reason=None), context.signal, messages)


def _request(context: RunContext, request: CallRequest) -> tuple[Run, Action | None]:
    tx, setup, run, signal = context
    try:
        run, action = submit(tx, setup, run, signal, request)
    except BadArguments as bad:
        if run.progress is None:
            raise RunFailed(str(bad)) from bad
        why = excerpt(f"{request.tool}: {bad}", LONGEST_COMPLAINT)
        return run._replace(progress=way_of(context).learn(context, run.progress, why)), None
    return run._replace(attempts=0), action


def _claim(context: RunContext, action: Action) -> tuple[Run | Work, Action | None]:
    tx, setup, run, signal = context
    tool = setup.catalog.fixed.get(action.call.tool)
    bottleneck = concurrency.bottleneck_of(action.call, tool, run.worker if run.is_outside_call else None)
    if in_line := concurrency.wait_for(tx, bottleneck):
        return endings.put_off(tx, run._replace(bottleneck=bottleneck), in_line), None
    match execute.claim(tx, setup, run, signal, action):
        case Claim() as claim:
            return ToolRun(run._replace(reason=None, bottleneck=bottleneck), signal, claim, tx.now), None
        case Wait() as wait:
            return endings.put_off(tx, run, wait), None
        case changed:
            return run, changed


def _learn(context: RunContext, action: Action) -> Run:
    tx, setup, run, _ = context
    tool = setup.catalog.find(tx, action.call.tool)
    tainted = run.tainted or (action.attempts > 0 and not (tool and tool.trusted))
    run = run._replace(action_id=None, tainted=tainted)
    if run.progress is not None:
        return run._replace(progress=way_of(context).learn(context, run.progress, action))
    if action.state is not State.EXECUTED:
        raise RunFailed(f"{action.preview.title} ended as {action.state}. {action.outcome}")
    if run.cause.system_call and run.cause.system_call.only:
        return endings.finish(context._replace(run=run), Finish(""))
    return run._replace(progress=planning.start(context))


def _reserve(workers: Workers, context: RunContext, ask: Ask) -> Run | ModelCall:
    tx, setup, run, signal = context
    if wait := model_outages.holding_back(tx, setup.config, run):
        return endings.put_off(tx, run, wait)
    model = workers.models[run.worker]
    in_force = budgets.in_force(tx, setup, run.worker, run.cause.delegators)
    room = min(budget.limit - (run.spent if budget.period == "run" else 0) for budget in in_force)

    def fits(prompt: Prompt) -> bool:
        return model.worst_case(prompt) <= room

    ask = ask._replace(
        prompt=attachments.with_pictures(context, ask.prompt, fits, can_see=model.takes_pictures)
    )
    prompt = prompt_size.whole(ask)
    if trimmed := (amount := model.worst_case(prompt)) > room:
        prompt = prompt_size.fitted(ask, fits)
        amount = model.worst_case(prompt)
    reservation = budgets.reserve(tx, setup, run.worker, amount, run)
    if isinstance(reservation, Wait):
        return endings.put_off(tx, run, reservation)
    run = run._replace(reason=None, spent=run.spent + reservation.amount, reserved=reservation.amount)
    return ModelCall(run, signal, prompt, reservation, trimmed)


def _awaits_delegate(action: Action) -> bool:
    return action.call.tool == "delegate" and action.state is State.EXECUTED and action.result is None


def _unheard_server(context: RunContext) -> Wait | None:
    """The longer a run has waited, the less often it looks."""
    tx, setup, run, _ = context
    if not setup.config.mcp or run.is_outside_call:  # An outside call's tool was known when it came.
        return None
    if server := mcp.unheard(tx, setup, context.worker.tool_names):
        again_in = min(1 + (tx.now - run.created_at) / 10, 60)
        return Wait(f"the MCP server {server} has not connected yet", tx.now + again_in)
    return None
