"""The clients that a running bot shares, each opened on first use and closed with the bot."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from bot.config.schema import Config

if TYPE_CHECKING:
    from storage.store import Store

P = ParamSpec("P")
T = TypeVar("T")


class Connections:
    def __init__(self, config: Config, store: "Store") -> None:
        self.store = store
        """Where logins are kept. A trial must not renew a token in its scratch copy."""
        self._config = config
        self._open: dict[Hashable, Any] = {}
        self._opening: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._closers = AsyncExitStack()

    async def get(
        self,
        opener: Callable[Concatenate[Config, P], AbstractAsyncContextManager[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """The one client that `opener(config, ...)` gives for these arguments."""
        key = (opener, args, *kwargs.items())
        async with self._opening[key]:
            if key not in self._open:
                self._open[key] = await self._closers.enter_async_context(
                    opener(self._config, *args, **kwargs)
                )
        client: T = self._open[key]
        return client

    async def close(self) -> None:
        await self._closers.aclose()
