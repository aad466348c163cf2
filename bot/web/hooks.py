"""POST /hooks/NAME: success once the delivery is stored, or else a status that says whether to retry."""

import asyncio
from collections import Counter
from contextlib import nullcontext

import structlog
from aiohttp import web

from bot.runtime.node import Node
from bot.triggers import webhook
from connectors.deliveries import MOST_BYTES, Malformed
from connectors.signatures import Forged
from connectors.uploads import LATER, SMALL_BYTES, Refusal, Uploads
from storage import runs
from storage.errors import StorageDown

MOST_WAITING = 10_000
"""With this many runs waiting their turn, senders are asked to come back later."""

log = structlog.get_logger()


class Hooks:
    """Takes webhook deliveries.

    Knows the webhooks and the queue's length as of a second ago, so that a delivery costs one write.
    """

    def __init__(self, node: Node) -> None:
        self.answers: Counter[tuple[str, int]] = Counter()
        self._node = node
        self._hooks: dict[str, webhook.Hook] = {}
        self._waiting = 0
        self._uploads = Uploads(MOST_BYTES)
        self._large = asyncio.Lock()

    async def refresh(self) -> None:
        self._hooks = await self._node.store.read(webhook.hooks, self._node.setup)
        if self._hooks:
            self._waiting = await self._node.store.read(runs.backlog, MOST_WAITING)

    async def keep_fresh(self) -> None:
        async for _ in self._node.store.wakeups("triggers"):
            await self.refresh()

    async def handle(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._hooks:
            return _answer(404, "There is no such webhook; `signoff triggers` lists them")
        hook = self._hooks[name]
        try:
            # Large ones are parsed and stored in turn, so that other writes get in between them.
            async with (
                self._uploads.body_of(request) as body,
                self._large if len(body) > SMALL_BYTES else nullcontext(),
            ):
                response = await self._take(request, hook, body)
        except Refusal as refusal:
            response = refusal.response
        self.answers[name, response.status] += 1
        if response.status >= 400:
            log.warning("webhook refused", webhook=name, status=response.status)
        return response

    async def _take(self, request: web.Request, hook: webhook.Hook, body: bytes) -> web.Response:
        try:
            delivery = await self._read(request, hook, body)
            if delivery is None:
                return _answer(200, "The ping is genuine, and starts nothing")
            if self._waiting >= MOST_WAITING:
                return _answer(429, f"{MOST_WAITING:,} runs are waiting; send this again later", LATER)
            self._waiting += 1
            if hook.has_tests:
                now = self._node.store.now()
                hook = await asyncio.to_thread(webhook.tested, self._node.setup, hook, delivery, now)
            obstacle = await self._node.store.write(webhook.receive, self._node.setup, hook, delivery)
        except Forged as error:
            return _answer(401, str(error))
        except Malformed as error:
            return _answer(400, str(error))
        except StorageDown:
            return _answer(503, "The database is not answering; send this again later", LATER)
        if obstacle:
            return _answer(503, f"{obstacle} Send this again once an admin has changed that", LATER)
        return _answer(hook.stored_status, "Stored")

    async def _read(self, request: web.Request, hook: webhook.Hook, body: bytes) -> webhook.Delivery | None:
        posted = hook.settings, request.headers, request.content_type, body, self._node.store.now()
        if len(body) > SMALL_BYTES:
            return await asyncio.to_thread(webhook.read, *posted)
        return webhook.read(*posted)


def _answer(status: int, text: str, headers: dict[str, str] | None = None) -> web.Response:
    return web.Response(status=status, text=f"{text}.\n", headers=headers)
