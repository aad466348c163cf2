"""The bytes of a file or an address that the configuration names."""

import asyncio
from pathlib import Path

from connectors.errors import Rejected, Unauthorized, Unavailable

MOST_BYTES = 20 * 1024 * 1024
TIMEOUT = 60
AS_A_BROWSER = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
    " Chrome/140.0.0.0 Safari/537.36 Signoff"
)
"""Outlook answers 500 for a published calendar unless the user agent is a browser that it knows."""
STILL_SECONDS = 0.2
"""A file that has not changed for this long is taken to be completely written."""


async def read(source: Path | str, most_bytes: int = MOST_BYTES, user_agent: str = "") -> bytes:
    """The bytes of a file, or of what is at an address.

    Errors name a file but not an address, which may hold a key.
    """
    if isinstance(source, Path):
        data = await _file(source, most_bytes)
    else:
        data = await _download(source, most_bytes, {"User-Agent": user_agent} if user_agent else {})
    if len(data) > most_bytes:
        raise Rejected(f"it is over {most_bytes >> 20} MB; split it, or drop what is no longer needed")
    return data


async def stamp(path: Path) -> tuple[int, int]:
    """A file's time of change and size, which differ once it has been written again."""
    try:
        status = await asyncio.to_thread(path.stat)
    except OSError as error:
        raise _unreadable(path, error) from error
    return status.st_mtime_ns, status.st_size


async def keep_still(path: Path, before: object, seconds: float) -> None:
    """Wait, and raise Unavailable if the file has changed meanwhile.

    A file that is cut off between two rows looks whole, so only time can tell. `before` is its stamp.
    """
    await asyncio.sleep(seconds)
    if await stamp(path) != before:
        raise Unavailable(f"{path.name} is still being written")


async def _file(path: Path, most_bytes: int) -> bytes:
    before = await stamp(path)
    try:
        data = await asyncio.to_thread(_start_of, path, most_bytes)
    except OSError as error:
        raise _unreadable(path, error) from error
    await keep_still(path, before, STILL_SECONDS)
    return data


def _start_of(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, most_bytes) + 1)


def _unreadable(path: Path, error: OSError) -> Unavailable:
    return Unavailable(f"{path} cannot be opened ({error.strerror}); check the path")


async def _download(url: str, most_bytes: int, headers: dict[str, str]) -> bytes:
    import aiohttp  # Slow to import, and most sources are files.

    from connectors.proxy import by_proxy

    data = bytearray()
    try:
        async with (
            asyncio.timeout(TIMEOUT),
            aiohttp.ClientSession(middlewares=[by_proxy]) as session,
            session.get(url, headers=headers) as answer,
        ):
            if answer.status in (401, 403) or (answer.ok and answer.content_type == "text/html"):
                raise Unauthorized(
                    "its `url` leads to a sign-in or a web page; use a link that downloads the file"
                )
            if answer.status != 200:
                advice = "the fault is its server's" if answer.status >= 500 else "check the address"
                raise Unavailable(f"its `url` answers with status {answer.status}; {advice}")
            while len(data) <= most_bytes and (chunk := await answer.content.readany()):
                data += chunk
    except (aiohttp.ClientError, OSError) as error:
        raise Unavailable("its `url` gave no whole answer; check the address and the network") from error
    return bytes(data)
