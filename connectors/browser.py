"""Getting a person to a sign-in page and back, with a browser on this machine or on another (RFC 8252)."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import parse_qs

from aiohttp import web

from connectors.errors import Unavailable

PATIENCE = 600


class LoopbackBrowser:
    """Shows a link, and waits for the address that the provider sends the browser back to.

    A browser on this machine brings it here. From any other, the person pastes it.
    """

    def __init__(self, port: int, show: Callable[[str], None]) -> None:
        self.returns_to = f"http://localhost:{port}"
        self._show = show
        self._state = ""
        self._returned: asyncio.Queue[str] = asyncio.Queue()

    async def visit(self, url: str, state: str) -> str:
        self._state = state
        self._show(url)
        try:
            return await asyncio.wait_for(self._returned.get(), PATIENCE)
        except TimeoutError:
            raise Unavailable(f"Nobody signed in within {PATIENCE // 60} minutes.") from None

    def offer(self, address: str) -> bool:
        """Take an address if it ends the sign-in that is under way. Returns whether it does."""
        address = address.strip().partition("#")[0]
        if is_awaited := parse_qs(address.partition("?")[2]).get("state") == [self._state]:
            self._state = ""
            self._returned.put_nowait(address if "://" in address else f"http://{address}")
        return is_awaited


@asynccontextmanager
async def listening(port: int, show: Callable[[str], None]) -> AsyncIterator[LoopbackBrowser]:
    """A browser's way back, on a port of this machine alone. Port 0 is any free one."""

    async def answer(request: web.BaseRequest) -> web.Response:
        if browser.offer(browser.returns_to + request.raw_path):
            return web.Response(text="You can close this page. The terminal says how the sign-in went.")
        return web.Response(status=404, text="Signoff is not waiting for this sign-in.")

    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise Unavailable(f"Port {port} is taken or not allowed. Choose another.") from error
    browser = LoopbackBrowser(listener.getsockname()[1], show)
    runner = web.ServerRunner(web.Server(answer, access_log=None), shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield browser
    finally:
        await runner.cleanup()
