"""Keeps one MCP server connected, knows its tools, and calls them."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO, TypedDict

import httpx2
from mcp import Client, MCPError, types
from mcp.client import Transport
from mcp.client.oauth import OAuthError
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError

from connectors import mcp_answers, mcp_oauth, mcp_program
from connectors.backoff import backoff
from connectors.errors import Rejected, Unavailable, Uncertain
from connectors.oauth import Keeper

MOST_CHARACTERS = 2_000_000
START_TIMEOUT = 60.0
LIST_TIMEOUT = 15.0
RECONNECT_WAIT = 5.0
HEARTBEAT = 300.0
"""Seconds between listings of a server's tools, while nothing suggests that they or it have changed."""
HOSTED_HEARTBEAT = 30.0
"""The same for a server at a URL, whose end nothing else shows."""
GLANCE = 5.0
"""Seconds between checks of whether a listing is due."""
LONGEST_RETRY = 60.0

Report = Callable[[str | None], Awaitable[None]]
"""Told the cause when the server is lost, and None when it is back or its tools changed."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A program to start, or else a URL."""

    command: Sequence[str] = ()
    cwd: Path | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    url: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    login: Keeper | None = None
    """The tokens of a server that takes OAuth."""


class Definition(TypedDict):
    """A tool as its server describes it. What the server claims about its safety is left out."""

    name: str
    description: str
    schema: dict[str, Any]


