"""Access tokens for XOAUTH2, fetched when needed and kept until shortly before they expire."""

import asyncio
import time
from typing import Any, Protocol

from connectors.email.account import OAuth
from connectors.errors import Unauthorized, Unavailable

TIMEOUT = 20
MARGIN = 300
"""Seconds before its expiry at which a token is replaced."""

GOOGLE_TOKEN_URL = "https://oauth2.googleapis.com/token"


def microsoft_token_url(tenant: str | None) -> str:
    return f"https://login.microsoftonline.com/{tenant or 'common'}/oauth2/v2.0/token"


def microsoft_scope(*, delegated: bool) -> str:
    if delegated:
        outlook = "https://outlook.office.com"
        return f"{outlook}/IMAP.AccessAsUser.All {outlook}/SMTP.Send offline_access"
    return "https://outlook.office365.com/.default"


class Keeper(Protocol):
    """Holds the newest refresh token. Microsoft hands out a new one each time, and the old ones run out."""

    async def load(self) -> str | None: ...

    async def save(self, refresh_token: str) -> None: ...


class AccessTokens:
    def __init__(self, oauth: OAuth, keeper: Keeper | None = None) -> None:
        self._oauth = oauth
        self._keeper = keeper if oauth.refresh_token else None
        self._token = ""
        self._good_until = 0.0
        self._lock = asyncio.Lock()

    async def current(self) -> str:
        async with self._lock:
            if time.time() >= self._good_until:
                kept = await self._keeper.load() if self._keeper else None
                granted = await self._request(kept or self._oauth.refresh_token)
                if self._keeper and "refresh_token" in granted:
                    await self._keeper.save(granted["refresh_token"])
                self._token = granted["access_token"]
                self._good_until = time.time() + float(granted.get("expires_in", 3600)) - MARGIN
            return self._token

    def forget(self) -> None:
        """Drop a token that a server refused, so that the next sign-in asks for another."""
        self._good_until = 0.0

    async def _request(self, refresh_token: str | None) -> dict[str, Any]:
        # Both are slow to import, and a mailbox with a password needs neither.
        import aiohttp
        from oauthlib.oauth2 import BackendApplicationClient, OAuth2Error

        oauth = self._oauth
        client = BackendApplicationClient(oauth.client_id)
        fields: dict[str, Any] = {"scope": oauth.scope, "client_secret": oauth.client_secret}
        if refresh_token:
            body = client.prepare_refresh_body(
                refresh_token=refresh_token, client_id=oauth.client_id, **fields
            )
        else:
            body = client.prepare_request_body(include_client_id=True, **fields)
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT), trust_env=True) as session,
                session.post(
                    oauth.token_url,
                    data=body,
                    headers={"Content-Type": "application/x-www-form-urlencoded"},
                    allow_redirects=False,
                ) as response,
            ):
                if response.status == 429 or response.status >= 500:
                    raise Unavailable(f"{oauth.token_url} answered {response.status} instead of a token.")
                answer = await response.text(errors="replace")
            # A client that named no scope accepts whichever ones come back.
            return dict(BackendApplicationClient(oauth.client_id).parse_request_body_response(answer))
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unavailable(
                f"{oauth.token_url} cannot be reached ({str(error) or 'no answer'})."
            ) from error
        except OAuth2Error as error:
            raise Unauthorized(
                f"{oauth.token_url} gave no access token ({error.error}: {error.description}). "
                "Check the mailbox's oauth settings; a refresh token that has run out must be replaced."
            ) from error
