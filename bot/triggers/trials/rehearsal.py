"""Running signals through the real intake, gate and workers, where nothing but a read can reach the world."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config.workers import ToolStep
from bot.governance import controls, decide, trial_budgets
from bot.governance.budgets import CROWDED_SECONDS
from bot.governance.judge import Wait
from bot.runtime import mcp
from bot.runtime.health import Health
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.messages import OVERTAKEN
from bot.tools.run import TOOL_ERRORS
from bot.tools.tool import Result
from bot.triggers import condition, intake, observe, tables
from bot.triggers.trials import outcomes
from bot.triggers.trials.ceiling import Ceiling
from bot.triggers.trials.outcomes import TrialResult
from bot.triggers.trials.recall import Recall
from bot.triggers.watches import Watch
from bot.workers import attachments, model_calls, planning, transactions
from bot.workers.advance import ModelCall, ToolRun, Work, Workers
from bot.workers.attachments import FileOpening, Opened
from bot.workers.planning import Planning
from bot.workers.transactions import CLAIMS_AT_ONCE
from connectors.errors import ConnectorError, Rejected, Unavailable
from connectors.prompts import ModelAnswer
from policy.actions import Action, Actor, State
from policy.approvals import eligible
from policy.budgets import dollars
from policy.calls import Risk
from policy.clock import HOUR
from policy.signals import Signal
from storage import actions, copy, pictures, receipts, runs
from storage.copy import Bookmark, Scene
from storage.database import Database
from storage.store import Store
from storage.transaction import Tx

CONNECT_SECONDS = 30
LONGEST_REST_SECONDS = 60
PATIENCE_SECONDS = HOUR
"""At the end, the clock is moved on this far for groups that are still gathering and for retries."""


class Rehearsal:
    """The real engine on a scratch database.

    Its clock stands at each signal's own time. Model calls are paid from the real budgets for trials.
    """

    def __init__(self, real: Node, workers: Workers, ceiling: Ceiling, file: Path) -> None:
        self.real, self._workers, self._now = real, workers, real.store.now()
        store = Store(Database(f"sqlite:///{file}", real.config.zone, real.config.secrets, lambda: self._now))
        self.node = Node(real.setup, store, real.connections, Health(store))
        self._ceiling = ceiling
        self.cost = 0
        self.unpaid: str | None = None
        """Why a model call since the last start could not be paid for."""
        self._scene, self._recall = Scene(), Recall()
        self._bookmark: Bookmark | None = None
        self._last_proposed = self._last_finished = 0

    async def start_over(self, moment: float, scene: Scene, recall: Recall) -> None:
        """Forget what has been played, and go back to a moment."""
        store = self.node.store
        self._bookmark = self._bookmark or await store.read(copy.bookmark)
        self._now, self._scene, self._recall, self.unpaid = moment, scene, recall, None
        await store.write(copy.set_scene, self._bookmark, scene)

    async def play(self, signal: Signal, matching: Sequence[Watch], begins_at: float = 0) -> Signal | None:
        """Run a signal through the engine, and return it as the scratch database has it."""
        self._now = signal.at or self._now
        await self._drain()
        stored = await self.node.store.write(_admit, self.node.setup, signal, matching, self._scene)
        self._now = max(self._now, begins_at)
        await self._drain()
        return stored

    async def passes_question(self, signal: Signal, watch: Watch) -> bool:
        """Whether the model says yes to the trigger's question, if it has one. Raises a ConnectorError."""
        if not (watch.trigger.condition and watch.trigger.condition.ask):
            return True
        reply = await self._paid_for(partial(condition.ask, self.real, watch, signal.event))
        self.cost += reply.cost
        return bool(condition.is_yes(reply))

    async def finish(self, played: Sequence[Signal | None]) -> list[list[TrialResult]]:
        """Let what is due soon happen, and return what came of each of these signals."""
        end = self._now + PATIENCE_SECONDS
        while due := [
            run.due_at
            for run in await self.node.store.read(runs.unfinished)
            if self._now < (run.due_at or 0) <= end
        ]:
            self._now = min(filter(None, due))
            await self._drain()
        self._last_finished, results = await self.node.store.read(_results, played, self._last_finished)
        return results

    async def _drain(self) -> None:
        await self._work()
        while proposed := await self.node.store.read(outcomes.proposed_after, self._last_proposed):
            self._last_proposed = max(proposed)
            await self.node.store.write(_accept, self.node.setup, proposed.values(), self._recall)
            await self._work()

    async def _work(self) -> None:
        store = self.node.store
        while await store.read(runs.due, 1):
            for first in await store.write(transactions.claim_due, self._workers, CLAIMS_AT_ONCE):
                work: Work | None = first
                while work:
                    if isinstance(work, ModelCall):
                        work = await store.write(
                            transactions.answered, self._workers, work, await self._ask(work)
                        )
                    elif isinstance(work, FileOpening):
                        work = await store.write(
                            transactions.opened, self._workers, work, await self._open(work)
                        )
                    elif isinstance(work, Planning):
                        plan = await store.read(planning.plan, self._workers.setup, work.run)
                        work = await store.write(transactions.planned, self._workers, work, plan)
                    else:
                        work = await store.write(
                            transactions.executed, self._workers, work, await self._run(work)
                        )

    async def _open(self, opening: FileOpening) -> Opened:
        try:
            return await attachments.open_files(self.real, opening)
        except ConnectorError as error:
            return attachments.given_up(opening, error)

    async def _ask(self, question: ModelCall) -> ModelAnswer | Exception:
        cost = worst = question.reservation.amount
        if not await self._ceiling.reserve(worst):
            most = dollars(int(self._ceiling.limit))
            return self._refusal(f"a call that could cost {dollars(worst)} might take it past {most}")
        try:
            outcome = await self._answer(question)
            cost = model_calls.bill(question.reservation, outcome).cost
            return outcome
        finally:
            self._ceiling.settle(worst, cost)
            self.cost += cost

    async def _answer(self, question: ModelCall) -> ModelAnswer | Exception:
        ask = partial(model_calls.ask, self.real, question.run.worker, question.prompt, "A trial run.")
        try:
            return await self._paid_for(ask)
        except ConnectorError as error:
            if isinstance(error, Unavailable):  # The scratch clock skips a retry's wait. A provider does not.
                await asyncio.sleep(min(error.retry_after or 0, LONGEST_REST_SECONDS))
            return error

    async def _paid_for(self, ask: Callable[..., Awaitable[ModelAnswer | Wait]]) -> ModelAnswer:
        while isinstance(reply := await ask(payer=trial_budgets), Wait):
            if not reply.brief:
                raise self._refusal(reply.reason)
            await asyncio.sleep(CROWDED_SECONDS)
        return reply

    def _refusal(self, why: str) -> Rejected:
        self.unpaid = (
            f"The trial cannot be paid for: {why}. To allow more, set the workspace's budget.trials."
        )
        return Rejected(self.unpaid)

    async def _run(self, effect: ToolRun) -> Result | Exception:
        try:
            return await self._recall.run(effect.claim.tool, effect.job(self.node))
        except TOOL_ERRORS as error:
            return error


