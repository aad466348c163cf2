"""All that an outside agent can ask of Signoff, for any surface to translate. None of it decides anything."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from hmac import compare_digest
from typing import Any, TypeVar

import orjson

from bot.config.errors import unknown
from bot.governance.judge import MOST_ARGUMENT_BYTES
from bot.runtime.node import Node, Services
from bot.tools.own import HOLDS_SECRET
from bot.tools.run import redacted_value
from bot.tools.tool import Result, Tool
from bot.workers.outside import calls
from bot.workers.outside.allowance import Allowance
from bot.workers.outside.calls import RETRY_SECONDS, OutsideCall, Standing
from bot.workers.outside.refusals import NotTaken, Objection, malformed
from bot.workers.outside.waiting import Waiters
from connectors.errors import Rejected
from policy.actions import OPEN
from policy.secrets import holds_secret, kept_from_results, redact
from policy.text import excerpt
from policy.values import DEEPEST_JSON, is_shallow
from storage.errors import StorageDown

T = TypeVar("T")

LONGEST_REASON = 2_000
FOLLOW_UP = 0.1
"""What a request about an existing action counts as."""
TOOL_NAME = re.compile(r"[\w.:/-]{1,128}", re.ASCII)


class Gateway:
    """A node's outside agents, each reached by its token."""

    def __init__(self, node: Node) -> None:
        self.waiters = Waiters(node.store, node.setup)
        self._agents = {
            sha256(token.encode()).digest(): OutsideAgent(node, self.waiters, name)
            for name, worker in node.config.workers.items()
            if (token := worker.token and worker.token.get_secret_value())
        }

    def services(self) -> Services:
        if not self._agents:
            return {}
        return {
            "outside agents": self.waiters.follow_other_processes,
            "paused outside agents": self.waiters.follow_pauses,
        }

    def agent(self, authorization: str) -> "OutsideAgent":
        """The agent whose token is in an Authorization header. Raises NotTaken."""
        scheme, _, token = authorization.partition(" ")
        given = sha256(token.strip().encode(errors="replace")).digest()
        found = [agent for digest, agent in self._agents.items() if compare_digest(digest, given)]
        if not found or scheme.lower() != "bearer":
            why = "Send a worker's `token` in the header `Authorization: Bearer TOKEN`."
            raise NotTaken(Objection.UNAUTHORIZED, why)
        return found[0]


