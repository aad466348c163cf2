"""HTTP requests with limits on where they go, how long they take and how much they bring back."""

import asyncio
import ipaddress
import socket
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

import aiohttp
import orjson
from inscriptis import get_text
from yarl import URL

from connectors.addresses import address
from connectors.errors import Rejected, Unavailable, Uncertain
from connectors.json_text import read_json
from connectors.proxy import by_proxy, proxy_for, send_through

MOST_BYTES = 2_000_000
MOST_REDIRECTS = 5
TIMEOUT = 30.0
LONGEST_WAIT = 3600.0
"""That a server may ask for before the next attempt."""

_AddressInfo = tuple[int, int, int, str, tuple[object, ...]]


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int
    content_type: str
    text: str
    truncated: bool
    location: str
    retry_after: float | None = None

    def check(self) -> None:
        """Raise for any status but success, as what it says about the request's effect."""
        said = f"{URL(self.url).host} answered {self.status}. {' '.join(self.text[:300].split())}".strip()
        if self.status in (408, 429):
            raise Unavailable(said, self.retry_after)
        # A server may fail after its work is done, and "see other" often means that it is.
        if self.status >= 500 or self.status in (302, 303):
            raise Uncertain(said)
        if self.status >= 300:
            raise Rejected(said)

    def data(self) -> Any:
        """The body as data if it is JSON, and otherwise as it came."""
        try:
            return read_json(self.text)
        except orjson.JSONDecodeError:
            return self.text

    def content(self) -> Any:
        """What a reader would see. A large page takes long enough to need a thread."""
        if "html" in self.content_type:
            return get_text(self.text).strip()
        if "json" in self.content_type:
            return self.data()
        if self.content_type.startswith("text/") or self.content_type.endswith("xml"):
            return self.text
        raise Rejected(f"The page is {self.content_type}, and workers read only text.")


async def fetch(url: str, hosts: Sequence[str], own: Collection[str] = ()) -> Response:
    """GET a page, following redirects while they stay on the allowed patterns, and on `own` if given."""
    hosts = [host.lower() for host in hosts]
    deadline = asyncio.get_running_loop().time() + TIMEOUT
    for _ in range(MOST_REDIRECTS + 1):
        target = address(url)
        host = target.raw_host or ""
        if not any(fnmatchcase(host, pattern) for pattern in hosts):
            raise Rejected(f"The page is on {host}, which is not in the workspace's `allow.hosts`.")
        if own and host not in own:
            raise Rejected(
                f"The page leads on to {host}, which is not in `web.own_hosts`. Ask for {url} itself."
            )
        try:
            # Anyone may point a name under a wildcard at this network. A host named in full is meant.
            left = deadline - asyncio.get_running_loop().time()
            response = await request("GET", target, timeout=left, public_only=host not in hosts)
            if not response.location:
                response.check()
                return response
        except Uncertain as error:
            raise Unavailable(str(error)) from error
        url = response.location
    raise Rejected(f"The page redirects more than {MOST_REDIRECTS} times.")


async def request(
    method: str,
    url: URL,
    *,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    timeout: float = TIMEOUT,
    public_only: bool = False,
) -> Response:
    """Send one request once, on a connection of its own. Errors name only the host: a URL may hold a key."""
    sent = False

    async def note_sending(*_: object) -> None:
        nonlocal sent
        sent = True

    trace = aiohttp.TraceConfig()
    trace.on_connection_create_end.append(note_sending)
    # The proxy itself is usually on a private network, so with one the check is not the socket's.
    proxy = proxy_for(url) if public_only else None
    route = partial(_to_a_public_address, proxy) if proxy else by_proxy
    connector = aiohttp.TCPConnector(socket_factory=_public_socket if public_only and not proxy else None)
    session = aiohttp.ClientSession(
        connector=connector,
        trace_configs=[trace],
        middlewares=[_once, route],
        timeout=aiohttp.ClientTimeout(),
    )
    try:
        async with (
            session,
            asyncio.timeout(timeout),
            session.request(method, url, headers=headers, data=body, allow_redirects=False) as answer,
        ):
            return await _read(answer)
    except ValueError as error:
        if isinstance(error, aiohttp.ClientSSLError):
            raise Unavailable(f"The certificate of {url.host} is not trusted.") from error
        raise Rejected(f"The request to {url.host} has an invalid address or header.") from error
    except (aiohttp.ClientError, OSError) as error:
        if sent:
            raise Uncertain(f"{url.host} took the request and gave no whole answer in time.") from error
        raise Unavailable(f"{url.host} cannot be reached. Check the address and the network.") from error


async def _once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """aiohttp resends a PUT or DELETE whose connection drops, unless the error is of another class."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:  # Nothing was sent, and its class tells a certificate's fault.
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError from error


async def _to_a_public_address(
    proxy: str, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Ask the proxy for the very address that was checked. Given the name, it might find another."""
    host = request.url.raw_host
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        raise Unavailable(
            f"{host} cannot be looked up. If only the proxy can do that, name it in full in `allow.hosts`."
        ) from error
    # IPv4 first, which every proxy can reach.
    checked = [_public(info) for info in sorted(found, key=lambda info: info[0] != socket.AF_INET)]
    request.url, request.server_hostname = request.url.with_host(checked[0]), host
    return await send_through(proxy, request, send)


def _public_socket(info: _AddressInfo) -> socket.socket:
    _public(info)
    return socket.socket(*info[:3])


def _public(info: _AddressInfo) -> str:
    ip = str(info[4][0])
    if not ipaddress.ip_address(ip).is_global:
        raise Rejected("The host is on a private network. To allow it, name it in full in `allow.hosts`.")
    return ip


async def _read(answer: aiohttp.ClientResponse) -> Response:
    data = bytearray()
    while len(data) <= MOST_BYTES and (chunk := await answer.content.read(65536)):
        data += chunk
    location = answer.headers.get("Location") if 300 <= answer.status < 400 else None
    try:
        text = data[:MOST_BYTES].decode(answer.charset or "utf-8", errors="replace")
        following = str(answer.url.join(URL(location))) if location else ""
    except (LookupError, ValueError) as error:
        raise aiohttp.ClientPayloadError from error
    asked = answer.headers.get("Retry-After", "")
    wait = min(float(asked), LONGEST_WAIT) if asked.isdecimal() else None
    return Response(
        str(answer.url), answer.status, answer.content_type, text, len(data) > MOST_BYTES, following, wait
    )
