"""Every name here is this machine's, and so are the proxy and the site."""

import asyncio
import ipaddress
import socket
import ssl
from base64 import b64encode
from contextlib import suppress
from types import SimpleNamespace

import aiohttp.connector
import pytest
import trustme
from aiohttp import web as aiohttp_web
from aiohttp.test_utils import RawTestServer

from connectors import sources, web
from connectors.errors import Rejected, Unavailable
from tests.pipes import pipe


@pytest.fixture
async def network(monkeypatch):
    authority, serving = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("wiki.acme.test").configure_cert(serving)
    authority.configure_trust(trusting := ssl.create_default_context())
    monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", trusting)
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: look_up("127.0.0.1", *rest, **more))

    async def page(request):
        assert "Proxy-Authorization" not in request.headers
        return aiohttp_web.Response(text=request.url.host)

    async def tunnel(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        asked.append(head.split()[1].decode().rpartition(":")[0])
        if b64encode(b"bot:sesame") not in head:
            writer.write(b"HTTP/1.1 407 Who are you\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    asked, site = [], RawTestServer(page)
    await site.start_server(ssl=serving)
    async with await asyncio.start_server(tunnel, "127.0.0.1", 0) as server:
        proxy = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        monkeypatch.setenv("https_proxy", f"http://bot:sesame@{proxy}")
        monkeypatch.setenv("no_proxy", "other.test")
        yield SimpleNamespace(asked=asked, proxy=proxy, url=f"https://wiki.acme.test:{site.port}/")
    await site.close()


@pytest.mark.parametrize(("exempt", "asked"), [("other.test", ["wiki.acme.test"] * 2), (".acme.test", [])])
async def test_sources_and_pages_come_through_the_proxy_unless_exempt(network, monkeypatch, exempt, asked):
    monkeypatch.setenv("no_proxy", exempt)
    assert await sources.read(network.url) == b"wiki.acme.test"
    assert (await web.fetch(network.url, ["wiki.acme.test"])).text == "wiki.acme.test"
    assert network.asked == asked


async def test_a_wildcard_does_not_open_the_private_network_through_the_proxy(network):
    with pytest.raises(Rejected, match="private network"):
        await web.fetch(network.url, ["*.acme.test"])
    assert network.asked == []


async def test_under_a_wildcard_the_proxy_is_given_the_address_that_was_checked(network, monkeypatch):
    monkeypatch.setattr(ipaddress.IPv4Address, "is_global", True)
    page = await web.fetch(network.url, ["*.acme.test"])
    assert (page.url, page.text, network.asked) == (network.url, "wiki.acme.test", ["127.0.0.1"])
    with pytest.raises(Unavailable, match="certificate"):
        await web.fetch(network.url.replace("wiki", "shop"), ["*.acme.test"])


async def test_a_proxy_that_refuses_is_named_as_the_cause_without_its_password(network, monkeypatch):
    monkeypatch.setenv("https_proxy", f"bot:hunter2@{network.proxy}")
    with pytest.raises(Unavailable, match="HTTPS_PROXY answered 407") as refusal:
        await sources.read(network.url)
    assert "hunter2" not in str(refusal.value)
