"""Sending a request by way of `HTTPS_PROXY`.

aiohttp's own `trust_env` would also send the passwords in `~/.netrc` to whichever host is asked.
"""

from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from connectors.errors import Unavailable
from connectors.hosts import is_loopback


def proxy_for(url: URL) -> str | None:
    """The proxy for an https address, unless its host is this machine or is in `NO_PROXY`."""
    host = url.raw_host or ""
    proxy = getproxies().get("https") if url.scheme == "https" else None
    if not proxy or is_loopback(host) or proxy_bypass(host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


async def by_proxy(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """A middleware, so that each step of a redirect takes its own way."""
    return await send_through(proxy_for(request.url), request, send)


async def send_through(
    proxy: str | None, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Errors do not name the proxy, whose address may hold a password."""
    try:
        request.update_proxy(URL(proxy) if proxy else None, None, None)
    except ValueError:
        raise Unavailable("HTTPS_PROXY is not an address like http://proxy.acme.test:3128") from None
    try:
        return await send(request)
    except aiohttp.ClientProxyConnectionError:
        raise Unavailable("The proxy in HTTPS_PROXY cannot be reached") from None
    except aiohttp.ClientHttpProxyError as error:
        raise Unavailable(
            f"The proxy in HTTPS_PROXY answered {error.status} for {request.original_url.host}."
            " If that host is on your own network, add it to NO_PROXY"
        ) from None
