"""An account's IMAP connections: one shared by all commands, and one for each folder that is listened to."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress

from connectors.backoff import backoff
from connectors.email.account import Account
from connectors.email.imap import Connection, LinkLost
from connectors.email.stored import Selected
from connectors.errors import ConnectorError, Unavailable
from connectors.oauth import AccessTokens

IDLE_RENEWAL = 240.0
"""Seconds. Routers forget a silent link after about five minutes."""
LONGEST_RETRY = 60.0


class Links:
    def __init__(self, account: Account, tokens: AccessTokens | None) -> None:
        self._account = account
        self._tokens = tokens
        self._shared: Connection | None = None
        self._selected: Selected | None = None
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def select(self, name: str, *, writable: bool = False) -> AsyncIterator[Selected]:
        """The shared connection, proven alive, with a folder selected and nobody else using it."""
        async with self._turn:
            yield await self._select(name, writable)

    @asynccontextmanager
    async def resume(self, folder: Selected) -> AsyncIterator[Selected]:
        """Go on reading a folder, whose UIDs must still mean what they did."""
        async with self._turn:
            selected = self._selected
            if not (selected and selected.name == folder.name and selected.connection.is_open):
                selected = await self._select(folder.name, writable=False)
            if selected.validity != folder.validity:
                raise Unavailable(f"The server renumbered {folder.name} while it was being read.")
            yield selected

    async def _select(self, name: str, writable: bool) -> Selected:
        self._selected = None
        if self._shared:
            # Servers end sessions routinely. Selecting changes nothing, so it is safe to try anew.
            with suppress(LinkLost):
                self._selected = await Selected.open(self._shared, name, writable=writable)
        if self._selected is None:
            self._shared = await Connection.open(self._account, self._tokens)
            self._selected = await Selected.open(self._shared, name, writable=writable)
        return self._selected

    async def listen(self, name: str, on_news: Callable[[], None]) -> None:
        """Call back when a folder may have new mail. It is only a hint: servers and links lose some."""
        failures = 0
        while True:
            try:
                with closing(await Connection.open(self._account, self._tokens)) as link:
                    if "IDLE" not in link.capabilities:
                        return
                    await Selected.open(link, name)
                    while True:
                        await link.idle(IDLE_RENEWAL, on_news)
                        failures = 0
            except ConnectorError as error:
                on_news()  # Whoever reads the folder finds out what is wrong, and reports it.
                failures += 1
                await asyncio.sleep(backoff(failures, error, first=0.25, longest=LONGEST_RETRY))

    def close(self) -> None:
        if self._shared:
            self._shared.close()
