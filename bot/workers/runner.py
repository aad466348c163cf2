"""The runner: does the waiting that transactions cannot, which is for files, plans, models and effects."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

import structlog

from bot.governance import model_outages
from bot.runtime.node import Node
from bot.tools.run import TOOL_ERRORS, redacted, run_tool
from bot.tools.tool import Result, before_the_effect
from bot.workers import attachments, model_calls, planning, recovery, transactions
from bot.workers.advance import ModelCall, ToolRun, Work, Workers
from bot.workers.attachments import FileOpening, Opened
from bot.workers.planning import Plan, Planning
from connectors.errors import ConnectorError, Uncertain
from connectors.prompts import ModelAnswer
from policy.calls import HARMLESS
from policy.runs import Run, RunState
from policy.signals import Signal
from storage import runs
from storage.errors import StorageDown
from storage.transaction import Tx

RUNS_AT_ONCE = 128
SWEEP_SECONDS = 0.9

Recheck = Callable[[Node, Run, Signal], Awaitable[None]]
"""Raises Stale if what woke the run no longer holds. It is asked before each of the run's effects."""

log = structlog.get_logger()


class Runner:
    def __init__(self, node: Node, workers: Workers, rechecks: Mapping[str, Recheck]) -> None:
        self._node = node
        self._store = node.store
        self._workers = workers
        self._rechecks = rechecks
        self._tasks: dict[asyncio.Task[None], int] = {}
        self._thinking: dict[int, asyncio.Timeout] = {}
        self._claiming: asyncio.Task[None] | None = None
        self._is_serving = False
        self._planning = asyncio.Lock()
        self._swept_at = 0.0

    async def serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._dispatch())
            tasks.create_task(self._cancel_ended())
            tasks.create_task(model_calls.serve(self._node, self._workers))

    async def drain(self, seconds: float) -> None:
        """Once `serve` is cancelled: let the calls under way finish and be recorded, and start no others."""
        self._workers = self._workers._replace(leaving=True)
        if self._claiming:
            self._store.wake("runs")
            await asyncio.wait([self._claiming])
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _dispatch(self) -> None:
        self._store.wake("runs")
        self._is_serving = True
        if not self._claiming or self._claiming.done():
            self._claiming = asyncio.create_task(self._claim_while_serving())
        try:
            await asyncio.shield(self._claiming)  # What a claim commits must be carried out.
        finally:
            self._is_serving = False

    async def _claim_while_serving(self) -> None:
        while self._is_serving:
            await self._claim()

    async def _claim(self) -> None:
        """Wait until a commit has called `tx.wake("runs")`, then start on the runs that are due.

        That is the only link from `triggers/intake.py`, which adds a run as a row and calls nothing here.
        """
        try:
            claimed = await self._store.write_when_woken("runs", self._take)
        except StorageDown:
            return
        except transactions.Poisoned as poisoned:
            await self._crashed(poisoned.run_id, poisoned.__cause__ or poisoned)
            self._store.wake("runs")
            return
        for work in claimed:
            task = asyncio.create_task(self._work(work))
            self._tasks[task] = work.run.id
            task.add_done_callback(self._forget)

    def _take(self, tx: Tx) -> list[Work]:
        """Runs on the writer's thread. All that the last claim gave is in `_tasks` by then."""
        held = set(self._tasks.copy().values())
        if abs(tx.now - self._swept_at) >= SWEEP_SECONDS:
            recovery.take_over(tx, self._workers.setup, self._node.name, held)
            model_outages.recover(tx, self._node.config, self._node.answered_at)
            self._swept_at = tx.now
        return transactions.claim_due(
            tx, self._workers, 0 if self._workers.leaving else RUNS_AT_ONCE - len(held)
        )

    def _forget(self, task: asyncio.Task[None]) -> None:
        was_full = len(self._tasks) >= RUNS_AT_ONCE or self._workers.setup.admin.max_concurrent_runs
        del self._tasks[task]
        if was_full:
            self._store.wake("runs")

    async def _work(self, first: Work) -> None:
        work: Work | None = first
        try:
            while work:
                if isinstance(work, ModelCall):
                    work = await self._commit(transactions.answered, work, await self._ask(work))
                elif isinstance(work, FileOpening):
                    work = await self._commit(transactions.opened, work, await self._open(work))
                elif isinstance(work, Planning):
                    work = await self._commit(transactions.planned, work, await self._plan(work))
                else:
                    work = await self._commit(transactions.executed, work, await self._run(work))
        except Exception as error:  # noqa: BLE001 - the edge of the loop; it leaves a receipt
            await self._crashed(first.run.id, error)

    async def _commit(self, turn: Callable[..., Work | None], work: Work, outcome: object) -> Work | None:
        """An outcome that is only in memory is worth waiting for the database."""
        while True:
            try:
                return await self._store.write(turn, self._workers, work, outcome)
            except StorageDown:
                await asyncio.sleep(1)

    async def _open(self, opening: FileOpening) -> Opened | Exception:
        try:
            async with asyncio.timeout(None) as self._thinking[opening.run.id]:
                return await attachments.open_files(self._node, opening)
        except TimeoutError:
            return Uncertain("The reading was cancelled.")
        except ConnectorError as error:
            return redacted(error, self._store.database.secrets)
        finally:
            self._thinking.pop(opening.run.id, None)

    async def _plan(self, work: Planning) -> Plan | None:
        """One at a time, since each holds a whole event in memory."""
        async with self._planning:
            with suppress(StorageDown):  # Its next turn asks for it again.
                return await self._store.read(planning.plan, self._workers.setup, work.run)
        return None

    async def _ask(self, question: ModelCall) -> ModelAnswer | Exception:
        try:
            async with asyncio.timeout(None) as self._thinking[question.run.id]:
                reply = await self._workers.models[question.run.worker].ask(question.prompt)
        except TimeoutError:
            return Uncertain("The call was cancelled.")
        except ConnectorError as error:
            return redacted(error, self._store.database.secrets)
        except ValueError as error:  # The answer arrived, and holds what cannot be written as JSON.
            return Uncertain(f"The model's answer cannot be read ({type(error).__name__}).")
        finally:
            self._thinking.pop(question.run.id, None)
        self._node.answered_at[question.run.worker] = self._store.now()
        return reply

    async def _run(self, effect: ToolRun) -> Result | Exception:
        node, (run, signal, (tool, action, _), claimed_at) = self._node, effect
        try:
            recheck = self._rechecks.get(signal.source)
            if recheck and action.call.risk not in HARMLESS and not action.undoes:
                with before_the_effect():
                    await recheck(node, run, signal)
            if not node.has_been_alive_since(claimed_at):
                await recovery.confirm_claim(node, action)
            return await run_tool(tool, effect.job(node), undoing=bool(action.undoes))
        except TOOL_ERRORS as error:  # The recheck's too.
            return redacted(error, self._store.database.secrets)
        except Exception as error:
            log.exception("tool failed", tool=tool.name, action=action.id)
            return Uncertain(f"The tool hit a fault ({type(error).__name__}); the log has the details.")

    async def _crashed(self, run_id: int, error: BaseException) -> None:
        log.error("run crashed", run=run_id, exc_info=error)
        with suppress(StorageDown):  # It is then taken over like any run that nobody holds.
            await self._store.write(recovery.crashed, self._workers.setup, run_id, error)

    async def _cancel_ended(self) -> None:
        async for _ in self._store.wakeups("ended"):
            with suppress(StorageDown):
                ended = await self._store.read(_ended, list(self._thinking)) if self._thinking else []
                for run_id in ended:
                    if (timeout := self._thinking.get(run_id)) and not timeout.expired():
                        timeout.reschedule(0)


def _ended(tx: Tx, run_ids: list[int]) -> list[int]:
    return [run_id for run_id in run_ids if not (run := runs.get(tx, run_id)) or run.state is RunState.ENDED]
