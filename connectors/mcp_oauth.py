"""Signing in to a hosted MCP server. The MCP library finds its provider, registers, and renews tokens."""

import json
import re
from secrets import token_urlsafe

import httpx2
from mcp.client.oauth import (
    AuthorizationRequiredError,
    OAuthApp,
    OAuthError,
    OAuthUnavailableError,
    PreRegistrationRequiredError,
    StoreKey,
    UserAuth,
)

from connectors.errors import Unauthorized
from connectors.oauth import Browser, Keeper

_TOKENS = re.compile(r'"(?:access|refresh)_token": ?("(?:[^"\\]|\\.)+")')
"""In the library's record of a login, whose layout is its own affair."""


class _Store:
    """The library's store. Only tokens are kept: the rest is needed for no longer than one login."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._passing: dict[str, str | None] = {}

    async def get(self, key: StoreKey, /) -> str | None:
        if key.kind == "tokens":
            return self._concealed(await self._keeper.load())
        return self._passing.get(str(key))

    async def compare_and_set(
        self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        if key.kind == "tokens":
            return await self._keeper.replace(expected, self._concealed(value))
        if unchanged := self._passing.get(str(key)) == expected:
            self._passing[str(key)] = value
        return unchanged

    def _concealed(self, stored: str | None) -> str | None:
        for token in _TOKENS.findall(stored or ""):
            self._keeper.conceal(json.loads(token))
        return stored


def auth_for(url: str, keeper: Keeper) -> UserAuth:
    """What puts the kept token on each request. It never asks a person."""
    return OAuthApp("Signoff", store=_Store(keeper)).auth(url, user_id="signoff")


async def log_in(name: str, url: str, keeper: Keeper, browser: Browser) -> None:
    """Have a person sign in, and keep the tokens."""
    auth, session = auth_for(url, keeper), token_urlsafe()
    try:
        # A path for each provider keeps one from passing for another (RFC 9700, 4.4.2.2).
        back = f"{browser.returns_to}/{{issuer_hash}}"
        request = await auth.start_authorization(session_id=session, redirect_uri=back)
        await auth.finish_authorization(await browser.visit(request.url, request.state), session_id=session)
    except PreRegistrationRequiredError as error:
        raise Unauthorized(
            f"The MCP server {name} does not let a new application register. "
            "Get a token from its provider, and put that in `headers` in place of `oauth`."
        ) from error
    except OAuthError as error:
        raise Unauthorized(f"The MCP server {name} was not signed in. {_sentence(error)}") from error


async def notice_refusal(response: httpx2.Response) -> None:
    """Fail a request that got a 401 from a server with no login. The library would not name the cause."""
    if response.status_code == 401:
        raise AuthorizationRequiredError


def describe(name: str, error: OAuthError, *, has_login: bool) -> str:
    """Why a request was not let in."""
    if not has_login:
        return (
            f"The MCP server {name} answered 401: it wants a sign-in. Check the token in its `headers`. "
            f"If it takes only OAuth, give it `oauth: true` and run: signoff login {name}"
        )
    if isinstance(error, OAuthUnavailableError):
        return f"The login of the MCP server {name} cannot be renewed now. {_sentence(error)}"
    cause = "is not signed in, or its login has ended."
    if not isinstance(error, AuthorizationRequiredError) or error.reason == "insufficient_scope":
        cause = f"does not accept its login. {_sentence(error)}"
    return f"The MCP server {name} {cause} Run: signoff login {name}"


def _sentence(error: OAuthError) -> str:
    return f"{str(error)[:300].rstrip('.')}."
