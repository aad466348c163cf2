"""OAuth: a person's sign-in, and access tokens that are kept until shortly before they expire."""

import asyncio
import time
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any, Protocol
from urllib.parse import quote

from connectors.errors import Unauthorized, Unavailable

TIMEOUT = 20
MARGIN = 300
"""Seconds before its expiry at which a token is replaced."""


@dataclass(frozen=True, kw_only=True)
class OAuth:
    """How to get access tokens: as a person, with a refresh token, or else as the application itself."""

    token_url: str
    client_id: str
    client_secret: str | None = field(default=None, repr=False)
    basic: bool = False
    """The client's id and secret go in HTTP Basic, and not in the body."""
    scope: str | None = None
    refresh_token: str | None = field(default=None, repr=False)
    """The configured one, which counts until a newer one is kept."""
    login: str = ""
    """The name under which `signoff login` gets a refresh token, if it can."""


class Keeper(Protocol):
    """Holds the newest tokens of one login. Many providers hand out a new refresh token at each use."""

    async def load(self) -> str | None: ...

    async def replace(self, expected: str | None, tokens: str | None) -> bool:
        """Keep these, unless another process has replaced the expected ones. Returns whether it did."""

    def conceal(self, token: str) -> None:
        """Have a token that is now in use masked wherever a server repeats it."""


class Browser(Protocol):
    returns_to: str

    async def visit(self, url: str, state: str) -> str:
        """Send a person to a sign-in page, and return the address that they are sent back to."""


class AccessTokens:
    def __init__(self, oauth: OAuth, keeper: Keeper | None = None) -> None:
        self._oauth = oauth
        self._keeper = keeper
        self._token = ""
        self._good_until = 0.0
        self._lock = asyncio.Lock()

    async def current(self) -> str:
        async with self._lock:
            if time.time() >= self._good_until:
                granted = await self._renewed()
                self._token = granted["access_token"]
                if self._keeper:
                    self._keeper.conceal(self._token)
                self._good_until = time.time() + float(granted.get("expires_in", 3600)) - MARGIN
            return self._token

    def forget(self) -> None:
        """Drop a token that a server refused, so that the next sign-in asks for another."""
        self._good_until = 0.0

    async def _renewed(self) -> dict[str, Any]:
        oauth = self._oauth
        kept = await self._keeper.load() if self._keeper else None
        if self._keeper and kept:
            self._keeper.conceal(kept)
        if refresh_token := kept or oauth.refresh_token:
            granted = await _grant(oauth, "refresh_token", refresh_token=refresh_token)
            if self._keeper and "refresh_token" in granted:
                await self._keeper.replace(kept, granted["refresh_token"])
            return granted
        if oauth.login:
            raise Unauthorized(f"It is not signed in. Run: signoff login {oauth.login}")
        return await _grant(oauth, "client_credentials")


async def log_in(
    oauth: OAuth, page: str, asking: Mapping[str, str], keeper: Keeper, browser: Browser
) -> None:
    """Have a person sign in at a provider's page, with PKCE, and keep the refresh token."""
    from oauthlib.common import add_params_to_uri
    from oauthlib.oauth2 import OAuth2Error, WebApplicationClient

    client, state = WebApplicationClient(oauth.client_id), token_urlsafe()
    verifier = token_urlsafe(64)
    request = {
        "response_type": "code",
        "client_id": oauth.client_id,
        "redirect_uri": browser.returns_to,
        **asking,
        "code_challenge": client.create_code_challenge(verifier, "S256"),
        "code_challenge_method": "S256",
        "state": state,
    }
    returned = await browser.visit(add_params_to_uri(page, request.items()), state)
    try:
        # The library wants TLS, which an address on this machine has no need of.
        code = client.parse_request_uri_response(f"https://localhost?{returned.partition('?')[2]}", state)[
            "code"
        ]
    except OAuth2Error as error:
        raise Unauthorized(f"The sign-in was refused ({_reason(error)}).") from error
    granted = await _grant(
        oauth, "authorization_code", code=code, redirect_uri=browser.returns_to, code_verifier=verifier
    )
    if "refresh_token" not in granted:
        raise Unauthorized(
            f"{oauth.token_url} gave no refresh token, so the login would not last. "
            "Add offline_access to `oauth.scope`."
        )
    while not await keeper.replace(await keeper.load(), granted["refresh_token"]):
        pass  # A running bot renewed the earlier login just then.


async def _grant(oauth: OAuth, kind: str, **fields: Any) -> dict[str, Any]:
    # Both are slow to import, and a mailbox with a password needs neither.
    import aiohttp
    from oauthlib.oauth2 import Client, OAuth2Error
    from oauthlib.oauth2.rfc6749.parameters import prepare_token_request

    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
    if oauth.basic:
        pair = f"{quote(oauth.client_id, safe='')}:{quote(oauth.client_secret or '', safe='')}"
        headers["Authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
    else:
        fields |= {"client_id": oauth.client_id, "client_secret": oauth.client_secret}
    body = prepare_token_request(kind, scope=oauth.scope, **fields)
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT), trust_env=True) as session,
            session.post(oauth.token_url, data=body, headers=headers, allow_redirects=False) as response,
        ):
            if response.status == 429 or response.status >= 500:
                raise Unavailable(f"{oauth.token_url} answered {response.status} instead of a token.")
            answer = await response.text(errors="replace")
        # A client that named no scope accepts whichever ones come back.
        return dict(Client(oauth.client_id).parse_request_body_response(answer))
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unavailable(f"{oauth.token_url} cannot be reached ({str(error) or 'no answer'}).") from error
    except OAuth2Error as error:
        advice = _advice(oauth, kind, error.error)
        raise Unauthorized(f"{oauth.token_url} gave no access token ({_reason(error)}). {advice}") from error


def _advice(oauth: OAuth, kind: str, code: str | None) -> str:
    if kind != "refresh_token" or code in ("invalid_client", "unauthorized_client"):
        return "Check the oauth settings, and that the client_secret has not expired."
    if oauth.login:
        return f"The login has ended. Run: signoff login {oauth.login}"
    return "Replace the refresh_token, or add `oauth.authorize_url` and use `signoff login`."


def _reason(error: Any) -> str:
    """Microsoft follows its description with lines of trace ids."""
    description = str(error.description or "").partition("\n")[0].strip()[:300]
    return f"{error.error}: {description}" if description else str(error.error)