class McpClient:
    def __init__(self, name: str, endpoint: Endpoint, timeout: float = 60.0) -> None:
        self.name = name
        self.tools: dict[str, Definition] = {}
        """The last definitions seen, which outlast the connection."""
        self._endpoint = endpoint
        self._client: Client | None = None
        self._timeout = timeout
        self._heartbeat = HEARTBEAT if endpoint.command else HOSTED_HEARTBEAT
        self._up = asyncio.Event()
        self._suspect = asyncio.Event()
        self._listing_due = 0.0
        self._calls = 0
        self._call_ended = asyncio.Event()

    async def supervise(self, report: Report) -> None:
        """Connect, and whenever the server is lost connect again, each time after a longer wait."""
        clock, failures = asyncio.get_running_loop().time, 0
        while True:
            started = clock()
            try:
                # A server may print its arguments and keys, which must stay out of the bot's log.
                with open(os.devnull, "w") as nowhere:  # noqa: ASYNC230, PTH123
                    async with self.connected(nowhere):
                        await self._watch(report)
            except Exception as error:  # noqa: BLE001 - However it was lost, it is reported and started again.
                await report(self.describe(error))
            failures = 1 if clock() - started > LONGEST_RETRY + START_TIMEOUT else failures + 1
            await asyncio.sleep(backoff(failures, longest=LONGEST_RETRY))

    @asynccontextmanager
    async def connected(self, stderr: TextIO | None = None) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            async with asyncio.timeout(START_TIMEOUT):
                transport = await _transport(self._endpoint, stack, stderr or sys.stderr, self._suspect.set)
                # An answer that strays from its output schema is still an answer. Checking it would also run
                # the server's patterns on the event loop, with no time limit.
                client = Client(
                    transport, cache=None, message_handler=self._hear, validate_tool_results=False
                )
                await stack.enter_async_context(client)
                self._listing_due = time.monotonic() + self._heartbeat
                self.tools = await _definitions(client)
            self._client = client
            self._up.set()
            try:
                yield
            finally:
                self._client = None
                self._up.clear()

    async def confirm(self, definition: Definition) -> None:
        """Check, just before an effect, that the server is alive and the tool is as it was approved."""
        client = await self._live()
        try:
            async with asyncio.timeout(LIST_TIMEOUT):
                current = await _definitions(client)
        except (MCPError, OAuthError, TimeoutError, ValueError) as error:
            self._suspect.set()
            raise Unavailable(self.describe(error)) from error
        if current.get(definition["name"]) != definition:
            self._suspect.set()  # So the next attempt finds the new definition, and is judged by it.
            raise Unavailable(f"The MCP server {self.name} changed {definition['name']}, so it was not run.")

    async def call(self, tool: str, args: dict[str, Any]) -> str:
        client = await self._live()
        self._calls += 1
        try:
            result = await client.session.call_tool(tool, args, read_timeout_seconds=self._timeout)
        except OAuthError as error:  # The request was not let in, so nothing ran.
            self._suspect.set()
            raise Unavailable(self.describe(error)) from error
        except (MCPError, RuntimeError, ValueError) as error:
            if isinstance(error, MCPError) and error.code in (types.INVALID_PARAMS, types.METHOD_NOT_FOUND):
                raise Rejected(f"The MCP server {self.name} refused {tool}: {error.message}") from error
            self._suspect.set()
            raise Uncertain(f"{self.describe(error)} It had been asked to run {tool}.") from error
        finally:
            self._calls -= 1
            self._call_ended.set()
        text = mcp_answers.text_of(result)
        if result.is_error:
            raise Rejected(f"{tool} failed: {text[:2000]}")
        if len(text) > MOST_CHARACTERS:
            return f"[Cut: {MOST_CHARACTERS:,} of {len(text):,} characters.]\n{text[:MOST_CHARACTERS]}"
        return text

    async def idle(self) -> None:
        """Wait for the calls under way, whose outcome would be lost if the server were stopped."""
        while self._calls:
            await self._call_ended.wait()
            self._call_ended.clear()

    def describe(self, error: BaseException) -> str:
        """Why the server cannot be used. Its command line and URL may hold keys, so neither is quoted."""
        match error:
            case BaseExceptionGroup():
                return self.describe(error.exceptions[0])
            case OAuthError():
                return mcp_oauth.describe(self.name, error, has_login=bool(self._endpoint.login))
            case mcp_answers.AnswerTooLarge():
                cause = f"was stopped for sending an answer that is too large: {error}"
            case TimeoutError() | RequestTimeoutError():
                cause = "did not answer in time"
            case OSError() if self._endpoint.command:
                cause = f"cannot start {self._endpoint.command[0]}: {error.strerror}. Check its `command`"
            case ConnectionClosedError() if self._endpoint.command:
                cause = "stopped. `signoff doctor` shows what it prints"
            case ConnectionClosedError():
                cause = "cannot be reached"
            case MCPError():
                cause = f"answered with an error: {error.message[:300]}"
            case _:
                cause = f"gave an answer that cannot be used ({type(error).__name__})"
        return f"The MCP server {self.name} {cause}."

    async def _live(self) -> Client:
        if self._client is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._up.wait(), RECONNECT_WAIT)
        if self._client is None:
            raise Unavailable(f"The MCP server {self.name} is not connected.")
        return self._client

    async def _hear(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self._listing_due = 0

    async def _watch(self, report: Report) -> None:
        """Listing the tools shows both that the server lives and whether they changed."""
        await report(None)
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._suspect.wait(), min(GLANCE, self._heartbeat))
            # A server that does one thing at a time is busy, not dead.
            is_due = time.monotonic() >= self._listing_due and not self._calls
            if not (is_due or self._suspect.is_set()):
                continue
            self._suspect.clear()
            self._listing_due = time.monotonic() + self._heartbeat
            async with asyncio.timeout(LIST_TIMEOUT):
                before, self.tools = self.tools, await _definitions(await self._live())
            if self.tools != before:
                await report(None)


async def _transport(
    endpoint: Endpoint, stack: AsyncExitStack, stderr: TextIO, on_end: Callable[[], None]
) -> Transport:
    if endpoint.command:
        return mcp_program.running(endpoint.command, endpoint.cwd, endpoint.env, stderr, on_end)
    http = httpx2.AsyncClient(
        headers={**endpoint.headers, "Accept-Encoding": "identity"},  # So that what arrives can be counted.
        timeout=None,  # Each call has its own.
        event_hooks={"response": [mcp_answers.bound]},
        auth=mcp_oauth.auth_for(endpoint.url, endpoint.login) if endpoint.login else None,
    )
    if not endpoint.login:
        http.event_hooks["response"].append(mcp_oauth.notice_refusal)
    await stack.enter_async_context(http)
    return streamable_http_client(endpoint.url, http_client=http, keep_open_on_network_error=True)


async def _definitions(client: Client) -> dict[str, Definition]:
    tools: dict[str, Definition] = {}
    cursor = None
    while True:
        page = await client.list_tools(cursor=cursor)
        for tool in page.tools:
            description = tool.description or ""
            tools[tool.name] = Definition(name=tool.name, description=description, schema=tool.input_schema)
        if not (cursor := page.next_cursor):
            return tools
