import asyncio
from base64 import b64decode
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from aiosmtpd.smtp import SMTP, AuthResult

from bot import app
from bot.tools.inbox.accounts import shared_mailbox
from connectors.email import providers, smtp
from connectors.email.account import Account, ServerAddress
from connectors.email.imap import Connection
from connectors.errors import Unauthorized, Unavailable
from connectors.oauth import AccessTokens, OAuth
from storage.marks import Mark


class Provider:
    """A token endpoint, and the XOAUTH2 exchange of IMAP and SMTP as Google documents it."""

    def __init__(self):
        self.requests = []
        self.lifetime = 3600
        self.refusal = None
        self.valid = set()

    async def grant(self, request):
        self.authorization = request.headers.get("Authorization")
        self.requests.append(dict(await request.post()))
        if self.refusal:
            return self.refusal
        number = len(self.requests)
        self.valid.add(f"user=bot@acme.test\1auth=Bearer access-{number}\1\1".encode())
        granted = {"access_token": f"access-{number}", "refresh_token": f"refresh-{number}", "scope": "other"}
        return web.json_response(granted | {"token_type": "Bearer", "expires_in": self.lifetime})

    async def imap(self, reader, writer):
        with closing(writer):
            writer.write(b"* OK ready\r\n")
            while line := await reader.readline():
                tag, command, *_ = line.split()
                status = b"OK done"
                if command == b"AUTHENTICATE":
                    writer.write(b"+ \r\n")
                    if b64decode(await reader.readline()) not in self.valid:
                        writer.write(b"+ eyJzdGF0dXMiOiI0MDEifQ==\r\n")
                        await reader.readline()
                        status = b"NO SASL authentication failed"
                writer.write(b"%s %s\r\n" % (tag, status))

    async def auth_XOAUTH2(self, _, arguments):  # noqa: N802
        return AuthResult(success=b64decode(arguments[1]) in self.valid, handled=False)


@pytest.fixture
async def provider():
    provider, site = Provider(), web.Application()
    site.router.add_post("/token", provider.grant)
    async with TestServer(site, host="127.0.0.1") as server:
        url = str(server.make_url("/token"))
        provider.oauth = OAuth(token_url=url, client_id="id", client_secret="s&=t", refresh_token="refresh-0")
        yield provider


async def test_one_token_serves_everyone_until_it_nears_its_end(provider):
    tokens = AccessTokens(provider.oauth)
    assert await asyncio.gather(tokens.current(), tokens.current()) == ["access-1", "access-1"]
    assert provider.requests == [
        {
            "grant_type": "refresh_token",
            "refresh_token": "refresh-0",
            "client_id": "id",
            "client_secret": "s&=t",
        }
    ]


async def test_the_newest_refresh_token_is_used_across_restarts_until_another_is_configured(
    provider, sandbox
):
    async def sign_in_after_a_start(configured):
        oauth = {"client_id": "id", "token_url": provider.oauth.token_url, "refresh_token": configured}
        settings = {
            "address": "bot@acme.test",
            "imap": imap_url,
            "smtp": sandbox.mail.smtp_url,
            "oauth": oauth,
        }
        sandbox.configure({}, mailboxes={"support": settings})
        async with app.opened(sandbox.setup) as node:
            with suppress(Unavailable):  # This server has no folders to show.
                await (await shared_mailbox(node, "support")).folders()

    with closing(await asyncio.start_server(provider.imap, "127.0.0.1", 0)) as listener:
        imap_url = f"imap://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        for configured in ("refresh-0", "refresh-0", "replaced"):
            await sign_in_after_a_start(configured)
    assert [each["refresh_token"] for each in provider.requests] == ["refresh-0", "refresh-1", "replaced"]
    assert "refresh-" not in str(await sandbox.read(Mark("refresh tokens").all))


async def test_an_expiring_token_is_replaced(provider):
    provider.lifetime = 60
    tokens = AccessTokens(provider.oauth)
    assert [await tokens.current(), await tokens.current()] == ["access-1", "access-2"]


async def test_an_application_signs_in_as_itself(provider):
    scope = providers.microsoft(None, as_person=False, graph=False).scope
    await AccessTokens(replace(provider.oauth, refresh_token=None, scope=scope)).current()
    assert provider.requests == [
        {"grant_type": "client_credentials", "client_id": "id", "client_secret": "s&=t", "scope": scope}
    ]


async def test_a_client_can_name_itself_in_http_basic(provider):
    await AccessTokens(replace(provider.oauth, refresh_token=None, basic=True)).current()
    assert provider.requests == [{"grant_type": "client_credentials"}]
    assert b64decode(provider.authorization.removeprefix("Basic ")) == b"id:s%26%3Dt"


async def test_a_revoked_grant_needs_a_person_and_an_outage_does_not(provider):
    provider.refusal = web.json_response(
        {"error": "invalid_grant", "error_description": "Revoked"}, status=400
    )
    with pytest.raises(Unauthorized, match="invalid_grant: Revoked"):
        await AccessTokens(provider.oauth).current()
    provider.refusal = web.Response(status=503)
    with pytest.raises(Unavailable) as failure:
        await AccessTokens(provider.oauth).current()
    assert not isinstance(failure.value, Unauthorized)


async def sign_in_to_imap(account, tokens):
    (await Connection.open(account, tokens)).close()


@pytest.mark.parametrize("sign_in", [sign_in_to_imap, smtp.check])
async def test_a_token_that_a_server_refuses_is_reported_and_then_replaced(provider, sign_in):
    imap_listener = await asyncio.start_server(provider.imap, "127.0.0.1", 0)
    smtp_listener = await asyncio.get_running_loop().create_server(
        lambda: SMTP(provider, hostname="t", auth_require_tls=False), "127.0.0.1", 0
    )
    imap_at, smtp_at = (
        ServerAddress(*each.sockets[0].getsockname(), False) for each in (imap_listener, smtp_listener)
    )
    address = "bot@acme.test"
    account = Account(
        address=address, username=address, imap=imap_at, smtp=smtp_at, credential=provider.oauth
    )
    tokens = AccessTokens(provider.oauth)
    with closing(imap_listener), closing(smtp_listener):
        await sign_in(account, tokens)
        provider.valid.clear()
        with pytest.raises(Unauthorized, match="oauth settings"):
            await sign_in(account, tokens)
        await sign_in(account, tokens)
    assert len(provider.requests) == 2
