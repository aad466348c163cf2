"""The real gate, storage and runner with no surfaces, for tests and benchmarks of the engine itself."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from unittest.mock import patch

import orjson
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from pydantic_ai.usage import RequestUsage
from sqlalchemy import select

from bot import app
from bot.config.loading import load
from bot.governance import controls, timers
from bot.runtime.node import Node
from bot.setup import set_up
from bot.tools.parameters import Arguments, Typed
from bot.tools.tool import Resolution, Result, Tool
from bot.triggers import intake, watches
from bot.workers import planning, transactions
from bot.workers.advance import Workers
from bot.workers.runner import Runner
from connectors.models import Model
from policy.actions import Actor, State
from policy.calls import Risk
from policy.signals import Signal
from storage import actions, notices, receipts, runs
from storage.database import Database

MAYA, OMAR, FAY = (Actor(name, "cli") for name in ("maya", "omar", "fay"))
HOOK = {"webhook": {"name": "hook", "secret": "hook-secret", "scheme": "bearer"}}
SLACK = {"bot_token": "xoxb-unused", "app_token": "xapp-unused", "api_url": "http://127.0.0.1:9/"}


def configuration(workers, workspace=None, **sections):
    return {
        "model": {"name": "openai-chat:scripted", "base_url": "http://127.0.0.1:9/v1"},
        "people": {"maya": {"admin": True}, "omar": {}, "fay": {}},
        "workspaces": {"ops": {"approvers": ["maya", "omar"], **(workspace or {})}},
        "workers": {name: {"triggers": [HOOK], **worker} for name, worker in workers.items()},
        **sections,
    }


def says(*parts):
    """A model's turn: each part is text, or a tool's name and arguments."""
    made = [TextPart(part) if isinstance(part, str) else ToolCallPart(*part) for part in parts]
    return ModelResponse(made, usage=RequestUsage(input_tokens=100, output_tokens=20))


def script(*turns):
    """A model that gives these turns in order in each conversation, and then says that it is done."""
    return lambda messages: says(*[*turns, ["Done."]][min(len(messages) // 2, len(turns))])


class Parcel(Arguments):
    to: str
    amount: float = 0


class Clock:
    def __init__(self):
        self.ahead = 0

    def __call__(self):
        return time.time() + self.ahead

    def set(self, moment):
        self.ahead = datetime.fromisoformat(f"{moment}Z").timestamp() - time.time()


@dataclass
class World:
    """What lies outside the bot, and so outlasts its restarts."""

    folder: object
    database: str | None = None
    model: object = field(default_factory=script)
    effects: list = field(default_factory=list)
    prompts: list = field(default_factory=list)
    instructions: list = field(default_factory=list)
    before_effect: object = None
    clock: Clock = field(default_factory=Clock)
    keys: object = field(default_factory=itertools.count)

    def tools(self):
        return [
            self._tool("send", Risk.EXECUTE_SENSITIVE, outbound=True),
            self._tool("fetch", Risk.READ, outbound=True),
            self._tool("search", Risk.READ),
            self._tool("stage", Risk.STAGE),
            self._tool("file", Risk.EXECUTE_LOW_RISK, undo=self._run),
        ]

    def _tool(self, name, risk, **more):
        def resolve(args, scene):
            to = args["to"]
            return Resolution(
                f"{name} {to}", destination=[to], allowlist="recipients", on_trigger=to == "here"
            )

        return Tool(name, name, Typed(Parcel), risk, resolve, self._run, "inbox", "email", **more)

    async def _run(self, job):
        if self.before_effect:
            await self.before_effect(job)
        self.effects.append(("undo" if job.undo else job.call.tool, job.call.args["to"]))
        return Result("ok", undo={"was": "there"} if job.call.reversible else None)

    async def _answer(self, messages, info):
        self.prompts.append(messages)
        self.instructions.append(info.instructions)
        answer = self.model(messages)
        return await answer if asyncio.iscoroutine(answer) else answer

    def setup(self, settings):
        file = self.folder / "signoff.yml"
        file.write_bytes(orjson.dumps(settings | ({"database": self.database} if self.database else {})))
        return set_up(load(file), self.tools())

    @asynccontextmanager
    async def engine(self, settings, enabled=True, serving=True):
        setup = self.setup(settings)
        config = setup.config
        async with app.opened(
            setup, Database(config.database, config.zone, config.secrets, self.clock)
        ) as node:
            node.alive_until = float("inf")
            with patch("connectors.providers.connect", return_value=FunctionModel(self._answer)):
                model = Model("scripted", price=(3, 15), max_tokens=1000)
            engine = Engine(self, node, Workers(setup, dict.fromkeys(config.workers, model), node.name))
            if enabled:
                await node.store.write(controls.enable, MAYA, "everything")
            runner = Runner(node, engine.workers, {})
            services = [asyncio.create_task(runner.serve())] if serving else []
            try:
                yield engine
            finally:
                for service in services:
                    service.cancel()
                await asyncio.gather(*services, return_exceptions=True)
                await runner.drain(0)


@dataclass
class Engine:
    world: World
    node: Node
    workers: Workers

    def write(self, transaction, *args, **kwargs):
        return self.node.store.write(transaction, *args, **kwargs)

    def do(self, verb, *args, **kwargs):
        """Run a governance function that takes the setup."""
        return self.write(verb, self.node.setup, *args, **kwargs)

    def signal(self, event=None, kind="webhook", worker=None, **fields):
        fields = {"key": f"test:{next(self.world.keys)}", "title": "A test", **fields}
        signal, setup = Signal(source=kind, event=event or {}, **fields), self.node.setup

        def admit(tx):
            matching = [w for w in watches.of_kind(tx, setup, kind) if worker in (None, w.worker)]
            return intake.admit(tx, setup, signal, matching)

        return self.write(admit)

    async def claim(self):
        """With no runner: the model call or effect that the one due run comes to, if any."""
        work = None
        while not work and await self.node.store.read(runs.due, 1):
            [work] = await self.write(transactions.claim_due, self.workers, 1) or [None]
            while isinstance(work, planning.Planning):
                plan = await self.node.store.read(planning.plan, self.node.setup, work.run)
                work = await self.write(transactions.planned, self.workers, work, plan)
        return work

    async def until(self, query):
        """Wait for a function of a transaction to give something true."""
        async with asyncio.timeout(20):
            async for _ in self.node.store.wakeups("receipts", 0.02):
                if found := await self.node.store.read(query):
                    return found
        return None

    async def settle(self):
        """Wait until no run is under way or due."""
        await self.until(lambda tx: not runs.working(tx) and not runs.due(tx, 1))

    async def later(self, seconds):
        self.world.clock.ahead += seconds
        await self.do(timers.sweep, self.node.setup.admin)
        self.node.store.wake("runs")
        await self.settle()

    async def proposal(self, *event, **fields):
        """Send a signal, and return the proposal that it leads to."""
        await self.signal(*event, **fields)
        return (await self.actions(State.PENDING))[-1]

    async def actions(self, *states):
        await self.settle()
        found = await self.node.store.read(actions.in_states, states or State)
        return sorted(found, key=lambda action: (action.run_id, action.created_at))

    async def rows(self, table, *conditions):
        await self.settle()
        statement = select(table).where(*conditions).order_by(*table.primary_key)
        return await self.node.store.read(lambda tx: tx.connection.execute(statement).all())

    async def runs(self):
        return await self.rows(runs.runs)

    async def receipts(self, kind=None):
        return await self.rows(receipts.receipts, *([receipts.receipts.c.kind == kind] if kind else []))

    async def notices(self, kind):
        return await self.rows(notices.notices, notices.notices.c.kind == kind)
