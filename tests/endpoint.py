"""Another company's HTTP server, on loopback, which records what reaches it."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from aiohttp import web
from aiohttp.test_utils import RawTestServer

FORM = "application/x-www-form-urlencoded"


class Received(NamedTuple):
    method: str
    target: str
    headers: dict
    body: object


@dataclass
class Endpoint:
    url: str = ""
    received: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    """Responses for the next requests. After them, each gets a small JSON object."""
    before_answering: object = None
    """Awaited with each request once it is recorded. It may give the response."""

    async def handle(self, request):
        body = await request.json() if request.can_read_body and request.content_type != FORM else None
        body = list((await request.post()).items()) if request.content_type == FORM else body
        self.received.append(Received(request.method, request.raw_path, dict(request.headers), body))
        if self.before_answering and (answer := await self.before_answering(request)) is not None:
            return answer
        return self.answers.pop(0) if self.answers else web.json_response({"id": "re_1"})


@asynccontextmanager
async def open_endpoint():
    endpoint = Endpoint()
    async with RawTestServer(endpoint.handle) as server:
        endpoint.url = f"http://127.0.0.1:{server.port}"
        yield endpoint
