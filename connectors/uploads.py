"""Reading the bodies of requests. Anyone can send one, so only a few large ones are held at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

SMALL_BYTES = 64 * 1024
"""A body of this size never waits for a larger one."""
LARGE_AT_ONCE = 4
MOST_IN_LINE = 64
WAIT_SECONDS = 10
READ_SECONDS = 60
GLANCE_SECONDS = 0.2
"""How long a body that does not state its size has, to show that it is small."""

LATER = {"Retry-After": "30"}


class Refusal(Exception):
    """A body is not read, and its sender gets this response."""

    def __init__(self, status: int, text: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(text)
        self.response = web.Response(status=status, text=f"{text}.\n", headers=headers)


class Uploads:
    """The bodies that are arriving at one address."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._places = asyncio.Semaphore(LARGE_AT_ONCE)
        self._in_line = 0

    @asynccontextmanager
    async def body_of(self, request: web.Request) -> AsyncIterator[bytes]:
        """Read a body, which keeps its place until the block ends. Raises Refusal."""
        if (request.content_length or 0) > self._most_bytes:
            raise _too_large(self._most_bytes)
        if _has_arrived(request):
            yield request.content.read_nowait()
            return
        if await _is_small(request):
            yield await _read(request, self._most_bytes)
            return
        await self._wait_for_a_place()
        try:
            yield await _read(request, self._most_bytes)
        finally:
            self._places.release()

    async def _wait_for_a_place(self) -> None:
        """Meanwhile the body is not read, so the network holds its sender back."""
        self._in_line += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS if self._in_line <= MOST_IN_LINE else 0):
                await self._places.acquire()
        except TimeoutError:
            raise Refusal(503, "Too many large requests are arriving; send this again later", LATER) from None
        finally:
            self._in_line -= 1


def _has_arrived(request: web.Request) -> bool:
    """Whether a small body is here already, whole and sound, as most are. It then needs no timer."""
    content = request.content
    return content.is_eof() and content.total_bytes <= SMALL_BYTES and not content.exception()


async def _is_small(request: web.Request) -> bool:
    if request.content_length is not None and "Content-Encoding" not in request.headers:
        return request.content_length <= SMALL_BYTES
    with suppress(TimeoutError, web.RequestPayloadError, ConnectionError):
        await asyncio.wait_for(request.content.wait_eof(), GLANCE_SECONDS)
    return _has_arrived(request)


async def _read(request: web.Request, most_bytes: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(READ_SECONDS):
            # `request.read` would keep the body for as long as its connection stays open.
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > most_bytes:
                    raise _too_large(most_bytes)
    except TimeoutError:
        raise Refusal(408, f"The body took over {READ_SECONDS} seconds to arrive") from None
    except (web.RequestPayloadError, ConnectionError):
        raise Refusal(400, "The body is cut off, or not encoded as its headers say") from None
    return bytes(body)


def _too_large(most_bytes: int) -> Refusal:
    return Refusal(413, f"The body is over {most_bytes >> 20} MB; send less")
