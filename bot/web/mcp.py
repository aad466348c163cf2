"""POST /mcp: who may ask, and for how long a call is held. The MCP SDK is loaded only if it has a use."""

import asyncio
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import structlog
from aiohttp import web

from bot.config.schema import Config
from bot.web.api import STATUSES, Api, answer, checked
from bot.web.messages import LONGEST_WAIT, WaitQuery
from bot.workers.outside.gateway import Gateway
from bot.workers.outside.refusals import NotTaken
from connectors.uploads import Refusal

if TYPE_CHECKING:
    from bot.web.mcp_tools import McpTools

HOLD_SECONDS = 4
"""The least patient client gives up after five."""
HOLD_SECONDS_WITH_PROGRESS = 50
"""Progress need not reset a client's timer, and the shortest among those that ask for it is a minute."""
NEEDS_EXTRA = "/mcp needs the `mcp` extra. Install Signoff again as '.[mcp]', and restart it."
LOOPBACK = ("localhost", "127.0.0.1", "::1")
REFUSED = -32000
"""JSON-RPC's code for an error of the server's own."""

log = structlog.get_logger()


class McpEndpoint:
    def __init__(self, config: Config, gateway: Gateway, api: Api) -> None:
        self._gateway, self._api = gateway, api
        self._tools: McpTools | None = None
        self._wanted, self._loaded = asyncio.Event(), asyncio.Event()
        # A client may give a server two seconds to answer, and then go on without its tools.
        if any(worker.is_outside and worker.tools for worker in config.workers.values()):
            self._wanted.set()

    async def load(self) -> None:
        """Load the SDK once it is wanted."""
        await self._wanted.wait()
        with suppress(ImportError):
            module = await asyncio.to_thread(import_module, "bot.web.mcp_tools")  # It takes a second.
            self._tools = module.McpTools()
        self._loaded.set()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not _is_local(request.headers.get("Origin", "//localhost")):
            return _refused(403, "A web page on another host may not use /mcp. Send no Origin header.")
        try:
            agent = self._gateway.agent(request.headers.get("Authorization", ""))
            agent.count_request()
            body, message = await self._api.read(agent, request)
            hold = _hold_seconds(request, message)
        except NotTaken as refusal:
            return _refused(STATUSES[refusal.objection], str(refusal), refusal.retry_after)
        except Refusal as refusal:
            response = refusal.response
            return _refused(response.status, f"{refusal}.", response.headers.get("Retry-After"))
        self._wanted.set()
        await self._loaded.wait()
        if self._tools is None:
            log.warning("mcp refused", why=NEEDS_EXTRA)
            return _refused(501, NEEDS_EXTRA)
        return await self._tools.answer(request, body, agent, hold, may_stream=hold > HOLD_SECONDS)


def _is_local(origin: str) -> bool:
    try:
        return urlsplit(origin).hostname in LOOPBACK
    except ValueError:
        return False


def _hold_seconds(request: web.Request, message: Any) -> float:
    if request.query:
        return min(checked(WaitQuery, dict(request.query)).wait, LONGEST_WAIT)
    match message:
        case {"params": {"_meta": {"progressToken": str() | int()}}}:
            return HOLD_SECONDS_WITH_PROGRESS
    return HOLD_SECONDS


def _refused(status: int, why: str, retry_after: object = None) -> web.Response:
    """A refusal in the shape that MCP clients show to their users."""
    error = {"code": REFUSED, "message": why}
    return answer(status, {"jsonrpc": "2.0", "id": None, "error": error}, retry_after)
