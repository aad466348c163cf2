"""Running signals through the real intake, gate and workers, where nothing but a read can reach the world."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from tempfile import TemporaryDirectory

from bot.config.workers import ToolStep
from bot.governance import controls, decide, trial_budgets
from bot.governance.budgets import CROWDED_SECONDS
from bot.governance.judge import Wait
from bot.runtime import mcp
from bot.runtime.health import Health
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.run import TOOL_ERRORS, run_tool
from bot.tools.tool import Result
from bot.triggers import condition, intake, observe, tables
from bot.triggers.trials import outcomes
from bot.triggers.watches import Watch
from bot.workers import attachments, model_calls, transactions
from bot.workers.advance import ModelCall, ToolRun, Work, Workers
from bot.workers.attachments import FileOpening, Opened
from connectors.errors import ConnectorError, Rejected
from connectors.prompts import ModelAnswer
from policy.actions import Action, Actor, State
from policy.approvals import eligible
from policy.calls import Risk
from policy.clock import HOUR
from policy.signals import Signal
from storage import actions, copy, runs
from storage.database import Database
from storage.store import Store
from storage.transaction import Tx

CONNECT_SECONDS = 30
PATIENCE_SECONDS = HOUR
"""At the end, the clock is moved on this far for groups that are still gathering and for retries."""


class Rehearsal:
    """The real engine on a scratch database.

    Its clock stands at each signal's own time. Model calls are paid from the real node's budgets.
    """

    def __init__(self, real: Node, workers: Workers, url: str) -> None:
        self.real, self._workers, self._now = real, workers, real.store.now()
        store = Store(Database(url, real.config.zone, real.config.secrets, lambda: self._now))
        self.node = Node(real.setup, store, real.connections, Health(store))
        self.questions_cost = 0
        self._last_proposed = 0

    async def play(self, signal: Signal, matching: Sequence[Watch]) -> Signal | None:
        """Run a signal through the engine, and return it as the scratch database has it."""
        self._now = signal.at or self._now
        await self._drain()
        stored = await self.node.store.write(
            intake.admit, self.node.setup, signal, matching, observe.system_call_for(signal)
        )
        await self._drain()
        return stored

    async def passes_question(self, signal: Signal, watch: Watch) -> bool:
        """Whether the model says yes to the trigger's question, if it has one. Raises a ConnectorError."""
        if not (watch.trigger.condition and watch.trigger.condition.ask):
            return True
        reply = await _paid_for(partial(condition.ask, self.real, watch, signal.event))
        self.questions_cost += reply.cost
        return bool(condition.is_yes(reply))

    async def finish(self) -> None:
        end = self._now + PATIENCE_SECONDS
        while due := [
            run.due_at
            for run in await self.node.store.read(runs.unfinished)
            if self._now < (run.due_at or 0) <= end
        ]:
            self._now = min(filter(None, due))
            await self._drain()

    async def _drain(self) -> None:
        await self._work()
        while proposed := await self.node.store.read(outcomes.proposed_after, self._last_proposed):
            self._last_proposed = max(proposed)
            await self.node.store.write(_accept, self.node.setup, proposed.values())
            await self._work()

    async def _work(self) -> None:
        store = self.node.store
        while (claimed := await store.write(_claim, self._workers)) is not None:
            for first in claimed:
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
        try:
            return await _paid_for(
                partial(model_calls.ask, self.real, question.run.worker, question.prompt, "A trial run.")
            )
        except ConnectorError as error:
            return error

    async def _run(self, effect: ToolRun) -> Result | Exception:
        node, (tool, action, _) = self.node, effect.claim
        # An internal tool's whole effect is on the database, which here is the scratch one.
        if action.call.risk is not Risk.READ and not tool.internal:
            return Result("Done.", "Done.")
        try:
            return await run_tool(tool, effect.job(node))
        except TOOL_ERRORS as error:
            return error


@asynccontextmanager
async def rehearsal(real: Node, workers: Workers, actor: Actor) -> AsyncIterator[Rehearsal]:
    with TemporaryDirectory(prefix="signoff-trial-") as folder:
        opened = Rehearsal(real, workers, f"sqlite:///{folder}/scratch.db")
        node, servers = opened.node, []
        try:
            await asyncio.to_thread(_fill, node.store.database, real.store.database)
            await node.store.write(controls.enable, actor, "a trial")
            servers = [asyncio.create_task(serve()) for serve in mcp.services(node).values()]
            await _get_ready(node)
            yield opened
        finally:
            for server in servers:
                server.cancel()
            await asyncio.gather(*servers, return_exceptions=True)
            await node.store.close()


async def _paid_for(ask: Callable[..., Awaitable[ModelAnswer | Wait]]) -> ModelAnswer:
    while isinstance(reply := await ask(payer=trial_budgets), Wait):
        if not reply.brief:
            raise Rejected(f"The trial cannot be paid for: {reply.reason}.")
        await asyncio.sleep(CROWDED_SECONDS)
    return reply


def _claim(tx: Tx, workers: Workers) -> list[Work] | None:
    """None once nothing is due. A claim whose runs all end or wait at once gives no work either."""
    return transactions.claim_due(tx, workers, transactions.CLAIMS_AT_ONCE) if runs.due(tx, 1) else None


def _accept(tx: Tx, setup: Setup, proposals: Collection[str]) -> None:
    """Play every approver, to see what would follow."""
    for action in filter(None, (actions.get(tx, proposal) for proposal in proposals)):
        if action.state is State.PENDING and _can_be_pretended(tx, setup, action):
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