class OutsideAgent:
    """One outside agent's requests. Each may raise NotTaken."""

    def __init__(self, node: Node, waiters: Waiters, name: str) -> None:
        self.name = name
        self._store, self._setup = node.store, node.setup
        self._waiters = waiters
        self._allowance = Allowance(name, node.config.workers[name].limits.calls_per_minute)
        self._names: dict[str, str] = {}

    async def tools(self) -> list[Tool]:
        """The tools that Signoff runs for it."""
        tools = await self._in_turn(partial(self._store.read, calls.tools_of, self._setup, self.name))
        self._names = {tool.alias: tool.name for tool in tools}
        return tools

    async def tool_known_as(self, alias: str) -> str:
        """The name of one of `tools`, from the name that models know it by."""
        if alias not in self._names:
            await self.tools()
        if alias not in self._names:
            raise NotTaken(
                Objection.MALFORMED, unknown("tool", excerpt(alias, 100), self._names), field="tool"
            )
        return self._names[alias]

    async def submit(
        self, call: OutsideCall, wait: float = 0, report_within: float | None = None
    ) -> Standing:
        """Put a call to the gate, and wait up to `wait` seconds for it to be settled.

        With `report_within`, an own tool that needs no waiting is claimed too, as by `claim`.
        """
        self._admit(1, wait)
        self._check(call)
        added = self._setup, self.name, call, calls.digest_of(self.name, call)
        if report_within is None:
            self._check_spelling(call.tool)
            standing = await self._write(calls.add, *added)
        elif self._setup.catalog.is_taken(call.tool):  # Signoff would run it, and the caller not know.
            raise malformed("tool", f"{call.tool} is one of Signoff's names, so it has no go-ahead to claim.")
        else:
            standing = await self._write(calls.add_and_claim, *added, report_within)
        return await self._settled(standing, wait)

    async def look(self, action_id: str, wait: float = 0) -> Standing:
        """The action or its revision, as soon as it is settled or after `wait` seconds."""
        self._admit(FOLLOW_UP, wait)
        return await self._settled(await self._look(action_id), wait, may_be_stale=True)

    async def repeat(self, action_id: str, wait: float = 0) -> Standing:
        """Submit a call that is over once more. An action has one repeat, so asking again is a retry."""
        action = (await self.look(action_id)).action
        if action.state in OPEN or action.call.is_own:
            raise calls.too_late("Only a call of Signoff's tools that is over can be repeated", action)
        call = OutsideCall(action.call.tool, action.call.args, key=f"the repeat of {action.id}")
        return await self.submit(call, wait)

    async def claim(self, action_id: str, report_within: float, wait: float = 0) -> Standing:
        """Take an own tool's go-ahead if it is due, or else wait up to `wait` seconds until it is.

        With 0 for `report_within`, no result is expected.
        """
        self._admit(FOLLOW_UP)
        standing = await self._write(calls.claim, self._setup, self.name, action_id, report_within)
        return await self._settled(standing, wait)

    async def report(self, action_id: str, *, ok: bool, result: Any = None, message: str = "") -> Standing:
        """Say how an own tool ended."""
        self._admit(FOLLOW_UP)
        _storable("result", result)
        secrets = self._store.database.secrets
        said = excerpt(redact(message, secrets), LONGEST_REASON)
        words = f"{self.name} reports that it {'worked' if ok else 'failed'}" + (f": {said}" if said else ".")
        kept = await redacted_value(result, kept_from_results(secrets, outbound=False))
        outcome = Result(kept, words) if ok else Rejected(words)
        return await self._write(calls.report, self._setup, self.name, action_id, outcome)

    async def withdraw(self, action_id: str) -> Standing:
        self._admit(FOLLOW_UP)
        return await self._write(calls.withdraw, self.name, action_id)

    def count_request(self) -> None:
        """Count a request against the rate, for a surface where not every request reaches this class."""
        self._admit(FOLLOW_UP)

    def pay_for(self, size: int) -> None:
        """Count a body of this many bytes against the rate. A surface does so before it parses one."""
        self._allowance.pay_for(size)

    def _admit(self, weight: float, wait: float = 0) -> None:
        self._allowance.spend(weight)
        if wait:
            self._allowance.check_room_to_wait()

    def _check(self, call: OutsideCall) -> None:
        if not TOOL_NAME.fullmatch(call.tool):
            raise malformed("tool", "A name is 1 to 128 letters, digits and any of _ . : / -")
        if len(call.reason) > LONGEST_REASON:
            raise malformed("reason", f"It may have up to {LONGEST_REASON:,} characters.")
        _storable("args", call.args)
        for field, value in (("tool", call.tool), ("args", call.args)):
            if holds_secret(value, self._store.database.secrets):
                raise malformed(field, HOLDS_SECRET)

    def _check_spelling(self, tool: str) -> None:
        """A pattern in `own_tools` would take a tool's name over MCP for a tool that the agent runs."""
        worker = self._setup.config.workers[self.name]
        meant = next((name for name in worker.tools if name.replace(".", "_") == tool != name), None)
        if meant and tool not in worker.own_tools:
            raise malformed("tool", f"{tool} is its name over MCP. Did you mean {meant!r}?")

    async def _settled(self, standing: Standing, seconds: float, *, may_be_stale: bool = False) -> Standing:
        if standing.is_settled or not seconds:
            return standing
        action = standing.action
        with self._allowance.waiting(), self._waiters.news_of(action.run_id) as news, suppress(TimeoutError):
            if may_be_stale:  # A commit may have come between a read and the start of listening.
                news.put_nowait(None)
            async with asyncio.timeout(seconds):
                while not (standing.is_settled or self._waiters.is_closed):
                    if moved := await self._waiters.next_of(news, standing):
                        standing = Standing(moved)
                    elif not self._waiters.is_closed:
                        standing = await self._look(action.id)
        return standing if standing.is_settled or self._waiters.is_closed else await self._look(action.id)

    def _look(self, action_id: str) -> Awaitable[Standing]:
        return self._in_turn(partial(self._store.read, calls.look, self._setup, self.name, action_id))

    def _write(self, transaction: Callable[..., Standing | NotTaken], *args: object) -> Awaitable[Standing]:
        return self._in_turn(partial(self._store.write, transaction, *args))

    async def _in_turn(self, transact: Callable[[], Awaitable[T | NotTaken]]) -> T:
        try:
            async with self._allowance.turn:
                answer = await transact()
        except StorageDown:
            why = "The database is not answering. Send this again later, with the same key."
            raise NotTaken(Objection.UNAVAILABLE, why, retry_after=RETRY_SECONDS) from None
        if isinstance(answer, NotTaken):
            raise answer
        return answer


def _storable(field: str, value: Any) -> bytes:
    """A value as JSON, once it is known to be within the limits."""
    try:
        text = orjson.dumps(value)
    except orjson.JSONEncodeError as error:
        raise malformed(field, f"It cannot be stored as JSON: {error}.") from None
    if len(text) > MOST_ARGUMENT_BYTES:
        why = f"{field}: It is over the limit of {MOST_ARGUMENT_BYTES:,} bytes."
        raise NotTaken(Objection.TOO_LARGE, why, field=field)
    if not is_shallow([value], DEEPEST_JSON + 1):
        raise malformed(field, f"It is nested more than {DEEPEST_JSON} deep.")
    return text
