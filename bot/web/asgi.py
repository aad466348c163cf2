"""Answering an aiohttp request with an ASGI application, which is what the MCP SDK's server is."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from aiohttp import web

AsgiEvent = MutableMapping[str, Any]
AsgiApplication = Callable[
    [AsgiEvent, Callable[[], Awaitable[AsgiEvent]], Callable[[AsgiEvent], Awaitable[None]]], Awaitable[None]
]


async def answer(
    application: AsgiApplication, request: web.Request, body: bytes, state: dict[str, Any]
) -> web.StreamResponse:
    """The application's response, already sent. The caller has read the body, within its own limits."""
    response = web.StreamResponse()
    incoming = asyncio.Queue[AsgiEvent]()
    incoming.put_nowait({"type": "http.request", "body": body})

    async def send(event: AsgiEvent) -> None:
        if event["type"] == "http.response.start":
            response.set_status(event["status"])
            response.headers.extend((name.decode(), value.decode()) for name, value in event["headers"])
            return
        try:
            await response.prepare(request)
            await (response.write if event.get("more_body") else response.write_eof)(event.get("body", b""))
        except ConnectionError:
            incoming.put_nowait({"type": "http.disconnect"})

    scope = {
        "type": "http",
        "method": request.method,
        "path": request.path,
        "query_string": b"",
        "headers": [(name.lower(), value) for name, value in request.raw_headers],
        "state": state,
    }
    await application(scope, incoming.get, send)
    return response
