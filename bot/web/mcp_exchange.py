"""One MCP message over Streamable HTTP, with no session, answered by a server of the MCP SDK.

The SDK checks and serves the message. Its own HTTP transport is left out: that is for ASGI, and it builds
several tasks and streams for each request, which cost as much as the gate.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Any, NoReturn

import anyio
import orjson
from aiohttp import web
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.connection import Connection
from mcp.server.runner import ServerRunner, modern_error_data
from mcp.shared import inbound
from mcp.shared.exceptions import NoBackChannelError
from mcp.shared.jsonrpc_dispatcher import progress_token_from_params
from mcp.shared.message import MessageMetadata
from mcp.shared.transport_context import TransportContext
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS
from pydantic import ValidationError
from pydantic_core import to_json

FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 1, 10
WAITING = "Waiting for a person, or for the tool to end."

_STREAM = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-cache, no-transform",
    "X-Accel-Buffering": "no",
}
_KEEP_ALIVE = b": waiting\r\n\r\n"


async def answer(
    server: Server[Any], caller: object, request: web.Request, body: bytes, *, may_stream: bool
) -> web.StreamResponse:
    """Answer the JSON in `body`. The server's handlers find `caller` as their `lifespan_context`.

    The answer is plain JSON. With `may_stream`, a late one ends a stream of progress or keep-alives instead.
    """
    try:
        message = types.JSONRPCRequest.model_validate_json(body)
    except ValidationError:
        return _not_a_request(orjson.loads(body or b"{}"))
    try:
        runner = ServerRunner(server, _connection(request, message), caller)
    except MCPError as refusal:
        return _plain(400, _failure(message.id, refusal.error))
    exchange = _Exchange(request, message, runner)
    if may_stream and _takes_streams(request):
        return await exchange.with_progress()
    return _plain(*await exchange.reply())


def _not_a_request(message: Any) -> web.Response:
    """A notification is taken and dropped. With no session, there is nothing that it could be about."""
    match message:
        case {"jsonrpc": "2.0", "method": str()} if "id" not in message:
            return web.Response(status=202)
    why = "The body must be one JSON-RPC request or notification."
    return _plain(400, _failure(None, types.ErrorData(code=types.INVALID_REQUEST, message=why)))


def _connection(request: web.Request, message: types.JSONRPCRequest) -> Connection:
    """What a request says of its client and its protocol version. Raises MCPError."""
    version = request.headers.get(inbound.MCP_PROTOCOL_VERSION_HEADER, types.DEFAULT_NEGOTIATED_VERSION)
    if version in HANDSHAKE_PROTOCOL_VERSIONS:
        return Connection.from_envelope(version, None, None)
    if twice := inbound.find_duplicated_routing_header(request.headers.items()):
        raise MCPError(types.HEADER_MISMATCH, f"The header {twice} is given more than once.")
    route = inbound.classify_inbound_request(vars(message), headers=request.headers)
    if isinstance(route, inbound.InboundLadderRejection):
        raise MCPError(route.code, route.message, route.data)
    return Connection.from_envelope(route.protocol_version, None, None)  # No handler asks who the client is.


def _takes_streams(request: web.Request) -> bool:
    accepted = ",".join(request.headers.getall("Accept", ())).lower()
    return any(kind in accepted for kind in ("text/event-stream", "text/*", "*/*"))


class _Exchange:
    """A request on its way to its answer. To the SDK it is a `DispatchContext` with no way back."""

    transport = TransportContext(kind="streamable-http", can_send_request=False)
    can_send_request = False
    message_metadata: MessageMetadata = None

    def __init__(self, request: web.Request, message: types.JSONRPCRequest, runner: ServerRunner) -> None:
        self.request_id = message.id
        self._request, self._message, self._runner = request, message, runner
        self._stream: web.StreamResponse | None = None
        self._showing: asyncio.Task[None] | None = None

    async def reply(self) -> tuple[int, dict[str, Any]]:
        """The HTTP status and the JSON-RPC answer. The older protocol versions give an error with a 200."""
        try:
            result = await self._runner.on_request(self, self._message.method, self._message.params)
        except Exception as fault:  # noqa: BLE001 - The SDK logs it, and words it so that nothing leaks.
            error = modern_error_data(fault)
            is_older = self._runner.connection.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS
            status = 200 if is_older else inbound.ERROR_CODE_HTTP_STATUS.get(error.code, 200)
            return status, _failure(self.request_id, error)
        return 200, {"jsonrpc": "2.0", "id": self.request_id, "result": result}

    async def with_progress(self) -> web.StreamResponse:
        """Answer, with a sign of life while that takes long. The wait ends if the client has left."""
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(None) as patience:
                timer = asyncio.get_running_loop().call_later(FIRST_PROGRESS_SECONDS, self._begin, patience)
                try:
                    status, reply = await self.reply()
                finally:
                    timer.cancel()
                    if self._showing:
                        self._showing.cancel()
            if self._stream is None:
                return _plain(status, reply)
            await self._stream.write_eof(_event(reply))
        return web.Response() if self._stream is None else self._stream

    def _begin(self, patience: asyncio.Timeout) -> None:
        self._showing = asyncio.create_task(self._show_progress(patience))

    async def _show_progress(self, patience: asyncio.Timeout) -> None:
        token = progress_token_from_params(self._message.params)
        self._stream = web.StreamResponse(headers=_STREAM)
        try:
            await self._stream.prepare(self._request)
            for step in count(1):
                await self._stream.write(_KEEP_ALIVE if token is None else _progress(token, step))
                await asyncio.sleep(PROGRESS_SECONDS)
        except ConnectionError:
            patience.reschedule(0)

    @property
    def cancel_requested(self) -> anyio.Event:
        return anyio.Event()

    async def send_raw_request(self, method: str, params: object, opts: object = None) -> NoReturn:
        raise NoBackChannelError(method)

    async def notify(self, method: str, params: object, opts: object = None) -> NoReturn:
        raise NoBackChannelError(method)

    async def progress(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> NoReturn:
        raise NoBackChannelError("notifications/progress")


def _failure(request_id: types.RequestId | None, error: types.ErrorData) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": request_id, "error": error.model_dump(mode="json", exclude_none=True)}


def _progress(token: types.ProgressToken, step: int) -> bytes:
    params = {"progressToken": token, "progress": step, "message": WAITING}
    return _event({"jsonrpc": "2.0", "method": "notifications/progress", "params": params})


def _plain(status: int, reply: Mapping[str, Any]) -> web.Response:
    return web.Response(status=status, body=to_json(reply), content_type="application/json")


def _event(message: Mapping[str, Any]) -> bytes:
    return b"event: message\r\ndata: %b\r\n\r\n" % to_json(message)
