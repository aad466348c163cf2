"""An MCP server that is a program: starting it, a message on each line of its pipes, and stopping it.

The library's own transport reads a line of any length, tells nobody when the program ends, and passes each
message through two more tasks.
"""

import asyncio
import json
import os
import signal
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TextIO, cast

from anyio import BrokenResourceError, EndOfStream
from anyio.abc import ObjectStream
from mcp import types
from mcp.client.stdio import get_default_environment
from mcp.shared.message import SessionMessage

from connectors import mcp_answers

STOP_SECONDS = 2
"""How long a program has to exit once its input is closed, and again once it is told to."""
LONGEST_UNFOLDED = 50_000
"""Bytes. A longer message is first simplified on a thread, by `mcp_answers.folded`."""


class Pipes(asyncio.SubprocessProtocol, ObjectStream[SessionMessage]):
    """A program's input and output, as the stream of messages that the library's client takes."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self.exited = asyncio.Event()
        self._on_end = on_end
        self._output = asyncio.StreamReader(limit=mcp_answers.MOST_BYTES)
        self._is_open = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        process = cast(asyncio.SubprocessTransport, transport)
        self._input = cast(asyncio.WriteTransport, process.get_pipe_transport(0))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if self._is_open:
            self._output.feed_data(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1 or exc:  # When only its input closes, its last answer may still be on the way.
            self._is_open = False
            self._output.feed_eof()

    def process_exited(self) -> None:
        self.exited.set()

    async def send(self, item: SessionMessage) -> None:
        if self._input.is_closing():
            raise BrokenResourceError
        self._input.write(item.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")

    async def receive(self) -> SessionMessage:
        while line := await self._line():
            if len(line) > LONGEST_UNFOLDED:
                line = await asyncio.to_thread(mcp_answers.folded, line)
            if message := _message_in(line.decode(errors="replace")):
                return SessionMessage(message)
        self._on_end()
        raise EndOfStream

    async def send_eof(self) -> None:
        self._input.close()

    async def aclose(self) -> None:
        self._is_open = False

    async def _line(self) -> bytes:
        try:
            return await self._output.readline()
        except ValueError:
            raise mcp_answers.AnswerTooLarge(f"it is over {mcp_answers.MOST_BYTES // 1_000_000} MB") from None


@asynccontextmanager
async def running(
    command: Sequence[str],
    cwd: Path | None,
    env: Mapping[str, str],
    stderr: TextIO,
    on_end: Callable[[], None],
) -> AsyncIterator[tuple[Pipes, Pipes]]:
    """A transport for the library's client. `on_end` is called if the program ends. Raises OSError."""
    process, pipes = await asyncio.get_running_loop().subprocess_exec(
        lambda: Pipes(on_end),
        *command,
        cwd=cwd,
        env={**get_default_environment(), **env},
        stderr=stderr,
        start_new_session=True,  # So that what it starts can be stopped with it.
    )
    with closing(process):
        try:
            yield pipes, pipes
        finally:
            await _stop(process.get_pid(), pipes)


async def _stop(group: int, pipes: Pipes) -> None:
    """In the order that the protocol lays down: close its input, ask it to end, and make it."""
    await pipes.aclose()
    await pipes.send_eof()
    if await _exits(pipes):
        return
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, number)
        await _exits(pipes)


async def _exits(pipes: Pipes) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(pipes.exited.wait(), STOP_SECONDS)
    return pipes.exited.is_set()


def _message_in(line: str) -> types.JSONRPCMessage | None:
    """Some servers print other things too. An answer that cannot be read fails its call at once."""
    with suppress(ValueError):
        return types.jsonrpc_message_adapter.validate_json(line, by_name=False)
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"jsonrpc": "2.0", "id": int(request), **rest} if "method" not in rest:
                error = types.ErrorData(code=types.PARSE_ERROR, message="Its answer cannot be read")
                return types.JSONRPCError(jsonrpc="2.0", id=request, error=error)
    return None