@asynccontextmanager
async def rehearsals(
    real: Node, workers: Workers, actor: Actor, count: int, ceiling: Ceiling
) -> AsyncIterator[list[Rehearsal]]:
    """So many rehearsals, alike at the start. They share their connections, MCP servers and ceiling."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="signoff-trial-")))
        file, *twins = (folder / f"{number}.db" for number in range(count))
        opened = [Rehearsal(real, workers, ceiling, file)]
        node = opened[0].node
        stack.push_async_callback(node.store.close)
        await asyncio.to_thread(_fill, node.store.database, real.store.database)
        await node.store.write(controls.enable, actor, "a trial")
        servers = [asyncio.create_task(serve()) for serve in mcp.services(node).values()]
        stack.push_async_callback(_stop, servers)
        await _get_ready(node)
        for twin in twins:
            await asyncio.to_thread(copy.duplicate, file, twin)
            opened.append(Rehearsal(real, workers, ceiling, twin))
            stack.push_async_callback(opened[-1].node.store.close)
        yield opened


async def _stop(servers: Collection[asyncio.Task[None]]) -> None:
    for server in servers:
        server.cancel()
    await asyncio.gather(*servers, return_exceptions=True)


def _admit(tx: Tx, setup: Setup, signal: Signal, matching: Sequence[Watch], scene: Scene) -> Signal | None:
    OVERTAKEN.remove(tx, signal.key)  # What overtook it has yet to be written.
    stored = intake.admit(tx, setup, signal, matching, observe.system_call_for(signal))
    if stored:
        for picture in scene.pictures.get(signal.id, ()):
            pictures.add(tx, stored.id, *picture)
    return stored


def _results(tx: Tx, played: Sequence[Signal | None], after: int) -> tuple[int, list[list[TrialResult]]]:
    """The number of the last receipt, and what came of each signal."""
    unrun = outcomes.passed_over(tx, after)

    def of(signal_id: int) -> list[TrialResult]:
        ran = [outcomes.result_of(tx, run) for run in runs.of_signal(tx, signal_id)]
        return ran + unrun.get(signal_id, [])

    return receipts.head(tx)[0], [of(signal.id) if signal else [] for signal in played]


def _accept(tx: Tx, setup: Setup, proposals: Collection[str], recall: Recall) -> None:
    """Play every approver, to see what would follow."""
    for action in filter(None, (actions.get(tx, proposal) for proposal in proposals)):
        if action.state is State.PENDING and (
            recall.find(action.call) or _can_be_pretended(tx, setup, action)
        ):
            for person in eligible(action.quorums):
                decide.accept(tx, setup, Actor(person, "cli"), action.id, again=True)


def _can_be_pretended(tx: Tx, setup: Setup, action: Action) -> bool:
    """Not a held read, which would reach the world, nor a call whose real result later steps need."""
    tool, steps = setup.catalog.find(tx, action.call.tool), setup.config.workers[action.worker].steps
    if tool is None or tool.name == "retry" or action.call.risk is Risk.READ:
        return False
    named = any(isinstance(step, ToolStep) and step.tool == tool.name and step.as_ for step in steps)
    return tool.internal or not named


def _fill(empty: Database, real: Database) -> None:
    with real.reading() as source, empty.writing() as target:
        copy.fill(target, source)


async def _get_ready(node: Node) -> None:
    """What is not ready shows in the outcome of the runs that need it."""
    for name in node.config.tables:
        with suppress(ConnectorError):
            await tables.catch_up(node, name)
    with suppress(TimeoutError):
        async with asyncio.timeout(CONNECT_SECONDS):
            async for _ in node.store.wakeups("health", 0.05):
                if not node.health.problems():
                    break
